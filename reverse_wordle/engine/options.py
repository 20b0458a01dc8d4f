"""What a caller asks of a verdict, as they gave it. inference/options.py checks it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from os import PathLike
from typing import TYPE_CHECKING

from reverse_wordle.engine.game.patterns import DEFAULT_SCORE_THRESHOLD

if TYPE_CHECKING:
    from reverse_wordle.engine.model.parameters import Parameters

FileName = str | PathLike[str]
Answers = Mapping[int, str] | Mapping[date, str] | FileName
Turns = Iterable[tuple[str, str]]


@dataclass(frozen=True, kw_only=True)
class Options:
    """The fields are the arguments of `reverse_wordle.guess`."""

    method: str = "likelihood"
    top: int | None = None
    words: FileName | None = None
    history: bool = True
    model: "FileName | Parameters | None" = None
    prior: str = "fitted"
    openers: Mapping[str, str] | None = None
    answers: Answers | None = None
    played: Turns = ()
    frequency_threshold: int | None = None
    score_threshold: int = DEFAULT_SCORE_THRESHOLD
    with_word: str | None = None  # is added to a word list that lacks it


DEFAULTS = Options()
