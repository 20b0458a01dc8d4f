"""A group in the archive: finding it, and its verdicts, answers and seals. ledger.py has its games."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from harvest.errors import InputError, excerpt
from harvest.games import ENGLISH, Game, game_named
from reverse_wordle.archive.store import Archive, open_archive
from reverse_wordle.archive.verdicts import StoredVerdict, VerdictTable
from reverse_wordle.groups.names import checked_name, similar
from reverse_wordle.report.display import listed
from reverse_wordle.system.paths import archive_file

NEWEST_CHANGE = "(SELECT coalesce(max(id), 0) FROM changes)"


class StoredSeal(NamedTuple):
    day: int
    word: str
    key: str


class StoredGroup(VerdictTable):
    def __init__(self, archive: Archive, number: int, name: str, code: str, file: str | None) -> None:
        super().__init__(archive.database, "group_verdicts", "group_id", number)
        self.archive, self.id, self.name, self.game_code, self._game_file = archive, number, name, code, file

    @property
    def game(self) -> Game:
        return game_named(self._game_file or self.game_code)

    @property
    def last_day(self) -> int:
        query = "SELECT day FROM group_games WHERE group_id = ? AND NOT is_removed ORDER BY day DESC LIMIT 1"
        return int(max(self.run(query).fetchone() or [0]))

    def days(self) -> set[int]:
        """Those with a game."""
        query = "SELECT DISTINCT day FROM group_games WHERE group_id = ? AND NOT is_removed"
        return {day for (day,) in self.run(query)}

    def answers(self) -> dict[int, str]:
        """Those that it has of its own, and over them those that were recorded for every group."""
        own = dict(self.run("SELECT day, word FROM group_answers WHERE group_id = ?"))
        query = "SELECT day, word FROM answers WHERE game = ? ORDER BY rowid"
        return own | dict(self.database.execute(query, [self.game_code]))

    def seals(self) -> list[StoredSeal]:
        found = self.run("SELECT day, word, key FROM group_seals WHERE group_id = ? ORDER BY day, rowid")
        return list(map(StoredSeal._make, found))

    def add_seal(self, seal: StoredSeal) -> StoredSeal:
        """The one that counts: a day's word is sealed only once."""
        self.run("INSERT OR IGNORE INTO group_seals VALUES (?, ?, ?, ?)", *seal)
        return next(each for each in self.seals() if each[:2] == seal[:2])

    def delete(self) -> None:
        self.run("DELETE FROM groups WHERE id = ?")

    def _insert(self, verdict: StoredVerdict) -> None:
        """It notes the newest change, so that undoing that change or an earlier one can take it back."""
        super()._insert(verdict)
        self.database.execute(
            f"UPDATE group_verdicts SET after_change = {NEWEST_CHANGE} WHERE rowid = last_insert_rowid()"
        )


def stored_groups(archive: Archive, *, even_if_undone: bool = False) -> list[StoredGroup]:
    """A group whose first change was undone is kept out of sight, in case that is done again."""
    query = "SELECT id, name, game, game_file FROM groups WHERE ? OR NOT is_undone ORDER BY folded"
    return [
        StoredGroup(archive, *each) for each in archive.database.execute(query, [even_if_undone]).fetchall()
    ]


def group_named(archive: Archive, name: object, *, even_if_undone: bool = False) -> StoredGroup | None:
    folded = checked_name(name, "group").casefold()
    every = stored_groups(archive, even_if_undone=even_if_undone)
    return next((group for group in every if group.name.casefold() == folded), None)


def existing_group(archive: Archive, name: object, *, even_if_undone: bool = False) -> StoredGroup:
    if group := group_named(archive, name, even_if_undone=even_if_undone):
        return group
    plain, names = checked_name(name, "group"), [each.name for each in stored_groups(archive)]
    known = f"There is {listed(similar(plain, names) or names)}." if names else "Its first grids start it."
    raise InputError(f"There is no group {excerpt(plain)}. {known}", "no group")


def group_for(archive: Archive, name: object, game: Game) -> tuple[StoredGroup, list[str]]:
    """The group of this name. It is made if need be, and only then are there notes."""
    plain = checked_name(name, "group")
    if group := group_named(archive, plain):
        game_played(group, game)
        return group, []
    note = f"Made the group {excerpt(plain)}."
    if alike := similar(plain, [each.name for each in stored_groups(archive)]):
        note += f" There is also {listed(alike)}."
    archive.database.execute("DELETE FROM groups WHERE is_undone")
    columns = "game, game_file, folded, name, after_change"
    archive.database.execute(
        f"INSERT INTO groups ({columns}) VALUES (?, ?, ?, ?, {NEWEST_CHANGE})",
        (game.code, str(game.file) if game.file else None, plain.casefold(), plain),
    )
    return existing_group(archive, plain), [note]


@contextmanager
def reading_group(name: object) -> Iterator[StoredGroup]:
    with open_archive(archive_file()) as archive, archive.database.snapshot():
        yield existing_group(archive, name)


@contextmanager
def changing_group(name: object, *, even_if_undone: bool = False) -> Iterator[StoredGroup]:
    """In one transaction."""
    with open_archive(archive_file()) as archive:
        existing_group(archive, name, even_if_undone=even_if_undone)  # a slip in the name makes no archive
        with archive.transaction():
            yield existing_group(archive, name, even_if_undone=even_if_undone)


def game_played(group: StoredGroup | None, game: object) -> Game:
    """The game that was asked for, or else the group's, or else English. A group plays one game."""
    if game is None:
        return group.game if group else ENGLISH
    asked = game_named(game)
    if group and group.game_code != asked.code:
        raise InputError(
            f"The group {excerpt(group.name)} plays {group.game_code}, not {asked.code}. Use another group."
        )
    return asked


def game_of(game: object, group: object = None) -> Game:
    """As `game_played`, for a group's name."""
    if group is None:
        return game_played(None, game)
    with open_archive(archive_file()) as archive:
        return game_played(group_named(archive, group), game)
