"""What is still open follows from the group, whatever the last reply was."""

import base64
import json

import pytest
from grouping import add, stored
from helpers import post, share

import reverse_wordle as rw
from harvest.days import NYT
from reverse_wordle.report import crude
from reverse_wordle.web import routes, routing  # noqa: F401 (it adds the routes)

OTHER, THIRD, FOURTH = "bbbbb gybbb ggggg", "ybbbb bbgbb ggggg", "bbbby bbgbb ggggg"
TODAY = NYT.today()


def ask(route="morning", status=200, **body):
    routing.closed_because.set(None)
    reply = routing.reply_to(f"/api/{route}", json.dumps({"group": "g"} | body))
    assert reply.status == status, reply.text
    return json.loads(reply.text)


def topics(**body):
    return [(each["topic"], each["day"]) for each in ask(**body)["questions"]]


def test_whose_comes_first_and_covers_yesterday_and_tomorrow():
    add([share(TODAY, player="Ann"), share(TODAY - 1, OTHER), share(TODAY + 1, THIRD), share(TODAY - 9)])
    add(f"Ann: {post(TODAY, THIRD)}")
    reply = ask(messages=[post(TODAY), post(TODAY, OTHER)])
    whose = [("whose", day) for day in (TODAY, TODAY + 1, TODAY - 1)]
    assert topics() == [*whose, ("second grid", TODAY), ("tie", TODAY)]
    assert reply["questions"] == ask()["questions"] and len({each["id"] for each in reply["questions"]}) == 5
    assert [each["rows"] for each in reply["questions"]][::4] == [OTHER.split(), ["bybbg", "ggggg"]]
    assert topics(day=TODAY - 9)[0] == ("whose", TODAY - 9)


def test_an_overlap_of_several_grids_is_no_tie():
    add([share(900, player="Ann"), share(900, OTHER, player="Bob")])
    assert topics(messages=[post(900), post(900, OTHER), post(900, THIRD)]) == [("whose", 900)]


def test_a_grid_that_equals_an_unnamed_one_is_asked_about_once_that_is_named():
    add([share(900)])
    whose, tie = ask(text=post(900))["questions"]
    assert "Named a grid" in ask("group/correct", day=900, id=whose["share"], to_player="Ann")["notes"][0]
    assert [(each["id"], each["player"]) for each in ask()["questions"]] == [(tie["id"], "Ann")]
    ask("group/correct", day=900, id=tie["share"], also="Bob")
    assert stored() == [share(900, player="Ann"), share(900, player="Bob")]
    assert "tie" not in [topic for topic, _ in topics()]


def test_answering_one_question_leaves_the_others():
    add([share(900, player="Mum"), share(900, OTHER, player="Dad")])
    first, second = ask(text=f"Susan: {post(900)}\nPeter: {post(900, OTHER)}")["questions"]
    assert [(each["other"], each["into"]) for each in (first, second)] == [("Susan", "Mum"), ("Peter", "Dad")]
    ask("group/merge", player="Susan", to_player="Mum")
    assert ask()["questions"] == [second]
    ask("group/merge", player="Peter", to_player="Dad")
    first, second = ask(text=f"Mum: {post(900, THIRD)}\nDad: {post(900, FOURTH)}")["questions"]
    ask("group/correct", day=900, id=first["share"], grid=first["grid"])
    assert ask()["questions"] == [second]


def test_each_kind_is_dismissed_for_good_and_that_is_undone(tmp_path):
    chat = f"Mum: {post(900)}\nMum: {post(900, THIRD)}\nMumm: {post(899)}\nBob: Wordle 900 1/6 I wish"
    chat += "\nCy: Wordle 900 3/6\nCy: Wordle 900 4/6"
    group = add(chat)
    every = ask(messages=[post(900), post(900, OTHER)])["questions"]
    assert {each["topic"] for each in every} == {
        "whose",
        "merge",
        "second grid",
        "second score",
        "tie",
        "talk",
    }
    games = stored()
    for done, each in enumerate(every, 1):
        ask("group/dismiss", questions=[each["id"]])
        assert ask()["questions"] == every[done:]
    assert ask(text=chat)["questions"] == [] and stored() == games
    assert "settled" in ask("group/dismiss", 400, questions=[every[0]["id"]])["error"]
    (tmp_path / "g.json").write_text(group.export())
    assert topics(group=rw.import_group(tmp_path / "g.json", name="copy").name) == []
    for _ in every:
        group.undo()
    assert ask()["questions"] == every


def test_an_answer_to_a_stale_question_changes_nothing():
    (number,) = add([share(900)]).games_of(900)
    which = {"day": 900, "id": number, "shown": {"player": None, "rows": ["bybbg", "ggggg"]}}
    ask("group/correct", **which, to_player="Ann")
    for route, more in [("correct", {"to_player": "Bob"}), ("remove", {})]:
        assert "the share of 'Ann'" in ask(f"group/{route}", 400, **which, **more)["error"]
    assert stored() == [share(900, player="Ann")]


def test_yesterdays_word_is_offered_once_that_day_is_over_for_the_user():
    word = rw.guess([share(TODAY - 1, player="Ann")], group="g").word
    assert ask(date=str(NYT.date_of(TODAY - 1)))["yesterday"] is None
    assert ask()["yesterday"] == {"day": TODAY - 1, "word": word}
    rw.record_answer(TODAY - 1, word)
    assert ask()["yesterday"] is None


def test_a_day_is_given_to_one_text_alone():
    texts = [post(899), post(900), {"text": post(None, OTHER), "of_day": 899}, post(None, THIRD)]
    reply = ask(group=None, messages=texts, of_day="", day=899)
    assert (reply["grids"], reply["skipped"]["no day"]) == (2, 1)


@pytest.mark.parametrize(
    ("theirs", "is_another"),
    [
        ([share(900, OTHER, player="Mum")], True),
        ([share(901, player="Mum"), share(901, OTHER, player="Zoe")], True),
        ([share(900, player="Susan"), share(901, player="Zoe")], False),
        ([share(901, player="mum")], False),
    ],
)
def test_another_group_of_the_same_name_is_not_mixed_in_unasked(theirs, is_another):
    backup = base64.b64encode(add(theirs).export().encode()).decode()
    rw.find_group("g").delete()
    add([share(900, player="Mum")])
    reply = ask("group/import", 400 if is_another else 200, group=None, file=backup, checks_group=True)
    assert (reply.get("topic") == "other group") == is_another == (len(stored()) == 1)


def test_replacing_a_grid_leaves_the_question_of_its_copy():
    add(f"Dad: {post(900)}\nDad: {post(900, OTHER)}")
    second, tie = ask(text=post(900))["questions"]
    ask("group/correct", day=900, id=second["share"], grid=second["grid"])
    (left,) = ask()["questions"]
    assert (left["id"], left["share"]) == (tie["id"], None)
    ask("group/correct", day=900, player="Mum", grid=left["grid"])
    assert set(stored()) == {share(900, OTHER, player="Dad"), share(900, player="Mum")} and not topics()


def test_tapping_a_masked_word_answers_about_that_word(monkeypatch):
    add([share(900, player="Ann")])
    last = rw.guess(group="g").story[-1].leaders[-1].word
    monkeypatch.setattr(crude, "_crude_words", lambda game: {last})
    why = ask(reveal=True, why=f"{last[0]}****", why_step=1)["why"]
    assert why["heading"] == f"Why not {last[0].upper()}****?"
    assert why["probability"] == rw.guess(group="g").why(last).probability
