"""The next guess for somebody who is playing."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import reduce
from typing import Any

import numpy as np

from harvest.errors import InputError
from harvest.share import Reading
from reverse_wordle.game.clues import Turn, fitting_words
from reverse_wordle.inference.days import Options, estimator_for, inferred_days
from reverse_wordle.inference.likelihood import Posterior
from reverse_wordle.inference.selection import chosen_days
from reverse_wordle.kernels.arrays import Floats
from reverse_wordle.play.constraints import Constraints, satisfying
from reverse_wordle.play.position import Strategy
from reverse_wordle.play.state import State, is_won, start_state
from reverse_wordle.verdict import Candidate

TOP = 10
_DOUBT = 0.01  # left for the words that friends' grids seem to rule out


@dataclass(frozen=True)
class Advice:
    suggestion: str | None  # None once the game is won
    remaining: int
    candidates: list[Candidate]

    def as_json(self, *, hidden: bool = False) -> dict[str, Any]:
        """With `hidden`, nothing that names a word."""
        fields = asdict(self) | {"solved": not self.suggestion, "confidence": self.candidates[0].probability}
        return fields | {"suggestion": None, "candidates": []} if hidden else fields


def advise(start: State, turns: Sequence[Turn], strategy: Strategy, top: int = TOP) -> Advice:
    fitting_words(start.words, turns)  # names the row at fault
    game = reduce(State.after, turns, start)
    if not len(game.fitting):
        raise InputError("No word fits both these colours and the constraints.")
    total = game.chances[game.fitting].sum()
    likeliest = [
        Candidate(game.words.words[word], float(f"{game.chances[word] / total:.4g}"))
        for word in game.fitting[:top]
    ]
    return Advice(None if is_won(game.turns) else strategy(game.position()), len(game.fitting), likeliest)


def constrained(game: State, constraints: Constraints) -> State:
    fits, legal = satisfying(game.words, constraints)
    if not fits.any():
        raise InputError("No word meets all these constraints.")
    return replace(
        game,
        fitting=game.fitting[fits[game.fitting]],
        legal=np.flatnonzero(legal) if game.hard else game.legal,
    )


def informed_chances(prior: Floats, posterior: Posterior) -> Floats:
    """The weighed words at their probabilities, and the rest shared out by the prior."""
    weighed = (1 - _DOUBT) * np.bincount(posterior.words, posterior.probabilities, len(prior))
    return np.asarray(weighed + (1 - weighed.sum()) * prior)


def informed_by(game: State, reading: Reading, day: int | None, options: Options) -> State:
    """A new game that starts from what friends' grids imply."""
    (weighed,) = inferred_days(reading, chosen_days(reading, day), options, estimator_for(options))
    return start_state(game.words, hard=game.hard, chances=informed_chances(game.chances, weighed.posterior))
