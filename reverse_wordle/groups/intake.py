"""The one way for games into a group: from a file, a paste, a group's export or a bot's message.

An intake edits a ledger in memory, and looks only at the days that it is given. `save` then writes it.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from harvest.errors import InputError, Note, excerpt
from harvest.names import Account
from harvest.pictures.avatars import is_avatar
from harvest.share import MAX_PLAYERS, Share
from harvest.tabular import counted
from reverse_wordle.archive.store import Archive
from reverse_wordle.groups import questions
from reverse_wordle.groups.changes import log
from reverse_wordle.groups.forgetting import is_before_return, message_mark, salts_of, unlearn
from reverse_wordle.groups.identity import Roster, Sender
from reverse_wordle.groups.ledger import NAME, Handle, Ledger, Player, Sighting, StoredGame
from reverse_wordle.groups.names import MAX_NAME
from reverse_wordle.groups.storage import StoredGroup

MAX_SHARES_A_DAY = 100  # a crowd's posts are better read without a group: habits add nothing there
_MOST_WAITING = 5  # of a member's grids of one day, in case they delete the earlier ones


class Posted(NamedTuple):
    """A share as it reaches a group. With a sender in `by`, its own player is only that sender's avatar."""

    share: Share
    by: Account | Sender | None = None
    time: str | None = None
    score: int | None = None  # of a game without a grid
    words: str | None = None
    is_dropped: bool = False  # a group's export says that it was removed or corrected there

    @property
    def day(self) -> int:
        if self.share.day is None:
            raise InputError("A group takes no share without a day.", "no day")
        return self.share.day

    @property
    def rows(self) -> str:
        return " ".join(self.share.rows)


