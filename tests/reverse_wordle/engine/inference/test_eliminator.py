import random
from collections import Counter

import naive
import numpy as np
import pytest
import strategies
from helpers import json_lines, post, refusal, simulated
from hypothesis import given
from hypothesis import strategies as st

from harvest.files.inputs import read
from harvest.reading import Reading
from reverse_wordle import guess
from reverse_wordle.engine.game.patterns import ROW
from reverse_wordle.engine.game.scoring import pattern_table
from reverse_wordle.engine.game.words import load_words
from reverse_wordle.engine.inference.eliminator import eliminate, strong_rows


@given(strategies.word_lists, st.lists(strategies.misses, max_size=8))
def test_eliminator_matches_its_twin(words, rows):
    survivors, steps = eliminate(words, rows, Counter(rows))
    found = sorted(words.words[index] for index in survivors), [(step.left, step.set_aside) for step in steps]
    assert found == naive.eliminate(words.words, rows)


def test_known_facts_of_the_original_list():
    words = load_words("original")
    assert (len(words), len(load_words()), words.is_original_answer.sum()) == (12_972, 14_855, 2_315)
    table = pattern_table(words.letters, words.letters)
    survivors, _ = eliminate(words, ["gbggg"], Counter())
    assert words.index["nival"] in survivors and words.index["panic"] not in survivors
    assert sorted(survivors) == list(np.flatnonzero((table == ROW.index("gbggg")).any(axis=1)))


def test_strong_rows_come_first():
    counts = Counter({"bbbbb": 9, "ggggb": 5, "gybbb": 7, "gggbg": 4})
    assert strong_rows(counts, min_count=5, min_score=-2) == ["ggggb", "gybbb"]


@pytest.mark.slow
def test_the_answer_survives_on_real_days(real_data):
    shares = read(real_data / "tweet-grids.tsv.gz").shares
    answers = dict(line.split(",")[::2] for line in (real_data / "answers.csv").read_text().split())
    for day in {share.day for share in shares}:
        of_day = [share for share in shares if share.day == day]
        for size in (200, 2000):
            verdict = guess(Reading("", random.Random(0).sample(of_day, size)), method="eliminate")
            assert not verdict.suspect
            assert answers[str(day)] in [candidate.word for candidate in verdict.candidates]
            assert size == 200 or verdict.remaining < 500


def test_a_threshold_that_lets_a_fake_in_is_called_suspect(run, real_data):
    flags = ["--method", "eliminate", "--words", "original", "--frequency-threshold", 5]
    result = run("guess", real_data / "day-315.txt", *flags)
    assert "BEETS" in result.stdout and "suspect" in result.stdout
    assert "Try --frequency-threshold 16" in result.stderr


def test_a_popular_fake_is_never_sure():
    honest = simulated("panic", 300)
    assert not guess(honest, method="eliminate").suspect
    verdict = guess(honest + [post(600, "gbggg ggggg")] * 30, method="eliminate")
    assert "panic" not in [each.word for each in verdict.candidates]
    assert (verdict.suspect, verdict.status) == (True, "unsure") and "panic" not in str(verdict.notes)


def test_the_command(run):
    listed = run("eliminate", "gbggg", "--words", "original").stdout.split()
    assert "nival" in listed and "panic" not in listed
    assert run("eliminate", "🟩⬛🟩🟩🟩", "--words", "original").stdout.split() == listed
    (both,) = json_lines(run("eliminate", "gbggg", "ggyyg", "--words", "original", "--json", "--top", 2))
    assert [step["row"] for step in both["steps"]] == ["ggyyg", "gbggg"]
    assert len(both["candidates"]) == 2 < both["remaining"] < len(listed)
    (rare,) = json_lines(run("eliminate", "gbggg", "gbggg", "ggyyg", "--frequency-threshold", 2, "--json"))
    assert [step["row"] for step in rare["steps"]] == ["gbggg"]
    assert "No guess gives ggggy" in refusal(run("eliminate", "ggggy"))
    assert "not five colours" in refusal(run("eliminate", "crane"))


def test_patterns_that_no_word_can_show_together(run, tmp_path):
    (tmp_path / "w").write_text("crane crate moist joist")
    assert "No word can show" in refusal(run("eliminate", "gggbg", "bgggg", "--words", "w"))
