"""A slip can be taken back, and nothing is lost or doubled in silence."""

import io
import json
import os
import shlex
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from drawing import board_png
from helpers import json_lines, post, refusal, share

import reverse_wordle as rw
from harvest.days import NYT
from reverse_wordle.engine.model.simulation import random_grid
from reverse_wordle.groups import changes

OTHER, THIRD = "bbbbb gybbb ggggg", "ybbbb bbgbb ggggg"
SHARES = [
    share(899, player="Mum"),
    share(900, player="Mum"),
    share(900, OTHER, player="Dad"),
    share(900, THIRD),
]


def add(shares, name="g", **options):
    """The notes. The eliminator spares the time that learning takes."""
    notes = rw.guess(shares, group=name, method="eliminate", **options).notes
    return [note for note in notes if "pattern" not in note]


def follow(run, message):
    """Run the command that a message advises."""
    return run(*shlex.split(message.partition("run: reverse-wordle ")[2].splitlines()[0]))


@pytest.fixture
def group():
    add(SHARES)
    return rw.find_group("g")


def test_every_change_is_taken_back_exactly_newest_first(run, tmp_path, group):
    add([share(890, player="Gran"), share(900, THIRD, player="Gran")], "other")
    rw.record_answer(890, "shire")
    (tmp_path / "other.json").write_text(rw.find_group("other").export())
    rw.record_answer(890, None)
    rw.guess(group="g")  # a look puts earlier days on the record, which is no change
    states = []
    for change in [
        lambda: rw.guess([share(900, THIRD, player="Son"), share(901, player="Son")], group="g"),
        lambda: group.rename_player("Mum", "Mom"),
        lambda: group.correct_share(899, "Mom", to_player="Dad", to_day=898, grid=OTHER),
        lambda: group.merge_players("Dad", "Mom"),
        lambda: group.remove_share(900, number=1),
        lambda: rw.import_group(tmp_path / "other.json", name="g"),
    ]:
        states.append(group.export())
        change()
        assert group.export() not in states
    listed = json_lines(run("group", "changes", "g", "--json"))
    for state, change in zip(reversed(states), listed, strict=False):
        assert change["description"] in run("group", "undo", "g").stdout
        assert group.export() == state
    assert group.undo(listed[-1]["id"]) == "Added 4 shares of days 899 to 900, by 'Mum', 'Dad'"
    assert [each.name for each in rw.list_groups()] == ["other"]


def test_the_log_is_short_and_takes_no_looks(group, monkeypatch):
    monkeypatch.setattr(changes, "_CHANGES_KEPT", 2)
    rw.guess(SHARES, group="g")
    assert len(group.changes()) == 1
    for old, new in ["Mum", "A"], ["A", "B"], ["B", "C"]:
        group.rename_player(old, new)
    assert [group.undo(), group.undo()] == ["Renamed 'B' to 'C'", "Renamed 'A' to 'B'"]
    with pytest.raises(rw.InputError, match="no change to take back"):
        group.undo()


def test_forgetting_reaches_the_log_and_lasts_until_asked_back(run, home, group):
    add([share(900, THIRD, player="Secret"), share(901, player="Secret")])
    group.rename_player("Secret", "Hidden")
    group.rename_player("Mum", "Mom")
    assert group.forget_player("Hidden") == 2 and group.forget_day(899) == 1
    assert not any(name in (home / "archive.sqlite").read_bytes() for name in (b"Secret", b"Hidden"))
    assert group.undo() == "Renamed 'Mum' to 'Mom'"
    assert (group.shares_of(900), group.shares_of(899)) == (SHARES[1:3], [])
    again = f"secret: {post(902)}\nMum: {post(902)}"
    said = run("guess", "-g", "g", stdin=again).stderr
    assert "Left out 1 share of 'secret'" in said and len(group.shares_of(902)) == 1
    assert follow(run, said).returncode == 0 and "Added" in add(again)[0] and len(group.shares_of(902)) == 2


@pytest.mark.parametrize(
    "flags",
    [["--day", 5], ["--opener", "Nobody=crane"], ["--check", "zzzzz"], ["--card", "--method", "eliminate"]],
)
def test_a_run_that_fails_stores_nothing(run, group, flags):
    before = group.export()
    for name in ("g", "new"):
        assert run("guess", "-g", name, *flags, stdin=f"Mum: {post(901)}").returncode
    assert group.export() == before and len(rw.list_groups()) == 1


def test_grids_that_fit_no_word_are_not_stored():
    random = np.random.default_rng(0)
    verdict = rw.guess([rw.Share(900, random_grid(random)) for _ in range(10)], group="g")
    assert "Nothing was stored" in verdict.notes[-1] and rw.list_groups() == []


def test_two_people_are_never_taken_for_one_and_a_merge_says_what_it_sets_aside(run, group):
    assert add([share(900, OTHER, player="Mums")])[-1] == "'Mums' is a new name. It may be 'Dad'."
    assert add([share(899, THIRD, player="Mumm"), share(901, player="Mumm")])[-1].endswith(
        "It may be 'Mums'."
    )
    assert add([share(900, THIRD, player="Dads")])[-1] == "'Dads' is a new name."
    assert (
        "set aside 1 game on days when both played (899)"
        in run(*["group", "merge", "g", "Mumm", "Mum"]).stdout
    )


