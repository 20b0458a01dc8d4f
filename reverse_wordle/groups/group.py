"""Looking after remembered groups. The archive is opened only when a method needs it."""

from collections import Counter
from dataclasses import dataclass
from os import PathLike
from typing import TYPE_CHECKING

from harvest.days import Day
from harvest.errors import InputError, excerpt
from reverse_wordle.display import Listed, Results, Table, counted
from reverse_wordle.groups.cards import OpenedSeal

if TYPE_CHECKING:
    from contextlib import AbstractContextManager

    from harvest.archive.groups import StoredGroup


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

    def rename_player(self, old: str, new: str) -> None:
        """From now on, shares under the old name are that player's too."""
        from reverse_wordle.groups.names import checked_name, existing_player

        with self._opened() as group:
            player, name = existing_player(group, old), checked_name(new, "player")
            if name != player and (
                name in _described(group).players or group.aliases().get(name, player) != player
            ):
                raise InputError(
                    f"The group has a player {excerpt(name)} already. If they are one person, merge them."
                )
            if name != player:
                group.rename(player, name)

    def merge_players(self, other: str, into: str) -> None:
        """The two are one person. On a day with a game under both names, that of `into` is kept."""
        from reverse_wordle.groups.names import existing_player

        with self._opened() as group:
            old, new = existing_player(group, other), existing_player(group, into)
            if old != new:
                group.rename(old, new)

    def forget_player(self, name: str) -> int:
        """Erase their shares, their names and what was learnt of them. Returns how many shares went."""
        from reverse_wordle.groups.names import existing_player

        with self._opened() as group:
            return group.forget_player(existing_player(group, name))

    def forget_day(self, day: Day) -> int:
        """Erase its shares, verdicts and seals. Returns how many shares went."""
        with self._opened() as group:
            number = group.game.calendar.parse_day(day)
            if not any(each.day == number for each in [*group.shares(), *group.verdicts()]):  # type: ignore[attr-defined]
                raise InputError(f"The group {excerpt(self.name)} has nothing of day {number:,}.")
            return group.forget_day(number)

    def delete(self) -> None:
        with self._opened() as group:
            group.delete()

    def export(self, *, csv: bool = False) -> str:
        """The whole group as JSON, which `import_group` reads back, or its shares as CSV."""
        from harvest.archive.store import open_archive
        from reverse_wordle.groups import transfer
        from reverse_wordle.groups.names import existing_group
        from reverse_wordle.system.paths import archive_file

        with open_archive(archive_file()) as archive:
            group = existing_group(archive, self.name)
            return (
                transfer.as_csv(group) if csv else transfer.as_json(group, archive.of(group.game).answers())
            )

    def seals(self) -> list[OpenedSeal]:
        """Those of its cards, oldest first."""
        with self._opened() as group:
            return [OpenedSeal(*seal) for seal in group.seals()]

    def open_seals(
        self, *, day: Day | None = None, seal: str | None = None, reveal: bool = False
    ) -> list[OpenedSeal]:
        """Those of `day`, or of the latest before today. Today's need `reveal`."""
        with self._opened() as group:
            calendar = group.game.calendar
        wanted = None if day is None else calendar.parse_day(day)
        kept = [each for each in self.seals() if wanted in (None, each.day) and seal in (None, each.seal)]
        if not kept:
            raise InputError("The group has no such seal. `reverse-wordle guess --card` makes one.")
        over = [each for each in kept if reveal or calendar.is_past(each.day, self.last_day or 0)]
        if not over:
            raise InputError(f"Day {kept[-1].day:,} is not over. Add --reveal to open its seal all the same.")
        return [each for each in over if each.day == over[-1].day]

    def _opened(self) -> "AbstractContextManager[StoredGroup]":
        from reverse_wordle.groups.names import opened_group

        return opened_group(self.name)

    def _line(self) -> dict[str, object]:
        return {
            "Group": self.name,
            "Game": self.game,
            "Players": len(self.players),
            "Days": self.days,
            "Last day": self.last_day,
        }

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


def _described(group: "StoredGroup") -> Group:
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
    from reverse_wordle.groups.names import opened_group

    with opened_group(name) as group:
        return _described(group)


def list_groups() -> Results[Group]:
    """Every remembered group."""
    from harvest.archive.store import open_archive
    from reverse_wordle.system.paths import archive_file

    with open_archive(archive_file()) as archive:
        return Results(map(_described, archive.groups()), "group")


def import_group(
    path: str | PathLike[str], *, name: str | None = None, game: str | PathLike[str] | None = None
) -> Group:
    """Add a group's JSON export, whole or not at all. `game` is needed only for a game of your own."""
    from reverse_wordle.groups.transfer import import_document
    from reverse_wordle.system import progress

    imported, notes = import_document(path, name, game)
    for note in notes:
        progress.announce(note)
    return find_group(imported)
