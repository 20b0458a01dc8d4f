"""Speed, and what friends' grids save: python benchmarks/assistant.py DATA_FOLDER FOLDS_FOLDER"""

import sys
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import fmean

from timing import median_seconds

from harvest.share import Reading
from reverse_wordle.chat import Knowledge, weigh_all
from reverse_wordle.clues import Turn
from reverse_wordle.datasets import read_answers, read_groups
from reverse_wordle.evaluation.folds import Fold, folds_for, load_folds
from reverse_wordle.likelihood import Judge
from reverse_wordle.play.assistant import advise, informed_chances
from reverse_wordle.play.game import Bot, new_game
from reverse_wordle.play.heuristics import entropy
from reverse_wordle.scoring import score
from reverse_wordle.weighing import Options, judge_for, numbered_days

JUDGE = judge_for(Options())
START = new_game(JUDGE.words)
DAYS = 350


def savings(name: str, reading: Reading, answers: dict[int, str], folds: list[Fold]) -> None:
    """On the group's last days, each weighed from earlier days only, by a fit that left it out."""

    def judge_on(day: int) -> Judge:
        return replace(JUDGE, parameters=next(fold for fold in folds if fold.may_score(day)).parameters)

    days = dict(list(numbered_days(reading).items())[-DAYS:])
    alone, turns = Bot(entropy, START), []
    for day, weighing, _ in weigh_all(days, judge_on, Knowledge(), hindsight=False):
        if len(days[day]) >= 3:
            informed = Bot(entropy, new_game(JUDGE.words, chances=informed_chances(START.chances, weighing)))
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
