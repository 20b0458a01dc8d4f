"""The table of a period."""

import csv
import re
from datetime import datetime

import pytest
from chats import FIRST, LAST, messages, simulated_chat
from helpers import json_lines, post
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import reverse_wordle
from harvest.share import render
from reverse_wordle import InputError, Share
from reverse_wordle.people.standings import RANK_RULE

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
    assert fields(table, "rank", "games", "missed", "mean", "against", "wins", "days_won", "best_streak") == [
        ("a", 1, 3, 0, 4.666667, -0.833333, 2, 2, 2),
        ("c", 2, 3, 0, 5.666667, 0.833333, 2, 0, 2),
        ("b", None, 1, 2, 3.0, 0.0, 1, 0, 1),
    ]
    assert table.notes[0] == f"{RANK_RULE}, here 2."


def test_nobody_is_charged_before_they_joined_but_stopping_costs():
    shares = games(a=[4] * 21, joins=[0] * 10 + [3] * 11, stops=[3] * 12, guest=[0] * 20 + [1])
    assert fields(reverse_wordle.standings(shares, golf=True, luck=False), "rank", "missed", "golf") == [
        ("joins", 1, 0, -11),
        ("a", 2, 0, 0),
        ("stops", 3, 9, 15),
        ("guest", None, 0, -3),
    ]


@given(st.data())
@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
def test_a_finished_period_depends_on_no_later_game(data):
    scores = {
        name: data.draw(st.lists(st.sampled_from([0, 0, 3, 4, 7]), min_size=40, max_size=40))
        for name in "abc"
    }
    shares, golf = games(**scores, d=[4]), data.draw(st.booleans())
    whole, then = (
        reverse_wordle.standings(each, period="2023-12", golf=golf, luck=False)
        for each in (shares, [share for share in shares if share.day <= 925])
    )
    assert (whole.title, whole.champions) == (then.title, then.champions)
    assert fields(whole, "rank", "missed", "against", "golf") == fields(
        then, "rank", "missed", "against", "golf"
    )


def test_one_day_makes_no_champion_and_nobody_moves_up_from_it():
    shares = games(a=[0] * 25 + [3] + [5] * 9, b=[0] * 25 + [5] + [3] * 9)
    assert not reverse_wordle.standings(shares, period="2023-12", luck=False).champions
    assert "Movers" not in reverse_wordle.recap(shares, period="2024-01").text
    assert "Champion" not in reverse_wordle.recap(shares, period="2023").text


def test_a_year_is_final_once_everybody_has_played_its_last_day(time_machine):
    time_machine.move_to(datetime(2023, 12, 31, 12))
    shares = games(a=[3] * 26, b=[4] * 26, guest=[4])
    waiting, final = (reverse_wordle.recap(each, period="year").text for each in (shares[:-1], shares))
    assert "Champion so far: a" in waiting and "Months won" not in waiting
    assert "Champion: a" in final and "Months won: a 1" in final


@pytest.mark.parametrize(
    ("today", "month"), [(datetime(2024, 1, 1, 12), "Dec 2023"), (datetime(2025, 1, 1), "Nov 2023")]
)
def test_this_and_last_count_from_one_day(time_machine, today, month):
    time_machine.move_to(today)
    shares = [each._replace(day=each.day - 10) for each in games(a=[4] * 36)]
    assert reverse_wordle.standings(shares, period="last-month", luck=False).title.endswith(month)


def test_every_past_period_opens_and_a_round_tells_its_hole(time_machine):
    time_machine.move_to(datetime(2023, 12, 28, 12))
    shares = games(a=[3] * 23, b=[4] * 23)
    table = reverse_wordle.standings(shares, period="round9", luck=False)
    assert table.title.endswith("hole 5 of 9") and list(table.periods)[:3] == [
        "2023",
        "2023-12",
        "round9@926",
    ]
    for each in table.champions:
        opened = reverse_wordle.standings(shares, period=each.choice, luck=False)
        assert opened.is_golf and list(opened.dates) == list(range(each.first_day, each.last_day + 1))


@pytest.mark.parametrize("scoring", [{}, {"golf": True}, {"scoring": "nyt"}])
def test_the_recap_ranks_as_the_table_does(scoring):
    shares = games(a=[3, 0, 3, 0, 3], b=[4] * 5)
    table = reverse_wordle.standings(shares, period="year", **scoring)
    made = reverse_wordle.recap(shares, period="year", **scoring)
    assert (
        [each.player for each in made.places]
        == [each.player for each in table]
        == [*("ba" if scoring else "ab")]
    )


@pytest.mark.parametrize(("scores", "shown"), [([5] * 21 + [4] * 304, "4.06"), ([5] + [4] * 7, "4.13")])
def test_a_mean_is_rounded_once_and_as_by_hand(scores, shown):
    assert reverse_wordle.standings(games(a=scores), luck=False)[0].cells()["Mean"] == shown


