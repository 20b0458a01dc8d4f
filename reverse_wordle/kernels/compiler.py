"""All that leans on numba's private API, for which pyproject.toml caps its version.

The public API takes half as long again to compile, and its cache trusts damaged files, falls back to writing
beside the code, and loads the whole compiler on every run.
"""

import hashlib
import pickle
import sys
from collections.abc import Callable
from functools import cache as memoised
from pathlib import Path
from typing import Any

import numba
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler, CompileResult
from numba.core.serialize import dumps

from harvest.share import MAX_ROWS, WORD_LENGTH
from reverse_wordle.system import cache, progress

_OPTIONS = {
    "nogil": True,
    "_nrt": False,
    "error_model": "numpy",
    "fastmath": {"reassoc", "contract", "nsz"},
    "no_cfunc_wrapper": True,
}


def kernel(function: Callable[..., Any]) -> Any:
    compiled = numba.njit(**_OPTIONS)(function)
    compiled._cache = _KernelCache(function)
    return compiled


def helper(function: Callable[..., Any], *, inline: bool) -> Any:
    options = {"forceinline": inline, "no_cpython_wrapper": True, "pipeline_class": _HelperCompiler}
    compiled = numba.njit(**_OPTIONS, **options)(function)
    # numba would compile it anew for each literal argument.
    template = compiled.get_call_template
    compiled.get_call_template = lambda given, named: template(
        tuple(map(numba.types.unliteral, given)), named
    )
    return compiled


class _LinkOnlyLibrary(JITCodeLibrary):  # type: ignore[misc]
    """A helper is optimised and assembled as part of its kernel. numba would do both at each level too."""

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _HelperCompiler(Compiler):  # type: ignore[misc]
    def compile_extra(self, function: Callable[..., Any]) -> Any:
        self.state.library = _LinkOnlyLibrary(self.state.targetctx.codegen(), function.__qualname__)
        self.state.flags.no_compile = True
        result = super().compile_extra(function)
        key = [function].clear  # numba files each result under a built-in of its own; none is ever called
        result.target_context.insert_user_function(key, result.fndesc, [result.library])
        return result._replace(entry_point=key)


@memoised
def _sources_digest() -> str:
    """Kernels inline each other across files, so a change to any of them outdates all."""
    sources = sorted(Path(__file__).parent.glob("*.py"))
    code = b"".join(path.read_bytes() for path in sources)
    return hashlib.sha256(code + bytes([WORD_LENGTH, MAX_ROWS])).hexdigest()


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
