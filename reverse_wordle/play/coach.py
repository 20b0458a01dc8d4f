"""The one judgement of a guess, behind every suggestion and every grade.

A guess is worth the guesses that good play would still need after it, on average. See engine/model/luck.py.
But a streak matters more than a mean, so a guess that makes the win certain comes before all that do not.
"""

from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import islice

import numpy as np

from harvest.share import MAX_ROWS
from reverse_wordle.engine.game.clues import Turn
from reverse_wordle.engine.game.words import WordList
from reverse_wordle.engine.kernels.arrays import Flags, Floats, Ints
from reverse_wordle.engine.model.favourites import likeliest
from reverse_wordle.engine.model.luck import MOST_ANSWERS, Puzzle, answer_weights, puzzle_among
from reverse_wordle.engine.model.parameters import Parameters, load_parameters
from reverse_wordle.engine.model.players import usual_words
from reverse_wordle.engine.model.prior import ERAS, era_of
from reverse_wordle.engine.model.traits import english_traits
from reverse_wordle.play.heuristics import promise_of
from reverse_wordle.play.risk import MOST_WORDS, Endgame
from reverse_wordle.play.state import State, start_state
from reverse_wordle.report.crude import masked

# A guess is graded by the guesses that it costs against the best one. Most real ones cost under 0.25.
_GRADES = ((0.02, "the best"), (0.1, "very good"), (0.25, "good"), (0.5, "fair"), (np.inf, "costly"))
BEST = _GRADES[0][0]
MONTH = 30  # games
# A familiar word is an original answer, or a dictionary's word that is typed in one of 7,000 later turns and
# is no rarity in print.
_TYPED, _PRINTED = 1 / 7_000, 2.5  # the second on the Zipf scale
_LIKELY = 0.05  # of the likeliest word's weight
_POSSIBLE = 1e-4  # likewise; a past answer keeps far more, and a word that friends' grids rule out less
_FAVOURITE = 0.5  # the chance at which a word is worth playing, however odd it is
_MOST_PAIRS = 2_000_000  # of guess and answer, which take about 0.02 s. Beyond them we try promising guesses
_SEARCHED = 10  # we seek a safe guess among so many of the best means, and of the best splits
_STREAK = 20  # guesses that a loss weighs where no win is certain: a player gives one for a 5% better chance
_RISKY = 0.05  # such a game's needless chance of a loss, from which a guess is called risky


@lru_cache(maxsize=8)
def familiar_words(words: WordList) -> Flags:
    """In another game, those of its spelling list that are not rare. In a list of the user's own, all."""
    is_known = words.is_original_answer
    if not is_known.any():
        is_known = ~is_known
    elif words.is_in_dictionary is not None:
        typed = usual_words(words, load_parameters(), False).later
        is_known = is_known | ((typed >= _TYPED) & (words.commonness >= _PRINTED) & words.is_in_dictionary)
    elif np.count_nonzero(common := is_known & (words.commonness >= _PRINTED)) > len(words) / 10:
        is_known = common
    return np.asarray(is_known & np.array([masked(word, words.game.code) == word for word in words.words]))


@lru_cache(maxsize=8)
def plausible_words(words: WordList) -> Flags:
    """What a setter might choose: in English, a dictionary's words but for plurals and past tenses."""
    if words.is_in_dictionary is None:
        return familiar_words(words)
    return np.asarray(
        words.is_original_answer | (words.is_in_dictionary & ~english_traits(words).any(axis=1))
    )


