import pytest
from chats import FIRST, messages, simulated_chat
from helpers import json_lines, post, refusal, simulated
from servers import http_server

import reverse_wordle as rw
from harvest.days import NYT
from harvest.games import ENGLISH
from reverse_wordle.archive.store import open_archive
from reverse_wordle.engine.model import prior
from reverse_wordle.groups.storage import group_for
from reverse_wordle.system.paths import bundled

NAME = "[a](b)|<i>$x^$"


@pytest.fixture
def record(home):
    with open_archive(home / "archive.sqlite", writing=True) as archive:
        group, _ = group_for(archive, NAME, ENGLISH)
        for day, word, probability, grids in [
            (1, "wrong", 0.3, 1),
            (1, "right", 0.95, 3),
            (1, "right", 0.999, 9),
            (2, "right", 0.93, 5),
            (3, "wrong", 0.91, 2),
            (4, "right", 0.4, 2),
            (5, "later", 0.6, 2),
        ]:
            group.add_verdict(day, word, probability, "likely", grids)
    for day in range(1, 5):
        rw.record_answer(day, "right")


def test_totals(run, record):
    assert json_lines(run("history", "-g", NAME, "--totals", "--json")) == [
        {
            **{"days": 5, "checked": 4, "right": 3, "streak": 1, "best_streak": 2, "grids_needed": 4},
            "bands": [
                {"least": 0, "verdicts": 1, "stated": 0.4, "right": 1},
                {"least": 0.9, "verdicts": 2, "stated": 0.92, "right": 0.5},
                {"least": 0.99, "verdicts": 1, "stated": 0.999, "right": 1},
            ],
        }
    ]
    assert [line.get("right") for line in json_lines(run("history", "-g", NAME, "--json"))] == [
        True,
        True,
        False,
        True,
        None,
    ]
    assert len(json_lines(run("history", "-g", NAME, "--all", "--json"))) == 7


def test_as_a_table_markdown_and_a_plot(run, record, tmp_path):
    assert "Right on 3 of 4 days (75%)" in run("history", "-g", NAME, "--plot", "record.png").stdout
    assert (tmp_path / "record.png").read_bytes().startswith(b"\x89PNG")
    lines = run("history", "-g", NAME, "--markdown").stdout.splitlines()
    assert lines[0] == r"## The group \[a\]\(b\)\|\<i\>\$x^\$" and lines[3].startswith("| --- |")
    assert "wrong" not in run("history", "-g", NAME, "--no-spoilers", "--all").stdout


def test_verdicts_are_appended():
    posts = simulated("cabin", 4)
    for count in (2, 2, 4):
        rw.guess(posts[:count], group="g")
    rw.guess(group="g", played=[("crane", "gbyyb")])
    assert [verdict["grids"] for verdict in rw.history("g").verdicts] == [2, 4]


@pytest.mark.parametrize(
    "options",
    [
        {"prior": "uniform"},
        {"history": False},
        {"words": "original"},
        {"model": bundled("model.npz")},
        {"openers": {"a": "crane"}},
        {"answers": {1: "shire"}},
    ],
)
def test_only_default_runs_are_recorded(options):
    rw.guess(f"a: {post(899)}\na: {post(900)}", group="g", **options)
    assert rw.history("g").verdicts == []


def test_neither_looking_nor_a_run_after_the_answer_changes_the_record(run):
    rw.guess(messages(last=FIRST + 2), group="g")
    for day in (FIRST, FIRST + 2):
        rw.record_answer(day, simulated_chat()[1][day])
    before = rw.history("g").verdicts
    for command in ["guess", "guess --day 901", "guess --hint 1", "guess --all-days", "replay", "players"]:
        assert run(*command.split(), "-g", "g").returncode == 0
    assert rw.guess(f"late: {post(FIRST + 2, 'bbbbb ggggg')}", group="g").grids == 4
    assert run("daily", "-g", "g", "--day", FIRST + 2).returncode == 0
    assert rw.history("g").verdicts == before


def test_an_import_gives_earlier_days_a_record_that_is_marked(run):
    rw.record_answer(FIRST, "fuzzy", force=True)
    rw.guess(messages(last=FIRST + 3), group="g")
    for day in range(FIRST + 1, FIRST + 4):
        rw.record_answer(day, simulated_chat()[1][day])
    record = rw.history("g")
    assert [day["afterwards"] for day in record.days] == [True, True, True, False]
    assert (record.checked, record.days[0]["in_totals"], record.days[0]["right"]) == (3, False, False)
    assert "Worked out afterwards (3 days)" in run("history", "-g", "g").stdout


def test_an_answer_is_checked_forced_corrected_and_forgotten(run):
    rw.guess(f"Mum: {post(900, 'gbggg ggggg')}", group="g")
    assert "no guess gives the row gbggg of 'Mum' in the group 'g'" in refusal(run("answer", 900, "panic"))
    assert "not in the word list" in refusal(run("answer", 900, "zzzzz"))
    assert "Recorded" in run("answer", 900, "panic", "--force").stdout
    assert "Corrected" in run("answer", "2023-12-06", "SHIRE").stdout
    assert rw.history("g").days[0]["answer"] == "shire"
    assert "Forgot" in run("answer", 900, "--forget").stdout and rw.history("g").checked == 0


def test_the_nyt_is_asked_only_for_days_that_are_over_and_lacking(run, monkeypatch):
    monkeypatch.setattr(prior, "LAST_BUNDLED_DAY", NYT.today() - 50)
    rw.guess([post(899), post(900), post(NYT.today())], group="g")
    rw.record_answer(899, "shire")
    with http_server(
        lambda request: (200, {"solution": "cabin", "print_date": request.path[-15:-5]}, {})
    ) as nyt:
        assert "Recorded 1 answer" in run("answer", "--nyt", REVERSE_WORDLE_NYT_BASE_URL=nyt.url).stdout
    assert [request.path for request in nyt.requests] == [f"/svc/wordle/v2/{NYT.date_of(900)}.json"]
    assert rw.record_answer(900, None) == "cabin"
