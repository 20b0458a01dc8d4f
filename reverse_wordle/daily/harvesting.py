"""Harvesting a day until its verdict is sure."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from harvest.archive.store import Archive
from harvest.collecting import SourceReport, collect
from harvest.repeats import without_repeats
from harvest.settings import Settings
from harvest.sources import open_sources
from reverse_wordle.system import progress


class Plan(NamedTuple):
    sources: Sequence[str]
    base_url: str | None
    until: float
    max_posts: int  # from each source
    max_seconds: float  # for each source


def is_sure(archive: Archive, day: int, until: float) -> bool:
    shares = without_repeats(archive.reading(day).shares) if until < 1 else []
    if not shares:
        return False
    from reverse_wordle.inference.days import Options, estimator_for
    from reverse_wordle.inference.likelihood import infer

    return bool(infer(estimator_for(Options()), shares, day).probabilities[:1].sum() >= until)


def harvest_day(archive: Archive, settings: Settings, day: int, plan: Plan) -> Iterator[SourceReport]:
    """A report for each source that was needed, free ones first."""
    names = sorted(plan.sources, key=lambda name: name == "x")
    for source in (
        source for name in names for source in open_sources(name, settings, archive, plan.base_url)
    ):
        if is_sure(archive, day, plan.until):
            return
        progress.announce(source.notice() or f"Asking {source.name}…")
        yield collect(
            source,
            archive,
            day,
            max_posts=plan.max_posts,
            seconds=plan.max_seconds,
            is_enough=lambda: is_sure(archive, day, plan.until),
        )
