"""Sets of words as bits, 64 words to a block. Single instructions that numba has no name for."""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from reverse_wordle.kernels.arrays import Patterns
from reverse_wordle.kernels.jit import INTERPRETED, inlined

BLOCK = 64


def _popcount(_context: Any, _bits: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.trunc(builder.ctpop(arguments[0]), ir.IntType(32))

    return types.int32(types.uint64), generate


def _equal_bits(_context: Any, patterns: Any, _block: Any, _wanted: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        array, block, wanted = arguments
        vector = ir.VectorType(ir.IntType(8), BLOCK)
        data = context.make_array(signature.args[0])(context, builder, array).data
        loaded = builder.load(builder.gep(builder.bitcast(data, vector.as_pointer()), [block]), align=1)
        first = builder.insert_element(vector(None), wanted, ir.IntType(32)(0))
        everywhere = builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), BLOCK)(None))
        return builder.bitcast(builder.icmp_unsigned("==", loaded, everywhere), ir.IntType(BLOCK))

    return types.uint64(patterns, types.int64, types.uint8), generate


def _plain_popcount(bits: np.uint64) -> int:
    return int(bits).bit_count()


def _plain_equal_bits(patterns: Patterns, block: int, wanted: np.uint8) -> np.uint64:
    """Which of the block's 64 patterns are the wanted one."""
    equal = patterns[block * BLOCK : (block + 1) * BLOCK] == wanted
    return np.uint64(np.packbits(equal, bitorder="little").view(np.uint64)[0])


popcount = _plain_popcount if INTERPRETED else intrinsic(_popcount)
equal_bits = _plain_equal_bits if INTERPRETED else intrinsic(_equal_bits)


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
