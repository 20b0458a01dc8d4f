"""Verdicts on random draws of each day's grids, by our method and by two simpler ones."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from harvest.share import Share, SharesByDay
from reverse_wordle.game.patterns import DEFAULT_SCORE_THRESHOLD
from reverse_wordle.inference.eliminator import (
    default_frequency_threshold,
    eliminate,
    row_counts,
    strong_rows,
)
from reverse_wordle.inference.estimator import Estimator
from reverse_wordle.inference.likelihood import Posterior, infer
from reverse_wordle.lab.evaluation.scores import Trial
from reverse_wordle.lab.folds import Fold
from reverse_wordle.model.independent import INDEPENDENT, independent_scores, pattern_odds
from reverse_wordle.model.sampling import patterns_of
from reverse_wordle.model.simulation import random_grid
from reverse_wordle.system import progress

Guess = tuple[str | None, float]  # the first word and its probability
Fakes = str | list[Share] | None  # a kind, or the grids to draw them from
Method = Callable[[Estimator, Sequence[Share], int], Guess]


def first_word(estimator: Estimator, posterior: Posterior) -> Guess:
    if not len(posterior.words):
        return None, 0.0
    return estimator.words.words[posterior.words[0]], float(posterior.probabilities[0])


def by_likelihood(estimator: Estimator, shares: Sequence[Share], day: int) -> Guess:
    return first_word(estimator, infer(estimator, shares, day))


def by_independent_rows(estimator: Estimator, shares: Sequence[Share], day: int) -> Guess:
    rows, table = (
        patterns_of([share.rows for share in shares]),
        pattern_odds(estimator.words, estimator.parameters),
    )
    scores = estimator.prior(day) + independent_scores(table, INDEPENDENT, rows)
    return estimator.words.words[scores.argmax()], float(1 / np.exp(scores - scores.max()).sum())


def by_elimination(estimator: Estimator, shares: Sequence[Share], _day: int) -> Guess:
    counts = row_counts(share.rows for share in shares)
    rows = strong_rows(
        counts, min_count=default_frequency_threshold(len(shares)), min_score=DEFAULT_SCORE_THRESHOLD
    )
    survivors, _ = eliminate(estimator.words, rows, counts)
    return estimator.words.words[survivors[0]], 1 / len(survivors)


METHODS: dict[str, Method] = {
    "likelihood": by_likelihood,
    "rows": by_independent_rows,
    "eliminate": by_elimination,
}


def drawn(
    days: SharesByDay, day: int, size: int, fakes: Fakes, fake_share: float, random: np.random.Generator
) -> list[Share]:
    def sample(shares: list[Share], count: int) -> list[Share]:
        return [shares[at] for at in random.choice(len(shares), count, replace=count > len(shares))]

    count = round(size * fake_share) if fakes else 0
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


def run_draws(
    days: SharesByDay,
    answers: dict[int, str],
    estimator: Estimator,
    folds: list[Fold],
    *,
    size: int,
    draws: int,
    seed: int = 0,
    fakes: Fakes = None,
    fake_share: float = 0.3,
    methods: dict[str, Method] = METHODS,
) -> dict[str, list[Trial]]:
    """Each method's trials, on the same draws from every day that has enough grids and a fold."""
    trials: defaultdict[str, list[Trial]] = defaultdict(list)
    fold_of = {day: next((fold for fold in folds if fold.may_score(day)), None) for day in days}
    plan = [
        (day, fold, draw)
        for day, fold in fold_of.items()
        if fold and day in answers and len(days[day]) >= size
        for draw in range(draws if len(days[day]) > size else 1)
    ]
    for day, fold, draw in progress.track(plan, f"{size} grids"):
        shares = drawn(days, day, size, fakes, fake_share, np.random.default_rng([seed, day, size, draw]))
        for name, method in methods.items():
            word, confidence = method(replace(estimator, parameters=fold.parameters), shares, day)
            trials[name].append(Trial(day, word == answers[day], confidence))
    return dict(trials)
