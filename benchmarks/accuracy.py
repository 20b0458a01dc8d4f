"""Accuracy beyond `evaluate` on tweets: python benchmarks/accuracy.py DATA_FOLDER FOLDS_FOLDER [PART...]

Every day is scored by a fit that left it out.
"""

import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np

from harvest.share import Reading, Share, SharesByDay
from reverse_wordle.game.scoring import pattern_table
from reverse_wordle.inference.likelihood import Estimator, infer
from reverse_wordle.inference.options import options_of
from reverse_wordle.inference.selection import chosen_days
from reverse_wordle.lab.evaluation.draws import by_likelihood, drawn, run_draws
from reverse_wordle.lab.evaluation.scores import Trial, accuracy, accuracy_by_day, calibration
from reverse_wordle.lab.fitting.corpus import read_corpus
from reverse_wordle.lab.folds import folds_for, load_folds
from reverse_wordle.model.independent import INDEPENDENT, independent_scores, pattern_odds
from reverse_wordle.model.prior import log_prior
from reverse_wordle.model.simulation import played_shares

CORPUS, FOLDS, ESTIMATOR = (
    read_corpus(Path(sys.argv[1])),
    load_folds(Path(sys.argv[2])),
    options_of().estimator,
)
OURS = {"likelihood": by_likelihood}


def by_day(shares: list[Share]) -> SharesByDay:
    return {each.day or 0: each.shares for each in chosen_days(Reading("", shares), all_days=True)}


def estimator_of(day: int, group: str | None = None) -> Estimator | None:
    fold = next((fold for fold in folds_for(FOLDS, group) if fold.may_score(day)), None)
    return fold and replace(ESTIMATOR, parameters=fold.parameters)


def is_outsider(day: int) -> bool:
    return not ESTIMATOR.words.is_original_answer[ESTIMATOR.words.find(CORPUS.answers[day])]


def scored(days: SharesByDay, group: str | None = None) -> list[Trial]:
    guesses = (
        (day, by_likelihood(estimator, shares, day))
        for day, shares in days.items()
        if (estimator := estimator_of(day, group))
    )
    return [Trial(day, word == CORPUS.answers[day], confidence) for day, (word, confidence) in guesses]


def report(label: str, trials: list[Trial]) -> None:
    outsiders = [trial.right for trial in trials if is_outsider(trial.day)]
    print(
        f"{label}: {accuracy(trials):.1%}; outside the list {sum(outsiders)} of {len(outsiders)}",
        calibration(trials),
    )


def fakes() -> None:
    for kind in ("random", "other-day", "copies"):
        trials = run_draws(
            by_day(CORPUS.tweets),
            CORPUS.answers,
            ESTIMATOR,
            FOLDS,
            size=100,
            draws=20,
            fakes=kind,
            methods=OURS,
        )
        print(f"100 grids, 30% {kind}:", accuracy_by_day(trials["likelihood"]))


def crowds() -> None:
    days, random, outcomes = by_day(CORPUS.tweets), np.random.default_rng(0), Counter[str]()
    for first in days:
        for second in days:
            estimator = estimator_of(first) or ESTIMATOR
            shares = [
                days[day][at]
                for day, count in [(first, 70), (second, 30)]
                for at in random.choice(len(days[day]), count)
            ]
            named = {crowd.word for crowd in infer(estimator, shares, first).crowds}
            expected = {CORPUS.answers[first], CORPUS.answers[second]} if first != second else set()
            outcomes[f"{len(expected) or 1} word(s), {'right' if named == expected else 'wrong'}"] += 1
    print("crowds of 70 and 30:", dict(outcomes))


def shortlist() -> None:
    """The shortlist can cost first place only on a draw whose answer it leaves out."""
    days, random = by_day(CORPUS.tweets), np.random.default_rng(0)
    for size in (5, 10):
        left_out = [
            ESTIMATOR.words.find(CORPUS.answers[day])
            not in infer(estimator, drawn(days, day, size, None, 0, random), day).words
            for day in days
            if (estimator := estimator_of(day))
            for _ in range(80)
        ]
        print(f"{size} grids: the answer is off the shortlist in {sum(left_out)} of {len(left_out)} draws")


def simulated() -> None:
    """Five days of tweets cannot show whether some kind of answer never makes the shortlist."""
    words, random = ESTIMATOR.words, np.random.default_rng(0)
    chances = np.exp(log_prior(words, ESTIMATOR.parameters, 1500)) * ~words.is_original_answer
    for label, estimator, answers in [
        ("every fourth original answer", ESTIMATOR, np.flatnonzero(words.is_original_answer)[::4]),
        ("other words", ESTIMATOR, random.choice(len(words), 200, replace=False, p=chances / chances.sum())),
        ("no prior", replace(ESTIMATOR, uniform_prior=True), np.flatnonzero(words.is_original_answer)[::20]),
    ]:
        named = (
            by_likelihood(estimator, played_shares(words, at, 1500, 200, random), 1500)[0] for at in answers
        )
        missed = [words.words[at] for at, word in zip(answers, named, strict=True) if word != words.words[at]]
        print(f"200 simulated grids, {label}: missed {len(missed)} of {len(answers)}", missed)


def groups() -> None:
    for name, shares in CORPUS.groups.items():
        days = {day: of_day for day, of_day in by_day(shares).items() if len(of_day) >= 3}
        report(f"{name}, each day alone", scored(days, name))


def games() -> None:
    report("one game alone", scored({game.day: [Share(game.day, game.rows)] for game in CORPUS.games[::10]}))


def counts() -> None:
    """The counts hold no games, so real openers are checked alone: grids cut off after their first row."""
    words, random, trials = ESTIMATOR.words, np.random.default_rng(0), []
    for day in CORPUS.guess_counts:
        if not day.hard and (estimator := estimator_of(day.day)):
            patterns = pattern_table(words.letters, words.letters[:, [day.answer]])[0]
            shares = day.counts[0].astype(float)
            rows = np.full((200, 6), -1)
            rows[:, 0] = patterns[random.choice(len(words), 200, p=shares / shares.sum())]
            scores = independent_scores(
                pattern_odds(words, estimator.parameters), INDEPENDENT, rows, np.ones(200)
            )
            scores += log_prior(words, estimator.parameters, day.day)
            trials.append(
                Trial(
                    day.day,
                    bool(scores.argmax() == day.answer),
                    float(1 / np.exp(scores - scores.max()).sum()),
                )
            )
    report("200 first rows from the guess counts", trials)


if __name__ == "__main__":
    for part in [fakes, crowds, simulated, groups, games, counts, shortlist]:
        if part.__name__ in sys.argv[3:] or not sys.argv[3:]:
            part()
