"""Finding groups and players by the names that people type."""

import os
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from difflib import get_close_matches

from harvest import variables
from harvest.archive.groups import StoredGroup
from harvest.archive.store import Archive, open_archive
from harvest.errors import InputError, excerpt, printable
from harvest.files.records import plain_name
from harvest.games import Game
from reverse_wordle.system.paths import archive_file, config_file

MAX_NAME = 100
_NAMES_LISTED = 8


def checked_name(name: object, of: str) -> str:
    plain = plain_name(printable(name)) if isinstance(name, str) else ""
    if not 0 < len(plain) <= MAX_NAME:
        raise InputError(f"A {of}'s name must be text of 1 to {MAX_NAME} characters.")
    return plain


def listed(names: Collection[str]) -> str:
    more = f" and {len(names) - _NAMES_LISTED} more" * (len(names) > _NAMES_LISTED)
    return ", ".join(map(excerpt, list(names)[:_NAMES_LISTED])) + more


def similar(name: str, names: Collection[str]) -> list[str]:
    folded = {each.casefold(): each for each in names}
    close = get_close_matches(name.casefold(), folded)
    return [
        each
        for key, each in folded.items()
        if key in close or key in name.casefold() or name.casefold() in key
    ]


def existing_group(archive: Archive, name: object) -> StoredGroup:
    plain = checked_name(name, "group")
    if group := archive.group(plain):
        return group
    names = [each.name for each in archive.groups()]
    known = (
        f"There is {listed(similar(plain, names) or names)}."
        if names
        else "Give some grids with --group to start it."
    )
    raise InputError(f"There is no group {excerpt(plain)}. {known}")


@contextmanager
def opened_group(name: object) -> Iterator[StoredGroup]:
    """A group that does not exist makes no archive."""
    with open_archive(archive_file(), writing=archive_file().exists()) as archive:
        yield existing_group(archive, name)


def check_game(group: StoredGroup, game: Game) -> None:
    if group.game_code != game.code:
        raise InputError(
            f"The group {excerpt(group.name)} plays --game {group.game_code}. Use another for {game.code}."
        )


def existing_player(group: StoredGroup, name: object) -> str:
    plain, players = (
        plain_name(str(name)),
        list(dict.fromkeys(share.player for share in group.shares() if share.player)),
    )
    plain = group.aliases().get(plain, plain)
    matches = (
        [plain] if plain in players else [each for each in players if each.casefold() == plain.casefold()]
    )
    if len(matches) != 1:
        known = f"Its players are {listed(players)}." if players else "It names no players."
        raise InputError(f"The group {excerpt(group.name)} has no player {excerpt(plain)}. {known}")
    return matches[0]


def default_group() -> str | None:
    """The settings are slow to load, so they are only if they speak of a group."""
    path = config_file()
    in_file = os.path.isfile(path) and b"group" in path.read_bytes().replace(b"\0", b"").lower()  # noqa: PTH113
    if not in_file and not os.environ.get(variables.variable("group")):
        return None
    from harvest.settings import load_settings

    return load_settings(path).group or None
