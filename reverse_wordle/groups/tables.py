"""A group's tables in the archive. Edits gather in memory, and are written with `save`.

A claim is one sender's grid or score of a day, and has a sighting for each message that showed it. It lasts
as long as it has one. A correction is kept beside what was posted, which is how the same share is known again
in the next export. Which claims count is not stored: harvest/sightings.py works that out.
"""

import hashlib
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date, datetime
from typing import Any, Literal, NamedTuple, TypeVar

from harvest.avatars import is_avatar
from harvest.errors import excerpt
from harvest.games import Game, game_named
from harvest.share import Share
from harvest.sightings import Kind, Picked, Picks, PlayerGame, Sighting, by_day, pick, pick_all
from reverse_wordle.archive.database import Database
from reverse_wordle.archive.store import Archive, VerdictTable

Flag = Literal["dismissed", "repeated"]
NAME, ACCOUNT = "name", "account"
NOBODY = 0  # as a claim's player: its name was taken off


class Player(NamedTuple):
    id: int
    name: str  # the one that is shown; it is among their handles too


class Handle(NamedTuple):
    """Something by which a player is recognised."""

    id: int
    player: int
    kind: str  # NAME, which may be an avatar's fingerprint, or ACCOUNT, as a pseudonym
    value: str


class Claim(NamedTuple):
    id: int
    day: int
    rows: str  # empty if only the score is known
    hard: bool
    score: int
    posted_day: int
    posted_rows: str
    player: int | None = None  # only if it was given to somebody by hand
    words: str | None = None  # that the player typed
    is_removed: bool = False
    is_simulated: bool = False
    posted_score: int | None = None  # only if its grid or score was corrected

    @property
    def posted(self) -> tuple[int, str, int]:
        rows = tuple(self.posted_rows.split())
        score = Share(None, rows).score if rows else self.posted_score or self.score
        return self.posted_day, self.posted_rows, score

    @property
    def current(self) -> tuple[int, str, int]:
        return self.day, self.rows, self.score


class StoredSighting(NamedTuple):
    id: int
    game: int  # its claim
    handle: int | None
    message: int | None  # that a bot read it in; none if it was imported or pasted
    time: str | None
    is_talk: bool | None = None  # none if it was stored before talk was told from scores


class StoredSeal(NamedTuple):
    day: int
    word: str
    key: str


class Edit(NamedTuple):
    """One row of a table before and after, by column."""

    table: str
    before: dict[str, Any] | None
    after: dict[str, Any] | None

    @property
    def rows(self) -> list[dict[str, Any]]:
        return [row for row in (self.before, self.after) if row]


Row = Player | Handle | Claim | StoredSighting
AnyRow = TypeVar("AnyRow", bound=Row)
KINDS: dict[str, type[Row]] = {
    "group_players": Player,
    "group_handles": Handle,
    "group_games": Claim,
    "group_sightings": StoredSighting,
}
_TABLES = {kind: table for table, kind in KINDS.items()}
_CLAIM_COLUMNS = ", ".join(f"games.{column}" for column in Claim._fields)
_SIGHTING_COLUMNS = ", ".join(f"sightings.{column}" for column in StoredSighting._fields)


def serial_of(database: Database) -> int:
    """The last id that was given out. Every save raises it, so it also tells whether anything has changed."""
    return int(database.execute("SELECT last FROM serial").fetchone()[0])


def newest_change(database: Database) -> int:
    return int(database.execute("SELECT coalesce(max(id), 0) FROM changes").fetchone()[0])


