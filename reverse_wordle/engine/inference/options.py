"""What a caller asked for and told us, checked. Every file is read here, once, since it may be a pipe."""

from collections.abc import Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from harvest.games import ENGLISH, Game
from reverse_wordle.engine.game.answer_files import read_answers
from reverse_wordle.engine.game.checks import checked_word, file_name, one_of, pairs, whole_number
from reverse_wordle.engine.game.clues import Turn, checked_turns, fitting_words
from reverse_wordle.engine.game.words import WordList, load_words
from reverse_wordle.engine.inference.estimator import Estimator
from reverse_wordle.engine.model.parameters import Parameters, load_parameters
from reverse_wordle.engine.model.prior import History, blocks_of
from reverse_wordle.engine.options import DEFAULTS, Options


@dataclass(frozen=True, kw_only=True)
class CheckedOptions:
    estimator: Estimator
    method: str
    top: int | None
    openers: Mapping[str, str]
    answers: Mapping[int, str]
    played: tuple[Turn, ...]
    frequency_threshold: int | None
    score_threshold: int
    is_default: bool  # nothing was asked for that changes a verdict, so it may go on a track record

    @property
    def words(self) -> WordList:
        return self.estimator.words

    @property
    def has_real_answers(self) -> bool:
        """Whether recorded answers apply. An English list of the user's own is for some other puzzle."""
        return bool(self.words.is_original_answer.any())


def checked_options(options: Options = DEFAULTS, game: Game = ENGLISH) -> CheckedOptions:
    listed, model = load_words(options.words, game), options.model
    if options.with_word is not None:
        listed = listed.including(options.with_word)
    turns, told = checked_turns(options.played, listed), pairs(options.openers, "openers", '{"Mum": "crane"}')
    method = one_of(options.method, "method", ("likelihood", "eliminate"))
    is_uniform = one_of(options.prior, "prior", ("fitted", "uniform")) == "uniform"
    # Past answers are the NYT's, and are an answer list too.
    has_history = options.history and listed.is_nyt and game == ENGLISH and not is_uniform
    past = History(blocks_of(listed)) if has_history else None
    is_plain = (
        method == "likelihood" and options.history and options.words in (None, game.words) and model is None
    )
    if not isinstance(model, Parameters):
        model = load_parameters(None if model is None else Path(file_name(model, "model")))
    if (threshold := options.frequency_threshold) is not None:
        threshold = whole_number(threshold, "frequency_threshold", 1)
    return CheckedOptions(
        estimator=Estimator(listed, model, is_uniform, past, fitting_words(listed, turns) if turns else None),
        method=method,
        top=None if options.top is None else whole_number(options.top, "top", 1),
        openers={str(name): listed.words[listed.find(word)] for name, word in told},
        answers=(given := _answers(options.answers, game)),
        played=turns,
        frequency_threshold=threshold,
        score_threshold=whole_number(options.score_threshold, "score_threshold"),
        is_default=bool(is_plain) and not (is_uniform or told or given or turns),
    )


def _answers(answers: object, game: Game) -> dict[int, str]:
    if isinstance(answers, str | PathLike):
        return read_answers(file_name(answers, "answers"), game)
    given = pairs(answers, "answers", '{212: "shire"}')
    return {game.calendar.parse_day(day, allow_future=True): checked_word(word, game) for day, word in given}
