"""Everything that may be handed over as input, read into shares."""

import io
import os
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta, timezone
from typing import IO, Any

from harvest.avatars import is_avatar, with_known_avatars
from harvest.errors import EmptyInputError, InputError, excerpt
from harvest.files import limits
from harvest.files.decoding import display_name, read_errors, rewindable
from harvest.files.formats import format_named
from harvest.files.reader import Reader
from harvest.files.records import post_of
from harvest.games import ENGLISH, Game
from harvest.names import folded, spellings, visible
from harvest.parse.posts import scores_in, shares_in
from harvest.parse.spellings import may_spell_words, spelt_words
from harvest.parse.summaries import Summary, days_of, is_summary, mentioned_scores
from harvest.reading import Reading
from harvest.repeats import without_quotes
from harvest.share import ANY_GAME, SIMULATED, WORD_LENGTH, Item, OfDay, Post, Share, Source
from harvest.sightings import Kind, Sighting, about_dates, about_mistyped, about_talk, by_day, pick_all

Sent = date | Callable[[], date | None]  # a log's stamp can be read only once the whole log has been

_MOST_NAMES = 3
_UNKNOWN_USER = "unknown-user"  # what Discord shows for a member whom it has not loaded
_APP = re.compile(r"(?:Wordle(?:#\d+)?)?")  # a bot has no name, where the export marks it as one


def read(source: Source, name: str | None = None, format: str | None = None, game: Game = ENGLISH) -> Reading:
    """The shares of a source. `name` is what messages call it. One bad file among several is left out."""
    given = [(each.item, each.day) if isinstance(each, OfDay) else (each, None) for each in _items_of(source)]
    reading = Reading(name or title_of([item for item, _ in given]), game=game, is_game_assumed=True)
    reader = reader_for(reading, format)
    found = _Found(reading)
    errors = []
    for item, day in given:
        posts = posts_of(item, reader, name, may_be_blank=len(given) > 1 and isinstance(item, str))
        if isinstance(item, str):
            found.add_text(posts, day)
        elif not is_file(item):
            found.add(posts, day)
        elif error := found.add_file(posts, day):
            errors.append(error)
    if errors and len(errors) == len(given):
        raise errors[0]
    for each in errors:
        reading.leave_out(each)
    found.finish()
    return reading


