"""Looking after remembered groups."""

from collections import Counter
from dataclasses import dataclass
from os import PathLike

from harvest.days import Day, sure_latest
from harvest.errors import InputError
from harvest.files.decoding import display_name, opened
from harvest.games import Game
from harvest.share import Share
from harvest.tabular import Table, counted
from reverse_wordle.archive.store import open_archive
from reverse_wordle.engine.game.checks import file_name
from reverse_wordle.groups import corrections
from reverse_wordle.groups.cards import OpenedSeal
from reverse_wordle.groups.changes import Change, changes
from reverse_wordle.groups.corrections import Correction, Which
from reverse_wordle.groups.ledger import Ledger
from reverse_wordle.groups.storage import StoredGroup, group_for, reading_group, stored_groups
from reverse_wordle.groups.undo import redo, undo
from reverse_wordle.report.display import Listed, Results
from reverse_wordle.system import progress
from reverse_wordle.system.paths import archive_file


@dataclass(frozen=True, kw_only=True, repr=False)
class Group(Listed):
    """A remembered group, as it was when it was looked up. `guess(source, group=name)` makes one."""

    name: str
    game: str
    shares: int
    days: int
    first_day: int | None
    last_day: int | None
    players: dict[str, int]  # their games, most first
    aliases: dict[str, str]  # players by their other names

    def changes(self) -> list[Change]:
        """The last 50 intakes, imports, renames, merges, corrections and answers, newest first."""
        with reading_group(self.name) as group:
            return changes(group)

    def undo(self, change: int | None = None) -> str:
        """Take back the change with this id, by default the newest, and say what it was.

        It is refused if a later change is in the way. If it made the group, that goes too.
        """
        return str(undo(self.name, change)[0].details["description"])

    def redo(self) -> str:
        """Do again what was last taken back, and say what it was."""
        return str(redo(self.name).details["description"])

    def rename_player(self, old: str, new: str) -> None:
        """From now on, shares under the old name are that player's too."""
        corrections.rename(self.name, old, new)

    def merge_players(self, other: str, into: str) -> list[Share]:
        """The two are one person. Returns the games of `other` that were set aside, as `into` had another."""
        return list(corrections.merge(self.name, other, into).details.get("aside", ()))

    def shares_of(self, day: Day) -> list[Share]:
        return list(self.games_of(day).values())

    def games_of(self, day: Day) -> dict[int, Share]:
        """The day's shares by their ids, which stay as they are whatever else changes."""
        with reading_group(self.name) as group:
            return Ledger.of(group).shares([group.game.calendar.parse_day(day)])

    def remove_share(
        self, day: Day, player: str | None = None, *, number: int | None = None, id: int | None = None
    ) -> str:
        """Remove a share: a player's, the one with this `number` from 1, or this `id`. Says what it did."""
        return corrections.remove(self.name, Which(day, player, number, id)).removesuffix(".")

    def correct_share(
        self,
        day: Day,
        player: str | None = None,
        *,
        number: int | None = None,
        id: int | None = None,
        to_player: str | None = None,
        to_day: Day | None = None,
        grid: str | None = None,
        also: str | None = None,
    ) -> str:
        """Give a share, chosen as for `remove_share`, another player, day or grid. Says what it did.

        `also` names somebody else who had the same grid.
        """
        which, correction = Which(day, player, number, id), Correction(to_player, to_day, grid, also)
        return corrections.correct(self.name, which, correction).removesuffix(".")

    def forget_player(self, name: str) -> int:
        """Erase a player for good, and keep them away until asked back. Returns how many shares went."""
        return int(corrections.forget_player(self.name, name).details["erased"])

    def remember_player(self, name: str) -> None:
        """Take a forgotten player's shares in again, from the next input on."""
        corrections.remember(self.name, name)

    def forget_day(self, day: Day) -> int:
        """Erase its shares, verdicts and seals for good. Returns how many shares went."""
        return int(corrections.forget_day(self.name, day).details["erased"])

    def delete(self) -> None:
        corrections.delete(self.name)

    def export(self, *, csv: bool = False) -> str:
        """The whole group as JSON, which `import_group` reads back, or its shares as CSV."""
        from reverse_wordle.groups import transfer  # it loads pydantic

        with reading_group(self.name) as group:
            return transfer.as_csv(group) if csv else transfer.as_json(group)

    def seals(self) -> list[OpenedSeal]:
        """Those of its cards, oldest first."""
        with reading_group(self.name) as group:
            return [OpenedSeal(*seal) for seal in group.seals()]

    def open_seals(
        self, *, day: Day | None = None, seal: str | None = None, reveal: bool = False
    ) -> list[OpenedSeal]:
        """Those of `day`, or of the latest before today. Today's need `reveal`."""
        with reading_group(self.name) as group:
            calendar, latest = group.game.calendar, sure_latest(group.days())
        wanted = None if day is None else calendar.parse_day(day)
        kept = [each for each in self.seals() if wanted in (None, each.day) and seal in (None, each.seal)]
        if not kept:
            raise InputError("The group has no such seal. Each card has one.", "no seal")
        over = [each for each in kept if reveal or calendar.is_past(each.day, latest)]
        if not over:
            raise InputError(f"Day {kept[-1].day:,} is not over, so its seal stays shut.", "reveal")
        return [each for each in over if each.day == over[-1].day]

    def _line(self) -> dict[str, object]:
        counts = {"Players": len(self.players), "Days": self.days, "Last day": self.last_day}
        return {"Group": self.name, "Game": self.game, **counts}

    def table(self) -> Table:
        lines: list[dict[str, object]] = [
            {"Player": name, "Games": games, "Also": ", ".join(self.other_names(name))}
            for name, games in self.players.items()
        ]
        span = f", {self.first_day:,} to {self.last_day:,}" if self.days else ""
        return Table(
            f"{self.name}: {counted(self.shares, 'share')} of {counted(self.days, 'day')}{span}", lines
        )

    def other_names(self, player: str) -> list[str]:
        return [alias for alias, name in self.aliases.items() if name == player]


