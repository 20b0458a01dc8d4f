"""Finding groups and players by the names that people type."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from difflib import get_close_matches

from harvest.errors import InputError, excerpt, printable
from harvest.games import ENGLISH, Game, game_named
from harvest.names import plain_name
from harvest.share import Share
from reverse_wordle.archive.groups import StoredGroup
from reverse_wordle.archive.store import Archive, open_archive
from reverse_wordle.report.display import listed
from reverse_wordle.system.paths import archive_file

MAX_NAME = 100


def checked_name(name: object, of: str) -> str:
    plain = plain_name(printable(name)) if isinstance(name, str) else ""
    if not 0 < len(plain) <= MAX_NAME:
        raise InputError(f"A {of}'s name must be text of 1 to {MAX_NAME} characters.")
    return plain


def similar(name: str, names: Collection[str]) -> list[str]:
    folded = {each.casefold(): each for each in names}
    close = get_close_matches(wanted := name.casefold(), folded)
    return [each for key, each in folded.items() if key in close or key in wanted or wanted in key]


def existing_group(archive: Archive, name: object) -> StoredGroup:
    plain = checked_name(name, "group")
    if group := archive.group(plain):
        return group
    names = [each.name for each in archive.groups()]
    known = f"There is {listed(similar(plain, names) or names)}." if names else "Its first grids start it."
    raise InputError(f"There is no group {excerpt(plain)}. {known}")


@contextmanager
def opened_group(name: object, *, writing: bool = False) -> Iterator[StoredGroup]:
    """A group that does not exist makes no archive."""
    with open_archive(archive_file(), writing=writing and archive_file().exists()) as archive:
        yield existing_group(archive, name)


def check_game(group: StoredGroup, game: Game) -> None:
    if group.game_code != game.code:
        raise InputError(
            f"The group {excerpt(group.name)} plays {group.game_code}, not {game.code}. Use another group."
        )


def players_in(shares: Iterable[Share]) -> list[str]:
    return list(dict.fromkeys(share.player for share in shares if share.player))


def player_named(name: object, players: list[str], aliases: Mapping[str, str], where: str) -> str:
    """The player whom somebody means, by any of their names and in any case."""
    plain = aliases.get(plain_name(str(name)), plain_name(str(name)))
    matches = (
        [plain] if plain in players else [each for each in players if each.casefold() == plain.casefold()]
    )
    if len(matches) != 1:
        known = f"Its players are {listed(players)}." if players else "It names no players."
        raise InputError(f"{where} has no player {excerpt(plain)}. {known}")
    return matches[0]


def member_named(group: StoredGroup, name: object) -> str:
    return player_named(name, players_in(group.shares()), group.aliases(), f"The group {excerpt(group.name)}")


def game_of(game: object, group: object = None) -> Game:
    """The game that was asked for, or else the group's, or else English. A group plays one game."""
    asked = None if game is None else game_named(game)
    if group is None:
        return asked or ENGLISH
    with open_archive(archive_file()) as archive:
        stored = archive.group(checked_name(group, "group"))
    if stored and asked:
        check_game(stored, asked)
    return asked or (stored.game if stored else ENGLISH)
