"""One spelling for a word, however it was typed."""

from unicodedata import category, normalize

from harvest.errors import InputError, excerpt
from harvest.games import ENGLISH, Game
from harvest.share import WORD_LENGTH


def plain_word(word: str) -> str:
    # Python lowers the Turkish İ to two characters.
    return normalize("NFC", word.strip().replace("İ", "i").lower())


def is_word(word: str) -> bool:
    return len(word) == WORD_LENGTH and all(category(letter)[0] in "LM" for letter in word)


def checked_word(word: object, game: Game = ENGLISH) -> str:
    spelt = game.spelling(plain_word(word)) if isinstance(word, str) else ""
    if not is_word(spelt):
        raise InputError(f"{excerpt(str(word))} is not a word of five letters.")
    return spelt
