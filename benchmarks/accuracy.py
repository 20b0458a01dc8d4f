"""First place and calibration: python benchmarks/accuracy.py DATA_FOLDER FOLDS_FOLDER [PART...]"""

import numpy as np

from data import FOLDS, GROUPS, REDDIT, fold_of, report, run, scored, trial
from harvest.reading import Reading
from reverse_wordle.lab.evaluation.runs import Trial, group_days
from reverse_wordle.lab.fitting.calibration import sample


def reddit() -> None:
    random = np.random.default_rng(0)
    for size, draws in [(1, 1), (2, 1), (3, 2), (5, 3), (10, 2)]:
        drawn = [(sample(shares, size, random), day) for day, shares in REDDIT.items() for _ in range(draws)]
        report(f"Reddit, {size} grids", [trial(*each) for each in drawn])


def groups(all_days: bool = False) -> None:
    """Each day as a remembered group's morning, as in `evaluate --chat past`, by how many posted."""
    for name, days in GROUPS.items():
        by_size: dict[int, list[Trial]] = {1: [], 2: [], 3: []}
        reading = Reading(name, [share for shares in days.values() for share in shares])
        for known in group_days(reading, FOLDS, all_days=all_days):
            by_size[min(len(known.shares), 3)].append(scored(known))
        for size, trials in by_size.items():
            report(f"{name}, {size}{' or more' * (size == 3)} friends" + ", all days" * all_days, trials)


def whole_chats() -> None:
    groups(all_days=True)


def nameless() -> None:
    random = np.random.default_rng(0)
    for name, days in GROUPS.items():
        drawn = [
            (sample(shares, 3, random), day)
            for day, shares in days.items()
            if len(shares) >= 3 and fold_of(day, name)
        ]
        report(
            f"{name}, three nameless grids", [trial(*each, name) for each in drawn[:: 1 + len(drawn) // 300]]
        )


if __name__ == "__main__":
    run([reddit, groups, whole_chats, nameless])
