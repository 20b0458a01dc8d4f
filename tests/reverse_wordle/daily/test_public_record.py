"""The page that anybody may see."""

import hashlib
import re
from datetime import UTC, datetime, time

import pytest
from helpers import json_lines, refusal, simulated
from servers import http_server, mastodon_timeline, nyt_answers

import reverse_wordle
from harvest.days import NYT
from reverse_wordle.archive.store import open_archive

PLAYED = {900: "cabin", 901: "moist", 902: "fjord", 903: "lymph"}


def posts(day, word):
    return [f"my own remark\n{text.replace('[simulated]', '')}" for text in simulated(word, 25, day)]


@pytest.fixture
def daily(run, time_machine, tmp_path):
    """One morning's run. Returns its result and its page."""
    with http_server(nyt_answers(PLAYED | {901: "hoist"})) as nyt:

        def daily(day, texts=None):
            time_machine.move_to(datetime.combine(NYT.date_of(day), time(7), UTC))
            with http_server(
                mastodon_timeline(day, posts(day, PLAYED[day]) if texts is None else texts)
            ) as source:
                flags = "--day", day, "--source", "mastodon", "--base-url", source.url, "--publish", "a/b"
                result = run(
                    "daily", *flags, REVERSE_WORDLE_NYT_BASE_URL=nyt.url, REVERSE_WORDLE_NYT_FETCH=""
                )
            return result, (tmp_path / "a/b/index.html").read_text(encoding="utf-8")

        daily.nyt = nyt
        yield daily


def test_a_word_is_sealed_until_its_day_is_over_everywhere(daily, run, home):
    pages = {day: daily(day)[1] for day in PLAYED}
    for day, page in pages.items():
        assert [word in page.lower() for word in PLAYED.values()] == [each < day - 1 for each in PLAYED]
        assert not re.search(r"<script|remark|user\d|p-[0-9a-f]{16}|https?:", page)
    (seal,), (proof,) = re.findall(r"<code>(\w+)<", pages[900]), re.findall(r"900:cabin:\w+", pages[902])
    assert hashlib.sha256(proof.encode()).hexdigest().startswith(seal)
    for part in (
        "✓ Right",
        "✗ It was HOIST",
        "<strong>1</strong> right, of 2 days",
        "<circle",
        "Before any grid",
    ):
        assert part in pages[903]
    assert len(daily.nyt.requests) == 2
    assert [each.get("right") for each in json_lines(run("history", "--json"))] == [True, False, None, None]
    with open_archive(home / "archive.sqlite") as archive:
        assert archive.answers() == {}  # those are the ones that the user entered
    assert reverse_wordle.public_record() == pages[903]
    assert "cabin" not in reverse_wordle.public_record(no_spoilers=True).lower()


def test_the_page_is_written_without_a_verdict_and_without_the_nyt(daily):
    daily(900)
    daily.nyt.faults = [(403, "", {})] * 2
    result, page = daily(902, [])
    assert result.returncode == 1 and "900:cabin:" in page and "Not checked" in page
    result, page = daily(902)
    assert result.returncode == 0 and "Some past answers were not fetched" in result.stderr
    result, page = daily(902)
    assert result.returncode == 0 and "✓ Right" in page


def test_a_groups_page_names_nobody_and_keeps_no_story(run, tmp_path, home):
    chat = "\n".join(f"Player{at}: {text}" for at, text in enumerate(simulated("cabin", 6, 900)))
    reverse_wordle.guess(chat, group="family")
    assert run("history", "--group", "family", "--html", "page.html", "--reveal").returncode == 0
    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    assert page.count('class="board"') == 6 and not re.search("Player|family|SHA-256", page)
    assert "our guesses" not in page and not re.search(
        r'class="[gyb]">\w', page.partition('class="board"')[2]
    )
    assert b"Before any grid" not in (home / "archive.sqlite").read_bytes()
    assert "nowhere" in refusal(run("history", "--group", "family", "--html", "nowhere/page.html"))
