import io
import json
import zipfile

import pytest

from harvest.share import Share, render
from reverse_wordle.engine.game.words import load_words
from reverse_wordle.engine.model.simulation import simulated_posts


def share(day, rows="bybbg ggggg", hard=False, player=None):
    return Share(day, tuple(rows.split()), hard, player)


def post(day, rows="bybbg ggggg", hard=False):
    return render(share(day, rows, hard))


def simulated(answer, count, day=600):
    """Simulated posts, each of one honest game."""
    return [text for text in simulated_posts(load_words(), answer, day, count, 0, 0, 0) if "/6" in text]


def zipped(name, text):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, text)
    return content.getvalue()


def json_lines(result):
    assert result.returncode == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def refusal(result):
    """The one line with which a command refused its input."""
    assert result.returncode == 1, result.stderr
    assert result.stdout == ""
    (line,) = result.stderr.splitlines()
    return line


def slowly(*cases):
    """More cases of a test whose first few are in the quick run."""
    return [pytest.param(each, marks=pytest.mark.slow) for each in cases]
