import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from chats import simulated_year
from helpers import post

from reverse_wordle.engine.game.patterns import WON
from reverse_wordle.engine.kernels import jit
from reverse_wordle.engine.kernels.scoring import score_all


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


def in_python(script, *arguments, **variables):
    command = [sys.executable, "-c", script, *arguments]
    return subprocess.run(
        command, env=os.environ | variables, input="", capture_output=True, encoding="utf-8"
    )


def test_a_warm_run_does_not_import_numba(run):
    arguments = ["guess", "--day", "212", "--top", "1"]
    script = """import atexit, sys
atexit.register(lambda: print("numba" in sys.modules, file=sys.stderr))
import reverse_wordle.__main__"""
    first, warm = (in_python(script, *arguments) for _ in range(2))
    assert first.stdout == warm.stdout == run(*arguments).stdout and warm.stderr.endswith("False\n")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fault", "command"),
    [
        ("import sys; sys.modules['reverse_wordle.engine.kernels.hooks'] = None", "guess --day 212 --top 1"),
        (
            "import llvmlite.binding as llvm, numba; llvm.address_of_symbol = lambda _: None",
            "eliminate ggyyg",
        ),
    ],
)
def test_plain_numba_stands_in_where_machine_code_cannot_be_made_or_loaded(run, tmp_path, fault, command):
    home = tmp_path / "plain"
    plain = in_python(
        f"{fault}; import reverse_wordle.__main__", *command.split(), REVERSE_WORDLE_HOME=str(home)
    )
    assert plain.stdout == run(*command.split()).stdout, plain.stderr
    assert list(home.rglob("*.nbc")) and not list(Path(jit.__file__).parent.rglob("*.nbc"))


def test_a_kernel_is_compiled_anew_for_arrays_of_another_layout():
    letters = np.arange(30, dtype=np.uint8).reshape(5, 6) % 7
    tables = []
    for guesses in (letters, np.asfortranarray(letters), letters.repeat(2, axis=1)[:, ::2]):
        score_all(guesses, letters, 0, table := np.zeros((6, 6), np.uint8))
        tables.append(table.tolist())
    assert tables[0] == tables[1] == tables[2] and tables[0][0][0] == WON


@pytest.mark.slow
def test_blocks_that_are_learnt_side_by_side_give_the_same_table(spawn, tmp_path):
    (tmp_path / "chat.txt").write_text(simulated_year(), encoding="utf-8")
    arguments = ["standings", "chat.txt", "--period", "650..730", "--json"]
    alone, together = (spawn(*arguments, NUMBA_NUM_THREADS=count) for count in "12")
    assert alone.stdout == together.stdout and '"luck": 0.' in alone.stdout
