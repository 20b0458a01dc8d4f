"""`reverse-wordle assist`"""

import sys
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

import reverse_wordle
from harvest.errors import InputError
from harvest.share import MAX_ROWS, WORD_LENGTH, squares
from reverse_wordle.cli.options import (
    Day,
    GameName,
    GroupName,
    Hard,
    Json,
    ModelFile,
    NoGroup,
    NoHistory,
    NoSpoilers,
    Played,
    StrategyName,
    Top,
    Weights,
    Words,
    group_of,
)
from reverse_wordle.cli.terminal import print_json, say, say_words, warn
from reverse_wordle.display import counted, percent
from reverse_wordle.present import notation
from reverse_wordle.results import Advice
from reverse_wordle.verdict import Candidate

_PANEL = "Constraints (each may be repeated)"
_HOW = "Type the colours (gybbb or squares), another word with its colours, undo, list, help or quit."
_LISTED = 200
_QUIT = ("quit", "q", "exit")
_HELP = (
    "gybbb        the colours of the suggested word: g green, y yellow, b grey. Squares work too",
    "crane gybbb  another word, and its colours",
    "undo         take the last turn back",
    f"list         up to {_LISTED} of the words that are left",
    "quit         stop",
)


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
    words: Words = None,
    game: GameName = None,
    group: GroupName = None,
    no_group: NoGroup = False,
    no_history: NoHistory = False,
    model: ModelFile = None,
    top: Top = None,
    no_spoilers: NoSpoilers = False,
    as_json: Json = False,
) -> None:
    """Suggest your next guess: turn by turn, or in one shot from past guesses or constraints.

    Example: reverse-wordle assist --played crane=bybbg
    """
    # A default group would give the word away to somebody who only wants to play.
    group = group_of(group, no_group) if grids else group
    if day and not grids and group is None:
        raise typer.BadParameter("It picks the day of --grids or --group.", param_hint="--day")
    advice = reverse_wordle.assist(
        notation.parse_turns(played),
        source=Path(grids) if grids else None,
        day=day or None,
        hard=hard,
        strategy=strategy,
        weights=weights,
        words=words,
        game=game,
        group=group,
        history=not no_history,
        model=model,
        top=top,
        wrong_words=notation.parse_words(wrong_word),
        at_least=notation.parse_least_counts(at_least),
        at_most=notation.parse_greatest_counts(at_most),
        wrong_places=notation.parse_places(wrong_place),
        right_places=notation.parse_places(right_place),
    )
    show = partial(_show, as_json=as_json, hidden=no_spoilers)
    show(advice)
    if not any([played, wrong_word, at_least, at_most, wrong_place, right_place]):
        _converse(advice, show, no_spoilers)


def _show(advice: Advice, *, as_json: bool, hidden: bool) -> None:
    if as_json:
        print_json(advice.as_json(hidden=hidden))
        sys.stdout.flush()
        return
    for word, row in advice.played:
        say(f"{squares(row)} {word}")
    left = counted(advice.remaining, "word")
    if advice.suggestion is None:
        turns = len(advice.played)
        late = f"Found in {turns}, but the game ends after {MAX_ROWS}."
        say(f"Solved in {turns}." if turns <= MAX_ROWS else late, "bold green")
    elif hidden:
        say(f"{left} left. We are {percent(advice.confidence)} sure which it is.")
    else:
        more = ", …" * (advice.remaining > len(advice.candidates))
        say_words(f"{left} left: {', '.join(each.word for each in advice.candidates)}{more}")
        probe = ", a probe: it tests letters, and is not expected to win" * advice.probe
        say(f"Try {advice.suggestion.upper()}{probe}", "bold green")


def _converse(first: Advice, show: Callable[[Advice], None], hidden: bool) -> None:
    """A mistyped line gets a message and changes nothing."""
    from harvest.parse.blocks import typed_row

    so_far, own_word = [first], None
    warn(_HOW)
    while not (advice := so_far[-1]).solved and (line := _next_line()) not in (None, *_QUIT):
        try:
            if line in ("help", "?", "h"):
                for text in _HELP:
                    warn(text)
            elif line == "list":
                listed = islice(advice.probabilities().items(), _LISTED)
                show(replace(advice, candidates=[Candidate(*each) for each in listed]))
            elif line == "undo":
                so_far, own_word = so_far[:-1] or so_far, None
                show(so_far[-1])
            elif line and typed_row(line) is None and len(line) <= WORD_LENGTH:
                own_word = advice.accepted(line)
                warn(f"And the colours of {own_word.upper()}?")
            elif line:
                word = own_word or (None if hidden else advice.suggestion)
                turn = (word, line) if word and typed_row(line) else notation.parse_turn(line)
                so_far, own_word = [*so_far, advice.after(*turn)], None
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
