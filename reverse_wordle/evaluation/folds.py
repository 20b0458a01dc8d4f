"""Finding a fit that left a day out."""

import json
from pathlib import Path
from typing import NamedTuple

from harvest.errors import InputError
from reverse_wordle.model.parameters import Parameters, load_parameters

INDEX = "folds.json"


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
