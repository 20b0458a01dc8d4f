"""Mending a group by hand: its players' names, and single shares. Each mend is one undoable change."""

from harvest.days import Day
from harvest.errors import InputError, excerpt
from harvest.files.inputs import read
from harvest.share import MAX_PLAYERS, Share
from harvest.tabular import counted
from reverse_wordle.archive.changes import Draft, undoable
from reverse_wordle.archive.groups import StoredGroup
from reverse_wordle.engine.game.checks import whole_number
from reverse_wordle.groups.intake import MAX_SHARES_A_DAY
from reverse_wordle.groups.names import checked_name, member_named, players_in
from reverse_wordle.report.display import listed


def rename(group: StoredGroup, old: str, new: str) -> None:
    player, name = member_named(group, old), checked_name(new, "player")
    if name == player:
        return
    if name in players_in(group.shares()) or group.aliases().get(name, player) != player:
        raise InputError(f"There is a player {excerpt(name)} already. If they are one, merge them.")
    with undoable(group, Draft(f"Renamed {excerpt(player)} to {excerpt(name)}")):
        group.rename(player, name)


def merge(group: StoredGroup, other: str, into: str) -> list[Share]:
    """The games that were set aside because `into` has another on that day."""
    old, new = member_named(group, other), member_named(group, into)
    if old == new:
        return []
    shares = group.shares()
    kept = {share.day: share.rows for share in shares if share.player == new}
    aside = [each for each in shares if each.player == old and kept.get(each.day, each.rows) != each.rows]
    description = f"Merged {excerpt(old)} into {excerpt(new)}"
    if aside:
        days = listed([share.day or 0 for share in aside])
        description += f", and set aside {counted(len(aside), 'game')} on days when both played ({days})"
    with undoable(group, Draft(description)):
        for share in aside:
            group.drop(share)
        group.rename(old, new)
    return aside


def chosen_share(group: StoredGroup, day: Day, player: str | None, number: int | None) -> Share:
    """A share by its player, or by its place among the day's, from 1. Given both, they must agree."""
    wanted = group.game.calendar.parse_day(day)
    shares = [share for share in group.shares() if share.day == wanted]
    if number is not None:
        shares = shares[whole_number(number, "number", 1) - 1 :][:1]
    if player is not None:
        name = member_named(group, player)
        shares = [share for share in shares if share.player == name]
    if not shares:
        raise InputError(f"The group {excerpt(group.name)} has no such share on day {wanted:,}.")
    if len(shares) > 1:
        raise InputError(
            f"Day {wanted:,} has {len(shares)} shares. Say whose, or give its number.", "which share"
        )
    return shares[0]


def remove(group: StoredGroup, share: Share) -> str:
    with undoable(group, Draft(f"Removed {_named(share)}")) as change:
        group.drop(share)
    return change.description


def correct(group: StoredGroup, share: Share, player: str | None, day: Day | None, grid: str | None) -> str:
    """Give the share another player, day or grid. A player who is new to the group joins it."""
    new, shares, changes = share, group.shares(), []
    if player is not None:
        name = checked_name(player, "player")
        alike = (each for each in players_in(shares) if each.casefold() == name.casefold())
        new = new._replace(
            player=name if name in players_in(shares) else group.aliases().get(name) or next(alike, name)
        )
        changes += [f"gave it to {excerpt(new.player or '')}"] * (new.player != share.player)
    if day is not None:
        new = new._replace(day=group.game.calendar.parse_day(day))
        changes += [f"moved it to day {new.day:,}"] * (new.day != share.day)
    if grid is not None:
        if len(found := read(str(grid).rstrip("*"), game=group.game).shares) != 1:
            raise InputError(f"{excerpt(str(grid))} is not one whole grid, such as 'bybbg ggggg'.")
        new = new._replace(rows=found[0].rows, hard=found[0].hard or str(grid).endswith("*"))
        changes += ["replaced its grid"] * (new[1:3] != share[1:3])
    if new == share:
        raise InputError("That would change nothing. Give another player, day or grid.")
    shares.remove(share)
    of_day = [each for each in shares if each.day == new.day]
    taken = [each.rows for each in of_day if new.player and each.player == new.player]
    if taken and taken != [new.rows]:
        raise InputError(
            f"{excerpt(new.player or '')} has another game on day {new.day:,}. Remove that first."
        )
    if len(of_day) >= MAX_SHARES_A_DAY or len(players_in([*shares, new])) > MAX_PLAYERS:
        raise InputError(f"A group has at most {MAX_PLAYERS} players, and {MAX_SHARES_A_DAY} shares a day.")
    with undoable(group, Draft(f"Corrected {_named(share)}: {' and '.join(changes)}")) as change:
        group.drop(share, in_favour_of=None if taken else new)
    return change.description


def _named(share: Share) -> str:
    return f"{f'the share of {excerpt(share.player)}' if share.player else 'a share'} on day {share.day:,}"
