"""Sets of words as bits, 64 words to a block. intrinsics.py has compiled forms of the first two functions."""

import numpy as np

from reverse_wordle.engine.kernels.arrays import Patterns
from reverse_wordle.engine.kernels.jit import inlined

BLOCK = 64


def popcount(bits: np.uint64) -> int:
    return int(bits).bit_count()


def equal_bits(patterns: Patterns, block: int, wanted: np.uint8) -> np.uint64:
    """Which of the block's 64 patterns are the wanted one."""
    equal = patterns[block * BLOCK : (block + 1) * BLOCK] == wanted
    return np.uint64(np.packbits(equal, bitorder="little").view(np.uint64)[0])


@inlined
def bit(place: int) -> np.uint64:
    return np.uint64(1) << np.uint64(place % BLOCK)


@inlined
def nth_bit(bits: np.uint64, skipped: int) -> int:
    """The place of the lowest set bit after skipping so many."""
    for _ in range(skipped):
        bits &= bits - np.uint64(1)
    return int(popcount(~bits & (bits - np.uint64(1))))


@inlined
def uniform(seed: np.uint64, draw: int) -> float:
    """A number in [0, 1) that depends on nothing else, so threads cannot change a result (SplitMix64)."""
    mixed = seed + np.uint64(draw + 1) * np.uint64(0x9E3779B97F4A7C15)
    mixed = (mixed ^ (mixed >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ (mixed >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return float((mixed ^ (mixed >> np.uint64(31))) >> np.uint64(11)) / 2.0**53
