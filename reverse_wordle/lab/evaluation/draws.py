"""Random draws of a day's grids, and the word that our method and two simpler ones put first."""

import numpy as np

from harvest.share import Share, SharesByDay
from reverse_wordle.engine.game.patterns import DEFAULT_SCORE_THRESHOLD
from reverse_wordle.engine.inference.day import KnownDay
from reverse_wordle.engine.inference.eliminator import (
    default_frequency_threshold,
    eliminate,
    row_counts,
    strong_rows,
)
from reverse_wordle.engine.model.independent import INDEPENDENT, independent_scores, pattern_odds
from reverse_wordle.engine.model.sampling import patterns_of
from reverse_wordle.engine.model.simulation import random_grid

_FAKE_FRACTION = 0.3
Guess = tuple[str | None, float]  # the first word and its probability
Fakes = str | list[Share] | None  # a kind, or the grids to draw them from


def by_likelihood(known: KnownDay) -> Guess:
    words, probabilities = known.posterior[:2]
    return (known.estimator.words.words[words[0]], float(probabilities[0])) if len(words) else (None, 0.0)


def by_independent_rows(known: KnownDay) -> Guess:
    estimator, rows = known.estimator, patterns_of([share.rows for share in known.shares])
    table = pattern_odds(estimator.words, estimator.parameters)
    scores = estimator.prior(known.day) + independent_scores(table, INDEPENDENT, rows)
    return estimator.words.words[scores.argmax()], float(1 / np.exp(scores - scores.max()).sum())


def by_elimination(known: KnownDay) -> Guess:
    counts, least = (
        row_counts(share.rows for share in known.shares),
        default_frequency_threshold(len(known.shares)),
    )
    rows = strong_rows(counts, min_count=least, min_score=DEFAULT_SCORE_THRESHOLD)
    survivors, _ = eliminate(known.estimator.words, rows, counts)
    return known.estimator.words.words[survivors[0]], 1 / len(survivors)


METHODS = {"likelihood": by_likelihood, "rows": by_independent_rows, "eliminate": by_elimination}


def drawn(days: SharesByDay, day: int, size: int, fakes: Fakes, random: np.random.Generator) -> list[Share]:
    def sample(shares: list[Share], count: int) -> list[Share]:
        return [shares[at] for at in random.choice(len(shares), count, replace=count > len(shares))]

    count = round(size * _FAKE_FRACTION) if fakes else 0
    real = sample(days[day], size - count)
    if isinstance(fakes, list):
        return real + sample(fakes, count)
    if fakes == "random":
        return real + [Share(day, random_grid(random)) for _ in range(count)]
    if not count:
        return real
    # The hardest fake to see through is a real grid of another word.
    other = days[int(random.choice([each for each in days if each != day]))]
    return real + (sample(other, 1) * count if fakes == "copies" else sample(other, count))
