"""The one judgement of a guess, behind every suggestion and every grade.

A guess is worth the guesses that good play would still need after it, on average. See engine/model/luck.py.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from reverse_wordle.engine.game.words import WordList
from reverse_wordle.engine.kernels.arrays import Flags, Floats, Ints
from reverse_wordle.engine.model.favourites import likeliest
from reverse_wordle.engine.model.luck import MOST_ANSWERS, Puzzle, answer_weights, puzzle_among
from reverse_wordle.engine.model.parameters import Parameters, load_parameters
from reverse_wordle.engine.model.players import usual_words
from reverse_wordle.engine.model.prior import ERAS, era_of
from reverse_wordle.play.heuristics import promise_of
from reverse_wordle.play.state import State, start_state
from reverse_wordle.report.crude import masked

# A guess is graded by the guesses that it costs against the best one. Most real ones cost under 0.25.
_GRADES = ((0.02, "the best"), (0.1, "very good"), (0.25, "good"), (0.5, "fair"), (np.inf, "costly"))
BEST = _GRADES[0][0]
MONTH = 30  # games
# A familiar word is an original answer, or is typed in one of 7,000 later turns and is no rarity in print.
_TYPED, _PRINTED = 1 / 7_000, 2.5  # the second on the Zipf scale
_LIKELY = 0.05  # of the likeliest word's weight
_FAVOURITE = 0.5  # the chance at which a word is worth playing, however odd it is
_MOST_PAIRS = (
    2_000_000  # of guess and answer, which take about 0.02 s; beyond them only promising guesses count
)


@lru_cache(maxsize=8)
def familiar_words(words: WordList) -> Flags:
    """In another game, those of its spelling list that are not rare. In a list of the user's own, all."""
    is_known = words.is_original_answer
    if not is_known.any():
        is_known = ~is_known
    elif words.is_nyt:
        typed = usual_words(words, load_parameters(), False).later
        is_known = is_known | ((typed >= _TYPED) & (words.commonness >= _PRINTED))
    elif np.count_nonzero(common := is_known & (words.commonness >= _PRINTED)) > len(words) / 10:
        is_known = common
    return np.asarray(is_known & np.array([masked(word, words.game.code) == word for word in words.words]))


@dataclass(frozen=True)
class Judgement:
    """Of the next guess in a game."""

    state: State
    obscure: bool = False  # any accepted word may be the best
    is_thorough: bool = False  # every guess is tried, however long that takes

    @cached_property
    def likely(self) -> Ints:
        """The words that fit, without the far-fetched ones."""
        chances = self.state.chances[self.state.fitting]
        return np.compress(chances >= _LIKELY * chances[0], self.state.fitting)

    @property
    def best(self) -> int:
        return int(self._ranking[0][0])

    @property
    def suggestion(self) -> str:
        return self.state.words.words[self.best]

    @property
    def choices(self) -> int:
        return len(self._ranking[0])

    def value(self, word: str) -> float:
        """The guesses that are needed after this one, on average."""
        letters, game = self.state.words.letters_of([word]), np.zeros((1, 1), int)
        return float(self._puzzle.values(letters, game, len(self.state.turns))[0, 0, 0])

    def cost(self, word: str) -> float:
        return round(max(self.value(word) - float(self._ranking[1][0]), 0), 3)

    def rank(self, word: str) -> int:
        """Among the `choices`, from 1."""
        return 1 + int(np.count_nonzero(self._ranking[1] < self.value(word) - 1e-9))

    def grade(self, word: str) -> str:
        """Many openers are within a hair of each other, and only the first of them is the best."""
        cost = (
            self.cost(word)
            if not self.is_thorough or self.rank(word) == 1
            else max(self.cost(word), 2 * BEST)
        )
        return next(grade for most, grade in _GRADES if cost <= most)

    @cached_property
    def _puzzle(self) -> Puzzle:
        state = self.state
        return puzzle_among(state.words, state.fitting[:MOST_ANSWERS], state.chances, int(state.fitting[0]))

    @cached_property
    def _ranking(self) -> tuple[Ints, Floats]:
        """The guesses and their mean values, the best first."""
        state, words, position = self.state, self.state.words, self.state.position()
        chances = np.bincount(state.fitting, state.chances[state.fitting], len(words))
        is_wanted = chances >= _FAVOURITE * chances.sum()
        is_wanted[state.fitting[0]] |= not familiar_words(words)[self.likely].any()
        guesses = (
            position.legal if self.obscure else state.legal[(familiar_words(words) | is_wanted)[state.legal]]
        )
        guesses = guesses if len(guesses) else state.fitting[:1]
        puzzle = self._puzzle
        if not self.is_thorough and len(guesses) > (
            most := _MOST_PAIRS // (len(puzzle.answers.weights) + 200)
        ):
            promising = guesses[likeliest(promise_of(position, guesses), most)]
            guesses = np.union1d(promising, np.intersect1d(guesses, state.fitting[: most // 4]))
        means = puzzle.values(words.letters, guesses[:, None], len(state.turns))[:, 0, 0]
        # Of equally good words, one that may win comes first, and then the one that a player would think of.
        order = np.lexsort((-words.commonness[guesses], -chances[guesses], means.round(6)))
        return guesses[order], means[order]


def opening(words: WordList, parameters: Parameters, day: int | None, obscure: bool = False) -> Judgement:
    """Openers are judged without past answers, so that the best is the same every day."""
    return _opening(words, parameters, None if day is None else ERAS[era_of(day)], obscure)


@lru_cache(maxsize=8)
def _opening(words: WordList, parameters: Parameters, day: int | None, obscure: bool) -> Judgement:
    return Judgement(
        start_state(words, chances=answer_weights(words, parameters, day)), obscure, is_thorough=True
    )
