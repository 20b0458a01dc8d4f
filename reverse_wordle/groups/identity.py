"""Who is who: finding the player behind a sender. An account outranks a name."""

import hmac
import re
import secrets
from collections.abc import Collection, Iterable, Sequence
from itertools import count
from typing import NamedTuple

from harvest.avatars import is_avatar, with_known_avatars
from harvest.errors import Note, excerpt
from harvest.names import Account, best_spelling, folded, visible
from harvest.share import MAX_PLAYERS, Share
from harvest.sightings import Kind, PlayerGame
from reverse_wordle.archive.database import storable
from reverse_wordle.groups.forgetting import are_others, is_pseudonym, salts_of
from reverse_wordle.groups.names import MAX_NAME, shortened
from reverse_wordle.groups.tables import ACCOUNT, NAME, Claim, GroupTables, Handle, Player

_ARCHIVES_KEY = "archive"  # it also hides strangers' names, so it never leaves the archive
_SLIPS = 2  # days on which one person may have posted different grids; a namesake differs on nearly all
_NUMBER = re.compile(r" \(\d+\)$")  # which tells namesakes apart


class Sender(NamedTuple):
    """All that some input says of one person."""

    name: str
    aliases: tuple[str, ...] = ()
    pseudonyms: tuple[str, ...] = ()


class Agreement(NamedTuple):
    """On how many days two people have the same grid, and on how many they have different ones."""

    same: int
    different: int


def without_number(name: str) -> str:
    return _NUMBER.sub("", name)


def is_portable(pseudonym: str) -> bool:
    return pseudonym.split()[1] != _ARCHIVES_KEY


