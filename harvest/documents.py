"""Posts in one whole JSON document."""

from collections.abc import Iterable, Iterator

from harvest.errors import InputError
from harvest.records import json_or_none, post_of
from harvest.share import Post, Reading

MAX_DOCUMENT = 200_000_000  # characters; unlike lines, a document has to be held whole


def whole_text(chunks: Iterable[str], name: str) -> str:
    kept, size = [], 0
    for chunk in chunks:
        size += len(chunk)
        if size > MAX_DOCUMENT:
            raise InputError(f"{name} is a JSON document past the limit of {MAX_DOCUMENT:,} characters.")
        kept.append(chunk)
    return "".join(kept)


def document_posts(text: str, name: str, reading: Reading) -> Iterator[Post]:
    document = json_or_none(text)
    if document is None:
        raise InputError(f"{name} starts as JSON but is damaged or cut off.")
    if isinstance(document, dict):
        lists = (value for value in document.values() if isinstance(value, list))
        document = next((items for items in lists if items and isinstance(items[0], dict)), [document])
    for item in document:
        if isinstance(item, dict | str):
            yield post_of(item) if isinstance(item, dict) else Post(item)
