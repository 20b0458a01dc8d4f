"""Every slip can be put right, and what was erased stays erased."""

import json

import pytest
from chats import FIRST, messages, simulated_chat
from grouping import add, notes_on, stored
from helpers import json_lines, post, refusal, share

import reverse_wordle as rw
from harvest.share import render
from reverse_wordle.web import routes  # noqa: F401 (it adds the routes)
from reverse_wordle.web.routing import closed_because, reply_to

OTHER, THIRD = "bbbbb gybbb ggggg", "ybbbb bbgbb ggggg"
ANN, BOB = share(900, player="Ann"), share(900, OTHER, player="Bob")
EXPORT = f"Ann: {post(899)}\nAnn: {post(900)}\nBob: {post(900, OTHER)}"


def scores():
    return {line.player: line.scorecard for line in rw.standings(group="g", luck=False)}


def ask(route, **fields):
    closed_because.set(None)
    return json.loads(reply_to(f"/api/{route}", json.dumps(fields)).text)


def test_two_grids_with_swapped_owners_are_put_right_in_one_change(run):
    group = add([ANN, BOB])
    swap = "group", "correct", "g", "--day", 900, "--player", "Ann", "--to-player", "Bob"
    assert "add --swap" in refusal(run(*swap)) and run(*swap, "--swap").returncode == 0
    swapped = [ANN._replace(player="Bob"), BOB._replace(player="Ann")]
    add([ANN, BOB])
    assert stored() == swapped and rw.standings(group="g", luck=False).notes == []
    group.undo()
    assert stored() == [ANN, BOB]


@pytest.mark.parametrize("posted", [[ANN], [share(900)], [share(900), ANN], "Ann: Wordle 900 2/6"])
def test_a_name_is_taken_off_a_grid_and_stays_off(posted):
    add([BOB])
    add(posted)
    group = add([ANN]) if posted != [share(900)] else rw.find_group("g")
    if "Ann" not in group.players:
        group.correct_share(900, number=2, to_player="Ann")
    assert "took the name off" in group.correct_share(900, "Ann", to_player="")
    add([BOB, ANN if posted != [share(900)] else share(900)])
    assert stored() == [BOB, share(900)] and rw.find_group("g").shares == 2


def test_a_score_is_typed_in_corrected_and_gives_way_to_its_grid(run):
    add([BOB])
    typed = "group", "correct", "g", "--day", 900, "--player", "Ann", "--score"
    assert "Typed in X/6" in run(*typed, "x").stdout and scores()["Ann"] == {900: "X"}
    assert "no score" in refusal(run(*typed, 8)) and run(*typed, 2).returncode == 0
    add([ANN])
    assert stored() == [BOB, ANN] or stored() == [ANN, BOB]
    assert rw.find_group("g").shares == 2


def test_a_corrected_score_outlasts_the_next_export():
    chat = f"Ann: Wordle 900 3/6\nBob: {post(900)}"
    add(chat).correct_share(900, "Ann", score=4)
    add(chat)
    assert scores()["Ann"] == {900: "4"} and rw.standings(group="g", luck=False).notes == []


def test_a_removed_grid_does_not_return_as_its_score_or_as_a_quote():
    add([ANN, BOB]).remove_share(900, "Ann")
    add(f"Ann: Wordle 900 2/6\nBob: {post(900, OTHER)}")
    add([share(900), BOB])
    assert list(scores()) == ["Bob"] and stored() == [BOB]


def test_a_forgotten_day_stays_out_until_it_is_asked_back(run):
    add(EXPORT).forget_day(900)
    said = run("guess", "-g", "g", stdin=EXPORT).stderr
    assert "day 900, which had been forgotten" in said and [each.day for each in stored()] == [899]
    assert run("group", "remember", "g", "--day", 900).returncode == 0 and add(EXPORT).shares == 3
    assert "has not forgotten" in refusal(run("group", "remember", "g", "--day", 900))


def test_typing_a_forgotten_name_brings_no_games_back():
    add(EXPORT).forget_player("Ann")
    group = add([share(901)])
    for attempt in [
        lambda: group.correct_share(901, to_player="ann"),
        lambda: group.correct_share(900, "Bob", also="Ann"),
        lambda: group.correct_share(900, "Ann", score=3),
        lambda: group.rename_player("Bob", "Ann"),
    ]:
        with pytest.raises(rw.InputError, match="was forgotten"):
            attempt()
    assert add(EXPORT).players == {"Bob": 1}


