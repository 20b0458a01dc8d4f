"""The verdict on a context's day, and when it goes on the track record."""

from dataclasses import replace

from harvest.archive.store import open_archive
from harvest.archive.verdicts import VerdictTable
from reverse_wordle.gathering.context import Context
from reverse_wordle.gathering.selection import current_day
from reverse_wordle.groups.names import existing_group
from reverse_wordle.inference.verdicts import verdict_on, verdict_on_patterns
from reverse_wordle.system.paths import archive_file
from reverse_wordle.verdict import Verdict


def judge(context: Context, *, is_scheduled: bool = False) -> Verdict:
    """The verdict on the day in question. A group and the scheduled run keep a track record."""
    reading, options = context.reading, context.options
    if reading.patterns and not reading.shares:
        return verdict_on_patterns(reading, context.day, options)
    verdict = verdict_on(context.known_day(), reading, options)
    if options.is_default and (context.group or is_scheduled):
        _record(context, verdict, is_scheduled)
    return replace(verdict, notes=context.notes + verdict.notes)


def _record(context: Context, verdict: Verdict, is_scheduled: bool) -> None:
    """Only new grids add to the record, and only while the day's answer is unknown: looking never does."""
    day, game = verdict.day or 0, context.reading.game
    is_current = day >= current_day({share.day or 0 for share in context.reading.shares}, game.calendar)

    def is_news(table: VerdictTable) -> bool:
        seen = max((each.grids for each in table.verdicts() if each.day == day), default=0)
        return is_scheduled or day in context.changed_days or (is_current and verdict.grids > seen)

    with open_archive(archive_file(), writing=is_scheduled, game=game) as archive:
        table = archive if context.group is None else existing_group(archive, context.group)
        if not is_news(table):
            return
        with archive.transaction():
            answers, on_record = archive.answers(), {each.day for each in table.verdicts()}
            for earlier, outcome in context.beliefs.outcomes.items() if context.beliefs else ():
                if earlier not in on_record:
                    table.add_verdict(earlier, *outcome, afterwards=True, in_totals=earlier not in answers)
            if day not in answers:
                table.add_verdict(day, verdict.word, verdict.confidence, verdict.status, verdict.grids)
