"""Finding all the grids of a picture."""

import math
from collections.abc import Iterator

import numpy as np

from harvest.pictures.grids import UNCLEAR, Grid, grid_at
from harvest.pictures.lattice import Fit, Lattice, fit_around
from harvest.pictures.pixels import NEUTRAL, Flags, Floats, Pixels, reduced
from harvest.pictures.squares import Squares, squares_in
from harvest.share import WORD_LENGTH

_WORKING_PIXELS = 2_100_000  # just over 1920 × 1080; denser screens have tiles that can be halved
_FEW_COLOURS = 64  # smooth text or a photo has more
_DRAWN_COLOURS = 5  # a plain drawing of tiles needs no more
_SOME_YELLOW = 4  # one real game in seven has no yellow, so among this many one all but surely has
_SAMPLED_PIXELS = 200_000
_MAX_SEEDS = 600  # bounds the time that a mosaic takes; a grid is mostly found from its first seed
_MOSTLY = 0.5  # a fraction of a grid's tiles; letters and photos line up fewer squares than that
_MIN_LEADING = 0.75  # steps across in a step down; emoji with wide margins may touch the line above
_MAX_BOARD_LEADING = 1.3  # a board's steps are equal, and a lattice that skips rows has 1.5 or more
_TWIN_STEPS = 2.3  # from a last column to the next first; the Discord app leaves over three
_MAX_SLOPE = 0.06  # rows in a column, or 3.5 degrees; at 5, small tiles were misread
_MIN_TILES = 3  # a lattice with fewer is not worth reading


def grids_in(picture: Pixels) -> list[Grid]:
    """The picture's grids in reading order, including those that have a fault."""
    factor = math.ceil(math.sqrt(picture.shape[0] * picture.shape[1] / _WORKING_PIXELS))
    if factor > min(picture.shape[:2]):
        return []
    small = reduced(picture, factor) if factor > 1 else picture
    found = _without_pairs(_distinct(list(_candidates(small, squares_in(small)))))
    if found and _has_lost_colours(picture, found):
        found = _without_faded(found)
    return [grid._replace(lattice=grid.lattice.scaled(factor)) for grid in _in_reading_order(found)]


def _has_lost_colours(picture: Pixels, grids: list[Grid]) -> bool:
    has_yellow = any("y" in row for grid in grids for row in grid.rows)
    if not has_yellow and (len(grids) >= _SOME_YELLOW or any(map(_has_false_green, grids))):
        return True
    step = math.ceil(math.sqrt(picture.shape[0] * picture.shape[1] / _SAMPLED_PIXELS))
    colours = len(np.unique(picture[::step, ::step] @ np.array([1 << 16, 1 << 8, 1])))
    is_drawn = colours <= _DRAWN_COLOURS and all(grid.plain and grid.is_crisp for grid in grids)
    return colours <= _FEW_COLOURS and not is_drawn


def _has_false_green(grid: Grid) -> bool:
    """Whether a green is given up in the next row, as yellows are.

    Under 1% of real games do that and have no yellow. With their yellows turned green, three in four do.
    """
    columns = map("".join, zip(*grid.rows, strict=True))
    return not grid.fault and grid.may_hide_yellow and any("gb" in column for column in columns)


def _without_faded(grids: list[Grid]) -> list[Grid]:
    """In a small palette, yellow may have become green or grey, and grey the page."""
    has_yellow = any("y" in row for grid in grids if grid.is_crisp for row in grid.rows)
    return [
        grid if grid.fault or (grid.is_crisp and has_yellow) else grid._replace(fault=UNCLEAR)
        for grid in grids
    ]


def _candidates(pixels: Pixels, squares: Squares) -> Iterator[Grid]:
    """Whole, coloured and large squares are the likeliest tiles, and are tried first."""
    waiting = np.ones(len(squares.x), bool)
    tries = 0
    for seed in np.lexsort((-squares.side, -squares.whole, squares.kind == NEUTRAL)):
        if not waiting[seed]:
            continue
        tries += 1
        if tries > _MAX_SEEDS:
            return
        fit = fit_around(squares, seed)
        waiting[fit.members[fit.rows == 0]] = False
        if grid := _grid_on(pixels, squares, fit):
            yield grid
            if grid.fault != "cut off" and _fraction_seen(grid, squares, fit) >= _MOSTLY:
                waiting &= ~_covers(grid, squares.x, squares.y)