class Roster:
    """Finds and adds a group's players."""

    def __init__(self, tables: GroupTables) -> None:
        self._tables = tables
        self.notes: list[Note] = []
        self.merged: list[Player] = []
        accounts = [each.value for each in tables.handles.values() if each.kind == ACCOUNT]
        accounts += filter(is_pseudonym, (mark for _, mark in tables.marks))
        # A pseudonym carries its key, so that it still works once the group has moved to another machine.
        self._keys = list(dict.fromkeys(each.split()[1] for each in accounts))
        if not set(self._keys) - {_ARCHIVES_KEY}:
            self._keys.append(secrets.token_hex(16))
        self._by_value: dict[tuple[str, str], list[int]] = {}
        for handle in tables.handles.values():
            self._index(handle)

    def sender(self, account: Account) -> Sender:
        def digest(key: str) -> str:
            if key == _ARCHIVES_KEY:
                return self._tables.archive.pseudonym(account.service, account.id).removeprefix("p-")
            return hmac.digest(key.encode(), storable(account.id).encode(), "sha256").hex()[:16]

        name = f"{account.name}." if is_avatar(account.name) else account.name  # nobody can pose as a picture
        return Sender(name, pseudonyms=tuple(f"{account.service} {key} {digest(key)}" for key in self._keys))

    def by_account(self, sender: Sender) -> Player | None:
        return next(iter(self._with(ACCOUNT, sender.pseudonyms)), None)

    def by_name(self, *names: str) -> list[Player]:
        """Case does not matter, unless an older release stored two spellings as two players."""
        wanted = [shortened(name) for name in names]
        players = self._with(NAME, map(folded, wanted))
        exact = [each for each in players if self._spellings(each) & {*map(visible, wanted)}]
        return exact or players

    def accounts(self, player: Player) -> list[str]:
        return [each.value for each in self._tables.handles_of(player, ACCOUNT)]

    def is_forgotten(self, sender: Sender) -> bool:
        """A present player is not, though they may have a name that a forgotten one had too."""
        names = [sender.name, shortened(sender.name), *sender.aliases]
        if not salts_of(self._tables, names, sender.pseudonyms) or self.by_account(sender):
            return False
        shown = {folded(each.name) for each in self._tables.players.values()}
        return bool(salts_of(self._tables, [], sender.pseudonyms)) or folded(names[1]) not in shown

    def precedence(self, sender: Sender, shares: Sequence[Share]) -> tuple[bool, int]:
        """Of namesakes, the one whose games best fit a player's is looked up first."""
        if not (sender.pseudonyms or sender.aliases) or self.by_account(sender):
            return False, 0
        agreements = (self.agreement(each, shares) for each in self.by_name(sender.name))
        return True, min((different - same for same, different in agreements), default=0)

    def find(
        self, sender: Sender, shares: Sequence[Share], taken: Collection[int], *, is_vouched: bool
    ) -> Player | None:
        """The player who is this sender. Those in `taken` are other senders of the same input.

        Anybody can take a name in a live chat, so there it counts only together with a game in common.
        Whoever imports a file vouches for its names, unless the games disagree.
        """
        player = self.by_account(sender)
        is_name_alone = not sender.pseudonyms and not sender.aliases
        called = self._called(sender) if is_name_alone else self._namesakes(sender, taken)
        others = [each for each in called if each != player]
        if is_name_alone and len(others) < 2:
            return next(iter(others), None)
        weighed = {each: self.agreement(each, shares) for each in others}
        others.sort(key=lambda each: (weighed[each].different - weighed[each].same, each.name != sender.name))
        for other in others:
            same, different = weighed[other]
            is_own_name = not sender.pseudonyms and other in self.by_name(sender.name)
            if player is None and (
                is_own_name or (different <= same + _SLIPS if is_vouched else same and not different)
            ):
                player = other
                if len(others) > 1 and not same and is_name_alone:
                    note = f"Several go by {excerpt(sender.name)}. We took it for {excerpt(other.name)}."
                    self.notes.append(Note(note, "namesakes"))
            elif player and not is_name_alone and not different and (same or sender.aliases):
                player = self._joined(player, other, sender)
        return player

    def enrol(self, sender: Sender, player: Player | None) -> Handle | None:
        """Give the player, or a new one, the sender's handles. Returns the surest, or none if full."""
        tables, name = self._tables, shortened(sender.name)
        if player is None:
            if len(tables.players) >= MAX_PLAYERS:
                return None
            player = tables.put(Player(tables.new_id(), self._free_name(name)))
            self.handle(player, NAME, player.name)
        elif folded(name) == folded(player.name):
            if visible(name) not in self._spellings(player):  # or else they may have chosen the shown one
                player = tables.put(player._replace(name=best_spelling([player.name, name])))
        elif player not in self.by_name(name):
            names = {each.value for each in tables.handles_of(player, NAME)}
            if player.name in sender.aliases and names <= {*sender.aliases} and not self.by_name(name):
                player = tables.put(player._replace(name=name))  # renamed there, and never here
            elif sender.pseudonyms and not is_avatar(player.name):
                note = f"{excerpt(player.name)} now goes by {excerpt(name)}. It is the same account."
                self.notes.append(Note(note, "new name", group=tables.name, player=player.name, name=name))
        handles = [self.handle(player, NAME, shortened(each)) for each in (name, *sender.aliases)]
        accounts = [each for each in sender.pseudonyms if is_portable(each)]
        free = [each for each in accounts if self._with(ACCOUNT, [each]) in ([], [player])]
        return [*(self.handle(player, ACCOUNT, each) for each in free), *handles][0]

    def handle(self, player: Player, kind: str, value: str) -> Handle:
        """The player's handle with this value. It is added if need be."""
        for number in self._by_value.get((kind, folded(value)), ()):
            known = self._tables.handles[number]
            if known.player == player.id and visible(known.value) == visible(value):
                return known
        return self._index(self._tables.put(Handle(self._tables.new_id(), player.id, kind, value)))

    def tie_avatar(self, avatar: str, handle: Handle, shares: list[Share]) -> None:
        """A picture has shown whose avatar this is, unless several there have it, as with a default one."""
        if sum((each.player or "").split()[:2] == avatar.split()[:2] for each in shares) > 1:
            return
        member, known = self._tables.players[self._tables.handles[handle.id].player], self.by_name(avatar)
        if not known and not salts_of(self._tables, [avatar]):
            self.handle(member, NAME, avatar)
        elif known and is_avatar(known[0].name):
            self.merge(known[0], member)

    def merge(self, other: Player, into: Player) -> list[PlayerGame]:
        """Make two players one. Returns the games of `other` that are set aside, since `into` has another."""
        tables = self._tables
        self._share_corrections(other, into)
        pairs = [(own, kept) for own, kept in self._pairs(other, into) if not own.agrees_with(kept)]
        for own, kept in pairs:
            # Their second grids go too, and so do the copies that `into` posted, or one would take over.
            seen = tables.sightings_on(own.share.day or 0)
            losers = {(each.rows, each.score) for each in seen if each.player == other.name}
            losers -= {(kept.share.rows, kept.score), ((), kept.score)}
            for each in seen:
                is_theirs = each.player in (other.name, into.name) and each.kind in (
                    Kind.POSTED,
                    Kind.CORRECTED,
                )
                if each.id in own.ids or (is_theirs and (each.rows, each.score) in losers):
                    tables.put(tables.claims[each.id]._replace(is_removed=True))
        theirs: list[Handle | Claim] = [*tables.handles.values(), *tables.claims.values()]
        for row in (each for each in theirs if each.player == other.id):
            tables.put(row._replace(player=into.id))
        tables.drop(other)
        return [own for own, _ in pairs]

    def agreement(self, player: Player, shares: Iterable[Share]) -> Agreement:
        tables, grids = self._tables, dict[int, set[str]]()
        for share in shares:
            if share.day is not None and share.rows:
                grids.setdefault(share.day, set()).add(" ".join(share.rows))
        outcomes = []
        for day, rows in grids.items():
            claims = (each for each in tables.claims_on(day) if each.rows)
            if own := [each for each in claims if player in (tables.owner(each), tables.poster(each))]:
                outcomes.append(any({each.rows, each.posted_rows} & rows for each in own))
        return Agreement(sum(outcomes), len(outcomes) - sum(outcomes))

    def with_known_avatars(self, shares: list[Share], unseen: Collection[int] = ()) -> list[Share]:
        """Avatars under the names that the group knows them by. The games in `unseen` are being replaced."""
        tables, avatars = self._tables, dict[Player, list[str]]()
        if not (days := {each.day for each in shares if each.day is not None and is_avatar(each.player)}):
            return shares
        for handle in (each for each in tables.handles.values() if is_avatar(each.value)):
            avatars.setdefault(tables.players[handle.player], []).append(handle.value)
        # The stored games go first, under their avatars: another game of the same day is another player's.
        earlier = [
            Share(game.posted_day, tuple(game.posted_rows.split()), player=avatar)
            for day in sorted(days)
            for game in tables.claims_on(day)
            if game.id not in unseen and (poster := tables.poster(game))
            for avatar in avatars.get(poster, ())
        ]
        known = [*(each for own in avatars.values() for each in own), *(mark for _, mark in tables.marks)]
        return with_known_avatars(earlier + shares, known)[len(earlier) :]

    def _share_corrections(self, one: Player, other: Player) -> None:
        """A share that was removed or corrected under one of a person's names is so under the other too."""
        tables = self._tables.whole()
        posted = [(tables.poster(each), each) for each in tables.claims.values()]
        intact = {(poster, each.posted) for poster, each in posted if tables.is_intact(each)}
        mended = {
            (poster, each.posted): each for poster, each in posted if (poster, each.posted) not in intact
        }
        for poster, claim in (
            each for each in posted if each[0] in (one, other) and tables.is_intact(each[1])
        ):
            if twin := mended.get((other if poster == one else one, claim.posted)):
                tables.put(twin._replace(id=claim.id))

    def _spellings(self, player: Player) -> set[str]:
        return {visible(each.value) for each in self._tables.handles_of(player, NAME)}

    def _called(self, sender: Sender) -> list[Player]:
        return self.by_name(sender.name, *sender.aliases)

    def _namesakes(self, sender: Sender, taken: Collection[int]) -> list[Player]:
        """The players whom the sender may be by name, if need be without the number that we gave them."""
        name = folded(sender.name)
        numbered = [
            each for each in self._tables.players.values() if folded(without_number(each.name)) == name
        ]
        return [
            each
            for each in dict.fromkeys(self._called(sender) + numbered)
            if each.id not in taken and not are_others(sender.pseudonyms, self.accounts(each))
        ]

    def _joined(self, one: Player, other: Player, sender: Sender) -> Player:
        """Two players turn out to be one sender. If their games differ, only a backup joins them."""
        older, newer = sorted([one, other])
        if older.name in sender.aliases and newer.name == sender.name:  # they were merged the other way round
            older, newer = newer, older
        if newer.name not in sender.aliases and not all(a.agrees_with(b) for a, b in self._pairs(one, other)):
            return one
        self.merge(newer, older)
        self.merged.append(older)
        self.notes.append(Note(f"{excerpt(newer.name)} turned out to be {excerpt(older.name)}."))
        return older

    def _pairs(self, one: Player, other: Player) -> list[tuple[PlayerGame, PlayerGame]]:
        """Their games on the days when both played."""
        days = ({game.share.player: game for game in each.games} for each in self._tables.picks().values())
        return [
            (games[one.name], games[other.name]) for games in days if {one.name, other.name} <= games.keys()
        ]

    def _free_name(self, name: str) -> str:
        stem, taken = name[: MAX_NAME - 6], {folded(each.name) for each in self._tables.players.values()}
        choices = (name if number == 1 else f"{stem} ({number})" for number in count(1))
        return next(each for each in choices if folded(each) not in taken)

    def _with(self, kind: str, values: Iterable[str]) -> list[Player]:
        handles = (
            self._tables.handles[each] for value in values for each in self._by_value.get((kind, value), ())
        )
        return list(dict.fromkeys(self._tables.players[each.player] for each in handles))

    def _index(self, handle: Handle) -> Handle:
        self._by_value.setdefault((handle.kind, folded(handle.value)), []).append(handle.id)
        return handle