@dataclass(frozen=True)
class Judgement:
    """Of the next guess in a game."""

    state: State
    forgetful: Floats | None = None  # the words' chances for somebody who remembers no past answers
    obscure: bool = False  # any accepted word may be the best
    is_thorough: bool = False  # every guess is tried, however long that takes
    _risks: dict[str, float] = field(default_factory=dict, init=False, compare=False)

    def after(self, turn: Turn) -> "Judgement":
        return Judgement(self.state.after(turn), self.forgetful, self.obscure)

    def kindest(self, word: str) -> "Judgement":
        """With or without past answers, whichever suits the word. So nobody is marked down for either."""
        if self.forgetful is None or self.grade(word) == "the best":
            return self
        return min(self, self._forgetting, key=lambda each: (each.is_risky(word), each.cost(word)))

    @cached_property
    def likely(self) -> Ints:
        """The words that fit, without the far-fetched ones. Past answers are among them."""
        fitting = self.state.fitting
        chances = (self.state.chances if self.forgetful is None else self.forgetful)[fitting]
        return np.compress(chances >= _LIKELY * chances.max(), fitting)

    @cached_property
    def possible(self) -> Ints:
        """The answers that a sure win must cover: the likely words, and all that a setter might choose."""
        fitting = self.state.fitting
        chances = self.state.chances[self.state.fitting]
        is_plausible = plausible_words(self.state.words)[fitting] & (chances >= _POSSIBLE * chances[0])
        return np.compress(is_plausible | np.isin(fitting, self.likely), fitting)

    @property
    def turns_left(self) -> int:
        return MAX_ROWS - len(self.state.turns)

    @cached_property
    def suggestion(self) -> str:
        """The guess of the best mean, unless another is safer."""
        if not self.risk(self._by_mean[0]):
            return self._by_mean[0]
        tried = self._by_mean + sorted(self._by_split, key=self.value)
        safe = next((word for word in tried if not self.risk(word)), None)
        return safe or min(tried, key=lambda word: self.value(word) + _STREAK * self.risk(word))

    def alternatives(self, most: int) -> list[str]:
        """The next best guesses, of those that add no risk. Beside the only likely word there are none."""
        if len(self.likely) == 1:
            return []
        others = (word for word in dict.fromkeys(self._by_mean + self._by_split) if word != self.suggestion)
        decent = (word for word in others if masked(word, self.state.words.game.code) == word)
        useful = (word for word in decent if self.turns_left > 1 or self.fits(word))
        return list(islice((word for word in useful if not self.is_risky(word)), most))

    @property
    def choices(self) -> int:
        return len(self._ranking[0])

    def value(self, word: str) -> float:
        """The guesses that are needed after this one, on average."""
        letters = self.state.words.letters_of([word])
        game = np.zeros((1, 1), int)
        return float(self._puzzle.values(letters, game, len(self.state.turns))[0, 0, 0])

    def cost(self, word: str) -> float:
        return round(max(self.value(word) - self.value(self.suggestion), 0), 3)

    def risk(self, word: str) -> float:
        """The chance of losing after this guess. It is 0 too where we do not search."""
        if self._endgame and word not in self._risks:
            self._risks[word] = self._endgame.risk(self.state.words.letters_of([word]), self.turns_left)
        return self._risks.get(word, 0)

    def is_risky(self, word: str) -> bool:
        """Whether it gives up a certain win, or adds much to a risk that no guess avoids."""
        least = self.risk(self.suggestion)
        return self.risk(word) > (least + _RISKY if least else 0)

    @property
    def is_win_certain(self) -> bool:
        return self._endgame is not None and not self.risk(self.suggestion)

    def fits(self, word: str) -> bool:
        return self.state.words.index.get(word, -1) in self.state.fitting

    def rank(self, word: str) -> int:
        """Among the `choices`, from 1."""
        return 1 + int(np.count_nonzero(self._ranking[1] < self.value(word) - 1e-9))

    def grade(self, word: str) -> str:
        if self.turns_left == 1 and not self.fits(word):
            return "costly"
        if self.is_risky(word):
            return "risky"
        cost = self.cost(word)
        if self.is_thorough and self.rank(word) > 1:
            cost = max(cost, 2 * BEST)  # many openers are within a hair of the first, which alone is the best
        return next(grade for most, grade in _GRADES if cost <= most)

    @cached_property
    def _by_mean(self) -> list[str]:
        return [self.state.words.words[at] for at in self._ranking[0][:_SEARCHED]]

    @cached_property
    def _by_split(self) -> list[str]:
        """The guesses that tell the possible words apart best, where we search for a sure win."""
        splitters = self._endgame.splitters(_SEARCHED) if self._endgame else ()
        return [self.state.words.words[at] for at in splitters]

    @cached_property
    def _forgetting(self) -> "Judgement":
        assert self.forgetful is not None
        return replace(self, state=self.state.weighed_by(self.forgetful))

    @cached_property
    def _endgame(self) -> Endgame | None:
        state, turns = self.state, self.turns_left
        if not 1 < turns < MAX_ROWS or len(self.possible) > MOST_WORDS[turns]:
            return None
        return Endgame(state.words, self.possible, state.chances, self._guesses, hard=state.hard)

    @cached_property
    def _puzzle(self) -> Puzzle:
        state = self.state
        return puzzle_among(state.words, state.fitting[:MOST_ANSWERS], state.chances, int(state.fitting[0]))

    @cached_property
    def _guesses(self) -> Ints:
        """Those that the coach may name."""
        state = self.state
        familiar = familiar_words(self.state.words)
        if self.obscure:
            return state.position().legal
        chances = np.bincount(state.fitting, state.chances[state.fitting], len(state.words))
        is_wanted = chances >= _FAVOURITE * chances.sum()
        is_wanted[state.fitting[0]] |= self.turns_left == 1 or not familiar[self.likely].any()
        guesses = state.legal[(familiar | is_wanted)[state.legal]]
        return guesses if len(guesses) else state.fitting[:1]

    @cached_property
    def _ranking(self) -> tuple[Ints, Floats]:
        """The guesses and their mean values, the best first."""
        state = self.state
        words = self.state.words
        guesses = self._guesses
        most = _MOST_PAIRS // (len(self._puzzle.answers.weights) + 200)
        if not self.is_thorough and len(guesses) > most:
            promising = guesses[likeliest(promise_of(state.position(), guesses), most)]
            guesses = np.union1d(promising, np.intersect1d(guesses, state.fitting[: most // 4]))
        means = self._puzzle.values(words.letters, guesses[:, None], len(state.turns))[:, 0, 0]
        chances = np.bincount(state.fitting, state.chances[state.fitting], len(words))
        # Of equally good words, one that may win comes first, and then the one that a player would think of.
        order = np.lexsort((-words.commonness[guesses], -chances[guesses], means.round(6)))
        return guesses[order], means[order]


def opening(words: WordList, parameters: Parameters, day: int | None, obscure: bool = False) -> Judgement:
    """Openers are judged without past answers, so that the best is the same every day."""
    return _opening(words, parameters, None if day is None else ERAS[era_of(day)], obscure)


@lru_cache(maxsize=8)
def _opening(words: WordList, parameters: Parameters, day: int | None, obscure: bool) -> Judgement:
    state = start_state(words, chances=answer_weights(words, parameters, day))
    return Judgement(state, obscure=obscure, is_thorough=True)
