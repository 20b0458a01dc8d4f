"""The fitted numbers, and their file."""

from dataclasses import asdict, dataclass, fields
from functools import cache
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from harvest.errors import InputError
from reverse_wordle.kernels.arrays import Floats
from reverse_wordle.system.paths import bundled

EARLY_ERA_END = 500  # openers changed when the NYT's WordleBot began to recommend its own


@dataclass(frozen=True, eq=False)
class Parameters:
    log_weights: Floats  # [table, word of the NYT list]
    early_openers: Floats  # [word]: takes the first table's place in the early era
    trait_weights: Floats  # [table, spelling trait]: gives log weights to words of other lists
    hidden_layer: Floats
    output_layer: Floats
    prior_weights: Floats  # [outside the original list, in it; trait]
    outsider_odds: Floats  # log odds of an answer outside the original list: on day 0, and per 1,000 days
    row_coefficients: Floats  # of the row model
    junk_chain: Floats  # [turn 0, 1, later; previous pattern; pattern]: log chances under an unknown answer

    def save(self, path: Path) -> None:
        with path.open("wb") as file:
            np.savez(file, **{name: np.asarray(value, np.float16) for name, value in asdict(self).items()})  # type: ignore[arg-type]


@cache
def load_parameters(path: Path | None = None) -> Parameters:
    path = path or bundled("model.npz")
    try:
        with np.load(path) as stored:
            return Parameters(
                **{field.name: stored[field.name].astype(np.float32) for field in fields(Parameters)}
            )
    except (ValueError, KeyError, EOFError, BadZipFile, TypeError):
        raise InputError(f"{path} is not a file of parameters that `reverse-wordle fit` wrote.") from None
