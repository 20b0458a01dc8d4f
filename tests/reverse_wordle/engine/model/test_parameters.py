import io

import numpy as np
import pytest
from helpers import json_lines, refusal, simulated

from reverse_wordle.engine.model.parameters import load_parameters
from reverse_wordle.system.paths import bundled

NEWER_FIELDS = ("format", "era_rates", "repeat_power", "mixture_shares", "habit_rates", "calibration")


def saved(**changes):
    with np.load(bundled("model.npz")) as stored:
        arrays = {name: value for name, value in (dict(stored) | changes).items() if value is not None}
    np.savez(content := io.BytesIO(), **arrays)
    return content.getvalue()


def test_a_saved_model_is_the_one_that_is_used(run, tmp_path):
    def verdict(*flags):
        return json_lines(run("guess", "--json", *flags, stdin="\n".join(simulated("cabin", 3))))

    load_parameters().save(tmp_path / "same.npz")
    (tmp_path / "other.npz").write_bytes(saved(calibration=load_parameters().calibration / 2))
    (tmp_path / "first.npz").write_bytes(saved(**dict.fromkeys(NEWER_FIELDS), outsider_odds=np.zeros(2)))
    assert (
        verdict()
        == verdict("--model", "same.npz")
        == verdict("--model", "first.npz")
        != verdict("--model", "other.npz")
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: b"", "not a model"),
        (lambda: b"some notes", "not a model"),
        (lambda: saved()[:50_000], "damaged"),
        (lambda: saved()[:9000] + bytes(99) + saved()[9099:], "damaged"),
        (lambda: saved(calibration=None), "damaged"),
        (lambda: saved(hidden_layer=np.zeros((3, 3))), "damaged"),
        (lambda: saved(repeat_power=np.array([np.nan])), "damaged"),
        (lambda: saved(calibration=np.array(["text"])), "damaged"),
        (lambda: saved(format=99), "newer"),
    ],
)
def test_a_damaged_or_foreign_file(run, tmp_path, content, cause):
    (tmp_path / "model").write_bytes(content())
    assert cause in refusal(run("guess", "--day", 212, "--model", "model"))
    assert "no such file" in refusal(run("guess", "--day", 212, "--model", "missing"))
