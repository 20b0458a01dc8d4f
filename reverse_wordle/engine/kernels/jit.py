"""Compiling kernels once, and running them on every core.

Kernels release the GIL and are spread over ordinary threads. numba's own `parallel=True` would compile
several times slower, and its fallback threading layer aborts when two requests call it at once.
Kernels allocate nothing: callers pass scratch arrays.
"""

import os
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import pairwise
from typing import Any, TypeVar, cast

import numpy as np

from reverse_wordle.engine.kernels.calling import browser_kernel, native_kernel
from reverse_wordle.system.forking import POOL_THREAD
from reverse_wordle.system.progress import checkpoint

Function = TypeVar("Function", bound=Callable[..., Any])
Result = TypeVar("Result")

IN_BROWSER = sys.platform == "emscripten"  # which has neither numba nor threads
# With NUMBA_DISABLE_JIT=1 kernels run as Python, and their longest loops take a NumPy form.
INTERPRETED = os.environ.get("NUMBA_DISABLE_JIT", "0") not in ("0", "")
_PROCESS = os.getpid()


def _cores() -> int:
    """Those that this process may use, or as many as numba's usual variable says."""
    if (wanted := os.environ.get("NUMBA_NUM_THREADS", "")).isdecimal():
        return max(int(wanted), 1)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


THREADS = 1 if IN_BROWSER else _cores()


def helper(function: Function) -> Function:
    """A function that only kernels call. compiling.py finds it by this mark."""
    vars(function)["is_inlined"] = False
    return function


def inlined(function: Function) -> Function:
    """A helper that is copied into its callers, so that a loop around it can vectorise."""
    vars(function)["is_inlined"] = True
    return function


def kernel(function: Function) -> Function:
    """A function that Python calls, compiled on first use and kept in the user's cache."""
    if INTERPRETED:
        return np.errstate(over="ignore")(function)  # machine integers wrap around in silence
    return cast(Function, browser_kernel(function) if IN_BROWSER else native_kernel(function))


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
    helpers = [_pool().submit(take_parts) for _ in range(min(THREADS, slices) - 1)]
    take_parts()
    for each in helpers:
        if not each.cancel():
            each.result()


def meanwhile(work: Callable[[], Result]) -> Callable[[], Result]:
    """Start some work on another core, if there is one. Calling what this returns waits for its result."""
    return work if _is_alone() else _pool().submit(work).result


def _is_alone() -> bool:
    """Work that is already on the pool must not wait for it, and a forked copy has none of its threads."""
    is_on_pool = threading.current_thread().name.startswith(POOL_THREAD)
    return THREADS == 1 or INTERPRETED or is_on_pool or os.getpid() != _PROCESS


@cache
def _pool() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(THREADS, POOL_THREAD)
