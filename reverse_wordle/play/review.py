"""Judging guesses that were typed: how good each was, what would have been better, and how lucky."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

import numpy as np

from harvest.errors import InputError
from harvest.share import MAX_ROWS, WIN, WORD_LENGTH, squares
from harvest.tabular import Table, Tabular, counted
from reverse_wordle.engine.game.clues import Turn
from reverse_wordle.engine.game.scoring import score
from reverse_wordle.engine.kernels.arrays import Ints
from reverse_wordle.engine.model.luck import MOST_ANSWERS, Puzzle, puzzle_among
from reverse_wordle.play.rules import hard_mode_fault
from reverse_wordle.play.state import State
from reverse_wordle.report.crude import masked
from reverse_wordle.report.display import signed
from reverse_wordle.report.phrases import luck_in_words

# A guess is graded by the guesses that it costs against the best one. Most real ones cost under 0.25.
_GRADES = ((0.02, "the best"), (0.1, "very good"), (0.25, "good"), (0.5, "fair"), (np.inf, "costly"))
_FAMILIAR = 2.5  # on the Zipf scale; we name no rarer word as the better one
_LIKELY = 0.05  # of the likeliest word's weight
_SMALLEST_TRAP = 4  # words; fewer can be told apart by one probe, or simply tried


@dataclass(frozen=True)
class RatedTurn:
    word: str
    row: str
    words_left: int  # after it, of all that the game accepts
    likely_left: int  # and of those that it is likely to choose
    cost: float  # the guesses that it costs on average, against the best guess
    grade: str
    better: str | None
    luck: float


@dataclass(frozen=True, kw_only=True, repr=False)
class Review(Tabular):
    """A game, turn by turn. The attributes are the fields of `review --json`."""

    day: int | None
    answer: str
    turns: list[RatedTurn]
    score: int | None  # 7 for a lost game, and None for one that is not over
    luck: float
    expected: float
    notes: list[str] = field(default_factory=list)

    @property
    def summary(self) -> str:
        return f"{luck_in_words(self.score, self.luck, self.expected)}."

    def as_json(self) -> dict[str, Any]:
        return asdict(self) | {"summary": self.summary}

    def records(self) -> list[dict[str, Any]]:
        return list(map(asdict, self.turns))

    def table(self) -> Table:
        lines: list[dict[str, object]] = [
            {
                "Guess": each.word,
                "Likely words left": f"{each.likely_left:,}" * (each.row != WIN),
                "Choice": each.grade,
                "Better": each.better,
                "Luck": signed(each.luck),
                "Colours": squares(each.row),
            }
            for each in self.turns
        ]
        return Table(self.summary, lines, ["Luck is in guesses that the colours saved.", *self.notes])


def review_of(start: State, typed: Sequence[str], answer: str, day: int | None) -> Review:
    """`start` has the words' chances as a player would see them."""
    if not 0 < len(typed) <= MAX_ROWS:
        raise InputError(f"Give the 1 to {MAX_ROWS} words that you played, in order.")
    if answer in typed[:-1]:
        raise InputError(f"The game ended with {answer.upper()}, so no word can follow it.")
    state, turns, needed = start, [], 0.0
    for word in typed:
        if start.hard and (fault := hard_mode_fault(state.turns, word)):
            raise InputError(f"{word.upper()} breaks a rule. {fault}")
        puzzle = _puzzle(state, state.words.index[answer])
        mean, needed = _values(puzzle, state, word)
        cost, better = _cost(puzzle, state, mean)
        state = state.after(turn := Turn(word, score(word, answer)))
        counts = len(state.fitting), len(_likely(state))
        turns.append(RatedTurn(*turn, *counts, cost, _grade(cost), better, round(mean - needed, 3)))
    luck = sum(turn.luck for turn in turns)
    taken = len(typed) if typed[-1] == answer else MAX_ROWS + 1 if len(typed) == MAX_ROWS else None
    expected = round(len(typed) + needed + luck, 3)
    return Review(day=day, answer=answer, turns=turns, score=taken, luck=round(luck, 3), expected=expected)


def rate_guess(state: State, word: str) -> dict[str, Any]:
    """How good a next guess would be. It names no other word, so it gives nothing away."""
    if len(state.turns) >= MAX_ROWS or any(turn.row == WIN for turn in state.turns):
        raise InputError("The game is over.")
    if state.hard and (fault := hard_mode_fault(state.turns, word)):
        raise InputError(fault)
    puzzle = _puzzle(state, int(state.fitting[0]))
    cost, _ = _cost(puzzle, state, _values(puzzle, state, word)[0])
    price = f": on average it costs {cost:.2f} guesses more than the best" * (cost > _GRADES[0][0])
    return {
        "word": word,
        "cost": cost,
        "grade": _grade(cost),
        "text": f"{word.upper()} would be {_grade(cost)}{price}.",
    }


def trap_warning(state: State) -> str | None:
    """A warning if most of the chance lies with words that differ in one place, such as _IGHT."""
    likely, turns_left = _likely(state), MAX_ROWS - len(state.turns)
    spelt = [state.words.words[at] for at in likely[:100]]
    families = Counter(
        (place, word[:place] + word[place + 1 :]) for word in spelt for place in range(WORD_LENGTH)
    )
    size = max(families.values())
    if turns_left < 2 or 2 * size <= len(likely) or size < min(_SMALLEST_TRAP, turns_left + 1):
        return None
    advice = "Try the likeliest first." if state.hard else "A word that tests several letters is safer."
    turns = counted(turns_left, "turn")
    return f"Beware of a trap: {size} likely words differ in one letter, with {turns} left. {advice}"


def _likely(state: State) -> Ints:
    chances = state.chances[state.fitting]
    return np.compress(chances >= _LIKELY * chances[0], state.fitting)


def _puzzle(state: State, answer: int) -> Puzzle:
    return puzzle_among(state.words, state.fitting[:MOST_ANSWERS], state.chances, answer)


def _values(puzzle: Puzzle, state: State, word: str) -> tuple[float, float]:
    mean, real = puzzle.values(state.words.letters_of([word]), np.zeros((1, 1), int), len(state.turns))[0, 0]
    return float(mean), float(real)


def _cost(puzzle: Puzzle, state: State, mean: float) -> tuple[float, str | None]:
    """The guesses that a choice costs against the best word that people know, and that word if it matters."""
    words, legal = state.words, state.legal
    is_known = words.is_original_answer[legal] | np.isin(legal, state.fitting[:10])
    if words.game.is_complete:  # another game may refuse a word that is only common in its language
        is_known |= words.commonness[legal] >= _FAMILIAR
    guesses = legal[is_known] if words.is_original_answer.any() else legal
    means = puzzle.values(words.letters, guesses[:, None], len(state.turns))[:, 0, 0]
    # Of equally good words, the commonest is the one that a player might have thought of.
    best = int(np.lexsort((-words.commonness[guesses], means.round(2)))[0])
    cost = round(max(mean - float(means.min()), 0), 3)
    return cost, masked(words.words[guesses[best]], words.game.code) if cost > _GRADES[0][0] else None


def _grade(cost: float) -> str:
    return next(grade for most, grade in _GRADES if cost <= most)
