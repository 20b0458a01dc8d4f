"""Simulated posts, with the fakes and other games that real ones come with."""

from collections.abc import Iterator

import numpy as np

from harvest.share import DARK, HIGH_CONTRAST, LIGHT, MAX_ROWS, WIN, Rows, Share, render
from reverse_wordle.patterns import ROWS
from reverse_wordle.scoring import pattern_table
from reverse_wordle.words import WordList

NOTICE = "Simulated posts, made by reverse-wordle simulate. Nobody played these games."
_OTHER_GAMES = ("Wordle (ES) #", "Wordle Türkçe ", "Le Mot #", "Wördl ")
_POSSIBLE_MISSES = [row for row in ROWS if row.count("g") < 4 or "b" in row]


def random_grid(random: np.random.Generator) -> Rows:
    """A well-formed grid that nobody played."""
    misses = random.integers(len(_POSSIBLE_MISSES), size=random.integers(2, MAX_ROWS))
    return (*(_POSSIBLE_MISSES[miss] for miss in misses), WIN)


def _played_grid(words: WordList, answer: int, random: np.random.Generator) -> Rows:
    """A player who types familiar words that fit the clues."""
    fitting = np.arange(len(words))
    rows: list[str] = []
    while len(rows) < MAX_ROWS and WIN not in rows:
        weights = 10 ** words.commonness[fitting].clip(0, 3.5)
        typed = random.choice(fitting, p=weights / weights.sum())
        patterns = pattern_table(words.letters[:, [typed]], words.letters[:, fitting])[:, 0]
        seen = patterns[fitting == answer][0]
        rows.append(ROWS[seen])
        fitting = fitting[patterns == seen]
    return tuple(rows)


def simulated_posts(
    words: WordList, answer: str, day: int, count: int, fakes: float, foreign: float, seed: int
) -> Iterator[str]:
    random = np.random.default_rng(seed)
    target = words.find(answer)
    yield NOTICE
    for draw in random.random(count):
        rows = random_grid(random) if draw < fakes + foreign else _played_grid(words, target, random)
        post = render(Share(day, rows), random.choice([DARK, LIGHT, HIGH_CONTRAST], p=[0.5, 0.48, 0.02]))
        yield post.replace("Wordle ", random.choice(_OTHER_GAMES)) if draw < foreign else post
