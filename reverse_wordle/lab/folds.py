"""Fits that each leave some days and one group out, so that a day can be scored by one that never saw it."""

import json
from pathlib import Path
from typing import NamedTuple

from harvest.errors import InputError
from reverse_wordle.lab.fitting.corpus import Corpus
from reverse_wordle.model.parameters import Parameters, load_parameters
from reverse_wordle.system import progress

INDEX = "folds.json"
_PARTS = 3


class Fold(NamedTuple):
    parameters: Parameters
    group: str | None = None  # left out of the fit
    days: frozenset[int] | None = None  # left out of the fit; None for the bundled fit, which scores any day

    def may_score(self, day: int) -> bool:
        return self.days is None or day in self.days


def load_folds(folder: Path | None) -> list[Fold]:
    if folder is None:
        return [Fold(load_parameters())]
    try:
        index = json.loads((folder / INDEX).read_bytes())
        return [
            Fold(load_parameters(folder / each["file"]), each["group"], frozenset(each["days"]))
            for each in index
        ]
    except (OSError, ValueError, KeyError, TypeError):
        raise InputError(
            f"{folder} holds no folds. Make them with: reverse-wordle fit DATA --folds"
        ) from None


def folds_for(folds: list[Fold], group: str | None) -> list[Fold]:
    """Those that left this group out; all of them, if none ever saw it."""
    return [fold for fold in folds if fold.group == group] or folds


def write_folds(corpus: Corpus, folder: Path, rounds: int) -> None:
    """A fold for each group and third of the days. Tweets cover few days, so a fold drops one of those."""
    from reverse_wordle.lab.fitting.fit import fit  # needs SciPy, which reading folds does not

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
