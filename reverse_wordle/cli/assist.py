"""`reverse-wordle assist`"""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated

import reverse_wordle
from harvest.errors import InputError
from harvest.parse.blocks import typed_row
from harvest.share import WORD_LENGTH
from reverse_wordle.cli import options as flag
from reverse_wordle.cli.options import group_of, option
from reverse_wordle.cli.terminal import print_json, say, say_lines, say_words, warn
from reverse_wordle.engine.game import notation
from reverse_wordle.engine.options import options_among
from reverse_wordle.groups.storage import game_of
from reverse_wordle.report.phrases import advice_lines
from reverse_wordle.report.results import Advice

_HOW = "Type the colours (gybbb or squares), another word with its colours, undo, list, help or quit."
_LISTED = 200
_QUIT = ("quit", "q", "exit")
_HELP = (
    "gybbb        the colours of the suggested word: g green, y yellow, b grey. Squares work too",
    "crane gybbb  another word, and its colours",
    "rate crane   how good that guess would be",
    "undo         take the last turn back",
    f"list         up to {_LISTED} of the words that are left",
    "quit         stop",
)
_clue = partial(option, panel="Clues, in place of --played")


def assist(
    played: flag.Played = None,
    grids: Annotated[str | None, option("Start from what friends' grids imply.", metavar="FILE")] = None,
    rate: Annotated[str | None, option("Say only how good this guess would be.", metavar="WORD")] = None,
    day: flag.Day = None,
    no_spoilers: flag.NoSpoilers = False,
    wrong_word: Annotated[list[str] | None, _clue("Not the answer.", metavar="WORD")] = None,
    at_least: Annotated[list[str] | None, _clue("Least count; 1 if none is given.", metavar="e=2")] = None,
    at_most: Annotated[list[str] | None, _clue("Greatest count; 0 if none is given.", metavar="e=1")] = None,
    wrong_place: Annotated[list[str] | None, _clue("Not in these places.", metavar="r=2,4")] = None,
    right_place: Annotated[list[str] | None, _clue("In this place.", metavar="s=1")] = None,
    strategy: flag.StrategyName = "coach",
    obscure: flag.Obscure = False,
    weights: flag.Weights = None,
    hard: flag.Hard = False,
    words: flag.Words = None,
    game: flag.GameName = None,
    group: flag.GroupName = None,
    no_group: flag.NoGroup = False,
    no_history: flag.NoHistory = False,
    model: flag.ModelFile = None,
    top: flag.Top = None,
    as_json: flag.Json = False,
) -> None:
    """Suggest your next guess: turn by turn, or in one shot from past guesses or constraints.

    Example: reverse-wordle assist --played crane=bybbg
    """
    # A default group would give the word away to somebody who only wants to play.
    group = group_of(group, no_group) if grids else group
    advice = reverse_wordle.assist(
        source=Path(grids) if grids else None,
        day=day or None,
        hard=hard,
        strategy=strategy,
        obscure=obscure,
        weights=weights,
        game=game,
        group=group,
        wrong_words=notation.parse_words(wrong_word),
        at_least=notation.parse_least_counts(at_least),
        at_most=notation.parse_greatest_counts(at_most),
        wrong_places=notation.parse_places(wrong_place),
        right_places=notation.parse_places(right_place),
        **options_among(locals()),
    )
    warn(*advice.typed_notes)
    if rate is not None:
        rating = advice.rate(rate)
        print_json(rating) if as_json else say_words(f"{rating['text']} {rating['trap'] or ''}")
        return
    show = partial(_show, as_json=as_json, hidden=no_spoilers, game=game_of(game, group).code)
    show(advice)
    if not as_json:
        say(advice.basis, "dim")
    if not any([played, wrong_word, at_least, at_most, wrong_place, right_place]):
        _converse(advice, show, no_spoilers)


def _show(advice: Advice, *, as_json: bool, hidden: bool, game: str) -> None:
    if as_json:
        print_json(advice.as_json(hidden=hidden))
        sys.stdout.flush()
    else:
        say_lines(advice_lines(advice.masked(game), hidden=hidden))


def _converse(first: Advice, show: Callable[[Advice], None], hidden: bool) -> None:
    """A mistyped line gets a message and changes nothing."""
    so_far = [first]
    own_word = None
    warn(_HOW)
    while not so_far[-1].solved and (line := _next_line()) not in (None, *_QUIT):
        advice = so_far[-1]
        try:
            if line in ("help", "?", "h"):
                warn(*_HELP)
            elif line == "list":
                show(advice.adviser.listing(_LISTED))
            elif line.startswith("rate "):
                warn(advice.rate(line.removeprefix("rate "))["text"])
            elif line == "undo":
                so_far = so_far[:-1] or so_far
                own_word = None
                show(so_far[-1])
            elif line and typed_row(line) is None and len(line) <= WORD_LENGTH:
                own_word = advice.accepted(line)
                warn(f"And the colours of {own_word.upper()}?")
            elif line:
                word = own_word or (None if hidden else advice.suggestion)
                turn = (word, line) if word and typed_row(line) else notation.parse_turn(line)
                so_far.append(advice.after(*turn))
                own_word = None
                show(so_far[-1])
        except InputError as error:
            warn(str(error))


def _next_line() -> str | None:
    if sys.stdin is None:
        return None
    if sys.stdin.isatty():
        print("> ", end="", file=sys.stderr, flush=True)
    line = sys.stdin.buffer.readline(1000).decode(errors="replace")
    return line.strip("\ufeff \t\r\n").lower() if line else None
