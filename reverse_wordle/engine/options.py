"""What a caller asks of a verdict, as they gave it. inference/options.py checks it.

The public functions take these options as keywords, and front ends find them by name among their own flags.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from functools import wraps
from inspect import Parameter, signature
from os import PathLike
from typing import TYPE_CHECKING, Any, ParamSpec, TypedDict, TypeVar, get_args

from reverse_wordle.engine.game.notation import parse_openers, parse_turns
from reverse_wordle.engine.game.patterns import DEFAULT_SCORE_THRESHOLD

if TYPE_CHECKING:
    from reverse_wordle.engine.model.parameters import Parameters

FileName = str | PathLike[str]
Answers = Mapping[int, str] | Mapping[date, str] | FileName
Turns = Iterable[tuple[str, str]]
Arguments = ParamSpec("Arguments")
Returned = TypeVar("Returned")


@dataclass(frozen=True, kw_only=True)
class Options:
    """`reverse_wordle.guess` explains them."""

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


# Which of the options each public function takes.
class ModelOptions(TypedDict, total=False):
    words: FileName | None
    history: bool
    model: FileName | None
    openers: Mapping[str, str] | None


class AssistOptions(ModelOptions, total=False):
    top: int | None


class PlayersOptions(ModelOptions, total=False):
    answers: Answers | None


class ReplayOptions(AssistOptions, PlayersOptions):
    pass


class GuessAllOptions(ReplayOptions, total=False):
    method: str
    prior: str
    frequency_threshold: int | None
    score_threshold: int


class GuessOptions(GuessAllOptions, total=False):
    played: Turns


def spelt_out(function: Callable[Arguments, Returned]) -> Callable[Arguments, Returned]:
    """Make `**options: Unpack[…]` act as keywords of their own: `help` lists them, and others are refused."""
    written = signature(function)
    *own, options = written.parameters.values()
    (keywords,) = get_args(options.annotation)
    for name, kind in keywords.__annotations__.items():
        own.append(Parameter(name, Parameter.KEYWORD_ONLY, default=getattr(DEFAULTS, name), annotation=kind))
    whole = written.replace(parameters=own)

    @wraps(function)
    def checked(*given: Arguments.args, **named: Arguments.kwargs) -> Returned:
        if unknown := named.keys() - whole.parameters.keys():
            raise TypeError(f"{function.__name__}() got an unexpected keyword argument {min(unknown)!r}")
        return function(*given, **named)

    checked.__signature__ = whole  # type: ignore[attr-defined]
    return checked


def options_among(flags: Mapping[str, Any]) -> dict[str, Any]:
    """The options among a command's flags or a request's fields, as keywords. Some are typed in shorthand."""
    options = {name: flags[name] for name in GuessOptions.__annotations__ if name in flags}
    options["history"] = not flags["no_history"]
    if "opener" in flags:
        options["openers"] = parse_openers(flags["opener"])
    if "played" in flags:
        options["played"] = parse_turns(flags["played"])
    if "answers" in flags:
        options["answers"] = flags["answers"] or None
    return options
