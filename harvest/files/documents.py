"""Posts in one whole JSON document."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from harvest.errors import InputError
from harvest.files.exports import export_posts
from harvest.files.records import json_or_none, post_of
from harvest.share import Post, Reading

MAX_DOCUMENT = 200_000_000  # characters; unlike lines, a document has to be held whole
# Comments, and the JavaScript of an X archive or a Markdown fence.
_WRAPPER = r"\s*+(?://[^\n]*+\s*+)*+(?:window\.YTD\.[\w.]+\s*=\s*|```\w*\s*)?"
DOCUMENT_START = re.compile(_WRAPPER + r'(?:(?:\[\s*)?\{\s*"|\[\s*"[^\n]*\\n|\[\s*\]\s*\Z)')


def parsed_document(chunks: Iterable[str], name: str) -> Any:
    kept, size = [], 0
    for chunk in chunks:
        size += len(chunk)
        if size > MAX_DOCUMENT:
            raise InputError(f"{name} is a JSON document past the limit of {MAX_DOCUMENT:,} characters.")
        kept.append(chunk)
    document = json_or_none(re.sub(_WRAPPER, "", "".join(kept), count=1).rstrip("`;\x1a \t\n"))
    if document is None:
        raise InputError(f"{name} starts as JSON but is damaged or cut off.")
    return document


def document_posts(document: Any, reading: Reading, people: Mapping[str, str]) -> Iterator[Post]:
    if (posts := export_posts(document, people)) is not None:
        reading.is_chat = True
        return posts
    if isinstance(document, dict):
        lists = (value for value in document.values() if isinstance(value, list))
        document = next((items for items in lists if items and isinstance(items[0], dict)), [document])
    return (
        post_of(item) if isinstance(item, dict) else Post(item)
        for item in document
        if isinstance(item, dict | str)
    )
