"""The evenly spaced rows and columns that squares share, and the colours of their cells."""

from typing import NamedTuple

import numpy as np

from harvest.pictures.pixels import Floats, Integers, Pixels, distance, kinds_of
from harvest.pictures.squares import Squares
from harvest.share import MAX_ROWS, WORD_LENGTH

# Distances between centres, in sides. Blur swells a square, and lines lie further apart than characters.
_STEPS_ACROSS, _STEPS_DOWN = np.arange(0.85, 1.6, 0.01), np.arange(0.85, 1.9, 0.01)
_MAX_LEADING = 1.6  # steps across in a step down; well short of 2, which would skip every other row
_SLACK = 0.12  # of a side: how far a tile may seem to be from its place


class Lattice(NamedTuple):
    """`x` and `y` are the centre of the cell in row 0 and column 0. `across` and `down` lead to the next."""

    x: float
    y: float
    across: float
    down: float
    side: float

    def moved(self, rows: float, columns: float) -> "Lattice":
        return self._replace(x=self.x + columns * self.across, y=self.y + rows * self.down)

    def scaled(self, factor: float) -> "Lattice":
        return Lattice(*(factor * measure for measure in self))


class Fit(NamedTuple):
    """A lattice, the squares that lie on it, and where."""

    lattice: Lattice
    members: Integers
    rows: Integers
    columns: Integers


def fit_around(squares: Squares, seed: int) -> Fit:
    """Fit a lattice to the squares around the seed, which is in row 0 and column 0."""
    side = float(squares.side[seed])
    dx = squares.x - squares.x[seed]
    dy = squares.y - squares.y[seed]
    peers = np.flatnonzero(
        (abs(squares.side - side) <= 0.15 * side + 1)  # blur and outlines shift an edge by a pixel or so
        & (abs(dx) < (WORD_LENGTH - 1) * _STEPS_ACROSS[-1] * side)
        & (abs(dy) < (MAX_ROWS - 1) * _STEPS_DOWN[-1] * side)
    )
    dx, dy = dx[peers], dy[peers]
    slack = max(1.0, _SLACK * side)
    # Squares in distant rows may belong to another grid.
    across = _best_step(dx, 1 / (1 + (dy / side) ** 2), _STEPS_ACROSS * side, 1.1 * side, slack)
    columns = np.rint(dx / across).astype(int)
    in_column = (abs(dx - columns * across) <= 1.5 * slack) & (abs(columns) < WORD_LENGTH)
    downs = _STEPS_DOWN[_STEPS_DOWN * side <= _MAX_LEADING * across] * side
    down = _best_step(dy, in_column / (1 + abs(dy / side)), downs, across, slack)
    rows = np.rint(dy / down).astype(int)
    on = in_column & (abs(dy - rows * down) <= 1.5 * slack) & (abs(rows) < MAX_ROWS)
    on &= _is_unbroken(rows, on)
    members, rows, columns = peers[on], rows[on], columns[on]
    x, across = _line(columns, squares.x[members], across)
    y, down = _line(rows, squares.y[members], down)
    side = min(float(np.median(squares.side[members])), across, down)
    return Fit(Lattice(x, y, across, down, side), members, rows, columns)


def _best_step(offsets: Floats, weights: Floats, steps: Floats, likely: float, slack: float) -> float:
    """The step of which most offsets are multiples. Ties go to the one nearest to `likely`."""
    misses = offsets - np.rint(offsets / steps[:, None]) * steps[:, None]
    votes = np.exp(-((misses / slack) ** 2)) @ weights
    return float(steps[np.argmax(votes - 0.02 * abs(steps / likely - 1))])


def _is_unbroken(rows: Integers, on: np.ndarray) -> np.ndarray:
    """Which rows join the seed's. Past two empty rows lies another message, perhaps in step by chance."""
    seen = set(rows[on].tolist())
    first = next(row for row in range(0, -MAX_ROWS, -1) if not {row - 1, row - 2} & seen)
    last = next(row for row in range(MAX_ROWS) if not {row + 1, row + 2} & seen)
    return np.asarray((first <= rows) & (rows <= last))


