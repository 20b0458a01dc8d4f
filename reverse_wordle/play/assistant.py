"""The next guess for somebody who is playing."""

from dataclasses import dataclass, replace
from functools import reduce
from typing import Any

import numpy as np

from harvest.errors import InputError
from harvest.share import MAX_ROWS
from harvest.tabular import counted
from reverse_wordle.engine.game.clues import checked_turns, fitting_words
from reverse_wordle.engine.inference.day import KnownDay
from reverse_wordle.engine.inference.likelihood import Posterior
from reverse_wordle.engine.kernels.arrays import Floats
from reverse_wordle.engine.model.history import UNUSED
from reverse_wordle.play.coach import BEST, MONTH, Judgement, opening
from reverse_wordle.play.constraints import Constraints, satisfying
from reverse_wordle.play.position import Strategy
from reverse_wordle.play.reasons import trap_warning
from reverse_wordle.play.rules import hard_mode_fault
from reverse_wordle.play.state import State, is_won, start_state
from reverse_wordle.report.display import listed, rounded
from reverse_wordle.report.results import Advice
from reverse_wordle.report.story import Candidate

_TOP = 10
_DOUBT = 0.01  # left for the words that friends' grids seem to rule out


def start(known: KnownDay, *, hard: bool) -> State:
    """A new game on that day, which starts from what friends' grids imply if there are any."""
    chances = np.exp(known.estimator.prior(known.day))
    informed = informed_chances(chances, known.posterior) if known.shares else chances
    return start_state(known.estimator.words, hard=hard, chances=informed)


def informed_chances(prior: Floats, posterior: Posterior) -> Floats:
    """The shortlisted words at their probabilities, and the rest shared out by the prior."""
    shortlisted = (1 - _DOUBT) * np.bincount(posterior.words, posterior.probabilities, len(prior))
    return np.asarray(shortlisted + (1 - shortlisted.sum()) * prior)


def constrained(state: State, constraints: Constraints) -> State:
    fits, legal = satisfying(state.words, constraints)
    if not fits.any():
        raise InputError("No word meets all these constraints.")
    legal_words = np.flatnonzero(legal) if state.hard else state.legal
    return replace(state, fitting=state.fitting[fits[state.fitting]], legal=legal_words)


@dataclass(frozen=True)
class Assistant:
    state: State
    strategy: Strategy | None  # None for the coach
    known: KnownDay
    top: int | None = None
    obscure: bool = False

    def advice(self, played: object = ()) -> Advice:
        """What to play after these further turns."""
        words, day, history = self.state.words, self.known.day, self.known.estimator.history
        turns = checked_turns(played, words)
        if is_won(every := self.state.turns + turns) and every[-1].word not in words.index:
            # The game knows words that an incomplete list lacks, and has just told us one.
            longer = start_state(words.including(every[-1].word), hard=self.state.hard)
            known = self.known.changed(words=longer.words)
            return replace(self, state=longer, known=known).advice([tuple(turn) for turn in every])
        fitting_words(words, self.state.turns + turns)  # names the row at fault
        now = replace(self, state=(state := reduce(State.after, turns, self.state)))
        if not len(state.fitting):
            raise InputError("No word fits both these colours and the constraints.")
        position, likeliest = state.position(), now.probabilities(self.top or _TOP)
        suggestion = None
        if not is_won(state.turns):
            suggestion = self.strategy(position) if self.strategy else now._judgement(state).suggestion
        used = history.before(day) != UNUSED if history and day else np.zeros(len(words), bool)
        return Advice(
            suggestion=suggestion,
            probe=suggestion is not None and suggestion not in position.candidates,
            remaining=len(state.fitting),
            candidates=[Candidate(*each) for each in likeliest.items()],
            played=[(word, row) for word, row in state.turns],
            day=day,
            basis=_basis(self.known),
            used_before=[word for word in likeliest if used[words.index[word]]],
            trap=None if suggestion is None else trap_warning(Judgement(now._own_view())),
            adviser=now,
        )

    def after(self, word: str, row: str) -> Advice:
        return self.advice([(word, row)])

    def rate(self, word: str) -> dict[str, Any]:
        """How good a next guess would be. It names no other word, so it gives nothing away."""
        word, state = self.accepted(word), self._own_view()
        if len(state.turns) >= MAX_ROWS or is_won(state.turns):
            raise InputError("The game is over.")
        if state.hard and (fault := hard_mode_fault(state.turns, word)):
            raise InputError(fault)
        judgement = self._judgement(state)
        cost, grade = judgement.cost(word), judgement.grade(word)
        price = f": on average it costs {cost:.2f} guesses more than the best" if cost > BEST else ""
        text = f"{word.upper()} would be {grade}{price}."
        if judgement.is_thorough and (rank := judgement.rank(word)) > 1:
            text += f" It is number {rank:,} of {judgement.choices:,} openers,"
            text += f" and costs {MONTH * cost:.1f} guesses a month."
        if self.known.shares:
            text += " That leaves out your friends' grids, which my suggestions use."
        return {"word": word, "cost": cost, "grade": grade, "text": text}

    def _judgement(self, state: State) -> Judgement:
        is_new = len(state.fitting) == len(state.words) and not (self.known.shares and state is self.state)
        if is_new:
            return opening(state.words, self.known.estimator.parameters, self.known.day, self.obscure)
        return Judgement(state, self.obscure)

    def _own_view(self) -> State:
        """The game without friends' grids, which would give away more than was asked."""
        if not self.known.shares:
            return self.state
        chances, fitting = np.exp(self.known.estimator.prior(self.known.day)), self.state.fitting
        return replace(
            self.state, chances=chances, fitting=fitting[np.argsort(-chances[fitting], kind="stable")]
        )

    def listing(self, most: int) -> Advice:
        return replace(self, top=most).advice()

    def probabilities(self, most: int | None = None) -> dict[str, float]:
        words, chances, fitting = self.state.words.words, self.state.chances, self.state.fitting
        total = chances[fitting].sum()
        return {words[word]: rounded(chances[word] / total) for word in fitting[:most]}

    def accepted(self, word: str) -> str:
        return self.state.words.accepted(word)


def _basis(known: KnownDay) -> str:
    game, names = known.estimator.words.game, [share.player for share in known.shares if share.player]
    whose = f", with {counted(len(known.shares), 'grid')}{f' of {listed(names)}' if names else ''}"
    title = game.title if known.day is None else game.day_title(known.day)
    return f"Playing {title}{whose}." if known.shares else f"Playing {title}, without friends' grids."
