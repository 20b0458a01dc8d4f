"""`reverse-wordle simulate`"""

from typing import Annotated, Any

import typer

import reverse_wordle
from harvest.tabular import counted
from reverse_wordle.cli.options import Day, GameName, Seed, Words
from reverse_wordle.cli.terminal import warn


def simulate(
    answer: Annotated[
        str, typer.Option("--answer", "--word", "-w", metavar="WORD", help="The word that is played.")
    ],
    day: Day = None,
    count: Annotated[
        int, typer.Option("--count", "-c", "-n", min=1, max=1_000_000, help="How many posts.")
    ] = 1000,
    fakes: Annotated[
        float, typer.Option(min=0, max=1, help="The fraction of posts with made-up grids.")
    ] = 0.02,
    foreign: Annotated[
        float, typer.Option(min=0, max=1, help="The fraction of posts of other games.")
    ] = 0.05,
    seed: Seed = 0,
    words: Words = None,
    game: GameName = None,
) -> None:
    """Print simulated posts for an answer of your choice.

    Example: reverse-wordle simulate --answer shire --day 212 --seed 1 > posts.txt
    """
    mix: dict[str, Any] = {"count": count, "fakes": fakes, "foreign": foreign, "seed": seed}
    print(reverse_wordle.simulate(answer, day=day or None, words=words, game=game, **mix), end="")
    warn(f"Printed {counted(count, 'simulated post')}.")
