"""Compile the numba kernels to WebAssembly, for build_site.py: python scripts/wasm_kernels.py FOLDER

numba learns a kernel's types only from a call, so we first use the product a little. Its unoptimised code
is then given a new target. reverse_wordle/engine/kernels/wasm.py calls the result.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

HOME = tempfile.TemporaryDirectory()  # a cached kernel has lost its LLVM code
os.environ |= {"NUMBA_OPT": "0", "NUMBA_LOOP_VECTORIZE": "0", "REVERSE_WORDLE_HOME": HOME.name}

import llvmlite.binding as llvm  # noqa: E402
from numba import types  # noqa: E402

import reverse_wordle  # noqa: E402
from reverse_wordle.engine.kernels import independent, intrinsics, particles, scoring, splits, values, wasm  # noqa: E402

KERNELS = [
    *(scoring.score_all, independent.add_pattern_weights, splits.split_costs, values.turn_values),
    *(particles.grid_chances, particles.games_behind),
]
TRIPLE = "wasm32-unknown-emscripten"
# numba takes a pointer to fill 8 bytes of a struct, so pointers are aligned to that.
LAYOUT = "e-m:e-p:32:64-p10:8:8-p20:8:8-i64:64-i128:128-f128:64-n32:64-S128-ni:1:10:20"


def use_the_product() -> None:
    """With a short word list, since unoptimised kernels are slow."""
    (words := Path(HOME.name, "words.txt")).write_text(
        "crane moist shire share shore spire slate".replace(" ", "\n")
    )
    reverse_wordle.replay([reverse_wordle.Share(900, ("bybbg", "bbgyb", "ggggg"))], words=words)
    reverse_wordle.assist(words=words)
    reverse_wordle.assist(words=words, strategy="entropy")


def described(kind: types.Type) -> wasm.Signature:
    if isinstance(kind, types.BaseTuple):
        return list(map(described, kind))
    return f"{kind.dtype}:{kind.ndim}" if isinstance(kind, types.Array) else str(kind)


def entry_point(name: str, inner: llvm.ValueRef) -> str:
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


def compiled(kernel: object, machine: llvm.TargetMachine) -> tuple[bytes, wasm.Signature]:
    # Overloads may differ in whether an array is read-only, which changes nothing here.
    (signature,) = {json.dumps(described(types.Tuple(each))) for each in kernel.signatures}
    result = kernel.overloads[kernel.signatures[0]]
    module = llvm.parse_assembly(result.library.get_llvm_str())
    entry = llvm.parse_assembly(entry_point(kernel.__name__, module.get_function(result.fndesc.mangled_name)))
    for each in (module, entry):
        each.triple, each.data_layout = TRIPLE, LAYOUT
    module.link_in(entry)
    for each in (*module.functions, *module.global_variables):
        if not each.is_declaration and each.name != kernel.__name__:
            each.linkage = "internal"
    options = llvm.create_pipeline_tuning_options(speed_level=3)
    options.loop_vectorization = options.slp_vectorization = True
    passes = llvm.create_pass_builder(machine, options)
    passes.getModulePassManager().run(module, passes)
    return machine.emit_object(module), json.loads(signature)


if __name__ == "__main__":
    intrinsics.LANES = 16  # WebAssembly's width; given more, LLVM would compare the bytes one by one
    use_the_product()
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    target = llvm.Target.from_triple(TRIPLE).create_target_machine(features="+simd128", opt=3, reloc="pic")
    folder, signatures = Path(sys.argv[1]), {}
    for kernel in KERNELS:
        code, signatures[kernel.__name__] = compiled(kernel, target)
        Path(HOME.name, f"{kernel.__name__}.o").write_bytes(code)
    (folder / wasm.SIGNATURES).write_text(json.dumps(signatures))
    flags = [
        "-shared",
        "--experimental-pic",
        "--import-memory",
        "--unresolved-symbols=import-dynamic",
        "--strip-all",
    ]
    linker = [sys.executable, "-m", "ziglang", "wasm-ld", *flags, "-o", folder / wasm.LIBRARY]
    subprocess.run([*linker, *sorted(Path(HOME.name).glob("*.o"))], check=True)
