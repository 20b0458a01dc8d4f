"""Taking shares into a group."""

from collections import Counter
from typing import NamedTuple

from harvest.archive.groups import StoredGroup
from harvest.archive.store import Archive
from harvest.errors import InputError, Message, excerpt
from harvest.pictures.avatars import is_avatar, with_known_avatars
from harvest.share import MAX_PLAYERS, Reading, Share
from reverse_wordle.display import counted, listed
from reverse_wordle.groups.names import check_game, checked_name, similar

MAX_SHARES_A_DAY = 100  # a crowd's posts are better read without a group: habits add nothing there


class Intake(NamedTuple):
    group: StoredGroup
    days: set[int]  # of the input
    changed_days: set[int]  # those that gained a share or a name
    skipped: Counter[str]
    notes: list[str]


def take_in(archive: Archive, name: object, reading: Reading, day: int | None) -> Intake:
    """All or nothing. Shares that name no day are of `day`, or of the input's only one."""
    reading.require_shares()
    shares = _dated(reading, day)
    with archive.transaction():
        group, notes = group_for(archive, name)
        before = group.shares()
        added = add_within_limits(group, recognised(shares, before, group.aliases()))
        if reading.is_simulated:
            group.mark_simulated()
        notes += [f"Added {counted(added, 'share')} to the group {excerpt(group.name)}."] * (added > 0)
        after = group.shares()
        notes += _newcomers(before, after, group.name) if before else []
    changed = {share.day or 0 for share in Counter(after) - Counter(before)}
    skipped = reading.skipped + Counter({"no day": len(reading.shares) - len(shares)})
    return Intake(group, {share.day or 0 for share in shares}, changed, skipped, notes)


def group_for(archive: Archive, name: object) -> tuple[StoredGroup, list[str]]:
    """It is made if need be, and the notes then say so."""
    plain = checked_name(name, "group")
    if group := archive.group(plain):
        check_game(group, archive.game)
        return group, []
    alike = similar(plain, [each.name for each in archive.groups()])
    return archive.new_group(plain), [
        f"Made the group {excerpt(plain)}." + f" There is also {listed(alike)}." * bool(alike)
    ]


def add_within_limits(group: StoredGroup, shares: list[Share]) -> int:
    """Within a transaction, which a refusal undoes."""
    _check_limits(
        list(dict.fromkeys(share for share in shares if share.player))
        + [share for share in shares if not share.player]
    )
    added = group.add(shares)
    _check_limits(group.shares())
    return added


def _check_limits(shares: list[Share]) -> None:
    if len({share.player for share in shares} - {None}) > MAX_PLAYERS:
        raise InputError(f"A group has at most {MAX_PLAYERS} players. Nothing was stored.", "crowd")
    if max(Counter(share.day for share in shares).values(), default=0) > MAX_SHARES_A_DAY:
        raise InputError(f"A group has at most {MAX_SHARES_A_DAY} shares a day. Nothing was stored.", "crowd")


def _dated(reading: Reading, day: int | None) -> list[Share]:
    days = {share.day for share in reading.shares} - {None}
    if not days and day is None:
        raise InputError("These grids name no day, which a group needs.", "no day")
    if len(days) > 1:
        return [share for share in reading.shares if share.day is not None]
    return [share._replace(day=next(iter(days), day)) for share in reading.shares]


def recognised(shares: list[Share], stored: list[Share], aliases: dict[str, str]) -> list[Share]:
    """Avatars take the names that the group knows them by, so that its aliases apply."""
    if not any(is_avatar(share.player) for share in shares):
        return shares
    # The stored games go first, under their avatars: another game of the same day is another player's.
    earlier = [
        *(share for share in stored if is_avatar(share.player)),
        *(
            share._replace(player=alias)
            for alias in filter(is_avatar, aliases)
            for share in stored
            if share.player == aliases[alias]
        ),
    ]
    known = [*aliases, *(share.player for share in earlier if share.player)]
    return with_known_avatars(earlier + shares, known)[len(earlier) :]


def _newcomers(before: list[Share], after: list[Share], group: str) -> list[str]:
    """A new name may be a known player's, as one phone or another shows it."""
    known = {share.player for share in before if share.player}
    notes: list[str] = []
    for name in dict.fromkeys(share.player for share in after if share.player and share.player not in known):
        games = {share[:2] for share in after if share.player == name}
        twins = Counter(share.player for share in before if share.player and share[:2] in games)
        alike = [player for player, count in twins.most_common(1) if 2 * count > len(games)]
        if not alike and not is_avatar(name):  # all avatars' names look alike
            alike = similar(name, sorted(known))
        note = f"{excerpt(name)} is a new name." + (f" It may be {excerpt(alike[0])}." if alike else "")
        notes.append(
            Message(note, "merge" if alike else None, group=group, other=name, into=alike and alike[0])
        )
    return notes
