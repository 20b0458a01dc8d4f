"""What a caller asked for and told us, checked. Every file is read here, once, since it may be a pipe."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path

from harvest.games import ENGLISH, Game
from harvest.share import SharesByDay
from reverse_wordle.game.answer_files import read_answers
from reverse_wordle.game.checks import file_name, one_of, pairs, whole_number
from reverse_wordle.game.clues import Turn, checked_turns, fitting_words
from reverse_wordle.game.patterns import DEFAULT_SCORE_THRESHOLD
from reverse_wordle.game.spelling import checked_word
from reverse_wordle.game.words import WordList, load_words
from reverse_wordle.inference.estimator import Estimator
from reverse_wordle.inference.study import Knowledge, Study
from reverse_wordle.model.history import History, blocks_of
from reverse_wordle.model.parameters import load_parameters


@dataclass(frozen=True, kw_only=True)
class Options:
    estimator: Estimator
    method: str
    top: int | None
    openers: Mapping[str, str]
    answers: Mapping[int, str]
    played: tuple[Turn, ...]
    frequency_threshold: int | None
    score_threshold: int
    recorded: Mapping[int, str] = field(
        default_factory=dict
    )  # answers that were checked when they were stored
    # For a remembered group: the study of all its days before one.
    recall: Callable[[int, SharesByDay, Knowledge], Study] | None = None

    @property
    def words(self) -> WordList:
        return self.estimator.words


def options_of(
    words: object = None,
    *,
    game: Game = ENGLISH,
    answer: str | None = None,
    method: object = "likelihood",
    top: object = None,
    prior: object = "fitted",
    openers: object = None,
    answers: object = None,
    played: object = None,
    history: object = True,
    model: object = None,
    thresholds: tuple[object, object] = (None, DEFAULT_SCORE_THRESHOLD),
) -> Options:
    listed, (frequency, score) = load_words(words, game), thresholds
    listed = listed if answer is None else listed.including(answer)
    turns, told = checked_turns(played, listed), pairs(openers, "openers", '{"Mum": "crane"}')
    is_uniform = one_of(prior, "prior", ("fitted", "uniform")) == "uniform"
    allowed = fitting_words(listed, turns) if turns else None
    # Past answers are the NYT's, and are an answer list too.
    past = (
        History(blocks_of(listed))
        if history and listed.is_nyt and game == ENGLISH and not is_uniform
        else None
    )
    parameters = load_parameters(None if model is None else Path(file_name(model, "model")))
    return Options(
        estimator=Estimator(listed, parameters, is_uniform, past, allowed),
        method=one_of(method, "method", ("likelihood", "eliminate")),
        top=None if top is None else whole_number(top, "top", 1),
        openers={str(name): listed.words[listed.find(word)] for name, word in told},
        answers=_answers(answers, game),
        played=turns,
        frequency_threshold=None if frequency is None else whole_number(frequency, "frequency_threshold", 1),
        score_threshold=whole_number(score, "score_threshold"),
    )


def _answers(answers: object, game: Game) -> dict[int, str]:
    if isinstance(answers, str | PathLike):
        return read_answers(file_name(answers, "answers"), game)
    given = pairs(answers, "answers", '{212: "shire"}')
    return {game.calendar.parse_day(day, allow_future=True): checked_word(word, game) for day, word in given}
