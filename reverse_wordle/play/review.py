"""Judging guesses that were typed: how good each was, what would have been better, and how lucky."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field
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
from reverse_wordle.play.state import hard_mode_fault, is_won, start_state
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

    @property
    def choice(self) -> str:
        """The grade, and what it cost. A risky guess may cost nothing on average."""
        if self.better is None or self.cost < 0.01:
            return self.grade
        return f"{self.grade}, {self.cost:.2f} guesses behind {self.better.upper()}"

    @property
    def outcome(self) -> str:
        if self.row == WIN:
            return f"Luck {signed(self.luck)}."
        listed = f": {', '.join(self.left)}" if self.left else ""
        return f"Luck {signed(self.luck)}, and {counted(self.likely_left, 'likely word')} left{listed}."


@dataclass(frozen=True, kw_only=True, repr=False)
class Review(Noted, Tabular):
    """A game, turn by turn. The attributes are the fields of `review --json`."""

    day: int | None
    answer: str
    turns: list[RatedTurn]
    score: int | None  # 7 for a lost game, and None for one that is not over
    luck: float
    expected: float
    costliest: int | None  # the number of a turn, from 1; None if each was the best, or won
    opener_rank: int  # among the familiar ones
    coach: list[tuple[str, str]]  # the words and rows of the coach's own game
    typed_notes: list[Note] = field(default_factory=list)

    @property
    def summary(self) -> str:
        return f"{luck_in_words(self.score, self.luck, self.expected)}."

    def as_json(self) -> dict[str, Any]:
        turns = [asdict(turn) | {"choice": turn.choice, "outcome": turn.outcome} for turn in self.turns]
        return self._with_notes(asdict(self)) | {"summary": self.summary, "turns": turns}

    def records(self) -> list[dict[str, Any]]:
        return [asdict(turn) | {"left": " ".join(turn.left)} for turn in self.turns]

    def paragraphs(self) -> Iterator[list[str]]:
        """The summary, each turn, and the coach's game, as lines for a terminal or a chat."""
        yield [self.summary]
        for number, turn in enumerate(self.turns, 1):
            worst = "This was your costliest turn. " if number == self.costliest else ""
            heading = f"{squares(turn.row)} {turn.word.upper()}: {turn.choice}"
            yield [heading, f"   {worst}{turn.reason}", f"   {turn.outcome}"]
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
    """Grades are the assistant's, and luck is that of the standings."""
    if not 0 < len(typed) <= MAX_ROWS:
        raise InputError(f"Give the 1 to {MAX_ROWS} words that you played, in order.")
    if answer in typed[:-1]:
        raise InputError(f"The game ended with {answer.upper()}, so no word can follow it.")
    words = estimator.words
    first = opening(words, estimator.parameters, day, obscure)
    today = day if day is not None or not words.game.calendar.day_zero else words.game.calendar.today()
    state = start_state(words, hard=hard, chances=np.exp(estimator.prior(today)))
    start = Judgement(state, first.state.chances, obscure)
    (puzzle,) = puzzles_of(words, estimator.luck_weights(day), [words.index[answer]])
    values = rating_of_words(puzzle, typed).values.tolist()
    turns = list[RatedTurn]()
    now = start
    for word, (mean, needed) in zip(typed, values, strict=True):
        if hard and (fault := hard_mode_fault(now.state.turns, word)):
            raise InputError(f"{word.upper()} breaks a rule. {fault}")
        judgement = now.kindest(word) if turns else first
        now = now.after(Turn(word, score(word, answer)))
        turns.append(_rated(judgement, now, answer, luck=round(mean - needed, 3)))
    still_needed = values[-1][1]
    luck = min(sum(turn.luck for turn in turns), MAX_ROWS + 1 - len(typed) - still_needed)
    is_masked = any("*" in "".join([*turn.left, turn.better or ""]) for turn in turns)
    return Review(
        day=day,
        answer=answer,
        turns=turns,
        score=len(typed) if typed[-1] == answer else MAX_ROWS + 1 if len(typed) == MAX_ROWS else None,
        luck=round(luck, 3),
        expected=round(len(typed) + still_needed + luck, 3),
        costliest=_costliest(turns),
        opener_rank=first.rank(typed[0]),
        coach=list(_own_game(first.suggestion, start, answer)),
        typed_notes=[Note(MASK_NOTE)] if is_masked else [],
    )


def _rated(judgement: Judgement, after: Judgement, answer: str, luck: float) -> RatedTurn:
    word, row = after.state.turns[-1]
    words = after.state.words
    grade = judgement.grade(word)
    is_worth_listing = row != WIN and len(after.likely) <= _FEW_WORDS
    left = [words.words[at] for at in after.likely] if is_worth_listing else []
    return RatedTurn(
        word=word,
        row=row,
        words_left=len(after.state.fitting),
        likely_left=len(after.likely),
        cost=judgement.cost(word),
        grade=grade,
        better=None if grade == "the best" else masked(judgement.suggestion, words.game.code),
        luck=luck,
        reason=reason_for(judgement, word),
        left=[each if each == answer else masked(each, words.game.code) for each in left],
    )


def _costliest(turns: list[RatedTurn]) -> int | None:
    """A guess that won cost nothing in the end."""
    costs = {
        number: turn.cost for number, turn in enumerate(turns, 1) if turn.row != WIN and turn.cost > BEST
    }
    return max(costs, key=costs.__getitem__, default=None)


def _own_game(opener: str, judgement: Judgement, answer: str) -> Iterator[tuple[str, str]]:
    while judgement.turns_left and not is_won(judgement.state.turns):
        word = judgement.suggestion if judgement.state.turns else opener
        row = score(word, answer)
        yield word if word == answer else masked(word, judgement.state.words.game.code), row
        judgement = judgement.after(Turn(word, row))
