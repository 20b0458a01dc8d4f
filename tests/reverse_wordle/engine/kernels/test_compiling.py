import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from helpers import post

from reverse_wordle.engine.kernels import jit


@pytest.mark.slow
def test_first_runs_at_once_then_a_damaged_cache_then_none(spawn, tmp_path):
    def eliminate(home):
        return spawn("eliminate", "ggyyg", REVERSE_WORDLE_HOME=str(tmp_path / home))

    with ThreadPoolExecutor() as pool:
        first, second = pool.map(eliminate, ["fresh", "fresh"])
    assert "Compiling" in first.stderr + second.stderr
    assert "Compiling" not in eliminate("fresh").stderr
    for file in (tmp_path / "fresh" / "cache").iterdir():
        file.write_bytes(file.read_bytes()[:2000] + bytes(500) + file.read_bytes()[2500:])
    (tmp_path / "unwritable").write_text("a file, so that no folder can be made here")
    assert first.stdout == second.stdout == eliminate("fresh").stdout == eliminate("unwritable").stdout
    assert "larva" in first.stdout.split()


@pytest.mark.parametrize(
    "command",
    [
        "guess posts --top 2",
        "replay posts --answer crane --top 1",
        "play --word crane",
        "simulate -w crane -n 3",
    ],
)
@pytest.mark.slow
def test_kernels_run_without_the_jit(run, spawn, tmp_path, command):
    (tmp_path / "words").write_text("crane crate moist")
    (tmp_path / "posts").write_text(post(600, "gggbg ggggg"), encoding="utf-8")
    arguments = [*command.split(), "--words", "words"]
    plain = spawn(*arguments, NUMBA_DISABLE_JIT="1", REVERSE_WORDLE_HOME=str(tmp_path / "plain"))
    assert plain.returncode == 0 and "Warning" not in plain.stderr
    assert plain.stdout == run(*arguments).stdout


@pytest.mark.parametrize(
    "missing",
    [
        "numba.core.compiler.CompileResult._reduce",
        "numba.core.codegen.JITCodeLibrary",
    ],
)
@pytest.mark.slow
def test_plain_njit_stands_in_where_numba_lacks_a_hook(run, tmp_path, missing):
    """The part is put back once we have looked for it, since this numba needs it itself."""
    owner, name = missing.rsplit(".", 1)
    script = f"""import numba.core.compiler
part = vars({owner})["{name}"]; del {missing}
from reverse_wordle.engine.kernels import jit
{missing} = part; assert jit.hooks is None
import reverse_wordle.__main__"""
    arguments = ["eliminate", "ggyyg"] if name == "_reduce" else ["guess", "--day", "212", "--top", "1"]
    environment = os.environ | {"REVERSE_WORDLE_HOME": str(tmp_path / "plain")}
    plain = subprocess.run(
        [sys.executable, "-c", script, *arguments],
        env=environment,
        input="",
        capture_output=True,
        encoding="utf-8",
    )
    assert plain.stdout == run(*arguments).stdout, plain.stderr
    assert list((tmp_path / "plain").rglob("*.nbc")) and not list(Path(jit.__file__).parent.rglob("*.nbc"))