class Intake:
    def __init__(self, archive: Archive, ledger: Ledger, name: str, *, is_simulated: bool = False) -> None:
        self.ledger, self.roster, self._name = ledger, Roster(archive, ledger), name
        self._is_simulated, self._had = is_simulated, set(ledger.players)
        self._added, self._named, self._confirmed = list[int](), list[int](), list[int]()  # games, by id
        self._seconds, self._ties, self._dropped = list[Share](), list[StoredGame](), list[int]()
        self._notes = list[Note]()

    @property
    def added(self) -> int:
        return len(self._added)

    @property
    def changed_days(self) -> set[int]:
        return {self.ledger.games[each].day for each in self._added + self._named}

    @property
    def is_change(self) -> bool:
        """Whether it brings more than new handles."""
        return bool(self._added or self._named or self._confirmed or self.roster.merged)

    def add(self, posted: Sequence[Posted], *, may_restore: bool = True) -> None:
        """What somebody imported or pasted, whole or not at all."""
        own = {
            (each.day, each.by or each.share.player or at)
            for at, each in enumerate(posted)
            if not each.is_dropped
        }
        _check_limits(
            len({who for _, who in own if not isinstance(who, int)}), Counter(day for day, _ in own).values()
        )
        by_day = defaultdict[int, list[tuple[Posted, Handle | None]]](list)
        for each, handle in self._with_handles(posted, is_vouched=True):
            by_day[each.day].append((each, handle))
        # An export still has the shares that were corrected since. One that is pasted alone is meant.
        is_meant = may_restore and len(posted) == 1
        for day in sorted(by_day):
            self._ties, self._dropped = [], []  # only the last day's are worth a question
            self._file_day(day, by_day[day], is_meant)
        _check_limits(0, (len(self.ledger.counted(day)) for day in self.changed_days))

    def read(self, message: int, posted: Sequence[Posted]) -> None:
        """A chat's message now holds these shares: none if it was deleted."""
        ledger = self.ledger
        earlier = {each.game: each for each in ledger.sightings_in(message)}
        posted = [each for each in posted if message_mark(each.day, message) not in ledger.marks]
        alone = [game for game in earlier if len(ledger.sightings_of(ledger.games[game])) == 1]
        sent = posted[0].time if posted else None
        for each, handle in self._with_handles(posted, unseen=alone, is_vouched=False, sent=sent):
            alike = self._alike(each)
            seen = next((earlier.pop(game.id) for game in alike if game.id in earlier), None)
            if seen and handle and not seen.handle:
                ledger.put(seen._replace(handle=handle.id))
            elif not seen:
                self._file_message(each, handle, alike, message)
        for sighting in earlier.values():
            ledger.drop(sighting)
            if not ledger.sightings_of(game := ledger.games[sighting.game]):
                ledger.drop(game)

    def save_messages(self, group: StoredGroup) -> bool:
        """They follow the chat, and so are no change to take back. Returns whether anything differs."""
        unlearn(group, edits := self.ledger.save(group))
        return bool(edits)

    def save(self, group: StoredGroup, *, made_group: bool, action: str | None = None) -> Note | None:
        """Write it as one change, and say what that did."""
        edits, games = self.ledger.save(group), self._added + self._named or self._confirmed
        if not (self.is_change or made_group or (action and edits)):
            return None
        owners = [*(self.ledger.owner(self.ledger.games[each]) for each in games), *self.roster.merged]
        action = action or self._action(games)
        whose = (each.name for each in owners if each)
        number = log(
            group.database,
            group.game_code,
            group.id,
            action,
            edits,
            whose,
            is_bulk=True,
            made_group=made_group,
        )
        said = (
            f"Added {counted(self.added, 'share')} to the group {excerpt(group.name)}"
            if self.added
            else action
        )
        return Note(f"{said}.", "changed", group=group.name, change=number)

    def notes(self) -> list[Note]:
        """What was left out, and what the user may want to mend."""
        ledger, name = self.ledger, self._name
        new = [each for each in ledger.players.values() if each.id not in self._had] if self._had else []
        games = [ledger.games[each] for each in self._added + self._named if each in ledger.games]
        return [
            *self._notes,
            *(Note(each, each.topic, group=name, **each.details) for each in self.roster.notes),
            *questions.about_dropped(len(self._dropped)),
            *questions.about_second_grids(self._seconds, name),
            *questions.about_ties(ledger, self._ties, name),
            *questions.about_newcomers(ledger, self.roster, new, games, name),
        ]

    def possible_doubles(self) -> list[Note]:
        """The notes that a bot's owner can act on: a new member may be a player who was imported."""
        ledger = self.ledger
        unclaimed = {each.name for each in ledger.players.values() if not self.roster.accounts(each)}
        return (
            [each for each in self.notes() if each.topic == "merge" and each.details["into"] in unclaimed]
            if unclaimed
            else []
        )

    def _with_handles(
        self,
        posted: Sequence[Posted],
        unseen: Collection[int] = (),
        *,
        is_vouched: bool,
        sent: str | None = None,
    ) -> list[tuple[Posted, Handle | None]]:
        """Each share with its sender's handle, and without those of forgotten players."""
        roster = self.roster
        shares = roster.with_known_avatars([each.share for each in posted], unseen)
        accounts = {by: roster.sender(by) for by in {each.by for each in posted} if isinstance(by, Account)}
        whose = [
            accounts[by]
            if isinstance(by, Account)
            else by or (Sender(share.player) if share.player else None)
            for by, share in zip((each.by for each in posted), shares, strict=True)
        ]
        theirs: dict[Sender, list[Share]] = {}
        for sender, share in zip(whose, shares, strict=True):
            if sender:
                theirs.setdefault(sender, []).append(share)
        handles, taken = dict[Sender, Handle | None](), set[int]()
        for sender in sorted(theirs, key=lambda sender: self._claim(sender, theirs[sender])):
            if roster.is_forgotten(sender) or is_before_return(
                self.ledger, {sender.name, *sender.pseudonyms}, sent
            ):
                self._note_forgotten(sender, len(theirs[sender]))
                continue
            player = roster.find(sender, theirs[sender], taken, is_vouched=is_vouched)
            handles[sender] = handle = roster.enrol(sender, player)
            _check_limits(MAX_PLAYERS + (is_vouched and handle is None), ())
            taken |= {handle.player} if handle else set()
            if player is None and len(sender.name) > MAX_NAME:
                self._notes.append(Note(f"Shortened the name {excerpt(sender.name)}."))
        found = []
        for each, sender, share in zip(posted, whose, shares, strict=True):
            if sender is None or sender in handles:
                handle = handles[sender] if sender else None
                if handle and isinstance(each.by, Account) and share.player:
                    self._tie_avatar(share.player, handle, shares)
                found.append((each._replace(share=share), handle))
        return found

    def _claim(self, sender: Sender, shares: list[Share]) -> tuple[bool, int]:
        """Of namesakes, the one with the best claim to a player is asked first."""
        if not (sender.pseudonyms or sender.aliases) or self.roster.by_account(sender):
            return False, 0
        agreements = (self.roster.agreement(each, shares) for each in self.roster.by_name(sender.name))
        return True, min((different - same for same, different in agreements), default=0)

    def _note_forgotten(self, sender: Sender, count: int) -> None:
        note = f"Left out {counted(count, 'share')} of {excerpt(sender.name)}, who was forgotten."
        self._notes.append(Note(note, "forgotten", group=self._name, player=sender.name))

    def _tie_avatar(self, avatar: str, handle: Handle, shares: list[Share]) -> None:
        """A picture has shown whose avatar this is, unless several there have it, as with a default one."""
        if sum((each.player or "").split()[:2] == avatar.split()[:2] for each in shares) > 1:
            return
        member, known = (
            self.ledger.players[self.ledger.handles[handle.id].player],
            self.roster.by_name(avatar),
        )
        if not known and not salts_of(self.ledger, [avatar]):
            self.roster.handle(member, NAME, avatar)
        elif known and is_avatar(known[0].name):
            self.roster.merge(known[0], member)

    def _file_day(self, day: int, posted: list[tuple[Posted, Handle | None]], is_meant: bool) -> None:
        ledger, matched = self.ledger, set[int]()
        played = {ledger.owner(game): game for game in ledger.counted(day)}
        for each, handle in sorted(posted, key=lambda pair: (pair[0].is_dropped, pair[1] is None)):
            alike = [game for game in self._alike(each) if not is_meant or self._is_intact(game)]
            player = ledger.players[ledger.handles[handle.id].player] if handle else None
            if each.is_dropped:
                if all(ledger.poster(game) != player for game in alike):
                    self._new_game(each, handle)
            elif player is None:
                matched.add(
                    self._file_nameless(each, [game for game in alike if game.id not in matched], matched).id
                )
            elif game := self._file_named(each, handle, player, alike, played.get(player)):
                matched.add(game.id)
                if game.day == day and not game.is_removed and ledger.owner(game) == player:
                    played.setdefault(player, game)

    def _file_named(
        self,
        posted: Posted,
        handle: Handle | None,
        player: Player,
        alike: list[StoredGame],
        first: StoredGame | None,
    ) -> StoredGame | None:
        """The share's game, unless it is left out. `first` is the player's game of that day so far."""
        own = self._own(alike, player)
        if first and (
            first in own or (first.rows, first.score) == (posted.rows, posted.score or posted.share.score)
        ):
            return self._confirm(first, posted, handle) if first in own else first
        if first and not posted.rows:
            return None  # a score alone says less than what we have
        if mended := next((game for game in own if not self._is_intact(game)), None):
            self._dropped.append(mended.id)
            return self._confirm(mended, posted, handle)
        if first and not first.rows:  # only its score was known
            self.ledger.put(first._replace(is_removed=True))
        elif first:
            self._seconds.append(posted.share._replace(player=player.name))
            return None
        elif free := self._free(alike):
            self._named.append(free.id)
            return self._sight(free, posted, handle)
        return self._new_game(posted, handle)

    def _file_nameless(self, posted: Posted, alike: list[StoredGame], matched: set[int]) -> StoredGame:
        """Each stored game can stand for one share of the input, so three equal grids stay three."""
        ledger = self.ledger
        if free := self._free(alike):
            return self._confirm(free, posted, None)
        corrected = (game for game in ledger.counted(posted.day) if game.rows == posted.rows)
        owned = [game for game in corrected if game.id not in matched]
        if mended := next((game for game in alike if game.is_removed or not self._is_in_place(game)), None):
            self._dropped.append(mended.id)
            return mended
        self._ties += [game for game in owned[:1] if ledger.owner(game)]
        return owned[0] if owned else self._new_game(posted, None)

    def _file_message(
        self, posted: Posted, handle: Handle | None, alike: list[StoredGame], message: int
    ) -> None:
        ledger = self.ledger
        player = ledger.players[ledger.handles[handle.id].player] if handle else None
        theirs = [each for each in ledger.games_on(posted.day) if player and ledger.owner(each) == player]
        # A share without a name was passed on, so any equal game is the same one.
        known = self._own(alike, player) if player else alike
        if not (posted.rows or known) and (theirs or not player):
            return  # a score alone says less than what we have
        if game := next(iter(known), None if theirs or not player else self._free(alike)):
            self._sight(game, posted, handle, message)
        elif len(theirs) < _MOST_WAITING and len(ledger.counted(posted.day)) < MAX_SHARES_A_DAY:
            self._new_game(posted, handle, message)

    def _alike(self, posted: Posted) -> list[StoredGame]:
        """The games that were posted just so, by anybody. Those that still stand come first."""
        wanted = posted.day, posted.rows
        games = [each for each in self.ledger.games_on(posted.day) if each.posted == wanted]
        same = [each for each in games if posted.rows or each.score == posted.score]
        return sorted(same, key=lambda game: not self._is_intact(game))

    def _own(self, games: list[StoredGame], player: Player) -> list[StoredGame]:
        return [each for each in games if (self.ledger.poster(each) or self.ledger.owner(each)) == player]

    def _free(self, games: list[StoredGame]) -> StoredGame | None:
        return next((each for each in games if not each.is_removed and not self.ledger.owner(each)), None)

    def _is_in_place(self, game: StoredGame) -> bool:
        return (game.day, game.rows) == game.posted

    def _is_intact(self, game: StoredGame) -> bool:
        """Whether nobody has removed or corrected it, other than by saying whose a nameless grid is."""
        is_given_away = self.ledger.poster(game) not in (None, self.ledger.owner(game))
        return self._is_in_place(game) and not (game.is_removed or is_given_away)

    def _confirm(self, game: StoredGame, posted: Posted, handle: Handle | None) -> StoredGame:
        """A game that only a bot had read no longer depends on the bot."""
        if not self.ledger.is_imported(game):
            self._confirmed.append(game.id)
            self._sight(game, posted, handle)
        if posted.words and not game.words and self._is_intact(game):
            return self.ledger.put(game._replace(words=posted.words))
        return game

    def _new_game(self, posted: Posted, handle: Handle | None, message: int | None = None) -> StoredGame:
        (day, rows), score = (posted.day, posted.rows), posted.score or posted.share.score
        game = StoredGame(
            self.ledger.new_id(), day, rows, posted.share.hard, score, day, rows, words=posted.words
        )
        self.ledger.put(game := game._replace(is_removed=posted.is_dropped, is_simulated=self._is_simulated))
        if not posted.is_dropped:
            self._added.append(game.id)
        return self._sight(game, posted, handle, message)

    def _sight(
        self, game: StoredGame, posted: Posted, handle: Handle | None, message: int | None = None
    ) -> StoredGame:
        self.ledger.put(
            Sighting(self.ledger.new_id(), game.id, handle.id if handle else None, message, posted.time)
        )
        return game

    def _action(self, games: list[int]) -> str:
        if not (days := sorted({self.ledger.games[each].day for each in games})):
            return "Made two players one"
        span = f"day {days[0]:,}" if len(days) == 1 else f"days {days[0]:,} to {days[-1]:,}"
        if self._added:
            return f"Added {counted(self.added, 'share')} of {span}"
        if self._named:
            return f"Gave names to shares of {span}"
        return f"Kept for good {counted(len(games), 'share')} of {span} that the bot had read"


def _check_limits(players: int, shares_a_day: Iterable[int]) -> None:
    if players > MAX_PLAYERS:
        raise InputError(f"A group has at most {MAX_PLAYERS} players. Nothing was stored.", "crowd")
    if max(shares_a_day, default=0) > MAX_SHARES_A_DAY:
        raise InputError(f"A group has at most {MAX_SHARES_A_DAY} shares a day. Nothing was stored.", "crowd")
