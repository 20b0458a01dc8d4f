"""Compiling kernels once, and running them on every core.

Kernels release the GIL and are spread over ordinary threads. numba's own `parallel=True` would compile
several times slower, and its fallback threading layer aborts when two requests call it at once.
Kernels allocate nothing: callers pass scratch arrays, and numba's reference counting stays off.
"""

import os
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache, wraps
from typing import Any, TypeVar, cast

import numba
import numpy as np

from reverse_wordle.kernels import compiler
from reverse_wordle.system.cancelling import checkpoint

Function = TypeVar("Function", bound=Callable[..., Any])

_WORKER = "reverse-wordle-kernel"
THREADS: int = numba.config.NUMBA_NUM_THREADS
# With NUMBA_DISABLE_JIT=1 kernels run as Python, and their longest loops take a NumPy form.
INTERPRETED = bool(numba.config.DISABLE_JIT)


def helper(function: Function) -> Function:
    """A function that only kernels call."""
    return function if INTERPRETED else cast(Function, compiler.helper(function, inline=False))


def inlined(function: Function) -> Function:
    """A helper that is copied into its callers, so that a loop around it can vectorise."""
    return function if INTERPRETED else cast(Function, compiler.helper(function, inline=True))


def kernel(function: Function) -> Function:
    """A function that Python calls, compiled on first use and kept in the user's cache."""
    if not INTERPRETED:
        return cast(Function, compiler.kernel(function))

    @wraps(function)
    def wrapping_around(*arguments: Any) -> Any:
        with np.errstate(over="ignore"):  # as machine integers do, in silence
            return function(*arguments)

    return cast(Function, wrapping_around)


def in_parallel(work: Callable[[int, int], object], count: int, *, grain: int = 1) -> None:
    """Call `work(start, stop)` on slices that cover `count` items, of at least `grain` items each."""
    checkpoint()
    slices = min(THREADS * 4, count // grain)
    # Work that is already on the pool must not wait for it.
    if slices < 2 or THREADS == 1 or INTERPRETED or threading.current_thread().name.startswith(_WORKER):
        work(0, count)
        return
    bounds = [count * part // slices for part in range(slices + 1)]
    list(_pool(os.getpid()).map(work, bounds, bounds[1:]))


@cache
def _pool(_process: int) -> ThreadPoolExecutor:
    """One pool a process, since threads do not survive a fork."""
    return ThreadPoolExecutor(THREADS, _WORKER)