def test_a_forgotten_players_grid_does_not_stay_as_a_forward():
    quoted = post(900).replace("\n", "\n> ")
    chat = f"Ann: {post(900)}\nBob: {post(900)}\nBob: {post(900, OTHER)}\nCy: > {quoted}"
    add(chat).forget_player("Ann")
    assert stored() == [BOB]
    add(chat)
    assert stored() == [BOB]


def restored(tmp_path, backup, name="g"):
    (tmp_path / "backup.json").write_text(backup)
    return rw.import_group(tmp_path / "backup.json", name=name)


@pytest.mark.parametrize("mend", [{}, {"to_player": "Cy"}, {"grid": THIRD}, {"to_day": 898}])
@pytest.mark.parametrize("player", ["Ann", None])
def test_a_removed_game_stays_removed_whichever_backup_is_restored(tmp_path, mend, player):
    chat = [share(900, player=player), BOB]
    group = add(chat)
    (number, _) = group.games_of(900)
    if mend:
        group.correct_share(900, id=number, **mend)
    before = group.export()
    group.remove_share(mend.get("to_day", 900), id=number)
    after = group.export()
    restored(tmp_path, before)
    assert stored() == [BOB]
    for name, steps in {
        "a": [after, chat],
        "b": [chat, after],
        "c": [before, after],
        "d": [after, before],
    }.items():
        for step in steps:
            restored(tmp_path, step, name) if isinstance(step, str) else add(step, name)
        assert stored(name) == [BOB], name


def test_a_backup_keeps_every_sighting_and_correction(tmp_path):
    group = add(f"{EXPORT}\nBob: {post(900, THIRD)}\nCy: Wordle 900 1/6 I wish\nDi: Wordle 900 4/6")
    group.correct_share(900, "Di", score=5)
    group.correct_share(900, "Ed", score=5)
    group.correct_share(900, "Ann", also="Flo")
    group.correct_share(899, "Ann", to_player="")
    assert restored(tmp_path, group.export(), "copy").export().replace('"copy"', '"g"') == group.export()
    changes = group.changes()
    restored(tmp_path, group.export())
    assert group.changes() == changes


def test_redo_takes_the_change_that_was_named(run):
    group = add([ANN])
    add([BOB])
    add([share(901, player="Cy")])
    third, second, _ = group.changes()
    (offer,) = ask("group/undo", group="g", change=second.id)["offers"]
    group.undo(third.id)  # in another tab
    ask("group/redo", group="g", change=offer["change"])
    assert stored() == [ANN, BOB]
    assert "in force already" in refusal(run("group", "redo", "g", "--change", second.id))
    add([share(902, player="Di")])
    assert "no change" in refusal(run("group", "redo", "g", "--change", third.id))


def test_a_run_that_fails_leaves_the_log_and_the_chance_to_redo(run):
    add([ANN])
    (group := add([BOB])).undo()
    changes = group.changes()
    assert run("guess", "-g", "g", "--day", 5, stdin=f"Cy: {post(901)}").returncode == 1
    assert group.changes() == changes and group.redo() and stored() == [ANN, BOB]


def test_scores_alone_make_a_group(run):
    said = refusal(run("guess", "-g", "g", stdin="Ann: Wordle 900 3/6\nBob: Wordle 900 4/6"))
    assert said.startswith("Made the group 'g'. Added 2 shares") and scores()["Bob"] == {900: "4"}


@pytest.mark.parametrize("days_ago", [0, 1])
def test_the_track_record_follows_a_grid_that_is_named_or_removed(days_ago):
    day = FIRST + 8
    rw.guess(messages(last=day - 1), group="g")
    rw.guess([render(each) for each in simulated_chat()[0] if each.day == day], group="g")
    if days_ago:
        rw.guess(messages(day + 1, day + 1), group="g")
    group, recorded = rw.find_group("g"), []
    for mend in [
        lambda: group.correct_share(day, number=1, to_player="p1"),
        lambda: group.remove_share(day, number=2),
    ]:
        mend()
        (line,) = (each for each in rw.history("g").days if each["day"] == day)
        verdict = rw.guess(group="g", day=day)
        assert (line["word"], line["probability"]) == (verdict.word, verdict.confidence)
        recorded.append(line["probability"])
    assert len(set(recorded)) == 2


