"""The player model's kernels against `naive.Player`, on word lists small enough to enumerate."""

from collections import Counter

import naive
import numpy as np
import pytest
import strategies
from hypothesis import given, settings
from hypothesis import strategies as st

from harvest.share import Share
from reverse_wordle.engine.game.patterns import ROW
from reverse_wordle.engine.game.scoring import pattern_table
from reverse_wordle.engine.kernels.moves import FEATURES, KIND_AT, KINDS, TABLES
from reverse_wordle.engine.kernels.scoring import add_pattern_weights
from reverse_wordle.engine.model.sampling import (
    as_grids,
    build_model,
    chances,
    likely_games,
    played_games,
    rows_of,
)
from reverse_wordle.lab.fitting.classifier import Examples, training_set
from reverse_wordle.lab.fitting.word_weights import expected_plays

seeds = st.integers(0, 10_000)


def world(seed, size):
    random = np.random.default_rng(seed)
    words = strategies.word_list("".join(letters) for letters in random.choice(list("abcdefgя"), (size, 5)))
    weights = random.lognormal(size=(len(TABLES), len(words)))
    layers = random.normal(0, 0.3, (FEATURES + 1, 8)), random.normal(0, 0.3, (KINDS, 9))
    model = build_model(words.letters, weights, *layers)
    by_word = {
        name: dict(zip(words.words, table, strict=True)) for name, table in zip(TABLES, weights, strict=True)
    }
    return random, words, model, naive.Player(words.words, by_word, *layers)


@settings(max_examples=25)
@given(seeds, st.booleans())
def test_moves_features_and_exposure(seed, hard):
    random, words, model, player = world(seed, 400)
    games, rows = played_games(model, np.array([0]), np.array([hard]), random)
    kinds, marks = list(games[0, KIND_AT + 1 :]), rows_of(rows[0])
    typed = [words.words[word] for word in games[0, : len(marks)]]
    assert marks == tuple(naive.score(word, words.words[0]) for word in typed)
    moves = training_set(model, Examples(games, rows, np.array([hard])))
    expected = expected_plays(model, games, rows, np.array([hard])).sum(axis=1)
    for turn in range(1, len(marks)):
        before = typed[:turn], kinds[: turn - 1], marks, hard
        members, features, _ = player.prepare_turn(*before)
        assert moves.made[turn - 1] == kinds[turn - 1] and typed[turn] in members[kinds[turn - 1]]
        assert list(moves.open_kinds[turn - 1]) == [bool(each) for each in members]
        assert list(moves.features[turn - 1]) == pytest.approx(list(map(float, features)), abs=1e-4)
        following = player.next_words(*before)
        assert list(expected[turn]) == pytest.approx(
            [following.get(word, [0])[0] for word in words.words], abs=2e-4
        )


@settings(max_examples=25)
@given(seeds, st.booleans())
def test_chance_of_a_grid_and_the_games_behind_it(seed, hard):
    random, words, model, player = world(seed, 30)
    _, rows = played_games(model, np.array([0]), np.array([hard]), random)
    marks = rows_of(rows[0])
    grids = as_grids([Share(None, marks, hard)])
    exact = [player.games(answer, marks, hard) for answer in words.words[:3]]
    estimates = chances(model, grids, np.arange(3), 5000)[:, 0]
    assert list(estimates) == pytest.approx([sum(games.values()) for games in exact], rel=0.02, abs=0)
    games, probabilities, *_ = likely_games(model, grids, 0, 0, 5000)
    for game, probability in zip(games, probabilities, strict=True):
        typed = tuple(words.words[word] for word in game[: len(marks)])
        assert probability == pytest.approx(exact[0][typed] / sum(exact[0].values()), abs=0.01)


def test_few_games_give_an_unbiased_estimate():
    random, words, model, player = world(1, 60)
    marks = ("bybbb", "bbyby", "ggggg")
    grids = as_grids([Share(None, marks)] * 20_000)._replace(
        seeds=random.integers(2**63, size=20_000, dtype=np.uint64)
    )
    answer = int(chances(model, as_grids([Share(None, marks)]), np.arange(60), 100).argmax())
    exact = sum(player.games(words.words[answer], marks, False).values())
    assert exact > 0
    assert chances(model, grids, np.array([answer]), 2).mean() == pytest.approx(exact, rel=0.03)


def test_simulated_games_follow_the_model():
    random, words, model, player = world(2, 12)
    games, _ = played_games(model, np.zeros(100_000, int), np.zeros(100_000, bool), random)
    for (first, second), count in Counter(map(tuple, games[games[:, 0] > 0, :2])).items():
        opener = words.words[first]
        following = player.next_words([opener], [], [naive.score(opener, words.words[0])], False)
        chance = player.weights["opener"][opener] * following[words.words[second]][0]
        assert count / 100_000 == pytest.approx(chance, abs=0.002)


@given(strategies.word_lists, seeds)
def test_row_weights(words, seed):
    weights = np.random.default_rng(seed).random((len(words), 3), np.float32)
    patterns = pattern_table(words.letters, words.letters)
    sums = np.zeros((len(words), 243, 3), np.float32)
    add_pattern_weights(patterns, weights, sums)
    for table in range(3):
        expected = naive.row_weights(words.words[0], dict(zip(words.words, weights[:, table], strict=True)))
        assert list(sums[0, :, table]) == pytest.approx([expected[row] for row in ROW], rel=1e-4)


@settings(max_examples=25)
@given(seeds)
def test_habits(seed):
    random, words, model, player = world(seed, 30)
    games, rows = played_games(model, np.array([0]), np.array([False]), random)
    marks = rows_of(rows[0])
    grids = as_grids([Share(None, marks)])
    opener, second, third = games[0, :3].clip(0)
    grids.has_habits[0], grids.same_opener[0] = True, 0.1
    grids.leanings[0] = player.leanings = random.normal(size=(6, KINDS + 1))
    grids.favourites[0, :, :3], grids.favour[0, :, :3] = (
        [[opener, 5, 7], [second, 6, second]],
        [0.3, 0.2, 0.1],
    )
    grids.after[0, :3] = -1, 5, opener
    grids.vocabulary[0, :3], grids.boosts[0, :3] = own = [third or 9, 0, (third + 1) % 29 + 1], [4, 2, 1]
    spelt = words.words
    player.boosts = Counter()
    for word, boost in zip(*own, strict=True):
        player.boosts[spelt[word]] += boost
    player.favourites = [
        [(spelt[opener], 0.3, None), (spelt[5], 0.2, None), (spelt[7], 0.1, None)],
        [(spelt[second], 0.3, None), (spelt[6], 0.2, spelt[5]), (spelt[second], 0.1, spelt[opener])],
    ]
    first_row, whole = (
        sum(player.games(words.words[0], part, False).values()) for part in (marks[:1], marks)
    )
    assert chances(model, grids, np.array([0]), 5000)[0, 0] == pytest.approx(
        whole * (0.9 + 0.1 / first_row), rel=0.02
    )
