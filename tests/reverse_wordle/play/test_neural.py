import time

import numpy as np
import pytest
from helpers import json_lines, refusal

from reverse_wordle.engine.game.clues import Turn
from reverse_wordle.play.neural import encode_clues, forward
from reverse_wordle.play.presets import PRESETS


@pytest.fixture
def torch():
    return pytest.importorskip("torch", reason="training needs the neural extra")


def test_clue_encoding():
    grid = encode_clues((Turn("speed", "gbyby"),)).reshape(5, 26)
    column = {letter: list(grid[:, ord(letter) - ord("a")]) for letter in "sepz"}
    assert column == {
        "s": [1, 0.5, 0.5, 0.5, 0.5],
        "e": [-1, 0.5, -1, -1, 0.5],
        "p": [-1] * 5,
        "z": [-1, 0, 0, 0, 0],
    }


@pytest.mark.slow
@pytest.mark.parametrize("name", PRESETS)
def test_each_preset_learns_and_plays_the_same_without_torch(torch, name):
    from reverse_wordle.play.training import lessons, plain_layers, train

    taught = lessons(1500, 0)
    untrained, trained = (
        train(PRESETS[name], taught, epochs, time.monotonic() + 600, 0) for epochs in (0, 4)
    )
    assert trained.loss < untrained.loss
    expected = trained.network(torch.from_numpy(taught.clues[:9])).detach().numpy()
    assert np.allclose(
        forward(plain_layers(trained.network), PRESETS[name].gelu, taught.clues[:9]), expected, atol=1e-3
    )


@pytest.mark.slow
def test_a_tiny_trained_network_beats_untrained_weights(torch, run):
    means = []
    for epochs in (0, 10):
        assert run("train", "--preset", "tiny", "--games", 4000, "--epochs", epochs).returncode == 0
        means.append(json_lines(run("bench", "--strategy", "neural", "--json"))[0]["mean"])
    assert means[1] < means[0] - 0.1


def test_bad_weights(run, tmp_path):
    (tmp_path / "weights").write_text("not weights")
    assert "holds no weights" in refusal(run("play", "--strategy", "neural", "--weights", "weights"))
