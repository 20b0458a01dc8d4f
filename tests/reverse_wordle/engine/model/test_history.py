"""Past answers help, and the day's own answer cannot."""

import numpy as np
import pytest
from helpers import json_lines, post, simulated, slowly

import reverse_wordle as rw
from reverse_wordle.engine.game.answer_files import read_answers
from reverse_wordle.engine.game.words import load_words
from reverse_wordle.engine.inference.options import checked_options
from reverse_wordle.engine.model import prior

CHAT = "\n".join(
    f"{name}: {post(day, rows)}"
    for day in (1048, 1049, 1050, 1051)
    for name, rows in [("a", "bybbg ggbbg ggggg"), ("b", "bbbbb gybbb ggggg")]
)


@pytest.fixture
def ship(monkeypatch):
    """Replace the bundled table with one made from these answers."""

    def ship(answers):
        monkeypatch.setattr(prior, "bundled_blocks", lambda: prior.first_blocks(answers))
        prior.blocks_of.cache_clear()

    yield ship
    prior.blocks_of.cache_clear()


@pytest.mark.parametrize("day", [1049, *slowly(1050)])
def test_no_answer_of_the_day_or_later_changes_its_verdict(ship, day):
    def verdicts(answers):
        ship(answers)
        every = [rw.guess(CHAT, day=day, answers=answers), rw.guess(post(day))]
        every += [
            each for told in (answers, None) for each in rw.guess_all(CHAT, answers=told) if each.day == day
        ]
        return [(each.as_json(explain=True), each.probabilities()) for each in every]

    ship({})
    likely = [each.word for text in (CHAT, post(day)) for each in rw.guess(text, day=day, top=60).candidates]
    earlier = {900: "cabin", 1048: "shire"}
    first = verdicts(earlier | dict(enumerate(likely, day)))
    assert first == verdicts(earlier | dict(enumerate(["fuzzy", "kefir", *likely[::-1]], day)))
    assert first[0] != verdicts(earlier | {901: likely[0]} | dict(enumerate(likely, day)))[0]


def test_a_block_counts_once_it_has_ended(ship):
    ship({1010: "cabin", 1040: "shire", 1700: "cabin"})
    estimator, cabin = checked_options().estimator, load_words().find("cabin")
    assert estimator.history.before(1049)[cabin] == prior.UNUSED
    assert estimator.history.before(1050)[cabin] == estimator.history.before(1800)[cabin] == 20


def test_the_bundled_table_holds_blocks_and_no_order(real_data):
    table = prior.bundled_blocks()
    assert table == prior.first_blocks(read_answers(str(real_data / "answers.csv")))
    assert list(table) == sorted(table)
    assert max(read_answers(str(real_data / "answers.csv"))) == prior.LAST_BUNDLED_DAY


@pytest.mark.parametrize("day", [0, 212, 1500, 2000])
def test_no_word_gets_nothing(day):
    chances = np.exp(checked_options().estimator.prior(day))
    assert chances.min() > 0 and chances.sum() == pytest.approx(1)
    assert min(rw.guess(simulated("cabin", 30, day)).probabilities().values()) > 0


def test_history_can_be_switched_off_and_needs_a_day(run):
    def chance(**options):
        return rw.guess(post(1500), **options).probabilities()["shire"]  # the answer of day 212

    assert chance() < chance(history=False) / 10
    for flags, text, used in [
        ([], post(1500), True),
        (["--no-history"], post(1500), False),
        ([], post(None), False),
        (["--prior", "uniform"], post(1500), False),
    ]:
        assert json_lines(run("guess", *flags, "--json", stdin=text))[0]["history"] is used
        assert (
            "were answers before" in " ".join(run("guess", *flags, "--explain", stdin=text).stdout.split())
        ) is used


def test_told_answers_and_sure_verdicts_add_to_the_history():
    word = rw.guess(post(2001)).candidates[0].word

    def chance(source, **options):
        return rw.guess(source, day=2001, **options).probabilities()[word]

    assert chance(post(2001), answers={1990: word}) < chance(post(2001)) / 5
    assert chance(post(2001), answers={1990: word}, history=False) == chance(post(2001), history=False)
    earlier = [f"p{number}: {text}" for number, text in enumerate(simulated(word, 25, 1990))]
    assert chance("\n".join([*earlier, f"new: {post(2001)}"])) < chance(f"new: {post(2001)}") / 5
