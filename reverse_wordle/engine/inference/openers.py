"""The words that a crowd likely opened with."""

from dataclasses import asdict, dataclass

import numpy as np

from reverse_wordle.engine.game.patterns import PATTERN, PATTERNS
from reverse_wordle.engine.game.scoring import pattern_table
from reverse_wordle.engine.inference.day import KnownDay
from reverse_wordle.engine.model.favourites import likeliest
from reverse_wordle.engine.model.players import is_early, usual_words
from reverse_wordle.report.crude import masked
from reverse_wordle.report.display import Listed, percent, rounded


@dataclass(frozen=True, repr=False)
class Opener(Listed):
    """A word, and the fraction of the day's players who likely opened with it."""

    word: str
    fraction: float
    game: str = "en"

    def as_json(self) -> dict[str, object]:
        return asdict(self)

    def _line(self) -> dict[str, object]:
        return {"Opener": masked(self.word, self.game), "Players": percent(self.fraction)}


def likely_openers(known: KnownDay, answer: int, top: int) -> list[Opener]:
    """Each first row is shared out among the words that give it, by how often people open with those."""
    words = known.estimator.words
    usual = usual_words(words, known.estimator.parameters, is_early(known.day)).openers
    gives = pattern_table(words.letters, words.letters[:, [answer]])[0]
    seen = np.bincount([PATTERN[share.rows[0]] for share in known.shares], minlength=PATTERNS)
    fractions = usual / np.bincount(gives, usual)[gives] * seen[gives] / len(known.shares)
    fractions[answer] = 0  # a win in one is mostly a cheat, and would name the answer
    best = [at for at in likeliest(fractions, top) if fractions[at]]
    return [Opener(words.words[at], rounded(fractions[at]), words.game.code) for at in best]
