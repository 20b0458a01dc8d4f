"""Measuring the cells of five columns of a lattice."""

from typing import NamedTuple

import numpy as np

from harvest.pictures.colours import Floats, Pixels, distance, kinds_of
from harvest.pictures.lattice import Lattice, sampled
from harvest.share import MAX_ROWS, WORD_LENGTH

# Parts of a tile, in sides from its centre. All keep clear of blurred edges and round corners.
BODY = np.linspace(-0.33, 0.33, 7)
FOOT, HEAD = np.linspace(0.3, 0.42, 3), np.linspace(-0.42, -0.3, 3)
REACH = MAX_ROWS  # rows on either side of row 0: one more than a grid can use

# Levels from a tile's median colour. Apple's emoji are shaded from the top down, and noise is smaller.
_SHADING, _GRAIN = 80, 40
_OUTLINE = 8  # levels; an unplayed tile's outline has 40, of which scaling down leaves little


class Cells(NamedTuple):
    """By row and column: the median colour, its kind, and how much of the cell has about that colour."""

    colour: Floats
    kind: Pixels
    evenness: Floats


def cells_of(pixels: Pixels, lattice: Lattice, part: Floats = BODY) -> Cells:
    """Measure the cells. The lattice's row 0 is row `REACH` here. A cell outside the picture is NaN."""
    points = sampled(pixels, _row_points(lattice, part), _column_points(lattice, BODY))
    colour = _median(points)
    lines = points.reshape(*points.shape[:2], len(part), len(BODY), 3)
    from_cell = distance(lines, colour[:, :, None, None])
    from_line = distance(lines, _median(lines)[..., None, :])
    even = (from_cell <= _GRAIN) | (from_cell <= _SHADING) & (from_line <= _GRAIN)
    return Cells(colour, kinds_of(np.nan_to_num(colour)), even.mean((2, 3)))


def feet_of(pixels: Pixels, lattice: Lattice, row: int) -> Floats:
    """For each column, the colours along the lower edge of a row."""
    ys = _row_points(lattice, FOOT)[row : row + 1]
    return sampled(pixels, ys, _column_points(lattice, BODY)).squeeze(0)


def flanks_of(pixels: Pixels, lattice: Lattice) -> Floats:
    """For each row, the colours where a tile would begin on its left and on its right."""
    reach = lattice.across - lattice.side * np.array([0.34, 0.28, 0.22])
    xs = np.stack([lattice.x - reach, lattice.x + (WORD_LENGTH - 1) * lattice.across + reach])
    ys = _row_points(lattice, BODY).clip(0, len(pixels) - 1)
    return _median(sampled(pixels, ys, xs))


def is_outlined(pixels: Pixels, lattice: Lattice, row: int) -> bool:
    """Whether the tiles of a row have upright lines between them, as unplayed tiles have."""
    ys = _row_points(lattice, BODY)[row : row + 1]
    xs = _column_points(lattice, np.linspace(0.25, 0.6, max(4, round(lattice.side / 2))))
    inner = xs[:-1]  # the last may be at the picture's edge
    crossings = sampled(pixels, ys, inner).reshape(len(inner) * len(BODY), -1, 3).mean(-1)
    depths, shared = np.ptp(crossings, axis=1), np.ptp(crossings.mean(0))
    # The strokes of text are of many depths, and stand in no shared place.
    return bool(np.quantile(depths, 0.1) >= max(_OUTLINE, depths.max() / 5) and shared > depths.mean() / 3)


def _row_points(lattice: Lattice, part: Floats) -> Floats:
    centres = lattice.y + np.arange(-REACH, REACH + 1) * lattice.down
    return np.asarray(np.add.outer(centres, part * lattice.side))


def _column_points(lattice: Lattice, part: Floats) -> Floats:
    return np.asarray(np.add.outer(lattice.x + np.arange(WORD_LENGTH) * lattice.across, part * lattice.side))


def _median(points: Floats) -> Floats:
    """The median along the axis before the channels, or NaN if any point is. It is quicker than NumPy's."""
    ordered = np.sort(points, -2)
    return np.asarray(ordered[..., points.shape[-2] // 2, :] + 0 * ordered[..., -1, :])
