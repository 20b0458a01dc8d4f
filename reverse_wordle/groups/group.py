"""A group: its sightings, and the games that follow from them. A file or a paste is one without a name."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from os import PathLike
from typing import TYPE_CHECKING, Any

from harvest import days as calendars
from harvest.avatars import is_avatar
from harvest.days import Calendar, current_day, sure_latest
from harvest.errors import InputError, Note, excerpt
from harvest.files.decoding import display_name, opened
from harvest.games import Game
from harvest.reading import Reading, scores_alone
from harvest.share import Share, SharesByDay, TypedWords
from harvest.sightings import (
    Picks,
    PlayerGame,
    Sighting,
    about_dates,
    about_mistyped,
    about_seconds,
    about_talk,
    by_day,
    pick_all,
)
from harvest.tabular import Table, counted
from reverse_wordle.archive.store import open_archive
from reverse_wordle.engine.game.checks import file_name
from reverse_wordle.groups import corrections
from reverse_wordle.groups.cards import OpenedSeal
from reverse_wordle.groups.changes import Change, changes
from reverse_wordle.groups.corrections import Correction, Which
from reverse_wordle.groups.identity import Accounts, Comparison
from reverse_wordle.groups.intake import span_of
from reverse_wordle.groups.storage import (
    StoredCheckpoints,
    changing_group,
    group_for,
    player_named,
    reading_group,
    stored_groups,
)
from reverse_wordle.groups.tables import GroupTables
from reverse_wordle.groups.undo import redo, undo
from reverse_wordle.report.display import Listed, Results
from reverse_wordle.system import progress
from reverse_wordle.system.paths import archive_file

if TYPE_CHECKING:
    from reverse_wordle.engine.inference.options import CheckedOptions
    from reverse_wordle.groups.day import Day

DayOf = Callable[[int], "Day"]
_FIELDS = ("name", "game", "shares", "days", "first_day", "last_day", "players", "aliases")
_STRAY = 0.1  # of the busiest day's shares; fewer of today in a crowd's posts are typing slips


@dataclass(kw_only=True, eq=False, repr=False)
class Group(Listed):
    """A group as it was when it was looked up. `guess(source, group=name)` makes a remembered one."""

    reading: Reading  # tells where it came from, and what of the input was skipped
    sightings: Mapping[int | None, list[Sighting]]  # by day
    strangers: Mapping[int | None, list[Share]] = field(default_factory=dict)  # they count in verdicts alone
    recorded: Mapping[int, str] = field(default_factory=dict)  # the answers that the user entered
    published: Mapping[int, str] = field(default_factory=dict)  # and those that came from the NYT unasked
    accounts: Accounts = field(default_factory=dict)
    # Only a remembered group has these.
    name: str = ""
    aliases: dict[str, str] = field(default_factory=dict)  # players by their other names
    dismissed: Collection[str] = ()  # questions
    repeated: Collection[str] = ()  # the questions on grids that were pasted again
    checkpoints: StoredCheckpoints | None = None
    # These are of the run that opened it.
    asked_options: "CheckedOptions | None" = None
    asked_day: int | None = None
    given_days: Collection[int] = ()  # of the input's grids
    changed_days: Collection[int] = ()  # whose games the input has changed
    notes: list[Note] = field(default_factory=list)  # on the input
    is_refused: bool = False  # the input fits no word, and is not kept
    # These are worked out on request.
    known_answers: dict[int, str] | None = field(default=None, init=False)  # by `answers_of`
    _days: dict[int | None, "Day"] = field(default_factory=dict, init=False)

    @classmethod
    def of(cls, tables: GroupTables) -> "Group":
        reading = Reading(f"the group {excerpt(tables.name)}", is_chat=True, game=tables.game)
        reading.is_simulated = tables.is_simulated()
        group = cls(
            reading=reading,
            sightings=by_day(tables.every_sighting()),
            recorded=tables.answers(),
            published=tables.archive.of(tables.game).published_answers(),
            accounts=tables.accounts(),
            name=tables.name,
            dismissed=tables.flagged("dismissed"),
            repeated=tables.flagged("repeated"),
            checkpoints=StoredCheckpoints(tables.name, tables.serial),
        )
        group.aliases = {alias: name for alias, name in tables.aliases().items() if name in group.players}
        return group

    # What follows from the sightings.

    @cached_property
    def picks(self) -> Picks:
        return pick_all(self.sightings, self.calendar)

    @cached_property
    def games(self) -> dict[int, list[PlayerGame]]:
        """Of the numbered days that have any, oldest first."""
        return {day: each.games for day, each in self.picks.items() if day is not None and each.games}

    @cached_property
    def grids(self) -> SharesByDay:
        days = sorted(day for day in {*self.picks, *self.strangers} if day is not None)
        return {day: shares for day in days if (shares := self.grids_on(day))}

    @cached_property
    def typed(self) -> TypedWords:
        games = ((day, game) for day, games in self.games.items() for game in games if game.words)
        return {(day, game.share.player or ""): game.words for day, game in games}

    @cached_property
    def players(self) -> dict[str, int]:
        """Their games, most first."""
        names = (game.share.player for games in self.games.values() for game in games)
        return dict(Counter(sorted(filter(None, names))).most_common())

    @cached_property
    def comparison(self) -> Comparison:
        return Comparison(self.picks, self.accounts, self.dismissed)

    @property
    def game(self) -> str:
        return self.reading.game.code

    @property
    def calendar(self) -> Calendar:
        return self.reading.game.calendar

    @property
    def shares(self) -> int:
        return sum(map(len, self.games.values()))

    @property
    def days(self) -> int:
        return len(self.games)

    @property
    def first_day(self) -> int | None:
        return min(self.games, default=None)

    @property
    def last_day(self) -> int | None:
        return max(self.games, default=None)

    def games_on(self, day: int | None) -> list[PlayerGame]:
        return self.picks[day].games if day in self.picks else []

    def grids_on(self, day: int | None) -> list[Share]:
        return (self.picks[day].shares if day in self.picks else []) + self.strangers.get(day, [])

    def absent_on(self, day: int | None) -> list[str]:
        """The players without a game on this day, those who played last first."""
        last_days = {game.share.player: each for each, games in self.games.items() for game in games}
        present = {game.share.player for game in self.games_on(day)}
        names = (name for name in self.players if name not in present and not is_avatar(name))
        return sorted(names, key=lambda name: (-last_days[name], name))

    def player_named(self, name: object, among: Iterable[str] | None = None) -> str:
        players = list(self.players if among is None else among)
        return player_named(name, players, self.aliases, self.reading.source)

    def notes_on(self, days: range) -> list[Note]:
        """What does not count on these days, and what may count twice."""
        picks = [each for day, each in self.picks.items() if day in days]
        return [
            *about_dates(self.sightings, self.calendar, self.reading.source),
            *about_mistyped(picks),
            *about_seconds(picks, self.name or None),
            *about_talk(picks, self.name or None),
            *self.comparison.about_doubles(days, self.name or None),
        ]

    # Which day is meant.

    @cached_property
    def current(self) -> int | None:
        """The day in question."""
        return self.default_day(self.given_days) if self.asked_day is None else self.asked_day

    @property
    def period_end(self) -> int:
        """The day that was asked for, or else today or the latest before it."""
        if self.asked_day is not None:
            return self.asked_day
        return current_day(self.games or {0}, self.calendar)

    def default_day(self, among: Collection[int] = ()) -> int | None:
        """Today if there are grids of it, or else a chat's latest day or a crowd's busiest."""
        calendar = self.calendar
        counts = {day: len(each) for day, each in self.grids.items()}
        if not counts:
            return current_day(self.games, calendar) if self.games else None
        busiest = max(counts, key=lambda day: (counts[day], day))
        days = {*among} & counts.keys() or set(counts)
        # An early grid of tomorrow, even if it is pasted alone, does not take over from today's.
        days |= {day for day in counts if calendar.is_today(day) and day < max(days)}
        current = current_day(days, calendar)
        is_today = calendar.is_today(current) and counts[current] >= _STRAY * counts[busiest]
        return current if self.reading.is_chat or is_today else busiest

    def day(self, number: int | None) -> "Day":
        """The same object each time, so that its verdict and its boards are worked out once."""
        from reverse_wordle.groups.day import Day  # it loads the engine

        return self._days.get(number) or self._days.setdefault(number, Day(self, number))

    def current_day(self) -> "Day":
        """The day in question. It must have grids."""
        self.require_grids()
        if self.grids and self.current not in self.grids:
            held = f"{self.reading.source} holds grids for {span_of(self.grids)}"
            message = f"{held}, none for day {self.current:,}."
            raise InputError(Note(message, "missing day", day=max(self.grids)))
        return self.day(self.current)

    def require_grids(self) -> None:
        if self.grids or self.grids_on(None):
            return
        if self.games:
            raise scores_alone(self.reading.source)
        error = self.reading.without_grids()
        talk = about_talk(self.picks.values()) if self.name else []
        raise InputError(f"{error} {talk[0]}") if talk else error

    # What the documented class does to the remembered group. Each looks at the archive anew.

    def changes(self) -> list[Change]:
        """The last 50 intakes, imports, renames, merges, corrections and answers, newest first."""
        with reading_group(self.name) as tables:
            return changes(tables)

    def undo(self, change: int | None = None) -> str:
        """Take back the change with this id, by default the newest, and say what it was.

        It is refused if a later change is in the way. If it made the group, that goes too.
        """
        return undo(self.name, change)[0]

    def redo(self, change: int | None = None) -> str:
        """Do again the change with this id, by default the last that was taken back, and say what it was."""
        return redo(self.name, change)[0]

    def rename_player(self, old: str, new: str) -> None:
        """From now on, shares under the old name are that player's too."""
        mend(self.name, lambda tables: corrections.rename(tables, old, new))

    def merge_players(self, other: str, into: str) -> list[Share]:
        """The two are one person. Returns the games of `other` that were set aside, as `into` had another."""
        with changing_group(self.name) as tables:
            aside, note = corrections.merge(tables, other, into)
        _judge_again(self.name, note.day)
        return aside

    def shares_of(self, day: calendars.Day) -> list[Share]:
        return list(self.games_of(day).values())

    def games_of(self, day: calendars.Day) -> dict[int, Share]:
        """The day's shares by their ids, which stay as they are whatever else changes."""
        games = find_group(self.name).games_on(self.calendar.parse_day(day))
        return {game.id: game.share for game in games if game.share.rows}

    def remove_share(
        self,
        day: calendars.Day,
        player: str | None = None,
        *,
        number: int | None = None,
        id: int | None = None,
    ) -> str:
        """Remove a share: a player's, the one with this `number` from 1, or this `id`. Says what it did."""
        note = mend(self.name, lambda tables: corrections.remove(tables, Which(day, player, number, id)))
        return note.text.removesuffix(".")

    def correct_share(
        self,
        day: calendars.Day,
        player: str | None = None,
        *,
        number: int | None = None,
        id: int | None = None,
        to_player: str | None = None,
        to_day: calendars.Day | None = None,
        grid: str | None = None,
        score: int | str | None = None,
        also: str | None = None,
        swap: bool = False,
    ) -> str:
        """Give a share, chosen as for `remove_share`, another player, day, grid or score. Says what it did.

        A grid or a score for a player without a game is added. A `to_player` of "" takes the name off, and
        with `swap` the two exchange their games. `also` names somebody else who had the same grid.
        """
        which = Which(day, player, number, id)
        correction = Correction(to_player, to_day, grid, score, also, swap)
        note = mend(self.name, lambda tables: corrections.correct(tables, which, correction))
        return note.text.removesuffix(".")

    def forget_player(self, name: str) -> int:
        """Erase a player for good, and keep them away until asked back. Returns how many shares went."""
        with changing_group(self.name) as tables:
            count, note = corrections.forget(tables, name, None)
        _judge_again(self.name, note.day)
        return count

    def forget_day(self, day: calendars.Day) -> int:
        """Erase its shares, verdicts and seals, and keep it out of later exports. Returns how many went."""
        with changing_group(self.name) as tables:
            return corrections.forget(tables, None, day)[0]

    def remember_player(self, name: str) -> None:
        """Take a forgotten player's shares in again, from the next input on."""
        mend(self.name, lambda tables: corrections.remember(tables, name, None))

    def remember_day(self, day: calendars.Day) -> None:
        """Take a forgotten day's shares in again, from the next input on."""
        mend(self.name, lambda tables: corrections.remember(tables, None, day))

    def delete(self) -> None:
        corrections.delete(self.name)

    def export(self, *, csv: bool = False) -> str:
        """The whole group as JSON, which `import_group` reads back, or its shares as CSV."""
        from reverse_wordle.groups import transfer  # it loads pydantic

        with reading_group(self.name) as tables:
            return transfer.as_csv(tables) if csv else transfer.as_json(tables)

    def seals(self) -> list[OpenedSeal]:
        """Those of its cards, oldest first."""
        with reading_group(self.name) as tables:
            return [OpenedSeal(*seal) for seal in tables.seals()]

    def open_seals(
        self, *, day: calendars.Day | None = None, seal: str | None = None, reveal: bool = False
    ) -> list[OpenedSeal]:
        """Those of `day`, or of the latest before today. Today's need `reveal`."""
        with reading_group(self.name) as tables:
            latest = sure_latest(tables.days())
        wanted = None if day is None else self.calendar.parse_day(day)
        kept = [each for each in self.seals() if wanted in (None, each.day) and seal in (None, each.seal)]
        if not kept:
            raise InputError("The group has no such seal. Each card has one.", "no seal")
        over = [each for each in kept if reveal or self.calendar.is_past(each.day, latest)]
        if not over:
            raise InputError(f"Day {kept[-1].day:,} is not over, so its seal stays shut.", "reveal")
        return [each for each in over if each.day == over[-1].day]

    def as_json(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in _FIELDS}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Group) and self.as_json() == other.as_json()

    def _record(self) -> dict[str, Any]:
        return {name: value for name, value in self.as_json().items() if not isinstance(value, dict)}

    def _line(self) -> dict[str, object]:
        counts = {"Players": len(self.players), "Days": self.days, "Last day": self.last_day}
        return {"Group": self.name, "Game": self.game, **counts}

    def table(self) -> Table:
        lines: list[dict[str, object]] = []
        for player, games in self.players.items():
            others = (alias for alias, name in self.aliases.items() if name == player)
            lines.append({"Player": player, "Games": games, "Also": ", ".join(others)})
        title = f"{self.name}: {counted(self.shares, 'share')} of {counted(self.days, 'day')}"
        span = f", {self.first_day:,} to {self.last_day:,}" if self.days else ""
        return Table(title + span, lines)


