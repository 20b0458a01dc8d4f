"""Reading a board's letters, by comparing each tile with the capitals of fonts like the game's."""

from functools import cache
from pathlib import Path
from string import ascii_lowercase

import numpy as np

from harvest.pictures.decoding import decoded
from harvest.pictures.digits import unit
from harvest.pictures.grids import Grid
from harvest.pictures.pixels import Floats, Pixels, cropped, gauss_blurred, grey, resized
from harvest.share import MAX_ROWS, UNREAD, WORD_LENGTH

SHEET = Path(__file__).with_name("letters.png")  # a line of 26 cells for each font
HEIGHT, MARGIN = 20, 5  # of the capitals, and of the space above and below them, which holds a Q's tail
CELL_WIDTH, CELL_HEIGHT = 34, HEIGHT + 2 * MARGIN  # a W is 30 wide

_INSIDE = 0.8  # of the step from tile to tile; it keeps clear of the gaps
_DETAIL = 64  # points across that
_SHIFT = 3  # how far a letter may be from its expected place
_BLURS = (0.7, 1.3, 2.0)  # from a phone's own screenshot to tiles of 20 pixels
_FAINT = 25  # levels; white on the palest tile has 74, and compression's noise stays below
_LOWEST = 5  # pixels; smaller capitals cannot be told apart
_MIN_MATCH = 0.85  # the least correlation with a template
_MAX_DOUBT = 0.7  # what the best letter leaves unexplained, as a fraction of what the next best does


def letters_on(picture: Pixels, grid: Grid) -> tuple[str, ...]:
    """Each row's letters, with UNREAD for one that is covered or in doubt. Empty if none can be read."""
    x, y, across, down, _ = grid.lattice
    places = np.ndindex(len(grid.rows), WORD_LENGTH)
    tiles = [_ink(picture, x + column * across, y + row * down, _INSIDE * across) for row, column in places]
    # All capitals stand on the same lines, so the median is right even for a Q or a covered tile.
    top, bottom = np.median([_top_and_bottom(tile) for tile in tiles], 0)
    if (bottom - top) / _DETAIL * _INSIDE * across < _LOWEST:
        return ()
    letters = "".join(_letter(tile, top, bottom) for tile in tiles)
    if not letters.strip(UNREAD):
        return ()
    return tuple(letters[at : at + WORD_LENGTH] for at in range(0, len(letters), WORD_LENGTH))


def with_hidden_row(picture: Pixels, grid: Grid) -> Grid:
    """A board of five rows gets its first back, without colours, if letters show beside a message."""
    if len(grid.rows) + grid.unplayed != MAX_ROWS - 1 or grid.fault not in (None, "cut off", "unfinished"):
        return grid
    taller = grid._replace(rows=("", *grid.rows), lattice=grid.lattice.moved(-1, 0), fault=None)
    letters = letters_on(picture, taller)
    return taller if letters and UNREAD not in (letters[0][0], letters[0][-1]) else grid


def _ink(picture: Pixels, x: float, y: float, side: float) -> Pixels:
    """A tile as light on black, whether its letter is lighter or darker than it."""
    left = int(x - side / 2)
    top = int(y - side / 2)
    size = int(side) + 2
    tile = grey(cropped(picture, left, top, left + size, top + size))
    box = x - side / 2 - left, y - side / 2 - top, x + side / 2 - left, y + side / 2 - top
    light = resized(tile, box, _DETAIL, _DETAIL, is_cubic=True)
    ink = abs(light - np.median(light))
    return np.asarray(255 * ink / max(ink.max(), _FAINT), np.uint8)


def _top_and_bottom(tile: Pixels) -> tuple[int, int]:
    inked = np.flatnonzero(tile.max(1) > 127)
    return (inked[0], inked[-1] + 1) if len(inked) else (0, 0)


def _letter(tile: Pixels, top: float, bottom: float) -> str:
    scale = (bottom - top) / HEIGHT
    pad = _DETAIL // 2
    half = (CELL_WIDTH / 2 + _SHIFT) * scale
    margin = (MARGIN + _SHIFT) * scale
    box = _DETAIL - half, pad + top - margin, _DETAIL + half, pad + bottom + margin
    around = resized(np.pad(tile, pad), box, CELL_WIDTH + 2 * _SHIFT, CELL_HEIGHT + 2 * _SHIFT)
    windows = np.lib.stride_tricks.sliding_window_view(around, (CELL_HEIGHT, CELL_WIDTH))
    patches = unit(windows.reshape(-1, CELL_HEIGHT * CELL_WIDTH).astype(np.float32))
    likeness = (patches @ _templates().T).reshape(-1, len(ascii_lowercase)).max(0)
    second, best = np.sort(likeness)[-2:]
    # Ink above the capitals is the edge of a message, or an accent.
    is_covered = around[_SHIFT : _SHIFT + 2].max() > 127
    is_sure = best >= _MIN_MATCH and 1 - best <= _MAX_DOUBT * (1 - second)
    return ascii_lowercase[likeness.argmax()] if is_sure and not is_covered else UNREAD


@cache
def _templates() -> Floats:
    """The templates of the letters, an alphabet at a time. Each is a unit vector."""
    sheet = decoded(SHEET.read_bytes(), "The sheet of letters")[..., 0]
    blurred = [gauss_blurred(sheet, blur) for blur in _BLURS]
    cells = np.reshape(blurred, (-1, CELL_HEIGHT, len(ascii_lowercase), CELL_WIDTH)).swapaxes(1, 2)
    return unit(cells.reshape(-1, CELL_HEIGHT * CELL_WIDTH))
