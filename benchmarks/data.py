"""The real data and the folds that the accuracy benchmarks share."""

import sys
from collections.abc import Callable
from pathlib import Path

from harvest.files.inputs import read
from harvest.games import game_named
from harvest.reading import Reading
from harvest.share import Share
from reverse_wordle.engine.inference.day import KnownDay
from reverse_wordle.lab.datasets import read_foreign_days
from reverse_wordle.lab.evaluation.runs import Trial, by_day, by_likelihood, calibration, strangers
from reverse_wordle.lab.fitting.corpus import read_corpus
from reverse_wordle.lab.folds import Fold, folds_for, load_folds

DATA, FOLDS = Path(sys.argv[1]), load_folds(Path(sys.argv[2]))
CORPUS = read_corpus(DATA)


def fold_of(day: int, group: str | None = None) -> Fold | None:
    """A fit that left the day out, if there is one."""
    return next((fold for fold in folds_for(FOLDS, group) if fold.may_score(day)), None)


def days_of(shares: list[Share]) -> dict[int, list[Share]]:
    return by_day(Reading("", shares))


TWEETS = days_of(CORPUS.tweets)
REDDIT = {
    day: shares for day, shares in days_of([game.share for game in CORPUS.forum]).items() if fold_of(day)
}
GROUPS = {name: days_of(shares) for name, shares in CORPUS.groups.items()}


def foreign_days() -> dict[str, list[Share]]:
    """Real grids that no fit has seen: one Spanish day, and the French ones among the tweets."""
    spanish = read_foreign_days(str(DATA / "spanish-grids.tsv.gz"))
    days = {"Spanish": next(shares for answer, shares in spanish.items() if answer not in CORPUS.foreign)}
    for share in read(DATA / "tweets-raw.jsonl.gz", game=game_named("fr")).shares:
        days.setdefault(f"French {share.day}", []).append(Share(None, share.rows))
    return {name: shares for name, shares in days.items() if len(shares) >= 40}


def trial(shares: list[Share], day: int, group: str | None = None) -> Trial:
    return scored(strangers(shares, day, fold_of(day, group)))


def scored(known: KnownDay) -> Trial:
    word, confidence = by_likelihood(known)
    return Trial(known.day, word == CORPUS.answers[known.day], confidence)


def report(label: str, trials: list[Trial]) -> None:
    first, wrong = (
        sum(each.right for each in trials),
        sum(each.confidence >= 0.9 and not each.right for each in trials),
    )
    print(
        f"{label}: first {first / len(trials):.1%}, sure and wrong {wrong}", calibration(trials), flush=True
    )


def run(parts: list[Callable[[], None]]) -> None:
    for part in parts:
        if part.__name__ in sys.argv[3:] or not sys.argv[3:]:
            part()
