"""The shorthand that people type, such as crane=bybbg, turned into what the library takes."""

import re
from collections import defaultdict
from collections.abc import Iterable

from harvest.errors import InputError, excerpt
from harvest.games import Game
from harvest.share import WORD_LENGTH
from reverse_wordle.engine.game.checks import checked_word, plain_word

Typed = Iterable[str] | None


def parse_turn(written: str) -> tuple[str, str]:
    parts = re.split(r"[=:\s]+", written.strip(), maxsplit=1)
    if len(parts) != 2:
        raise InputError(f"{excerpt(written)} is not a guess with its colours, such as crane=bybbg.")
    return parts[0], parts[1]


def parse_turns(written: Typed) -> list[tuple[str, str]]:
    return [parse_turn(part) for each in written or () for part in each.split(",") if part.strip()]


def parse_openers(written: Typed) -> dict[str, str]:
    openers = {}
    for told in written or ():
        name, _, word = told.rpartition("=")
        if not name.strip():
            raise InputError(f"{excerpt(told)} is not a player with an opener, such as NAME=crane.")
        openers[name.strip()] = word
    return openers


def parse_words(written: Typed) -> list[str]:
    return [word for each in written or () for word in each.replace(",", " ").split()]


def parse_places(written: Typed) -> dict[str, list[int]]:
    """From `r=2` or `r=2,4`."""
    return _numbers_by_letter(written, None)


def parse_least_counts(written: Typed) -> dict[str, int]:
    """From `e=2`, or letters that occur."""
    return {letter: max(counts) for letter, counts in _numbers_by_letter(written, "1").items()}


def parse_greatest_counts(written: Typed) -> dict[str, int]:
    """From `e=1`, or letters that do not occur."""
    return {letter: min(counts) for letter, counts in _numbers_by_letter(written, "0").items()}


def _numbers_by_letter(written: Typed, default: str | None) -> dict[str, list[int]]:
    kind, least = ("a place", 1) if default is None else ("a count", 0)
    digit = f"[{least}-{WORD_LENGTH}]"
    item = rf"([^\W\d_]+)(?:[=:]?({digit}(?:,{digit})*))?"
    found: defaultdict[str, list[int]] = defaultdict(list)
    for each in written or ():
        text = plain_word(each)
        items = [(letters, numbers or default or "") for letters, numbers in re.findall(item, text)]
        if re.sub(item, "", text).strip(", ") or not items or not all(numbers for _, numbers in items):
            raise InputError(
                f"{excerpt(each)} is not a letter with {kind} from {least} to {WORD_LENGTH}, such as e=2."
            )
        for letters, numbers in items:
            for letter in letters:
                found[letter] += map(int, numbers.split(","))
    return dict(found)


def require_word(word: str, game: Game, words: str | None) -> None:
    """Raise InputError for a word to check that the game would not take."""
    from reverse_wordle.engine.game.words import load_words  # it loads NumPy

    # A list of the user's own may be a pipe, which can be read only once.
    if words in (None, "nyt", "original"):
        load_words(words, game).accepted(word)
    checked_word(word, game)
