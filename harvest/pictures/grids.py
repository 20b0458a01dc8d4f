"""Reading five columns of a lattice as a game, and deciding whether all of it is in view."""

from itertools import takewhile
from typing import NamedTuple

import numpy as np

from harvest.pictures.lattice import FOOT, HEAD, REACH, Cells, Lattice, cells_of, feet_of, is_outlined
from harvest.pictures.pixels import BLUE, GREEN, NEUTRAL, ORANGE_BELOW, WARM, Floats, Pixels, distance, hue
from harvest.share import MAX_ROWS, WIN, WORD_LENGTH, Rows, is_possible

UNCLEAR = "unclear colours"
_GREENISH = 66  # degrees of hue; every theme's yellow has under 58, and greens start at 72
_MISSES = "b" * WORD_LENGTH
_OWN_GREENS = np.array([(83.0, 141, 78), (106, 170, 100)])  # of the game's dark and light themes
_TINY = 7  # pixels from tile to tile
_EVEN = 0.4  # this fraction of a tile has its colour, even under a blurred, bold W
_NO_TEXT = 0.82  # this fraction of an emoji has its colour, and less of a line of text does
_PLAIN = 0.93  # this fraction of a tile without a letter has its colour
# The rest are differences of colour, in levels.
_FAINT = 3  # Twemoji's black square differs from Discord's dark page by 5
_SAME = 8  # one surface differs from itself by less, and from a toolbar mostly by more
_APART = 18  # a coloured tile stands out by more, even from a bubble of its own hue
_YELLOW = 90  # between a colour's strongest and weakest channel; the palest theme's yellow has 113
_GREEN = 52  # likewise; the palest theme's green has 63
_ALIKE = 30  # tiles of one mark differ by less, even when JPEG smears their neighbours over them


class Grid(NamedTuple):
    """The lattice starts at the top left tile. `fault` says why the grid is no finished game."""

    rows: Rows
    lattice: Lattice
    unplayed: int  # outlined rows below the game
    page: Floats  # the colour around it
    plain: bool  # its tiles have one colour each, and no letters
    fault: str | None
    is_crisp: bool = False  # each mark has one colour, and no row of misses can have faded into the page
    may_hide_yellow: bool = False  # it has green, and not exactly the game's own, so yellow may be mixed in


def grid_at(pixels: Pixels, lattice: Lattice) -> Grid | None:
    """The grid that has the lattice's row 0 among its rows, if there is one."""
    cells = cells_of(pixels, lattice)
    flanks = cells.flanks
    grey = _grey(cells)
    played = _run(_is_tile(cells, grey))
    if not played or not _stands_alone(flanks[played]):
        return None
    plain = bool(np.median(cells.evenness[played]) >= _PLAIN)
    if not plain:
        played = _with_covered_row(pixels, lattice, cells, grey, played)
    rows = _marks(cells.kind[played], cells.colour[played])
    if rows is None or not _has_five_columns(cells, played):
        return None
    rows = _without_trailing_misses(rows, lattice)
    below = range(played.start + len(rows), len(flanks))
    unplayed = len(list(takewhile(lambda row: _is_unplayed(pixels, lattice, cells, row), below)))
    whole = len(rows) + unplayed == MAX_ROWS or _is_clear(pixels, lattice, flanks, grey, played.start - 1)
    page = np.nanmedian(flanks[played], (0, 1)) if np.isfinite(flanks[played]).any() else np.full(3, np.nan)
    top_left = lattice.moved(played.start - REACH, 0)
    is_crisp = _is_crisp(cells, played, is_full=len(rows) + unplayed == MAX_ROWS)
    greens, warm = (cells.colour[played][cells.kind[played] == kind] for kind in (GREEN, WARM))
    fault = _fault(rows, unplayed, whole) or (UNCLEAR if _is_muddy(greens, warm) else None)
    may_hide_yellow = bool(len(greens) and distance(_OWN_GREENS, np.median(greens, 0)).min() > 1)
    return Grid(rows, top_left, unplayed, page, plain, fault, is_crisp, may_hide_yellow)


