"""Finding square patches, any of which may be a tile."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from harvest.pictures.pixels import NEUTRAL, WARM, Floats, Integers, Pixels, box_blurred, kind_map
from harvest.pictures.pixels import grey as grey_of
from harvest.share import MAX_ROWS, WORD_LENGTH


class Blobs(NamedTuple):
    """An array for each measure, with an entry for each blob."""

    left: Integers
    top: Integers
    width: Integers
    height: Integers
    area: Integers
    label: Integers


def blobs_in(labels: Pixels, min_run: int) -> Blobs:
    """The blobs of every label but 0. Horizontal runs under `min_run` are dropped, and most noise too."""
    stride = labels.shape[1] + 1
    flat = np.pad(labels, ((0, 0), (1, 0))).ravel()
    changes = np.append(np.flatnonzero(flat[1:] != flat[:-1]) + 1, flat.size)
    starts = changes[:-1]
    ends = changes[1:]
    kept = (flat[starts] > 0) & (ends - starts >= min_run)
    starts, ends = starts[kept], ends[kept]
    firsts, blob = np.unique(_roots(len(starts), *_links(flat, starts, ends, stride)), return_inverse=True)
    y, x = np.divmod(starts - 1, stride)
    left, right, bottom = x[firsts], x[firsts], y[firsts]
    np.minimum.at(left, blob, x)
    np.maximum.at(right, blob, x + ends - starts)
    np.maximum.at(bottom, blob, y + 1)
    area = np.bincount(blob, ends - starts).astype(int)
    return Blobs(left, y[firsts], right - left, bottom - y[firsts], area, flat[starts[firsts]])


def _links(flat: Pixels, starts: Integers, ends: Integers, stride: int) -> tuple[Integers, Integers]:
    """Pairs of runs that touch: one of the two starts right above or below the other."""
    runs = np.tile(np.arange(len(starts)), 2)
    spots = np.concatenate([starts - stride, starts + stride])
    others = np.searchsorted(starts, spots, "right") - 1
    touch = (others >= 0) & (spots < ends[others]) & (flat[starts[others]] == flat[starts[runs]])
    return runs[touch], others[touch]


def _roots(count: int, ones: Integers, others: Integers) -> Integers:
    """For each run, the first run of its blob."""
    roots = np.arange(count)
    while len(ones):
        np.minimum.at(roots, np.maximum(ones, others), np.minimum(ones, others))
        while not np.array_equal(shorter := roots[roots], roots):
            roots = shorter
        apart = roots[ones] != roots[others]
        ones, others = roots[ones][apart], roots[others][apart]
    return roots


_MIN_SIDE = 4  # pixels; the Discord app's smallest tiles have 8, less their blurred edges
_MAX_ASPECT = 1.25  # a keyboard's keys have 1.35 and more
_MIN_FILL = 0.7  # of the bounding box; a letter takes up to a fifth of its tile
_MIN_FRAME = 0.45  # the fraction of a small tile that is left around its blurred letter
_OFF_TILE = 22  # levels of lightness; over JPEG's noise, and under what a blurred seam keeps
_EDGE_STEP = 10  # levels from pixel to pixel; a small emoji's shading is gentler
_SEAM_DEPTH = 3  # levels below the surroundings, which is more than a flat tile's noise
_MAX_BUBBLES = 8  # more shares than fit on a screen
_MIN_BUBBLE = 2000  # pixels of area: that of a bubble around two rows of the smallest emoji
_MAX_SPARSENESS = 4  # a bubble fills over a quarter of its box, and a frame or a pattern less
_OFF_BUBBLE = 22  # levels; over JPEG's noise, and under the difference of Apple's two greens
_PROBES = (0.2, 0.4, 0.6, 0.8)  # where a cell is looked at, along each side
_MAX_SPLITS = 150  # a photo has thousands of blobs, and a screenshot few


class Squares(NamedTuple):
    """Centres and sides. A square is `whole` unless it was cut out of a block of touching tiles."""

    x: Floats
    y: Floats
    side: Floats
    kind: Integers
    whole: Integers


def squares_in(picture: Pixels) -> Squares:
    """Find squares in several ways, since each fails on some pictures. Many are found repeatedly."""
    planes = [np.ascontiguousarray(picture[..., plane]) for plane in range(3)]
    kinds = kind_map(planes)
    grey = grey_of(picture)
    coloured = kinds * (kinds > NEUTRAL)
    by_colour = blobs_in(coloured, _MIN_SIDE - 1)
    found = [
        _whole(by_colour, margin=0),
        _whole(blobs_in(kinds * _is_flat(planes), _MIN_SIDE - 1), margin=1),
        _whole(blobs_in(coloured * _is_off_seams(grey), _MIN_SIDE - 1), margin=0),
        _whole(blobs_in(coloured * _is_usual(grey, coloured), 2), margin=0, fill=_MIN_FRAME),
        _split(by_colour, coloured),
        *_on_bubbles(planes, by_colour, coloured),
    ]
    x, y, side, kind, whole = np.concatenate(found).T
    return Squares(x, y, side, kind.astype(int), whole.astype(int))


def _is_flat(planes: list[Pixels]) -> Pixels:
    """The pixels off any edge. Edges part a green tile from a green bubble, and grey from a grey page."""
    flat = np.ones(planes[0].shape, bool)
    for before, after in ((np.s_[:-1], np.s_[1:]), (np.s_[:, :-1], np.s_[:, 1:])):
        for plane in planes:
            one = plane[before]
            other = plane[after]
            gentle = np.maximum(one, other) - np.minimum(one, other) < _EDGE_STEP
            flat[before] &= gentle
            flat[after] &= gentle
    return flat.view(np.uint8)


def _is_off_seams(grey: Pixels) -> Pixels:
    """The pixels off the thin lines between small tiles, which JPEG smears with colour but leaves darker."""
    around = box_blurred(grey, 2)
    return np.asarray(grey >= np.maximum(around, _SEAM_DEPTH) - _SEAM_DEPTH).view(np.uint8)


def _is_usual(light: Pixels, coloured: Pixels) -> Pixels:
    """The pixels of the usual tile's lightness. This works where small letters spoil edges and seams."""
    usual = int(np.bincount(light[::2, ::2][coloured[::2, ::2] > 0], minlength=1).argmax())
    return np.asarray((light > usual - _OFF_TILE) & (light < usual + _OFF_TILE)).view(np.uint8)


