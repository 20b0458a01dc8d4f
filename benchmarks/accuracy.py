"""First place and calibration: python benchmarks/accuracy.py DATA_FOLDER FOLDS_FOLDER [PART...]"""

import numpy as np

from data import CORPUS, GROUPS, REDDIT, estimator_of, report, run, trial
from reverse_wordle.inference.likelihood import infer
from reverse_wordle.inference.studies import study_before
from reverse_wordle.inference.study import Knowledge, infer_all
from reverse_wordle.lab.evaluation.draws import first_word
from reverse_wordle.lab.evaluation.scores import Trial
from reverse_wordle.lab.hard_cases import sample


def reddit() -> None:
    random = np.random.default_rng(0)
    for size, draws in [(1, 1), (2, 1), (3, 2), (5, 3), (10, 2)]:
        drawn = [(sample(shares, size, random), day) for day, shares in REDDIT.items() for _ in range(draws)]
        report(f"Reddit, {size} grids", [trial(*each) for each in drawn])


def groups() -> None:
    """Each day from those before it, as `evaluate --chat past` does, by how many friends posted."""
    for name, days in GROUPS.items():
        by_size: dict[int, list[Trial]] = {1: [], 2: [], 3: []}

        def estimator_on(day: int, name: str = name):
            return estimator_of(day, name) or estimator_of(0, name)

        for day, estimator, posterior, _ in infer_all(days, estimator_on, Knowledge(), hindsight=False):
            word, confidence = first_word(estimator, posterior)
            if estimator_of(day, name):
                by_size[min(len(days[day]), 3)].append(Trial(day, word == CORPUS.answers[day], confidence))
        for size, trials in by_size.items():
            report(f"{name}, {size}{' or more' * (size == 3)} friends", trials)


def nameless() -> None:
    random = np.random.default_rng(0)
    for name, days in GROUPS.items():
        drawn = [
            (sample(shares, 3, random), day)
            for day, shares in days.items()
            if len(shares) >= 3 and estimator_of(day, name)
        ]
        report(
            f"{name}, three nameless grids", [trial(*each, name) for each in drawn[:: 1 + len(drawn) // 300]]
        )


def one_day() -> None:
    """As `guess` does it for one day, with a fresh study of the days before."""
    for name, days in GROUPS.items():
        scored, trials = [day for day in days if len(days[day]) >= 3 and estimator_of(day, name)], []
        for day in scored[:: len(scored) // 30]:
            estimator = estimator_of(day, name)
            study = study_before(day, days, estimator, Knowledge())
            posterior = infer(study.informed(estimator), days[day], day, study.grids(days[day], day))
            word, confidence = first_word(estimator, posterior)
            trials.append(Trial(day, word == CORPUS.answers[day], confidence))
        report(f"{name}, a sample of single days", trials)


if __name__ == "__main__":
    run([reddit, groups, nameless, one_day])
