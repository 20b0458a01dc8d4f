"""Filling the archive: from a source, page by page."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from harvest.errors import ServiceError
from harvest.games import Game
from harvest.parse.posts import shares_in
from harvest.share import SIMULATED
from harvest.sources.base import Client, Page
from harvest.sources.http import Refused
from reverse_wordle.archive.store import Archive, Entry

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