def _grid_on(pixels: Pixels, squares: Squares, fit: Fit) -> Grid | None:
    """The grid on this lattice, if any, from trying each run of five columns that holds the most tiles."""
    if fit.lattice.down < _MIN_LEADING * fit.lattice.across:
        return None
    places = set(zip(fit.rows.tolist(), fit.columns.tolist(), strict=True))
    firsts = range(1 - WORD_LENGTH, 1)
    held = {first: sum(first <= column < first + WORD_LENGTH for _, column in places) for first in firsts}
    most = max(_MIN_TILES, *held.values())
    for first in (first for first, count in held.items() if count == most):
        grid = grid_at(pixels, fit.lattice.moved(0, first))
        if grid and _is_in_step(grid, squares) and _is_tiled(grid, squares, fit):
            if _has_twin(grid, squares):
                return grid._replace(fault="other game")
            if not grid.fault and _has_unseen_column(grid, squares, pixels.shape[1]):
                return grid._replace(fault=UNCLEAR)
            return grid._replace(fault="tilted") if _is_tilted(grid, squares) else grid
    return None


def _squares_on(grid: Grid, squares: Squares) -> tuple[Flags, Flags]:
    """Which whole squares on the grid are of its tiles' size, and which are much larger."""
    inside = _covers(grid, squares.x, squares.y) & (squares.whole > 0)
    side = grid.lattice.side
    return inside & (abs(squares.side / side - 1) < 0.35), inside & (squares.side > 1.6 * side)