def _whole(blobs: Blobs, margin: int, fill: float = _MIN_FILL) -> Floats:
    """The blobs that are squares. `margin` is how many pixels the blobs have lost on each side."""
    left, top, width, height, area, label = blobs
    short = np.minimum(width, height)
    long = np.maximum(width, height)
    square = (short >= _MIN_SIDE) & (long <= np.maximum(_MAX_ASPECT * short, short + 1))
    found = [left + width / 2, top + height / 2, (width + height) / 2 + 2 * margin, label, np.ones(len(top))]
    return np.asarray(np.stack(found, 1)[square & (area >= fill * width * height)])


def _on_bubbles(planes: list[Pixels], blobs: Blobs, labels: Pixels) -> Iterator[Floats]:
    """Tiles on a bubble of their own hue show once the bubble's exact colour is taken out."""
    for index in np.argsort(-blobs.area)[:_MAX_BUBBLES]:
        left, top, width, height, area, label = (int(measure[index]) for measure in blobs)
        if label == WARM or area < _MIN_BUBBLE or width * height > _MAX_SPARSENESS * area:
            continue
        box = np.s_[top : top + height, left : left + width]
        inside = labels[box] == label
        differs = np.zeros((height, width), bool)
        for plane in (plane[box] for plane in planes):
            level = np.bincount(plane[::2, ::2][inside[::2, ::2]], minlength=1).argmax()
            differs |= abs(plane.astype(np.int16) - np.int16(level)) > _OFF_BUBBLE
        rest = labels[box] * (inside & differs)
        tiles = blobs_in(rest, _MIN_SIDE - 1)
        yield np.concatenate([_whole(tiles, margin=0), _split(tiles, rest)]) + np.array([left, top, 0, 0, 0])


def _split(blobs: Blobs, labels: Pixels) -> Floats:
    """The squares in blocks of touching tiles of one colour, whose cells are each full or empty."""
    found = []
    for index in np.argsort(-blobs.area)[:_MAX_SPLITS]:
        left, top, width, height, area, label = (int(measure[index]) for measure in blobs)
        for across in range(1, min(WORD_LENGTH, width // (_MIN_SIDE + 1)) + 1):
            down = max(1, round(height * across / width))
            wide = width / across
            high = height / down
            if across * down == 1 or down > MAX_ROWS or max(wide / high, high / wide) > _MAX_ASPECT:
                continue
            xs = (left + wide * (np.arange(across)[:, None] + _PROBES)).astype(int).ravel()
            ys = (top + high * (np.arange(down)[:, None] + _PROBES)).astype(int).ravel()
            cover = (labels[ys[:, None], xs] == label).reshape(down, 4, across, 4).mean((1, 3))
            full = cover > 0.5
            if full.all() and min(across, down) > 1:  # a key or a button
                break
            if (abs(cover - 0.5) > 0.3).all() and area > _MIN_FILL * wide * high * full.sum():
                for row, column in np.argwhere(full):
                    x = left + wide * (column + 0.5)
                    y = top + high * (row + 0.5)
                    found.append((x, y, min(wide, high), label, 0))
                break  # a finer cut would halve the tiles
    return np.reshape(found, (-1, len(Squares._fields)))
