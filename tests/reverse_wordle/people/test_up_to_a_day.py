"""A period that is asked for up to some day knows nothing of the later ones."""

from chats import simulated_chat

import reverse_wordle as rw
from harvest.days import NYT

JANUARY, FIFTEENTH, END = 926, 940, 956  # of 2024


def test_later_games_crown_no_champion_of_the_month():
    shares = simulated_chat(JANUARY, END)[0]
    assert len(rw.standings(shares, period="month", day=END, luck=False).champions) == 1
    assert rw.standings(shares, period="month", day=FIFTEENTH, luck=False).champions == []
    assert len(rw.standings(shares, period=2024, luck=False)) == 3


def test_the_years_luckiest_game_may_be_of_today():
    today = NYT.today()
    shares, answers = simulated_chat(today, today)
    rw.record_answer(today, answers[today])
    text = rw.recap(shares, period="year").text
    assert "ckiest game" in text and answers[today].upper() not in text
