"""Looking after remembered groups."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from os import PathLike

from harvest.days import Day
from harvest.errors import InputError, excerpt
from harvest.files.decoding import display_name, opened
from harvest.games import Game
from harvest.share import Share
from harvest.tabular import Table, counted
from reverse_wordle.archive import changes
from reverse_wordle.archive.changes import Change
from reverse_wordle.archive.forgotten import ask_back
from reverse_wordle.archive.groups import StoredGroup
from reverse_wordle.archive.store import open_archive
from reverse_wordle.engine.game.checks import file_name
from reverse_wordle.groups import corrections
from reverse_wordle.groups.cards import OpenedSeal
from reverse_wordle.groups.intake import group_for
from reverse_wordle.groups.names import checked_name, existing_group, member_named, opened_group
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
        """The last 50 intakes, imports, renames, merges and corrections, newest first."""
        with opened_group(self.name) as group:
            return changes.changes(group)

    def undo(self) -> str:
        """Take back the newest change, and say what it was. If it made the group, that goes too."""
        with self._changing() as group:
            for newest in changes.changes(group)[:1]:
                changes.undo(group, newest)
                return newest.description
        raise InputError(f"The group {excerpt(self.name)} has no change to take back.")

    def rename_player(self, old: str, new: str) -> None:
        """From now on, shares under the old name are that player's too."""
        with self._changing() as group:
            corrections.rename(group, old, new)

    def merge_players(self, other: str, into: str) -> list[Share]:
        """The two are one person. Returns the games of `other` that were set aside, as `into` had another."""
        with self._changing() as group:
            return corrections.merge(group, other, into)

    def shares_of(self, day: Day) -> list[Share]:
        with opened_group(self.name) as group:
            wanted = group.game.calendar.parse_day(day)
            return [share for share in group.shares() if share.day == wanted]

    def remove_share(self, day: Day, player: str | None = None, *, number: int | None = None) -> str:
        """Remove a player's share, or the one with this `number` in `shares_of`, from 1. Says what it did."""
        with self._changing() as group:
            return corrections.remove(group, corrections.chosen_share(group, day, player, number))

    def correct_share(
        self,
        day: Day,
        player: str | None = None,
        *,
        number: int | None = None,
        to_player: str | None = None,
        to_day: Day | None = None,
        grid: str | None = None,
    ) -> str:
        """Give a share, chosen as for `remove_share`, another player, day or grid. Says what it did."""
        with self._changing() as group:
            share = corrections.chosen_share(group, day, player, number)
            return corrections.correct(group, share, to_player, to_day, grid)

    def forget_player(self, name: str) -> int:
        """Erase a player for good, and keep them away until asked back. Returns how many shares went."""
        with self._changing() as group:
            return changes.forget_player(group, member_named(group, name))

    def remember_player(self, name: str) -> None:
        """Take a forgotten player's shares in again, from the next input on."""
        with self._changing() as group:
            if not ask_back(group, plain := checked_name(name, "player")):
                raise InputError(f"The group {excerpt(self.name)} has forgotten no {excerpt(plain)}.")

    def forget_day(self, day: Day) -> int:
        """Erase its shares, verdicts and seals for good. Returns how many shares went."""
        with self._changing() as group:
            number = group.game.calendar.parse_day(day)
            if number not in {
                *(each.day for each in group.shares()),
                *(each.day for each in group.verdicts()),
            }:
                raise InputError(f"The group {excerpt(self.name)} has nothing of day {number:,}.")
            return changes.forget_day(group, number)

    def delete(self) -> None:
        with self._changing() as group:
            group.delete()

    @contextmanager
    def _changing(self) -> Iterator[StoredGroup]:
        with opened_group(self.name, writing=True) as group, group.transaction():
            yield group

    def export(self, *, csv: bool = False) -> str:
        """The whole group as JSON, which `import_group` reads back, or its shares as CSV."""
        from reverse_wordle.groups import transfer  # it loads pydantic

        with open_archive(archive_file()) as archive:
            group = existing_group(archive, self.name)
            answers = archive.of(group.game).answers(group)
            return transfer.as_csv(group) if csv else transfer.as_json(group, answers)

    def seals(self) -> list[OpenedSeal]:
        """Those of its cards, oldest first."""
        with opened_group(self.name) as group:
            return [OpenedSeal(*seal) for seal in group.seals()]

    def open_seals(
        self, *, day: Day | None = None, seal: str | None = None, reveal: bool = False
    ) -> list[OpenedSeal]:
        """Those of `day`, or of the latest before today. Today's need `reveal`."""
        with opened_group(self.name) as group:
            calendar = group.game.calendar
        wanted = None if day is None else calendar.parse_day(day)
        kept = [each for each in self.seals() if wanted in (None, each.day) and seal in (None, each.seal)]
        if not kept:
            raise InputError("The group has no such seal. Each card has one.", "no seal")
        over = [each for each in kept if reveal or calendar.is_past(each.day, self.last_day or 0)]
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
    shares = group.shares()
    days = sorted({share.day or 0 for share in shares})
    return Group(
        name=group.name,
        game=group.game_code,
        shares=len(shares),
        days=len(days),
        first_day=min(days, default=None),
        last_day=max(days, default=None),
        players=dict(Counter(share.player for share in shares if share.player).most_common()),
        aliases=group.aliases(),
    )


def find_group(name: str) -> Group:
    """The remembered group of this name, in any case."""
    with opened_group(name) as group:
        return _described(group)


def start_group(name: str, game: Game) -> tuple[str, list[str]]:
    """Make a group that has no shares yet, unless it exists. Returns its name, and notes."""
    with open_archive(archive_file(), writing=True, game=game) as archive, archive.transaction():
        group, notes = group_for(archive, name)
    return group.name, notes


def list_groups() -> Results[Group]:
    """Every remembered group."""
    with open_archive(archive_file()) as archive:
        return Results(map(_described, archive.groups()), "group")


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
