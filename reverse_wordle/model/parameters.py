"""The fitted numbers, and their file."""

import zlib
from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import BadZipFile

import numpy as np

from harvest.errors import InputError
from reverse_wordle.kernels.arrays import Floats
from reverse_wordle.system.paths import bundled

# Format 1 has no number in it, and lacks the fields from `era_rates` on. It takes those from the bundled fit.
FORMAT = 2
EARLY_ERA_END = 500  # the NYT's WordleBot began to recommend openers, and an editor to pick the answers
_EXACT_SIZE = 100  # larger arrays are stored at half precision


class MixtureWeights(NamedTuple):
    """Of an ordinary day's grids."""

    assisted: float
    copied: float
    fake: float
    made_up: float  # of the fakes; the rest are games of other words


class HabitRates(NamedTuple):
    strict: float  # how often a strict player plays their favourite
    loose: float
    strict_openers: float  # the share of players who keep an opener so
    loose_openers: float
    strict_seconds: float  # and a second word
    loose_seconds: float
    yesterdays: float  # the share who open with yesterday's answer
    change: float  # the chance, each day, of a change of habit
    taste: float  # a word is a favourite by this power of how often the crowd plays it
    often: float  # how often a word in a player's rotation comes up, when the favourite does not
    sometimes: float
    often_words: float  # how many such words a player has
    sometimes_words: float
    # Each of these is how many of a player's own games or moves weigh as much as the crowd's ways.
    second_prior: float
    vocabulary_prior: float
    leaning_prior: float
    skill_prior: float
    turn_prior: float  # and here, as much as their own ways in all turns


@dataclass(frozen=True, eq=False)
class Parameters:
    log_weights: Floats  # [table, word of the NYT list]
    early_openers: Floats  # [word]: takes the first table's place in the early era
    trait_weights: Floats  # [table, spelling trait]: gives log weights to words of other lists
    hidden_layer: Floats
    output_layer: Floats
    prior_weights: Floats  # [outside the original list, in it; trait]
    row_coefficients: Floats  # of the row model
    junk_chain: Floats  # [turn 0, 1, later; previous pattern; pattern]: log chances under an unknown answer
    era_rates: Floats  # [era; the answer is new and outside the original list, or is a repeat]
    repeat_power: Floats  # one number: a word repeats by this power of its first block's number
    mixture_shares: Floats
    habit_rates: Floats
    calibration: Floats

    @property
    def mixture(self) -> MixtureWeights:
        return MixtureWeights(*self.mixture_shares.tolist())

    @property
    def habits(self) -> HabitRates:
        return HabitRates(*self.habit_rates.tolist())

    def save(self, path: Path) -> None:
        arrays: dict[str, Any] = {
            name: value.astype(np.float16 if value.size > _EXACT_SIZE else np.float32)
            for name, value in vars(self).items()
        }
        draft = path.with_name(path.name + ".part")
        with draft.open("wb") as file:
            np.savez(file, format=FORMAT, **arrays)
        draft.replace(path)


_NAMES = [field.name for field in fields(Parameters)]


@cache
def bundled_parameters() -> Parameters:
    with np.load(bundled("model.npz")) as stored:
        return Parameters(**{name: stored[name].astype(np.float32) for name in _NAMES})


def load_parameters(path: Path | None = None) -> Parameters:
    return bundled_parameters() if path is None else _parameters_in(_arrays_in(path), path)


def _arrays_in(path: Path) -> dict[str, Floats]:
    try:
        with np.load(path) as stored:
            return {name: stored[name].astype(np.float32) for name in ["format", *_NAMES] if name in stored}
    except FileNotFoundError:
        raise InputError(f"{path}: no such file.") from None
    except (
        OSError,
        ValueError,
        EOFError,
        BadZipFile,
        TypeError,
        NotImplementedError,
        RuntimeError,
        MemoryError,
        zlib.error,
    ):
        return {}


def _parameters_in(arrays: dict[str, Floats], path: Path) -> Parameters:
    ours, version = vars(bundled_parameters()), arrays.pop("format", np.ones(1)).max(initial=0)
    if version > FORMAT:
        raise InputError(f"{path} is from a newer reverse-wordle. Upgrade to load it.")
    if version == 1:
        arrays |= {name: ours[name] for name in _NAMES[_NAMES.index("era_rates") :]}
    is_whole = all(
        name in arrays and arrays[name].shape == ours[name].shape and np.isfinite(arrays[name]).all()
        for name in _NAMES
    )
    if not is_whole:
        raise InputError(f"{path} is damaged, or is not a model that `reverse-wordle fit` wrote.")
    return Parameters(**arrays)
