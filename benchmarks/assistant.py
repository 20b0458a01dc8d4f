"""Speed, and what friends' grids save: python benchmarks/assistant.py DATA_FOLDER FOLDS_FOLDER"""

import sys
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import fmean

from timing import median_seconds

from harvest.share import Reading
from reverse_wordle.game.answer_files import read_answers
from reverse_wordle.game.clues import Turn
from reverse_wordle.game.scoring import score
from reverse_wordle.inference.estimator import Estimator
from reverse_wordle.inference.options import options_of
from reverse_wordle.inference.selection import numbered_days
from reverse_wordle.inference.study import Knowledge, infer_all
from reverse_wordle.lab.datasets import read_groups
from reverse_wordle.lab.folds import Fold, folds_for, load_folds
from reverse_wordle.play.assistant import advise, informed_chances
from reverse_wordle.play.heuristics import entropy
from reverse_wordle.play.state import Bot, start_state

ESTIMATOR = options_of().estimator
START = start_state(ESTIMATOR.words)
DAYS = 350


def savings(name: str, reading: Reading, answers: dict[int, str], folds: list[Fold]) -> None:
    """On the group's last days, each weighed from earlier days only, by a fit that left it out."""

    def estimator_on(day: int) -> Estimator:
        return replace(
            ESTIMATOR, parameters=next((fold for fold in folds if fold.may_score(day)), folds[0]).parameters
        )

    days = dict(list(numbered_days(reading).items())[-DAYS:])
    alone, turns = Bot(entropy, START), []
    for day, _, posterior, _ in infer_all(days, estimator_on, Knowledge(), hindsight=False):
        if len(days[day]) >= 3 and any(fold.may_score(day) for fold in folds):
            informed = Bot(
                entropy, start_state(ESTIMATOR.words, chances=informed_chances(START.chances, posterior))
            )
            turns.append(
                [len(bot.play(partial(score, answer=answers[day]), 30)) for bot in (alone, informed)]
            )
    without, with_grids = map(fmean, zip(*turns, strict=True))
    print(f"{name}, {len(turns)} days: {without:.2f} guesses alone, {with_grids:.2f} with the grids")


if __name__ == "__main__":
    for played in ([], [Turn("fuzzy", "bbbbb")], [Turn("crane", "bybbg")]):
        print(f"a suggestion after {played}: {median_seconds(partial(advise, START, played, entropy)):.3f} s")
    data, fits = Path(sys.argv[1]), load_folds(Path(sys.argv[2]))
    for group, shares in read_groups(str(data / "group-grids.tsv.gz")).items():
        savings(
            group, Reading(group, shares), read_answers(str(data / "answers.csv")), folds_for(fits, group)
        )
