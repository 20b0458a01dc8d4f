"""What friends' grids save: python benchmarks/assistant.py DATA_FOLDER FOLDS_FOLDER"""

import sys
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import fmean

from harvest.reading import Reading
from reverse_wordle.engine.game.answer_files import read_answers
from reverse_wordle.engine.game.scoring import score
from reverse_wordle.lab.datasets import read_groups
from reverse_wordle.lab.evaluation.runs import group_days
from reverse_wordle.lab.folds import Fold, load_folds
from reverse_wordle.play.assistant import start
from reverse_wordle.play.heuristics import entropy
from reverse_wordle.play.state import Bot

SHARES = 1000


def savings(name: str, reading: Reading, answers: dict[int, str], folds: list[Fold]) -> None:
    """On the group's last days, each weighed from earlier days only, by a fit that left it out."""
    turns = []
    for known in group_days(reading, folds, all_days=False):
        if len(known.shares) >= 3:
            bots = (Bot(entropy, start(each, hard=False)) for each in (replace(known, shares=[]), known))
            turns.append([len(bot.play(partial(score, answer=answers[known.day]), 30)) for bot in bots])
    without, with_grids = map(fmean, zip(*turns, strict=True))
    print(f"{name}, {len(turns)} days: {without:.2f} guesses alone, {with_grids:.2f} with the grids")


if __name__ == "__main__":
    data, fits = Path(sys.argv[1]), load_folds(Path(sys.argv[2]))
    for group, shares in read_groups(str(data / "group-grids.tsv.gz")).items():
        savings(group, Reading(group, shares[-SHARES:]), read_answers(str(data / "answers.csv")), fits)
