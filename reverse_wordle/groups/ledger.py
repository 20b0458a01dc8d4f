"""A group's players and games, in memory. Edits gather here, and reach the archive only with `save`.

A sighting says that a share was posted under some handle. Corrections change the game and leave that as it
was, which is how the same share is known again in the next export. A game lasts as long as it has a sighting.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, TypeVar

from harvest.pictures.avatars import is_avatar
from harvest.share import Share
from reverse_wordle.archive.database import Database
from reverse_wordle.groups.storage import StoredGroup

NAME, ACCOUNT = "name", "account"


class Player(NamedTuple):
    id: int
    name: str  # the one that is shown; it is among their handles too


class Handle(NamedTuple):
    """Something by which a player is recognised."""

    id: int
    player: int
    kind: str  # NAME, which may be an avatar's fingerprint, or ACCOUNT, as a pseudonym
    value: str


class StoredGame(NamedTuple):
    id: int
    day: int
    rows: str  # empty if only the score was posted
    hard: bool
    score: int
    posted_day: int
    posted_rows: str
    player: int | None = None  # only if it was given to somebody by hand
    words: str | None = None  # that the player typed
    is_removed: bool = False
    is_simulated: bool = False

    @property
    def posted(self) -> tuple[int, str]:
        return self.posted_day, self.posted_rows


class Sighting(NamedTuple):
    id: int
    game: int
    handle: int | None
    message: int | None  # that a bot read it in; none if it was imported or pasted
    time: str | None


class Edit(NamedTuple):
    """One row of a table before and after, by column."""

    table: str
    before: dict[str, Any] | None
    after: dict[str, Any] | None


Row = Player | Handle | StoredGame | Sighting
AnyRow = TypeVar("AnyRow", bound=Row)
KINDS: dict[str, type[Row]] = {
    "group_players": Player,
    "group_handles": Handle,
    "group_games": StoredGame,
    "group_sightings": Sighting,
}
_TABLES = {kind: table for table, kind in KINDS.items()}
_GAME_COLUMNS = ", ".join(f"games.{column}" for column in StoredGame._fields)
_SIGHTING_COLUMNS = ", ".join(f"sightings.{column}" for column in Sighting._fields)


def serial_of(database: Database) -> int:
    """The last id that was given out. Every save raises it, so it also tells whether anything has changed."""
    return int(database.execute("SELECT last FROM serial").fetchone()[0])


class Ledger:
    """Days are loaded when they are first needed. Without a `group`, it is that of one yet to be made."""

    def __init__(self, database: Database, group: StoredGroup | None) -> None:
        self._database, self._group_id = database, group.id if group else None
        self.serial = self._last_id = serial_of(database)
        self.players, self.handles = dict[int, Player](), dict[int, Handle]()
        self.games, self.sightings = dict[int, StoredGame](), dict[int, Sighting]()
        self._by_kind: dict[type[Any], dict[int, Any]] = {
            Player: self.players,
            Handle: self.handles,
            StoredGame: self.games,
            Sighting: self.sightings,
        }
        # These two only grow, and are filtered when they are read.
        self._of_day, self._of_game = defaultdict[int, set[int]](set), defaultdict[int, set[int]](set)
        self._loaded_days, self._is_whole = set[int](), group is None
        self._saved: dict[int, tuple[type[Any], Row | None]] = {}  # the edited rows, as the archive has them
        self.other_edits: list[Edit] = []  # of tables whose rows have no ids
        for kind in (Player, Handle):
            query = f"SELECT {', '.join(kind._fields)} FROM {_TABLES[kind]} WHERE group_id = ? ORDER BY id"
            self._load(map(kind._make, database.execute(query, [self._group_id])))
        query = "SELECT salt, mark FROM group_forgotten WHERE group_id = ? ORDER BY rowid"
        self.marks: list[tuple[str, str]] = database.execute(query, [self._group_id]).fetchall()

    @classmethod
    def of(cls, group: StoredGroup) -> "Ledger":
        return cls(group.database, group)

    def whole(self) -> "Ledger":
        """With every day loaded."""
        if not self._is_whole:
            self._load_games("games.group_id = ?1")
            self._is_whole = True
        return self

    def days(self) -> list[int]:
        return sorted({game.day for game in self.whole().games.values()})

    def games_on(self, day: int) -> list[StoredGame]:
        """All that are of this day or were posted for it, oldest first, whether they count or not."""
        if not (self._is_whole or day in self._loaded_days):
            for column in ("day", "posted_day"):
                self._load_games(f"games.group_id = ?1 AND {column} = ?2", day)
            self._loaded_days.add(day)
        games = (self.games.get(each) for each in sorted(self._of_day[day]))
        return [game for game in games if game and day in (game.day, game.posted_day)]

    def sightings_of(self, game: StoredGame) -> list[Sighting]:
        return [self.sightings[each] for each in sorted(self._of_game[game.id]) if each in self.sightings]

    def sightings_in(self, message: int) -> list[Sighting]:
        """Those that are saved."""
        query = "SELECT id, game FROM group_sightings WHERE group_id = ? AND message = ?"
        found = self._database.execute(query, [self._group_id, message]).fetchall()
        for _, game in found:
            self._load_games("games.group_id = ?1 AND games.id = ?2", game)
        return [self.sightings[number] for number, _ in found if number in self.sightings]

    def handles_of(self, player: Player, kind: str) -> list[Handle]:
        return [each for each in self.handles.values() if (each.player, each.kind) == (player.id, kind)]

    def posted_under(self, game: StoredGame) -> Handle | None:
        return next((self.handles[each.handle] for each in self.sightings_of(game) if each.handle), None)

    def poster(self, game: StoredGame) -> Player | None:
        handle = self.posted_under(game)
        return self.players[handle.player] if handle else None

    def owner(self, game: StoredGame) -> Player | None:
        return self.players[game.player] if game.player else self.poster(game)

    def time_of(self, game: StoredGame) -> str | None:
        """Of its first message."""
        return min(filter(None, (each.time for each in self.sightings_of(game))), default=None)

    def is_imported(self, game: StoredGame) -> bool:
        return any(each.message is None for each in self.sightings_of(game))

    def counted(self, day: int) -> list[StoredGame]:
        """The day's games, oldest first. A player has one, though a bot keeps their other grids too."""
        every, rivals = self.games_on(day), defaultdict[Player | int, list[StoredGame]](list)
        for game in every:
            if game.day == day and not game.is_removed:
                rivals[self.owner(game) or game.id].append(game)
        chosen = (
            games[0] if len(games) == 1 else min(games, key=lambda game: self._rank(game, every))
            for owner, games in rivals.items()
            if not (isinstance(owner, Player) and is_avatar(owner.name) and self._is_echo(games[0], every))
        )
        return sorted(chosen)

    def share_of(self, game: StoredGame) -> Share:
        owner = self.owner(game)
        return Share(game.day, tuple(game.rows.split()), bool(game.hard), owner.name if owner else None)

    def shares(self, days: Iterable[int] | None = None) -> dict[int, Share]:
        """The games that count and have a grid, by their ids and oldest day first."""
        games = (game for day in (self.days() if days is None else days) for game in self.counted(day))
        return {game.id: self.share_of(game) for game in games if game.rows}

    def aliases(self) -> dict[str, str]:
        """Players by their other names."""
        shown = {player.name for player in self.players.values()}
        names = (each for each in self.handles.values() if each.kind == NAME and each.value not in shown)
        return dict(sorted((each.value, self.players[each.player].name) for each in names))

    def new_id(self) -> int:
        self._last_id += 1
        return self._last_id

    def get(self, kind: type[AnyRow], number: int) -> AnyRow | None:
        row: AnyRow | None = self._by_kind[kind].get(number)
        return row

    def put(self, row: AnyRow) -> AnyRow:
        self._saved.setdefault(row.id, (type(row), self.get(type(row), row.id)))
        self._keep(row)
        return row

    def drop(self, *rows: Row) -> None:
        for row in rows:
            if (held := self._by_kind[type(row)].pop(row.id, None)) is not None:
                self._saved.setdefault(row.id, (type(row), held))

    def edits(self) -> Iterator[Edit]:
        for number, (kind, before) in self._saved.items():
            if (after := self.get(kind, number)) != before:
                yield Edit(
                    _TABLES[kind], before._asdict() if before else None, after._asdict() if after else None
                )

    def save(self, group: StoredGroup) -> list[Edit]:
        """Write the edits, within the caller's transaction. Returns those that changed anything."""
        edits = list(self.edits())
        for table, before, after in edits:
            if after:
                columns = f"(group_id, {', '.join(after)}) VALUES (?{', ?' * len(after)})"
                group.run(f"INSERT OR REPLACE INTO {table} {columns}", *after.values())
            elif before:
                group.run(f"DELETE FROM {table} WHERE group_id = ? AND id = ?", before["id"])
        edits += write(self._database, self.other_edits)
        if edits:
            self.serial = self.new_id()
            self._database.execute("UPDATE serial SET last = ?", [self.serial])
        self._group_id, self._saved, self.other_edits = group.id, {}, []
        return edits

    def _rank(self, game: StoredGame, of_day: list[StoredGame]) -> tuple[bool, bool, float, int]:
        """A player's first game with a grid counts. One that others posted too was likely passed on."""
        if self.is_imported(game):
            return not game.rows, False, float("-inf"), game.id
        is_copy = any(
            each.posted == game.posted and self.poster(each) != self.poster(game) for each in of_day
        )
        return not game.rows, is_copy, min(each.message or 0 for each in self.sightings_of(game)), game.id

    def _is_echo(self, game: StoredGame, of_day: list[StoredGame]) -> bool:
        """Whether an avatar's game is a bot's picture of one that somebody also posted by name."""
        posters = (self.poster(each) for each in of_day if each.posted == game.posted)
        return not self.is_imported(game) and any(each and not is_avatar(each.name) for each in posters)

    def _load_games(self, condition: str, *values: int) -> None:
        run, given = self._database.execute, [self._group_id, *values]
        games = f"FROM group_games AS games WHERE {condition}"
        self._load(map(StoredGame._make, run(f"SELECT {_GAME_COLUMNS} {games}", given)))
        both = "group_games AS games CROSS JOIN group_sightings AS sightings ON sightings.game = games.id"
        self._load(
            map(Sighting._make, run(f"SELECT {_SIGHTING_COLUMNS} FROM {both} WHERE {condition}", given))
        )

    def _load(self, rows: Iterable[Row]) -> None:
        for row in rows:
            if row.id not in self._saved:
                self._keep(row)

    def _keep(self, row: Row) -> None:
        self._by_kind[type(row)][row.id] = row
        if isinstance(row, StoredGame):
            self._of_day[row.day].add(row.id)
            self._of_day[row.posted_day].add(row.id)
        elif isinstance(row, Sighting):
            self._of_game[row.game].add(row.id)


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
        if after:
            values = f"({', '.join(after)}) VALUES ({', '.join('?' * len(after))})"
            if database.execute(f"INSERT OR IGNORE INTO {table} {values}", [*after.values()]).rowcount:
                done.append(Edit(table, None, after))
    return done
