"""`reverse-wordle eliminate`"""

import sys
from typing import Annotated

import typer

import reverse_wordle
from harvest.errors import InputError
from harvest.tabular import counted
from reverse_wordle.cli.options import GameName, Json, Top, Words
from reverse_wordle.cli.report import show_steps
from reverse_wordle.cli.terminal import print_json, say_words, warn

_ON_A_SCREEN = 200


def eliminate(
    patterns: Annotated[
        list[str],
        typer.Argument(metavar="PATTERN...", help="Rows as gybbb (green, yellow, grey) or squares."),
    ],
    words: Words = None,
    game: GameName = None,
    top: Top = None,
    frequency_threshold: Annotated[int, typer.Option(min=1, help="Trust a pattern given this often.")] = 1,
    score_threshold: Annotated[
        int | None,
        typer.Option(
            help="Use patterns that score this much: grey -2, yellow +2, green +3.", show_default="all"
        ),
    ] = None,
    explain: Annotated[bool, typer.Option("--explain", help="Show what each pattern did.")] = False,
    as_json: Json = False,
) -> None:
    """List the answers for which some guess gives each of these patterns.

    Example: reverse-wordle eliminate gbggg ggyyg --words original
    """
    left = reverse_wordle.eliminate(
        patterns,
        words=words,
        game=game,
        frequency_threshold=frequency_threshold,
        score_threshold=score_threshold,
    )
    if not left:
        raise InputError(f"No word can show all these patterns. The last ones fell at {left.steps[-1].row}.")
    if as_json:
        candidates = [{"word": word, "probability": None} for word in left[:top]]
        steps = [step._asdict() for step in left.steps]
        print_json({"remaining": len(left), "candidates": candidates, "steps": steps})
        return
    shown = left[: top or (_ON_A_SCREEN if sys.stdout.isatty() else None)]
    more = (
        f" The likeliest {len(shown):,} follow; --top {len(left)} lists all."
        if len(shown) < len(left)
        else ""
    )
    warn(f"{counted(len(left), 'word')} left after {counted(len(left.steps), 'pattern')}.{more}")
    if explain:
        show_steps(left.steps)
    if sys.stdout.isatty():
        say_words(" ".join(shown))
    else:
        print("\n".join(shown))
