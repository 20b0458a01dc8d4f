"""Verdicts on each day of a group's chat, with no answers given."""

from dataclasses import replace

from harvest.share import SharesByDay
from reverse_wordle.inference.estimator import Estimator
from reverse_wordle.inference.study import Knowledge, infer_all
from reverse_wordle.lab.evaluation.draws import first_word
from reverse_wordle.lab.evaluation.scores import Trial
from reverse_wordle.lab.folds import Fold

FEWEST_GRIDS = 3


def run_group(
    days: SharesByDay, answers: dict[int, str], estimator: Estimator, folds: list[Fold], *, hindsight: bool
) -> list[Trial]:
    """One run through the chat, in which each day is weighed by a fit that left it out."""
    fold_of = {day: next((fold for fold in folds if fold.may_score(day)), None) for day in days}

    def estimator_on(day: int) -> Estimator:
        return replace(estimator, parameters=(fold_of[day] or folds[0]).parameters)

    trials = []
    for day, _, posterior, _ in infer_all(days, estimator_on, Knowledge(), hindsight=hindsight):
        if fold_of[day] and day in answers and len(days[day]) >= FEWEST_GRIDS:
            word, confidence = first_word(estimator, posterior)
            trials.append(Trial(day, word == answers[day], confidence))
    return trials