@dataclass
class _Found:
    """What the posts held so far. A crowd's shares are many, so more is kept only of those that have it."""

    reading: Reading
    shares: list[Share] = field(default_factory=list)
    quotes: list[int] = field(default_factory=list)  # places among the shares
    more: dict[int, tuple[Sent | None, tuple[str, ...]]] = field(default_factory=dict)  # times and words
    scores: list[tuple[Sighting, Sent | None]] = field(default_factory=list)
    from_chats: int = 0  # the shares of texts that look like a chat

    def add_text(self, posts: Iterable[Post], day: int | None) -> None:
        """Among many posts a few look like a chat's messages, so no single text makes the input a chat."""
        was_chat = self.reading.is_chat
        added = self.add(posts, day)
        if self.reading.is_chat and not was_chat:
            self.from_chats += len(added)
            self.reading.is_chat = False

    def add_file(self, posts: Iterable[Post], day: int | None) -> InputError | None:
        """Add all of a file, or else nothing, and return its error."""
        reading = self.reading
        shares, scores = len(self.shares), len(self.scores)
        before = reading.skipped.copy(), reading.is_chat
        try:
            added = self.add(posts, day)
        except InputError as error:
            if len(self.shares) > limits.MAX_SHARES:
                raise
            del self.shares[shares:], self.scores[scores:], self.quotes[bisect_left(self.quotes, shares) :]
            self.more = {place: each for place, each in self.more.items() if place < shares}
            reading.skipped, reading.is_chat = before
            return error
        if all(share.day is None for share in added):
            reading.undated.update(share.rows for share in added)
        return None

    def add(self, posts: Iterable[Post], day: int | None) -> list[Share]:
        """Add the posts' shares and scores, and return the new shares. Those that name no day get `day`."""
        reading, shares = self.reading, self.shares
        first = len(shares)
        summaries = []
        for post in posts:
            grids = 0
            has_tiles = may_spell_words(post.text)  # asked once, as running text holds thousands of shares
            sent = _sent(post) if reading.is_chat else None
            for share in shares_in(post, reading.skipped, reading.rejects, reading.game):
                if share.player != post.player:
                    self.quotes.append(len(shares))
                spelt = spelt_words(post.text, share.rows) if has_tiles else None
                words = post.words or spelt or ()
                if words or sent:
                    self.more[len(shares)] = sent, words
                shares.append(share)
                grids += 1
                reading.is_game_assumed &= share.day is None or post.game == ANY_GAME
            if is_summary(post.text) and _APP.fullmatch(post.player or ""):
                summaries.append(post)
            elif (reading.is_chat or post.game) and post.player and post.text.count("/") > grids:
                writer = ENGLISH if post.game else reading.game
                self._add_scores(scores_in(post.text, post.player, writer), sent)
            if len(shares) + len(self.scores) > limits.MAX_SHARES:
                raise limits.past_limit(reading.source, limits.MAX_SHARES, "shares")
        if summaries and reading.game == ENGLISH:
            self._add_scores(_not_pictured(_summarised(summaries, reading), shares[first:]), None)
        if day is not None:
            shares[first:] = [each._replace(day=day) if each.day is None else each for each in shares[first:]]
        return shares[first:]

    def _add_scores(self, scores: Iterable[Sighting], sent: Sent | None) -> None:
        calendar = self.reading.game.calendar
        for score in scores:
            if score.day is None or score.day < 0 or calendar.is_future(score.day):
                self.reading.skipped["future day"] += 1
            else:
                self.scores.append((score, sent))

    def finish(self) -> None:
        """Give the reading its shares, each once, and its sightings if they tell more."""
        reading = self.reading
        has_only_scores = bool(self.scores) and not self.shares
        reading.is_chat |= has_only_scores or 2 * self.from_chats > len(self.shares)
        self._give_one_name_each()
        if reading.is_chat:
            _pick_shares(self._sightings(), reading)
        else:
            reading.shares = without_quotes(self.shares, self.quotes)
            if self.scores or any(words for _, words in self.more.values()):
                reading.hold(self._sightings(), reading.shares)
        kept = len(reading.shares) + reading.skipped["mistyped day"]
        reading.skipped += Counter(repeat=len(self.shares) - kept)

    def _give_one_name_each(self) -> None:
        """Copies of one avatar are one player, and so are names that differ by case or invisible marks."""
        reading = self.reading
        if reading.is_chat:
            self.shares = with_known_avatars(self.shares)
        players = {each.player for each in self.shares} | {each.player for each, _ in self.scores}
        names = spellings([each for each in players if each], reading.senders.accounts)
        if not names:
            return

        def best(player: str | None) -> str | None:
            return names.get(player or "", player)

        self.shares = [each._replace(player=best(each.player)) for each in self.shares]
        self.scores = [(each._replace(player=best(each.player)), sent) for each, sent in self.scores]
        for written, name in sorted(names.items()):
            if reading.is_chat and visible(written) != visible(name):
                reading.note(f"We took {excerpt(written)} and {excerpt(name)} for one player.")

    def _sightings(self) -> list[Sighting]:
        accounts = self.reading.senders.accounts
        sightings = []
        passed_on = set[Share]()
        for place, share in enumerate(self.shares):
            if share.player is None and self.reading.is_chat:  # however often it is quoted, it is one game
                if share in passed_on:
                    continue
                passed_on.add(share)
            sent, words = self.more.get(place, (None, ()))
            account = accounts.get(share.player or "")
            sightings.append(Sighting(*share, share.score, _time(sent), words, Kind.POSTED, place, account))
        for place, (score, sent) in enumerate(self.scores, len(self.shares)):
            account = accounts.get(score.player or "")
            sightings.append(score._replace(time=_time(sent), id=place, account=account))
        return sightings