def _line(indices: Integers, places: Floats, step: float) -> tuple[float, float]:
    """The place of index 0 and the step, by least squares."""
    centred = indices - indices.mean()
    if centred.any():
        step = float(centred @ places / (centred @ centred))
    return float(places.mean() - step * indices.mean()), step


def _sampled(pixels: Pixels, ys: Floats, xs: Floats) -> Floats:
    """The colours at every pairing of a row of `ys` with a row of `xs`, with NaN outside the picture.

    The result's axes are the row of `ys`, the row of `xs`, the point and the channel.
    """
    height, width = pixels.shape[:2]
    y = np.floor(ys).astype(int)[:, None, :, None]
    x = np.floor(xs).astype(int)[None, :, None, :]
    colours = pixels[y.clip(0, height - 1), x.clip(0, width - 1)].astype(np.float32)
    colours[(y < 0) | (y >= height) | (x < 0) | (x >= width)] = np.nan
    return np.reshape(colours, (len(ys), len(xs), -1, 3))


# Parts of a tile, in sides from its centre. All keep clear of blurred edges and round corners.
BODY = np.linspace(-0.33, 0.33, 7)
FOOT, HEAD = np.linspace(0.3, 0.42, 3), np.linspace(-0.42, -0.3, 3)
REACH = MAX_ROWS  # rows on either side of row 0: one more than a grid can use

# Levels from a tile's median colour. Apple's emoji are shaded from the top down, and noise is smaller.
_SHADING, _GRAIN = 80, 40
_OUTLINE = 8  # levels; an unplayed tile's outline has 40, of which scaling down leaves little


class Cells(NamedTuple):
    """What a lattice's cells show, by row and column."""

    colour: Floats  # the median
    kind: Pixels
    evenness: Floats  # how much of the cell has about that colour
    flanks: Floats  # by row: the colours where another tile would begin, on its left and on its right
    contrast: Floats  # to the nearer flank; infinite if neither is in the picture


def cells_of(pixels: Pixels, lattice: Lattice, part: Floats = BODY) -> Cells:
    """Measure the cells. The lattice's row 0 is row `REACH` here. A cell outside the picture is NaN."""
    points = _sampled(pixels, _row_points(lattice, part), _column_points(lattice, BODY))
    colour = _median(points)
    lines = points.reshape(*points.shape[:2], len(part), len(BODY), 3)
    from_cell = distance(lines, colour[:, :, None, None])
    from_line = distance(lines, _median(lines)[..., None, :])
    even = (from_cell <= _GRAIN) | (from_cell <= _SHADING) & (from_line <= _GRAIN)
    flanks = _flanks_of(pixels, lattice)
    contrast = np.fmin.reduce(distance(colour[:, :, None], flanks[:, None]), -1, initial=np.inf)
    return Cells(colour, kinds_of(np.nan_to_num(colour)), even.mean((2, 3)), flanks, contrast)


def feet_of(pixels: Pixels, lattice: Lattice, row: int) -> Floats:
    """For each column, the colours along the lower edge of a row."""
    ys = _row_points(lattice, FOOT)[row : row + 1]
    return _sampled(pixels, ys, _column_points(lattice, BODY)).squeeze(0)


def _flanks_of(pixels: Pixels, lattice: Lattice) -> Floats:
    reach = lattice.across - lattice.side * np.array([0.34, 0.28, 0.22])
    xs = np.stack([lattice.x - reach, lattice.x + (WORD_LENGTH - 1) * lattice.across + reach])
    ys = _row_points(lattice, BODY).clip(0, len(pixels) - 1)
    return _median(_sampled(pixels, ys, xs))


def is_outlined(pixels: Pixels, lattice: Lattice, row: int) -> bool:
    """Whether the tiles of a row have upright lines between them, as unplayed tiles have."""
    ys = _row_points(lattice, BODY)[row : row + 1]
    xs = _column_points(lattice, np.linspace(0.25, 0.6, max(4, round(lattice.side / 2))))
    inner = xs[:-1]  # the last may be at the picture's edge
    crossings = _sampled(pixels, ys, inner).reshape(len(inner) * len(BODY), -1, 3).mean(-1)
    depths = np.ptp(crossings, axis=1)
    shared = np.ptp(crossings.mean(0))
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
