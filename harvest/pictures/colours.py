"""Sorting colours into the few kinds that tiles have."""

import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]
Floats = NDArray[np.floating]
Flags = NDArray[np.bool_]
Integers = NDArray[np.integer]

OTHER, NEUTRAL, GREEN, WARM, BLUE = range(5)  # warm is yellow or orange
ORANGE_BELOW = 39  # degrees of hue; Google's orange has 36 and Twemoji's yellow 42

# Degrees of hue. Windows' green has 150, and Quordle's 160.
_HUES = {WARM: (12, 72), GREEN: (72, 156), BLUE: (190, 235)}
_MIN_CHROMA = 30  # half of what the dark board's green has
_MIN_COOL_CHROMA = 55  # black and white emoji may be tinted blue or violet; the palest blue tile has 116


def hue(colours: Floats) -> Floats:
    """Each colour's hue in degrees. The last axis is red, green and blue."""
    red, green, blue = np.moveaxis(colours, -1, 0)
    top, chroma = colours.max(-1), np.maximum(np.ptp(colours, axis=-1), 1e-6)
    unless_red = np.where(top == green, 2 + (blue - red) / chroma, 4 + (red - green) / chroma)
    sixths = np.where(top == red, (green - blue) / chroma, unless_red)
    return np.asarray(sixths * 60 % 360)


def kinds_of(colours: Floats) -> Pixels:
    hues, chroma = hue(colours), np.ptp(colours, axis=-1)
    kinds = np.full(hues.shape, OTHER, np.uint8)
    for kind, (low, high) in _HUES.items():
        kinds[(low <= hues) & (hues < high)] = kind
    kinds[chroma < np.where((hues > 170) & (hues < 300), _MIN_COOL_CHROMA, _MIN_CHROMA)] = NEUTRAL
    return kinds


_LEVELS = np.arange(4.0, 256, 8)
_KIND_TABLE = kinds_of(np.stack(np.meshgrid(_LEVELS, _LEVELS, _LEVELS, indexing="ij"), -1)).ravel()


def kind_map(planes: list[Pixels]) -> Pixels:
    """Each pixel's kind, looked up by five bits of each channel."""
    red, green, blue = ((plane >> 3).astype(np.uint16) for plane in planes)
    return np.asarray(_KIND_TABLE.take(red << 10 | green << 5 | blue))


def distance(first: Floats, second: Floats) -> Floats:
    """The greatest difference in any channel."""
    apart = np.abs(first - second)
    return np.asarray(np.maximum(np.maximum(apart[..., 0], apart[..., 1]), apart[..., 2]))  # `max` is slower