def test_a_head_to_head_ends_on_who_wins_with_equal_luck():
    table = reverse_wordle.standings(messages(), versus=["p1", "p2"])
    better, luckier = (
        max(table, key=key).player for key in (lambda each: -each.expected, lambda each: each.luck)
    )
    assert re.fullmatch(
        f"With equal luck {better} would win .*; {luckier} was luckier .* 1 time in \\d+.", table.notes[-1]
    )


def test_golf():
    shares = games(a=[4, 4, 4] + [4] * 6 + [7, 3], b=[2, 0, 4] + [4] * 6 + [3, 3])
    first = reverse_wordle.standings(shares, period="last-round9", day=910, luck=False)
    assert [(each.player, each.cells()["Golf"]) for each in first] == [("a", "E"), ("b", "1 over")]
    second = reverse_wordle.standings(shares, period="round9", scoring="nyt", luck=False)
    assert [(each.player, each.cells()["Golf"]) for each in second] == [("b", "6"), ("a", "9.5")]
    assert [(each.first_day, each.players) for each in second.champions] == [(900, ["a"])]


@pytest.mark.parametrize(
    ("period", "dates"),
    [
        ("week", "8 Jan to 9 Jan 2024"),
        ("month", "1 Jan to 9 Jan 2024"),
        ("last-week", "1 Jan to 7 Jan 2024"),
        ("Last month", "6 Dec to 31 Dec 2023"),
        ("last-year", "6 Dec to 31 Dec 2023"),
        ("2023", "6 Dec to 31 Dec 2023"),
        ("2023-12", "6 Dec to 31 Dec 2023"),
        ("December", "6 Dec to 31 Dec 2023"),
        ("jan 2024", "1 Jan to 14 Jan 2024"),
        ("30d", "11 Dec 2023 to 9 Jan 2024"),
        ("round18", "24 Dec 2023 to 9 Jan 2024, hole 17 of 18"),
    ],
)
def test_periods_are_the_calendars_and_streaks_are_their_own(period, dates):
    (line,) = table = reverse_wordle.standings(games(a=[4] * 40), period=period, day=934, luck=False)
    assert table.title == f"Wordle, {dates}" and line.best_streak == line.games


def test_two_weeks_of_daily_twos_are_rare_and_win_no_award_for_play():
    honest = [each for each in simulated_chat()[0] if each.day > LAST - 14]
    twos = [
        Share(each.day, (each.rows[0], "ggggg"), player="lucky") for each in honest if each.player == "p1"
    ]
    table = reverse_wordle.standings(honest + twos)
    assert [each.player for each in table if each.luck_odds < 1e-4] == ["lucky"]
    assert "rarer than 1 in 10,000" in table.notes[0]
    for period in (None, "all"):
        awards = {each.title: each.text for each in reverse_wordle.recap(honest + twos, period=period).awards}
        assert period or "Best played" in awards
        assert "lucky" not in awards.get("Best played", "") + awards.get("Luckiest", "")
    for cells in (each.cells() for each in table):
        assert float(cells["Mean"]) + float(cells["Luck"]) == pytest.approx(float(cells["Expected"]))


def test_scores_alone_can_be_rare_too():
    text = "\n".join(f"a: Wordle {day} 2/6" for day in range(900, 914))
    assert reverse_wordle.standings(text)[0].luck_odds < 1e-4


def test_a_near_tie_has_luck_and_no_game_takes_over_seven():
    typed = [
        "crane sloth birth girth",
        "moist fifth birth girth",
        "adieu wrist birth girth",
        "crane sloth birth mirth firth earth",
    ]
    rows = [tuple(reverse_wordle.score(word, "girth") for word in each.split()) for each in typed]
    shares = [Share(900, each, player=f"p{at}") for at, each in enumerate(rows)]
    assert reverse_wordle.guess(shares[:3]).confidence < 0.6
    assert all(each.rated for each in reverse_wordle.standings(shares[:3]))
    assert reverse_wordle.replay(shares[3:], answer="girth")[0].expected <= 7


def test_csv_and_scorecard(run):
    chat = "\n".join(f"{each.player}: {render(each)}" for each in games(a=[4, 7, 3], b=[3, 0, 4])).replace(
        "b:", "=b:"
    )
    card = run("standings", "--scorecard", "--csv", stdin=chat).stdout.splitlines()
    assert card == ["player,2023-12-06,2023-12-07,2023-12-08", "a,4,X,3", "'=b,3,·,4"]
    second = list(csv.DictReader(run("standings", "--csv", "--no-luck", stdin=chat).stdout.splitlines()))[1]
    assert (second["rank"], second["player"], second["missed"], second["luck"]) == ("1", "'=b", "1", "")
    assert "December 2023" in run("standings", "--champions", stdin=messages()).stdout


def test_what_is_left_out_is_said():
    chat = f"a: {post(900)}\nb: {post(900, 'ggggy ggggg')}"
    for result in (reverse_wordle.standings(chat), reverse_wordle.recap(chat)):
        assert "Left out: 1 impossible row." in result.notes


def test_periods_trends_and_a_clear_lead():
    shares = games(a=[4] * 7 + [2] * 7, b=[5] * 14)
    week = reverse_wordle.standings(shares, period="7d")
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
