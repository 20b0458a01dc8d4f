"""Every way to a verdict knows the same things."""

import ast
import re
from pathlib import Path
from typing import get_args

import pytest
from chats import FIRST, messages, simulated_chat
from helpers import json_lines, post, refusal, simulated
from servers import http_server

import reverse_wordle as rw
from harvest.days import NYT
from harvest.errors import Note, Topic
from reverse_wordle.archive.store import Entry, open_archive
from reverse_wordle.cli import advice
from reverse_wordle.daily import harvesting
from reverse_wordle.engine.model import prior

TODAY = NYT.today()


def test_a_file_knows_the_recorded_answers_of_earlier_days_alone():
    before = rw.guess(post(1200))
    rw.record_answer(1200, before.word)
    rw.record_answer(1201, before.candidates[1].word)
    assert rw.guess(post(1200)) == before
    rw.record_answer(1199, before.word)
    assert rw.guess(post(1200)).probabilities()[before.word] < before.confidence / 5
    assert rw.guess_all([post(1200), post(1300)])[0].word != before.word


def test_a_damaged_archive_does_not_stop_a_file(home):
    (home / "archive.sqlite").write_bytes(b"not an archive" * 100)
    verdict = rw.guess(post(600))
    assert verdict.candidates and "Recorded answers were not used" in verdict.notes[0]


def test_the_stop_rule_and_evaluation_know_them_too(run, home, tmp_path):
    posts = simulated("cabin", 5)
    verdict = rw.guess(posts)
    (tmp_path / "answers").write_text(f"600 {verdict.word}")
    evaluate = "evaluate", "--answers", "answers", "--sizes", 5, "--json"
    with open_archive(home / "archive.sqlite", writing=True) as archive:
        archive.add(Entry(each, "x", str(at), None) for at, each in enumerate(rw.read(posts).shares))

        def outcomes():
            error = json_lines(run(*evaluate, stdin="\n".join(posts)))[0]["calibration_error"]
            return harvesting._is_sure(archive, 600, verdict.confidence - 0.001), error

        assert outcomes() == (True, pytest.approx(1 - verdict.confidence, abs=0.001))
        rw.record_answer(599, verdict.word)
        is_sure, error = outcomes()
        assert not is_sure and error != pytest.approx(1 - verdict.confidence, abs=0.001)


def test_replay_takes_the_recorded_answer():
    text = f"a: {post(899)}\na: {post(900)}"
    assert rw.replay(text)[0].answer != "shire"
    rw.record_answer(900, "shire")
    for found in [rw.replay(text), rw.replay(text, group="g"), rw.replay(text, all_days=True)]:
        assert (found[-1].answer, found[-1].answer_probability) == ("shire", None)
    assert rw.replay(text, answer="spire")[0].answer == "spire"


def test_the_assistant_plays_today_and_knows_past_answers(run):
    played = "--played", "shine=gggbg"  # shire was the answer of day 212
    (advice,) = json_lines(run("assist", *played, "--json"))
    assert [advice] == json_lines(run("assist", *played, "--day", "today", "--json"))
    assert advice["day"] == TODAY and advice["used_before"] == ["shire"]
    shown = run("assist", *played).stdout
    assert (
        "less likely: shire" in shown and f"Wordle {TODAY:,}" in shown and "without friends' grids" in shown
    )
    assert json_lines(run("assist", *played, "--no-history", "--json"))[0]["used_before"] == []
    assert json_lines(run("assist", *played, "--day", 212, "--json"))[0]["used_before"] == []
    assert rw.assist(day=1500).probabilities()["shire"] < rw.assist(day=212).probabilities()["shire"] / 10
    rw.record_answer("yesterday", "shive")
    assert "shive" in rw.assist([("shine", "gggbg")]).used_before


def test_the_assistant_takes_no_old_day_for_today(run):
    rw.guess(messages(last=FIRST + 1), group="g")
    alone = run("assist", "-g", "g", "--json")
    assert json_lines(alone)[0] | {"notes": []} == json_lines(run("assist", "--json"))[0]
    assert "no grids of today" in alone.stderr
    rw.guess(f"Mum: {post(TODAY)}\nEast: {post(TODAY + 1)}", group="g")
    assert rw.assist(group="g").basis.endswith(f"({NYT.date_of(TODAY)}), with 1 grid of 'Mum'.")
    assert "none for day 5" in refusal(run("assist", "-g", "g", "--day", 5))


def test_an_early_grid_of_tomorrow_does_not_take_over(run):
    early = f"East: {post(TODAY + 1)}"
    chat = f"Mum: {post(TODAY - 1)}\nMum: {post(TODAY)}\n{early}"
    assert rw.guess(chat).day == rw.guess(chat, group="g").day == rw.guess(early, group="g").day == TODAY
    assert rw.guess([post(TODAY - 1)] * 3 + [post(TODAY)]).day == rw.guess(group="g").day == TODAY
    assert rw.guess(early).day == TODAY + 1 and rw.guess([post(600)] * 11 + [post(TODAY)]).day == 600
    for flags in (["--hint", 1], ["--check", "shire"]):
        assert f"Wordle {TODAY:,}" in run("guess", *flags, stdin=chat).stdout


def test_a_file_and_a_group_agree():
    text = messages(last=FIRST + 5)
    rw.record_answer(FIRST + 2, simulated_chat()[1][FIRST + 2])
    assert rw.guess(text).candidates == rw.guess(text, group="g").candidates
    assert rw.players(text) == rw.players(group="g") and rw.replay(text) == rw.replay(group="g")


def test_many_unknown_answers_are_mentioned_once_and_can_be_fetched(run, monkeypatch):
    monkeypatch.setattr(prior, "LAST_BUNDLED_DAY", TODAY - 101)
    assert "--nyt" not in run("guess", stdin=post(TODAY)).stderr
    monkeypatch.setattr(prior, "LAST_BUNDLED_DAY", TODAY - 110)
    posts = f"{post(TODAY - 1)}\n{post(TODAY)}"
    assert run("guess", "--all-days", stdin=posts).stderr.count("reverse-wordle answer --nyt") == 1
    assert "--nyt" not in run("guess", "--no-history", stdin=posts).stderr
    with http_server(lambda asked: (200, {"solution": "cabin", "print_date": asked.path[-15:-5]}, {})) as nyt:
        assert run("answer", "--nyt", REVERSE_WORDLE_NYT_BASE_URL=nyt.url).returncode == 0
    assert 107 < len(nyt.requests) < 110 and "--nyt" not in run("guess", stdin=posts).stderr


def test_the_library_names_no_flags_and_the_command_line_has_advice_for_every_topic():
    root = Path(rw.__file__).parents[1]
    for path in [*root.glob("harvest/**/*.py"), *root.glob("reverse_wordle/**/*.py")]:
        if "cli" in path.parts or path.name == "schedules.py":
            continue
        nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
        docstrings = {id(node.value) for node in nodes if isinstance(node, ast.Expr)}
        for node in nodes:
            if isinstance(node, ast.Constant) and id(node) not in docstrings:
                assert not re.search(r"(^|\s)--[a-z]{3}", str(node.value)), (path, node.value)
    need_none = {
        "backup",
        "changed",
        "near name",
        "no group",
        "other group",
        "outdated",
        "scores alone",
    }
    assert set(get_args(Topic)) - set(advice._ADVICE) == need_none
    assert advice.with_advice(Note("Odd.", "forgotten", group="a b", player="c")).endswith("remember 'a b' c")
