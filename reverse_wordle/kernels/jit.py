"""Compiling kernels once, and running them on every core.

Kernels release the GIL and are spread over ordinary threads. numba's own `parallel=True` would compile
several times slower, and its fallback threading layer aborts when two requests call it at once.
Kernels allocate nothing: callers pass scratch arrays, and numba's reference counting stays off.
"""

import hashlib
import os
import pickle
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache as memoised
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps

from reverse_wordle.system import cache, progress

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy", "fastmath": {"reassoc", "contract", "nsz"}}
_WORKER = "reverse-wordle-kernel"
THREADS: int = numba.config.NUMBA_NUM_THREADS


def helper(function: Function, **options: bool) -> Function:
    """A function that only kernels call."""
    compiled = numba.njit(**_OPTIONS, **options, no_cpython_wrapper=True, no_cfunc_wrapper=True)(function)
    # numba would compile it anew for each literal argument, which makes the first run half as long again.
    template = compiled.get_call_template
    compiled.get_call_template = lambda given, named: template(
        tuple(map(numba.types.unliteral, given)), named
    )
    return cast(Function, compiled)


def inlined(function: Function) -> Function:
    """A helper that is copied into its callers, so that a loop around it can vectorise."""
    return helper(function, forceinline=True)


def kernel(function: Function) -> Function:
    """A function that Python calls, compiled on first use and kept in the user's cache."""
    compiled = numba.njit(**_OPTIONS, no_cfunc_wrapper=True)(function)
    if not numba.config.DISABLE_JIT:
        compiled._cache = _KernelCache(function)
    return cast(Function, compiled)


def in_parallel(work: Callable[[int, int], object], count: int, *, grain: int = 1) -> None:
    """Call `work(start, stop)` on slices that cover `count` items, of at least `grain` items each."""
    slices = min(THREADS * 4, count // grain)
    # Work that is already on the pool must not wait for it.
    if slices < 2 or THREADS == 1 or threading.current_thread().name.startswith(_WORKER):
        work(0, count)
        return
    bounds = [count * part // slices for part in range(slices + 1)]
    list(_pool(os.getpid()).map(work, bounds, bounds[1:]))


@memoised
def _pool(_process: int) -> ThreadPoolExecutor:
    """One pool a process, since threads do not survive a fork."""
    return ThreadPoolExecutor(THREADS, _WORKER)


@memoised
def _sources_digest() -> str:
    """Kernels inline each other across files, so a change to any of them outdates all."""
    sources = sorted(Path(__file__).parent.glob("*.py"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()


class _KernelCache:
    """Stands in for numba's cache, which trusts damaged files and falls back to writing beside the code."""

    cache_path = None

    def __init__(self, function: Callable[..., Any]) -> None:
        self._name = function.__name__

    def _entry(self, signature: Any, codegen: Any) -> str:
        key = (str(signature), codegen.magic_tuple(), numba.__version__, sys.version, _sources_digest())
        return f"{self._name}-{hashlib.sha256(repr(key).encode()).hexdigest()[:20]}.kernel"

    def load_overload(self, signature: Any, context: Any) -> Any:
        stored = cache.load(self._entry(signature, context.codegen()))
        if stored is None:
            progress.announce("Compiling for this machine. A feature does this once, for some seconds.")
            return None
        return CompileResult._rebuild(context, *pickle.loads(stored))

    def save_overload(self, signature: Any, result: Any) -> None:
        cache.store(self._entry(signature, result.codegen), dumps(result._reduce()))

    def flush(self) -> None:
        """Nothing is held back."""