class GroupTables(VerdictTable):
    """Days are loaded when they are first needed, so that a bot's message costs no more in a long history."""

    def __init__(self, archive: Archive, number: int, name: str, code: str, file: str | None) -> None:
        super().__init__(archive.database, "group_verdicts", "group_id", number)
        self.archive, self.id, self.name = archive, number, name
        self.title = f"The group {excerpt(name)}"  # to start a sentence with
        self.game_code, self._game_file = code, file
        self.serial = self._last_id = serial_of(self.database)
        self._by_kind: dict[type[Any], dict[int, Any]] = {kind: {} for kind in _TABLES}  # and then by id
        self.players: dict[int, Player] = self._by_kind[Player]
        self.handles: dict[int, Handle] = self._by_kind[Handle]
        self.claims: dict[int, Claim] = self._by_kind[Claim]
        self.sightings: dict[int, StoredSighting] = self._by_kind[StoredSighting]
        # These two indexes only grow, and are filtered when they are read.
        self._of_day = defaultdict[int, set[int]](set)  # claims
        self._of_claim = defaultdict[int, set[int]](set)  # sightings
        self._pictured = set[int]()  # the players whose avatars we know
        self._loaded_days = set[int]()
        self._is_whole = False
        self._saved: dict[int, tuple[type[Any], Row | None]] = {}  # the edited rows, as the archive has them
        self._picked: dict[int, Picked] = {}  # until the next edit
        self.other_edits: list[Edit] = []  # of tables whose rows have no ids
        for kind in (Player, Handle):
            query = f"SELECT {', '.join(kind._fields)} FROM {_TABLES[kind]} WHERE group_id = ? ORDER BY id"
            self._load(kind, self.run(query))
        query = "SELECT salt, mark FROM group_forgotten WHERE group_id = ? ORDER BY rowid"
        self.marks: list[tuple[str, str]] = self.run(query).fetchall()

    @property
    def game(self) -> Game:
        return game_named(self._game_file or self.game_code)

    def whole(self) -> "GroupTables":
        """With every day loaded."""
        if not self._is_whole:
            self._load_claims("games.group_id = ?1")
            self._is_whole = True
        return self

    def days(self) -> set[int]:
        """Those with a saved claim that is neither removed nor mere talk. It loads none of them."""
        seen = "SELECT 1 FROM group_sightings WHERE game = games.id AND is_talk IS NOT 1"
        query = f"SELECT DISTINCT day FROM group_games AS games WHERE group_id = ? AND EXISTS ({seen})"
        return {day for (day,) in self.run(f"{query} AND NOT is_removed")}

    def picks(self) -> Picks:
        """Every day's games."""
        return pick_all(by_day(self.every_sighting()), self.game.calendar)

    def games(self) -> list[PlayerGame]:
        return [game for picked in self.picks().values() for game in picked.games]

    def is_simulated(self) -> bool:
        return any(each.is_simulated and not each.is_removed for each in self.whole().claims.values())

    def picked(self, day: int) -> Picked:
        """One day's games. Only the whole group tells whether its dates can be trusted, so none is late."""
        if day not in self._picked:
            self._picked[day] = pick(self.sightings_on(day))
        return self._picked[day]

    def every_sighting(self) -> list[Sighting]:
        return [each for claim in sorted(self.whole().claims.values()) for each in self._told(claim)]

    def sightings_on(self, day: int) -> list[Sighting]:
        return [each for claim in self.claims_on(day) for each in self._told(claim) if each.day == day]

    def claims_on(self, day: int) -> list[Claim]:
        """All that are of this day or were posted for it, oldest first."""
        if not (self._is_whole or day in self._loaded_days):
            for column in ("day", "posted_day"):
                self._load_claims(f"games.group_id = ?1 AND {column} = ?2", day)
            self._loaded_days.add(day)
        claims = (self.claims.get(each) for each in sorted(self._of_day[day]))
        return [claim for claim in claims if claim and day in (claim.day, claim.posted_day)]

    def sightings_of(self, claim: Claim) -> list[StoredSighting]:
        return [self.sightings[each] for each in sorted(self._of_claim[claim.id]) if each in self.sightings]

    def sightings_in(self, message: int) -> list[StoredSighting]:
        """Those that are saved."""
        query = "SELECT id, game FROM group_sightings WHERE group_id = ? AND message = ?"
        found = self.run(query, message).fetchall()
        for _, claim in found:
            self._load_claims("games.group_id = ?1 AND games.id = ?2", claim)
        return [self.sightings[number] for number, _ in found if number in self.sightings]

    def handles_of(self, player: Player, kind: str) -> list[str]:
        return [each.value for each in self.handles.values() if (each.player, each.kind) == (player.id, kind)]

    def posted_under(self, claim: Claim) -> Handle | None:
        return next((self.handles[each.handle] for each in self.sightings_of(claim) if each.handle), None)

    def poster(self, claim: Claim) -> Player | None:
        handle = self.posted_under(claim)
        return self.players[handle.player] if handle else None

    def owner(self, claim: Claim) -> Player | None:
        return self.poster(claim) if claim.player is None else self.players.get(claim.player)

    def is_corrected(self, claim: Claim) -> bool:
        is_given_away = claim.player is not None and self.owner(claim) != self.poster(claim)
        is_changed = (claim.day, claim.rows) != (claim.posted_day, claim.posted_rows)
        return is_given_away or is_changed or claim.posted_score is not None

    def is_intact(self, claim: Claim) -> bool:
        return not (claim.is_removed or self.is_corrected(claim))

    def aliases(self) -> dict[str, str]:
        """Players by their other names."""
        shown = {player.name for player in self.players.values()}
        names = (each for each in self.handles.values() if each.kind == NAME and each.value not in shown)
        return dict(sorted((each.value, self.players[each.player].name) for each in names))

    def accounts(self) -> dict[str, list[str]]:
        """Each player's pseudonyms, by their name."""
        found = defaultdict(list)
        for handle in (each for each in self.handles.values() if each.kind == ACCOUNT):
            found[self.players[handle.player].name].append(handle.value)
        return dict(found)

    def answers(self) -> dict[int, str]:
        """Those that it has of its own, and over them those that were recorded for every group."""
        own = dict(self.run("SELECT day, word FROM group_answers WHERE group_id = ?"))
        query = "SELECT day, word FROM answers WHERE game = ? ORDER BY rowid"
        return own | dict(self.database.execute(query, [self.game_code]))

    def flagged(self, flag: Flag) -> set[str]:
        """The ids of the questions that were dismissed, or whose grid was pasted again."""
        found = self.run("SELECT question FROM group_questions WHERE group_id = ? AND flag = ?", flag)
        return {question for (question,) in found}

    def flag(self, question: str, flag: Flag | None) -> None:
        row = {"group_id": self.id, "question": question}
        edit = (
            Edit("group_questions", None, row | {"flag": flag})
            if flag
            else Edit("group_questions", row, None)
        )
        self.other_edits.append(edit)

    def seals(self) -> list[StoredSeal]:
        found = self.run("SELECT day, word, key FROM group_seals WHERE group_id = ? ORDER BY day, rowid")
        return list(map(StoredSeal._make, found))

    def delete(self) -> None:
        self.run("DELETE FROM groups WHERE id = ?")

    # Edits, which wait for `save`.

    def new_id(self) -> int:
        self._last_id += 1
        return self._last_id

    def get(self, kind: type[AnyRow], number: int) -> AnyRow | None:
        row: AnyRow | None = self._by_kind[kind].get(number)
        return row

    def put(self, row: AnyRow) -> AnyRow:
        self._saved.setdefault(row.id, (type(row), self.get(type(row), row.id)))
        self._keep(row)
        self._picked.clear()
        return row

    def remove_claim(self, number: int) -> None:
        """It stays in the table, or the next export would bring it back."""
        self.put(self.claims[number]._replace(is_removed=True))

    def drop(self, *rows: Row) -> None:
        for row in rows:
            if held := self._by_kind[type(row)].pop(row.id, None):
                self._saved.setdefault(row.id, (type(row), held))
        self._picked.clear()

    def add_row(self, table: str, **columns: object) -> None:
        """To a table whose rows have no ids."""
        self.other_edits.append(Edit(table, None, {"group_id": self.id, **columns}))

    def delete_rows(self, table: str, **columns: object) -> None:
        """Those with these values, from a table whose rows have no ids."""
        self.other_edits.append(Edit(table, {"group_id": self.id, **columns}, None))

    def edits(self) -> Iterator[Edit]:
        for number, (kind, before) in self._saved.items():
            if (after := self.get(kind, number)) != before:
                yield Edit(
                    _TABLES[kind], before._asdict() if before else None, after._asdict() if after else None
                )

    def save(self) -> list[Edit]:
        """Write the edits, within the caller's transaction. Returns those that changed anything."""
        edits = list(self.edits())
        for table, before, after in edits:
            if after:
                self.database.insert(table, {"group_id": self.id, **after}, "REPLACE")
            elif before:
                self.run(f"DELETE FROM {table} WHERE group_id = ? AND id = ?", before["id"])
        edits += write(self.database, self.other_edits)
        if edits:
            self.serial = self.new_id()
            self.database.execute("UPDATE serial SET last = ?", [self.serial])
        self._saved, self.other_edits = {}, []
        return edits

    def _told(self, claim: Claim) -> Iterator[Sighting]:
        """A claim's sightings under their players' names. A corrected one is told as it was and as it is."""
        poster = self.poster(claim)
        words = tuple((claim.words or "").split())
        day, rows, score = claim.posted
        posted = Share(day, tuple(rows.split()), bool(claim.hard), poster.name if poster else None)
        has_avatar = poster is not None and poster.id in self._pictured
        for stored in self.sightings_of(claim):
            kind = Kind.TALK if stored.is_talk else Kind.POSTED
            each = Sighting(*posted, score, read_time(stored.time), words, kind, claim.id, None, has_avatar)
            if self.is_corrected(claim):
                yield each._replace(kind=Kind.REPLACED, words=())
                owner = self.owner(claim)
                now = Share(claim.day, tuple(claim.rows.split()), each.hard, owner.name if owner else None)
                time = each.time if claim.day == day else None  # its message tells nothing of another day
                each = Sighting(*now, claim.score, time, words, Kind.CORRECTED, claim.id, None, has_avatar)
            yield each._replace(kind=Kind.REMOVED) if claim.is_removed else each

    def _insert(self, verdict: dict[str, Any]) -> None:
        """It notes the newest change, so that undoing that change or an earlier one can take it back."""
        super()._insert(verdict | {"after_change": newest_change(self.database)})

    def _load_claims(self, condition: str, *values: int) -> None:
        claims = f"SELECT {_CLAIM_COLUMNS} FROM group_games AS games WHERE {condition}"
        self._load(Claim, self.run(claims, *values))
        both = "group_games AS games CROSS JOIN group_sightings AS sightings ON sightings.game = games.id"
        sightings = f"SELECT {_SIGHTING_COLUMNS} FROM {both} WHERE {condition}"
        self._load(StoredSighting, self.run(sightings, *values))

    def _load(self, kind: type[Row], found: sqlite3.Cursor) -> None:
        for values in found:
            if values[0] not in self._saved:
                self._keep(kind(*values))

    def _keep(self, row: Row) -> None:
        self._by_kind[type(row)][row.id] = row
        if isinstance(row, Claim):
            self._of_day[row.day].add(row.id)
            self._of_day[row.posted_day].add(row.id)
        elif isinstance(row, StoredSighting):
            self._of_claim[row.game].add(row.id)
        elif isinstance(row, Handle) and is_avatar(row.value):
            self._pictured.add(row.player)