def _is_muddy(greens: Floats, warm: Floats) -> bool:
    """Whether green and yellow have run into each other, so that a tile may be either."""
    if not len(warm):  # the yellows may be among the greens, which are then dull or uneven
        return bool(len(greens)) and (_chroma(greens) < _GREEN or _spread(greens) > _ALIKE / 2)
    is_yellow = hue(warm).max() <= _GREENISH and _chroma(warm) >= _YELLOW * 2 / 3
    return not is_yellow or max(_spread(greens), _spread(warm)) > _ALIKE


def _chroma(tiles: Floats) -> float:
    return float(np.median(np.ptp(tiles, axis=-1)))


def _spread(tiles: Floats) -> float:
    return float(distance(tiles, np.median(tiles, 0)).max()) if len(tiles) else 0


def _is_crisp(cells: Cells, played: range, *, is_full: bool) -> bool:
    kinds, colours = cells.kind[played], cells.colour[played]
    misses = cells.contrast[played][kinds == NEUTRAL]
    is_even = all(np.ptp(colours[kinds == kind], axis=0).max() <= _SAME for kind in np.unique(kinds))
    is_bright = bool((np.ptp(colours[kinds == WARM], axis=-1) >= _YELLOW).all())
    return is_even and is_bright and (bool(misses.min() >= _FAINT) if len(misses) else is_full)


def _without_trailing_misses(rows: Rows, lattice: Lattice) -> Rows:
    """Drop grey rows that are no guesses: a button below a win, or tiny unplayed tiles, mostly outline."""
    while len(rows) > 1 and rows[-1] == _MISSES and (WIN in rows or lattice.across < _TINY):
        rows = rows[:-1]
    return rows


def _fault(rows: Rows, unplayed: int, whole: bool) -> str | None:
    if len(rows) + unplayed > MAX_ROWS or WIN in rows[:-1]:
        return "other game"
    if not all(map(is_possible, rows)):
        return "impossible row"
    if rows[-1] != WIN and len(rows) < MAX_ROWS:
        return "unfinished" if unplayed else "cut off"
    if rows[-1] != WIN and _progress(rows) < 0:
        return "upside down"
    return None if whole else "cut off"


def _progress(rows: Rows) -> float:
    """How the rows' colours grow from top to bottom. It is negative in none of 810 real lost games."""
    middle = (len(rows) - 1) / 2
    return sum((turn - middle) * (2 * row.count("g") + row.count("y")) for turn, row in enumerate(rows))


def _run(is_tile: np.ndarray) -> range:
    """The unbroken rows of tiles around the lattice's row 0."""
    bad = np.array([-1, *np.flatnonzero(~is_tile.all(1)), len(is_tile)])
    return range(0) if REACH in bad else range(bad[bad < REACH].max() + 1, bad[bad > REACH].min())


def _is_coloured(cells: Cells) -> np.ndarray:
    stands_out = cells.contrast > _APART
    return np.asarray((cells.kind > NEUTRAL) & (cells.evenness >= _EVEN) & stands_out)


def _grey(cells: Cells) -> Floats | None:
    """The colour of a miss, taken from the nearest rows that also have a coloured tile."""
    coloured = _is_coloured(cells)
    neutral = (cells.kind == NEUTRAL) & (cells.evenness >= _EVEN)
    shows = coloured.any(1) | (np.median(cells.contrast, 1) >= _FAINT)
    mixed = [row for row in _run((coloured | neutral) & shows[:, None]) if coloured[row].any()]
    near = sorted(mixed, key=lambda row: abs(row - REACH))
    misses = cells.colour[near][neutral[near]][:7]  # enough to outvote a message that covers three tiles
    return np.median(misses, 0) if len(misses) else None


def _is_tile(cells: Cells, grey: Floats | None) -> np.ndarray:
    coloured = _is_coloured(cells)
    neutral = (cells.kind == NEUTRAL) & (cells.evenness >= _EVEN)
    if grey is None:
        alike = distance(cells.colour, np.median(cells.colour, 1, keepdims=True)) <= _ALIKE
        shows = (cells.contrast > _FAINT) & np.isfinite(cells.contrast)
        return np.asarray(coloured | neutral & alike & shows)
    from_grey = distance(cells.colour, grey)
    # A row of misses alone must also be told from an empty line.
    typical = np.median(cells.contrast, 1)
    shows = (typical >= _FAINT) & (_tone(cells.colour, grey) < np.maximum(_FAINT, typical / 2))
    if np.median(cells.evenness[REACH]) >= _PLAIN:
        shows &= np.median(cells.evenness, 1) >= _NO_TEXT
    return np.asarray(coloured | neutral & (from_grey <= _ALIKE) & (coloured.any(1) | shows)[:, None])


