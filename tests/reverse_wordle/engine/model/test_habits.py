"""Each habit is found from rows alone, in simulated games with known words."""

import naive
import numpy as np
import pytest

import reverse_wordle as rw
from reverse_wordle.engine.game.words import load_words
from reverse_wordle.engine.kernels.particles import SKILL
from reverse_wordle.engine.options import Options
from reverse_wordle.groups.opening import open_group

DAYS = range(900, 960)


@pytest.fixture(scope="module")
def answers():
    words = load_words()
    chosen = np.random.default_rng(0).choice(
        np.flatnonzero(words.is_original_answer), len(DAYS), replace=False
    )
    return {day: words.words[at] for day, at in zip(DAYS, chosen, strict=True)}


def shares(answers, words_on):
    """The player types these words and then, with uncanny skill, the answer."""
    return [
        rw.Share(day, tuple(naive.score(word, answer) for word in [*words_on(day), answer]), player="p")
        for day, answer in answers.items()
    ]


def test_a_few_openers_in_rotation(answers):
    openers = ["crane", "audio", "stare"]
    (profile,) = rw.players(shares(answers, lambda day: [openers[day % 3]]), answers=answers)
    assert {profile.opener, *profile.other_openers} - {None} == set(openers)


def test_opening_with_yesterdays_answer(answers):
    games = shares(answers, lambda day: [answers.get(day - 1, "crane")])
    (profile,) = rw.players(games, answers=answers)
    assert profile.opens_with_yesterdays and profile.opener is None
    (last,) = rw.replay(games, day=DAYS[-1], answer=answers[DAYS[-1]], answers=answers)
    assert last.rows[0][0].word == answers[DAYS[-2]]


def test_a_fixed_second_word_and_skill(answers):
    (profile,) = rw.players(shares(answers, lambda _: ["crane", "moist"]), answers=answers)
    assert (profile.opener, profile.second_word, profile.own_words[0]) == ("crane", "moist", "moist")
    assert profile.skill > 1.3
    assert "moist" not in str(profile.as_json(hidden=True))


def test_a_second_word_for_each_first_row():
    words = load_words()
    listed = [words.words[at] for at in np.flatnonzero(words.is_original_answer)]
    blank = [word for word in listed if naive.score("crane", word) == "bbbbb" and word != "moist"][::25]
    others = [word for word in listed if naive.score("crane", word) != "bbbbb"][::60]
    answers = dict(enumerate([*others, *blank], 900))
    games = shares(answers, lambda day: ["crane", "moist" if answers[day] in blank else listed[day]])
    last = max(answers)
    (alone,), (known,) = (
        rw.replay(source, day=last, answer=answers[last], answers=answers, top=999)
        for source in (games[-1:], games)
    )
    chances = [
        sum(each.probability for each in found.rows[1] if each.word == "moist") for found in (alone, known)
    ]
    assert chances[1] > 0.8 > 0.3 > chances[0]


def test_own_words_and_skill_reach_the_grid(answers):
    games = shares(answers, lambda _: ["crane", "moist", "dumpy"])
    with open_group(games, day=DAYS[-1], options=Options(answers=answers)) as group:
        words, grids = load_words(), group.current_day().known.grids
    assert dict(zip(grids.vocabulary[0], grids.boosts[0], strict=True))[words.find("dumpy")] > 3
    assert grids.leanings[0, 3, SKILL] > 0
