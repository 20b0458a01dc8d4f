"""The cheap model, which treats rows as independent. It ranks every word, to pick those worth evaluating."""

import hashlib
from functools import lru_cache
from pathlib import Path

import numpy as np

from harvest.share import MAX_ROWS, WORD_LENGTH
from reverse_wordle.engine.game.patterns import PATTERNS, ROW, WON
from reverse_wordle.engine.game.scoring import pattern_table, pattern_weights
from reverse_wordle.engine.game.words import WordList
from reverse_wordle.engine.kernels.arrays import Floats, Ints, Patterns
from reverse_wordle.engine.kernels.particles import Grids
from reverse_wordle.engine.model.parameters import EARLY_ERA_END, Parameters
from reverse_wordle.engine.model.players import log_weights
from reverse_wordle.engine.model.prior import log_prior
from reverse_wordle.system import cache

_TABLES = [0, 1, 5]  # openers, second words, later words
_FLOOR = 0.02  # the fraction of a row's mean weight that it keeps where it is impossible, since fakes occur
STEP = 1 / 16  # logs are stored as bytes, in units of this
_FAINT = 0.01  # a favourite opener with a lower chance than this is skipped, to save time
_TYPICAL = 1000  # the number of answers over which a grid's odds are averaged
_GREENS = np.array([row.count("g") for row in ROW])
_LEVELS = WORD_LENGTH + 1  # a row has 0 to 5 greens
_TRAITS = _LEVELS  # an answer's traits: the weight of the words that give it 0 to 4 greens, and its own
_FIRST_TRAIT = len(_TABLES) * PATTERNS
# Rows have a coefficient by turn, greens and whether a green was gained. Traits have one by grid length.
_ROW_COEFFICIENTS = len(_TABLES) * _LEVELS * 2
COEFFICIENTS = _ROW_COEFFICIENTS + (MAX_ROWS + 1) * _TRAITS
INDEPENDENT = np.where(np.arange(COEFFICIENTS) < _ROW_COEFFICIENTS, 1.0, 0.0)  # the plain product over rows


@lru_cache(maxsize=4)
def pattern_odds(words: WordList, parameters: Parameters) -> Ints:
    """Log likelihood ratios, with a line for each table and pattern, then traits. Shape: [line, answer]."""
    weights = np.exp(log_weights(words, parameters)[_TABLES]).T.astype(np.float32, order="C")
    # The digest covers this file too, so that changed code never loads a table from an older version.
    recipe = repr((_TABLES, _FLOOR, STEP, _TRAITS)).encode() + Path(__file__).read_bytes()
    digest = hashlib.sha256(recipe + words.letters.tobytes() + weights.tobytes()).hexdigest()
    name = f"odds-{digest[:20]}.table"
    if (stored := cache.load(name)) is not None:
        return np.frombuffer(stored, np.int8).reshape(-1, len(words))
    sums = pattern_weights(words, weights)
    crowds = [sums[:, greens == _GREENS, -1].sum(axis=1) for greens in range(_LEVELS)]
    lines = np.vstack([sums.T.reshape(-1, len(words)), *crowds])
    lines /= lines.mean(axis=1, keepdims=True) + 1e-30
    lines += _FLOOR
    np.log(lines, out=lines)
    lines[WON:_FIRST_TRAIT:PATTERNS] = 0
    lines /= STEP
    table = lines.round(out=lines).clip(-127, 127, out=lines).astype(np.int8, order="C")
    cache.store(name, table.tobytes())
    return table


def terms(patterns: Ints) -> tuple[Ints, Ints, Ints]:
    """The terms of the grids' scores, as three arrays: each term's grid, table line and coefficient."""
    grid, turn = np.nonzero(patterns >= 0)
    pattern = patterns[grid, turn]
    table = np.minimum(turn, len(_TABLES) - 1)
    gained = (turn == 0) | (_GREENS[pattern] > _GREENS[patterns[grid, turn - 1]])
    of_grid, trait = np.divmod(np.arange(len(patterns) * _TRAITS), _TRAITS)
    misses = ((patterns >= 0) & (patterns != WON)).sum(axis=1)
    lines = np.concatenate([table * PATTERNS + pattern, _FIRST_TRAIT + trait])
    row_coefficients = (table * _LEVELS + _GREENS[pattern]) * 2 + gained
    trait_coefficients = _ROW_COEFFICIENTS + misses[of_grid] * _TRAITS + trait
    return np.concatenate([grid, of_grid]), lines, np.concatenate([row_coefficients, trait_coefficients])


def independent_scores(table: Ints, coefficients: Floats, patterns: Ints) -> Floats:
    """Each word's log likelihood, up to a constant. `patterns` has shape [grid, turn]."""
    _, line, coefficient = terms(patterns)
    totals = (np.bincount(line, coefficients[coefficient]) * STEP).astype(np.float32)
    scores = np.zeros(table.shape[1], np.float32)
    for used in np.flatnonzero(totals):
        scores += table[used] * totals[used]
    return scores.astype(float)


class RowModel:
    """The cheap model, prepared to score any answers against these grids."""

    def __init__(self, words: WordList, parameters: Parameters, grids: Grids) -> None:
        self._words = words
        self._grids = grids
        self._table = pattern_odds(words, parameters)
        grid, line, coefficient = terms(grids.patterns)
        lines, place = np.unique(line, return_inverse=True)
        self._terms = self._table[lines]
        self._first_rows = self._table[grids.patterns[:, 0]]
        self._coefficients = np.zeros((len(grids.hard), len(lines)), np.float32)
        np.add.at(self._coefficients, (grid, place), parameters.row_coefficients[coefficient] * STEP)
        self._usual_first_rows = np.exp(parameters.junk_chain[0, 0, grids.patterns[:, 0], None])
        self._means = self._odds(_typical_answers(words, parameters)).mean(axis=1, keepdims=True)

    def _odds(self, answers: Ints | slice) -> Floats:
        return np.asarray(np.exp(self._coefficients @ self._terms[:, answers].astype(np.float32)))

    def chances(self, answers: Ints | slice) -> tuple[Floats, Floats]:
        """Likelihood ratios to a typical answer, and the first rows' chances. Shapes: [answer, grid].

        They are worked out a grid at a time, since NumPy is quickest along many answers.
        """
        grids = self._grids
        favour = self._grids.favour[:, 0].astype(np.float32)
        favour[favour <= _FAINT] = 0
        anyones = np.exp(self._first_rows[:, answers] * np.float32(STEP)) * self._usual_first_rows
        own = anyones * (1 - favour.sum(axis=1, keepdims=True))
        for grid, place in zip(*np.nonzero(favour), strict=True):
            gives = _patterns_of(self._words, grids.favourites[grid, 0, place])[answers] == int(
                grids.patterns[grid, 0]
            )
            own[grid] += gives * favour[grid, place]
        same = grids.same_opener[:, None].astype(np.float32)
        own = (1 - same) * own + same
        usual = self._means * (1 - same + same / self._usual_first_rows)
        return (self._odds(answers) * own / (anyones * usual)).T, own.T


@lru_cache(maxsize=256)
def _patterns_of(words: WordList, guess: int) -> Patterns:
    return pattern_table(words.letters[:, [guess]], words.letters)[:, 0]


@lru_cache(maxsize=16)
def _typical_answers(words: WordList, parameters: Parameters) -> Ints:
    """Answers at evenly spaced quantiles of the prior."""
    totals = np.exp(log_prior(words, parameters, EARLY_ERA_END)).cumsum()
    return np.searchsorted(totals[:-1], (np.arange(_TYPICAL) + 0.5) / _TYPICAL)
