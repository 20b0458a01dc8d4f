"""Everything that may be handed over as input, read into shares."""

import io
import os
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import nullcontext, suppress
from typing import IO, Any

from harvest.days import NYT
from harvest.errors import EmptyInputError, InputError
from harvest.files import limits
from harvest.files.decoding import display_name, read_errors, rewindable
from harvest.files.formats import format_named
from harvest.files.reader import Reader
from harvest.files.records import post_of
from harvest.files.timing import mistyped
from harvest.games import ENGLISH, Game
from harvest.names import plain_name, spellings
from harvest.parse.posts import shares_in
from harvest.parse.scores import is_summary, mentioned_scores, scores_in
from harvest.parse.spellings import spelt_words
from harvest.pictures.avatars import with_known_avatars
from harvest.reading import Reading, Sent
from harvest.repeats import without_copies, without_known, without_quotes
from harvest.share import ANY_GAME, SIMULATED, WORD_LENGTH, Item, Post, Score, Share, Source

_MOST_NAMES = 3
_APP = re.compile(r"(?:Wordle(?:#\d+)?)?")  # a bot has no name, where the export marks it as one


def read(source: Source, name: str | None = None, format: str | None = None, game: Game = ENGLISH) -> Reading:
    """The shares of a source. `name` is what messages call it. One bad file among several is left out."""
    items = items_of(source)
    reading = Reading(name or title_of(items), game=game, is_game_assumed=True)
    reader = reader_for(reading, format)
    from_chats, quotes, errors = 0, list[int](), list[InputError]()
    slips = set[Share | Score]()
    for item in items:
        before, scores_before, was_chat = len(reading.shares), len(reading.scores), reading.is_chat
        skipped = reading.skipped.copy() if _is_file(item) else None
        may_be_blank = len(items) > 1 and isinstance(item, str)
        try:
            _add_shares(posts_of(item, reader, name, may_be_blank=may_be_blank), reading, quotes)
        except InputError as error:
            if skipped is None or len(reading.shares) > limits.MAX_SHARES:
                raise
            errors.append(error)
            del reading.shares[before:], reading.scores[scores_before:], quotes[bisect_left(quotes, before) :]
            reading.skipped, reading.is_chat = skipped, was_chat
        if reading.times:
            slips |= mistyped(
                [*reading.shares[before:], *reading.scores[scores_before:]], reading, name or _name_of(item)
            )
        if _is_file(item) and all(share.day is None for share in reading.shares[before:]):
            reading.undated.update(share.rows for share in reading.shares[before:])
        if isinstance(item, str) and not was_chat:  # among many posts, a few look like a chat's messages
            from_chats += reading.is_chat * (len(reading.shares) - before)
            reading.is_chat = False
    if errors and len(errors) == len(items):
        raise errors[0]
    for each in errors:
        reading.leave_out(each)
    reading.is_chat |= 2 * from_chats > len(reading.shares) or (bool(reading.scores) and not reading.shares)
    if slips and reading.is_chat:
        reading.skipped["mistyped day"] += len(slips)
        reading.shares = [each for each in reading.shares if each not in slips]
        reading.scores = [each for each in reading.scores if each not in slips]
    _give_one_name_each(reading)
    distinct = without_copies(reading.shares) if reading.is_chat else without_quotes(reading.shares, quotes)
    reading.skipped += Counter(repeat=len(reading.shares) - len(distinct))
    reading.shares, reading.scores = distinct, without_known(reading.scores, distinct)
    return reading


def _give_one_name_each(reading: Reading) -> None:
    """Copies of one avatar, and names that differ by invisible marks, are one player."""
    shares = with_known_avatars(reading.shares) if reading.is_chat else reading.shares
    players = [*(each.player for each in shares if each.player), *(each.player for each in reading.scores)]
    scores = reading.scores
    if names := spellings(players, reading.senders.accounts):
        shares = [share._replace(player=names.get(share.player or "", share.player)) for share in shares]
        scores = [each._replace(player=names.get(each.player, each.player)) for each in scores]
    if shares is not reading.shares:
        after: list[Share | Score] = [*shares, *scores]
        pairs = zip(reversed(reading.games), reversed(after), strict=True)
        reading.times = {new: reading.times[old] for old, new in pairs if old in reading.times}
        renamed = zip(reading.shares, shares, strict=True)
        reading.typed = {new: reading.typed[old] for old, new in renamed if old in reading.typed}
        reading.shares, reading.scores = shares, scores


def reader_for(reading: Reading, format: str | None) -> Reader:
    return Reader(reading, None if format is None else format_named(format))


def _is_file(item: Item) -> bool:
    is_readable = isinstance(item, os.PathLike | bytes | bytearray) or hasattr(item, "read")
    return is_readable and not isinstance(item, str)


def _add_shares(posts: Iterable[Post], reading: Reading, quotes: list[int]) -> None:
    shares, summaries = reading.shares, []
    for post in posts:
        before, sent = len(shares), _sent(post) if reading.is_chat else None
        for share in shares_in(post, reading.skipped, reading.rejects, reading.game):
            if share.player != post.player:
                quotes.append(len(shares))
            shares.append(share)
            if sent:
                reading.times.setdefault(share, sent)
            if words := spelt_words(post.text, share.rows):
                reading.typed.setdefault(share, words)
            reading.is_game_assumed &= share.day is None or post.game == ANY_GAME
        if sent and is_summary(post.text) and _APP.fullmatch(post.player or ""):
            summaries.append(post)
        elif (reading.is_chat or post.game) and post.player and post.text.count("/") > len(shares) - before:
            _add_scores(
                scores_in(post.text, post.player, ENGLISH if post.game else reading.game), sent, reading
            )
        if len(shares) + len(reading.scores) > limits.MAX_SHARES:
            raise limits.past_limit(reading.source, limits.MAX_SHARES, "shares")
    for post in summaries if reading.game == ENGLISH else ():
        _add_scores(_summarised(post), None, reading)


def _sent(post: Post) -> Sent | None:
    """The sender's own date comes first, since it tells whether a game was late."""
    is_another_date = post.time and post.sent_on and post.time.date() != post.sent_on
    return post.sent_on if is_another_date else post.time or post.sent_on or post.stamped


def _summarised(post: Post) -> Iterator[Score]:
    sent = _sent(post)
    if when := sent() if callable(sent) else sent:
        day, players = NYT.lag(0, when) - 1, post.mentions or {}
        for score, hard, mention in mentioned_scores(post.text):
            yield Score(day, score, hard, players.get(mention) or plain_name(mention))


def _add_scores(scores: Iterable[Score], sent: Sent | None, reading: Reading) -> None:
    for score in scores:
        if reading.game.calendar.is_future(score.day) or score.day < 0:
            reading.skipped["future day"] += 1
            continue
        reading.scores.append(score)
        if sent:
            reading.times.setdefault(score, sent)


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
