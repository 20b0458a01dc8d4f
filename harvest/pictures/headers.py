"""Checking a share's rows against the score in its header, such as the 4/6 of "Wordle 1,234 4/6".

A row of misses can have the very colour of the page. Only the header then shows that the game was longer.
"""

from collections.abc import Iterator

import numpy as np

from harvest.pictures.colours import Pixels
from harvest.pictures.digits import score_in
from harvest.pictures.grids import Grid
from harvest.pictures.pixels import cropped, grey
from harvest.share import MAX_ROWS, WIN, WORD_LENGTH

# Lengths are in steps from tile to tile.
_WIDTH = 16  # of a header, with room for a name before it
_TEXT_HEIGHTS = (0.3, 0.95)
_LOWEST_TEXT = 6  # pixels; smaller digits cannot be told apart
_USUAL_GAP = 2.6  # a blank line follows a header, and lines of text may be taller than rows
_INK = 40  # levels; text differs from its page by more, even when thin and blurred


def checked(picture: Pixels, grids: list[Grid]) -> list[Grid]:
    """The grids, with a fault on those that their headers contradict."""
    whole = [grid for grid in grids if not grid.fault]
    return [
        grid._replace(fault="wrong score")
        if not grid.fault and not grid.unplayed and _is_contradicted(picture, grid, whole)
        else grid
        for grid in grids
    ]


def _is_contradicted(picture: Pixels, grid: Grid, others: list[Grid]) -> bool:
    x, y, across, down, _ = grid.lattice
    left, top = max(round(x - across / 2), 0), y - (MAX_ROWS - len(grid.rows) + _USUAL_GAP + 0.5) * down
    for other in others:  # a header above another game is that game's
        if other.lattice.y < y and abs(other.lattice.x - x) < WORD_LENGTH * across:
            top = max(top, other.lattice.y + (len(other.rows) - 0.5) * other.lattice.down)
    top, bottom = max(round(top), 0), max(round(y - down / 2), 0)
    above = grey(picture[top:bottom, left : round(left + _WIDTH * across)])
    for first, last in _lines(above[:, : round(WORD_LENGTH * across)]):
        if not max(_TEXT_HEIGHTS[0] * down, _LOWEST_TEXT) <= last - first <= _TEXT_HEIGHTS[1] * down:
            continue
        page = np.median(above[first:last, : round(2 * WORD_LENGTH * across)])
        ink, height = abs(above - page).astype(np.uint8), last - first
        is_header, score = score_in(cropped(ink, 0, first - height, ink.shape[1], last + height))
        if score is not None:
            return score != len(grid.rows) or grid.rows[-1] != WIN
        if is_header:
            return len(grid.rows) < MAX_ROWS and y - top - (first + last) / 2 > _USUAL_GAP * down
    return False


def _lines(light: Pixels) -> Iterator[tuple[int, int]]:
    """The top and the baseline of each line of text, from the lowest up."""
    if not light.size:
        return
    ink = abs(light - np.median(light, 1, keepdims=True))
    profile = np.sort(ink, 1)[:, -max(light.shape[1] // 12, 2) :].mean(1)  # outweighs a comma's tail
    edges = np.flatnonzero(np.diff(profile > _INK, prepend=False, append=False))
    for first, last in edges.reshape(-1, 2)[::-1].tolist():
        strong = np.flatnonzero(profile[first:last] > profile[first:last].max() / 2)
        yield first + int(strong[0]), first + int(strong[-1]) + 1
