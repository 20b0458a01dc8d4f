"""What `evaluate` does: runs over draws of grids or over groups' days, and their accuracy and calibration.

Each verdict takes the users' path through `open_group`.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from harvest.errors import InputError
from harvest.reading import Reading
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
from reverse_wordle.engine.options import DEFAULTS, Options
from reverse_wordle.groups.day import Day, every_day
from reverse_wordle.groups.group import Group
from reverse_wordle.groups.opening import open_group
from reverse_wordle.lab.folds import Fold, folds_for
from reverse_wordle.system import progress

FEWEST_GRIDS = 3  # on a group's day that is scored
_BINS = 10
_FAKE_FRACTION = 0.3
Guess = tuple[str | None, float]  # the first word and its probability
Fakes = str | list[Share] | None  # a kind, or the grids to draw them from


class Trial(NamedTuple):
    day: int
    right: bool
    confidence: float


class Bin(NamedTuple):
    confidence: float
    accuracy: float
    verdicts: int


def accuracy_by_day(trials: Sequence[Trial]) -> dict[int, float]:
    by_day: defaultdict[int, list[bool]] = defaultdict(list)
    for trial in trials:
        by_day[trial.day].append(trial.right)
    return {day: fmean(rights) for day, rights in sorted(by_day.items())}


def accuracy(trials: Sequence[Trial]) -> float:
    """Averaged over days."""
    return fmean(accuracy_by_day(trials).values())


def reliability(trials: Sequence[Trial]) -> list[Bin]:
    bins: defaultdict[int, list[Trial]] = defaultdict(list)
    for trial in trials:
        bins[min(int(trial.confidence * _BINS), _BINS - 1)].append(trial)
    return [
        Bin(fmean(trial.confidence for trial in held), fmean(trial.right for trial in held), len(held))
        for _, held in sorted(bins.items())
    ]


def calibration(trials: Sequence[Trial]) -> dict[str, Any]:
    """The expected calibration error over ten equal bins, and how the surest verdicts fared."""
    gaps = (abs(each.confidence - each.accuracy) * each.verdicts for each in reliability(trials))
    error = sum(gaps) / len(trials)
    summary: dict[str, Any] = {"verdicts": len(trials), "calibration_error": round(error, 4)}
    for level in (90, 99):
        sure = [trial.right for trial in trials if trial.confidence >= level / 100]
        summary[f"given_{level}"] = len(sure)
        summary[f"right_given_{level}"] = round(fmean(sure), 4) if sure else None
    return summary


def by_likelihood(known: KnownDay) -> Guess:
    words, probabilities = known.posterior[:2]
    return (known.estimator.words.words[words[0]], float(probabilities[0])) if len(words) else (None, 0.0)


def by_independent_rows(known: KnownDay) -> Guess:
    estimator = known.estimator
    rows = patterns_of([share.rows for share in known.shares])
    table = pattern_odds(estimator.words, estimator.parameters)
    scores = estimator.prior(known.day) + independent_scores(table, INDEPENDENT, rows)
    return estimator.words.words[scores.argmax()], float(1 / np.exp(scores - scores.max()).sum())


def by_elimination(known: KnownDay) -> Guess:
    counts = row_counts(share.rows for share in known.shares)
    least = default_frequency_threshold(len(known.shares))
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


def by_day(reading: Reading) -> SharesByDay:
    with open_group(reading) as opened:
        opened.require_grids()
        return opened.grids


def strangers(shares: list[Share], day: int, fold: Fold, options: Options = DEFAULTS) -> KnownDay:
    with open_group(Reading("A draw"), options=replace(options, model=fold.parameters)) as opened:
        opened.strangers = {day: shares}
        return opened.day(day).known


def group_under(reading: Reading, fold: Fold, options: Options = DEFAULTS) -> Group:
    with open_group(reading, options=replace(options, model=fold.parameters)) as opened:
        return opened


def evaluate_draws(
    days: SharesByDay,
    answers: dict[int, str],
    folds: list[Fold],
    *,
    sizes: Sequence[int],
    draws: int,
    seed: int,
    fakes: Fakes,
    options: Options,
) -> dict[int, dict[str, list[Trial]]]:
    """Trials by size and method, on the same draws from every day that has enough grids and a fold."""
    if fakes in ("other-day", "copies") and len(days) < 2:
        raise InputError(f"Fakes of the kind {fakes} need grids of at least two days.")
    if fakes == []:
        raise InputError("The file of fakes holds no Wordle grids.")
    trials: dict[int, dict[str, list[Trial]]] = {}
    for size, day in progress.track(list(product(sizes, days)), "Drawing"):
        fold = next((fold for fold in folds if fold.may_score(day)), None)
        if fold is None or day not in answers or len(days[day]) < size:
            continue
        for draw in range(draws if len(days[day]) > size else 1):
            shares = drawn(days, day, size, fakes, np.random.default_rng([seed, day, size, draw]))
            known = strangers(shares, day, fold, options)
            for name, method in METHODS.items():
                word, confidence = method(known)
                trial = Trial(day, word == answers[day], confidence)
                trials.setdefault(size, defaultdict(list))[name].append(trial)
    if not trials:
        raise InputError(f"No day has both a known answer and {sizes[0]} grids.", "sizes")
    return trials


def group_days(
    reading: Reading, folds: list[Fold], *, all_days: bool, options: Options = DEFAULTS
) -> Iterator[KnownDay]:
    """The days that some fold left out: as a remembered group's mornings, or as one run over all days."""
    for fold in folds_for(folds, reading.source):
        group = group_under(reading, fold, options)
        mornings = (Day(group, day) for day in progress.track(list(group.grids), "Days"))
        every = every_day(group) if all_days else mornings
        yield from (each.known for each in every if fold.may_score(each.number))


def evaluate_group(
    reading: Reading,
    answers: dict[int, str],
    folds: list[Fold],
    *,
    all_days: bool,
    options: Options = DEFAULTS,
) -> list[Trial]:
    trials = {}
    for known in group_days(reading, folds, all_days=all_days, options=options):
        if known.day in answers and len(known.shares) >= FEWEST_GRIDS and known.day not in trials:
            word, confidence = by_likelihood(known)
            trials[known.day] = Trial(known.day, word == answers[known.day], confidence)
    if not trials:
        raise InputError(f"{reading.source} has no day with both a known answer and {FEWEST_GRIDS} grids.")
    return list(trials.values())
