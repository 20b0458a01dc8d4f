"""Undo takes back the change that was named, and no other."""

import pytest
from grouping import add, stored
from helpers import json_lines, post, refusal, share

import reverse_wordle as rw
from reverse_wordle.groups.answers import answered_days

OTHER, THIRD = "bbbbb gybbb ggggg", "ybbbb bbgbb ggggg"
MUM, DAD = share(900, player="Mum"), share(900, OTHER, player="Dad")


def test_an_earlier_paste_goes_alone_and_comes_back(run):
    add([MUM])
    add([DAD])
    second, first = json_lines(run("group", "changes", "g", "--json"))
    assert first["description"] == "Added 1 share of day 900, by 'Mum'"
    assert run("group", "undo", "g", "--change", first["id"]).returncode == 0 and stored() == [DAD]
    assert "taken back already" in refusal(run("group", "undo", "g", "--change", first["id"]))
    assert "no change 99" in refusal(run("group", "undo", "g", "--change", 99))
    assert "Did again" in run("group", "redo", "g").stdout and stored() == [MUM, DAD]
    assert json_lines(run("group", "changes", "g", "--json")) == [second, first]


def test_a_later_change_that_is_in_the_way_is_named(run):
    group = add([MUM, DAD])
    group.correct_share(900, "Mum", to_day=899)
    later, first = group.changes()
    said = refusal(run("group", "undo", "g", "--change", first.id))
    assert "Corrected the share of 'Mum' on day 900" in said and said.endswith(f"--change {later.id}")
    assert len(stored()) == 2


def test_another_groups_change_is_not_taken_back():
    (change,) = add([MUM], "other").changes()
    with pytest.raises(rw.InputError, match="no change"):
        add([DAD]).undo(change.id)


def test_a_mistyped_answer_is_taken_back_and_the_grids_stay(run):
    group = add([MUM, DAD])
    for word in ("shire", "shine"):
        run("answer", 900, word)
    assert "Corrected the answer of day 900" in (said := run("group", "undo", "g").stdout)
    assert "shi" not in said.lower() and rw.record_answer(900, None) == "shire"
    assert (group.undo(), answered_days("g")) == ("Forgot the answer of day 900", [900])
    assert (group.undo(), answered_days("g"), len(stored())) == ("Recorded the answer of day 900", [], 2)


def test_a_group_that_went_with_its_first_change_is_brought_back(run):
    rw.guess(f"Mum: {post(900)}", group="g")
    before = rw.find_group("g").export()
    assert "group is gone" in run("group", "undo", "g").stdout and rw.list_groups() == []
    assert run("group", "redo", "g").returncode == 0 and rw.find_group("g").export() == before


def test_a_new_change_ends_the_chance_to_redo():
    add([MUM])
    add([DAD]).undo()
    with pytest.raises(rw.InputError, match="nothing to do again"):
        add([share(900, THIRD, player="Dad")]).redo()


def test_an_id_names_one_game_however_stale_the_list():
    group = add([share(900), share(900, OTHER), share(900, THIRD)])
    first, second, _ = group.games_of(900)
    group.remove_share(900, id=first)
    with pytest.raises(rw.InputError, match="no longer"):
        group.remove_share(900, id=first)
    group.correct_share(900, id=second, to_player="Dad")
    assert stored() == [DAD, share(900, THIRD)]
