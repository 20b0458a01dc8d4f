"""Who is who: finding the player behind a sender, and noticing that two players may be one person."""

import hashlib
import hmac
import re
import secrets
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import combinations, count
from typing import NamedTuple

from harvest.avatars import is_avatar, with_known_avatars
from harvest.errors import Note, excerpt, printable
from harvest.names import Account, best_spelling, folded, plain_name, visible
from harvest.share import MAX_PLAYERS, Rows, Share
from harvest.sightings import Kind, Picks, PlayerGame
from harvest.tabular import counted
from reverse_wordle.archive.database import storable
from reverse_wordle.groups.forgetting import are_others, is_pseudonym, salts_of
from reverse_wordle.groups.storage import MAX_NAME, similar
from reverse_wordle.groups.tables import ACCOUNT, NAME, Claim, GroupTables, Handle, Player, question_id

COUNTING = (Kind.POSTED, Kind.CORRECTED)  # the sightings that may become a game
_ARCHIVES_KEY = "archive"  # it also hides strangers' names, so it never leaves the archive
_SLIPS = 2  # days on which one person may have posted different grids; a namesake differs on nearly all
_FEWEST_SAME = 2  # days with equal grids that make us ask; two friends have one such day in a hundred
_NUMBER = re.compile(r" \(\d+\)$")  # which tells namesakes apart

Accounts = Mapping[str, Sequence[str]]  # pseudonyms, by player


class Sender(NamedTuple):
    """All that some input says of one person."""

    name: str
    aliases: tuple[str, ...] = ()
    pseudonyms: tuple[str, ...] = ()


class Agreement(NamedTuple):
    """On how many days two people have the same grid, and on how many they have different ones."""

    same: int
    different: int

    @property
    def misfit(self) -> int:
        return self.different - self.same


