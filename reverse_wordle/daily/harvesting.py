"""Harvesting a day until its verdict is sure."""

from typing import NamedTuple

from harvest.archive.store import Archive, open_archive
from harvest.collecting import SourceReport, collect
from harvest.games import Game
from harvest.repeats import without_repeats
from harvest.settings import Settings, load_settings
from harvest.share import tally
from harvest.sources import WITHOUT_ACCOUNT, checked_names, open_clients, set_up_names
from reverse_wordle.daily.plan import Plan
from reverse_wordle.display import counted
from reverse_wordle.system import progress
from reverse_wordle.system.paths import archive_file, config_file, login_file


class Harvest(NamedTuple):
    shares: int  # of the day, in the archive now
    reports: list[SourceReport]  # of the sources that were needed

    @property
    def failed(self) -> bool:
        return bool(self.reports) and all(report.error for report in self.reports)


def user_settings() -> Settings:
    return load_settings(config_file())


def harvest_day(day: int, plan: Plan, settings: Settings, game: Game) -> Harvest:
    """Asks free sources first, and announces how each did."""
    if plan.x_cap is not None:
        settings = settings.model_copy(update={"x_daily_cap": plan.x_cap})
    names = checked_names(plan.sources) or set_up_names(settings) or WITHOUT_ACCOUNT
    reports = []
    with open_archive(archive_file(), writing=True, game=game) as archive:

        def is_enough() -> bool:
            return _is_sure(archive, day, plan.until)

        paid_last = sorted(names, key=lambda name: name == "x")
        for client in (
            each
            for name in paid_last
            for each in open_clients(name, settings, archive, plan.base_url, login_file())
        ):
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
    shares = without_repeats(archive.reading(day).shares) if until < 1 else []
    if not shares:
        return False
    from reverse_wordle.inference.likelihood import infer, needs_no_more
    from reverse_wordle.inference.options import options_of

    return needs_no_more(infer(options_of(game=archive.game).estimator, shares, day), len(shares), until)


def _summary(report: SourceReport) -> str:
    skipped = f" (skipped {tally(report.skipped)})" if report.skipped else ""
    got = f"{counted(report.posts, 'post')}, {counted(report.added, 'new share')}{skipped}."
    parts = [
        f"{report.source}:",
        got if report.posts or not report.error else "",
        report.error,
        report.receipt,
    ]
    return " ".join(filter(None, parts))
