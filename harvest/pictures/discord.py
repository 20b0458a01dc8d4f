"""What Discord's Wordle app draws around its boards: a title with the day, and each player's avatar."""

from typing import NamedTuple

import numpy as np

from harvest.avatars import Fingerprint, names_in_picture
from harvest.days import NYT
from harvest.pictures.digits import number_in
from harvest.pictures.grids import Grid
from harvest.pictures.lattice import Lattice
from harvest.pictures.pixels import Floats, Pixels, cropped, distance, grey, resized
from harvest.pictures.squares import blobs_in
from harvest.share import MAX_ROWS, WORD_LENGTH

_INK = 110  # halfway from the page to thin white strokes
_ASPECTS = (7.5, 14)  # the title is 100 pixels by 9, and blur adds to its height
_WIDTHS = (3, 22)  # in steps from tile to tile, which run from 24 pixels down to about 5
_TITLE_REACH = 2.5  # in titles' widths: half the picture's width, and its height below the title


class Title(NamedTuple):
    x: float
    y: float
    width: float
    day: int | None  # None if the digits are in doubt


def _titles_in(picture: Pixels, boards: list[Lattice]) -> list[Title]:
    """The lines of light text on a dark page that have a title's shape and words."""
    if not boards:
        return []
    light = grey(picture)
    steps = [board.across for board in boards]
    smear = round(1.8 * min(steps))  # wider than the title's spaces
    left, top, width, height, _, _ = blobs_in(_smeared(light > _INK, smear).view(np.uint8), 1)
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


def _title_over(board: Lattice, titles: list[Title]) -> Title | None:
    above = [each for each in titles if 0 < board.y - each.y < _TITLE_REACH * each.width]
    near = [each for each in above if abs(board.x - each.x) < _TITLE_REACH * each.width]
    return min(near, key=lambda title: np.hypot(board.y - title.y, board.x - title.x), default=None)


def _smeared(ink: np.ndarray, length: int) -> np.ndarray:
    """The ink drawn out to the right, so that a line's letters join."""
    smeared = np.pad(ink, ((0, 0), (0, length)))
    done = 0
    while done < length:
        step = min(done + 1, length - done)
        smeared[:, step:] |= smeared[:, :-step].copy()
        done += step
    return smeared


_SIZE = 32
_PLACES = (np.arange(_SIZE) + 0.5) / _SIZE
# The weight fades towards the rim, so that being a pixel off changes little.
_WEIGHTS = np.clip((0.47 - np.hypot(_PLACES - 0.5, _PLACES[:, None] - 0.5)) / 0.15, 0, 1)
_WEIGHTS /= _WEIGHTS.sum()
# Each shape's number of half-waves, down and across.
_WAVES = [(0, 1), (1, 0), (1, 1), (0, 2), (2, 0), (1, 2), (2, 1), (0, 3), (3, 0)]
_SHAPES = np.array(
    [np.outer(np.cos(np.pi * down * _PLACES), np.cos(np.pi * across * _PLACES)) for down, across in _WAVES]
)
_YCBCR = np.array([[0.299, 0.587, 0.114], [-0.16874, -0.33126, 0.5], [0.5, -0.41869, -0.08131]])  # as in JPEG
_MIN_SPREAD = 6  # levels; keeps a plain avatar's noise from passing for a shape


def fingerprint(avatar: Pixels) -> Fingerprint:
    """The fingerprint of a round avatar, given the square around it."""
    small = resized(avatar, (0, 0, avatar.shape[1], avatar.shape[0]), _SIZE, _SIZE)
    channels = np.moveaxis(np.floor(small @ _YCBCR.T + (0, 128, 128)), -1, 0)
    light, blue, red = (channels * _WEIGHTS).sum((1, 2))
    relief = channels[0] - light
    spread = np.sqrt((relief**2 * _WEIGHTS).sum()) + _MIN_SPREAD
    shapes = (_SHAPES * relief * _WEIGHTS).sum((1, 2)) / spread
    # Each scale spreads usual avatars over the digits. Grey and shapeless lie in the middle of an 8.
    digits = [light / 16, 8.5 + (blue - 128) / 7, 8.5 + (red - 128) / 7, *(8.5 + 20 * shapes)]
    return tuple(int(digit) for digit in np.clip(digits, 0, 15))


