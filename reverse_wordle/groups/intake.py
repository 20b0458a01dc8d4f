"""The one way into a group, for a file, a paste, a backup or a bot's message.

It finds each sighting's sender and files it under its claim. It decides nothing about which games count.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import date

from harvest.avatars import is_avatar
from harvest.errors import InputError, Note, Topic, excerpt
from harvest.games import Game
from harvest.share import MAX_PLAYERS, WIN, Share
from harvest.sightings import Kind, Picks, Sighting, about_seconds, about_talk, by_day, pick
from harvest.tabular import counted
from reverse_wordle.groups.changes import log
from reverse_wordle.groups.forgetting import day_mark, is_before_return, message_mark
from reverse_wordle.groups.identity import COUNTING, Comparison, Roster, Sender
from reverse_wordle.groups.storage import MAX_NAME
from reverse_wordle.groups.tables import (
    NOBODY,
    Claim,
    Edit,
    GroupTables,
    Handle,
    Player,
    StoredSighting,
    question_id,
    written_time,
)
from reverse_wordle.report.display import listed

MAX_SHARES_A_DAY = 100  # a crowd's posts are better read without a group: habits add nothing there
_MOST_CLAIMS = 20  # of one player on one day; nobody honest posts so many different grids


class Intake:
    """It edits the tables in memory. `save` then writes that as one change."""

    def __init__(self, tables: GroupTables, *, is_simulated: bool = False) -> None:
        self.tables, self._is_simulated = tables, is_simulated
        self.roster = Roster(tables)
        self._had = set(tables.players)  # before this input
        self._before: dict[int, set[tuple[int, Share, int]]] = {}  # each day's games, before this input
        self._claims: dict[object, int] = {}  # those of this input
        self._seen: dict[int, dict[tuple[int | None, str | None], int]] = {}  # by claim, message and time
        self._notes: list[Note] = []
        self._tells_talk = True  # from scores; a backup may be of a release that did not

    def add(self, sightings: Sequence[Sighting], *, is_chat: bool) -> None:
        """What somebody imported or pasted, whole or not at all."""
        # An export still has the shares that were erased or corrected. One that is pasted alone is meant.
        is_meant = len(sightings) == 1
        _check_size(sightings)
        wanted = sightings if is_meant else self._of_remembered_days(sightings)
        for each, handle in self._admitted(wanted, {}):
            self._file(each, handle, is_meant=is_meant)
        self._check_days()
        self._note_overruled(max((each.day or 0 for each in sightings), default=0))
        if not is_chat:  # there, a grid without a name is a quote
            self._note_tie(sightings)

    def restore(self, sightings: Sequence[Sighting], senders: Mapping[str, Sender]) -> None:
        """A backup's sightings, with their corrections. Where the group has its own, that one stays."""
        _check_size(sightings)
        admitted = self._admitted(self._of_remembered_days(sightings), senders)
        latest = {each.id: (each, handle) for each, handle in admitted}
        replaced = {each.id for each in sightings if each.kind is Kind.REPLACED}
        self._tells_talk = False
        claims = dict[int, Claim]()  # as the group had them, by the backup's ids
        for each, handle in admitted:
            if each.id not in claims:
                claims[each.id] = self._claim_in_backup(each, handle, latest[each.id])
            claim = self.tables.claims[claims[each.id].id]
            is_correction = each.kind in (Kind.CORRECTED, Kind.REMOVED)
            if not is_correction or each.id not in replaced:
                self._sight(claim, each, handle, None)
            if is_correction and self.tables.is_intact(claims[each.id]):
                self._correct(claim, each, handle)
            elif each.kind is Kind.REMOVED and self._stands_as(claim, each, handle):
                self.tables.put(claim._replace(is_removed=True))
        self._check_days()

    def read(self, message: int, sightings: Sequence[Sighting]) -> None:
        """A chat's message now holds these sightings: none if it was deleted."""
        tables = self.tables
        self._claims = {}
        earlier = tables.sightings_in(message)
        alone = [each.game for each in earlier if len(tables.sightings_of(tables.claims[each.game])) == 1]
        sightings = [each for each in sightings if message_mark(each.day or 0, message) not in tables.marks]
        kept = set[int]()
        for each, handle in self._admitted(self._of_remembered_days(sightings), {}, alone, is_live=True):
            games = tables.picked(each.day or 0).games
            has_room = len(games) < MAX_SHARES_A_DAY and len(self._own(each, handle)) < _MOST_CLAIMS
            if has_room or self._alike(each, handle):
                kept.add(self._file(each, handle, message))
        for stored in (each for each in earlier if each.id not in kept):
            tables.drop(stored)
            self._seen.pop(stored.game, None)
            claim = tables.claims[stored.game]
            if not tables.sightings_of(claim):
                tables.drop(claim)

    def new_games(self) -> dict[int, list[Share]]:
        """By day, those that are new or different."""
        changed = {day: self._games(day) - before for day, before in self._before.items()}
        return {day: [game[1] for game in sorted(games)] for day, games in changed.items() if games}

    def overruled(self) -> int:
        """How many of the group's games have gone, or changed hands or grids."""
        return sum(len(before - self._games(day)) for day, before in self._before.items())

    def added(self) -> int:
        return sum(max(len(self._games(day)) - len(before), 0) for day, before in self._before.items())

    def save(self, made_group: list[Note], action: str | None = None) -> list[Note]:
        """Write it as one change. Returns what to say: the change first, and then what to look into."""
        tables = self.tables
        new = self.new_games()
        edits = tables.save()
        if not made_group and all(each.table in ("group_handles", "group_questions") for each in edits):
            return self.notes()
        logged, said = (action, action) if action else self._described(new, edits)
        names = [share.player for shares in new.values() for share in shares if share.player]
        names += [each.name for each in self.roster.merged]
        change = log(tables, logged, edits, names, is_bulk=True, made_group=bool(made_group))
        return [*made_group, Note(f"{said}.", "changed", group=tables.name, change=change), *self.notes()]

    def notes(self) -> list[Note]:
        """What was left out, and what the user may want to mend."""
        tables = self.tables
        picks: Picks = {day: tables.picked(day) for day in sorted(self._before)}
        notes = [*self._notes, *self.roster.notes]
        notes += about_seconds(picks.values(), tables.name) + about_talk(picks.values(), tables.name)
        known = [each.name for each in tables.players.values() if each.id in self._had]
        if known and len(known) < len(tables.players):
            comparison = Comparison(picks, tables.accounts())
            newcomers = [name for name in comparison.games if name not in known]
            notes += [comparison.about_newcomer(name, known, tables.name) for name in newcomers]
        return list(dict.fromkeys(notes))

    def _described(self, new_days: Collection[int], edits: list[Edit]) -> tuple[str, str]:
        """What it did, for the log and for the user."""
        span = span_of(new_days or self._before or [0])
        if added := self.added():
            done = f"Added {counted(added, 'share')}"
            return f"{done} of {span}", f"{done} to the group {excerpt(self.tables.name)}"
        if new_days:
            done = f"Updated the games of {span}"
        elif any(map(_adds_words, edits)):
            done = f"Kept the typed words of a game of {span}"
        else:
            done = f"Kept more messages on the games of {span}"
            return done, f"That is kept, but changes no game of {span}"
        return done, done

    def _admitted(
        self,
        sightings: Sequence[Sighting],
        senders: Mapping[str, Sender],
        unseen: Collection[int] = (),
        *,
        is_live: bool = False,
    ) -> list[tuple[Sighting, Handle | None]]:
        """Each sighting with its sender's handle, and without those of forgotten players."""
        roster = self.roster
        for day in {each.day or 0 for each in sightings} - self._before.keys():
            self._before[day] = self._games(day)
        shares = roster.with_known_avatars([each.share for each in sightings], unseen)
        accounts = {each: roster.sender(each) for each in {each.account for each in sightings} if each}
        whose: list[Sender | None] = []
        theirs = defaultdict[Sender, list[Share]](list)
        for each, share in zip(sightings, shares, strict=True):
            by_name = senders.get(share.player, Sender(share.player)) if share.player else None
            sender = accounts[each.account] if each.account else by_name
            whose.append(sender)
            if sender:
                theirs[sender].append(share)
        handles = self._enrolled(theirs, sightings[0].time if is_live and sightings else None, is_live)
        forgotten = [each for each, sender in zip(sightings, whose, strict=True) if sender not in handles]
        copies = _copies_of(forgotten, sightings) if forgotten else set()
        found = []
        for each, sender, share in zip(sightings, whose, shares, strict=True):
            if sender in handles and each.id not in copies:
                handle = handles[sender]
                if handle and each.account and share.player and is_avatar(share.player):
                    roster.tie_avatar(share.player, handle, shares)
                found.append((each, handle))
        return found

    def _enrolled(
        self, shares: Mapping[Sender, list[Share]], sent: date | None, is_live: bool
    ) -> dict[Sender | None, Handle | None]:
        """The handle of each sender who was not forgotten. `sent` is the time of a live chat's message."""
        roster = self.roster
        handles: dict[Sender | None, Handle | None] = {None: None}
        taken = set[int]()
        for sender in sorted(shares, key=lambda sender: roster.precedence(sender, shares[sender])):
            is_earlier = is_before_return(self.tables, {sender.name, *sender.pseudonyms}, sent)
            if is_earlier or roster.is_forgotten(sender):
                count = counted(len(set(shares[sender])), "share")
                text = f"Left out {count} of {excerpt(sender.name)}, who was forgotten."
                self._notes.append(Note(text, "forgotten", group=self.tables.name, player=sender.name))
                continue
            player = roster.find(sender, shares[sender], taken, is_vouched=not is_live)
            handles[sender] = handle = roster.enrol(sender, player)
            if handle:
                taken.add(handle.player)
            elif not is_live:
                raise _too_many(f"{MAX_PLAYERS} players")
            if player is None and len(sender.name) > MAX_NAME:
                self._notes.append(Note(f"Shortened the name {excerpt(sender.name)}."))
        return handles

    def _of_remembered_days(self, sightings: Sequence[Sighting]) -> list[Sighting]:
        marks = set(self.tables.marks)
        days = sorted({each.day or 0 for each in sightings if day_mark(each.day or 0) in marks})
        if days:
            text = f"Left out the shares of day {listed(days)}, which had been forgotten."
            self._notes.append(Note(text, "forgotten day", group=self.tables.name, day=days[-1]))
        left_out = {each.id for each in sightings if each.day in days and each.kind is not Kind.REPLACED}
        return [each for each in sightings if each.id not in left_out]

    def _file(
        self, sighting: Sighting, handle: Handle | None, message: int | None = None, *, is_meant: bool = False
    ) -> int:
        """Equal grids without a name are each a claim, so three stay three. Returns the sighting's id."""
        key = (self._player_id(handle), _form(sighting)) if handle else sighting.id
        if key not in self._claims:
            alike = self._alike(sighting, handle)
            if handle:
                alike.sort(key=lambda claim: not self.tables.is_intact(claim))
            else:
                taken = set(self._claims.values()) if alike else set()
                alike = [claim for claim in alike if claim.id not in taken]
            if is_meant:
                alike = [each for each in alike if not self._is_overruled(each)]
            if not alike and handle and len(self._own(sighting, handle)) >= _MOST_CLAIMS:
                raise _too_many(f"{_MOST_CLAIMS} different grids of one player a day")
            self._claims[key] = (alike[0] if alike else self._new_claim(sighting)).id
        return self._sight(self.tables.claims[self._claims[key]], sighting, handle, message)

    def _claim_in_backup(
        self, posted: Sighting, handle: Handle | None, latest: tuple[Sighting, Handle | None]
    ) -> Claim:
        """Each of the group's claims stands for one of the backup's, if possible for one just like it."""
        is_removed = latest[0].kind is Kind.REMOVED
        alike = [each for each in self._alike(posted, handle) if each.id not in self._claims]
        if not (handle or posted.rows):  # two scores that were typed in are the same only for the same player
            alike = [each for each in alike if each.player == self._player_id(latest[1])]
        alike.sort(key=lambda each: (not self._stands_as(each, *latest), bool(each.is_removed) != is_removed))
        claim = alike[0] if alike else self._new_claim(posted)
        self._claims[claim.id] = claim.id
        return claim

    def _own(self, sighting: Sighting, handle: Handle | None) -> list[Claim]:
        """The claims that this sender posted for that day."""
        claims = self.tables.claims_on(sighting.day or 0)
        return [each for each in claims if self.tables.poster(each) == self._player(handle)]

    def _alike(self, sighting: Sighting, handle: Handle | None) -> list[Claim]:
        """Those that this sender posted just so, and those that were just so when they were removed."""
        tables = self.tables
        form = _form(sighting)
        sender = self._player(handle)
        return [
            claim
            for claim in tables.claims_on(form[0])
            if (claim.posted_rows == form[1] and claim.posted == form and tables.poster(claim) == sender)
            or (claim.is_removed and self._stands_as(claim, sighting, handle))
        ]

    def _new_claim(self, sighting: Sighting) -> Claim:
        day, rows, score = _form(sighting)
        claim = Claim(self.tables.new_id(), day, rows, sighting.hard, score, day, rows)
        return self.tables.put(claim._replace(is_simulated=self._is_simulated))

    def _sight(self, claim: Claim, sighting: Sighting, handle: Handle | None, message: int | None) -> int:
        """Add the sighting, unless the claim has it. One without a time says no more than any other."""
        tables = self.tables
        time = written_time(sighting.time)
        is_talk = sighting.kind is Kind.TALK
        if claim.current == _form(sighting) and claim.posted_score is None:
            words = claim.words or _sound_words(sighting, tables.game)
            tables.put(claim._replace(hard=claim.hard or sighting.hard, words=words))
        if claim.id not in self._seen:
            self._seen[claim.id] = {(each.message, each.time): each.id for each in tables.sightings_of(claim)}
        seen = self._seen[claim.id]
        for stored in tables.sightings_of(claim) if is_talk else ():
            if stored.is_talk is None and (stored.time or "")[:10] == (time or "")[:10]:
                tables.put(stored._replace(is_talk=True))  # an older release took this talk for a score
        known = seen.get((message, time))
        if known and tables.sightings[known].is_talk and not is_talk and self._tells_talk:
            tables.put(tables.sightings[known]._replace(is_talk=False))  # there was a real score then too
        if not known and time is None:
            others = (tables.sightings[number] for number in seen.values())
            known = next((each.id for each in others if each.message == message and not each.is_talk), None)
        if not known:
            talk = is_talk if is_talk or self._tells_talk else None
            known = seen[message, time] = tables.new_id()
            tables.put(StoredSighting(known, claim.id, handle.id if handle else None, message, time, talk))
        return known

    def _correct(self, claim: Claim, corrected: Sighting, handle: Handle | None) -> None:
        day, rows, score = _form(corrected)
        claim = self.tables.claims[claim.id]
        if (rows, score) != claim.posted[1:]:
            claim = claim._replace(rows=rows, score=score, posted_score=claim.posted[2])
        if self._player(handle) != self.tables.poster(claim):
            claim = claim._replace(player=self._player_id(handle))
        claim = claim._replace(day=day, hard=corrected.hard, words=" ".join(corrected.words) or None)
        self.tables.put(claim._replace(is_removed=corrected.kind is Kind.REMOVED))

    def _note_overruled(self, day: int) -> None:
        claims = [each for each in self.tables.claims_on(day) if each.id in self._claims.values()]
        if count := sum(map(self._is_overruled, claims)):
            left_out = f"Left out {counted(count, 'share')} that had been removed or corrected."
            self._notes.append(Note(f"{left_out} To add one again, paste it alone."))

    def _note_tie(self, sightings: Sequence[Sighting]) -> None:
        """A nameless grid that we have is that game again, or a friend's tie. Several are an overlap."""
        had = {(day, share.rows) for day, games in self._before.items() for _, share, _ in games}
        known = [each for each in sightings if each.rows and (each.day, each.rows) in had]
        if len(known) != 1 or known[0].player:
            return
        tables = self.tables
        day = known[0].day or 0
        for game in tables.picked(day).games:
            if self._claims.get(known[0].id) in game.ids:
                tables.flag(question_id("tie", day, game.share.rows), "repeated")
                player = game.share.player or None
                holder = excerpt(player) if player else "The group"
                topic: Topic = "tie" if player else "tie unnamed"
                text = f"{holder} has this very grid for day {day:,}, so it was not added."
                text += " Did somebody else tie?"
                self._notes.append(Note(text, topic, group=tables.name, day=day, player=player, id=game.id))

    def _check_days(self) -> None:
        if any(len(self._games(day)) > MAX_SHARES_A_DAY for day in self._before):
            raise _too_many(f"{MAX_SHARES_A_DAY} shares a day")

    def _games(self, day: int) -> set[tuple[int, Share, int]]:
        return {(game.id, game.share, game.score) for game in self.tables.picked(day).games}

    def _player_id(self, handle: Handle | None) -> int:
        """As it is now, since the intake may have merged players."""
        return self.tables.handles[handle.id].player if handle else NOBODY

    def _player(self, handle: Handle | None) -> Player | None:
        return self.tables.players.get(self._player_id(handle))

    def _is_overruled(self, claim: Claim) -> bool:
        """Whether it was removed or corrected, other than by saying whose a nameless grid is."""
        is_only_named = self.tables.poster(claim) is None and claim.posted == claim.current
        return bool(claim.is_removed) or (self.tables.is_corrected(claim) and not is_only_named)

    def _stands_as(self, claim: Claim, sighting: Sighting, handle: Handle | None) -> bool:
        return claim.current == _form(sighting) and self.tables.owner(claim) == self._player(handle)


