"""Simulated posts, with the fakes and other games that real ones come with."""

from collections.abc import Iterator

import numpy as np

from harvest.games import ENGLISH
from harvest.share import DARK, HIGH_CONTRAST, LIGHT, MAX_ROWS, SIMULATED, WIN, Rows, Share, render
from reverse_wordle.engine.game.checks import fraction, whole_number
from reverse_wordle.engine.game.patterns import MISSES
from reverse_wordle.engine.game.words import WordList
from reverse_wordle.engine.model.parameters import Parameters, load_parameters
from reverse_wordle.engine.model.players import HARD_SHARE, players
from reverse_wordle.engine.model.sampling import played_games, rows_of

MOST_POSTS = 1_000_000
NOTICE = "Simulated posts, made by reverse-wordle simulate. Nobody played these games."
_OTHER_GAMES = ("Wordle (ES) #", "Wordle Türkçe ", "Le Mot #", "Wördl ")


def random_grid(random: "np.random.Generator") -> Rows:
    """A well-formed grid that nobody played."""
    misses = random.integers(len(MISSES), size=random.integers(2, MAX_ROWS))
    return (*(MISSES[miss] for miss in misses), WIN)


def played_shares(
    words: WordList,
    answer: int,
    day: int,
    count: int,
    random: "np.random.Generator",
    parameters: Parameters | None = None,
) -> list[Share]:
    hard = random.random(count) < HARD_SHARE
    model = players(words, parameters or load_parameters(), day)
    _, rows = played_games(model, np.full(count, answer), hard, random)
    return [Share(day, rows_of(numbers), bool(star)) for numbers, star in zip(rows, hard, strict=True)]


def simulated_posts(
    words: WordList, answer: str, day: int, count: int, fakes: float, foreign: float, seed: int
) -> Iterator[str]:
    count = whole_number(count, "count", 1, MOST_POSTS)
    random = np.random.default_rng(whole_number(seed, "seed", 0))
    fakes, foreign = fraction(fakes, "fakes"), fraction(foreign, "foreign")
    shares = played_shares(words, words.find(answer), day, count, random)
    themes = random.choice([DARK, LIGHT, HIGH_CONTRAST], count, p=[0.5, 0.48, 0.02])
    others = [title for title in _OTHER_GAMES if not words.game.headers_in(f"{title}1 1/6")]
    yield NOTICE
    for share, theme, draw in zip(shares, themes, random.random(count), strict=True):
        made = Share(day, random_grid(random)) if draw < fakes + foreign else share
        post = render(made, theme, ENGLISH if draw < foreign else words.game)
        post += f"\n{SIMULATED}"
        yield post.replace("Wordle ", random.choice(others)) if draw < foreign else post
