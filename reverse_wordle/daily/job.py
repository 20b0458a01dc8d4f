"""The scheduled job: gather a day's shares, store its verdict, announce it and publish the record."""

from pathlib import Path

from harvest.errors import InputError
from harvest.games import Game
from harvest.reading import Reading
from harvest.repeats import without_repeats
from reverse_wordle.archive.store import open_archive
from reverse_wordle.daily.harvesting import harvest_day
from reverse_wordle.daily.plan import Plan
from reverse_wordle.daily.public_record import publish
from reverse_wordle.daily.webhooks import announce
from reverse_wordle.groups.opening import open_group, verdict_of
from reverse_wordle.groups.sources import archived
from reverse_wordle.groups.storage import existing_group, reading_group
from reverse_wordle.report.verdict import Verdict
from reverse_wordle.system import progress
from reverse_wordle.system.paths import archive_file


def run_daily(
    day: int,
    plan: Plan,
    game: Game,
    *,
    announce_word: bool,
    group: str | None = None,
    folder: Path | None = None,
) -> tuple[Verdict, list[str]]:
    """The verdict, and what went wrong with webhooks or the NYT. Safe to repeat.

    The public record is written into `folder` even on a day without a verdict, since older seals fall due.
    """
    number = None
    if group is not None:
        with reading_group(group) as stored:
            number = stored.id
    if folder:
        folder.mkdir(parents=True, exist_ok=True)
    try:
        verdict = _verdict(day, plan, game, group)
    except InputError:
        for problem in publish(folder, game, group) if folder else ():
            progress.announce(problem)
        raise
    problems = announce(verdict, game, day, with_word=announce_word, group=number)
    return verdict, problems + (publish(folder, game, group) if folder else [])


def _verdict(day: int, plan: Plan, game: Game, group: str | None) -> Verdict:
    strangers = Reading("", game=game)
    if group is None or plan.sources:
        harvest_day(day, plan, game)
        strangers = archived(day, game)
    with open_group(strangers if group is None else None, group, day=day, game=game) as opened:
        if group is not None:
            opened.strangers = {
                day: [each._replace(player=None) for each in without_repeats(strangers.shares)]
            }
        if day not in opened.grids:
            raise InputError(f"No verdict: {opened.reading.source} holds no shares of day {day:,}.")
        verdict = verdict_of(opened)
    with open_archive(archive_file(), game=game) as archive, archive.transaction():
        opened.day(day).add_to(archive if group is None else existing_group(archive, group))
    if not verdict.candidates:
        raise InputError(f"No verdict: the shares of day {day:,} fit no word.")
    return verdict