def span_of(days: Collection[int]) -> str:
    first = min(days)
    last = max(days)
    return f"day {first:,}" if first == last else f"days {first:,} to {last:,}"


def _form(sighting: Sighting) -> tuple[int, str, int]:
    """As a claim has it."""
    if sighting.day is None:
        raise InputError("A group takes no share without a day.", "no day")
    return sighting.day, " ".join(sighting.rows), sighting.score


def _adds_words(edit: Edit) -> bool:
    return bool((edit.after or {}).get("words") and not (edit.before or {}).get("words"))


def _sound_words(sighting: Sighting, game: Game) -> str | None:
    """Its words, unless they were misread or are of another language."""
    words = sighting.words
    if not words:
        return None
    from reverse_wordle.engine.game.scoring import score  # these load the engine
    from reverse_wordle.engine.game.words import load_words

    if game.is_complete and not set(words) <= load_words(game=game).index.keys():
        return None
    if sighting.rows[-1:] == (WIN,) and tuple(score(word, words[-1]) for word in words) != sighting.rows:
        return None
    return " ".join(words)


def _copies_of(originals: list[Sighting], sightings: Iterable[Sighting]) -> set[int]:
    """The ids of these sightings, and of their forwards and quotes."""
    grids = {(each.day, each.rows) for each in originals}
    copies = (each for of_day in by_day(sightings).values() for each in pick(of_day).copies)
    return {each.id for each in originals} | {each.id for each in copies if (each.day, each.rows) in grids}


def _check_size(sightings: Sequence[Sighting]) -> None:
    """A crowd is refused before any of it is filed."""
    counting = (each for each in sightings if each.kind in COUNTING)
    games = {(each.day, each.account or each.player or each.id) for each in counting}
    if len({who for _, who in games if not isinstance(who, int)}) > MAX_PLAYERS:
        raise _too_many(f"{MAX_PLAYERS} players")
    if max(Counter(day for day, _ in games).values(), default=0) > MAX_SHARES_A_DAY:
        raise _too_many(f"{MAX_SHARES_A_DAY} shares a day")


def _too_many(limit: str) -> InputError:
    return InputError(f"A group has at most {limit}. Nothing was stored.", "crowd")
