"""Looking after remembered groups."""

from collections import Counter
from dataclasses import dataclass
from os import PathLike

from harvest.archive.groups import StoredGroup
from harvest.archive.store import open_archive
from harvest.days import Day
from harvest.errors import InputError, excerpt
from reverse_wordle.display import Listed, Results, Table, counted
from reverse_wordle.groups.cards import OpenedSeal
from reverse_wordle.groups.names import checked_name, existing_group, opened_group, player_named, players_in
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

    def rename_player(self, old: str, new: str) -> None:
        """From now on, shares under the old name are that player's too."""
        with opened_group(self.name) as group:
            player, name = _player(group, old), checked_name(new, "player")
            if name == player:
                return
            if name in players_in(group.shares()) or group.aliases().get(name, player) != player:
                raise InputError(f"There is a player {excerpt(name)} already. If they are one, merge them.")
            group.rename(player, name)

    def merge_players(self, other: str, into: str) -> None:
        """The two are one person. On a day with a game under both names, that of `into` is kept."""
        with opened_group(self.name) as group:
            old, new = _player(group, other), _player(group, into)
            if old != new:
                group.rename(old, new)

    def forget_player(self, name: str) -> int:
        """Erase their shares, their names and what was learnt of them. Returns how many shares went."""
        with opened_group(self.name) as group:
            return group.forget_player(_player(group, name))

    def forget_day(self, day: Day) -> int:
        """Erase its shares, verdicts and seals. Returns how many shares went."""
        with opened_group(self.name) as group:
            number = group.game.calendar.parse_day(day)
            if not any(each.day == number for each in [*group.shares(), *group.verdicts()]):  # type: ignore[attr-defined]
                raise InputError(f"The group {excerpt(self.name)} has nothing of day {number:,}.")
            return group.forget_day(number)

    def delete(self) -> None:
        with opened_group(self.name) as group:
            group.delete()

    def export(self, *, csv: bool = False) -> str:
        """The whole group as JSON, which `import_group` reads back, or its shares as CSV."""
        from reverse_wordle.groups import transfer  # it loads pydantic

        with open_archive(archive_file()) as archive:
            group = existing_group(archive, self.name)
            return (
                transfer.as_csv(group) if csv else transfer.as_json(group, archive.of(group.game).answers())
            )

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


def _player(group: StoredGroup, name: object) -> str:
    return player_named(name, players_in(group.shares()), group.aliases(), f"The group {excerpt(group.name)}")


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


def list_groups() -> Results[Group]:
    """Every remembered group."""
    with open_archive(archive_file()) as archive:
        return Results(map(_described, archive.groups()), "group")


def import_group(
    path: str | PathLike[str], *, name: str | None = None, game: str | PathLike[str] | None = None
) -> Group:
    """Add a group's JSON export, whole or not at all. `game` is needed only for a game of your own."""
    from reverse_wordle.groups import transfer  # it loads pydantic

    imported, notes = transfer.import_document(path, name, game)
    for note in notes:
        progress.announce(note)
    return find_group(imported)