def _columns(row: Row | None) -> dict[str, Any] | None:
    return row._asdict() if row else None


def question_id(topic: str, *facts: object) -> str:
    """It depends only on what is asked about, and so is the same in every tab and in a backup."""
    return f"{topic}-{hashlib.sha256(ascii(facts).encode()).hexdigest()[:12]}"


def written_time(when: date | None) -> str | None:
    if isinstance(when, datetime):
        return when.isoformat(timespec="seconds")
    return when.isoformat() if when else None


def read_time(text: str | None) -> date | None:
    if text:
        with suppress(ValueError):  # an export that was edited by hand may have brought anything
            return datetime.fromisoformat(text) if "T" in text else date.fromisoformat(text)
    return None


def write(database: Database, edits: Iterable[Edit]) -> list[Edit]:
    """Add or delete rows that have no ids. Returns what was really done, with whole rows."""
    done = []
    for table, before, after in edits:
        if before:
            matching = f"FROM {table} WHERE {' AND '.join(f'{column} IS ?' for column in before)}"
            found = database.execute(f"SELECT * {matching}", [*before.values()])
            columns = [each[0] for each in found.description]
            done += [Edit(table, dict(zip(columns, row, strict=True)), None) for row in found]
            database.execute(f"DELETE {matching}", [*before.values()])
        if after and database.insert(table, after, "IGNORE").rowcount:
            done.append(Edit(table, None, after))
    return done
