"""Harvesting a day until its verdict is sure."""

from dataclasses import replace
from functools import partial
from itertools import chain
from typing import NamedTuple

from harvest.games import Game
from harvest.reading import Reading, tally
from harvest.sources import WITHOUT_ACCOUNT, checked_names, open_clients, set_up_names
from harvest.tabular import counted
from reverse_wordle.archive.store import Archive, open_archive
from reverse_wordle.daily.collecting import SourceReport, collect
from reverse_wordle.daily.plan import Plan
from reverse_wordle.engine.inference.likelihood import needs_no_more
from reverse_wordle.groups.opening import open_group
from reverse_wordle.groups.sources import stored_reading
from reverse_wordle.system import progress
from reverse_wordle.system.paths import archive_file, login_file
from reverse_wordle.system.settings import user_settings


class Harvest(NamedTuple):
    shares: int  # of the day, in the archive now
    reports: list[SourceReport]  # of the sources that were needed

    @property
    def failed(self) -> bool:
        return bool(self.reports) and all(report.error for report in self.reports)


def harvest_day(day: int, plan: Plan, game: Game) -> Harvest:
    """Asks free sources first, and announces how each did."""
    settings, reports = user_settings(), []
    if plan.x_cap is not None:
        settings = settings.model_copy(update={"x_daily_cap": plan.x_cap})
    names = checked_names(plan.sources) or set_up_names(settings) or WITHOUT_ACCOUNT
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
            reports.append(
                collect(
                    client,
                    archive,
                    day,
                    max_posts=plan.max_posts,
                    seconds=plan.max_seconds,
                    is_enough=is_enough,
                )
            )
            progress.announce(_summary(reports[-1]))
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