def mend(name: str, action: Callable[[GroupTables], Note], day_of: DayOf | None = None) -> Note:
    """Make one of the changes in corrections.py, and bring the track record up to date."""
    with changing_group(name) as tables:
        note = action(tables)
    _judge_again(name, note.day, day_of)
    return note


def _judge_again(name: str, day: int | None, day_of: DayOf | None = None) -> None:
    """A caller who is about to show that day gives `day_of`, so that its verdict is worked out only once."""
    with reading_group(name) as tables:
        if day is None or not tables.verdicts(day) or day in tables.answers():
            return
    mended = day_of(day) if day_of else find_group(name).day(day)
    mended.record(is_mended=True)


def find_group(name: str) -> Group:
    """The remembered group of this name, in any case."""
    with reading_group(name) as tables:
        return Group.of(tables)


def start_group(name: str, game: Game) -> tuple[str, list[Note]]:
    """Make a group that has no shares yet, unless it exists. Returns its name, and notes."""
    with open_archive(archive_file()) as archive, archive.transaction():
        tables, notes = group_for(archive, name, game)
    return tables.name, notes


def list_groups() -> Results[Group]:
    """Every remembered group."""
    with open_archive(archive_file()) as archive, archive.database.snapshot():
        return Results(map(Group.of, stored_groups(archive)), "group")


def import_group(
    path: str | PathLike[str], *, name: str | None = None, game: str | PathLike[str] | None = None
) -> Group:
    """Add a group's JSON export, whole or not at all. `game` is needed only for a game of your own."""
    from reverse_wordle.groups import transfer  # it loads pydantic

    file = file_name(path, "path")
    with opened(file) as stream:
        imported, notes = transfer.import_document(stream, display_name(file), name, game)
    for note in notes:
        progress.announce(note)
    return find_group(imported)
