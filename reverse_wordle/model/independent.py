"""Ranking every word at once by treating rows as independent. It picks the words worth a closer look."""

import hashlib
from functools import lru_cache
from pathlib import Path

import numpy as np

from harvest.share import MAX_ROWS, WORD_LENGTH
from reverse_wordle.game.patterns import PATTERNS, ROW, WON
from reverse_wordle.game.scoring import pattern_table
from reverse_wordle.game.words import WordList
from reverse_wordle.kernels.arrays import Floats, Ints
from reverse_wordle.kernels.independent import add_pattern_weights
from reverse_wordle.kernels.jit import in_parallel
from reverse_wordle.kernels.particles import Grids
from reverse_wordle.model.parameters import Parameters
from reverse_wordle.model.players import log_weights
from reverse_wordle.system import cache, progress

_TABLES = [0, 1, 5]  # openers, second words, later words
_FLOOR = 0.02  # of a row's mean weight: what an impossible row, so a fake, still gets
STEP = 1 / 16  # logs are kept as bytes
_CHUNK = 256
_GREENS = np.array([row.count("g") for row in ROW])
_LEVELS = WORD_LENGTH + 1  # of greens in a row
_TRAITS = _LEVELS  # of an answer: how crowded it is by words with 0 to 4 greens, and how familiar
_FIRST_TRAIT = len(_TABLES) * PATTERNS
# A row's coefficient goes by its turn, its greens and whether it gained one; a trait's by the grid's length.
_ROW_COEFFICIENTS = len(_TABLES) * _LEVELS * 2
COEFFICIENTS = _ROW_COEFFICIENTS + (MAX_ROWS + 1) * _TRAITS
INDEPENDENT = np.where(np.arange(COEFFICIENTS) < _ROW_COEFFICIENTS, 1.0, 0.0)  # the plain product over rows


@lru_cache(maxsize=4)
def pattern_odds(words: WordList, parameters: Parameters) -> Ints:
    """[line, answer]. A line a table and pattern: how much likelier than usual that row is. Then traits."""
    weights = np.exp(log_weights(words, parameters)[_TABLES]).T.astype(np.float32, order="C")
    # The code counts too, so that no change to it can meet a table that an older version left.
    recipe = repr((_TABLES, _FLOOR, STEP, _TRAITS)).encode() + Path(__file__).read_bytes()
    name = (
        f"odds-{hashlib.sha256(recipe + words.letters.tobytes() + weights.tobytes()).hexdigest()[:20]}.table"
    )
    if (stored := cache.load(name)) is not None:
        return np.frombuffer(stored, np.int8).reshape(-1, len(words))
    progress.announce("Tabulating this word list. This happens once.")
    sums = np.zeros((len(words), PATTERNS, len(_TABLES)), np.float32)

    def work(start: int, stop: int) -> None:
        for first in range(start, stop, _CHUNK):
            part = slice(first, min(first + _CHUNK, stop))
            add_pattern_weights(pattern_table(words.letters, words.letters[:, part]), weights, sums[part])

    in_parallel(work, len(words), grain=_CHUNK)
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
    """The terms of each grid's score: which grid, which line of the table, which coefficient."""
    grid, turn = np.nonzero(patterns >= 0)
    pattern, table = patterns[grid, turn], np.minimum(turn, len(_TABLES) - 1)
    gained = (turn == 0) | (_GREENS[pattern] > _GREENS[patterns[grid, turn - 1]])
    of_grid, trait = np.divmod(np.arange(len(patterns) * _TRAITS), _TRAITS)
    misses = ((patterns >= 0) & (patterns != WON)).sum(axis=1)
    return (
        np.concatenate([grid, of_grid]),
        np.concatenate([table * PATTERNS + pattern, _FIRST_TRAIT + trait]),
        np.concatenate(
            [
                (table * _LEVELS + _GREENS[pattern]) * 2 + gained,
                _ROW_COEFFICIENTS + misses[of_grid] * _TRAITS + trait,
            ]
        ),
    )


def independent_scores(table: Ints, coefficients: Floats, patterns: Ints, votes: Floats) -> Floats:
    """Each word's log likelihood, up to a constant, of these grids ([grid, turn]) with these votes."""
    grid, line, coefficient = terms(patterns)
    totals = (np.bincount(line, votes[grid] * coefficients[coefficient]) * STEP).astype(np.float32)
    scores = np.zeros(table.shape[1], np.float32)
    for used in np.flatnonzero(totals):
        scores += table[used] * totals[used]
    return scores.astype(float)


def habit_scores(words: WordList, parameters: Parameters, grids: Grids) -> Floats:
    """[grid, word]: what the players' own openers add to `independent_scores`."""
    table, scores = pattern_odds(words, parameters), np.zeros((len(grids.hard), len(words)), np.float32)
    for grid, row in enumerate(grids.patterns[:, 0]):
        favour, same_opener = grids.favour[grid, 0].astype(np.float32), float(grids.same_opener[grid])
        anyones = np.exp(table[row] * np.float32(STEP) + parameters.junk_chain[0, 0, row])
        gives_row = pattern_table(words.letters[:, grids.favourites[grid, 0]], words.letters) == row
        own = (1 - favour.sum()) * anyones + gives_row @ favour
        scores[grid] = np.log(((1 - same_opener) * own + same_opener) / anyones)
    return scores
