"""Everything that may be handed over as input, read into shares."""

import io
import os
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import nullcontext, suppress
from typing import IO, Any

from harvest.errors import EmptyInputError, InputError
from harvest.files import limits
from harvest.files.decoding import display_name, read_errors, rewindable
from harvest.files.formats import format_named
from harvest.files.reader import Reader
from harvest.files.records import post_of
from harvest.games import ENGLISH, Game
from harvest.names import spellings
from harvest.parse.posts import shares_in
from harvest.pictures.avatars import with_known_avatars
from harvest.reading import Reading
from harvest.repeats import without_copies, without_quotes
from harvest.share import ANY_GAME, SIMULATED, WORD_LENGTH, Item, Post, Share, Source

_MOST_NAMES = 3


def read(source: Source, name: str | None = None, format: str | None = None, game: Game = ENGLISH) -> Reading:
    """The shares of a source. `name` is what messages call it. One bad file among several is left out."""
    items = items_of(source)
    reading = Reading(name or title_of(items), game=game, is_game_assumed=True)
    reader = reader_for(reading, format)
    from_chats, quotes, errors = 0, list[int](), list[InputError]()
    for item in items:
        before, was_chat = len(reading.shares), reading.is_chat
        skipped = reading.skipped.copy() if _is_file(item) else None
        may_be_blank = len(items) > 1 and isinstance(item, str)
        try:
            _add_shares(posts_of(item, reader, name, may_be_blank=may_be_blank), reading, quotes)
        except InputError as error:
            if skipped is None or len(reading.shares) > limits.MAX_SHARES:
                raise
            errors.append(error)
            del reading.shares[before:], quotes[bisect_left(quotes, before) :]
            reading.skipped, reading.is_chat = skipped, was_chat
        if _is_file(item) and all(share.day is None for share in reading.shares[before:]):
            reading.undated.update(share.rows for share in reading.shares[before:])
        if isinstance(item, str) and not was_chat:  # among many posts, a few look like a chat's messages
            from_chats += reading.is_chat * (len(reading.shares) - before)
            reading.is_chat = False
    if errors and len(errors) == len(items):
        raise errors[0]
    for each in errors:
        reading.leave_out(each)
    reading.is_chat |= 2 * from_chats > len(reading.shares)
    _give_one_name_each(reading)
    distinct = without_copies(reading.shares) if reading.is_chat else without_quotes(reading.shares, quotes)
    reading.skipped += Counter(repeat=len(reading.shares) - len(distinct))
    reading.shares = distinct
    return reading


def _give_one_name_each(reading: Reading) -> None:
    """Copies of one avatar, and names that differ by invisible marks, are one player."""
    shares = with_known_avatars(reading.shares) if reading.is_chat else reading.shares
    if names := spellings((share.player for share in shares if share.player), reading.senders.accounts):
        shares = [share._replace(player=names.get(share.player or "", share.player)) for share in shares]
    if shares is not reading.shares:
        pairs = zip(reversed(reading.shares), reversed(shares), strict=True)
        reading.times = {new: reading.times[old] for old, new in pairs if old in reading.times}
        reading.shares = shares


def reader_for(reading: Reading, format: str | None) -> Reader:
    return Reader(reading, None if format is None else format_named(format))


def _is_file(item: Item) -> bool:
    is_readable = isinstance(item, os.PathLike | bytes | bytearray) or hasattr(item, "read")
    return is_readable and not isinstance(item, str)


def _add_shares(posts: Iterable[Post], reading: Reading, quotes: list[int]) -> None:
    shares = reading.shares
    for post in posts:
        for share in shares_in(post, reading.skipped, reading.rejects, reading.game):
            if share.player != post.player:
                quotes.append(len(shares))
            shares.append(share)
            if reading.is_chat and (time := post.time or post.sent_on or post.stamped):
                reading.times.setdefault(share, time)
            reading.is_game_assumed &= share.day is None or post.game == ANY_GAME
        if len(shares) > limits.MAX_SHARES:
            raise limits.past_limit(reading.source, limits.MAX_SHARES, "shares")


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
    item: Item, reader: Reader, name: str | None = None, *, may_be_blank: bool = False
) -> Iterator[Post]:
    name = name or _name_of(item)
    with read_errors(name), suppress(EmptyInputError) if may_be_blank else nullcontext():
        for count, post in enumerate(_unmarked_posts(item, name, reader)):
            if count >= limits.MAX_RECORDS:
                raise limits.past_limit(name, limits.MAX_RECORDS, "records")
            if len(post.text) >= WORD_LENGTH:
                reader.reading.is_simulated |= SIMULATED in post.text
                yield post


def _unmarked_posts(item: Item, name: str, reader: Reader) -> Iterable[Post]:
    if isinstance(item, str):
        return reader.text_posts(item, name)
    if isinstance(item, Share | Mapping):
        return [post_of(item._asdict() if isinstance(item, Share) else item)]
    if isinstance(item, os.PathLike):
        return reader.path_posts(os.fsdecode(item))
    if isinstance(item, bytes | bytearray):
        item = io.BytesIO(item)
    if hasattr(item, "read"):
        return _file_posts(item, name, reader)
    raise InputError(
        f"Cannot read {type(item).__name__} values. Give text, a Path, bytes, a file, records or shares."
    )


def _file_posts(file: IO[Any], name: str, reader: Reader) -> Iterator[Post]:
    if isinstance(file.read(0), str):
        text = file.read(limits.MAX_INPUT_BYTES + 1)
        limits.check_size(len(text), name)
        yield from reader.text_posts(text, name)
    else:
        with rewindable(file, name) as stream:
            yield from reader.stream_posts(stream, name)
