"""How readily people think of each word, as an opener and later: from their counts, blended to explain grids.

A word's weight is its observed count over the count expected from the clues. The expected counts come from
simulated games, so weights and simulation are improved in turn.
"""

from collections import Counter

import numpy as np
from scipy.optimize import minimize

from harvest.share import MAX_ROWS
from reverse_wordle.engine.game.patterns import PATTERN, PATTERNS, WON
from reverse_wordle.engine.game.scoring import pattern_table
from reverse_wordle.engine.game.words import WordList
from reverse_wordle.engine.kernels.arrays import Flags, Floats, Ints
from reverse_wordle.engine.kernels.bits import BLOCK
from reverse_wordle.engine.kernels.jit import in_parallel
from reverse_wordle.engine.kernels.moves import HARD_KINDS, KIND_AT, TABLE_OF_TURN, TABLES, UNIT, Model
from reverse_wordle.engine.kernels.playing import add_exposure
from reverse_wordle.engine.model.sampling import new_scratch, played_games
from reverse_wordle.engine.model.traits import english_traits, spelling_traits
from reverse_wordle.lab.fitting.classifier import Examples
from reverse_wordle.lab.fitting.corpus import Corpus, GuessCounts

_SPREAD = 0.015  # how far one word's log weight is expected to stray from the trend between eras


def todays_openers(corpus: Corpus) -> Floats:
    """Openers' log weights, without each word's three busiest days, as yesterday's answer or in the news."""
    days: dict[int, Floats] = {}
    for each in corpus.guess_counts:
        days[each.day] = days.get(each.day, 0) + each.counts[0]
    usual = np.sort(np.array(list(days.values())), axis=0)[:-3].mean(axis=0) + 0.3
    return np.asarray(np.log(usual / usual.sum()))


def early_openers(corpus: Corpus, words: WordList, today: Floats) -> Floats:
    """Today's log weights of openers, adjusted until they explain the first rows of the tweets."""
    seen = Counter((share.day, PATTERN[share.rows[0]]) for share in corpus.tweets)
    days = sorted({day for day, _ in seen if day is not None})
    counts = np.array([[seen[day, pattern] for pattern in range(PATTERNS)] for day in days])
    counts[:, WON] = 0
    answers = [words.find(corpus.answers[day]) for day in days]
    patterns = pattern_table(words.letters, words.letters[:, answers])
    traits = np.column_stack([today, spelling_traits(words)])
    traits = (traits - traits.mean(axis=0)) / 20  # on the scale at which the optimiser moves single words

    def log_weights(values: Floats) -> Floats:
        raw = today + traits @ values[len(words) :] + values[: len(words)]
        return np.asarray(raw - np.logaddexp.reduce(raw))

    def loss(values: Floats) -> tuple[float, Floats]:
        weights = np.exp(log_weights(values))
        own = values[: len(words)]
        total = own @ own / (2 * _SPREAD**2)
        slope = np.zeros(len(words))
        for of_day, observed in zip(patterns, counts, strict=True):
            chance = np.bincount(of_day, weights, PATTERNS) + 1e-5
            total -= observed @ np.log(chance)
            slope -= weights * (observed / chance)[of_day]
        slope -= weights * slope.sum()
        return float(total), np.concatenate([slope + own / _SPREAD**2, slope @ traits])

    start = np.zeros(len(words) + traits.shape[1])
    return log_weights(minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 300}).x)


_HARD_MODE_WEIGHT = 0.25  # above its real fraction of games, since its moves are the least ambiguous
_STEADINESS = 0.002  # shrinkage, in expected plays per game over all days: a rarely seen word moves less


def expected_plays(model: Model, games: Ints, patterns: Ints, hard: Flags) -> Floats:
    """The expected count of each word in these games. Shape: [turn, keeps hard mode or strays, word]."""
    exposure = np.zeros((MAX_ROWS, len(model.slot_words)), np.float32)
    add_exposure(model, new_scratch(model), games, patterns, hard, exposure)
    exposure *= np.repeat(model.weights * UNIT, BLOCK)
    slots = model.word_slots[TABLE_OF_TURN]
    return np.asarray(np.stack([exposure[turn][slots[turn]] for turn in range(MAX_ROWS)]) * (slots >= 0))


