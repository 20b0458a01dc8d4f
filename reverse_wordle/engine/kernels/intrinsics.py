"""Single instructions that numba has no name for. bits.py says what they do, in plain Python."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

_BLOCK = 64
LANES = 64  # bytes that are compared at once


def _popcount(_context: Any, _bits: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.trunc(builder.ctpop(arguments[0]), ir.IntType(32))

    return types.int32(types.uint64), generate


def _equal_bits(_context: Any, patterns: Any, _block: Any, _wanted: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        array, block, wanted = arguments
        vector, whole = ir.VectorType(ir.IntType(8), LANES), ir.IntType(_BLOCK)
        data = builder.bitcast(
            context.make_array(signature.args[0])(context, builder, array).data, vector.as_pointer()
        )
        first = builder.insert_element(vector(None), wanted, ir.IntType(32)(0))
        everywhere = builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), LANES)(None))
        bits, start = whole(0), builder.mul(block, whole(_BLOCK // LANES))
        for part in range(_BLOCK // LANES):
            loaded = builder.load(builder.gep(data, [builder.add(start, whole(part))]), align=1)
            equal = builder.bitcast(builder.icmp_unsigned("==", loaded, everywhere), ir.IntType(LANES))
            bits = builder.or_(bits, builder.shl(builder.zext(equal, whole), whole(part * LANES)))
        return bits

    return types.uint64(patterns, types.int64, types.uint8), generate


popcount, equal_bits = intrinsic(_popcount), intrinsic(_equal_bits)
