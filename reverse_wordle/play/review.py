"""Judging guesses that were typed: how good each was, what would have been better, and how lucky."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any

import numpy as np

from harvest.errors import InputError, Note
from harvest.share import MAX_ROWS, WIN, squares
from harvest.tabular import Table, Tabular, counted
from reverse_wordle.engine.game.clues import Turn
from reverse_wordle.engine.game.scoring import score
from reverse_wordle.engine.inference.estimator import Estimator
from reverse_wordle.engine.model.luck import puzzles_of, rating_of_words
from reverse_wordle.play.coach import BEST, Judgement, opening
from reverse_wordle.play.reasons import reason_for
from reverse_wordle.play.rules import hard_mode_fault
from reverse_wordle.play.state import State, is_won, start_state
from reverse_wordle.report.crude import MASK_NOTE, masked
from reverse_wordle.report.display import Noted, signed
from reverse_wordle.report.phrases import luck_in_words

_FEW_WORDS = 8  # that are left, and worth listing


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
    reason: str
    left: list[str]  # the likely words after it, if they are few


@dataclass(frozen=True, kw_only=True, repr=False)
class Review(Noted, Tabular):
    """A game, turn by turn. The attributes are the fields of `review --json`."""

    day: int | None
    answer: str
    turns: list[RatedTurn]
    score: int | None  # 7 for a lost game, and None for one that is not over
    luck: float
    expected: float
    costliest: int | None  # the number of a turn, from 1; None if each was the best
    opener_rank: int  # among the familiar ones
    coach: list[tuple[str, str]]  # the words and rows of the coach's own game
    typed_notes: list[Note] = field(default_factory=list)

    @property
    def summary(self) -> str:
        return f"{luck_in_words(self.score, self.luck, self.expected)}."

    def as_json(self) -> dict[str, Any]:
        return self._with_notes(asdict(self)) | {"summary": self.summary}

    def records(self) -> list[dict[str, Any]]:
        return [asdict(turn) | {"left": " ".join(turn.left)} for turn in self.turns]

    def paragraphs(self) -> Iterator[list[str]]:
        """The summary, each turn, and the coach's game, as lines for a terminal or a chat."""
        yield [self.summary]
        for number, turn in enumerate(self.turns, 1):
            cost = "" if turn.better is None else f", {turn.cost:.2f} guesses behind {turn.better.upper()}"
            worst = "This was your costliest turn. " if number == self.costliest else ""
            left = f": {', '.join(turn.left)}" if turn.left else ""
            outcome = (
                "" if turn.row == WIN else f", and {counted(turn.likely_left, 'likely word')} left{left}"
            )
            heading = f"{squares(turn.row)} {turn.word.upper()}: {turn.grade}{cost}"
            yield [heading, f"   {worst}{turn.reason}", f"   Luck {signed(turn.luck)}{outcome}."]
        yield [
            "The coach would have played:",
            *(f"{squares(row)} {word.upper()}" for word, row in self.coach),
        ]

    def table(self) -> Table:
        lines: list[dict[str, object]] = [
            {
                "Guess": each.word,
                "Choice": each.grade,
                "Cost": f"{each.cost:.2f}",
                "Luck": signed(each.luck),
                "Why": each.reason,
            }
            for each in self.turns
        ]
        return Table(self.summary, lines, ["Cost and luck are in guesses.", *self.notes])


def review_of(
    estimator: Estimator, typed: Sequence[str], answer: str, day: int | None, *, hard: bool, obscure: bool
) -> Review:
    """Grades go by what a player knows who remembers no past answers. Luck is that of the standings."""
    if not 0 < len(typed) <= MAX_ROWS:
        raise InputError(f"Give the 1 to {MAX_ROWS} words that you played, in order.")
    if answer in typed[:-1]:
        raise InputError(f"The game ended with {answer.upper()}, so no word can follow it.")
    words, first = estimator.words, opening(estimator.words, estimator.parameters, day, obscure)
    start = replace(first.state, hard=hard)
    today = day if day is not None or not words.game.calendar.day_zero else words.game.calendar.today()
    remembering = start_state(words, hard=hard, chances=np.exp(estimator.prior(today)))
    (puzzle,) = puzzles_of(words, estimator.luck_weights(day), [words.index[answer]])
    state, judgement, turns, needed = start, first, list[RatedTurn](), 0.0
    for word, (mean, needed) in zip(typed, rating_of_words(puzzle, typed).values.tolist(), strict=True):
        if hard and (fault := hard_mode_fault(state.turns, word)):
            raise InputError(f"{word.upper()} breaks a rule. {fault}")
        grade = judgement.grade(word)
        better = None if grade == "the best" else masked(judgement.suggestion, words.game.code)
        reason, turn = reason_for(judgement, word), Turn(word, score(word, answer))
        if better and turns and estimator.history and Judgement(remembering, obscure).cost(word) <= BEST:
            reason = (
                "It is the best for somebody who remembers the past answers, which these grades leave out."
            )
        state, remembering, cost = state.after(turn), remembering.after(turn), judgement.cost(word)
        likely = (judgement := Judgement(state, obscure)).likely
        few = likely if len(likely) <= _FEW_WORDS and turn.row != WIN else likely[:0]
        left = [
            word if word == answer else masked(word, words.game.code)
            for word in map(words.words.__getitem__, few)
        ]
        counts = len(state.fitting), len(likely)
        turns.append(RatedTurn(*turn, *counts, cost, grade, better, round(mean - needed, 3), reason, left))
    luck = min(sum(turn.luck for turn in turns), MAX_ROWS + 1 - len(typed) - needed)
    worst = max(turns, key=lambda turn: turn.cost)
    return Review(
        day=day,
        answer=answer,
        turns=turns,
        score=len(typed) if typed[-1] == answer else MAX_ROWS + 1 if len(typed) == MAX_ROWS else None,
        luck=round(luck, 3),
        expected=round(len(typed) + needed + luck, 3),
        costliest=turns.index(worst) + 1 if worst.cost > BEST else None,
        opener_rank=first.rank(typed[0]),
        coach=list(_own_game(start, first, answer)),
        typed_notes=[Note(MASK_NOTE)]
        if any("*" in "".join([*turn.left, turn.better or ""]) for turn in turns)
        else [],
    )


def _own_game(state: State, judgement: Judgement, answer: str) -> Iterator[tuple[str, str]]:
    while len(state.turns) < MAX_ROWS and not is_won(state.turns):
        word = judgement.suggestion
        state = state.after(turn := Turn(word, score(word, answer)))
        judgement = Judgement(state, judgement.obscure)
        yield word if word == answer else masked(word, state.words.game.code), turn.row
