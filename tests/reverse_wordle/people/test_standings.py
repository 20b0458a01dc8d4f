"""The table of a period."""

import pytest
from chats import FIRST, LAST, messages
from helpers import json_lines

import reverse_wordle
from reverse_wordle import InputError, Share

MISSES = ("bbbbb", "bybbb", "gbybb", "ggbbb", "gggbb", "ggggb")


def games(**scores):
    """Each player's scores from day 900 on, where 0 is a day off."""
    grid = {score: (*MISSES[: score - 1], "ggggg")[:6] for score in range(1, 8)}
    played = ((day, name, score) for name, of in scores.items() for day, score in enumerate(of, 900) if score)
    return [Share(day, grid[score], player=name) for day, name, score in sorted(played)]


def fields(table, *names):
    return [tuple(getattr(line, name) for name in ("player", *names)) for line in table]


def test_skipping_hard_days_gains_nothing():
    table = reverse_wordle.standings(games(a=[2, 5, 7], b=[3, 0, 0], c=[4, 6, 7]))
    assert fields(table, "rank", "games", "mean", "against", "wins", "days_won", "best_streak", "streak") == [
        ("a", 1, 3, 4.667, -0.833, 2, 2, 2, 0),
        ("b", 2, 1, 3.0, 0.0, 1, 0, 1, 0),
        ("c", 3, 3, 5.667, 0.833, 2, 0, 2, 0),
    ]
    assert table.notes[0] == "There are too few games to tell a from b, or b from c."


def test_golf_charges_for_a_missed_day():
    table = reverse_wordle.standings(games(a=[4, 4, 5], b=[2, 0, 4]), golf=True)
    assert fields(table, "golf", "rank") == [("a", 1, 1), ("b", 1, 1)]


def test_periods_trends_and_a_clear_lead():
    shares = games(a=[4] * 7 + [2] * 7, b=[5] * 14)
    week = reverse_wordle.standings(shares, period="week")
    assert fields(week, "games", "trend", "is_close") == [("a", 7, -2, False), ("b", 7, 0, False)]
    for period in ("901..903", "2023-12-07..2023-12-09", (901, 903)):
        assert fields(reverse_wordle.standings(shares, period=period), "games") == [("a", 3), ("b", 3)]


def test_head_to_head_counts_the_days_that_both_played():
    table = reverse_wordle.standings(games(a=[3, 4, 5, 2], b=[4, 4, 0, 5], c=[2] * 4), versus=["B", "a"])
    assert fields(table, "games") == [("a", 3), ("b", 3)]
    assert table.notes[0] == "a won 2 days, b won 0, and they drew 1."


@pytest.mark.parametrize(
    ("asked", "says"),
    [
        ({"period": "fortnight"}, "Unknown period"),
        ({"period": "903..901"}, "after its end"),
        ({"period": "10..20"}, "no games with names"),
        ({"versus": ["a", "A"]}, "two different players"),
        ({"versus": ["a", "z"]}, "'z'"),
    ],
)
def test_slips(asked, says):
    with pytest.raises(InputError, match=says):
        reverse_wordle.standings(games(a=[3], b=[4]), **asked)


def test_a_group_and_its_file_agree_and_fit_80_columns(run):
    chat = messages(LAST - 9).replace("p1", "A name that goes on and on and on")
    of_file = json_lines(run("standings", "--json", stdin=chat))
    reverse_wordle.guess(chat, group="family")
    assert json_lines(run("standings", "--group", "family", "--json")) == of_file
    assert all(line["rated"] > 4 and 3 < line["expected"] < 5.5 for line in of_file)
    for command in ("standings", "players"):
        assert max(map(len, run(command, "--group", "family", COLUMNS="200").stdout.splitlines()[:5])) <= 80


def test_results_become_tidy_frames():
    chat = messages(FIRST, FIRST + 1)
    for result, length, columns in [
        (reverse_wordle.read(chat), 6, "day date player score"),
        (reverse_wordle.guess_all(chat), 2, "day date word confidence"),
        (reverse_wordle.replay(chat, answer="shire"), 3, "day date player score luck expected"),
        (reverse_wordle.players(chat), 3, "player games mean"),
        (reverse_wordle.standings(chat), 3, "player games mean luck expected"),
        (reverse_wordle.review("crane shire"), 2, "word cost luck"),
        (reverse_wordle.recap(chat), 3, "player score"),
    ]:
        frame = result.to_frame()
        assert len(frame) == length and set(columns.split()) <= set(frame)
        assert not any(isinstance(cell, list | tuple | dict) for cell in frame.iloc[0])
        assert "date" not in frame or frame["date"].dt.year.unique() == [2023]


def test_a_crowds_openers():
    answer = "shire"
    rows = [reverse_wordle.score(word, answer) for word in ["adieu"] * 30 + ["crane"] * 10]
    found = reverse_wordle.openers([Share(900, (row, "ggggg")) for row in rows], answer=answer)
    assert {reverse_wordle.score(each.word, answer) for each in found} == set(rows)
    assert found[0].fraction > found[-1].fraction and sum(each.fraction for each in found) <= 1
