"""Fits that each leave some days and one group out, so that a day can be scored by one that never saw it."""

import json
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from harvest.errors import InputError
from reverse_wordle.engine.model.parameters import Parameters, load_parameters
from reverse_wordle.lab.fitting.corpus import Corpus
from reverse_wordle.system import progress

INDEX = "folds.json"
_PARTS = 3


class Fold(NamedTuple):
    parameters: Parameters
    group: str | None = None  # left out of the fit
    days: frozenset[int] | None = None  # left out of the fit; None for the bundled fit, which scores any day

    def may_score(self, day: int | None) -> bool:
        return self.days is None or day in self.days


def load_folds(folder: Path | None, model: Path | None = None) -> list[Fold]:
    if folder is None:
        return [Fold(load_parameters(model))]
    try:
        index = json.loads((folder / INDEX).read_bytes())
        return [
            Fold(load_parameters(folder / each["file"]), each["group"], frozenset(each["days"]))
            for each in index
        ]
    except InputError:
        raise
    except (OSError, ValueError, KeyError, TypeError):
        raise InputError(f"{folder} holds no folds.", "no folds") from None


def folds_for(folds: list[Fold], group: str | None) -> list[Fold]:
    """Those that left this group out; all of them, if none ever saw it."""
    return [fold for fold in folds if fold.group == group] or folds


def fold_plans(corpus: Corpus) -> list[tuple[str, set[int]]]:
    """A fold for each group and third of the days. Tweets cover few days, so a fold drops one of those."""
    tweet_days = sorted({share.day for share in corpus.tweets if share.day is not None})
    others = set(corpus.answers) - set(tweet_days) - corpus.calibration_days
    plans = [(group, part) for group in sorted(corpus.groups) for part in range(_PARTS)]
    # By tens, since the guess counts have every tenth day.
    return [
        (group, {day for day in others if day // 10 % _PARTS == part} | set(tweet_days[number :: len(plans)]))
        for number, (group, part) in enumerate(plans)
    ]


def write_folds(corpus: Corpus, folder: Path, rounds: int) -> None:
    """The folds share the first one's calibration, whose days none of them scores."""
    from reverse_wordle.lab.fitting.fit import uncalibrated, with_calibration  # these need SciPy

    folder.mkdir(parents=True, exist_ok=True)
    index, calibration = [], None
    for number, (group, days) in enumerate(progress.track(fold_plans(corpus), "Folds")):
        seen = corpus.without(days.__contains__, group)
        parameters = uncalibrated(seen, rounds)
        calibration = with_calibration(seen, parameters).calibration if calibration is None else calibration
        replace(parameters, calibration=calibration).save(folder / f"fold-{number}.npz")
        index.append({"file": f"fold-{number}.npz", "group": group, "days": sorted(days)})
    (folder / INDEX).write_text(json.dumps(index), encoding="utf-8")
