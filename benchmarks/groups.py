"""Remembered groups: python benchmarks/groups.py DATA_FOLDER FOLDS_FOLDER [PART...]"""

import os
import tempfile
import time
from pathlib import Path

from timing import COMMAND, IMPORT_NUMBA, process_cost

import reverse_wordle
from data import CORPUS, GROUPS, estimator_of, report, run
from harvest.share import render
from reverse_wordle.inference.likelihood import infer
from reverse_wordle.inference.study import Knowledge, Study
from reverse_wordle.lab.evaluation.draws import first_word
from reverse_wordle.lab.evaluation.scores import Trial


def mornings() -> None:
    """The steps that `guess --group` takes each morning after the first 100 days, with names and without."""
    for name, days in GROUPS.items():
        study, trials = Study(estimator_of(0, name), Knowledge()), {"named": [], "nameless": []}
        for number, (day, shares) in enumerate(list(days.items())[:350]):
            estimator = estimator_of(day, name)
            if estimator and number >= 100 and len(shares) >= 3:
                for kind, given in [
                    ("named", shares),
                    ("nameless", [each._replace(player=None) for each in shares]),
                ]:
                    word, confidence = first_word(
                        estimator, infer(study.informed(estimator), given, day, study.grids(given, day))
                    )
                    trials[kind].append(Trial(day, word == CORPUS.answers[day], confidence))
            study.take_in(estimator or estimator_of(0, name), shares, day)
        for kind, each in trials.items():
            report(f"{name}, {kind}", each)


def speed() -> None:
    days = list(GROUPS["discord"].values())
    with tempfile.TemporaryDirectory() as folder:
        os.environ["REVERSE_WORDLE_HOME"], paste = folder, Path(folder) / "paste.txt"
        for known in (100, 1000):
            began = time.perf_counter()
            reverse_wordle.guess([share for day in days[:known] for share in day], group=str(known))
            print(f"taking in {known:,} days: {time.perf_counter() - began:.0f} s")
            ratios, peak = [], 0.0
            for shares in days[known : known + 9]:
                paste.write_text(
                    "\n".join(f"{each.player}: {render(each)}" for each in shares), encoding="utf-8"
                )
                seconds, megabytes = process_cost([*COMMAND, "guess", str(paste), "--group", str(known)])
                ratios, peak = [*ratios, seconds / process_cost(IMPORT_NUMBA)[0]], max(peak, megabytes)
            print(f"a morning after {known:,} days: {sorted(ratios)[4]:.1f} x import numba, {peak:.0f} MB")


if __name__ == "__main__":
    run([mornings, speed])
