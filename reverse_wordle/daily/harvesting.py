"""Harvesting a day into the archive, page by page, until its verdict is sure."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain
from typing import NamedTuple

from harvest.errors import ServiceError
from harvest.games import Game
from harvest.parse.posts import shares_in
from harvest.reading import Reading, tally
from harvest.share import SIMULATED
from harvest.sources import WITHOUT_ACCOUNT, checked_names, open_clients, set_up_names
from harvest.sources.base import Client, Page
from harvest.sources.http import Refused
from harvest.tabular import counted
from reverse_wordle.archive.store import Archive, Entry, open_archive
from reverse_wordle.daily.plan import Plan
from reverse_wordle.engine.inference.likelihood import needs_no_more
from reverse_wordle.groups.opening import open_group
from reverse_wordle.groups.sources import stored_reading
from reverse_wordle.system import progress
from reverse_wordle.system.paths import archive_file, login_file
from reverse_wordle.system.settings import user_settings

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
    report = SourceReport(client.name)
    deadline = time.monotonic() + seconds
    empty_pages = 0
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
    report.skipped = +report.skipped  # without the reasons that were counted 0 times
    report.receipt = client.receipt()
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


class Harvest(NamedTuple):
    shares: int  # of the day, in the archive now
    reports: list[SourceReport]  # of the sources that were needed

    @property
    def failed(self) -> bool:
        return bool(self.reports) and all(report.error for report in self.reports)


def harvest_day(day: int, plan: Plan, game: Game) -> Harvest:
    """Asks free sources first, and announces how each did."""
    settings = user_settings()
    if plan.x_cap is not None:
        settings = settings.model_copy(update={"x_daily_cap": plan.x_cap})
    names = checked_names(plan.sources) or set_up_names(settings) or WITHOUT_ACCOUNT
    reports = []
    with open_archive(archive_file(), writing=True, game=game) as archive:
        is_enough = partial(_is_sure, archive, day, plan.until)
        paid_last = sorted(names, key=lambda name: name == "x")
        clients = (
            open_clients(name, settings, game, archive, plan.base_url, login_file()) for name in paid_last
        )
        for client in chain.from_iterable(clients):
            if is_enough():
                break
            progress.announce(client.notice() or f"Asking {client.name}…")
            report = collect(
                client, archive, day, max_posts=plan.max_posts, seconds=plan.max_seconds, is_enough=is_enough
            )
            reports.append(report)
            progress.announce(_summary(report))
        return Harvest(len(archive.reading(day).shares), reports)


def _is_sure(archive: Archive, day: int, until: float) -> bool:
    if until >= 1 or not (reading := archive.reading(day)).shares:
        return False
    with open_group(reading, day=day) as opened:
        known = opened.current_day().known
    return needs_no_more(known.posterior, len(known.shares), until)


def fetched_reading(day: int, plan: Plan, game: Game) -> Reading:
    """The day's stored shares, after asking the plan's sources, or if it has none, the free ones set up."""
    names = plan.sources or [name for name in set_up_names(user_settings()) if name != "x"]
    reports = harvest_day(day, replace(plan, sources=names), game).reports if names else []
    reading = stored_reading(day, game, or_sample=not plan.sources)
    if givers := [report.source for report in reports if report.added]:
        reading.source += f", with new posts from {', '.join(givers)}"
    return reading


def _summary(report: SourceReport) -> str:
    skipped = f" (skipped {tally(report.skipped)})" if report.skipped else ""
    got = f"{counted(report.posts, 'post')}, {counted(report.added, 'new share')}{skipped}."
    shown = got if report.posts or not report.error else ""
    return " ".join(filter(None, [f"{report.source}:", shown, report.error, report.receipt]))
