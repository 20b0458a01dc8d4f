"""What `evaluate` does: whole runs over draws of grids, or over groups' days.

Each verdict takes the users' path through `open_group`.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from harvest.errors import InputError
from harvest.reading import Reading
from harvest.share import Share, SharesByDay
from reverse_wordle.engine.inference.day import KnownDay
from reverse_wordle.engine.options import DEFAULTS, Options
from reverse_wordle.groups.day import Day, every_day
from reverse_wordle.groups.group import Group
from reverse_wordle.groups.opening import open_group
from reverse_wordle.lab.evaluation.draws import METHODS, Fakes, by_likelihood, drawn
from reverse_wordle.lab.evaluation.scores import Trial
from reverse_wordle.lab.folds import Fold, folds_for
from reverse_wordle.system import progress

FEWEST_GRIDS = 3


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
