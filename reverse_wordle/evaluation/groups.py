"""Verdicts on each day of a group's chat, with no answers given."""

from dataclasses import replace

from reverse_wordle.chat import Knowledge, weigh_all
from reverse_wordle.evaluation.draws import Days, first_word
from reverse_wordle.evaluation.folds import Fold
from reverse_wordle.evaluation.scores import Trial
from reverse_wordle.likelihood import Judge

FEWEST_GRIDS = 3


def run_group(
    days: Days, answers: dict[int, str], judge: Judge, folds: list[Fold], *, hindsight: bool
) -> list[Trial]:
    """One run through the chat, in which each day is weighed by a fit that left it out."""
    fold_of = {day: next((fold for fold in folds if fold.may_score(day)), None) for day in days}

    def judge_on(day: int) -> Judge:
        return replace(judge, parameters=(fold_of[day] or folds[0]).parameters)

    trials = []
    for day, weighing, _ in weigh_all(days, judge_on, Knowledge(), hindsight=hindsight):
        if fold_of[day] and day in answers and len(days[day]) >= FEWEST_GRIDS:
            word, confidence = first_word(judge, weighing)
            trials.append(Trial(day, word == answers[day], confidence))
    return trials
