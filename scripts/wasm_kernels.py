"""Compile the numba kernels to WebAssembly, for build_site.py: python scripts/wasm_kernels.py FOLDER

numba learns a kernel's types only from a call, so we first use the product a little. Its unoptimised code
is then given a new target. reverse_wordle/engine/kernels/calling.py calls the result.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from unittest.mock import patch

HOME = tempfile.TemporaryDirectory()  # a cached kernel is not compiled again
os.environ |= {"NUMBA_OPT": "0", "NUMBA_LOOP_VECTORIZE": "0", "REVERSE_WORDLE_HOME": HOME.name}

import llvmlite.binding as llvm  # noqa: E402
from numba import types  # noqa: E402

import reverse_wordle  # noqa: E402
from reverse_wordle.engine.kernels import calling, compiling, intrinsics  # noqa: E402

TRIPLE = "wasm32-unknown-emscripten"
# numba takes a pointer to fill 8 bytes of a struct, so pointers are aligned to that.
LAYOUT = "e-m:e-p:32:64-p10:8:8-p20:8:8-i64:64-i128:128-f128:64-n32:64-S128-ni:1:10:20"


def use_the_product() -> None:
    """So that it calls every kernel that the page needs."""
    (words := Path(HOME.name, "words.txt")).write_text(
        "crane moist shire share shore spire slate".replace(" ", "\n")
    )
    reverse_wordle.replay([reverse_wordle.Share(900, ("bybbg", "bbgyb", "ggggg"))], words=words)
    reverse_wordle.assist(words=words)
    reverse_wordle.assist(words=words, strategy="entropy")


def dtypes_of(kind: types.Type) -> calling.Dtypes:
    if isinstance(kind, types.BaseTuple):
        return list(map(dtypes_of, kind))
    return str(kind.dtype if isinstance(kind, types.Array) else kind)


if __name__ == "__main__":
    intrinsics.LANES = 16  # WebAssembly's width; given more, LLVM would compare the bytes one by one
    with patch.object(compiling, "module_of", wraps=compiling.module_of) as compiled:
        use_the_product()
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    target = llvm.Target.from_triple(TRIPLE).create_target_machine(features="+simd128", opt=3, reloc="pic")
    folder, signatures = Path(sys.argv[1]), {}
    for function, kinds, _ in (call.args for call in compiled.call_args_list):
        name = function.__name__
        assert name not in signatures, f"{name} is called with two kinds of arguments"
        signatures[name] = dtypes_of(types.Tuple(kinds))
        module = compiling.module_of(function, kinds, name)
        module.triple, module.data_layout = TRIPLE, LAYOUT
        Path(HOME.name, f"{name}.o").write_bytes(compiling.object_code(module, name, target))
    (folder / calling.SIGNATURES).write_text(json.dumps(signatures))
    flags = [
        "-shared",
        "--experimental-pic",
        "--import-memory",
        "--unresolved-symbols=import-dynamic",
        "--strip-all",
    ]
    linker = [sys.executable, "-m", "ziglang", "wasm-ld", *flags, "-o", folder / calling.LIBRARY]
    subprocess.run([*linker, *sorted(Path(HOME.name).glob("*.o"))], check=True)
