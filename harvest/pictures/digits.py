"""Reading a title's number and a header's score, by comparing it with the digits of several fonts."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy as np

from harvest.pictures.decoding import decoded
from harvest.pictures.grids import Grid
from harvest.pictures.pixels import Floats, Pixels, cropped, gauss_blurred, grey, resized
from harvest.share import MAX_ROWS, WIN, WORD_LENGTH

# The sheet has a line for each font: ten cells with a digit each, and then the words.
SHEET = Path(__file__).with_name("digits.png")
WORDS = "Wordle No."
HEIGHT, MARGIN = 18, 3  # of the digits, and of the space above and below them
CELL_WIDTH, CELL_HEIGHT, WORDS_WIDTH = 16, HEIGHT + 2 * MARGIN, 128

_BLURS = (0.7, 1.2, 1.8)  # from the app's own picture to a copy of half its size
_SHIFT = 3  # how far a digit may be from its expected place
_ADVANCES = (0.68, 1.05)  # from digit to digit, in heights
_DIGIT_HEIGHTS = (1, 0.88)  # in some fonts they are lower than the tall letters
_SLANT = 0.33  # of a slash in common fonts
_FROM_SLASH = np.arange(9, 15)  # how far its middle may be from a digit's
# The least correlation with a template that counts as a match.
_MIN_WORDS, _MIN_DIGIT, _MIN_SLASH, _MIN_SIX = 0.6, 0.8, 0.6, 0.7
_MAX_DOUBT = 0.7  # what the best digit leaves unexplained, as a fraction of what the next best does


def number_in(line: Pixels) -> tuple[bool, int | None]:
    """Whether a line of light text is the title, and its number if every digit is sure."""
    ink = np.asarray(line, np.float32)
    ink = np.maximum(ink - np.median(ink[[0, -1]]), 0)
    left, right = _extent(ink.max(0))
    words_end, start = _last_space(ink.max(0), left, right)
    top, bottom = _extent(np.sort(ink[:, int(start) :], 1)[:, -max(2, int(right - start) // 4) :].mean(1))
    scale = (bottom - top) / HEIGHT
    if min(scale, words_end - left, right - start) <= 0:
        return False, None
    top = top - MARGIN * scale
    bottom = bottom + MARGIN * scale
    words = _resampled(line, (left, top, words_end, bottom), WORDS_WIDTH, CELL_HEIGHT)
    if (_templates()[1] @ unit(words.ravel())).max() < _MIN_WORDS:
        return False, None
    # The digits are evenly spaced, and the outer two leave a little of their room unused.
    start = start - scale
    right = right + scale
    counts = [n for n in range(1, 5) if _ADVANCES[0] <= (right - start) / n / scale / HEIGHT <= _ADVANCES[1]]
    readings = [_likeness(line, (start, top, right, bottom), count) for count in counts]
    return True, _number(max(readings, key=lambda each: each.max(1).mean())) if readings else None


def score_in(ink: Pixels) -> tuple[bool, int | None]:
    """Whether a line of text holds a score such as 4/6, and its digit if that is sure.

    The text is light on black, and fills the middle third of the height.
    """
    found = [each for height in _DIGIT_HEIGHTS for each in _before_sixes(ink, height * len(ink) / 3)]
    score = _number(np.max(found, axis=0, keepdims=True)) if found else None
    return bool(found), score if score in range(1, MAX_ROWS + 1) else None


def _before_sixes(ink: Pixels, height: float) -> Iterator[Floats]:
    """For each "/6" of this height, the correlation of what stands before it with each digit."""
    scale = height / HEIGHT
    baseline = len(ink) * 2 / 3
    box = (0, baseline - height - (MARGIN + 1) * scale, ink.shape[1], baseline + (MARGIN + 1) * scale)
    strip = np.pad(_resampled(ink, box, round(ink.shape[1] / scale), CELL_HEIGHT + 2), [(0,), (CELL_WIDTH,)])
    windows = np.lib.stride_tricks.sliding_window_view(strip, (CELL_HEIGHT, CELL_WIDTH))
    middle = windows[1, :, :, CELL_WIDTH // 4 : -CELL_WIDTH // 4]
    slashes = unit(middle.reshape(len(middle), -1)) @ _slash()
    is_peak = (slashes > _MIN_SLASH) & (slashes >= np.roll(slashes, 1)) & (slashes > np.roll(slashes, -1))

    def beside(slash: int, side: int) -> Floats:
        places = (slash + side * _FROM_SLASH).clip(0, len(middle) - 1)
        patches = unit(windows[:, places].reshape(-1, CELL_HEIGHT * CELL_WIDTH))
        return np.asarray((patches @ _templates()[0].T).reshape(-1, 10).max(0))

    for slash in np.flatnonzero(is_peak).tolist():
        if (after := beside(slash, 1)).argmax() == MAX_ROWS and after.max() > _MIN_SIX:
            yield beside(slash, -1)


@cache
def _slash() -> Floats:
    down, across = np.mgrid[:CELL_HEIGHT, : CELL_WIDTH // 2] + 0.5
    off_line = across - CELL_WIDTH / 4 + _SLANT * (down - CELL_HEIGHT / 2)
    return unit((np.exp(-((off_line / 1.6) ** 2)) * (down > MARGIN - 1) * (down < CELL_HEIGHT - 1)).ravel())


def _number(likeness: Floats) -> int | None:
    second, best = np.sort(likeness, 1)[:, -2:].T
    if best.min() < _MIN_DIGIT or ((1 - best) > _MAX_DOUBT * (1 - second)).any():
        return None
    return int("".join(map(str, likeness.argmax(1))))


def _likeness(line: Pixels, box: tuple[float, float, float, float], count: int) -> Floats:
    """The correlation of each place with each digit, in the font, blur and position that suit it best."""
    left, top, right, bottom = box
    dx = _SHIFT * (right - left) / count / CELL_WIDTH
    dy = (bottom - top) / CELL_HEIGHT
    size = (count * CELL_WIDTH + 2 * _SHIFT, CELL_HEIGHT + 2)
    strip = _resampled(line, (left - dx, top - dy, right + dx, bottom + dy), *size)
    windows = np.lib.stride_tricks.sliding_window_view(strip, (CELL_HEIGHT, CELL_WIDTH))
    places = [windows[:, x : x + 2 * _SHIFT + 1] for x in range(0, count * CELL_WIDTH, CELL_WIDTH)]
    patches = unit(np.reshape(places, (-1, CELL_HEIGHT * CELL_WIDTH)))
    return np.asarray((patches @ _templates()[0].T).reshape(count, -1, 10).max(1))


def _extent(profile: Floats) -> tuple[float, float]:
    """Where a profile first and last passes half of its usual height, to a part of a pixel."""
    level = np.quantile(profile, 0.7) / 2
    padded = np.pad(profile, 1)
    inside = np.flatnonzero(padded > level)
    if not len(inside):
        return 0, 0
    first = inside[0]
    last = inside[-1]
    before = (padded[first] - level) / (padded[first] - padded[first - 1])
    after = (padded[last] - level) / (padded[last] - padded[last + 1])
    return float(first - 0.5 - before), float(last - 0.5 + after)


def _last_space(profile: Floats, left: float, right: float) -> tuple[float, float]:
    """The widest gap in the right half, which lies past the space between the words."""
    inked = np.flatnonzero(profile > np.quantile(profile, 0.7) / 2.5)
    inked = inked[inked > left + 0.55 * (right - left)]
    if len(inked) < 2:
        return left, right
    gap = np.diff(inked).argmax()
    middle = (inked[gap] + inked[gap + 1]) // 2 + 1
    return float(inked[gap] + 1), middle + _extent(profile[middle:])[0]


def _resampled(line: Pixels, box: tuple[float, float, float, float], width: int, height: int) -> Floats:
    return resized(line, box, width, height, is_cubic=True).astype(np.float32)


def unit(vectors: Floats) -> Floats:
    """The vectors centred and of length 1, so that the product of two is their correlation."""
    centred = vectors - vectors.mean(-1, keepdims=True)
    return np.asarray(centred / (np.linalg.norm(centred, axis=-1, keepdims=True) + 1e-6))


@cache
def _templates() -> tuple[Floats, Floats]:
    """The templates of the digits, ten at a time, and of the words. Each is a unit vector."""
    sheet = decoded(SHEET.read_bytes(), "The sheet of digits")[..., 0]
    blurred = [gauss_blurred(sheet, blur) for blur in _BLURS]
    lines = np.reshape(blurred, (-1, CELL_HEIGHT, 10 * CELL_WIDTH + WORDS_WIDTH))
    digits = lines[..., :-WORDS_WIDTH].reshape(len(lines), CELL_HEIGHT, 10, CELL_WIDTH).swapaxes(1, 2)
    words = lines[..., -WORDS_WIDTH:]
    return unit(digits.reshape(10 * len(lines), -1)), unit(words.reshape(len(lines), -1))


# Lengths are in steps from tile to tile.
_WIDTH = 16  # of a header, with room for a name before it
_TEXT_HEIGHTS = (0.3, 0.95)
_LOWEST_TEXT = 6  # pixels; smaller digits cannot be told apart
_USUAL_GAP = 2.6  # a blank line follows a header, and lines of text may be taller than rows
_INK = 40  # levels; text differs from its page by more, even when thin and blurred


def checked(picture: Pixels, grids: list[Grid]) -> list[Grid]:
    """The grids, with a fault on those that their headers contradict.

    A row of misses can have the very colour of the page. Only the header then shows that the game was longer.
    """
    whole = [grid for grid in grids if not grid.fault]

    def is_wrong(grid: Grid) -> bool:
        return not grid.fault and not grid.unplayed and _is_contradicted(picture, grid, whole)

    return [grid._replace(fault="wrong score") if is_wrong(grid) else grid for grid in grids]


def _is_contradicted(picture: Pixels, grid: Grid, others: list[Grid]) -> bool:
    x, y, across, down, _ = grid.lattice
    left = max(round(x - across / 2), 0)
    top = y - (MAX_ROWS - len(grid.rows) + _USUAL_GAP + 0.5) * down
    for other in others:  # a header above another game is that game's
        if other.lattice.y < y and abs(other.lattice.x - x) < WORD_LENGTH * across:
            top = max(top, other.lattice.y + (len(other.rows) - 0.5) * other.lattice.down)
    top, bottom = max(round(top), 0), max(round(y - down / 2), 0)
    above = grey(picture[top:bottom, left : round(left + _WIDTH * across)])
    for first, last in _lines(above[:, : round(WORD_LENGTH * across)]):
        if not max(_TEXT_HEIGHTS[0] * down, _LOWEST_TEXT) <= last - first <= _TEXT_HEIGHTS[1] * down:
            continue
        page = np.median(above[first:last, : round(2 * WORD_LENGTH * across)])
        ink = abs(above - page).astype(np.uint8)
        height = last - first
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
