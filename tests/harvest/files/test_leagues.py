"""Scores from wherever a league kept them: sheets, and the summaries by Discord's Wordle app."""

import json
from pathlib import Path

import pytest

import reverse_wordle as rw
from harvest.days import NYT
from harvest.parse.summaries import Summary, days_of
from reverse_wordle.engine.game.answer_files import answers_in

FOLDER = Path(__file__).parents[2] / "league-cases"
CASES = [json.loads(line) for line in (FOLDER / "scores.jsonl").read_text().splitlines()]
GAMES = [["Ann", 1940, 3], ["Ann", 1941, 7], ["Ann", 1942, 4], ["Bo", 1940, 5], ["Bo", 1942, 2]]


def games_in(source, group=None):
    table = rw.standings(source, luck=False, group=group)
    cards = ((line.player, day, cell) for line in table for day, cell in line.scorecard.items())
    return sorted([name, day, int(cell.replace("X", "7"))] for name, day, cell in cards if cell != "·")


def wide(days, heading="Date", between=","):
    lines = [[heading, "Ann", "Bo"], *zip(days, ["3", "X", "4*"], ["5/6", "", "2"], strict=True)]
    return "\n".join(map(between.join, lines)).encode()


@pytest.mark.parametrize("group", [None, "league"])
@pytest.mark.parametrize("case", CASES, ids=lambda case: case["case"])
def test_the_named_cases(case, group):
    assert games_in(FOLDER / case["files"][0], group) == case["games"]


@pytest.mark.parametrize(
    "dates",
    [
        *(["11/10/2026", "12/10/2026", "13/10/2026"], ["10/11/26", "10/12/26", "10/13/26"]),
        *(["11.10.2026", "12.10.2026", "13.10.2026"], ["46306", "46307", "46308.0"]),
        *(["11-Oct-26", "12-Oct-26", "13-Oct-26"], ["Sun Oct 11, 2026", "October 12 2026", "13th Oct 2026"]),
        *(["2026-10-11 00:00:00", "2026/10/12", "2026-10-13T08:00"], ["1,940", "#1941", "1942.0"]),
    ],
)
def test_days_as_people_write_them_in_sheets_and_answer_files(dates):
    assert games_in(wide(dates, "Datum", ";")) == GAMES
    lines = ["date;answer\n", *(f"{each};cabin\n" for each in dates)]
    assert list(answers_in(lines, "answers.csv")) == [1940, 1941, 1942]


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        (wide(["3/4/2026", "5/6/2026", "7/8/2026"]), "the day or the month may come first"),
        (wide(["11 Oct", "12 Oct", "13 Oct"]), "day, month and year"),
        (b"Date,Wordle,Ann\n2026-10-11,1940,3\n2026-10-12,1949,4", "is day 1,941, but its line says 1,949"),
        ("\n".join(["Day,Ann", *(f"{day},4" for day in range(1, 12))]).encode(), "counts its days from 1"),
    ],
)
def test_what_is_ambiguous_is_named(sheet, cause):
    with pytest.raises(rw.InputError, match=cause):
        rw.standings(sheet)


def test_titles_sums_and_slips_are_no_games_and_are_pointed_out():
    sheet = b"""Our league,,,,,
Day,Date,Ann,Bo,Best,Word
1,11/10/2026,3,5,3,cabin
2,12/10/2026,X,44,7,moist
3,13/10/2026,4,2,2,shire
4,14/10/2099,,,,
,Total,7,7,,
"""
    notes = " ".join(rw.standings(sheet, luck=False).notes)
    assert (
        games_in(sheet) == GAMES and "'44' of 'Bo' on day 1,941" in notes and "'Best' for no player" in notes
    )


def test_our_own_scorecard_reads_back():
    chat = "\n".join(
        f"{NYT.date_of(sent):%d/%m/%Y}, 08:10 - {name}: Wordle {day} {score}/6"
        for name, day, sent, score in [
            ("=a", 900, 900, 3),
            ("=a", 901, 901, "X"),
            ("b", 900, 900, 4),
            ("b", 901, 905, 2),
            ("b", 902, 902, 5),
        ]
    )
    table = rw.standings(chat, luck=False)
    assert rw.standings(table.csv(scorecard=True).encode(), luck=False).scorecard() == table.scorecard()


def test_summaries_are_dated_by_most_of_their_streak_or_by_a_neighbour():
    sent = [(900, 5), (902, 6), (903, 7), (904, None), (904, 1), (906, 2), (907, 3), (None, 4), (None, 9)]
    summaries = [Summary(day and NYT.date_of(day), streak) for day, streak in sent]
    assert days_of(summaries) == [900, 901, 902, 903, 904, 905, 906, 907, None]


def test_a_summary_without_a_date_is_not_lost_in_silence():
    with pytest.raises(rw.InputError, match="undated summary"):
        rw.standings("Your group is on a 3 day streak! Here are yesterday's results:\n3/6: @Ann")


@pytest.mark.parametrize(
    "sheet",
    [
        "Date,Ann,Bo|2026-10-11,3,5|,,|Date,Bo,Ann|2026-10-12,,X|2026-10-13,2,4",
        "Date,Ann,Bo,,Date,Bo,Ann|2026-10-11,3,5,,2026-10-13,2,4|2026-10-12,X,,,,,",
        "Wordle,Ann,Bo|1940,3,5|1941,X,|1942,4,2|,,|Guesses,Ann,Bo|2,0,1|3,1,0|4,1,0",
        "Player,1940,1941,1942,Wins|Ann,3,X,4,2|Bo,5,,2,2|Daily low,3,7,2,",
        "Date,Name,Score|2026-10-11,Ann,3|,Bo,5|2026-10-12,Ann,X|2026-10-13,Ann,4|,Bo,2",
        "Timestamp,Your name,Wordle number,Guesses|"
        + "|".join(f"2026-10-20 08:00,{name},{day},{score}" for name, day, score in GAMES),
    ],
)
def test_sheets_as_leagues_lay_them_out(sheet):
    assert games_in(sheet.replace("|", "\n").encode()) == GAMES


def test_scores_that_became_dates_and_unknown_members_are_pointed_out():
    sheet = b"Date,Ann,Tom\n2026-10-11,3,6-Mar\n2026-10-12,4,6-Apr"
    assert "turns 3/6 into a date" in " ".join(rw.standings(sheet, luck=False).notes)
    copied = (
        "Wordle\nAPP\n — 11/27/26, 8:15 AM\nHere are yesterday's results:\n3/6: @Sam @ work @unknown-user"
    )
    table = rw.standings(copied, luck=False)
    assert [each.player for each in table] == ["Sam @ work"] and "'unknown-user'" in " ".join(table.notes)


def test_a_chat_that_starts_with_much_talk_is_no_sheet():
    talk = "".join(
        f"11/10/2026, 08:{at % 60:02} - {name}: hi, 3\n" for at, name in enumerate(["Mary", "June"] * 1500)
    )
    chat = f"Well, then, Mark\n{talk}11/10/2026, 09:00 - Mary: Wordle 1,940 3/6"
    assert games_in(chat.encode()) == [["Mary", 1940, 3]]