_PAGE = np.array([21.0, 21.0, 21.0])
_PAGE_SLACK = 16  # levels, for compression and colour profiles
_BORDER = 5  # levels above the page; a card's border has 37, of which scaling down leaves little
# Lengths from here on are in steps from tile to tile, measured from the board's centre.
_RADIUS = 2.5  # an avatar is as wide as its board
_BESIDE, _ABOVE = (-6.0, 0.0), (0.0, -6.5)  # the two places of an avatar's centre
_DETAIL = 14  # points to a step, where a card is measured
_REACH = 10  # of a card
_PLAY = 6  # points; a small error in the step grows sixfold on the way to the avatar


def days_and_players(picture: Pixels, grids: list[Grid]) -> list[tuple[int | None, str | None]]:
    """Each grid's day and player, or None if it is not the app's. A screenshot may show several pictures."""
    dark = [i for i, grid in enumerate(grids) if not grid.fault and distance(grid.page, _PAGE) <= _PAGE_SLACK]
    avatars = {index: found for index in dark if (found := _avatar(picture, grids[index].lattice))}
    titles = _titles_in(picture, [grids[index].lattice for index in avatars])
    title_of = {index: _title_over(grids[index].lattice, titles) for index in dark}
    names: dict[int, str] = {}
    for title in set(title_of.values()):
        together = [index for index in avatars if title_of[index] == title]
        names.update(zip(together, names_in_picture([avatars[index] for index in together]), strict=True))
    days = {index: title.day for index, title in title_of.items() if title}
    return [(days.get(index), names.get(index)) for index in range(len(grids))]


def _avatar(picture: Pixels, board: Lattice) -> Fingerprint | None:
    """The fingerprint of the avatar on the board's card, or None if the board is not on a card."""
    card = _card(picture, board)
    light = grey(card).astype(float)
    # On the avatar's side, the card's border is far away.
    top, left, right = _border(light, 3, 2.5), _border(light.T, 2.5, 3), _border(light.T[::-1], 2.5, 3)
    if min(right, max(top, left), _border(light[::-1], 3, 2.5)) < _BORDER:
        return None
    x, y = _centre(card, _BESIDE if top > left else _ABOVE)
    box = _point(x - _RADIUS), _point(y - _RADIUS), _point(x + _RADIUS), _point(y + _RADIUS)
    return fingerprint(cropped(card, *box))


def _point(steps: float) -> int:
    return round((_REACH + steps) * _DETAIL)


def _card(picture: Pixels, lattice: Lattice) -> Pixels:
    """The board's surroundings at a fixed scale."""
    across = lattice.across
    x = lattice.x + across * (WORD_LENGTH - 1) / 2
    y = lattice.y + across * (MAX_ROWS - 1) / 2
    reach = _REACH * across
    size = 2 * _REACH * _DETAIL
    left = int(x - reach) - 1
    top = int(y - reach) - 1
    around = cropped(picture, left, top, int(x + reach) + 2, int(y + reach) + 2)
    box = (x - reach - left, y - reach - top, x + reach - left, y + reach - top)
    return resized(around, box, size, size)


def _border(light: Floats, edge: float, half_length: float) -> float:
    """How much the clearest level line above the board's edge stands out, along nearly all its length."""
    rows = slice(_point(-edge - 1.5), _point(-edge - 0.35))
    columns = slice(_point(-half_length + 0.3), _point(half_length - 0.3))
    along = np.quantile(light[rows, columns], 0.2, axis=1)
    return float(along.max() - np.median(along))


def _centre(card: Pixels, expected: tuple[float, float]) -> tuple[float, float]:
    """The avatar's centre. The app rounds its margins to pixels, so the rim is sought near `expected`."""
    angles = np.linspace(0, 2 * np.pi, 72, endpoint=False)
    shifts = np.mgrid[-_PLAY : _PLAY + 1, -_PLAY : _PLAY + 1].reshape(2, -1).T / _DETAIL
    centres = np.array(expected) + shifts

    def ring(radius: float) -> Floats:
        xs = (_REACH + centres[:, :1] + radius * np.cos(angles)) * _DETAIL
        ys = (_REACH + centres[:, 1:] + radius * np.sin(angles)) * _DETAIL
        ink = distance(card[ys.astype(int), xs.astype(int)].astype(float), _PAGE)
        return np.asarray(np.minimum(ink, 60).mean(1))  # a bright side counts no more than a dim one

    rim = sum(ring(_RADIUS - depth) - ring(_RADIUS + depth) for depth in (0.04, 0.1))
    # Without a visible rim, the expected place wins.
    x, y = centres[np.argmax(rim - 20 * np.hypot(*shifts.T))]
    return float(x), float(y)
