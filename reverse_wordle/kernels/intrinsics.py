"""Single instructions that numba has no name for. bits.py says what they do, in plain Python."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

_BLOCK = 64


def _popcount(_context: Any, _bits: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.trunc(builder.ctpop(arguments[0]), ir.IntType(32))

    return types.int32(types.uint64), generate


def _equal_bits(_context: Any, patterns: Any, _block: Any, _wanted: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        array, block, wanted = arguments
        vector = ir.VectorType(ir.IntType(8), _BLOCK)
        data = context.make_array(signature.args[0])(context, builder, array).data
        loaded = builder.load(builder.gep(builder.bitcast(data, vector.as_pointer()), [block]), align=1)
        first = builder.insert_element(vector(None), wanted, ir.IntType(32)(0))
        everywhere = builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), _BLOCK)(None))
        return builder.bitcast(builder.icmp_unsigned("==", loaded, everywhere), ir.IntType(_BLOCK))

    return types.uint64(patterns, types.int64, types.uint8), generate


popcount, equal_bits = intrinsic(_popcount), intrinsic(_equal_bits)
