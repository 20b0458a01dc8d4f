"""Everything that may be handed over as input, read into shares."""

import io
import os
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import IO, Any

from harvest.errors import EmptyInputError, InputError
from harvest.files.decoding import MAX_INPUT_BYTES, check_size, display_name, peekable, read_errors
from harvest.files.reader import path_posts, stream_posts, text_posts
from harvest.files.records import post_of
from harvest.parse.posts import shares_in
from harvest.repeats import without_copies
from harvest.share import SIMULATED, Item, Post, Reading, Share, Source

MAX_SHARES = 3_000_000
_MOST_NAMES = 3


def read(source: Source, name: str | None = None) -> Reading:
    """The shares of a source. `name` is what messages call it."""
    items = items_of(source)
    reading = Reading(name or title_of(items))
    from_chats = 0
    for item in items:
        before, was_chat = len(reading.shares), reading.is_chat
        for post in posts_of(item, reading, name, may_be_blank=len(items) > 1 and isinstance(item, str)):
            reading.shares.extend(shares_in(post, reading.skipped, reading.rejects))
            if len(reading.shares) > MAX_SHARES:
                raise InputError(
                    f"{reading.source} holds more than the limit of {MAX_SHARES:,} shares. Split it."
                )
        if isinstance(item, str) and not was_chat:  # among many posts, a few look like a chat's messages
            from_chats += reading.is_chat * (len(reading.shares) - before)
            reading.is_chat = False
    reading.is_chat |= 2 * from_chats > len(reading.shares)
    if reading.is_chat:
        distinct = without_copies(reading.shares)
        reading.skipped += Counter(repeat=len(reading.shares) - len(distinct))
        reading.shares = distinct
    return reading


def items_of(source: Any) -> Sequence[Item]:
    if hasattr(source, "columns") and hasattr(source, "to_dict"):  # a DataFrame iterates over its headings
        return list(source.to_dict("records"))
    is_one = isinstance(source, str | bytes | bytearray | Mapping | Share) or hasattr(source, "read")
    return list(source) if isinstance(source, Iterable) and not is_one else [source]


def title_of(items: Sequence[Item]) -> str:
    names = list(dict.fromkeys(map(_name_of, items))) or ["an empty list"]
    return ", ".join(names) if len(names) <= _MOST_NAMES else f"{names[0]} and {len(names) - 1:,} more files"


def _name_of(item: Item) -> str:
    if isinstance(item, os.PathLike):
        return display_name(os.fsdecode(item))
    if hasattr(item, "read"):
        name = getattr(item, "name", None)
        return "stdin" if name == "<stdin>" else name if isinstance(name, str) else "the file"
    return "text" if isinstance(item, str) else "the bytes" if isinstance(item, bytes) else "the records"


def posts_of(
    item: Item, reading: Reading, name: str | None = None, *, may_be_blank: bool = False
) -> Iterator[Post]:
    """What is learnt of the input on the way is noted in `reading`."""
    name = name or _name_of(item)
    with read_errors(name), suppress(*[EmptyInputError] * may_be_blank):
        for post in _unmarked_posts(item, name, reading):
            reading.is_simulated |= SIMULATED in post.text
            yield post


def _unmarked_posts(item: Item, name: str, reading: Reading) -> Iterable[Post]:
    if isinstance(item, str):
        return text_posts(item, name, reading)
    if isinstance(item, Share | Mapping):
        return [post_of(item._asdict() if isinstance(item, Share) else item)]
    if isinstance(item, os.PathLike):
        return path_posts(os.fsdecode(item), reading)
    if isinstance(item, bytes | bytearray):
        item = io.BytesIO(item)
    if hasattr(item, "read"):
        return _file_posts(item, name, reading)
    raise InputError(
        f"Cannot read {type(item).__name__} values. Give text, a Path, bytes, a file, records or shares."
    )


def _file_posts(file: IO[Any], name: str, reading: Reading) -> Iterable[Post]:
    if not isinstance(file.read(0), str):
        return stream_posts(peekable(file), name, reading)
    text = file.read(MAX_INPUT_BYTES + 1)
    check_size(len(text), name)
    return text_posts(text, name, reading)
