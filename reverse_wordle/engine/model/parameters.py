"""The fitted numbers, and their file."""

import zlib
from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import BadZipFile

import numpy as np

from harvest.errors import InputError
from reverse_wordle.engine.kernels.arrays import Floats
from reverse_wordle.system.cache import LOADING_ARRAYS
from reverse_wordle.system.paths import bundled, replacing

# Format 1 has no number in it, and lacks the fields from `era_rates` on. It takes those from the bundled fit.
FORMAT = 2
EARLY_ERA_END = 500  # the NYT's WordleBot began to recommend openers, and an editor to pick the answers
_EXACT_SIZE = 100  # larger arrays are stored at half precision


class MixtureWeights(NamedTuple):
    """The fractions of an ordinary day's grids that are not honest games."""

    assisted: float
    copied: float
    fake: float
    made_up: float  # the fraction of fakes that are random rows; the rest are games of other words


class HabitRates(NamedTuple):
    strict: float  # how often a strict player plays their favourite
    loose: float
    strict_openers: float  # the fraction of players who keep strictly to an opener
    loose_openers: float
    strict_seconds: float  # the same for a second word
    loose_seconds: float
    yesterdays: float  # the fraction who open with yesterday's answer
    change: float  # the chance, each day, of a change of habit
    taste: float  # a word's prior as a favourite is the crowd's rate of playing it, to this power
    often: float  # how often a word in a player's rotation comes up, when the favourite does not
    sometimes: float
    often_words: float  # how many such words a player has
    sometimes_words: float
    # Shrinkage: how many of a player's own games or moves weigh as much as the crowd's average.
    second_prior: float
    vocabulary_prior: float
    leaning_prior: float
    skill_prior: float
    turn_prior: float  # shrinks one turn's leanings towards the player's own over all turns


@dataclass(frozen=True, eq=False)
class Parameters:
    log_weights: Floats  # shape: [table, word of the NYT list]
    early_openers: Floats  # replaces the first table in the early era; shape: [word]
    trait_weights: Floats  # gives log weights to the words of other lists; shape: [table, spelling trait]
    hidden_layer: Floats
    output_layer: Floats
    prior_weights: Floats  # shape: [outside or inside the original list, trait]
    row_coefficients: Floats  # the cheap model's
    junk_chain: Floats  # log P(row) under an unknown answer; shape: [turn 0, 1 or later, previous row, row]
    era_rates: Floats  # how often the answer is new and outside the original list, or a repeat; by era
    repeat_power: Floats  # one number: a word's weight as a repeat is its first block's number to this power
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
        with replacing(path) as draft, draft.open("wb") as file:
            np.savez(file, format=FORMAT, **arrays)


_NAMES = [field.name for field in fields(Parameters)]
# NumPy and zipfile raise any of these on a file that is damaged or of another kind.
_BAD_ARCHIVE = (OSError, EOFError, BadZipFile, NotImplementedError, RuntimeError, zlib.error)
_BAD_ARRAY = (ValueError, TypeError, MemoryError)


@cache
def bundled_parameters() -> Parameters:
    with LOADING_ARRAYS, np.load(bundled("model.npz")) as stored:
        return Parameters(**{name: stored[name].astype(np.float32) for name in _NAMES})


def load_parameters(path: Path | None = None) -> Parameters:
    return bundled_parameters() if path is None else _parameters_in(_arrays_in(path), path)


def _arrays_in(path: Path) -> dict[str, Floats]:
    try:
        with LOADING_ARRAYS, np.load(path) as stored:
            return {name: stored[name].astype(np.float32) for name in ["format", *_NAMES] if name in stored}
    except FileNotFoundError:
        raise InputError(f"{path}: no such file.") from None
    except _BAD_ARCHIVE + _BAD_ARRAY:
        return {}


def _parameters_in(arrays: dict[str, Floats], path: Path) -> Parameters:
    ours = vars(bundled_parameters())
    version = arrays.pop("format", np.ones(1)).max(initial=0)
    if version > FORMAT:
        raise InputError(f"{path} is from a newer reverse-wordle. Upgrade to load it.")
    if version == 1:
        arrays |= {name: ours[name] for name in _NAMES[_NAMES.index("era_rates") :]}
    is_whole = all(
        name in arrays and arrays[name].shape == ours[name].shape and np.isfinite(arrays[name]).all()
        for name in _NAMES
    )
    if not is_whole:
        raise InputError(f"{path} is damaged, or is not a model that reverse-wordle fitted.")
    return Parameters(**arrays)
