"""Finding groups and players by the names that people type, making a group, and keeping what it learns."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from difflib import get_close_matches

from harvest.errors import InputError, Note, excerpt, printable
from harvest.games import ENGLISH, Game, game_named
from harvest.names import folded, plain_name, visible
from reverse_wordle.archive.store import Archive, open_archive
from reverse_wordle.groups.tables import GroupTables, newest_change, serial_of
from reverse_wordle.report.display import listed
from reverse_wordle.system.paths import archive_file

MAX_NAME = 100
_GROUPS = "SELECT id, name, game, game_file FROM groups WHERE (? OR NOT is_undone)"
# Each block keeps its last few checkpoints. The two latest are in daily use; a table needs the others' ends.
_PRUNE_CHECKPOINTS = """DELETE FROM group_checkpoints WHERE rowid IN (SELECT rowid FROM (
    SELECT rowid, dense_rank() OVER (ORDER BY first_day DESC) AS age,
        row_number() OVER (PARTITION BY first_day ORDER BY day DESC, rowid DESC) AS place
    FROM group_checkpoints WHERE group_id = ?
) WHERE place > CASE WHEN age <= 2 THEN 6 ELSE 2 END)"""


def checked_name(name: object, of: str) -> str:
    plain = plain_name(printable(name)) if isinstance(name, str) else ""
    if not visible(plain) or len(plain) > MAX_NAME:
        raise InputError(f"A {of}'s name must be text of 1 to {MAX_NAME} characters.")
    return plain


def similar(name: str, names: Collection[str]) -> list[str]:
    keys = {each.casefold(): each for each in names}
    wanted = name.casefold()
    close = get_close_matches(wanted, keys)
    return [each for key, each in keys.items() if key in close or key in wanted or wanted in key]


def player_named(name: object, players: list[str], aliases: Mapping[str, str], where: str) -> str:
    """The player whom somebody means, by any of their names and in any case."""
    matches = players_called(str(name), players, aliases)
    if len(matches) != 1:
        known = f"Its players are {listed(players)}." if players else "It names no players."
        raise InputError(f"{where} has no player {excerpt(plain_name(str(name)))}. {known}")
    return matches[0]


def players_called(name: str, players: list[str], aliases: Mapping[str, str]) -> list[str]:
    """A shown name goes before another name, and the exact case before any case."""
    for form in (visible, folded):
        for names in ({each: each for each in players}, aliases):
            found = {player for each, player in names.items() if form(each) == form(name)} & set(players)
            if found:
                return sorted(found)
    return []


def stored_groups(archive: Archive) -> list[GroupTables]:
    found = archive.database.execute(f"{_GROUPS} ORDER BY folded", [False]).fetchall()
    return [GroupTables(archive, *each) for each in found]


def groups_of_game(archive: Archive) -> list[GroupTables]:
    return [each for each in stored_groups(archive) if each.game_code == archive.game.code]


def group_named(archive: Archive, name: object, *, even_if_undone: bool = False) -> GroupTables | None:
    """A group whose first change was undone is kept out of sight, in case that is done again."""
    folded = checked_name(name, "group").casefold()
    found = archive.database.execute(f"{_GROUPS} AND folded = ?", [even_if_undone, folded]).fetchone()
    return GroupTables(archive, *found) if found else None


def existing_group(archive: Archive, name: object, *, even_if_undone: bool = False) -> GroupTables:
    if tables := group_named(archive, name, even_if_undone=even_if_undone):
        return tables
    plain = checked_name(name, "group")
    names = [each.name for each in stored_groups(archive)]
    known = f"There is {listed(similar(plain, names) or names)}." if names else "Its first grids start it."
    raise InputError(f"There is no group {excerpt(plain)}. {known}", "no group")


def group_for(archive: Archive, name: object, game: Game) -> tuple[GroupTables, list[Note]]:
    """The group of this name. It is made if need be, and only then are there notes."""
    plain = checked_name(name, "group")
    if tables := group_named(archive, plain):
        game_played(tables, game)
        return tables, []
    said = f"Made the group {excerpt(plain)}."
    if alike := similar(plain, [each.name for each in stored_groups(archive)]):
        said += f" There is also {listed(alike)}."
    archive.database.execute("DELETE FROM groups WHERE is_undone")
    row = {"name": plain, "folded": plain.casefold(), "after_change": newest_change(archive.database)}
    file = str(game.file) if game.file else None
    archive.database.insert("groups", row | {"game": game.code, "game_file": file})
    return existing_group(archive, plain), [Note(said)]


@contextmanager
def reading_group(name: object) -> Iterator[GroupTables]:
    with open_archive(archive_file()) as archive, archive.database.snapshot():
        yield existing_group(archive, name)


@contextmanager
def changing_group(name: object, *, even_if_undone: bool = False) -> Iterator[GroupTables]:
    """In one transaction."""
    with open_archive(archive_file()) as archive:
        existing_group(archive, name, even_if_undone=even_if_undone)  # a slip in the name makes no archive
        with archive.transaction():
            yield existing_group(archive, name, even_if_undone=even_if_undone)


def game_played(tables: GroupTables | None, game: object) -> Game:
    """The game that was asked for, or else the group's, or else English. A group plays one game."""
    if game is None:
        return tables.game if tables else ENGLISH
    asked = game_named(game)
    if tables and tables.game_code != asked.code:
        raise InputError(f"{tables.title} plays {tables.game_code}, not {asked.code}. Use another group.")
    return asked


def game_of(game: object, group: object = None) -> Game:
    """As `game_played`, for a group's name."""
    if group is None:
        return game_played(None, game)
    with open_archive(archive_file()) as archive:
        return game_played(group_named(archive, group), game)


@dataclass(frozen=True)
class StoredCheckpoints:
    """They only save time, so an archive that cannot be written is no reason to refuse a look."""

    group: str
    serial: int  # when the group was read; what was learnt before an erasure must not be stored after it

    def load(self, keys: Collection[str]) -> dict[str, bytes]:
        places = ", ".join("?" * len(keys))
        query = f"SELECT key, saved FROM group_checkpoints WHERE group_id = ? AND key IN ({places})"
        with reading_group(self.group) as tables:
            return dict(tables.run(query, *keys))

    def save(self, first_day: int, checkpoints: list[tuple[str, int, bytes]]) -> None:
        insert = "INSERT OR REPLACE INTO group_checkpoints VALUES (?, ?, ?, ?, ?)"
        with suppress(InputError), changing_group(self.group) as tables:
            if serial_of(tables.database) == self.serial:
                for each in checkpoints:
                    tables.run(insert, first_day, *each)
                tables.run(_PRUNE_CHECKPOINTS)
