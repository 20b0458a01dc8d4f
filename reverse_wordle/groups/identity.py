"""Who is who: finding the player behind a sender. An account outranks a name."""

import hmac
import re
import secrets
from collections.abc import Collection, Iterable, Sequence
from itertools import count
from typing import NamedTuple

from harvest.errors import Note, excerpt
from harvest.names import Account, visible
from harvest.pictures.avatars import is_avatar, with_known_avatars
from harvest.share import MAX_PLAYERS, Share
from reverse_wordle.archive.store import Archive
from reverse_wordle.archive.values import storable
from reverse_wordle.groups.forgetting import are_others, is_pseudonym, salts_of
from reverse_wordle.groups.ledger import ACCOUNT, NAME, Handle, Ledger, Player, StoredGame
from reverse_wordle.groups.names import MAX_NAME, shortened
from reverse_wordle.groups.selection import days_in

_ARCHIVES_KEY = "archive"  # it also hides strangers' names, so it never leaves the archive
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


def is_portable(pseudonym: str) -> bool:
    return pseudonym.split()[1] != _ARCHIVES_KEY


class Roster:
    """Finds and adds a ledger's players."""

    def __init__(self, archive: Archive, ledger: Ledger) -> None:
        self._archive, self._ledger = archive, ledger
        self.notes: list[Note] = []
        self.merged: list[Player] = []
        accounts = [each.value for each in ledger.handles.values() if each.kind == ACCOUNT]
        accounts += filter(is_pseudonym, (mark for _, mark in ledger.marks))
        # A pseudonym carries its key, so that it still works once the group has moved to another machine.
        self._keys = list(dict.fromkeys(each.split()[1] for each in accounts))
        if not set(self._keys) - {_ARCHIVES_KEY}:
            self._keys.append(secrets.token_hex(16))
        self._by_value: dict[tuple[str, str], list[int]] = {}
        for handle in ledger.handles.values():
            self._index(handle)

    def sender(self, account: Account) -> Sender:
        def digest(key: str) -> str:
            if key == _ARCHIVES_KEY:
                return self._archive.pseudonym(account.service, account.id).removeprefix("p-")
            return hmac.digest(key.encode(), storable(account.id).encode(), "sha256").hex()[:16]

        name = f"{account.name}." if is_avatar(account.name) else account.name  # nobody can pose as a picture
        return Sender(name, pseudonyms=tuple(f"{account.service} {key} {digest(key)}" for key in self._keys))

    def by_account(self, sender: Sender) -> Player | None:
        return next(iter(self._with(ACCOUNT, sender.pseudonyms)), None)

    def by_name(self, *names: str) -> list[Player]:
        return self._with(NAME, (visible(shortened(name)) for name in names))

    def accounts(self, player: Player) -> list[str]:
        return [each.value for each in self._ledger.handles_of(player, ACCOUNT)]

    def is_forgotten(self, sender: Sender) -> bool:
        """A present player is not, though they may have a name that a forgotten one had too."""
        names = [sender.name, shortened(sender.name), *sender.aliases]
        if not salts_of(self._ledger, names, sender.pseudonyms) or self.by_account(sender):
            return False
        shown = {visible(each.name) for each in self._ledger.players.values()}
        return bool(salts_of(self._ledger, [], sender.pseudonyms)) or visible(names[1]) not in shown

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
                is_own_name or (different <= same if is_vouched else same and not different)
            ):
                player = other
                if len(others) > 1 and not same and is_name_alone:
                    note = f"Several go by {excerpt(sender.name)}. We took it for {excerpt(other.name)}."
                    self.notes.append(Note(note, "namesakes", player=other.name))
            elif player and not is_name_alone and not different and (same or sender.aliases):
                player = self._joined(player, other)
        return player

    def enrol(self, sender: Sender, player: Player | None) -> Handle | None:
        """Give the player, or a new one, the sender's handles. Returns the surest, or none if full."""
        ledger, name = self._ledger, shortened(sender.name)
        if player is None:
            if len(ledger.players) >= MAX_PLAYERS:
                return None
            player = ledger.put(Player(ledger.new_id(), self._free_name(name)))
            self.handle(player, NAME, player.name)
        elif player not in self.by_name(name):
            names = {each.value for each in ledger.handles_of(player, NAME)}
            if player.name in sender.aliases and names <= {*sender.aliases} and not self.by_name(name):
                player = ledger.put(player._replace(name=name))  # renamed there, and never here
            elif sender.pseudonyms and not is_avatar(player.name):
                note = f"{excerpt(player.name)} now goes by {excerpt(name)}. It is the same account."
                self.notes.append(Note(note, "new name", player=player.name, name=name))
        handles = [self.handle(player, NAME, shortened(each)) for each in (name, *sender.aliases)]
        accounts = [each for each in sender.pseudonyms if is_portable(each)]
        free = [each for each in accounts if self._with(ACCOUNT, [each]) in ([], [player])]
        return [*(self.handle(player, ACCOUNT, each) for each in free), *handles][0]

    def handle(self, player: Player, kind: str, value: str) -> Handle:
        """The player's handle with this value. It is added if need be."""
        for number in self._by_value.get((kind, visible(value)), ()):
            if (known := self._ledger.handles[number]).player == player.id:
                return known
        return self._index(self._ledger.put(Handle(self._ledger.new_id(), player.id, kind, value)))

    def merge(self, other: Player, into: Player) -> list[StoredGame]:
        """Make two players one. Returns the games of `other` that are set aside, since `into` has another."""
        ledger, aside = self._ledger.whole(), []
        for own, kept in self._pairs(other, into):
            if own.rows != kept.rows or own.score != kept.score:
                aside.append(own)
            elif own.words or kept.words:  # either of the two may be the one that counts
                for game in (own, kept):
                    ledger.put(game._replace(words=kept.words or own.words))
        for game in aside:
            ledger.put(game._replace(is_removed=True))
        theirs: list[Handle | StoredGame] = [*ledger.handles.values(), *ledger.games.values()]
        for row in (each for each in theirs if each.player == other.id):
            ledger.put(row._replace(player=into.id))
        ledger.drop(other)
        return aside

    def agreement(self, player: Player, shares: Iterable[Share]) -> Agreement:
        ledger, grids = self._ledger, dict[int, set[str]]()
        for share in shares:
            if share.day is not None:
                grids.setdefault(share.day, set()).add(" ".join(share.rows))
        outcomes = []
        for day, rows in grids.items():
            games = [
                each for each in ledger.games_on(day) if player in (ledger.owner(each), ledger.poster(each))
            ]
            if games:
                outcomes.append(any({game.rows, game.posted_rows} & rows for game in games))
        return Agreement(sum(outcomes), len(outcomes) - sum(outcomes))

    def with_known_avatars(self, shares: list[Share], unseen: Collection[int] = ()) -> list[Share]:
        """Avatars under the names that the group knows them by. The games in `unseen` are being replaced."""
        ledger, avatars = self._ledger, dict[Player, list[str]]()
        if not (days := days_in(share for share in shares if is_avatar(share.player))):
            return shares
        for handle in (each for each in ledger.handles.values() if is_avatar(each.value)):
            avatars.setdefault(ledger.players[handle.player], []).append(handle.value)
        # The stored games go first, under their avatars: another game of the same day is another player's.
        earlier = [
            Share(game.posted_day, tuple(game.posted_rows.split()), player=avatar)
            for day in sorted(days)
            for game in ledger.games_on(day)
            if game.id not in unseen and (poster := ledger.poster(game))
            for avatar in avatars.get(poster, ())
        ]
        known = [*(each for own in avatars.values() for each in own), *(mark for _, mark in ledger.marks)]
        return with_known_avatars(earlier + shares, known)[len(earlier) :]

    def _called(self, sender: Sender) -> list[Player]:
        return self.by_name(sender.name, *sender.aliases)

    def _namesakes(self, sender: Sender, taken: Collection[int]) -> list[Player]:
        """The players whom the sender may be by name, if need be without the number that we gave them."""
        name = visible(sender.name)
        numbered = [
            each for each in self._ledger.players.values() if visible(_NUMBER.sub("", each.name)) == name
        ]
        return [
            each
            for each in dict.fromkeys(self._called(sender) + numbered)
            if each.id not in taken and not are_others(sender.pseudonyms, self.accounts(each))
        ]

    def _joined(self, one: Player, other: Player) -> Player:
        """Two players have turned out to be one sender. They are merged unless their games ever differ."""
        if any(first.rows != second.rows for first, second in self._pairs(one, other)):
            return one
        older, newer = sorted([one, other])
        self.merge(newer, older)
        self.merged.append(older)
        self.notes.append(Note(f"{excerpt(newer.name)} turned out to be {excerpt(older.name)}."))
        return older

    def _pairs(self, one: Player, other: Player) -> list[tuple[StoredGame, StoredGame]]:
        """Their games on the days when both played."""
        ledger = self._ledger
        days = ({ledger.owner(game): game for game in ledger.counted(day)} for day in ledger.days())
        return [(games[one], games[other]) for games in days if one in games and other in games]

    def _free_name(self, name: str) -> str:
        stem, taken = name[: MAX_NAME - 6], {visible(each.name) for each in self._ledger.players.values()}
        choices = (name if number == 1 else f"{stem} ({number})" for number in count(1))
        return next(each for each in choices if visible(each) not in taken)

    def _with(self, kind: str, values: Iterable[str]) -> list[Player]:
        handles = (
            self._ledger.handles[each] for value in values for each in self._by_value.get((kind, value), ())
        )
        return list(dict.fromkeys(self._ledger.players[each.player] for each in handles))

    def _index(self, handle: Handle) -> Handle:
        self._by_value.setdefault((handle.kind, visible(handle.value)), []).append(handle.id)
        return handle
