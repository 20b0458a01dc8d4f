"""The names of groups and players, as people type them."""

import hashlib
from collections.abc import Collection, Mapping
from difflib import get_close_matches

from harvest.errors import InputError, excerpt, printable
from harvest.names import folded, plain_name, visible
from reverse_wordle.archive.database import storable
from reverse_wordle.report.display import listed

MAX_NAME = 100


def checked_name(name: object, of: str) -> str:
    plain = plain_name(printable(name)) if isinstance(name, str) else ""
    if not visible(plain) or len(plain) > MAX_NAME:
        raise InputError(f"A {of}'s name must be text of 1 to {MAX_NAME} characters.")
    return plain


def similar(name: str, names: Collection[str]) -> list[str]:
    keys = {each.casefold(): each for each in names}
    close = get_close_matches(wanted := name.casefold(), keys)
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


def shortened(name: str) -> str:
    """A name that can be shown, within the limit. A hash keeps two long names with the same start apart."""
    if len(plain := plain_name(printable(storable(name)))) <= MAX_NAME:
        return plain if visible(plain) else "Somebody"
    return f"{plain[: MAX_NAME - 5]}…{hashlib.sha256(plain.encode()).hexdigest()[:4]}"


def question_id(topic: str, *facts: object) -> str:
    """It depends only on what is asked about, and so is the same in every tab and in a backup."""
    return f"{topic}-{hashlib.sha256(ascii(facts).encode()).hexdigest()[:12]}"