def _places(lattice: Lattice, x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """The columns and the rows of these points, as fractions."""
    return (x - lattice.x) / lattice.across, (y - lattice.y) / lattice.down


def _is_in_step(grid: Grid, squares: Squares) -> bool:
    """Whether the step is right. A wrong one has coloured tiles between its cells, or cuts up larger ones."""
    if grid.unplayed and grid.lattice.down > _MAX_BOARD_LEADING * grid.lattice.across:
        return False
    alike, larger = _squares_on(grid, squares)
    tiles = alike & (squares.kind > NEUTRAL)
    places = np.stack(_places(grid.lattice, squares.x[tiles], squares.y[tiles]))
    astray = (abs(places - np.rint(places)) > 0.25).any(0)
    # Compression moves a few tiles, and four that touch are one large square, which is found three times.
    return bool(astray.sum() <= 0.2 * astray.size and larger.sum() <= alike.sum() + 3)


def _has_unseen_column(grid: Grid, squares: Squares, width: int) -> bool:
    """Whether a column of misses at the picture's edge has no square, and may be a narrower game's margin."""
    x, _, across, _, _ = grid.lattice
    tiles, _ = _squares_on(grid, squares)
    seen = np.rint(_places(grid.lattice, squares.x[tiles], squares.y[tiles])[0])
    at_edge = (at for at in range(WORD_LENGTH) if not across < x + at * across < width - across)
    return any(at not in seen and all(row[at] == "b" for row in grid.rows) for at in at_edge)


def _is_tilted(grid: Grid, squares: Squares) -> bool:
    """Whether the rows slope so much that their outer cells may be measured on a neighbour."""
    tiles, _ = _squares_on(grid, squares)
    if tiles.sum() < 2 * WORD_LENGTH:
        return False
    columns, rows = _places(grid.lattice, squares.x[tiles], squares.y[tiles])
    columns -= columns.mean()
    return bool(abs(columns @ (rows - np.rint(rows))) > _MAX_SLOPE * (columns @ columns))


def _fraction_seen(grid: Grid, squares: Squares, fit: Fit) -> float:
    """The fraction of the grid's tiles that were found as squares."""
    inside = _covers(grid._replace(unplayed=0), squares.x[fit.members], squares.y[fit.members])
    places = set(zip(fit.rows[inside].tolist(), fit.columns[inside].tolist(), strict=True))
    return len(places) / (WORD_LENGTH * len(grid.rows))


def _is_tiled(grid: Grid, squares: Squares, fit: Fit) -> bool:
    """Whether there is evidence enough of tiles. Plain cells that make up a game need the least."""
    if set("".join(grid.rows)) == {"b"} and grid.fault != "unfinished":
        return False
    if all(len(set(row)) == 1 for row in grid.rows):  # buttons or stripes, unless their tiles were seen apart
        return len(set(fit.columns[squares.whole[fit.members] > 0].tolist())) >= WORD_LENGTH - 1
    is_game = grid.fault in (None, "unfinished")
    return (grid.plain and is_game) or _fraction_seen(grid, squares, fit) >= _MOSTLY


def _has_twin(grid: Grid, squares: Squares) -> bool:
    """Whether another grid stands about a space beside this one, as in Quordle and Dordle."""
    if grid.unplayed:  # a board of six rows is Wordle's
        return False
    x, y, across, down, side = grid.lattice
    beyond = abs((squares.x - x) / across - (WORD_LENGTH - 1) / 2) - (WORD_LENGTH - 1) / 2
    rows = (squares.y - y) / down
    level = (abs(rows - np.rint(rows)) < 0.1) & (rows > -0.5) & (rows < len(grid.rows) - 0.5)
    alike = level & (abs(squares.side - side) < 0.15 * side) & (beyond > 0.8)
    alike &= beyond < _TWIN_STEPS + WORD_LENGTH - 1
    # A few such squares may be part of an avatar.
    places = set(zip(np.rint(rows[alike]).tolist(), np.rint(beyond[alike] * 2).tolist(), strict=True))
    near = alike & (beyond < _TWIN_STEPS)
    # A single grey one may be noise in the gutter between two of the Discord app's cards.
    is_near = (squares.kind[near] > NEUTRAL).any() or len(set(np.rint(rows[near]).tolist())) > 1
    return len(places) >= WORD_LENGTH - 1 and bool(is_near)


def _without_pairs(grids: list[Grid]) -> list[Grid]:
    """Mark as another game the twins that were both read, though `_has_twin` missed one or both."""

    def is_twin(grid: Grid, other: Grid) -> bool:
        x, y, across, down, _ = grid.lattice
        steps = abs(x - other.lattice.x) / across - (WORD_LENGTH - 1)
        is_beside = abs(y - other.lattice.y) < down / 2 and 0 < steps < _TWIN_STEPS
        # The black squares that pad the shorter twin can pass for a board's unplayed rows.
        return is_beside and (not grid.unplayed or other.fault == "other game")

    return [
        grid._replace(fault="other game") if any(is_twin(grid, other) for other in grids) else grid
        for grid in grids
    ]


def _covers(grid: Grid, x: Floats, y: Floats) -> np.ndarray:
    columns, rows = _places(grid.lattice, x, y)
    height = len(grid.rows) + grid.unplayed
    is_between_sides = (columns > -0.5) & (columns < WORD_LENGTH - 0.5)
    return np.asarray(is_between_sides & (rows > -0.5) & (rows < height - 0.5))


def _distinct(grids: list[Grid]) -> list[Grid]:
    """The grids without overlaps. Of readings that overlap, the one that explains most rows is kept."""
    kept: list[Grid] = []
    for grid in sorted(grids, key=lambda grid: (-len(grid.rows) - grid.unplayed, grid.fault is not None)):
        x, y, across, down, _ = grid.lattice
        xs = x + across * np.arange(WORD_LENGTH)
        ys = y + down * np.arange(len(grid.rows))[:, None]
        if not any(_covers(other, xs, ys).any() for other in kept):
            kept.append(grid)
    return kept


def _in_reading_order(grids: list[Grid]) -> list[Grid]:
    """Grids whose tops are within a row of each other are on one line."""
    lines: list[list[Grid]] = []
    for grid in sorted(grids, key=lambda grid: grid.lattice.y):
        if not lines or grid.lattice.y - lines[-1][0].lattice.y > grid.lattice.down:
            lines.append([])
        lines[-1].append(grid)
    return [grid for line in lines for grid in sorted(line, key=lambda grid: grid.lattice.x)]
