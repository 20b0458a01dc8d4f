"""A game under way: the guesses that it takes, and playing it to its end."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from harvest.errors import InputError
from harvest.share import MAX_ROWS, WIN
from reverse_wordle.engine.game.checks import checked_word
from reverse_wordle.engine.game.clues import Turn
from reverse_wordle.engine.game.patterns import PATTERN
from reverse_wordle.engine.game.scoring import pattern_table
from reverse_wordle.engine.game.words import WordList, load_words
from reverse_wordle.engine.kernels.arrays import Floats, Ints
from reverse_wordle.engine.model.parameters import load_parameters
from reverse_wordle.engine.model.prior import log_prior
from reverse_wordle.play.position import Position, Rule, Strategy, keeping_hard_mode

_LIKELY = 0.995  # a strategy is shown the likeliest words that hold this fraction of the probability
_MOST_CANDIDATES = 3000
_TOTAL_WEIGHT = 50_000  # fine enough that a long tail of unlikely words stays light


@dataclass(frozen=True, eq=False)
class State:
    words: WordList
    chances: Floats  # each word's prior probability of being the answer
    fitting: Ints  # the words that may be the answer and fit every clue, the likeliest first
    legal: Ints
    hard: bool = False
    turns: tuple[Turn, ...] = ()
    rule: Rule = pattern_table

    def after(self, turn: Turn) -> "State":
        letters = self.words.letters
        word = self.words.letters_of([turn.word])
        patterns = self.rule(word, letters.take(self.fitting, axis=1))[:, 0]
        legal = keeping_hard_mode(letters, self.legal, word[:, 0], turn.row) if self.hard else self.legal
        fitting = self.fitting[patterns == PATTERN[turn.row]]
        return replace(self, fitting=fitting, legal=legal, turns=(*self.turns, turn))

    def weighed_by(self, chances: Floats) -> "State":
        fitting = self.fitting[np.argsort(-chances[self.fitting], kind="stable")]
        return replace(self, chances=chances, fitting=fitting)

    def position(self) -> Position:
        """What a strategy is shown. Far-fetched words are kept from it until the likely ones are gone."""
        chances = self.chances[self.fitting]
        count = len(chances)
        if chances[-1] < chances[0]:
            count = min(int(np.searchsorted(chances.cumsum(), _LIKELY * chances.sum())) + 1, _MOST_CANDIDATES)
        weights = np.ceil(chances[:count] / chances.sum() * _TOTAL_WEIGHT).astype(np.int64)
        weights //= np.gcd.reduce(weights)
        pool = self.fitting[:count]
        return Position(self.turns, self.hard, self.words, pool, weights, self._playable(pool), self.rule)

    def _playable(self, pool: Ints) -> Ints:
        """The game refuses many words outside the spelling list, so those are never probes."""
        if self.words.game.is_complete:
            return self.legal
        return self.legal[self.words.is_original_answer[self.legal] | np.isin(self.legal, pool)]


def start_state(words: WordList, *, hard: bool = False, chances: Floats | None = None) -> State:
    """By default any accepted word may be the answer, as likely as it is today."""
    chances = np.exp(log_prior(words, load_parameters(), None)) if chances is None else chances
    fitting = np.argsort(-chances, kind="stable")[: np.count_nonzero(chances)]
    return State(words, chances, fitting, np.arange(len(words)), hard)


def original_state(*, hard: bool = False, any_word: bool = False) -> State:
    """The classic setting: 12,972 guesses, and 2,315 equally likely answers, or else all of the guesses."""
    words = load_words("original")
    return start_state(words, hard=hard, chances=(words.is_original_answer | any_word).astype(float))


class Bot:
    """A strategy with an optional opener. It is asked once for each position, however many games reach it."""

    def __init__(self, strategy: Strategy, start: State, opener: str | None = None) -> None:
        self._strategy = strategy
        self._states: dict[tuple[Turn, ...], State] = {(): start}
        self._guesses: dict[tuple[Turn, ...], str] = {(): start.words.accepted(opener)} if opener else {}

    def guess(self, turns: tuple[Turn, ...]) -> str | None:
        """The next guess, or None if no word fits. Every earlier turn must have been asked about first."""
        if turns not in self._guesses:
            if turns:
                self._states[turns] = self._states[turns[:-1]].after(turns[-1])
            if not len(self._states[turns].fitting):
                return None
            self._guesses[turns] = self._strategy(self._states[turns].position())
        return self._guesses[turns]

    def play(self, colours: Callable[[str], str], most_turns: int = MAX_ROWS) -> tuple[Turn, ...]:
        turns: tuple[Turn, ...] = ()
        while len(turns) < most_turns and not is_won(turns) and (word := self.guess(turns)):
            turns = (*turns, Turn(word, colours(word)))
        return turns


def is_won(turns: tuple[Turn, ...]) -> bool:
    return bool(turns) and turns[-1].row == WIN


def next_turn(words: WordList, turns: Sequence[Turn], typed: str, *, hard: bool) -> Turn:
    """The word as the game spells it, in grey but for the greens that earlier turns have shown."""
    if len(turns) >= MAX_ROWS or any(turn.row == WIN for turn in turns):
        raise InputError("The game is over.")
    word = words.accepted(checked_word(typed, words.game))
    if hard and (fault := hard_mode_fault(turns, word)):
        raise InputError(fault)
    greens = {green for turn in turns for green in _greens(turn)}
    return Turn(word, "".join("g" if tile in greens else "b" for tile in enumerate(word)))


def hard_mode_fault(turns: Sequence[Turn], word: str) -> str | None:
    for turn in turns:
        for place, letter in _greens(turn):
            if word[place] != letter:
                return f"In hard mode, letter {place + 1} must be {letter.upper()}."
        revealed = Counter(letter for letter, mark in zip(*turn, strict=True) if mark != "b")
        for letter in revealed - Counter(word):
            times = f" {revealed[letter]} times" if revealed[letter] > 1 else ""
            return f"In hard mode, the word must contain {letter.upper()}{times}."
    return None


def _greens(turn: Turn) -> list[tuple[int, str]]:
    return [(place, letter) for place, letter in enumerate(turn.word) if turn.row[place] == "g"]
