"""Connected patches of equal labels."""

from typing import NamedTuple

import numpy as np

from harvest.pictures.colours import Integers, Pixels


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
    starts, ends = changes[:-1], changes[1:]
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
