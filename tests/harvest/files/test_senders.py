"""Who sent a share, and when."""

import io
import json

import pytest
from grouping import telegram_export
from helpers import post, share

from harvest.files.inputs import read
from harvest.files.records import as_cell
from harvest.names import Account, Senders
from reverse_wordle.groups.tables import written_time

OTHER = "bbbbb gybbb ggggg"


def test_namesakes_keep_their_names_across_files():
    first = telegram_export((1, "Sam", post(600)), (2, "Sam", post(600, OTHER)))
    reading = read([first, telegram_export((2, "Sam", post(601, OTHER)), (1, "Captain", post(601)))])
    assert [each.player for each in reading.shares] == ["Sam", "Sam (2)", "Sam (2)", "Sam"]
    assert reading.senders.accounts["Sam (2)"] == Account("telegram", "2", "Sam")


def test_a_number_never_makes_somebody_elses_name():
    senders = Senders()
    given = [senders.name("s", str(at), name) for at, name in enumerate(["A", "A (2)", "A\u200f", "A"])]
    assert given == ["A", "A (2)", "A\u200f (3)", "A (4)"]


@pytest.mark.parametrize("mark", "\u200f\u200b\u2060\ufeff\u202a")
def test_an_invisible_mark_makes_no_second_player(mark):
    reading = read([share(600, player="Mum"), share(601, player=f"Mum{mark}")])
    assert {each.player for each in reading.shares} == {"Mum"}


@pytest.mark.parametrize("name", ["NA", "null", "+44 7700 900123", "'=1", "''NA", "'Tis", "@home"])
def test_a_name_survives_our_csv_and_our_json(name):
    table = io.StringIO(f"day,player,rows\n600,{as_cell(name)},bybbg ggggg")
    assert read(table).shares == read(json.dumps([share(600, player=name)._asdict()])).shares
    assert read(share(600, player=name)).shares == [share(600, player=name)]


@pytest.mark.parametrize(
    ("stamp", "time"),
    [
        ("[09/02/2023, 21:05:33] ", "2023-02-09T21:05:33"),
        ("2/9/23, 9:05\u202fPM - ", "2023-02-09T21:05:00"),
        ("2/9/23, 12:05 am - ", "2023-02-09T00:05:00"),
        ("09.02.23, 9:05 nachm. - ", "2023-02-09"),
    ],
)
def test_a_logs_stamp_gives_the_time(stamp, time):
    reading = read(f"{stamp}Mum: {post(600)}")
    assert written_time(reading.sightings()[0].time) == time
