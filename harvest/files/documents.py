"""One whole JSON document, within limits."""

import io
import re
from collections.abc import Iterable
from typing import Any

from harvest.errors import InputError
from harvest.files.limits import MAX_DOCUMENT, MAX_VALUES, nested_too_deeply, past_limit
from harvest.files.records import lenient_json

# Comments, and the JavaScript of an X archive or a Markdown fence.
_WRAPPER = r"\s*+(?://[^\n]*+\s*+)*+(?:window\.YTD\.[\w.]+\s*=\s*|```\w*\s*)?"
DOCUMENT_START = re.compile(
    _WRAPPER + r'(?:(?:\[\s*)?\{\s*"|\[\s*\{\s*\}|\[\s*"[^\n]*\\n|\[\s*\]\s*\Z|(?:\[\s*){20})'
)


def parsed_document(chunks: Iterable[str], name: str) -> Any:
    kept = io.BytesIO()  # UTF-8 takes a quarter of what a string with one square does
    size = values = 0
    for chunk in chunks:
        size += len(chunk)
        values += sum(map(chunk.count, ",[{"))
        if size > MAX_DOCUMENT:
            raise past_limit(name, MAX_DOCUMENT, "characters in one JSON document")
        if values > MAX_VALUES:
            raise past_limit(name, MAX_VALUES, "values in one JSON document")
        text = chunk if kept.tell() else re.sub(_WRAPPER, "", chunk, count=1)
        kept.write(text.encode(errors="surrogatepass"))
    text = kept.getvalue().rstrip(b"`;\x1a \t\n").decode(errors="surrogatepass")
    kept.close()
    try:
        return lenient_json(text)
    except RecursionError:
        raise nested_too_deeply(name) from None
    except ValueError:
        raise InputError(f"{name} starts as JSON but is damaged or cut off.") from None
