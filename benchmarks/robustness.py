"""Misleading inputs: python benchmarks/robustness.py DATA_FOLDER FOLDS_FOLDER [PART...]"""

from collections import Counter
from dataclasses import replace
from itertools import cycle, islice

import numpy as np

from data import CORPUS, FOLDS, REDDIT, TWEETS, fold_of, foreign_days, report, run, trial
from harvest.share import Share
from reverse_wordle.engine.game.words import load_words
from reverse_wordle.engine.model.simulation import played_shares
from reverse_wordle.lab.evaluation.runs import Trial, by_likelihood, strangers
from reverse_wordle.lab.fitting.calibration import copying_friends, lost_games, sample, with_fakes
from reverse_wordle.lab.folds import Fold, load_folds

RANDOM = np.random.default_rng(0)


def tweet_days(draws: int) -> list[int]:
    return list(islice(cycle(TWEETS), draws))


def misleading() -> None:
    report("ten lost games", [trial(lost_games(TWEETS[day], 10, RANDOM), day) for day in tweet_days(100)])
    report(
        "five friends who copy",
        [trial(copying_friends(TWEETS[day], 5, RANDOM), day) for day in tweet_days(100)],
    )
    report(
        "two grids, pasted three times",
        [trial(sample(TWEETS[day], 2, RANDOM) * 3, day) for day in tweet_days(60)],
    )
    for name, shares in foreign_days().items():
        verdicts = (
            by_likelihood(strangers(sample(shares, 60, RANDOM), day, fold_of(day))) for day in tweet_days(20)
        )
        report(
            f"{min(len(shares), 60)} {name} grids",
            [Trial(0, False, confidence) for _, confidence in verdicts],
        )


def fakes() -> None:
    foreign, reddit = cycle(foreign_days().values()), cycle(REDDIT.values())
    for kind, source in [
        ("of another language's game", lambda: next(foreign)),
        ("of other days", lambda: [sample(next(reddit), 1, RANDOM)[0] for _ in range(30)]),
        ("copies of one fake", lambda: sample(next(reddit), 1, RANDOM) * 30),
    ]:
        report(
            f"100 tweets, 30% {kind}",
            [trial(with_fakes(TWEETS[day], source(), 100, RANDOM), day) for day in tweet_days(40)],
        )


def headerless() -> None:
    """Grids that name no game and no day: without weighing the other games, and as `guess` takes them."""

    def both(shares: list[Share], size: int, fold: Fold) -> list[tuple[str | None, float]]:
        known = strangers(
            [Share(None, each.rows, each.hard) for each in sample(shares, size, RANDOM)], None, fold
        )
        return [by_likelihood(each) for each in (known, replace(known, is_game_assumed=True))]

    foreign = [
        both(shares, size, FOLDS[0])
        for shares in foreign_days().values()
        for size in (5, 10, 15)
        for _ in range(15)
    ]
    days = [
        (day, shares)
        for day, shares in [*REDDIT.items(), *[*TWEETS.items()] * 30]
        if fold_of(day) and len(shares) >= 5
    ]
    english = [
        (CORPUS.answers[day], both(shares, int(RANDOM.choice([5, 10, 15])), fold_of(day)))
        for day, shares in days
    ]
    for at, label in enumerate(["the English game alone", "among the games"]):
        first, sure = (
            sum(test(answer, *found[at]) for answer, found in english)
            for test in (lambda a, w, _: a == w, lambda *each: each[2] >= 0.9)
        )
        print(
            f"{label}: {sum(each[at][1] >= 0.9 for each in foreign)} of {len(foreign)} foreign draws get 90%"
        )
        print(f"  of {len(english)} English ones, {first} are right and {sure} get 90%", flush=True)


def crowds() -> None:
    outcomes = Counter[str]()
    for first in TWEETS:
        for second in TWEETS:
            shares = with_fakes(TWEETS[first], TWEETS[second], 100, RANDOM)
            named = {crowd.word for crowd in strangers(shares, first, fold_of(first)).posterior.crowds}
            expected = {CORPUS.answers[first], CORPUS.answers[second]} if first != second else set()
            outcomes[f"{len(expected) or 1} word(s), {'right' if named == expected else 'wrong'}"] += 1
    print("crowds of 70 and 30:", dict(outcomes))


def odd_words() -> None:
    """Real days cannot show whether some kind of answer never makes the shortlist, so these are simulated."""
    words, (bundled,) = load_words(), load_folds(None)
    answers = RANDOM.choice(len(words), 100, replace=False)
    for count in (10, 50):
        verdicts = [
            by_likelihood(strangers(played_shares(words, at, 1500, count, RANDOM), 1500, bundled))
            for at in answers
        ]
        trials = [
            Trial(0, word == words.words[at], sure)
            for at, (word, sure) in zip(answers, verdicts, strict=True)
        ]
        report(f"{count} simulated grids of any accepted word", trials)


if __name__ == "__main__":
    run([misleading, fakes, headerless, crowds, odd_words])
