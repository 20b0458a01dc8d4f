"""A day's shares when no input is given, and keeping the archive by hand."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from harvest import variables
from harvest.archive.store import Entry, open_archive
from harvest.errors import InputError
from harvest.games import ENGLISH, Game
from harvest.share import Item, Reading
from reverse_wordle.daily.plan import Plan
from reverse_wordle.daily.sample import SAMPLE_DAY, sample_reading
from reverse_wordle.system import progress
from reverse_wordle.system.paths import archive_file, config_file


def archived(day: int | None, game: Game) -> Reading:
    """One day's shares, or all."""
    with open_archive(archive_file(), game=game) as archive:
        return archive.reading(day)


def stored_reading(day: int, game: Game, plan: Plan | None = None) -> Reading:
    """The archive; then, given a plan, its sources or the free ones that are set up; then the sample."""
    reading, named = archived(day, game), bool(plan and plan.sources)
    if plan and (named or (not reading.shares and (config_file().exists() or variables.any_is_set()))):
        givers = _fetch(day, plan, game)
        reading = archived(day, game)
        reading.source += f", with new posts from {', '.join(givers)}" * bool(givers)
    if reading.shares:
        return reading
    if day == SAMPLE_DAY and game == ENGLISH and not named:
        return sample_reading()
    command = f"reverse-wordle harvest --day {day}" + f" --game {game.choice}" * (game != ENGLISH)
    raise InputError(f"No posts for day {day:,}. Name a file of shares, or run: {command}")


def _fetch(day: int, plan: Plan, game: Game) -> list[str]:
    """The sources that gave something new. Money is spent only on a source that is named."""
    from harvest.settings import load_settings
    from harvest.sources import set_up_names

    settings = load_settings(config_file())
    names = plan.sources or [name for name in set_up_names(settings) if name != "x"]
    if not names:
        return []
    from reverse_wordle.daily.harvesting import harvest_day

    reports = harvest_day(day, replace(plan, sources=names), settings, game).reports
    return [report.source for report in reports if report.added]


def import_shares(
    items: Sequence[Item], day: int | None, format: str | None, game: Game
) -> tuple[int, dict[str, int]]:
    """Adds all or nothing. Returns how many shares were new, and how many were skipped for each reason."""
    from harvest.collecting import file_entries
    from harvest.files.inputs import reader_for, title_of

    reading = Reading(title_of(items), game=game)

    def entries() -> Iterator[Entry]:
        for entry in file_entries(items, day, reader_for(reading, format)):
            reading.shares[:] = [entry.share]
            yield entry
        reading.require_shares()
        for problem in reading.problems:
            progress.announce(problem)

    with open_archive(archive_file(), writing=True, game=game) as archive:
        return archive.add(entries()), reading.skipped


def recorded_answers(game: Game) -> dict[int, str]:
    with open_archive(archive_file(), game=game) as archive:
        return archive.answers()


def share_counts(game: Game) -> dict[int, int]:
    with open_archive(archive_file(), game=game) as archive:
        return archive.counts()


def share_records(day: int | None, game: Game) -> Iterator[dict[str, Any]]:
    with open_archive(archive_file(), game=game) as archive:
        yield from archive.records(day)


def delete_day(day: int, game: Game) -> int:
    with open_archive(archive_file(), writing=True, game=game) as archive:
        if day not in archive.counts():
            raise InputError(f"The archive holds no shares of day {day:,}.")
        return archive.delete(day)