def shortened(name: str) -> str:
    """A name that can be shown, within the limit. A hash keeps two long names with the same start apart."""
    plain = plain_name(printable(storable(name)))
    if len(plain) > MAX_NAME:
        return f"{plain[: MAX_NAME - 5]}…{hashlib.sha256(plain.encode()).hexdigest()[:4]}"
    return plain if visible(plain) else "Somebody"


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
        return self._tables.handles_of(player, ACCOUNT)

    def is_forgotten(self, sender: Sender) -> bool:
        """A present player is not, though they may have a name that a forgotten one had too."""
        names = [sender.name, shortened(sender.name), *sender.aliases]
        if not salts_of(self._tables, names, sender.pseudonyms) or self.by_account(sender):
            return False
        shown = {folded(each.name) for each in self._tables.players.values()}
        is_by_account = bool(salts_of(self._tables, [], sender.pseudonyms))
        return is_by_account or folded(shortened(sender.name)) not in shown

    def precedence(self, sender: Sender, shares: Sequence[Share]) -> tuple[bool, int]:
        """Of namesakes, the one whose games best fit a player's is looked up first."""
        if not (sender.pseudonyms or sender.aliases) or self.by_account(sender):
            return False, 0
        misfits = (self._agreement(each, shares).misfit for each in self.by_name(sender.name))
        return True, min(misfits, default=0)

    def find(
        self, sender: Sender, shares: Sequence[Share], taken: Collection[int], *, is_vouched: bool
    ) -> Player | None:
        """The player who is this sender. Those in `taken` are other senders of the same input.

        Anybody can take a name in a live chat, so there it counts only together with a game in common.
        Whoever imports a file vouches for its names, unless the games disagree.
        """
        player = self.by_account(sender)
        is_name_alone = not sender.pseudonyms and not sender.aliases
        called = self.by_name(sender.name) if is_name_alone else self._namesakes(sender, taken)
        others = [each for each in called if each != player]
        if is_name_alone and len(others) < 2:
            return next(iter(others), None)
        weighed = {each: self._agreement(each, shares) for each in others}
        others.sort(key=lambda each: (weighed[each].misfit, each.name != sender.name))
        for other in others:
            same, different = weighed[other]
            is_own_name = not sender.pseudonyms and other in self.by_name(sender.name)
            games_agree = different <= same + _SLIPS if is_vouched else same and not different
            if player is None and (is_own_name or games_agree):
                player = other
                if len(others) > 1 and not same and is_name_alone:
                    note = f"Several go by {excerpt(sender.name)}. We took it for {excerpt(other.name)}."
                    self.notes.append(Note(note, "namesakes"))
            elif player and not is_name_alone and not different and (same or sender.aliases):
                player = self._joined(player, other, sender)
        return player

    def enrol(self, sender: Sender, player: Player | None) -> Handle | None:
        """Give the player, or a new one, the sender's handles. Returns the surest, or none if full."""
        tables = self._tables
        name = shortened(sender.name)
        if player is None:
            if len(tables.players) >= MAX_PLAYERS:
                return None
            player = tables.put(Player(tables.new_id(), self._free_name(name)))
            self.handle(player, player.name)
        elif folded(name) == folded(player.name):
            if visible(name) not in self._spellings(player):  # or else they may have chosen the shown one
                player = tables.put(player._replace(name=best_spelling([player.name, name])))
        elif player not in self.by_name(name):
            names = set(tables.handles_of(player, NAME))
            if player.name in sender.aliases and names <= {*sender.aliases} and not self.by_name(name):
                player = tables.put(player._replace(name=name))  # renamed there, and never here
            elif sender.pseudonyms and not is_avatar(player.name):
                note = f"{excerpt(player.name)} now goes by {excerpt(name)}. It is the same account."
                self.notes.append(Note(note, "new name", group=tables.name, player=player.name, name=name))
        handles = [self.handle(player, shortened(each)) for each in (name, *sender.aliases)]
        accounts = [each for each in sender.pseudonyms if is_portable(each)]
        free = [each for each in accounts if self._with(ACCOUNT, [each]) in ([], [player])]
        return [*(self.handle(player, each, ACCOUNT) for each in free), *handles][0]

    def handle(self, player: Player, value: str, kind: str = NAME) -> Handle:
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
        member = self._player_with(handle.id)
        known = self.by_name(avatar)
        if not known and not salts_of(self._tables, [avatar]):
            self.handle(member, avatar)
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
                is_theirs = each.player in (other.name, into.name) and each.kind in COUNTING
                if each.id in own.ids or (is_theirs and (each.rows, each.score) in losers):
                    tables.remove_claim(each.id)
        theirs: list[Handle | Claim] = [*tables.handles.values(), *tables.claims.values()]
        for row in (each for each in theirs if each.player == other.id):
            tables.put(row._replace(player=into.id))
        tables.drop(other)
        return [own for own, _ in pairs]

    def with_known_avatars(self, shares: list[Share], unseen: Collection[int] = ()) -> list[Share]:
        """Avatars under the names that the group knows them by. The games in `unseen` are being replaced."""
        days = {each.day for each in shares if each.day is not None and is_avatar(each.player)}
        if not days:
            return shares
        tables = self._tables
        avatars: dict[Player, list[str]] = {}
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

    def _agreement(self, player: Player, shares: Iterable[Share]) -> Agreement:
        tables = self._tables
        grids = defaultdict[int, set[str]](set)
        for share in shares:
            if share.day is not None and share.rows:
                grids[share.day].add(" ".join(share.rows))
        is_same = []
        for day, rows in grids.items():
            claims = (each for each in tables.claims_on(day) if each.rows)
            if own := [each for each in claims if player in (tables.owner(each), tables.poster(each))]:
                is_same.append(any({each.rows, each.posted_rows} & rows for each in own))
        return Agreement(is_same.count(True), is_same.count(False))

    def _share_corrections(self, one: Player, other: Player) -> None:
        """A share that was removed or corrected under one of a person's names is so under the other too."""
        tables = self._tables.whole()
        posted = [(tables.poster(each), each) for each in tables.claims.values()]
        intact = {(who, each.posted) for who, each in posted if tables.is_intact(each)}
        mended = {(who, each.posted): each for who, each in posted if (who, each.posted) not in intact}
        for poster, claim in posted:
            twin = mended.get((other if poster == one else one, claim.posted))
            if twin and poster in (one, other) and tables.is_intact(claim):
                tables.put(twin._replace(id=claim.id))

    def _spellings(self, player: Player) -> set[str]:
        return set(map(visible, self._tables.handles_of(player, NAME)))

    def _namesakes(self, sender: Sender, taken: Collection[int]) -> list[Player]:
        """The players whom the sender may be by name, if need be without the number that we gave them."""
        players = self._tables.players.values()
        numbered = [each for each in players if folded(without_number(each.name)) == folded(sender.name)]
        return [
            each
            for each in dict.fromkeys(self.by_name(sender.name, *sender.aliases) + numbered)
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
        return [(day[one.name], day[other.name]) for day in days if one.name in day and other.name in day]

    def _free_name(self, name: str) -> str:
        taken = {folded(each.name) for each in self._tables.players.values()}
        stem = name[: MAX_NAME - 6]  # leaves room for a number
        choices = (name if number == 1 else f"{stem} ({number})" for number in count(1))
        return next(each for each in choices if folded(each) not in taken)

    def _with(self, kind: str, values: Iterable[str]) -> list[Player]:
        handles = (each for value in values for each in self._by_value.get((kind, value), ()))
        return list(dict.fromkeys(map(self._player_with, handles)))

    def _player_with(self, handle: int) -> Player:
        return self._tables.players[self._tables.handles[handle].player]

    def _index(self, handle: Handle) -> Handle:
        self._by_value.setdefault((handle.kind, folded(handle.value)), []).append(handle.id)
        return handle


class Comparison:
    """Players' games, side by side. One person may be two, as when two phones have other names for them."""

    def __init__(self, picks: Picks, accounts: Accounts, dismissed: Collection[str] = ()) -> None:
        self._accounts, self._dismissed = accounts, dismissed
        self.games = defaultdict[str, dict[int, PlayerGame]](dict)
        self.same = Counter[tuple[str, ...]]()  # the days with equal grids, by pair
        for day, picked in picks.items():
            players = defaultdict[Rows, list[str]](list)
            for game in picked.games:
                name = game.share.player
                if name and day is not None:
                    self.games[name][day] = game
                    players[game.share.rows].append(name)
            for rows, names in players.items():
                if rows and len(names) <= MAX_PLAYERS:
                    self.same.update(combinations(sorted(names), 2))

    def may_be_one(self, one: str, other: str) -> bool:
        """Not if the user said so, or they have two accounts on a service or different games on a day."""
        if question_id("merge", *sorted([one, other])) in self._dismissed:
            return False
        if are_others(self._accounts.get(one, ()), self._accounts.get(other, ())):
            return False
        own = self.games[one]
        theirs = self.games[other]
        return all(own[day].agrees_with(theirs[day]) for day in own.keys() & theirs.keys())

    def about_doubles(self, days: Collection[int], group: str | None) -> list[Note]:
        return [
            Note(text, "merge", group=group, other=other, into=into) if group else Note(text)
            for into, other, text in self._doubles(days)
        ]

    def about_newcomer(self, name: str, known: list[str], group: str) -> Note:
        text = f"{excerpt(name)} is a new name."
        if is_avatar(name):
            text = "A player is known only by their picture."
        alike = self._resembling(name, known)
        if not alike:
            return Note(text)
        return Note(f"{text} It may be {excerpt(alike[0])}.", "merge", group=group, other=name, into=alike[0])

    def possible_merges(self, days: Collection[int]) -> list[tuple[str, str, str]]:
        """The doubles, and the names that are new on these days, each with whom it may be and a sentence."""
        found = {frozenset(each[:2]): each for each in self._doubles(days)}
        names = [name for name in sorted(self.games, key=self._arrival) if not is_avatar(name)]
        for place, name in enumerate(names):
            if min(self.games[name]) in days and (alike := self._resembling(name, names[:place])):
                text = f"{excerpt(name)} is a new name. It may be {excerpt(alike[0])}."
                found.setdefault(frozenset([alike[0], name]), (alike[0], name, text))
        return list(found.values())

    def _doubles(self, days: Collection[int]) -> Iterator[tuple[str, str, str]]:
        """Of those who played on these days: the pairs with the same grids, and namesakes."""
        present = {name for name, own in self.games.items() if any(day in days for day in own)}
        pairs = [pair for pair, count in self.same.items() if count >= _FEWEST_SAME]
        pairs += [(without_number(name), name) for name in sorted(present) if without_number(name) != name]
        for one, another in dict.fromkeys(pairs):
            if {one, another} <= present and self.may_be_one(one, another):
                text = f"{excerpt(one)} and {excerpt(another)} count as two players, but may be one."
                if count := self.same[one, another]:
                    text += f" They have the same grid on {counted(count, 'day')}, and never different ones."
                into, other = sorted([one, another], key=self._arrival)
                yield into, other, text

    def _resembling(self, name: str, known: list[str]) -> list[str]:
        """By their grids, or else by their names. All avatars' names look alike."""
        possible = [each for each in known if self.may_be_one(each, name)]
        same = {each: self.same[min(each, name), max(each, name)] for each in possible}
        alike = sorted((each for each in possible if same[each]), key=lambda each: -same[each])
        return alike or ([] if is_avatar(name) else similar(name, possible))

    def _arrival(self, name: str) -> int:
        return min(game.id for game in self.games[name].values())