def _expected(model: Model, day: GuessCounts, games: int, random: np.random.Generator) -> Floats:
    hard = np.full(games, day.hard)
    expected = expected_plays(model, *played_games(model, np.full(games, day.answer), hard, random), hard)
    expected[:, :, day.answer] = 0
    return expected / games


def improved_weights(
    model: Model, log_weights: Floats, days: list[GuessCounts], games: int, seed: int
) -> Floats:
    sums: dict[int, Floats] = {}

    def work(start: int, stop: int) -> None:
        # Both kinds of table can explain a word's count, so it is split in proportion to what they expect.
        both = np.zeros((2, len(TABLES), log_weights.shape[1]))
        for number in range(start, stop):
            day = days[number]
            expected = _expected(model, day, games, np.random.default_rng([seed, number]))
            importance = _HARD_MODE_WEIGHT if day.hard else 1 - _HARD_MODE_WEIGHT
            for turn in range(1, MAX_ROWS):
                of_word = expected[turn].sum(axis=0)
                typed = day.counts[turn] * (of_word.sum() / max(day.counts[turn].sum(), 1))
                both[0, TABLE_OF_TURN[turn]] += importance * expected[turn] * (typed / (of_word + 1e-12))
                both[1, TABLE_OF_TURN[turn]] += importance * expected[turn]
        sums[start] = both

    in_parallel(work, len(days))
    typed, expected = sum(sums[start] for start in sorted(sums))  # type: ignore[misc]
    pooled = (typed.sum(axis=0) + 1e-5) / (expected.sum(axis=0) + 1e-5)
    step = np.log((typed + _STEADINESS * pooled) / (expected + _STEADINESS))
    step[0] = 0
    improved = log_weights + step.clip(-2, 2)
    return np.asarray(improved - np.logaddexp.reduce(improved, axis=1, keepdims=True))


# Drawn words mostly repeat the model that drew them, so a plain step would be far too short.
_STRIDE = 1.8
_RIDGE = 30.0


def ingredients(words: WordList, counted: Floats) -> Floats:
    return np.column_stack([counted.T, spelling_traits(words), english_traits(words)])


def blended(model: Model, log_weights: Floats, traits: Floats, batches: list[Examples]) -> Floats:
    """One Newton step, for each table, of a Poisson regression of the words played on their traits.

    Weights taken straight from counts are too sharp: a word that follows a popular opener on one day looks
    like everyone's favourite. So each table's log weights become a fitted sum of all the counted tables and
    of the words' traits. That is a dozen numbers a table, too few to remember any answer.
    """
    played, expected = np.zeros((2, len(batches), *log_weights.shape))

    def work(start: int, stop: int) -> None:
        for number in range(start, stop):
            games, patterns, hard, answer = batches[number]
            game, turn = np.nonzero(patterns[:, 1:] >= 0)
            tables = TABLE_OF_TURN[turn + 1, (games[game, KIND_AT + turn + 1] >= HARD_KINDS).astype(int)]
            np.add.at(played[number], (tables, games[game, turn + 1]), 1)
            np.add.at(expected[number], TABLE_OF_TURN, expected_plays(model, games, patterns, hard))
            if answer is not None:  # thousands of wins with one word would make its traits everyone's taste
                played[number, :, answer] = expected[number, :, answer] = 0
            expected[number] *= (played[number].sum(axis=1) / (expected[number].sum(axis=1) + 1e-9))[:, None]

    in_parallel(work, len(batches))
    improved = log_weights.astype(float)
    for table in range(1, len(TABLES)):
        observed = played[:, table].sum(axis=0)
        predicted = expected[:, table].sum(axis=0)
        centred = traits - predicted @ traits / predicted.sum()
        curvature = (centred.T * predicted) @ centred + _RIDGE * np.eye(traits.shape[1])
        improved[table] += _STRIDE * centred @ np.linalg.solve(curvature, (observed - predicted) @ centred)
    return np.asarray(improved - np.logaddexp.reduce(improved, axis=1, keepdims=True))
