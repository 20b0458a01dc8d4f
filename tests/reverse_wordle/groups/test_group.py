import csv
import io
import json

import pytest
from helpers import json_lines, post, refusal, share

import reverse_wordle as rw

OTHER = "bbbbb gybbb ggggg"


@pytest.fixture
def group():
    rw.guess(
        [
            share(899, player="Mum"),
            share(900, player="Mum"),
            share(900, OTHER, player="=1+1 Secret"),
            share(898, player="+1 555"),
        ],
        group="g",
    )
    return rw.find_group("g")


def test_renaming_and_merging_last(run, group):
    assert "merge them" in refusal(run("group", "rename", "g", "+1 555", "Mum"))
    assert "has no player 'Dad'" in refusal(run("group", "merge", "g", "Dad", "Mum"))
    assert (
        run("group", "merge", "g", "+1 555", "mum").returncode
        == run("group", "rename", "g", "Mum", "Mom").returncode
        == 0
    )
    verdict = rw.guess([share(900, player="+1 555"), share(901, player="Mum")], group="g")
    assert not any("new name" in note for note in verdict.notes)
    (shown,) = json_lines(run("group", "show", "g", "--json"))
    assert (shown["players"]["Mom"], shown["aliases"]) == (4, {"+1 555": "Mom", "Mum": "Mom"})
    assert "+1 555, Mum" in run("group", "show", "g").stdout


def test_what_is_forgotten_leaves_the_file(run, home, group):
    rw.players(group="g")
    assert "Erased 1 share." in run("group", "forget", "g", "--player", "=1+1 Secret").stdout
    assert b"Secret" not in (home / "archive.sqlite").read_bytes()
    assert group.forget_day(900) == 1 and [each["day"] for each in rw.history("g").days] == [898, 899]
    assert "nothing of day 900" in refusal(run("group", "forget", "g", "--day", 900))
    run("group", "delete", "g")
    assert b"Mum" not in (home / "archive.sqlite").read_bytes() and run("group", "--json").stdout == ""


def test_export_and_import(run, tmp_path, group):
    group.merge_players("+1 555", "Mum")
    rw.card(rw.guess(group="g"), group="g")
    rw.record_answer(899, "shire")
    exported = run("group", "export", "g").stdout
    (tmp_path / "g.json").write_text(exported, "utf-16")
    elsewhere = {"REVERSE_WORDLE_HOME": str(tmp_path / "elsewhere")}
    for added in (4, 0):
        assert f"Added {added} of 4" in run("group", "import", "g.json", **elsewhere).stderr
        assert run("group", "export", "g", **elsewhere).stdout == exported
    names = [line["player"] for line in csv.DictReader(io.StringIO(group.export(csv=True)))]
    assert sorted(names) == ["'=1+1 Secret", "Mum", "Mum", "Mum"]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda document: json.dumps(document)[:-9], "cut off"),
        (lambda _: post(900), "not a group's JSON"),
        (lambda _: "", "not a group's JSON"),
        (lambda document: json.dumps(document | {"format": 99}), "see format"),
        (lambda document: json.dumps(document | {"verdicts": [{"day": "soon"}]}), "see verdicts.0.day"),
        (lambda document: json.dumps(document).replace("gybbb", "gyb"), "no games"),
        (lambda document: json.dumps(document | {"shares": [share(900)._asdict()] * 101}), "at most 100"),
    ],
)
def test_a_bad_export_imports_nothing(run, group, spoil, cause):
    assert cause in refusal(
        run("group", "import", "-", "--name", "new", stdin=spoil(json.loads(group.export())))
    )
    assert [each.name for each in rw.list_groups()] == ["g"]
