"""Speed-ups that lean on numba's private API. If a numba lacks any of it, importing this module fails, and
jit.py compiles with plain `njit`. docs/figures.md has the measurement that pays for each.
"""

import hashlib
import pickle
import sys
from collections.abc import Callable
from operator import attrgetter
from typing import Any

import numba
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler, CompileResult
from numba.core.serialize import dumps

from reverse_wordle.system import cache, progress

# Most of these are used only in the middle of compiling, when it would be too late to fall back.
attrgetter("_optimize_final_module", "_finalize_final_module")(JITCodeLibrary)
attrgetter("_rebuild", "_reduce", "_replace")(CompileResult)
attrgetter("compile_extra")(Compiler)
attrgetter("_nrt")(numba.core.cpu.CPUTargetOptions)
attrgetter("_cache", "get_call_template")(numba.njit(lambda: None))


def kernel(function: Callable[..., Any], options: dict[str, Any], version: str) -> Any:
    """Kernels allocate nothing, so numba's reference counting is switched off."""
    compiled = numba.njit(**options, _nrt=False)(function)
    compiled._cache = _KernelCache(function.__name__, version)
    return compiled


def helper(function: Callable[..., Any], options: dict[str, Any]) -> Any:
    """Compiled once, where numba would compile it anew for each literal argument."""
    compiled = numba.njit(**options, _nrt=False, pipeline_class=_HelperCompiler)(function)
    template, unliteral = compiled.get_call_template, numba.types.unliteral
    compiled.get_call_template = lambda given, named: template(tuple(map(unliteral, given)), named)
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


class _KernelCache:
    """Stands in for numba's cache, which trusts damaged files and loads the whole compiler on every run."""

    cache_path = None

    def __init__(self, name: str, version: str) -> None:
        self._name, self._version = name, version

    def _entry(self, signature: Any, codegen: Any) -> str:
        key = (str(signature), codegen.magic_tuple(), numba.__version__, sys.version, self._version)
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
