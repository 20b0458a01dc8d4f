"""What a caller asked for and told us, checked. Every file is read here, once, since it may be a pipe."""

from os import PathLike
from pathlib import Path

from harvest.games import ENGLISH, Game
from reverse_wordle.engine.game.answer_files import read_answers
from reverse_wordle.engine.game.checks import checked_word, file_name, one_of, pairs, whole_number
from reverse_wordle.engine.game.clues import checked_turns, fitting_words
from reverse_wordle.engine.game.words import load_words
from reverse_wordle.engine.inference.estimator import Estimator
from reverse_wordle.engine.model.parameters import Parameters, load_parameters
from reverse_wordle.engine.model.prior import History, blocks_of
from reverse_wordle.engine.options import DEFAULTS, Options


class CheckedOptions:
    def __init__(self, asked: Options, game: Game) -> None:
        words = load_words(asked.words, game)
        self.words = words if asked.with_word is None else words.including(asked.with_word)
        # Recorded answers do not apply to an English list of the user's own, which is for some other puzzle.
        self.has_real_answers = bool(self.words.is_original_answer.any())
        self.played = checked_turns(asked.played, self.words)
        openers = pairs(asked.openers, "openers", '{"Mum": "crane"}')
        self.openers = {str(name): self.words.words[self.words.find(word)] for name, word in openers}
        self.answers = _answers(asked.answers, game)
        self.method = one_of(asked.method, "method", ("likelihood", "eliminate"))
        self.top = _count(asked.top, "top")
        self.frequency_threshold = _count(asked.frequency_threshold, "frequency_threshold")
        self.score_threshold = whole_number(asked.score_threshold, "score_threshold")
        is_uniform = one_of(asked.prior, "prior", ("fitted", "uniform")) == "uniform"
        # Past answers are the NYT's, and are an answer list too.
        has_history = asked.history and self.words.is_nyt and game == ENGLISH and not is_uniform
        history = History(blocks_of(self.words)) if has_history else None
        allowed = fitting_words(self.words, self.played) if self.played else None
        self.estimator = Estimator(self.words, _parameters(asked.model), is_uniform, history, allowed)
        is_usual_model = asked.history and asked.words in (None, game.words) and asked.model is None
        is_told = is_uniform or self.openers or self.answers or self.played
        # Only a verdict that no option has changed may go on a track record.
        self.is_default = bool(self.method == "likelihood" and is_usual_model and not is_told)


def checked_options(options: Options = DEFAULTS, game: Game = ENGLISH) -> CheckedOptions:
    return CheckedOptions(options, game)


def _count(value: object, name: str) -> int | None:
    return None if value is None else whole_number(value, name, 1)


def _parameters(model: object) -> Parameters:
    if isinstance(model, Parameters):
        return model
    return load_parameters(None if model is None else Path(file_name(model, "model")))


def _answers(answers: object, game: Game) -> dict[int, str]:
    if isinstance(answers, str | PathLike):
        return read_answers(file_name(answers, "answers"), game)
    given = pairs(answers, "answers", '{212: "shire"}')
    return {game.calendar.parse_day(day, allow_future=True): checked_word(word, game) for day, word in given}
