"""The end of a run that succeeded: storing a group's new shares, what was learnt, and the track record."""

from dataclasses import replace

from harvest.errors import InputError, excerpt
from harvest.tabular import counted
from reverse_wordle.archive.changes import Draft, undoable
from reverse_wordle.archive.store import Archive, open_archive
from reverse_wordle.archive.verdicts import VerdictTable
from reverse_wordle.engine.inference.verdicts import verdict_on, verdict_on_patterns
from reverse_wordle.engine.learning.checkpoints import DAYS_AT_ONCE
from reverse_wordle.gathering.context import Context, gather
from reverse_wordle.gathering.selection import current_day
from reverse_wordle.groups.intake import group_for, intake_of
from reverse_wordle.groups.names import existing_group, opened_group
from reverse_wordle.report.verdict import Verdict
from reverse_wordle.system import progress
from reverse_wordle.system.paths import archive_file


def judge(context: Context, *, is_scheduled: bool = False) -> Verdict:
    """The verdict on the day in question, after which the run is stored. Grids that fit no word are not."""
    reading, options = context.reading, context.options
    if reading.patterns and not reading.shares:
        return verdict_on_patterns(reading, context.day, options)
    verdict = verdict_on(context.known_day(), reading, options)
    if not verdict.candidates and context.changed_days:
        context.notes += ["Nothing was stored, since these grids fit no word."]
    elif (
        store(context, verdict if options.is_default else None, is_scheduled=is_scheduled) and context.backlog
    ):
        catch_up(context.group or "", DAYS_AT_ONCE)  # so that a script's mornings get there in the end
    return replace(verdict, notes=context.notes + verdict.notes)


def store(context: Context, verdict: Verdict | None = None, *, is_scheduled: bool = False) -> bool:
    """Write all of the run or none. Returns whether it added a verdict to a record that had some already."""
    must = bool(context.changed_days) or is_scheduled
    if not must and not (context.group and (verdict or context.checkpoints)):
        context.notes[:0] = context.intake.notes if context.intake else []
        return False
    try:
        game = context.reading.game
        with open_archive(archive_file(), writing=must, game=game) as archive, archive.transaction():
            return _write(archive, context, verdict, is_scheduled)
    except InputError:
        if must:
            raise
        return False  # a look works in a home that cannot be written


def _write(archive: Archive, context: Context, verdict: Verdict | None, is_scheduled: bool) -> bool:
    if context.group is None:
        return _record(archive, archive.answers(), context, verdict, is_scheduled)
    if not context.changed_days:
        group = existing_group(archive, context.group)
        context.notes[:0] = context.intake.notes if context.intake else []
        is_further = _record(group, archive.answers(group), context, verdict, is_scheduled)
    else:
        group, notes = group_for(archive, context.group)
        intake = intake_of(group, context.given, group.name)  # again, as another run may have come between
        with undoable(group, Draft(intake.description, is_bulk=True, made_group=bool(notes))):
            group.set_shares(intake.after)
            if context.reading.is_simulated:
                group.mark_simulated()
            is_further = _record(group, archive.answers(group), context, verdict, is_scheduled)
        if added := len(intake.after) - len(intake.before):
            notes.append(f"Added {counted(added, 'share')} to the group {excerpt(group.name)}.")
        context.notes[:0] = notes + intake.notes
    for checkpoint in context.checkpoints:
        group.add_checkpoint(checkpoint)
    return is_further


def _record(
    table: VerdictTable,
    answers: dict[int, str],
    context: Context,
    verdict: Verdict | None,
    is_scheduled: bool,
) -> bool:
    """Only new grids add to the record, and only while the day's answer is unknown: looking never does."""
    if verdict is None:
        return False
    day, earlier, calendar = verdict.day or 0, table.verdicts(), context.reading.game.calendar
    is_current = day >= current_day({share.day or 0 for share in context.reading.shares}, calendar)
    is_unseen = verdict.grids > max((each.grids for each in earlier if each.day == day), default=0)
    if not (is_scheduled or day in context.changed_days or (is_current and is_unseen)):
        return False
    _record_afterwards(table, answers, context)
    if day not in answers:
        table.add_verdict(day, verdict.word, verdict.confidence, verdict.status, verdict.grids)
    return bool(earlier) and day not in answers


def _record_afterwards(table: VerdictTable, answers: dict[int, str], context: Context) -> None:
    on_record = {each.day for each in table.verdicts()}
    for day, outcome in context.beliefs.outcomes.items() if context.beliefs else ():
        if day not in on_record:
            table.add_verdict(day, *outcome, afterwards=True, in_totals=day not in answers)


def catch_up(group: str, most: int | None = None) -> int:
    """Learn from a group's days that no verdict waited for, or from `most`. Returns how many remain."""
    context = gather(None, group=group)
    with opened_group(group) as stored:
        learner = context.learner(context.day, stored)
        if not learner.backlog:
            return 0
        if most is None:
            progress.announce(
                f"Learning from {learner.backlog:,} older days. If stopped, it goes on next time."
            )
        context.beliefs = learner.learn(stored.add_checkpoint, most)
        with stored.transaction():
            _record_afterwards(stored, context.recorded, context)
        return learner.backlog
