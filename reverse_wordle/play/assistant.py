"""The next guess for somebody who is playing."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import reduce
from typing import Any, NamedTuple

import numpy as np

from harvest.errors import InputError, excerpt
from harvest.games import Game
from harvest.share import MAX_ROWS, WORD_LENGTH
from harvest.tabular import counted
from reverse_wordle.engine.game.checks import pairs, plain_word, several, whole_number
from reverse_wordle.engine.game.clues import checked_turns, fitting_words
from reverse_wordle.engine.game.words import WordList
from reverse_wordle.engine.inference.day import KnownDay
from reverse_wordle.engine.inference.likelihood import Posterior
from reverse_wordle.engine.kernels.arrays import Flags, Floats
from reverse_wordle.engine.model.luck import answer_weights
from reverse_wordle.engine.model.prior import UNUSED
from reverse_wordle.play.coach import BEST, MONTH, Judgement, opening
from reverse_wordle.play.position import Strategy
from reverse_wordle.play.reasons import trap_warning
from reverse_wordle.play.state import State, hard_mode_fault, is_won, start_state
from reverse_wordle.report.display import listed, rounded
from reverse_wordle.report.results import Advice, Alternative
from reverse_wordle.report.story import Candidate


class Constraints(NamedTuple):
    """The constraints, unchecked, as `assist` takes them."""

    wrong_words: object
    at_least: object
    at_most: object
    wrong_places: object
    right_places: object


def _letters(given: object, name: str, least: int, game: Game) -> Iterator[tuple[str, int]]:
    for written, numbers in pairs(given, name, '{"e": 2}'):
        letter = game.spelling(plain_word(str(written)))
        if len(letter) != 1:
            raise InputError(f"{name}: {excerpt(letter)} is not one letter.")
        for number in numbers if isinstance(numbers, Iterable) else [numbers]:
            yield letter, whole_number(number, f"Each value of {name}", least, WORD_LENGTH)


def satisfying(words: WordList, constraints: Constraints) -> tuple[Flags, Flags]:
    """The words that meet every constraint, and those that hard mode lets one play."""
    spelt = np.array(words.words).view("U1").reshape(-1, WORD_LENGTH)
    legal = np.ones(len(words), bool)
    for letter, count in _letters(constraints.at_least, "at_least", 0, words.game):
        legal &= (spelt == letter).sum(axis=1) >= count
    for letter, place in _letters(constraints.right_places, "right_places", 1, words.game):
        legal &= spelt[:, place - 1] == letter
    fits = legal.copy()
    for letter, count in _letters(constraints.at_most, "at_most", 0, words.game):
        fits &= (spelt == letter).sum(axis=1) <= count
    for letter, place in _letters(constraints.wrong_places, "wrong_places", 1, words.game):
        fits &= spelt[:, place - 1] != letter
    for word in several(constraints.wrong_words, "wrong_words", '["shire"]'):
        if (place := words.index.get(words.accepted(word), -1)) >= 0:
            fits[place] = legal[place] = False
    return fits, legal


_TOP = 10
_ALTERNATIVES = 3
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
        words = self.state.words
        turns = checked_turns(played, words)
        if is_won(every := self.state.turns + turns) and every[-1].word not in words.index:
            # The game knows words that an incomplete list lacks, and has just told us one.
            longer = start_state(words.including(every[-1].word), hard=self.state.hard)
            known = self.known.changed(words=longer.words)
            return replace(self, state=longer, known=known).advice([tuple(turn) for turn in every])
        fitting_words(words, self.state.turns + turns)  # names the row at fault
        state = reduce(State.after, turns, self.state)
        if not len(state.fitting):
            raise InputError("No word fits both these colours and the constraints.")
        return replace(self, state=state)._advice()

    def _advice(self) -> Advice:
        state = self.state
        day = self.known.day
        history = self.known.estimator.history
        judgement = self._judgement(state)
        position = state.position()
        is_open = not is_won(state.turns)
        is_coached = is_open and not self.strategy and judgement.turns_left > 0
        suggestion = None
        if is_open:
            suggestion = self.strategy(position) if self.strategy else judgement.suggestion
        listed = self._listed()
        used = history.before(day) != UNUSED if history and day else np.zeros(len(state.words), bool)
        others = judgement.alternatives(_ALTERNATIVES) if is_coached else []
        costs = {word: judgement.kindest(word).cost(word) for word in others}
        return Advice(
            suggestion=suggestion,
            probe=suggestion is not None and suggestion not in position.candidates,
            remaining=len(state.fitting),
            candidates=[Candidate(*each) for each in listed.items()],
            played=[(word, row) for word, row in state.turns],
            day=day,
            basis=_basis(self.known),
            used_before=[word for word in listed if used[state.words.index[word]]],
            trap=trap_warning(judgement, names_word=True) if is_open else None,
            alternatives=[Alternative(word, costs[word]) for word in sorted(others, key=costs.__getitem__)],
            adviser=self,
        )

    def _listed(self) -> dict[str, float]:
        """The likeliest words. Names and the like come only if a number of words was asked for."""
        listed = self.probabilities(self.top or _TOP)
        words = self.state.words
        if self.top or words.is_in_dictionary is None:
            return listed
        likely = Judgement(self.state).likely
        kept = {
            words.words[at] for at in self.state.fitting[:_TOP] if words.is_in_dictionary[at] or at in likely
        }
        return {word: chance for word, chance in listed.items() if word in kept}

    def warning(self) -> str | None:
        """Of a trap, without any word."""
        return (
            None
            if is_won(self.state.turns)
            else trap_warning(self._judgement(self._own_view()), names_word=False)
        )

    def after(self, word: str, row: str) -> Advice:
        return self.advice([(word, row)])

    def rate(self, word: str) -> dict[str, Any]:
        """How good a next guess would be. It names no other word, so it gives nothing away."""
        word = self.accepted(word)
        state = self._own_view()
        if len(state.turns) >= MAX_ROWS or is_won(state.turns):
            raise InputError("The game is over.")
        if state.hard and (fault := hard_mode_fault(state.turns, word)):
            raise InputError(fault)
        coach = self._judgement(state)
        judgement = coach.kindest(word)
        cost = judgement.cost(word)
        grade = judgement.grade(word)
        price = f": on average it costs {cost:.2f} guesses more than the best" if cost > BEST else ""
        text = f"{word.upper()} would be {grade}{price}."
        if grade == "risky":
            text += " It could lose the game, and another guess is safer."
        if judgement.is_thorough and (rank := judgement.rank(word)) > 1:
            text += f" It is number {rank:,} of {judgement.choices:,} openers,"
            text += f" and costs {MONTH * cost:.1f} guesses a month."
        if self.known.shares:
            text += " That leaves out your friends' grids, which my suggestions use."
        trap = trap_warning(coach, names_word=False)
        return {"word": word, "cost": cost, "grade": grade, "text": text, "trap": trap}

    def _judgement(self, state: State) -> Judgement:
        estimator, day = self.known.estimator, self.known.day
        if self.known.shares and state is self.state:
            return Judgement(state, obscure=self.obscure)
        if len(state.fitting) == len(state.words):
            return opening(state.words, estimator.parameters, day, self.obscure)
        return Judgement(state, answer_weights(state.words, estimator.parameters, day), self.obscure)

    def _own_view(self) -> State:
        """The game without friends' grids, which would give away more than was asked."""
        if not self.known.shares:
            return self.state
        return self.state.weighed_by(np.exp(self.known.estimator.prior(self.known.day)))

    def listing(self, most: int) -> Advice:
        return replace(self, top=most).advice()

    def probabilities(self, most: int | None = None) -> dict[str, float]:
        words = self.state.words.words
        chances = self.state.chances
        fitting = self.state.fitting
        total = chances[fitting].sum()
        return {words[word]: rounded(chances[word] / total) for word in fitting[:most]}

    def accepted(self, word: str) -> str:
        return self.state.words.accepted(word)


def _basis(known: KnownDay) -> str:
    game = known.estimator.words.game
    names = [share.player for share in known.shares if share.player]
    whose = f", with {counted(len(known.shares), 'grid')}{f' of {listed(names)}' if names else ''}"
    title = game.title if known.day is None else game.day_title(known.day)
    return f"Playing {title}{whose}." if known.shares else f"Playing {title}, without friends' grids."
