"""Colours, cropping, scaling and blurring, in NumPy since a browser has no Pillow."""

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
    top = colours.max(-1)
    chroma = np.maximum(np.ptp(colours, axis=-1), 1e-6)
    unless_red = np.where(top == green, 2 + (blue - red) / chroma, 4 + (red - green) / chroma)
    sixths = np.where(top == red, (green - blue) / chroma, unless_red)
    return np.asarray(sixths * 60 % 360)


def kinds_of(colours: Floats) -> Pixels:
    hues = hue(colours)
    chroma = np.ptp(colours, axis=-1)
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


Box = tuple[float, float, float, float]  # left, top, right, bottom
_LUMA = (19595, 38470, 7471)  # of red, green and blue, in 65,536ths (ITU-R 601)


def grey(picture: Pixels) -> Pixels:
    total = np.full(picture.shape[:2], 1 << 15, np.uint32)
    for plane, weight in enumerate(_LUMA):
        total += picture[..., plane] * np.uint32(weight)
    return (total >> 16).astype(np.uint8)


def cropped(picture: Pixels, left: int, top: int, right: int, bottom: int) -> Pixels:
    """What lies outside the picture is black."""
    part = np.zeros((bottom - top, right - left, *picture.shape[2:]), np.uint8)
    inside = picture[max(top, 0) : max(bottom, 0), max(left, 0) : max(right, 0)]
    part[max(-top, 0) :, max(-left, 0) :][: inside.shape[0], : inside.shape[1]] = inside
    return part


def reduced(picture: Pixels, factor: int) -> Pixels:
    """The mean of each square of pixels. Odd ones at the right and the bottom are left out."""
    height = picture.shape[0] // factor
    width = picture.shape[1] // factor
    total = np.full((height, width, *picture.shape[2:]), factor**2 // 2, np.uint16)
    for down, across in np.ndindex(factor, factor):
        total += picture[down::factor, across::factor][:height, :width]
    return (total // factor**2).astype(np.uint8)


def box_blurred(plane: Pixels, radius: int) -> Pixels:
    side = 2 * radius + 1
    for _ in range(2):
        padded = np.pad(plane, ((radius, radius), (0, 0)), "edge").astype(np.uint16)
        plane = np.transpose(sum((padded[at : at + len(plane)] for at in range(side)), radius) // side)
    return plane.astype(np.uint8)


def gauss_blurred(plane: Pixels, deviation: float) -> Floats:
    def weights(size: int) -> Floats:
        return _normed(np.exp(-0.5 * ((np.arange(size) - np.arange(size)[:, None]) / deviation) ** 2))

    return np.asarray(weights(plane.shape[0]) @ plane @ weights(plane.shape[1]).T)


def resized(picture: Pixels, box: Box, width: int, height: int, *, is_cubic: bool = False) -> Pixels:
    """The box at a new size. Where that is smaller, each new pixel is a mean of old ones."""
    skip = int(min((box[2] - box[0]) / width, (box[3] - box[1]) / height) / 3)
    if skip > 1:  # a few old pixels for each new one will do, and are quicker
        picture = picture[skip // 2 :: skip, skip // 2 :: skip]
        box = box[0] / skip, box[1] / skip, box[2] / skip, box[3] / skip

    def weights(start: float, stop: float, old: int, new: int) -> Floats:
        step = (stop - start) / new
        centres = start + (np.arange(new) + 0.5) * step
        x = abs(np.arange(old) + 0.5 - centres[:, None]) / max(step, 1)
        if is_cubic:
            return _normed(np.where(x < 1, (x - 2) * x * x + 1, (((5 - x) * x - 8) * x + 4) * (x < 2)))
        return _normed(np.maximum(1 - x, 0))

    down, across = weights(*box[1::2], picture.shape[0], height), weights(*box[::2], picture.shape[1], width)
    planes = np.moveaxis(np.atleast_3d(picture), -1, 0).astype(np.float32, order="C")
    scaled = np.moveaxis(down @ planes @ across.T, 0, -1).reshape(height, width, *picture.shape[2:])
    return np.asarray(scaled.round().clip(0, 255), np.uint8)


def _normed(weights: Floats) -> Floats:
    return np.asarray(weights / np.maximum(weights.sum(1, keepdims=True), 1e-6), np.float32)
