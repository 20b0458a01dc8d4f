"""An avatar's fingerprint: its colour and its broadest shapes, which size and compression leave alone."""

import numpy as np

from harvest.avatars import Fingerprint
from harvest.pictures.colours import Pixels
from harvest.pictures.pixels import resized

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