@pytest.mark.parametrize("here", ["Mum", "Mother"])
def test_an_export_with_a_renamed_player_doubles_nobody(tmp_path, group, here):
    add(SHARES, "phone")
    rw.find_group("phone").rename_player("Mum", "Mom")
    group.rename_player("Mum", here)
    (tmp_path / "phone.json").write_text(rw.find_group("phone").export())
    players = rw.import_group(tmp_path / "phone.json", name="g").players
    assert players == {"Mom" if here == "Mum" else here: 2, "Dad": 1}


def test_imported_answers_count_for_that_group_alone(tmp_path, group):
    document = json.loads(group.export()) | {"answers": {"900": "fuzzy"}}
    (tmp_path / "g.json").write_text(json.dumps(document))
    copy = rw.import_group(tmp_path / "g.json", name="copy")
    assert [json.loads(each.export())["answers"] for each in (group, copy)] == [{}, {"900": "fuzzy"}]
    assert rw.record_answer(900, None) == "fuzzy" and json.loads(copy.export())["answers"] == {}


def test_a_corrected_grid_is_offered_and_the_next_export_leaves_it_so(run, group):
    said = run("guess", "-g", "g", stdin=f"Mum: {post(900, THIRD, hard=True)}").stderr
    assert "'Mum' has another grid for day 900" in said and "replaced its grid" in follow(run, said).stdout
    run(*["group", "correct", "g", "--day", "900", "--player", "Dad", "--to-player", "Son"])
    run(*["group", "correct", "g", "--day", "900", "--number", "3", "--remove"])
    corrected = [share(900, THIRD, True, "Mum"), share(900, OTHER, player="Son")]
    assert group.shares_of(900) == corrected
    assert not any("another grid" in note for note in add(SHARES)) and group.shares_of(900) == corrected
    assert "Say whose" in refusal(run(*["group", "correct", "g", "--day", "900", "--remove"]))
    assert "another game" in refusal(
        run(*["group", "correct", "g", "--day", "900", "--player", "Son", "--to-player", "mum"])
    )
    assert "2. Son: ⬛⬛⬛⬛⬛" in run("group", "show", "g", "--day", 900).stdout


def test_a_picture_is_not_filed_under_an_old_day(run, tmp_path):
    (tmp_path / "board.png").write_bytes(board_png(("bbbbb", "bybbg", "ggggg")))
    (tmp_path / "chat.txt").write_text(f"Mum: {post(900)}", encoding="utf-8")
    both = "guess", "chat.txt", "board.png", "--json"
    assert f"Are they of today, day {NYT.today():,}?" in refusal(run(*both, "-g", "g"))
    for flags in ([], ["-g", "g"]):
        (verdict,) = json_lines(run(*both, "--day", "today", *flags))
        assert (verdict["day"], verdict["grids"]) == (NYT.today(), 1)
    assert len(rw.find_group("g").shares_of(900)) == 1


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_is_asked_for_the_day(tmp_path):
    (tmp_path / "grid").write_text(post(None), encoding="utf-8")
    keyboard, terminal = os.openpty()
    os.write(keyboard, b"\n")
    command = [sys.executable, "-m", "reverse_wordle", "guess", tmp_path / "grid", "-g", "g"]
    assert b"Press Enter" in subprocess.run(command, stdin=terminal, capture_output=True, timeout=120).stderr
    os.close(keyboard)
    os.close(terminal)
    assert rw.find_group("g").last_day == NYT.today()


def test_stray_grids_are_named_and_block_no_answer(run, group):
    add([share(900, "gbggg ggggg", player="Joker")], "jokers")
    result = run("answer", 900, "panic")
    assert "Recorded" in result.stdout and "'Joker' in the group 'jokers'" in result.stderr


def test_long_names_are_shortened_and_stay_apart():
    shares = [share(900, player="x" * 5000 + end) for end in "ab"]
    assert "Shortened the name" in " ".join(add(shares)) and "Added" not in " ".join(add(shares))
    assert [len(name) for name in rw.find_group("g").players] == [100, 100]


def test_english_is_said_to_be_assumed():
    note = "We assumed the English Wordle, as no header names the game."
    for source in (post(None), io.StringIO("day,rows\n600,bybbg ggggg")):
        assert note in rw.guess(source, method="eliminate").notes
    assert note not in rw.guess(post(600)).notes + rw.guess(post(None), game="en").notes


@pytest.mark.parametrize("is_old", [False, True])
def test_an_archive_that_cannot_be_written_can_be_looked_at(run, home, monkeypatch, is_old):
    if is_old:
        with closing(sqlite3.connect(home / "archive.sqlite")) as connection:
            connection.executescript(
                (Path(__file__).parents[2] / "reverse_wordle/archive/archive-2.sql").read_text()
            )
    else:
        add([share(599, player="b"), share(600, hard=True, player="b")], "family")
    before, connect = (home / "archive.sqlite").read_bytes(), sqlite3.connect

    def read_only(path, **named):  # permissions would not bind a superuser
        return connect(f"file:{path}?mode=ro" if isinstance(path, Path) else path, uri=True, **named)

    monkeypatch.setattr(sqlite3, "connect", read_only)
    for stdin in ("", f"b: {post(600, hard=True)}"):
        assert json_lines(run("guess", "-g", "family", "--json", stdin=stdin))[0]["day"] == 600
    assert "permissions" in refusal(run("guess", "-g", "family", stdin=post(601)))
    assert (home / "archive.sqlite").read_bytes() == before
