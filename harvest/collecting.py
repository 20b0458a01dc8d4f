"""Filling the archive: from a source, page by page, or from files."""

import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from harvest.archive.store import Archive, Entry
from harvest.errors import InputError, ServiceError
from harvest.files.inputs import posts_of
from harvest.files.reader import Reader
from harvest.games import Game
from harvest.parse.posts import shares_in
from harvest.repeats import without_copies
from harvest.share import SIMULATED, Item, Rows, Share
from harvest.sources.base import Client, Page
from harvest.sources.http import Refused

_MOST_EMPTY_PAGES = 20  # in a row; a server can hand out new cursors for ever


@dataclass
class SourceReport:
    """What one source gave in one run."""

    source: str
    posts: int = 0
    added: int = 0
    skipped: Counter[str] = field(default_factory=Counter)
    error: str | None = None
    receipt: str | None = None


def collect(
    client: Client,
    archive: Archive,
    day: int,
    *,
    max_posts: int,
    seconds: float,
    is_enough: Callable[[], bool],
) -> SourceReport:
    """Archive a source's shares. A failure goes in the report's `error`, and what came before is kept."""
    report, deadline, empty_pages = SourceReport(client.name), time.monotonic() + seconds, 0
    try:
        for page in _pages(client, day, archive.cursor(day, client.name), deadline):
            entries = _entries(page, client.platform, report.skipped, archive.game)
            added = archive.add(entries, (day, client.name, page.cursor))
            report.posts += len(page.posts) + page.dropped
            report.added += added
            empty_pages = 0 if page.posts or page.dropped or client.is_stream else empty_pages + 1
            if report.posts >= max_posts or time.monotonic() > deadline or empty_pages >= _MOST_EMPTY_PAGES:
                break
            if added and is_enough():
                break
    except ServiceError as error:
        report.error = str(error)
    report.skipped, report.receipt = +report.skipped, client.receipt()
    return report


def _pages(client: Client, day: int, cursor: str | None, deadline: float) -> Iterator[Page]:
    """The pages from the stored cursor on, or from the start if the service no longer knows it."""
    try:
        for page in client.pages(day, cursor, deadline):
            cursor = None
            yield page
    except Refused as error:
        if cursor is None or error.status != 400:
            raise
        yield from client.pages(day, None, deadline)


def _entries(page: Page, platform: str, skipped: Counter[str], game: Game) -> Iterator[Entry]:
    skipped["repost or bot"] += page.dropped
    for post in page.posts:
        for share in shares_in(post, skipped, game=game):
            if post.text.startswith("RT @"):
                skipped["repost or bot"] += 1
            elif SIMULATED in post.text:
                skipped["simulated"] += 1
            elif share.day is None:
                skipped["no day"] += 1
            elif post.time and not game.calendar.is_timely(post.time, share.day):
                skipped["out of time"] += 1
            else:
                yield Entry(share, platform, post.id or "", post.time)


def file_entries(items: Sequence[Item], day: int | None, reader: Reader) -> Iterator[Entry]:
    """The files' games, once each, those without a header as of `day`. Skips are counted in the reading."""
    reading = reader.reading
    for item in items:
        played: set[tuple[int | None, Rows]] = set()
        held: dict[Share, Entry] = {}  # until the whole file has shown which are copies
        for entry, is_quote in _file_entries(item, day, reader):
            if reading.is_chat or is_quote:
                reading.skipped["repeat"] += entry.share in held
                held.setdefault(entry.share, entry)
            else:
                played.add(entry.share[:2])
                yield entry
        distinct = [share for share in without_copies(list(held)) if share[:2] not in played]
        reading.skipped += Counter(repeat=len(held) - len(distinct))
        yield from (held[share] for share in distinct)


def _file_entries(item: Item, day: int | None, reader: Reader) -> Iterator[tuple[Entry, bool]]:
    reading, copies = reader.reading, Counter[Share]()
    for post in posts_of(item, reader):
        if reading.is_simulated:
            raise InputError(f"{reading.source} holds simulated posts, which the archive does not take.")
        for share in shares_in(post, reading.skipped, reading.rejects, reading.game):
            if share.day is None and day is None:
                reading.skipped["no day"] += 1
                continue
            share = share if share.day is not None else share._replace(day=day)
            post_id = post.id
            if post_id is None:
                # Strangers' equal grids are all kept, yet a second import of the file adds none.
                copies[share] += share.player is None
                post_id = f"{'*' * share.hard}#{copies[share]}"
            yield Entry(share, post.source or "file", post_id, post.time), share.player != post.player
