"""Reading a title's number, by comparing it with the digits of several fonts."""

from functools import cache
from pathlib import Path

import numpy as np

from harvest.pictures.colours import Floats, Pixels
from harvest.pictures.decoding import decoded
from harvest.pictures.pixels import gauss_blurred, resized

# The sheet has a line for each font: ten cells with a digit each, and then the words.
SHEET = Path(__file__).with_name("digits.png")
WORDS = "Wordle No."
HEIGHT, MARGIN = 18, 3  # of the digits, and of the space above and below them
CELL_WIDTH, CELL_HEIGHT, WORDS_WIDTH = 16, HEIGHT + 2 * MARGIN, 128

_BLURS = (0.7, 1.2, 1.8)  # from the app's own picture to a copy of half its size
_SHIFT = 3  # how far a digit may be from its expected place
_ADVANCES = (0.68, 1.05)  # from digit to digit, in heights
# The least correlation with a template that counts as a match.
_MIN_WORDS, _MIN_DIGIT = 0.6, 0.8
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
    top, bottom = top - MARGIN * scale, bottom + MARGIN * scale
    words = _resampled(line, (left, top, words_end, bottom), WORDS_WIDTH, CELL_HEIGHT)
    if (_templates()[1] @ _unit(words.ravel())).max() < _MIN_WORDS:
        return False, None
    # The digits are evenly spaced, and the outer two leave a little of their room unused.
    start, right = start - scale, right + scale
    counts = [n for n in range(1, 5) if _ADVANCES[0] <= (right - start) / n / scale / HEIGHT <= _ADVANCES[1]]
    readings = [_likeness(line, (start, top, right, bottom), count) for count in counts]
    return True, _number(max(readings, key=lambda each: each.max(1).mean())) if readings else None


def _number(likeness: Floats) -> int | None:
    second, best = np.sort(likeness, 1)[:, -2:].T
    if best.min() < _MIN_DIGIT or ((1 - best) > _MAX_DOUBT * (1 - second)).any():
        return None
    return int("".join(map(str, likeness.argmax(1))))


def _likeness(line: Pixels, box: tuple[float, float, float, float], count: int) -> Floats:
    """The correlation of each place with each digit, in the font, blur and position that suit it best."""
    left, top, right, bottom = box
    dx, dy = _SHIFT * (right - left) / count / CELL_WIDTH, (bottom - top) / CELL_HEIGHT
    size = (count * CELL_WIDTH + 2 * _SHIFT, CELL_HEIGHT + 2)
    strip = _resampled(line, (left - dx, top - dy, right + dx, bottom + dy), *size)
    windows = np.lib.stride_tricks.sliding_window_view(strip, (CELL_HEIGHT, CELL_WIDTH))
    places = [windows[:, x : x + 2 * _SHIFT + 1] for x in range(0, count * CELL_WIDTH, CELL_WIDTH)]
    patches = _unit(np.reshape(places, (-1, CELL_HEIGHT * CELL_WIDTH)))
    return np.asarray((patches @ _templates()[0].T).reshape(count, -1, 10).max(1))


def _extent(profile: Floats) -> tuple[float, float]:
    """Where a profile first and last passes half of its usual height, to a part of a pixel."""
    level = np.quantile(profile, 0.7) / 2
    padded = np.pad(profile, 1)
    inside = np.flatnonzero(padded > level)
    if not len(inside):
        return 0, 0
    first, last = inside[0], inside[-1]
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


def _unit(vectors: Floats) -> Floats:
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
    return _unit(digits.reshape(10 * len(lines), -1)), _unit(words.reshape(len(lines), -1))
