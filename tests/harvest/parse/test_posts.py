import json
from collections import Counter
from pathlib import Path

import pytest
import strategies
from helpers import post, share
from hypothesis import given
from hypothesis import strategies as st

from harvest.days import NYT
from harvest.files.inputs import read
from harvest.parse.posts import shares_in
from harvest.share import DARK, HIGH_CONTRAST, LIGHT, Post, render

FORMS = [json.loads(line) for line in (Path(__file__).parent / "share-forms.jsonl").read_bytes().splitlines()]
GRID = "⬛🟨⬛⬛🟩\n🟩🟩🟩🟩🟩"
POST = f"Wordle 1,234 2/6\n\n{GRID}"


@pytest.mark.parametrize("form", FORMS, ids=lambda form: form["form"])
def test_share_forms(form):
    reading = read(form["text"])
    assert [{"day": s.day, "rows": list(s.rows), "hard": s.hard} for s in reading.shares] == form["shares"]
    assert reading.shares or reading.skipped.total() == 1


@pytest.mark.parametrize(
    "text",
    [
        *(POST.replace(",", mark) for mark in ["", "'", "’", "\u00a0", "\u202f", "\u2009", "&nbsp;"]),
        *(
            POST.replace("\n", end)
            for end in ["\r\n", "\r", "\u2028", "<br>", "\\n", "  \n", "\n\n", "\n> ", " "]
        ),
        POST.replace("1,234", "١٬٢٣٤"),
        POST.replace("\n", ""),
        POST.replace("⬛", ":black_large_square:")
        .replace("🟨", ":yellow_square:")
        .replace("🟩", ":green_square:"),
        POST.replace("🟨", ":large_blue_square:").replace("🟩", ":large_orange_square:"),
        POST.replace("⬛", "🖤").replace("🟨", "💛").replace("🟩", "💚"),
        POST.replace("🟩", "&#129001;"),
        POST.encode().decode("mac-roman"),
        "Wordle 1,234 2/6\n" + " ".join(GRID).replace(" \n ", "\n"),
        "Wordle 1,234 2/6\nbybbg\nGGGGG",
        "Wordle 1,234 2/6 -?--+ +++++",
        f"**Wordle 1,234 2/6**\n{GRID}",
        f"Wordle 1,234 2/6 🟩 nice\n-----\n{GRID}\n💚💚💚💚💚",
        f"Phew Wordle 1,234 2/6 after a 5/6 yesterday\n{GRID}",
        f"#Wordle1234\n{GRID}",
        f"Nerdle 90 2/6\n🟪⬛🟩🟩🟪⬛🟩🟩\n🟩🟩🟩🟩🟩🟩🟩🟩\n{POST}",
    ],
)
def test_other_spellings_read_the_same(text):
    assert read(text).shares == [share(1234)]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (f"Wordle Türkçe 315 2/6\n{GRID}", "other game"),
        (f"Marvel Wordle 300 2/6\n{GRID}", "other game"),
        (f"Birds Wordle 45 2/6\n{GRID}", "other game"),
        (f"SWordle #300 2/6\n{GRID}", "other game"),
        (f"Wordle 600 3/6\nLe Mot #90 2/6\n{GRID}", "other game"),
        ("Wordle 600 2/6\n🟧⬛🟩⬛⬛\n🟩🟩🟩🟩🟩", "other game"),
        ("⬛🟨⬛⬛🟩 ⬛⬛⬛⬛🟩\n🟩🟩🟩🟩🟩 ⬛🟨⬛⬛🟩", "not five wide"),
        (f"Wordle 600 3/6\n{GRID}", "wrong score"),
        (post(NYT.today() + 2), "future day"),
    ],
)
def test_skipped_shares_are_counted_under_a_reason(text, reason):
    reading = read(text)
    assert (reading.shares, reading.skipped) == ([], {reason: 1})


def test_tomorrow_is_being_played_somewhere():
    assert read(post(NYT.today() + 1)).shares == [share(NYT.today() + 1)]


def test_grids_without_headers_are_parted_at_wins():
    assert read(f"{GRID}\n{GRID}\n\n{GRID}").shares == [share(None)] * 3


@given(
    st.lists(strategies.shares, min_size=1, max_size=4), st.sampled_from([DARK, LIGHT, HIGH_CONTRAST, "gyb"])
)
def test_reads_back_what_we_render(shares, theme):
    assert read("\n\n".join(render(each, theme) for each in shares)).shares == shares


PIECES = [
    "Wordle ",
    "600",
    ",",
    " ",
    "\n",
    "3/6",
    "X/6",
    "*",
    "🟩",
    "⬛",
    "🟨",
    "🟩" * 5,
    "⬛" * 5,
    "ggggg",
    "+",
    "-----",
]


@given(
    st.lists(st.sampled_from([*PIECES, ":_square:", "&#0;", "²"]) | st.text(max_size=3), max_size=40).map(
        "".join
    )
)
def test_any_text_gives_only_well_formed_shares(text):
    for each in shares_in(Post(text), Counter()):
        assert 1 <= len(each.rows) <= 6
        assert all(len(row) == 5 and set(row) <= set("gyb") for row in each.rows)


def test_real_tweets(real_data):
    reading = read(real_data / "tweets-raw.jsonl.gz")
    on_the_days = sum(each.day in (314, 315, 317, 319, 321) for each in reading.shares)
    assert on_the_days > 11_800
    assert on_the_days / len(reading.shares) > 0.985
