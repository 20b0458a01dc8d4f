"""Luck and expected scores, from typed words and from squares."""

import naive
import numpy as np
import pytest
from chats import FIRST, LAST, messages, simulated_chat
from hypothesis import given, settings
from hypothesis import strategies as st

import reverse_wordle
from harvest.share import Share
from reverse_wordle.engine.game.scoring import score
from reverse_wordle.engine.game.words import load_words
from reverse_wordle.engine.inference.estimator import Estimator
from reverse_wordle.engine.kernels.particles import SKILL
from reverse_wordle.engine.model.luck import (
    VALUE_COEFFICIENTS,
    answer_weights,
    games_to_rate,
    puzzle_among,
    puzzles_of,
    rating_of_games,
    rating_of_words,
)
from reverse_wordle.engine.model.parameters import load_parameters
from reverse_wordle.engine.model.players import players
from reverse_wordle.engine.model.prior import UNUSED, History
from reverse_wordle.engine.model.sampling import as_grids

FEW = [
    "light",
    "might",
    "night",
    "sight",
    "tight",
    "eight",
    "fight",
    "geese",
    "shire",
    "share",
    "crane",
    "moist",
    "level",
    "lever",
]
WORD = st.sampled_from(FEW)


def puzzle_for(answer, weights):
    words = load_words()
    chances, likely = np.zeros(len(words)), np.array(list(map(words.find, weights)))
    chances[likely] = list(weights.values())
    return puzzle_among(words, likely, chances, words.find(answer))


@settings(max_examples=40)
@given(
    st.dictionaries(WORD, st.floats(0.001, 1), min_size=1),
    st.lists(st.tuples(WORD, WORD, WORD), min_size=1, max_size=4),
    st.integers(0, 3),
)
def test_the_kernel_agrees_with_its_twin(weights, games, played):
    words, games = load_words(), sorted([*games, (*games[0][:2], "crane")])
    puzzle = puzzle_for(next(iter(weights)), weights)
    found = puzzle.values(words.letters, np.array([list(map(words.find, game)) for game in games]), played)
    twins = [
        naive.turn_values(game, next(iter(weights)), weights, played, VALUE_COEFFICIENTS) for game in games
    ]
    assert found == pytest.approx(np.array(twins), abs=1e-6)


def test_luck_averages_zero_however_one_plays_and_expected_tells_them_apart():
    weights = dict(zip(FEW, range(1, 15), strict=True))

    def means(openers):
        lines = []
        for answer in FEW:
            typed = []
            while answer not in typed and len(typed) < 6:
                fits = (word for word in FEW if all(score(old, word) == score(old, answer) for old in typed))
                typed.append(next(iter(openers[len(typed) :]), None) or next(fits))
            luck = rating_of_words(puzzle_for(answer, weights), typed).luck
            lines.append([luck, len(typed) + (answer not in typed) + luck])
        return np.average(lines, axis=0, weights=list(weights.values()))

    good, bad = means(["films"]), means(["fuzzy", "jumpy"])
    assert (good[0], bad[0]) == pytest.approx((0, 0), abs=1e-9) and good[1] + 0.5 < bad[1]


def test_a_lucky_streak_does_not_come_back_as_skill():
    words, parameters = load_words(), load_parameters()
    shire = words.find("shire")

    def luck(grid):
        games = games_to_rate(players(words, parameters, 900), grid, shire, 128)
        return rating_of_games(
            puzzles_of(words, answer_weights(words, parameters, 900), [shire])[0], games
        ).luck

    plain = as_grids([Share(900, ("bybbg", "bbgyb", "ggggg"))])
    skilled = plain._replace(leanings=plain.leanings + 3.0 * (np.arange(SKILL + 1) == SKILL))
    assert luck(skilled) == luck(plain) != 0


def test_squares_come_close_to_the_typed_words():
    grid = Share(900, ("bybbg", "bbgyb", "ggggg"), player="a")
    (game,) = reverse_wordle.replay([grid], answer="shire", openers={"a": "crane"})
    typed = reverse_wordle.review("crane moist shire", day=900)
    assert 0 < game.luck_error < 0.4 and game.luck == pytest.approx(typed.luck, abs=2 * game.luck_error)
    assert game.expected == pytest.approx(3 + game.luck, abs=0.001)


def test_a_game_that_we_cannot_explain_has_no_rating():
    (game,) = reverse_wordle.replay([Share(900, ("ggygy", "ggggg"))], answer="fjord")
    assert (game.luck, game.expected, game.luck_error) == (None, None, None)


def test_replay_says_it_as_people_would_and_names_an_unsure_word(run):
    told = run("replay", "--answer", simulated_chat()[1][LAST], stdin=messages(LAST)).stdout
    assert told.count("with average luck it would have taken") == 3
    assert "not sure" in run("replay", stdin=messages(FIRST, FIRST).split("p2")[0]).stdout


def test_knowing_that_the_rivals_were_used_is_no_luck():
    words, typed = load_words(), ["light", "might"]
    used = {
        1990 + at: words.find(word) for at, word in enumerate(["night", "sight", "tight", "eight", "fight"])
    }
    blocks = np.where(np.arange(len(words)) < 2000, 0, UNUSED)  # none of those is a rival
    blank = Estimator(words, load_parameters(), history=History(blocks))

    def luck(estimator):
        (puzzle,) = puzzles_of(words, estimator.luck_weights(1600), [words.find("might")])
        before, after = rating_of_words(puzzle, typed).values[1]
        return before - after

    earlier = {day - 1000: word for day, word in used.items()}
    assert luck(blank.knowing(earlier)) < luck(blank) - 0.3
    assert luck(blank.knowing(used)) == luck(blank)  # later days' answers tell nothing
