"""The next guess for somebody who is playing."""

from dataclasses import dataclass, replace
from functools import reduce

import numpy as np

from harvest.errors import InputError
from harvest.share import Reading
from reverse_wordle.game.clues import checked_turns, fitting_words
from reverse_wordle.inference.days import inferred_days
from reverse_wordle.inference.likelihood import Posterior
from reverse_wordle.inference.options import Options
from reverse_wordle.inference.selection import chosen_days
from reverse_wordle.kernels.arrays import Floats
from reverse_wordle.play.constraints import Constraints, satisfying
from reverse_wordle.play.position import Strategy
from reverse_wordle.play.state import State, is_won, start_state
from reverse_wordle.results import Advice
from reverse_wordle.verdict import Candidate

_TOP = 10
_DOUBT = 0.01  # left for the words that friends' grids seem to rule out


def start(options: Options, friends: Reading | None, day: int | None, *, hard: bool) -> State:
    """A new game, which starts from what friends' grids imply if there are any."""
    state = start_state(options.words, hard=hard, chances=np.exp(options.estimator.prior(None)))
    if friends is None:
        return state
    (inferred,) = inferred_days(friends, chosen_days(friends, day), options)
    return start_state(options.words, hard=hard, chances=informed_chances(state.chances, inferred.posterior))


def informed_chances(prior: Floats, posterior: Posterior) -> Floats:
    """The shortlisted words at their probabilities, and the rest shared out by the prior."""
    listed = (1 - _DOUBT) * np.bincount(posterior.words, posterior.probabilities, len(prior))
    return np.asarray(listed + (1 - listed.sum()) * prior)


def constrained(state: State, constraints: Constraints) -> State:
    fits, legal = satisfying(state.words, constraints)
    if not fits.any():
        raise InputError("No word meets all these constraints.")
    legal_words = np.flatnonzero(legal) if state.hard else state.legal
    return replace(state, fitting=state.fitting[fits[state.fitting]], legal=legal_words)


def advise(before: State, played: object, strategy: Strategy, top: int | None = None) -> Advice:
    turns = checked_turns(played, before.words)
    fitting_words(before.words, before.turns + turns)  # names the row at fault
    state = reduce(State.after, turns, before)
    if not len(state.fitting):
        raise InputError("No word fits both these colours and the constraints.")
    assistant, position = _Assistant(state, strategy, top), state.position()
    suggestion = None if is_won(state.turns) else strategy(position)
    return Advice(
        suggestion=suggestion,
        probe=suggestion is not None and suggestion not in position.candidates,
        remaining=len(state.fitting),
        candidates=[Candidate(*each) for each in assistant.probabilities(top or _TOP).items()],
        played=[(word, row) for word, row in state.turns],
        adviser=assistant,
    )


@dataclass(frozen=True)
class _Assistant:
    state: State
    strategy: Strategy
    top: int | None

    def after(self, word: str, row: str) -> Advice:
        return advise(self.state, [(word, row)], self.strategy, self.top)

    def probabilities(self, most: int | None = None) -> dict[str, float]:
        words, chances, fitting = self.state.words.words, self.state.chances, self.state.fitting
        total = chances[fitting].sum()
        return {words[word]: float(f"{chances[word] / total:.4g}") for word in fitting[:most]}

    def accepted(self, word: str) -> str:
        return self.state.words.accepted(word)
