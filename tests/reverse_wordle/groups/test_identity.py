"""The right game goes to the right person."""

from pathlib import Path

import pytest
from grouping import add, notes_on, stored, telegram_export
from helpers import post, share

import reverse_wordle as rw

CASES = Path(__file__).parents[2] / "league-cases"
OTHER, THIRD = "bbbbb gybbb ggggg", "ybbbb bbgbb ggggg"
AVATAR, AVATAR_AGAIN = "avatar 7f0dc9977653", "avatar 8f0dc9986653"


def scores(name="g"):
    found = {}
    for each in stored(name):
        found.setdefault(each.player, []).append(each.score)
    return found


def moved(tmp_path, name="copy"):
    (tmp_path / "g.json").write_text(rw.find_group("g").export())
    return rw.import_group(tmp_path / "g.json", name=name)


@pytest.mark.parametrize("name", ["g", "copy"])
def test_namesakes_keep_their_games_also_on_another_machine(tmp_path, name):
    add(CASES / "namesakes.before.json")
    moved(tmp_path)
    add(CASES / "namesakes.json", name)
    assert sorted(scores(name).values()) == [[3] * 8, [6] * 8]


def test_a_renamed_account_is_one_player():
    add(CASES / "renamed.before.json")
    notes = notes_on(CASES / "renamed.json")
    assert len(scores()["Orla"]) == 8 and "Captain Biscuit" not in scores()
    assert "'Orla' now goes by 'Captain Biscuit'. It is the same account." in notes


def test_two_accounts_may_swap_their_names():
    add(telegram_export((1, "Ann", post(900)), (2, "Ben", post(900, OTHER))))
    add(telegram_export((1, "Ben", post(901)), (2, "Ann", post(901, OTHER))))
    assert scores() == {"Ann": [2, 2], "Ben": [3, 3]}


def test_namesakes_that_were_stored_without_accounts_are_known_by_their_games():
    add([share(900, player="Sam"), share(900, OTHER, player="Sam (2)")])
    days = (900, 901)
    add(
        telegram_export(
            *((2, "Sam", post(day, OTHER)) for day in days), *((1, "Sam", post(day)) for day in days)
        )
    )
    assert scores() == {"Sam": [2, 2], "Sam (2)": [3, 3]}


def test_no_account_id_is_stored_or_exported(home):
    group = add(telegram_export((987654321, "Ann", post(900))))
    assert b"987654321" not in (home / "archive.sqlite").read_bytes() + group.export().encode()


def test_a_forgotten_account_stays_away_under_any_name_and_a_namesake_does_not():
    add(telegram_export((1, "Ann", post(900)), (2, "Ben", post(900, OTHER)))).forget_player("Ann")
    add(telegram_export((1, "Annie", post(901)), (3, "Ann", post(901, THIRD))))
    assert stored() == [share(900, OTHER, player="Ben"), share(901, THIRD, player="Ann")]


@pytest.mark.parametrize("written", ["\u200fDana", "Da\u200dna\u200f", "\u202aDana\u202c"])
def test_a_name_with_invisible_marks_can_be_typed(written):
    group = add([share(900, player=written), share(901, player="Dana"), share(902, player="D")])
    assert sorted(group.players.values()) == [1, 2]
    group.merge_players("D", "dana")
    group.rename_player("Dana", "Dan")
    assert group.forget_player("Dana") == 3
    assert add([share(903, player=written), share(903, OTHER, player="Ben")]).players == {"Ben": 1}


@pytest.mark.parametrize("name", ["+44 7700 900123", "=1+1", "'quoted", "'+44", "NA", "null", "None", "007"])
def test_any_name_comes_back_from_our_own_files(tmp_path, name):
    group = add([share(900, player=name), share(901, player=name)])
    add(group.export(csv=True).encode())
    assert rw.find_group("g").players == moved(tmp_path).players == {name: 2}
    assert add(group.export(csv=True).encode(), "new").players == {name: 2}


def test_a_tie_is_asked_about(run):
    group = add([share(900)])
    assert "Did somebody else tie?" in notes_on([share(900)])[0] and len(group.changes()) == 1
    group.correct_share(900, to_player="Ann")
    said = run("guess", "-g", "g", stdin=post(900)).stderr
    assert "Did somebody else tie?" in said and len(stored()) == 1
    assert run(
        *said.partition("run: reverse-wordle ")[2].splitlines()[0].replace("NAME", "Ben").split()
    ).stdout
    add([share(900, player="Ann"), share(900, player="Ben")])
    assert stored() == [share(900, player="Ann"), share(900, player="Ben")]


def test_a_corrected_avatar_holds_for_the_next_picture():
    group = add([share(900, player=AVATAR), share(899, OTHER, player="Ben")])
    group.correct_share(900, to_player="Ann")
    add([share(901, player=AVATAR_AGAIN)])
    group.correct_share(901, to_player="Ben")
    add([share(902, player=AVATAR)])
    assert [each.player for each in stored()] == ["Ben", "Ann", "Ben", "Ben"]


def test_a_score_without_a_grid_and_a_messages_time_are_kept(tmp_path):
    group = add(f"[2023-12-06, 08:15:00] Ann: {post(900)}")
    text = group.export().replace(
        '"shares": [', '"shares": [{"day": 899, "rows": [], "hard": false, "player": "Ann", "score": 5}, '
    )
    (tmp_path / "g.json").write_text(text)
    copy = rw.import_group(tmp_path / "g.json", name="copy")
    assert copy.players == {"Ann": 2} and '"score": 5' in copy.export()
    assert '"time": "2023-12-06T08:15' in copy.export()
