"""`reverse-wordle assist`"""

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated

import typer

from harvest.errors import InputError
from harvest.share import squares
from reverse_wordle.cli.options import (
    Day,
    Hard,
    Json,
    NoSpoilers,
    Played,
    StrategyName,
    Top,
    Weights,
    Words,
    day_of,
)
from reverse_wordle.cli.terminal import print_json, say, warn
from reverse_wordle.present.phrases import counted, percent

if TYPE_CHECKING:
    from reverse_wordle.game.clues import Turn
    from reverse_wordle.game.words import WordList
    from reverse_wordle.play.assistant import Advice

_PANEL = "Constraints (each may be repeated)"
_HOW = "Type the colours (gybbb or squares), another word with its colours, undo, list or quit."
_LISTED = 200


def assist(
    played: Played = None,
    wrong_word: Annotated[
        list[str] | None, typer.Option(metavar="WORD", help="Not the answer.", rich_help_panel=_PANEL)
    ] = None,
    at_least: Annotated[
        list[str] | None,
        typer.Option(metavar="e=2", help="Least count; 1 if none is given.", rich_help_panel=_PANEL),
    ] = None,
    at_most: Annotated[
        list[str] | None,
        typer.Option(metavar="e=1", help="Greatest count; 0 if none is given.", rich_help_panel=_PANEL),
    ] = None,
    wrong_place: Annotated[
        list[str] | None, typer.Option(metavar="r=2,4", help="Not in these places.", rich_help_panel=_PANEL)
    ] = None,
    right_place: Annotated[
        list[str] | None, typer.Option(metavar="s=1", help="In this place.", rich_help_panel=_PANEL)
    ] = None,
    grids: Annotated[
        str | None, typer.Option(metavar="FILE", help="Start from what friends' grids imply.")
    ] = None,
    day: Day = None,
    strategy: StrategyName = "entropy",
    weights: Weights = None,
    hard: Hard = False,
    words: Words = "nyt",
    top: Top = None,
    no_spoilers: NoSpoilers = False,
    as_json: Json = False,
) -> None:
    """Suggest your next guess: turn by turn, or in one shot from past guesses or constraints.

    Example: reverse-wordle assist --played crane=bybbg
    """
    from harvest.files.reader import read_files
    from reverse_wordle.game.clues import parse_turns
    from reverse_wordle.game.words import load_words
    from reverse_wordle.inference.days import Options
    from reverse_wordle.play import assistant
    from reverse_wordle.play.constraints import Constraints
    from reverse_wordle.play.state import start_state
    from reverse_wordle.play.strategies import strategy_named

    if day and not grids:
        raise typer.BadParameter("It picks the day of --grids.", param_hint="--day")
    choose, game = strategy_named(strategy, weights), start_state(load_words(words), hard=hard)
    if grids:
        game = assistant.informed_by(game, read_files([grids]), day_of(day), Options(words=words))
    constraints = Constraints(
        *(each or () for each in (wrong_word, at_least, at_most, wrong_place, right_place))
    )
    game = assistant.constrained(game, constraints)

    def advise(turns: list["Turn"], most: int | None = None) -> "Advice":
        advice = assistant.advise(game, turns, choose, most or top or assistant.TOP)
        _show(advice, turns, as_json, no_spoilers)
        return advice

    if played or any(constraints):
        advise(parse_turns(played or (), game.words))
    else:
        _converse(game.words, advise, no_spoilers)


def _show(advice: "Advice", turns: list["Turn"], as_json: bool, hidden: bool) -> None:
    if as_json:
        print_json(advice.as_json(hidden=hidden))
        sys.stdout.flush()
        return
    for turn in turns:
        say(f"{squares(turn.row)} {turn.word}")
    if advice.suggestion is None:
        say(f"Solved in {len(turns)}.", "bold green")
        return
    if hidden:
        sureness = percent(advice.candidates[0].probability or 0)
        say(f"{counted(advice.remaining, 'word')} left. We are {sureness} sure which it is.")
        return
    more = ", …" * (advice.remaining > len(advice.candidates))
    likeliest = ", ".join(each.word for each in advice.candidates)
    say(f"{counted(advice.remaining, 'word')} left: {likeliest}{more}")
    say(f"Try {advice.suggestion.upper()}", "bold green")


def _converse(
    words: "WordList", advise: Callable[[list["Turn"], int | None], "Advice"], hidden: bool
) -> None:
    """A mistyped line gets a message and changes nothing."""
    from harvest.parse.blocks import typed_row
    from reverse_wordle.game.clues import Turn, parse_turn

    turns: list[Turn] = []
    advice, own_word = advise(turns, None), None
    warn(_HOW)
    while advice.suggestion and (line := _next_line()) not in (None, "quit", "q"):
        try:
            if line == "list":
                advise(turns, _LISTED)
            elif line == "undo":
                turns = turns[:-1]
                advice, own_word = advise(turns, None), None
            elif line and typed_row(line) is None and len(line) <= 5:
                own_word = words.words[words.find(line)]
                warn(f"And the colours of {own_word.upper()}?")
            elif line:
                row, word = typed_row(line), own_word or (None if hidden else advice.suggestion)
                turn = Turn(word, row) if row and word else parse_turn(line, words)
                advice, own_word = advise([*turns, turn], None), None
                turns.append(turn)
        except InputError as error:
            warn(str(error))


def _next_line() -> str | None:
    if sys.stdin is None:
        return None
    if sys.stdin.isatty():
        print("> ", end="", file=sys.stderr, flush=True)
    line = sys.stdin.buffer.readline(1000).decode(errors="replace")
    return line.strip("\ufeff \t\r\n").lower() if line else None