def test_a_day_that_has_lost_its_last_grid_leaves_the_record():
    rw.guess([ANN], group="g")
    (group := rw.find_group("g")).correct_share(900, to_day=899)
    assert rw.history("g").days == []
    group.undo()
    assert [each["day"] for each in rw.history("g").days] == [900]


def test_no_front_end_drops_a_note(run):
    chat, note = f"{EXPORT}\nBob: {post(900, THIRD)}", "'Bob' has another grid for day 900."
    for route in ("replay", "players"):
        assert any(note in each for each in ask(route, text=chat)[0]["notes"])
    for route in ("guess", "assist", "card", "standings", "recap"):
        assert any(note in each for each in ask(route, text=chat)["notes"]), route
    for command in (
        ["openers", "--answer", "shire"],
        ["replay"],
        ["players"],
        ["guess"],
        ["guess", "--all-days"],
    ):
        assert note in run(*command, "--json", stdin=chat).stderr, command


def test_players_up_to_a_day(run):
    assert [(each["player"], each["games"]) for each in ask("players", text=EXPORT, day=899)] == [("Ann", 1)]
    assert len(json_lines(run("players", "--day", 899, "--json", stdin=EXPORT))) == 1
    assert notes_on(EXPORT) and len(rw.players(group="g")) == 2


def timed(*messages):
    return "\n".join(f"[06/12/2023, 07:0{at}:00] {name}: {text}" for at, (name, text) in enumerate(messages))


@pytest.mark.parametrize(
    "chat",
    [
        timed(("Susan", post(900, OTHER)), ("Susan", post(900, THIRD)), ("Mum", post(900))),
        timed(("Susan", post(900, OTHER)), ("Susan", post(900, THIRD)), ("Mum", "Wordle 900 2/6")),
        timed(("Susan", post(900, OTHER)), ("Mum", post(900)), ("Mum", post(900, OTHER))),
    ],
)
def test_a_merge_keeps_the_game_of_the_second_name_whatever_is_read_again(tmp_path, chat):
    group = add(chat)
    before = group.export()
    group.merge_players("Susan", "Mum")
    after = group.export()
    add(chat)
    restored(tmp_path, before)
    assert scores() == {"Mum": {900: "2"}}
    for name, backups in {"a": (before, after), "b": (after, before)}.items():
        assert [restored(tmp_path, each, name) for each in backups][-1].players == {"Mum": 1}
        assert rw.find_group(name).games_on(900)[0].score == 2


@pytest.mark.parametrize(
    ("mend", "left"), [({}, [BOB]), ({"to_player": "Cy"}, [ANN._replace(player="Cy"), BOB])]
)
def test_a_correction_holds_under_a_name_that_is_merged_later(mend, left):
    group = add([ANN, BOB])
    group.correct_share(900, "Ann", **mend) if mend else group.remove_share(900, "Ann")
    add([ANN._replace(player="Mum"), BOB]).merge_players("Mum", "Ann")
    assert stored() == left


def test_a_reply_says_all_that_a_correction_did(tmp_path, run):
    group = add([ANN, ANN._replace(rows=BOB.rows)])
    restored(tmp_path, group.export(), "copy")
    assert "their other grid of that day counts" in group.correct_share(900, "Ann", to_player="")
    assert (
        "'Annn' is a new player"
        in run("group", "correct", group.name, "-d", 899, "--player", "Annn", "--score", 3).stderr
    )
    assert "changed 1 of the group's" in restored(tmp_path, group.export(), "copy").changes()[0].description


@pytest.mark.parametrize("chat", ["Ann: Wordle 900 3/6\nBob: Wordle 900 4/6 ugh", "Bob: Wordle 900 4/6 ugh"])
@pytest.mark.parametrize("flags", [[], ["-g", "g"]])
def test_talk_is_pointed_out_where_there_is_no_verdict(run, chat, flags):
    assert "'Bob' wrote 4/6" in refusal(run("guess", *flags, stdin=chat))


def test_the_track_record_follows_a_forgotten_player():
    rw.guess(messages(last=FIRST + 1), group="g")
    rw.find_group("g").forget_player("p1")
    assert rw.history("g").days[-1]["grids"] == 2
