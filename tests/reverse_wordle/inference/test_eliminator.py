import random
from collections import Counter

import naive
import numpy as np
import pytest
import strategies
from hypothesis import given
from hypothesis import strategies as st

from harvest.errors import InputError
from harvest.files.reader import read_files
from harvest.share import Reading
from reverse_wordle.game.patterns import ROW
from reverse_wordle.game.scoring import pattern_table, score
from reverse_wordle.game.words import load_words
from reverse_wordle.inference.days import Options
from reverse_wordle.inference.eliminator import eliminate, strong_rows
from reverse_wordle.inference.verdicts import verdicts


@given(strategies.word_lists)
def test_scoring_matches_its_twin(words):
    table = pattern_table(words.letters, words.letters)
    assert [[ROW[p] for p in row] for row in table] == [
        [naive.score(g, a) for g in words.words] for a in words.words
    ]


def test_repeated_letters():
    assert [score("speed", "abide"), score("allee", "apple"), score("eeeee", "apple")] == [
        "bbyby",
        "gybbg",
        "bbbbg",
    ]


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


def test_the_answer_survives_on_real_days(real_data):
    shares = read_files([str(real_data / "tweet-grids.tsv.gz")]).shares
    answers = dict(line.split(",")[::2] for line in (real_data / "answers.csv").read_text().split())
    for day in {share.day for share in shares}:
        of_day = [share for share in shares if share.day == day]
        for size in (200, 2000, len(of_day)):
            reading = Reading("", random.Random(0).sample(of_day, size))
            (verdict,) = verdicts(reading, Options(method="eliminate"))
            assert answers[str(day)] in [candidate.word for candidate in verdict.candidates]
            assert size == 200 or verdict.remaining < 500


@pytest.mark.parametrize(
    "text",
    [
        "слово\nкнига\n",
        "\ufeffСЛОВО, книга",
        '["слово", "книга"]',
        "word;count\r\nслово;1.200\r\nкнига;30",
        "Title\ncount,note,word\n9,,слово\n2,x,книга",
    ],
)
def test_word_files(tmp_path, text):
    (tmp_path / "w").write_bytes(text.encode())
    words = load_words(str(tmp_path / "w"))
    assert words.words == ("книга", "слово")
    assert (words.commonness[1] > words.commonness[0]) == ("count" in text)


@pytest.mark.parametrize(
    ("text", "cause"), [("crane\ncat", "line 2: 'cat'"), ("", "no words"), ("ab1de", "five")]
)
def test_bad_word_files(tmp_path, text, cause):
    (tmp_path / "w").write_text(text)
    with pytest.raises(InputError, match=cause):
        load_words(str(tmp_path / "w"))
