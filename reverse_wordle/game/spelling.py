"""One spelling for a word, however it was typed."""

from unicodedata import category, normalize

from harvest.errors import InputError, excerpt
from harvest.share import WORD_LENGTH


def plain_word(word: str) -> str:
    # Python lowers the Turkish İ to two characters.
    return normalize("NFC", word.strip().replace("İ", "i").lower())


def is_word(word: str) -> bool:
    return len(word) == WORD_LENGTH and all(category(letter)[0] in "LM" for letter in word)


def checked_word(word: object) -> str:
    if not isinstance(word, str) or not is_word(plain_word(word)):
        raise InputError(f"{excerpt(str(word))} is not a word of five letters.")
    return plain_word(word)