def _pick_shares(sightings: list[Sighting], reading: Reading) -> None:
    """A chat's shares are its games and its players' second grids, in the order of the input."""
    calendar = reading.game.calendar
    days = by_day(sightings)
    picks = pick_all(days, calendar).values()
    shares: dict[int, Share] = {}
    for picked in picks:
        shares |= {game.ids[0]: game.share for game in picked.games}
        shares |= {each.id: each.share for each in picked.seconds}
    reading.hold(sightings, [shares[place] for place in sorted(shares) if shares[place].rows])
    reading.skipped["mistyped day"] += sum(bool(each.rows) for one in picks for each, _ in one.mistyped)
    reading.left_out = about_dates(days, calendar, reading.source) + about_mistyped(picks) + about_talk(picks)


def reader_for(reading: Reading, format: str | None) -> Reader:
    return Reader(reading, None if format is None else format_named(format))


def is_file(item: object) -> bool:
    is_readable = isinstance(item, os.PathLike | bytes | bytearray) or hasattr(item, "read")
    return is_readable and not isinstance(item, str)


def _sent(post: Post) -> Sent | None:
    """The sender's own date comes first, since it tells whether a game was late."""
    time, written = post.time, post.sent_on
    if not (time and isinstance(written, datetime)):
        is_another_date = time and written and time.date() != written
        return written if is_another_date else time or written or post.stamped
    # The two clocks differ by the sender's zone, with which the time also compares with others.
    offset = written.replace(tzinfo=UTC) - time
    minutes = round(offset.total_seconds() / 60)
    return time.astimezone(timezone(timedelta(minutes=minutes))) if abs(minutes) <= 14 * 60 else written


def _time(sent: Sent | None) -> date | None:
    return sent() if callable(sent) else sent


def _summarised(posts: list[Post], reading: Reading) -> Iterator[Sighting]:
    days = days_of([Summary.of(post.text, _time(_sent(post))) for post in posts])
    unclear = set[str]()
    for post, day in zip(posts, days, strict=True):
        scores = list(mentioned_scores(post.text))
        mentions = Counter(mention for _, _, mention in scores)
        for score, hard, mention in scores:
            if day is None:
                reading.skipped["undated summary"] += 1
            elif mention == _UNKNOWN_USER or mentions[mention] > 1:
                reading.skipped["no name"] += 1
                unclear.add(mention)
            else:
                yield Sighting(day, (), hard, (post.mentions or {}).get(folded(mention), mention), score)
    for name in sorted(unclear):
        reading.note(f"A summary does not tell who {excerpt(name)} is. An export of the channel may.")
    if None in days:
        why = "Copy it with its date, together with earlier ones, or export the channel."
        reading.note(f"We cannot tell the day of {days.count(None):,} of the Wordle app's summaries. {why}")


def _not_pictured(scores: Iterable[Sighting], shares: list[Share]) -> Iterator[Sighting]:
    """A summary's scores, without those whose grids its picture shows under an avatar."""
    played = {(share.day, share.player) for share in shares}
    typed = {share[:2] for share in shares if share.player and not is_avatar(share.player)}
    avatars = {share for share in shares if is_avatar(share.player) and share[:2] not in typed}
    pictured = Counter((share.day, share.score) for share in avatars)
    for each in scores:
        if (each.day, each.player) in played or not pictured[each.day, each.score]:
            yield each
        else:
            pictured[each.day, each.score] -= 1


def _items_of(source: Any) -> Sequence[Any]:
    if hasattr(source, "columns") and hasattr(source, "to_dict"):  # a DataFrame iterates over its headings
        return list(source.to_dict("records"))
    is_one = isinstance(source, str | bytes | bytearray | Mapping | Share | OfDay) or hasattr(source, "read")
    return list(source) if isinstance(source, Iterable) and not is_one else [source]


def title_of(items: Sequence[Item]) -> str:
    names = list(dict.fromkeys(map(_name_of, items))) or ["an empty list"]
    return ", ".join(names) if len(names) <= _MOST_NAMES else f"{names[0]} and {len(names) - 1:,} more files"


def _name_of(item: Item) -> str:
    if isinstance(item, os.PathLike):
        return display_name(os.fsdecode(item))
    if hasattr(item, "read"):
        name = getattr(item, "name", None)
        return {"<stdin>": "stdin"}.get(name, name) if isinstance(name, str) else "the file"
    if isinstance(item, str):
        return "text"
    return "the bytes" if isinstance(item, bytes) else "the records"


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
