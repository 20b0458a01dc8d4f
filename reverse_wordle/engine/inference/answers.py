"""Checking an answer that somebody claims against that day's grids."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np

from harvest.errors import Note
from harvest.share import Share, SharesByDay
from reverse_wordle.engine.game.patterns import PATTERN, PATTERNS
from reverse_wordle.engine.game.scoring import pattern_table
from reverse_wordle.engine.game.words import WordList
from reverse_wordle.engine.inference.estimator import Estimator
from reverse_wordle.engine.inference.evidence import evidence_of
from reverse_wordle.engine.inference.shortlist import likelihood_ratios
from reverse_wordle.engine.model.parameters import Parameters
from reverse_wordle.report.display import listed

_FAKE_FRACTION = 0.05  # of a day's grids may be impossible under the true answer; tweets have under 1%
_UNLISTED_FRACTION = 0.1  # a generous allowance for grids with a word that an incomplete list lacks
_MISFILED = 0.05  # the odds that a board was put under the wrong day; we have no data, and slips are common
_PARTICLES = 64


def contradicting(words: WordList, answer: str, shares: Sequence[Share]) -> list[tuple[Share, str]]:
    """The shares with a row that no guess gives against the answer, each with the first such row.

    The list is empty if they are few enough to be fakes.
    """
    if not shares:
        return []
    occurs = _occurring(words, answer)
    rows = ((share, next((row for row in share.rows if not occurs[PATTERN[row]]), "")) for share in shares)
    found = [(share, row) for share, row in rows if row]
    unlisted = 0 if words.game.is_complete else max(_UNLISTED_FRACTION * len(shares), 2)
    return found if len(found) > _FAKE_FRACTION * len(shares) + unlisted else []


@lru_cache(maxsize=4096)  # a bot or a page checks the same past days again and again
def _occurring(words: WordList, answer: str) -> bytes:
    """For each pattern, whether some guess gives it."""
    patterns = pattern_table(words.letters, words.letters_of([answer]))[0]
    return bytes(np.bincount(patterns, minlength=PATTERNS) > 0)


@lru_cache(maxsize=4096)
def suits(words: WordList, parameters: Parameters, answer: str, day: int, shares: tuple[Share, ...]) -> bool:
    """Whether the word that somebody won with is likelier that of these grids too than another day's."""
    evidence = evidence_of(shares, None, parameters)
    if not evidence.shares or answer not in words.index:
        return True
    word = np.array([words.index[answer]])
    ratios = likelihood_ratios(Estimator(words, parameters), evidence, day, word, _PARTICLES)
    return bool(ratios.log_likelihood(parameters.mixture)[0] > np.log(_MISFILED))


def credible_answers(
    words: WordList, given: Mapping[int, str], days: SharesByDay
) -> tuple[dict[int, str], list[Note]]:
    """Those of the given answers that can be true, and notes on the others."""
    unlisted = [day for day, word in given.items() if word not in words.index and day in days]
    known = {day: word for day, word in given.items() if word in words.index}
    wrong = [day for day, word in known.items() if contradicting(words, word, days.get(day, []))]
    ignored = {"the word list lacks": unlisted, "that day's grids make impossible": wrong}
    notes = [
        Note(f"Ignored the answer given for day {listed(sorted(which))}, which {reason}.", "bad answers")
        for reason, which in ignored.items()
        if which
    ]
    return {day: word for day, word in known.items() if day not in wrong}, notes
