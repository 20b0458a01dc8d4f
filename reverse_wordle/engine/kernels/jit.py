"""Compiling kernels once, and running them on every core.

Kernels release the GIL and are spread over ordinary threads. numba's own `parallel=True` would compile
several times slower, and its fallback threading layer aborts when two requests call it at once.
Kernels allocate nothing: callers pass scratch arrays.
"""

import hashlib
import os
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache, wraps
from itertools import pairwise
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np

from harvest.share import MAX_ROWS, WORD_LENGTH
from reverse_wordle.system.cancelling import checkpoint
from reverse_wordle.system.paths import cache_folder

IN_BROWSER = sys.platform == "emscripten"  # which has neither numba nor threads: see wasm.py
if IN_BROWSER:
    from reverse_wordle.engine.kernels import wasm
else:
    import numba

    try:
        from reverse_wordle.engine.kernels import hooks
    except (ImportError, AttributeError):  # this numba lacks a private part
        hooks = None  # type: ignore[assignment]

Function = TypeVar("Function", bound=Callable[..., Any])
Result = TypeVar("Result")

_OPTIONS = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
_WORKER = "reverse-wordle-kernel"
THREADS: int = 1 if IN_BROWSER else numba.config.NUMBA_NUM_THREADS
# With NUMBA_DISABLE_JIT=1 kernels run as Python, and their longest loops take a NumPy form.
INTERPRETED = IN_BROWSER or bool(numba.config.DISABLE_JIT)


def helper(function: Function, *, inline: bool = False) -> Function:
    """A function that only kernels call."""
    if INTERPRETED:
        return function
    options = _OPTIONS | {"forceinline": inline, "no_cpython_wrapper": True}
    return cast(Function, hooks.helper(function, options) if hooks else numba.njit(**options)(function))


def inlined(function: Function) -> Function:
    """A helper that is copied into its callers, so that a loop around it can vectorise."""
    return helper(function, inline=True)


def kernel(function: Function) -> Function:
    """A function that Python calls, compiled on first use and kept in the user's cache."""
    if IN_BROWSER:
        return cast(Function, wasm.kernel(function.__name__))
    if not INTERPRETED:
        return cast(Function, hooks.kernel(function, _OPTIONS, _version()) if hooks else _plain(function))

    @wraps(function)
    def wrapping_around(*arguments: Any) -> Any:
        with np.errstate(over="ignore"):  # as machine integers do, in silence
            return function(*arguments)

    return cast(Function, wrapping_around)


def _plain(function: Function) -> Any:
    """Compiled by numba's public API alone, whose cache must be kept from writing beside the code."""
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder := cache_folder() / _version()[:20])
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
    compiled = numba.njit(**_OPTIONS, cache=os.access(folder, os.W_OK))(function)
    numba.config.CACHE_DIR = usual
    return compiled


@cache
def _version() -> str:
    """A hash of all kernels. They inline each other across files, so a change to any outdates all."""
    code = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
    return hashlib.sha256(code + bytes([WORD_LENGTH, MAX_ROWS])).hexdigest()


def in_parallel(work: Callable[[int, int], object], count: int, *, grain: int = 1) -> None:
    """Call `work(start, stop)` on slices that cover `count` items, of at least `grain` items each."""
    checkpoint()
    slices = min(THREADS * 4, count // grain)
    if slices < 2 or _is_alone():
        work(0, count)
        return
    parts = iter(list(pairwise(count * part // slices for part in range(slices + 1))))  # each is taken once

    def take_parts() -> None:
        for start, stop in parts:
            work(start, stop)

    # The caller works too, since handing a short job to sleeping threads costs as much as it saves.
    helpers = [_pool(os.getpid()).submit(take_parts) for _ in range(min(THREADS, slices) - 1)]
    take_parts()
    for each in helpers:
        if not each.cancel():
            each.result()


def meanwhile(work: Callable[[], Result]) -> Callable[[], Result]:
    """Start some work on another core, if there is one. Calling what this returns waits for its result."""
    return work if _is_alone() else _pool(os.getpid()).submit(work).result


def _is_alone() -> bool:
    """Work that is already on the pool must not wait for it."""
    return THREADS == 1 or INTERPRETED or threading.current_thread().name.startswith(_WORKER)


@cache
def _pool(_process: int) -> ThreadPoolExecutor:
    """One pool a process, since threads do not survive a fork."""
    return ThreadPoolExecutor(THREADS, _WORKER)
