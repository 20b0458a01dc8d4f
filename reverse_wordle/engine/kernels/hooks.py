"""The one use of numba's private API, which more than halves the time of a first run.

If a numba lacks any of it, kernels run by plain `njit`.
"""

from collections.abc import Callable
from typing import Any

import numba
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler


def link_only(**options: Any) -> Callable[[Callable[..., Any]], Any]:
    """As `njit`, but it makes no machine code. Kernels allocate nothing, so references are not counted."""

    def decorate(function: Callable[..., Any]) -> Any:
        compiled = numba.njit(**options, _nrt=False, pipeline_class=_LinkOnlyCompiler)(function)
        # numba would compile a function anew for each literal argument.
        template, unliteral = compiled.get_call_template, numba.types.unliteral
        compiled.get_call_template = lambda given, named: template(tuple(map(unliteral, given)), named)
        return compiled

    return decorate


class _LinkOnlyLibrary(JITCodeLibrary):  # type: ignore[misc]
    """A whole kernel is optimised and assembled once. numba would do both for each helper too."""

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _LinkOnlyCompiler(Compiler):  # type: ignore[misc]
    def compile_extra(self, function: Callable[..., Any]) -> Any:
        self.state.library = _LinkOnlyLibrary(self.state.targetctx.codegen(), function.__qualname__)
        self.state.flags.no_compile = True
        result = super().compile_extra(function)
        result.library.finalize()  # which links its helpers in
        key = [function].clear  # numba files each result under a built-in of its own; none is ever called
        result.target_context.insert_user_function(key, result.fndesc, [result.library])
        return result._replace(entry_point=key)
