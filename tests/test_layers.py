"""Imports follow the flow of data."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


@pytest.mark.parametrize(
    ("files", "forbidden"),
    [
        (r"harvest/", r"reverse_wordle|numba|numpy"),
        (r"reverse_wordle/(?!cli/|web/|__main__)", r"reverse_wordle\.(cli|web)|typer|fastapi|rich"),
        (r"reverse_wordle/web/", r"reverse_wordle\.cli"),
        (r"reverse_wordle/kernels/", r"reverse_wordle\.(?!kernels|jit|arrays|patterns)"),
    ],
)
def test_no_import_against_the_flow(files, forbidden):
    paths = [
        path for path in ROOT.glob("[hr]*/**/*.py") if re.match(files, path.relative_to(ROOT).as_posix())
    ]
    against = re.compile(rf"^\s*(from|import) ({forbidden})", re.MULTILINE)
    assert paths and [path for path in paths if against.search(path.read_text(encoding="utf-8"))] == []
