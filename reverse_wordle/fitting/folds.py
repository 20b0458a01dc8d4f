"""Fits that each leave some days and one group out, so that a day can be scored by one that never saw it."""

import json
from pathlib import Path

from reverse_wordle import progress
from reverse_wordle.evaluation.folds import INDEX
from reverse_wordle.fitting.corpus import Corpus
from reverse_wordle.fitting.fit import fit

_PARTS = 3


def write_folds(corpus: Corpus, folder: Path, rounds: int) -> None:
    """A fold for each group and third of the days. Tweets cover few days, so a fold drops one of those."""
    tweet_days = sorted({share.day for share in corpus.tweets if share.day is not None})
    plans = [(group, part) for group in sorted(corpus.groups) for part in range(_PARTS)]
    folder.mkdir(parents=True, exist_ok=True)
    index = []
    for number, (group, part) in enumerate(progress.track(plans, "Folds")):
        # By tens, since the guess counts have every tenth day.
        days = {day for day in corpus.answers if day // 10 % _PARTS == part and day not in tweet_days}
        days |= set(tweet_days[number :: len(plans)])
        fit(corpus.without(days.__contains__, group), rounds).save(folder / f"fold-{number}.npz")
        index.append({"file": f"fold-{number}.npz", "group": group, "days": sorted(days)})
    (folder / INDEX).write_text(json.dumps(index), encoding="utf-8")
