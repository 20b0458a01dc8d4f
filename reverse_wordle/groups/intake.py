"""Taking shares into a group. The outcome is worked out first, and written once a run has succeeded."""

import hashlib
from collections import Counter
from dataclasses import dataclass, field

from harvest.errors import InputError, Note, excerpt
from harvest.pictures.avatars import is_avatar, with_known_avatars
from harvest.repeats import second_grids, with_new_games
from harvest.share import MAX_PLAYERS, Share
from harvest.tabular import counted
from reverse_wordle.archive.forgotten import marks, salts_of
from reverse_wordle.archive.groups import StoredGroup
from reverse_wordle.archive.store import Archive
from reverse_wordle.archive.values import storable
from reverse_wordle.groups.names import MAX_NAME, check_game, checked_name, players_in, similar
from reverse_wordle.report.display import listed

MAX_SHARES_A_DAY = 100  # a crowd's posts are better read without a group: habits add nothing there
_OFFERS = 3  # to replace a grid; an export of some years may hold many second grids


@dataclass
class Intake:
    """What a group holds, before and after some shares are added to it."""

    before: list[Share]
    after: list[Share]
    notes: list[str] = field(default_factory=list)

    @property
    def changed_days(self) -> set[int]:
        return {share.day or 0 for share in Counter(self.after) - Counter(self.before)}

    @property
    def description(self) -> str:
        days, added = sorted(self.changed_days) or [0], len(self.after) - len(self.before)
        span = f"day {days[0]:,}" if len(days) == 1 else f"days {days[0]:,} to {days[-1]:,}"
        return f"Added {counted(added, 'share')} of {span}" if added else f"Gave names to shares of {span}"


def intake_of(group: StoredGroup | None, shares: list[Share], name: str) -> Intake:
    """The outcome of adding dated shares to a group, which may be yet to be made. It writes nothing."""
    before, aliases, notes = group.shares() if group else [], group.aliases() if group else {}, list[str]()
    _check_limits(
        [*dict.fromkeys(each for each in shares if each.player), *(s for s in shares if not s.player)]
    )
    known, away = {*players_in(before), *aliases}, marks(group) if group else []
    shares = recognised(shares, before, aliases, [mark for _, mark in away])
    names = {each: storable(each) if each in known else _shortened(each) for each in players_in(shares)}
    notes += [f"Shortened the name {excerpt(old)}." for old, new in names.items() if len(new) < len(old)]
    forgotten = {old for old, new in names.items() if new not in known and salts_of(new, away)}
    for player in sorted(forgotten):
        count = counted(sum(share.player == player for share in shares), "share")
        note = f"Left out {count} of {excerpt(player)}, who was forgotten."
        notes.append(Note(note, "forgotten", group=name, player=player))
    names = {old: aliases.get(new, new) for old, new in names.items()}
    shares = [
        each._replace(player=names.get(each.player or "")) for each in shares if each.player not in forgotten
    ]
    # An export still has the shares that were corrected since. Pasted without older ones, they are meant.
    if group and (dropped := set(group.dropped())) and (set(shares) - dropped) & set(before):
        shares = [share for share in shares if share not in dropped]
    _check_limits(after := with_new_games(before, shares))
    notes += _offers_to_replace(second_grids(after + shares), name) + _newcomers(before, after, name)
    return Intake(before, after, notes)


def group_for(archive: Archive, name: object) -> tuple[StoredGroup, list[str]]:
    """The group of this name. It is made if need be, and only then are there notes."""
    plain = checked_name(name, "group")
    if group := archive.group(plain):
        check_game(group, archive.game)
        return group, []
    alike = similar(plain, [each.name for each in archive.groups()])
    note = f"Made the group {excerpt(plain)}." + f" There is also {listed(alike)}." * bool(alike)
    return archive.new_group(plain), [note]


def _check_limits(shares: list[Share]) -> None:
    if len(players_in(shares)) > MAX_PLAYERS:
        raise InputError(f"A group has at most {MAX_PLAYERS} players. Nothing was stored.", "crowd")
    if max(Counter(share.day for share in shares).values(), default=0) > MAX_SHARES_A_DAY:
        raise InputError(f"A group has at most {MAX_SHARES_A_DAY} shares a day. Nothing was stored.", "crowd")


def _shortened(name: str) -> str:
    """A name within the limit. A hash of the whole keeps two long names with the same start apart."""
    if len(name := storable(name)) <= MAX_NAME:
        return name
    return f"{name[: MAX_NAME - 5]}…{hashlib.sha256(name.encode()).hexdigest()[:4]}"


def recognised(
    shares: list[Share], stored: list[Share], aliases: dict[str, str], others: list[str] | None = None
) -> list[Share]:
    """Avatars take the names that the group knows them by, so that its aliases apply."""
    if not any(is_avatar(share.player) for share in shares):
        return shares
    # The stored games go first, under their avatars: another game of the same day is another player's.
    earlier = [share for share in stored if is_avatar(share.player)]
    for alias in filter(is_avatar, aliases):
        earlier += [share._replace(player=alias) for share in stored if share.player == aliases[alias]]
    return with_known_avatars(earlier + shares, [*aliases, *players_in(earlier), *(others or [])])[
        len(earlier) :
    ]


def _offers_to_replace(seconds: list[Share], group: str) -> list[str]:
    notes: list[str] = []
    if len(seconds) > _OFFERS:
        notes.append(f"Left out {counted(len(seconds) - _OFFERS, 'second grid')} of older days.")
    for day, rows, hard, player in sorted(seconds, key=lambda share: share.day or 0)[-_OFFERS:]:
        note = f"{excerpt(player or '')} has another grid for day {day:,}. We kept the first."
        grid = " ".join(rows) + "*" * hard
        notes.append(Note(note, "second grid", group=group, day=day, player=player, grid=grid))
    return notes


def agreement(shares: list[Share], one: str, other: str) -> tuple[int, int]:
    """On how many days two names have the same grid, and on how many they have different ones."""
    ones = {share.day: share.rows for share in shares if share.player == one}
    same = [ones[each.day] == each.rows for each in shares if each.player == other and each.day in ones]
    return sum(same), len(same) - sum(same)


def _newcomers(before: list[Share], after: list[Share], group: str) -> list[str]:
    """A new name may be a known player's, as another phone shows it, but not if their grids ever differ."""
    known, notes = players_in(before), list[str]()
    for name in [each for each in players_in(after) if each not in known] if known else ():
        days = {player: agreement(after, name, player) for player in known}
        possible = sorted((each for each in known if not days[each][1]), key=lambda each: -days[each][0])
        alike = [each for each in possible if days[each][0]]
        if not alike and not is_avatar(name):  # all avatars' names look alike
            alike = similar(name, possible)
        note = (
            "A player is known only by their picture."
            if is_avatar(name)
            else f"{excerpt(name)} is a new name."
        )
        if alike:
            note = Note(
                f"{note} It may be {excerpt(alike[0])}.", "merge", group=group, other=name, into=alike[0]
            )
        notes.append(note)
    return list(dict.fromkeys(notes))
