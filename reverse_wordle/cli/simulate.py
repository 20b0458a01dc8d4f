"""`reverse-wordle simulate`"""

from typing import Annotated

import typer

from harvest.days import parse_day
from reverse_wordle.cli.options import Day, Seed, Words
from reverse_wordle.cli.terminal import warn
from reverse_wordle.present.phrases import counted


def simulate(
    answer: Annotated[
        str, typer.Option("--answer", "--word", metavar="WORD", help="The word that is played.")
    ],
    day: Day = "today",
    count: Annotated[int, typer.Option("--count", "-n", min=1, max=1_000_000, help="How many posts.")] = 1000,
    fakes: Annotated[float, typer.Option(min=0, max=1, help="The share of posts with made-up grids.")] = 0.02,
    foreign: Annotated[float, typer.Option(min=0, max=1, help="The share of posts of other games.")] = 0.05,
    seed: Seed = 0,
    words: Words = "nyt",
) -> None:
    """Print simulated posts for an answer of your choice.

    Example: reverse-wordle simulate --answer shire --day 212 --seed 1 > posts.txt
    """
    from reverse_wordle.game.words import load_words
    from reverse_wordle.model.simulation import simulated_posts

    posts = simulated_posts(load_words(words), answer, parse_day(day or "today"), count, fakes, foreign, seed)
    for post in posts:
        print(post, end="\n\n")
    warn(f"Printed {counted(count, 'simulated post')}.")
