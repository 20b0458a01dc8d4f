"""The one way to a group. Every command, route, bot and measurement starts at `open_group`."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import TypeVar

from harvest import days as calendars
from harvest.errors import InputError, Note
from harvest.games import ENGLISH, GameName
from harvest.reading import Reading
from harvest.repeats import without_repeats
from harvest.share import MAX_PLAYERS, Share
from harvest.sightings import Sighting, about_mistyped, by_day
from reverse_wordle.archive.store import open_archive
from reverse_wordle.engine.inference.options import checked_options
from reverse_wordle.engine.options import DEFAULTS, Options
from reverse_wordle.groups.changes import LogRows, rows_at_risk
from reverse_wordle.groups.day import Day
from reverse_wordle.groups.group import Group, find_group
from reverse_wordle.groups.intake import Intake
from reverse_wordle.groups.sources import Source, game_asked, reading_of
from reverse_wordle.groups.storage import existing_group, game_of, group_for, group_named
from reverse_wordle.groups.tables import GroupTables
from reverse_wordle.groups.undo import discard
from reverse_wordle.report.display import distinct
from reverse_wordle.report.verdict import Verdict
from reverse_wordle.system.paths import archive_file

Dated = TypeVar("Dated", Share, Sighting)
_CROWD = 2 * MAX_PLAYERS  # shares of one day outside a chat; so many are strangers', and make no table
_GAME_ASSUMED = Note("We assumed the English Wordle, as no header names the game.", "game assumed")


@contextmanager
def open_group(
    source: Source | None,
    name: str | None = None,
    *,
    day: calendars.Day | None = None,
    game: GameName | None = None,
    options: Options = DEFAULTS,
    may_start: bool = True,
) -> Iterator[Group]:
    """Read the source, and add it to the group if one is named.

    That is written at once. If the question about it is then refused, it is taken back without a trace.
    """
    played = game_of(game_asked(source, game), name)
    checked = checked_options(options, played)
    asked = played.day(day)
    given = None if name is not None and source is None else reading_of(source, played, asked)
    pushed_out: LogRows = []
    if name is None and given:
        group = _in_memory(given, asked)
    elif given:
        group, pushed_out = _added_to(str(name), given, asked, may_start)
    else:
        group = find_group(name or "")
    group.asked_options, group.asked_day = checked, asked
    is_new = not group.name or {*group.changed_days} >= group.games.keys()  # or else the group has told us
    is_assumed = given and given.shares and given.is_game_assumed and game is None and played == ENGLISH
    group.reading.is_game_assumed = bool(is_assumed and is_new)
    if group.reading.is_game_assumed:
        group.notes.append(_GAME_ASSUMED)
    change = next((each.change for each in group.notes if each.topic == "changed"), None)
    try:
        yield group
    except InputError as error:
        if error.note.topic == "scores alone":  # they give no verdict, but they stay, for the table
            notes = distinct([*group.notes, *group.notes_on(range((group.last_day or 0) + 1))])
            raise InputError(" ".join([*map(str, notes), str(error)]), "scores alone") from None
        if change:
            with suppress(InputError):  # another run may have built on it
                discard(group.name, change, pushed_out)
        raise
    if change and group.is_refused:
        discard(group.name, change, pushed_out)


def verdict_of(group: Group) -> Verdict:
    """On the day in question, with all notes. It goes on the track record, unless no word fits."""
    is_patterns = group.reading.patterns and not group.reading.shares
    day = group.day(group.current) if is_patterns else group.current_day()
    if not day.verdict.candidates and group.changed_days:
        group.is_refused = True
        group.notes = [Note("Nothing was stored, since these grids fit no word.")]
    elif group.name:
        day.record()
    return replace(day.verdict, typed_notes=distinct([*group.notes, *day.notes, *day.verdict.typed_notes]))


def morning_of(
    source: Reading | None, name: str | None, day: calendars.Day | None, game: GameName | None
) -> tuple[Day, Verdict | None]:
    """It never starts a group, so that a tab which was left open cannot bring back a deleted one."""
    with open_group(source, name, day=day, game=game, may_start=False) as group:
        shown = group.day(group.current)
        is_scores = source is None or (group.games and not source.shares)
        return shown, verdict_of(group) if shown.shares or not is_scores else None


def _in_memory(reading: Reading, day: int | None) -> Group:
    reading = replace(reading, skipped=Counter(reading.skipped))
    shares = defaultdict[int | None, list[Share]](list)
    if not reading.is_chat:
        for share in _dated(reading.shares, reading, day):
            shares[share.day].append(share)
    strangers = {each: without_repeats(found) for each, found in shares.items() if len(found) > _CROWD}
    if strangers:
        reading.skipped["repeat"] += sum(len(shares[each]) - len(strangers[each]) for each in strangers)
        others = (share for each in shares.keys() - strangers.keys() for share in shares[each])
        sightings: Sequence[Sighting] = [Sighting.of(share, number) for number, share in enumerate(others)]
    else:
        sightings = _dated(reading.sightings(), reading, day)
    accounts = {name: [f"{each.service} {each.id}"] for name, each in reading.senders.accounts.items()}
    group = Group(reading=reading, sightings=by_day(sightings), strangers=strangers, accounts=accounts)
    group.notes = reading.notes + about_mistyped(group.picks.values())
    chosen = group.default_day() if day is None and reading.undated else None
    if chosen and not reading.game.calendar.is_today(chosen):
        group.notes.append(Note("A picture or file names no day. Is it of today?", "no day"))
    try:
        with open_archive(archive_file(), game=reading.game) as archive:
            group.recorded = archive.answers()
            group.published = archive.published_answers()
    except InputError as error:  # a file needs no archive, so trouble with it is no reason to refuse
        group.notes.append(Note(f"Recorded answers were not used. {error}"))
    return group


def _added_to(name: str, given: Reading, day: int | None, may_start: bool) -> tuple[Group, LogRows]:
    """The group with this input, and the rows that adding it may have pushed out of the undo log."""
    given.require_games()
    _require_day(given, day)
    every = _dated(given.sightings(), given, day)
    sightings = [each for each in every if each.day is not None]

    def filed_in(tables: GroupTables) -> Intake:
        intake = Intake(tables.whole(), is_simulated=given.is_simulated)
        intake.add(sightings, is_chat=given.is_chat)
        return intake

    with open_archive(archive_file()) as archive:
        with archive.database.snapshot():  # input that is no news takes no turn at writing
            seen = group_named(archive, name) if may_start else existing_group(archive, name)
            if seen:
                intake = filed_in(seen)
        if seen and not (any(seen.edits()) or seen.other_edits):
            notes = intake.notes()
            pushed_out = []
        else:
            with archive.transaction():
                if not may_start:
                    existing_group(archive, name)  # it may have been deleted meanwhile
                now, made = group_for(archive, name, given.game)
                if not seen or (now.id, now.serial) != (seen.id, seen.serial):  # another run came between
                    intake = filed_in(now)
                pushed_out = rows_at_risk(intake.tables)
                notes = intake.save(made)
        group = Group.of(intake.tables)
    days = {each.day for each in sightings}
    group.reading.skipped = given.skipped + Counter({"no day": len(every) - len(sightings)})
    group.given_days = {each.day or 0 for each in sightings if each.rows}
    group.changed_days = intake.new_games().keys()
    mistyped = about_mistyped(group.picks[each] for each in group.picks if each in days)
    group.notes = notes + mistyped + given.notes
    return group, pushed_out


def _require_day(reading: Reading, day: int | None) -> None:
    """That a picture is of an old day, only the user can say."""
    calendar = reading.game.calendar
    days = {share.day for share in reading.shares if share.day is not None}
    is_unknown = not days or (reading.undated and not all(map(calendar.is_today, days)))
    if day is None and reading.shares and is_unknown:
        proposal = f"Are they of today, day {calendar.today():,}?" if calendar.day_zero else "Which is it?"
        grid = next((" ".join(share.rows) for share in reading.shares if share.day is None), None)
        dated = {each.day for each in reading.sightings() if each.day is not None}
        text = f"{'Some' if days else 'These'} grids name no day. {proposal}"
        raise InputError(Note(text, "no day", grid=grid, day=max(dated, default=None)))


def _dated(found: Sequence[Dated], reading: Reading, day: int | None) -> Sequence[Dated]:
    """A grid without a day is of the input's only day. A file that names none, as a picture, is of `day`."""
    days = {share.day for share in reading.shares}
    if None not in days:
        return found
    days.remove(None)
    only = next(iter(days)) if len(days) == 1 else None

    def day_of(each: Dated) -> int | None:
        return day if day is not None and (not days or each.rows in reading.undated) else only

    return [each._replace(day=day_of(each)) if each.day is None else each for each in found]
