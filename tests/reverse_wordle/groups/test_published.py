"""Past answers that arrive by themselves."""

from datetime import UTC, datetime, time

import pytest
from chats import FIRST, LAST, OPENERS, messages, simulated_chat
from helpers import post, refusal
from servers import http_server, nyt_answers

import reverse_wordle as rw
from harvest.days import NYT
from reverse_wordle.engine.model.prior import LAST_BUNDLED_DAY
from reverse_wordle.groups import published
from reverse_wordle.groups.knowledge import answers_of

ANSWERS = simulated_chat()[1]


@pytest.fixture
def nyt(monkeypatch):
    with http_server(nyt_answers(dict.fromkeys(range(3000), "moist") | ANSWERS)) as server:
        monkeypatch.setenv("REVERSE_WORDLE_NYT_BASE_URL", server.url)
        monkeypatch.delenv("REVERSE_WORDLE_NYT_FETCH")
        yield server


def morning_of(day, time_machine):
    time_machine.move_to(datetime.combine(NYT.date_of(day), time(7), UTC))


def table(answers):
    return "day,answer\n" + "".join(f"{day},{word}\n" for day, word in answers.items())


def test_the_daily_run_fetches_days_that_are_over_and_only_once(nyt, run, time_machine):
    morning_of(LAST, time_machine)
    rw.guess(messages(LAST - 5), group="family")
    assert run("daily", "--group", "family").returncode == 0
    over = range(LAST - 5, LAST - 1)  # yesterday is still being played somewhere
    assert answers_of(rw.find_group("family")) == {day: ANSWERS[day] for day in over}
    assert rw.history("family").checked == len(over)
    assert run("daily", "--group", "family").returncode == 0 and len(nyt.requests) == len(over)


def test_the_days_since_the_bundled_table_are_fetched_unless_a_setting_forbids_it(nyt, home, time_machine):
    morning_of(LAST_BUNDLED_DAY + 5, time_machine)
    (home / "config.toml").write_text("[nyt]\nfetch = false")
    assert published.keep_up() == [] and not nyt.requests
    (home / "config.toml").unlink()
    assert published.keep_up() == [] and len(nyt.requests) == 3


def test_a_published_answer_helps_later_days_and_never_its_own():
    before = {day: rw.guess(messages(LAST - 1), day=day).probabilities() for day in (LAST - 1, LAST)}
    published.take_file(table({day: ANSWERS[day] for day in before}))
    assert rw.guess(messages(LAST - 1), day=LAST - 1).probabilities() == before[LAST - 1]
    assert rw.guess(messages(LAST - 1), day=LAST).probabilities() != before[LAST]


def test_neither_an_entered_word_nor_the_grids_are_overruled():
    rw.guess(f"a: {post(FIRST, 'ggggb ggggg')}\na: {post(FIRST + 1, 'yyyyy ggggg')}", group="family")
    rw.record_answer(FIRST, "cabin", force=True)
    published.take_file(table({FIRST: "moist", FIRST + 1: "fuzzy", FIRST + 2: "shire", NYT.today(): "crane"}))
    assert answers_of(rw.find_group("family")) == {FIRST: "cabin", FIRST + 2: "shire"}
    assert "right" not in rw.history("family").days[-1]


def test_the_record_is_the_same_whether_the_answers_or_the_grids_came_first():
    rw.guess(messages(LAST - 3), group="before")
    published.take_file(table(ANSWERS))
    rw.guess(messages(LAST - 3), group="after")
    assert rw.history("before").checked == rw.history("after").checked == 4


def test_the_sites_file_fills_back_to_day_0_and_a_failure_loses_nothing(
    nyt, run, tmp_path, time_machine, monkeypatch
):
    morning_of(8, time_machine)
    monkeypatch.setattr(published, "_MOST_ASKED", 5)
    command, file = ("answer", "--nyt", "--to", "answers/ours.csv"), tmp_path / "answers/ours.csv"
    assert "Added 4 answers" in run(*command).stdout
    nyt.faults = [(403, "", {})]
    assert "NYT" in refusal(run(*command))
    assert file.read_text() == table(dict.fromkeys(range(3, 7), "moist"))
    assert run(*command).returncode == 0 and file.read_text() == table(dict.fromkeys(range(7), "moist"))


def test_daily_says_what_became_of_a_verdict_whose_answer_was_entered(run):
    rw.standings(messages(LAST - 1), group="family", luck=False)
    rw.record_answer(LAST - 1, ANSWERS[LAST - 1])
    assert "counts in no total" in run("daily", "-g", "family", "--day", LAST - 1).stderr
    assert run("daily", "-g", "family", "--day", LAST).stderr == ""
    rw.record_answer(LAST, ANSWERS[LAST])
    assert "is not stored" in run("daily", "-g", "family", "--day", LAST).stderr
    assert [each["in_totals"] for each in rw.history("family").verdicts] == [False, True]


def test_asking_the_nyt_by_hand_checks_its_word_too(nyt, run):
    rw.guess(f"a: {post(500, 'gyygg ggggg')}", group="family")
    rw.record_answer(501, "cabin")
    assert "Left out the answers of day 500" in run("answer", 500, "--nyt").stderr
    assert "replaced the word which was entered" in run("answer", 501, "--nyt").stderr
    assert answers_of(rw.find_group("family")) == {501: "moist"}


def test_a_nyt_that_has_no_day_at_all_costs_a_note(nyt):
    nyt.faults = [(404, "", {})] * 400
    assert "address may have changed" in str(published.keep_up()[0])


def test_a_public_record_tells_neither_openers_nor_whether_a_sealed_word_is_right(time_machine):
    morning_of(LAST, time_machine)
    rw.guess(messages(LAST - 9), group="family")
    page = rw.public_record("family")
    assert "leads." in page and not any(word.upper() in page for word in OPENERS.values())
    rw.record_answer(LAST, ANSWERS[LAST])
    assert rw.public_record("family") == page