def _tone(colours: Floats, grey: Floats) -> Floats:
    """How much lighter or darker each row is than a miss. Compression keeps that better than a tint."""
    return np.asarray(abs(np.median(colours.mean(-1), -1) - grey.mean()))


def _stands_alone(flanks: Floats) -> bool:
    """Whether the page is the same on both sides, which it is not beside part of a wider grid.

    The last row is ignored, since a message's time may follow it.
    """
    differs = distance(flanks[:, 0], flanks[:, 1]) > _ALIKE
    return bool(2 * differs[:-1].sum() < max(1, len(differs) - 1))


def _has_five_columns(cells: Cells, played: range) -> bool:
    """Whether all five columns show, so that the page beside a narrower grid is not read as misses."""
    shows = np.median(cells.contrast[played], 0) >= _FAINT
    return bool((shows | (cells.kind[played] > NEUTRAL).any(0)).all())


def _is_unplayed(pixels: Pixels, lattice: Lattice, cells: Cells, row: int) -> bool:
    contrast = cells.contrast[row]
    blank = (cells.kind[row] == NEUTRAL) & ((contrast <= _APART) | np.isinf(contrast))
    return bool(blank.all()) and is_outlined(pixels, lattice, row)


def _with_covered_row(
    pixels: Pixels, lattice: Lattice, cells: Cells, grey: Floats | None, played: range
) -> range:
    """Add a row near the top that the game's closing message partly covers.

    Its covered cells are measured again at their tiles' edges, and changed in `cells`.
    """
    row = played.start - 1
    is_tile = _is_tile(cells, grey)
    if row < 0 or len(played) >= MAX_ROWS or not is_tile[row, [0, -1]].all():
        return played
    for part in (FOOT, HEAD):
        edges = cells_of(pixels, lattice, part)
        covered = row, ~is_tile[row]
        for measure in ("colour", "kind", "evenness", "contrast"):
            getattr(cells, measure)[covered] = getattr(edges, measure)[covered]
        is_tile = _is_tile(cells, grey)
    return _run(is_tile)


def _is_clear(pixels: Pixels, lattice: Lattice, flanks: Floats, grey: Floats | None, row: int) -> bool:
    """Whether the page shows above the grid, and not the picture's edge, a toolbar or part of another row."""
    feet = feet_of(pixels, lattice, max(row, 0))
    if row < 0 or np.isnan(feet).any():
        return False
    colours = np.median(feet, 1)
    if np.isnan(flanks[row + 1]).all():  # cropped to its columns
        is_miss = grey is not None and (distance(colours, grey) <= _APART).any()
        return not is_miss and bool(np.ptp(colours, axis=0).max() <= _APART)
    contrast = np.fmin.reduce(distance(feet[:, :, None], flanks[row + 1]), -1, initial=np.inf)
    typical = np.median(contrast)
    if grey is not None and typical >= _FAINT and _tone(colours, grey) < typical / 2:
        return False
    # A line of text may stand right above, and the page then shows between its letters.
    between = np.quantile(contrast, 0.2, axis=1)
    return bool(between.max() <= _ALIKE and np.median(between) <= _SAME)


def _marks(kinds: Pixels, colours: Floats) -> Rows | None:
    """The rows that these colours spell, or None unless the colours are those of one theme."""
    if any(_spread(colours[kinds == kind]) > 2 * _ALIKE for kind in (GREEN, WARM, BLUE)):
        return None
    warm = colours[kinds == WARM]
    is_orange = len(warm) > 0 and np.median(hue(warm)) < ORANGE_BELOW
    if (kinds == GREEN).any():
        marks = {GREEN: "g", WARM: "y"}
    else:
        marks = {WARM: "g", BLUE: "y"} if is_orange or (kinds == BLUE).any() else {WARM: "y"}
    rows = tuple("".join((marks | {NEUTRAL: "b"}).get(kind, "") for kind in row) for row in kinds.tolist())
    return rows if all(len(row) == WORD_LENGTH for row in rows) else None
