"""What to expect of a grid that any of several known players may have played."""

from collections import defaultdict

import numpy as np

from reverse_wordle.engine.kernels.arrays import Floats
from reverse_wordle.engine.kernels.particles import ANY_OPENER, FAVOURITES, Grids


def describe_anyone(grids: Grids, grid: int, of_each: Grids, chances: Floats) -> None:
    """Write a mixture of several players' habits into a grid. `of_each` holds it with each one's habits.

    `chances` are the players' probabilities, and what they lack of 1 is a stranger's.
    An opener tells who played, so each second word is tied to the openers of those who play it.
    """
    openers: defaultdict[int, float] = defaultdict(float)
    pairs: defaultdict[tuple[int, int], float] = defaultdict(float)
    by_player = zip(chances, of_each.favourites, of_each.favour, of_each.after, strict=True)
    for chance, words, favour, after in by_player:
        for opener, of_opener in zip(words[0].tolist(), favour[0].tolist(), strict=True):
            openers[opener] += chance * of_opener
            for second in np.flatnonzero((favour[1] * of_opener > 0) & np.isin(after, (ANY_OPENER, opener))):
                pairs[opener, int(words[1, second])] += chance * of_opener * favour[1, second]
    for place, opener in enumerate(sorted(openers, key=lambda word: -openers[word])[:FAVOURITES]):
        grids.favourites[grid, 0, place], grids.favour[grid, 0, place] = opener, openers[opener]
    for place, pair in enumerate(sorted(pairs, key=lambda pair: -pairs[pair])[:FAVOURITES]):
        grids.after[grid, place], grids.favourites[grid, 1, place] = pair
        grids.favour[grid, 1, place] = pairs[pair] / openers[pair[0]]
    grids.leanings[grid] = np.log(np.tensordot(chances, np.exp(of_each.leanings), 1) + 1 - chances.sum())
    grids.has_habits[grid] = True
