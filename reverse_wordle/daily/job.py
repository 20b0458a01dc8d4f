"""The scheduled job: gather a day's shares, store its verdict, announce it and publish the record."""

from pathlib import Path

from harvest.errors import InputError
from harvest.games import ENGLISH, Game
from harvest.reading import Reading
from harvest.repeats import without_repeats
from reverse_wordle.archive.store import open_archive
from reverse_wordle.daily.harvesting import harvest_day
from reverse_wordle.daily.plan import Plan
from reverse_wordle.daily.public_record import public_record, write_record
from reverse_wordle.daily.webhooks import announce
from reverse_wordle.groups.opening import open_group, verdict_of
from reverse_wordle.groups.published import keep_up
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
    """The verdict, and what went wrong with webhooks. Safe to repeat.

    The public record is written into `folder` even on a day without a verdict, since older seals fall due.
    """
    number = None
    if group is not None:
        with reading_group(group) as stored:
            number = stored.id
    if folder:
        folder.mkdir(parents=True, exist_ok=True)
    for note in keep_up() if game == ENGLISH else ():
        progress.announce(note)
    try:
        verdict = _verdict(day, plan, game, group)
        return verdict, announce(verdict, game, day, with_word=announce_word, group=number)
    finally:
        if folder:
            write_record(folder / "index.html", public_record(group, game=game))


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
        opened.day(day).add_to(table := archive if group is None else existing_group(archive, group))
        if day in table.answers():
            is_counted = [each.in_totals for each in table.verdicts() if each.day == day][-1]
            outcome = "is not stored: the one from before stays" if is_counted else "counts in no total"
            progress.announce(f"The answer of day {day:,} was entered already, so this verdict {outcome}.")
    if not verdict.candidates:
        raise InputError(f"No verdict: the shares of day {day:,} fit no word.")
    return verdict
