"""How likely each word is to be a day's answer, from its traits and whether it has been one."""

from bisect import bisect_right
from collections.abc import Container, Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache

import numpy as np

from harvest.days import NYT
from harvest.games import ENGLISH
from reverse_wordle.engine.game.words import WordList
from reverse_wordle.engine.kernels.arrays import Floats, Ints
from reverse_wordle.engine.model.parameters import EARLY_ERA_END, Parameters
from reverse_wordle.engine.model.players import is_early, log_weights
from reverse_wordle.engine.model.traits import english_traits, standing
from reverse_wordle.system.paths import bundled

BLOCK_DAYS = 50
UNUSED = -1
LAST_BUNDLED_DAY = 1957  # the last whose answer went into data/history.tsv
MOST_UNKNOWN = 100  # days; so few used words among a few thousand hardly change a verdict


def first_blocks(answers: Mapping[int, str]) -> dict[str, int]:
    """The block in which each word was first the answer. Alphabetical order hides the days."""
    return dict(
        sorted({word: day // BLOCK_DAYS for day, word in sorted(answers.items(), reverse=True)}.items())
    )


def unknown_days(before: int, known: Container[int]) -> list[int]:
    """The earlier days whose answers are neither in the bundled table nor `known`."""
    return [day for day in range(LAST_BUNDLED_DAY + 1, before) if day not in known]


@cache
def bundled_blocks() -> dict[str, int]:
    cells = bundled("history.tsv").read_text(encoding="utf-8").split()[2:]
    return dict(zip(cells[::2], map(int, cells[1::2]), strict=True))


@lru_cache(maxsize=4)
def blocks_of(words: WordList) -> Ints:
    blocks = np.full(len(words), UNUSED)
    for word, block in bundled_blocks().items():
        if word in words.index:
            blocks[words.index[word]] = block
    return blocks


@dataclass(frozen=True)
class History:
    blocks: Ints  # [word]: its first block, or UNUSED
    answers: Mapping[int, int] = field(default_factory=dict)  # by day: told to us, or from sure verdicts

    def before(self, day: int) -> Ints:
        """For each word, the first block in which it was the answer, as far as was known before the day."""
        known = np.where(self.blocks < day // BLOCK_DAYS, self.blocks, UNUSED)
        days, words = (
            np.fromiter(each, int, len(self.answers)) for each in (self.answers, self.answers.values())
        )
        is_news = (days < day) & (known[words] == UNUSED)
        known[words[is_news]] = day
        np.minimum.at(known, words[is_news], days[is_news] // BLOCK_DAYS)
        return known


ERAS = (0, EARLY_ERA_END, 1000, 1500, 1689)  # their first days; on the last, the NYT began to repeat answers
_LEAST_RATE = 0.01  # a header can be wrong, and so can a verdict that we took for sure


def log_total(logs: Floats) -> float:
    """The log of the sum of the exponentials. Many times quicker than logaddexp on a whole word list."""
    top = logs.max(initial=-np.inf)
    return float(top + np.log(np.exp(logs - top).sum())) if np.isfinite(top) else -np.inf


def era_of(day: int) -> int:
    return bisect_right(ERAS, day) - 1


def prior_traits(words: WordList, familiarity: Floats) -> Floats:
    """The prior's features, of shape [word, trait]. `familiarity` is a word's log weight in late turns."""
    # Names such as COLIN are often typed and printed, but setters choose words from a dictionary.
    is_word = True if words.is_in_dictionary is None else words.is_in_dictionary
    typed = np.where(is_word, familiarity, -np.inf)
    printed = np.where(is_word, words.commonness, 0)
    known = [typed.clip(-13, -8), printed.clip(0, 3), printed.clip(3, 5)]
    return np.column_stack([*known, english_traits(words)])


@lru_cache(maxsize=16)
def _appeal(words: WordList, parameters: Parameters, early: bool) -> Floats:
    """Each word's log odds on its side of the original list, which was at first played in random order."""
    outside, inside = (prior_traits(words, log_weights(words, parameters)[-1]) @ parameters.prior_weights.T).T
    return np.asarray(np.where(words.is_original_answer, 0 if early else inside, outside))


def log_prior(words: WordList, parameters: Parameters, day: int | None, used: Ints | None = None) -> Floats:
    """Each word's log prior, which is finite. `used` is each word's first block, from `History.before`."""
    if not words.is_nyt or words.game != ENGLISH:
        # Setters choose words that people know, and care little how common those are.
        logs = words.commonness.clip(1, 3.5) * 1.5 + standing(words)
        return np.asarray(logs - log_total(logs))
    outsiders, repeats = parameters.era_rates[era_of(NYT.today() if day is None else day)].clip(_LEAST_RATE)
    used = np.full(len(words), UNUSED) if used is None else used
    repeated = np.flatnonzero(used != UNUSED)
    logs = _appeal(words, parameters, is_early(day)).copy()
    logs[repeated] = parameters.repeat_power * np.log1p(used[repeated])
    kinds = words.is_original_answer.astype(np.intp)
    kinds[repeated] = 2
    rates = np.array([outsiders, 1 - outsiders - (repeats if len(repeated) else 0), repeats])
    totals = np.bincount(kinds, np.exp(logs, dtype=float), len(rates))
    return np.asarray(logs + np.log(rates / rates[totals > 0].sum() / totals.clip(1e-300))[kinds])
