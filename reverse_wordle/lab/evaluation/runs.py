"""What `evaluate` does: whole runs over draws of grids, or over groups' days."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from harvest.errors import InputError
from harvest.share import Reading, SharesByDay
from reverse_wordle.inference.options import Options
from reverse_wordle.inference.selection import chosen_days
from reverse_wordle.lab.datasets import group_readings
from reverse_wordle.lab.evaluation.draws import Fakes, run_draws
from reverse_wordle.lab.evaluation.groups import FEWEST_GRIDS, run_group
from reverse_wordle.lab.evaluation.scores import Trial
from reverse_wordle.lab.folds import folds_for, load_folds


def by_day(reading: Reading) -> SharesByDay:
    return {each.day: each.shares for each in chosen_days(reading, all_days=True) if each.day is not None}


def evaluate_draws(
    reading: Reading,
    answers: dict[int, str],
    options: Options,
    folds: Path | None,
    *,
    sizes: Sequence[int],
    draws: int,
    seed: int,
    fakes: Fakes,
) -> dict[int, dict[str, list[Trial]]]:
    """Trials by size and method."""
    days, fits = by_day(reading), load_folds(folds, options.estimator.parameters)
    if fakes in ("other-day", "copies") and len(days) < 2:
        raise InputError(f"--fakes {fakes} needs grids of at least two days.")
    if fakes == []:
        raise InputError("--fakes-from holds no Wordle grids.")
    results = (
        (
            size,
            run_draws(days, answers, options.estimator, fits, size=size, draws=draws, seed=seed, fakes=fakes),
        )
        for size in sizes
    )
    by_size = {size: trials for size, trials in results if trials}
    if not by_size:
        raise InputError(f"No day has both a known answer and {sizes[0]} grids. Try smaller --sizes.")
    return by_size


def evaluate_groups(
    paths: list[str], answers: dict[int, str], options: Options, folds: Path | None, *, hindsight: bool
) -> Iterator[tuple[str, list[Trial]]]:
    fits = load_folds(folds, options.estimator.parameters)
    for reading in group_readings(paths):
        name = reading.source
        trials = run_group(
            by_day(reading), answers, options.estimator, folds_for(fits, name), hindsight=hindsight
        )
        if not trials:
            raise InputError(f"{name} has no day with both a known answer and {FEWEST_GRIDS} grids.")
        yield name, trials