def _described(group: StoredGroup) -> Group:
    ledger = Ledger.of(group)
    games = [game for day in ledger.days() for game in ledger.counted(day)]
    days, players = (
        {game.day for game in games},
        Counter(each.name for each in map(ledger.owner, games) if each),
    )
    return Group(
        name=group.name,
        game=group.game_code,
        shares=len(games),
        days=len(days),
        first_day=min(days, default=None),
        last_day=max(days, default=None),
        players=dict(players.most_common()),
        aliases={alias: name for alias, name in ledger.aliases().items() if name in players},
    )


def find_group(name: str) -> Group:
    """The remembered group of this name, in any case."""
    with reading_group(name) as group:
        return _described(group)


def start_group(name: str, game: Game) -> tuple[str, list[str]]:
    """Make a group that has no shares yet, unless it exists. Returns its name, and notes."""
    with open_archive(archive_file()) as archive, archive.transaction():
        group, notes = group_for(archive, name, game)
    return group.name, notes


def list_groups() -> Results[Group]:
    """Every remembered group."""
    with open_archive(archive_file()) as archive, archive.database.snapshot():
        return Results(map(_described, stored_groups(archive)), "group")


def import_group(
    path: str | PathLike[str], *, name: str | None = None, game: str | PathLike[str] | None = None
) -> Group:
    """Add a group's JSON export, whole or not at all. `game` is needed only for a game of your own."""
    from reverse_wordle.groups import transfer  # it loads pydantic

    with opened(file := file_name(path, "path")) as stream:
        imported, notes = transfer.import_document(stream, display_name(file), name, game)
    for note in notes:
        progress.announce(note)
    return find_group(imported)
