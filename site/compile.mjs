// Turns Python sources into bytecode, which starts several times as fast. Only the browser's own Python can write it.
// It also packs the packages, with Zstandard, which that Python has and browsers lack.
import { pathToFileURL } from "node:url";

const work = process.argv[2];
const { loadPyodide } = await import(pathToFileURL(`${work}/package/pyodide.mjs`));
const python = await loadPyodide();
python.mountNodeFS("/build", work);
python.runPython(`
import json
import py_compile
import sys
from compression import zstd
from pathlib import Path

for path in [*Path("/build/stdlib").rglob("*.py"), *Path("/build/packages").rglob("*.py")]:
    # The engine's sources stay, since their hashes name the checkpoints and tables that they make.
    is_engine = path.parts[3:5] == ("reverse_wordle", "engine")
    target = path.parent / "__pycache__" / f"{path.stem}.cpython-314.pyc" if is_engine else path.with_suffix(".pyc")
    level = 0 if "pyodide" in path.parts[3] else 2  # which drops the docstrings; Pyodide reads its own
    py_compile.compile(path, target, doraise=True, optimize=level, invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH)
    if not is_engine:
        path.unlink()

# What is not needed to start and to unpack goes with the packages, which compress better than a zip file does.
for path in list(Path("/build/stdlib").iterdir()):
    if path.stem not in sys.modules and not path.stem.startswith("_sysconfig"):
        path.rename(Path("/build/packages", path.name))

# A line of JSON with each file's path and size, and then their bytes.
paths = sorted(path for path in Path("/build/packages").rglob("*") if path.is_file())
index = [[str(path.relative_to("/build/packages")), path.stat().st_size] for path in paths]
whole = b"".join([json.dumps(index).encode(), bytes([10]), *(path.read_bytes() for path in paths)])
Path("/build/packages.bin").write_bytes(zstd.compress(whole, 22))
`);
