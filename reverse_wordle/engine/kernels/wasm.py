"""Calling the kernels in a browser. scripts/wasm_kernels.py has compiled them to WebAssembly.

Each takes one list of 64-bit slots, which holds its arguments as numba flattens them.
"""

import ctypes
import json
from collections.abc import Callable
from functools import cache
from pathlib import Path
from struct import pack, unpack
from typing import Any

import numpy as np

LIBRARY, SIGNATURES = "kernels.so", "kernels.json"
# A tuple is a list of its parts, an array is its dtype and number of dimensions, and a number is its dtype.
Signature = list["Signature"] | str


@cache
def _compiled(name: str) -> tuple[Any, Signature]:
    folder = Path(__file__).parent
    function = _library(folder)[name]
    function.argtypes, function.restype = [ctypes.c_char_p], ctypes.c_int32
    return function, json.loads((folder / SIGNATURES).read_text())[name]


@cache
def _library(folder: Path) -> ctypes.CDLL:
    return ctypes.CDLL(str(folder / LIBRARY))


def kernel(name: str) -> Callable[..., int]:
    def call(*arguments: Any) -> int:
        function, signature = _compiled(name)
        slots: list[int] = []
        converted: list[tuple[Any, Any]] = []
        flatten(arguments, signature, slots, converted)
        result = int(function(pack(f"{len(slots)}q", *slots)))
        for original, copy in converted:
            if original.flags.writeable:
                original[...] = copy
        return result

    return call


def flatten(value: Any, signature: Signature, slots: list[int], converted: list[tuple[Any, Any]]) -> None:
    """Add the value's slots. NumPy's default integer has 32 bits here, so some arrays need a wider copy."""
    if isinstance(signature, list):
        for part, its_signature in zip(value, signature, strict=True):
            flatten(part, its_signature, slots, converted)
    elif ":" in signature:
        array = value.astype(signature[:-2], "C", "safe", copy=False)
        if array.ndim != int(signature[-1]):
            raise TypeError(f"A kernel wants {signature}, but got {array.ndim} dimensions.")
        if array is not value:
            converted.append((value, array))
        slots += 0, 0, array.size, array.itemsize, array.__array_interface__["data"][0]
        slots += *array.shape, *array.strides
    else:
        slots += unpack("q", np.array(value, signature).tobytes().ljust(8, b"\0"))
