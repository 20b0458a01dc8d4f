import pytest

from harvest.errors import InputError
from reverse_wordle.engine.game.answer_files import read_answers
from reverse_wordle.engine.game.words import load_words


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


@pytest.mark.parametrize("footer", ["Total,60", "Grand Total,60", "Sum,60.0", '"TOTAL";60'])
def test_a_line_of_sums_is_no_word(tmp_path, footer):
    for heading in ("", "word,count\n"):
        (tmp_path / "w").write_text(f"{heading}crane,10\nslate,50\n{footer}".replace(";", ","))
        assert load_words(tmp_path / "w").words == ("crane", "slate")


def test_total_is_a_word_too(tmp_path):
    (tmp_path / "w").write_text("word,count\ncrane,10\nslate,50\ntotal,20\nshire,NaN")
    assert "total" in load_words(tmp_path / "w").words


def test_a_line_of_sums_under_answers(tmp_path):
    (tmp_path / "a").write_text("day,answer\n212,shire\nTotal,1")
    assert read_answers(str(tmp_path / "a")) == {212: "shire"}
