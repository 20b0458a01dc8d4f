"""Compiling a kernel with numba, which is imported only for this."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import FunctionType
from typing import Any

import llvmlite.binding as llvm
import numba

from reverse_wordle.engine.kernels import intrinsics

_OPTIONS = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
_FROM_C = ("exp", "expf", "log2", "memcpy", "memset")  # LLVM turns some instructions into calls of these
Kernel = Callable[..., Any]
Decorator = Callable[..., Callable[[Kernel], Any]]  # such as numba.njit


def native_code(function: Kernel, arguments: tuple[Any, ...], name: str, machine: Any) -> bytes:
    """Empty if this numba cannot make it, or if this process could not load it."""
    try:
        module = module_of(function, tuple(map(numba.typeof, arguments)), name)
        code = object_code(module, name, machine)
    except (ImportError, AttributeError, RuntimeError):  # it lacks a private part, or writes older LLVM code
        return b""
    called = [
        each.name for each in module.functions if each.is_declaration and not each.name.startswith("llvm.")
    ]
    return code if all(map(llvm.address_of_symbol, [*called, *_FROM_C])) else b""


def module_of(function: Kernel, types: tuple[Any, ...], name: str) -> Any:
    """The kernel's unoptimised LLVM code, with an entry point of this name."""
    from reverse_wordle.engine.kernels.hooks import link_only

    kernel = _helper(function, link_only)
    kernel.compile(types)
    result = kernel.overloads[types]
    module = llvm.parse_assembly(result.library.get_llvm_str())
    entry = llvm.parse_assembly(_entry_point(name, module.get_function(result.fndesc.mangled_name)))
    entry.triple, entry.data_layout = module.triple, module.data_layout
    module.link_in(entry)
    return module


def object_code(module: Any, name: str, machine: Any) -> bytes:
    for each in (*module.functions, *module.global_variables):
        if not each.is_declaration and each.name != name:
            each.linkage = "internal"
    options = llvm.create_pipeline_tuning_options(speed_level=3)
    options.loop_vectorization = options.slp_vectorization = True
    passes = llvm.create_pass_builder(machine, options)
    passes.getModulePassManager().run(module, passes)
    return bytes(machine.emit_object(module))


def _entry_point(name: str, inner: Any) -> str:
    """It loads each argument from its slot. numba's first two are for the result and an error."""
    kinds = [str(each.type) for each in inner.arguments]
    loads = "\n".join(
        f"%p{at} = getelementptr i64, ptr %slots, i32 {at}\n%a{at} = load {kind}, ptr %p{at}, align 1"
        for at, kind in enumerate(kinds[2:])
    )
    given = ", ".join(f"{kind} %a{at}" for at, kind in enumerate(kinds[2:]))
    return f"""
        declare i32 @"{inner.name}"({", ".join(kinds)})
        define i32 @{name}(ptr %slots) {{
            %result = alloca i64
            %error = alloca i64
            {loads}
            call i32 @"{inner.name}"(ptr %result, ptr %error, {given})
            %low = load i32, ptr %result
            ret i32 %low
        }}"""


@cache
def plain_kernel(function: Kernel, folder: Path) -> Any:
    """By numba's public API alone, whose cache must be kept from writing beside the code."""
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    compiled = numba.njit(**_OPTIONS, cache=os.access(folder, os.W_OK))(_linked(function, numba.njit))
    numba.config.CACHE_DIR = usual
    return compiled


@cache
def _helper(function: Kernel, decorator: Decorator) -> Any:
    options = _OPTIONS | {"forceinline": vars(function).get("is_inlined", False), "no_cpython_wrapper": True}
    return decorator(**options)(_linked(function, decorator))


def _linked(function: Kernel, decorator: Decorator) -> Kernel:
    """A copy that calls compiled helpers. The original calls the plain Python ones."""
    scope = dict(function.__globals__)
    for name in function.__code__.co_names:
        if isinstance(called := scope.get(name), FunctionType):
            is_helper = "is_inlined" in vars(called)
            scope[name] = _helper(called, decorator) if is_helper else getattr(intrinsics, name)
    return FunctionType(function.__code__, scope)
