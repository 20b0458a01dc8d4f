"""Finding the title "Wordle No. 1234" above the Discord app's boards."""

from typing import NamedTuple

import numpy as np

from harvest.days import NYT
from harvest.pictures.blobs import blobs_in
from harvest.pictures.colours import Pixels
from harvest.pictures.digits import number_in
from harvest.pictures.lattice import Lattice
from harvest.pictures.pixels import cropped, grey

_INK = 110  # halfway from the page to thin white strokes
_ASPECTS = (7.5, 14)  # the title is 100 pixels by 9, and blur adds to its height
_WIDTHS = (3, 22)  # in steps from tile to tile, which run from 24 pixels down to about 5
_REACH = 2.5  # in titles' widths: half the picture's width, and its height below the title


class Title(NamedTuple):
    x: float
    y: float
    width: float
    day: int | None  # None if the digits are in doubt


def titles_in(picture: Pixels, boards: list[Lattice]) -> list[Title]:
    """The lines of light text on a dark page that have a title's shape and words."""
    if not boards:
        return []
    light = grey(picture)
    ink, steps = light > _INK, [board.across for board in boards]
    smear = round(1.8 * min(steps))  # wider than the title's spaces
    left, top, width, height, _, _ = blobs_in(_smeared(ink, smear).view(np.uint8), 1)
    width = width - smear
    shaped = (_ASPECTS[0] * height <= width) & (width <= _ASPECTS[1] * height) & (height >= 4)
    shaped &= (_WIDTHS[0] * min(steps) <= width) & (width <= _WIDTHS[1] * max(steps))
    titles = []
    for x, y, wide, high in np.stack([left, top, width, height], 1)[shaped].tolist():
        margin = high // 2 + 1
        line = cropped(light, x - margin, y - margin, x + wide + margin, y + high + margin)
        is_title, day = number_in(line)
        if is_title:
            is_plausible = day is not None and day <= NYT.today() + 1
            titles.append(Title(x + wide / 2, y, wide, day if is_plausible else None))
    return titles


def title_over(board: Lattice, titles: list[Title]) -> Title | None:
    near = (t for t in titles if board.y > t.y and max(board.y - t.y, abs(board.x - t.x)) < _REACH * t.width)
    return min(near, key=lambda title: np.hypot(board.y - title.y, board.x - title.x), default=None)


def _smeared(ink: np.ndarray, length: int) -> np.ndarray:
    """The ink drawn out to the right, so that a line's letters join."""
    smeared, done = np.pad(ink, ((0, 0), (0, length))), 0
    while done < length:
        step = min(done + 1, length - done)
        smeared[:, step:] |= smeared[:, :-step].copy()
        done += step
    return smeared
