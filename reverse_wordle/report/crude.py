"""Masking crude words, which nobody wants to see guessed under a relative's name."""

from functools import cache

from reverse_wordle.system.paths import bundled

MASK_NOTE = "A word with stars is a crude one, which we don't spell out."
_EVERY_GAME = "*"


@cache
def _crude_words(game: str) -> frozenset[str]:
    lines = map(str.split, bundled("crude.txt").read_text(encoding="utf-8").splitlines())
    return frozenset(word for code, *words in lines if code in (game, _EVERY_GAME) for word in words)


def masked(word: str, game: str) -> str:
    return word[0].ljust(len(word), "*") if word in _crude_words(game) else word
