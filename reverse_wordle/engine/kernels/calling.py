"""Calling a compiled kernel, which takes one list of 64-bit slots: its arguments as numba flattens them.

Its machine code comes from the user's cache, so a warm run never imports numba. In a browser it comes from
a WebAssembly library, which scripts/wasm_kernels.py has built.
"""

import ctypes
import hashlib
import json
import threading
from collections.abc import Callable, Hashable
from functools import cache
from pathlib import Path
from struct import pack
from typing import Any

import numpy as np

from harvest.share import MAX_ROWS, WORD_LENGTH
from reverse_wordle.system import cache as disk
from reverse_wordle.system import progress
from reverse_wordle.system.paths import cache_folder

LIBRARY, SIGNATURES = "kernels.so", "kernels.json"  # the browser's, beside this file
Kernel = Callable[..., Any]
# In the browser's signatures, a tuple is a list of its parts, and anything else is a dtype.
Dtypes = list["Dtypes"] | str

_ENTRY = ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_char_p)
_LOADING = threading.Lock()


def flatten(value: Any, slots: list[int]) -> Hashable:
    """Add the value's slots, and return all of its type that matters to the compiler."""
    if isinstance(value, np.ndarray):
        address = value.__array_interface__["data"][0]
        slots += (0, 0, value.size, value.itemsize, address, *value.shape, *value.strides)
        return value.dtype, value.ndim, "C" if value.flags.c_contiguous else value.flags.f_contiguous
    if isinstance(value, tuple):
        return tuple([flatten(part, slots) for part in value])
    slots.append(value)
    return type(value).__name__


def native_kernel(function: Kernel) -> Kernel:
    """Compiled on the first call with each kind of arguments. Where that fails, plain numba runs it."""
    entries: dict[Hashable, Kernel | None] = {}

    def call(*arguments: Any) -> Any:
        slots: list[int] = []
        signature = flatten(arguments, slots)
        if signature not in entries:
            with _LOADING:
                if signature not in entries:
                    entries[signature] = _loaded(function, signature, arguments)
        if entry := entries[signature]:
            return entry(pack(f"{len(slots)}q", *slots))
        from reverse_wordle.engine.kernels.compiling import plain_kernel

        return plain_kernel(function, cache_folder() / _source_hash()[:20])(*arguments)

    return call


def _loaded(function: Kernel, signature: Hashable, arguments: tuple[Any, ...]) -> Kernel | None:
    import llvmlite.binding as llvm

    name = f"{function.__name__}_{hashlib.sha256(repr((signature, _build())).encode()).hexdigest()[:20]}"
    code = disk.load(f"{name}.kernel")
    if code is None:
        progress.announce("Compiling for this machine. A feature does this once, for some seconds.")
        from reverse_wordle.engine.kernels.compiling import native_code

        code = memoryview(native_code(function, arguments, name, _machine()))
        disk.store(f"{name}.kernel", bytes(code))
    if not code:
        return None
    _engine().add_object_file(llvm.ObjectFileRef.from_data(bytes(code)))
    _engine().finalize_object()
    return _ENTRY(_engine().get_function_address(name))


@cache
def _build() -> tuple[object, ...]:
    """What machine code depends on. Kernels inline each other, so a change to any outdates all."""
    import llvmlite.binding as llvm

    return _source_hash(), llvm.llvm_version_info, llvm.get_process_triple(), *_processor()


@cache
def _source_hash() -> str:
    code = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
    return hashlib.sha256(code + bytes([WORD_LENGTH, MAX_ROWS])).hexdigest()


def _processor() -> tuple[str, str]:
    import llvmlite.binding as llvm

    try:
        return llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()
    except RuntimeError:  # some systems do not tell the features
        return llvm.get_host_cpu_name(), ""


def _machine() -> Any:
    """This machine, as numba describes it for code that is loaded into a running process."""
    import llvmlite.binding as llvm

    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    relocation = "static" if target.name.startswith("x86") else "default"
    return target.create_target_machine(
        *_processor(), opt=3, reloc=relocation, codemodel="jitdefault", jit=True
    )


@cache
def _engine() -> Any:
    import llvmlite.binding as llvm

    return llvm.create_mcjit_compiler(llvm.parse_assembly(""), _machine())


def browser_kernel(function: Kernel) -> Kernel:
    def call(*arguments: Any) -> Any:
        entry, dtypes = _browser_entry(function.__name__)
        copies: list[tuple[Any, Any]] = []
        slots: list[int] = []
        widened = _widened(arguments, dtypes, copies)
        flatten(widened, slots)
        result = entry(pack(f"{len(slots)}q", *slots))
        for original, copy in copies:
            if original.flags.writeable:
                original[...] = copy
        return result

    return call


@cache
def _browser_entry(name: str) -> tuple[Kernel, Dtypes]:
    library, signatures = _library(Path(__file__).parent)
    return _ENTRY((name, library)), signatures[name]


@cache
def _library(folder: Path) -> tuple[ctypes.CDLL, dict[str, Dtypes]]:
    return ctypes.CDLL(str(folder / LIBRARY)), json.loads((folder / SIGNATURES).read_text())


def _widened(value: Any, dtypes: Dtypes, copies: list[tuple[Any, Any]]) -> Any:
    """NumPy's default integer has 32 bits in a browser, so some arrays need a wider copy."""
    if isinstance(dtypes, list):
        return tuple(_widened(part, own, copies) for part, own in zip(value, dtypes, strict=True))
    if not isinstance(value, np.ndarray):
        return value
    array = value.astype(dtypes, "C", "safe", copy=False)
    if array is not value:
        copies.append((value, array))
    return array
