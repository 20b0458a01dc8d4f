"""Seeded draws of real grids, with floors a little under today's results. benchmarks/ has the true figures:
the bundled fit has seen some of these days, and the draws are few."""

import numpy as np
import pytest

import reverse_wordle as rw
from harvest.reading import Reading
from reverse_wordle.engine.game.answer_files import read_answers
from reverse_wordle.lab.datasets import read_foreign_days, read_games, read_groups
from reverse_wordle.lab.evaluation.runs import by_day
from reverse_wordle.lab.fitting.calibration import copying_friends, lost_games, sample, with_fakes

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def answers(real_data):
    return read_answers(str(real_data / "answers.csv"))


@pytest.fixture(scope="module")
def tweets(real_data):
    return by_day(rw.read(real_data / "tweet-grids.tsv.gz"))


@pytest.fixture(scope="module")
def spanish(real_data):
    return list(read_foreign_days(str(real_data / "spanish-grids.tsv.gz")).values())[-1]


def verdict_on(shares, day):
    return rw.guess([share._replace(day=day, player=None) for share in shares])


def named(verdict):
    return verdict.candidates[0].word if verdict.candidates else None


def test_strangers(real_data, answers):
    days = by_day(Reading("", [game.share for game in read_games(str(real_data / "reddit-games.tsv.gz"))]))
    random = np.random.default_rng(0)
    assert (
        sum(named(verdict_on(sample(days[day], 5, random), day)) == answers[day] for day in list(days)[::6])
        >= 32
    )


def test_a_group(real_data, answers):
    shares = [
        share
        for share in read_groups(str(real_data / "group-grids.tsv.gz"))["discord"]
        if 560 <= share.day < 635
    ]
    assert sum(named(verdict) == answers[verdict.day] for verdict in rw.guess_all(shares)) >= 66


@pytest.mark.parametrize(("draw", "count"), [(lost_games, 10), (copying_friends, 5)])
def test_misleading_grids_are_seldom_sure_and_wrong(tweets, answers, draw, count):
    random = np.random.default_rng(0)
    verdicts = [verdict_on(draw(tweets[day], count, random), day) for day in list(tweets) * 2]
    assert sum((each.confidence or 0) >= 0.9 and named(each) != answers[each.day] for each in verdicts) <= 1


def test_another_language_is_doubted_but_spoils_no_day(tweets, answers, spanish):
    random = np.random.default_rng(0)
    for day, shares in tweets.items():
        assert (verdict_on(sample(spanish, 60, random), day).confidence or 0) < 0.9
        assert named(verdict_on(with_fakes(shares, spanish, 100, random), day)) == answers[day]
