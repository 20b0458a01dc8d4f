import json
import re
import signal
import subprocess
import sys
import time
from datetime import UTC, datetime, timedelta

import numpy as np
import pytest
from helpers import json_lines, post, refusal
from servers import DROP, HANG, bluesky_search, firehose, http_server, mastodon_timeline, x_search

import reverse_wordle
from harvest.days import NYT
from harvest.share import render
from reverse_wordle.archive.store import open_archive
from reverse_wordle.engine.game.words import load_words
from reverse_wordle.engine.model.simulation import played_shares


def texts(day, count=400):
    """Simulated games of one word, standing in for a service's posts."""
    words = load_words()
    return list(map(render, played_shares(words, words.find("cabin"), day, count, np.random.default_rng(0))))


def test_harvest_stops_when_sure_and_guess_reads_the_archive(run):
    with http_server(mastodon_timeline(900, texts(900))) as server:
        for _ in range(2):
            assert (
                run("harvest", "--day", 900, "--source", "mastodon", "--base-url", server.url).returncode == 0
            )
    assert len(server.requests) == 1
    (verdict,) = json_lines(run("guess", "--day", 900, "--json"))
    assert (verdict["source"], verdict["candidates"][0]["word"]) == ("the archive", "cabin")


def test_guess_asks_free_sources_and_pays_only_on_request(run):
    with http_server(x_search(900, texts(900))) as x, http_server(mastodon_timeline(901, texts(901))) as free:
        setup = {"REVERSE_WORDLE_SOURCES": "x,mastodon", "MASTODON_SERVERS": free.url}
        setup |= {"X_BEARER_TOKEN": "x-secret", "REVERSE_WORDLE_X_BASE_URL": x.url}
        assert "No posts" in refusal(run("guess", "--day", 901, "--offline", **setup))
        assert not free.requests
        assert "mastodon" in json_lines(run("guess", "--day", 901, "--json", **setup))[0]["source"]
        assert not x.requests
        paid = run("guess", "--day", 900, "--source", "x", **setup)
    assert "CABIN" in paid.stdout and paid.stderr.index("$0.50") < paid.stderr.index("Spent $")


def test_guess_opens_no_connection_with_nothing_set_up(run):
    with http_server(lambda _: (500, "", {})) as server:
        addresses = {
            f"REVERSE_WORDLE_{name}_BASE_URL": server.url for name in ("MASTODON", "BLUESKY", "JETSTREAM")
        }
        assert "simulated" in run("guess", "--day", 212, **addresses).stdout
    assert not server.requests


def test_one_failing_source_does_not_stop_the_others(run):
    with (
        http_server(bluesky_search(900, [])) as broken,
        http_server(mastodon_timeline(900, texts(900))) as good,
    ):
        setup = {
            "BLUESKY_HANDLE": "a.test",
            "BLUESKY_APP_PASSWORD": "wrong-secret",
            "REVERSE_WORDLE_BLUESKY_BASE_URL": broken.url,
        }
        assert run("harvest", "--day", 900, **setup).returncode == 1
        result = run("harvest", "--day", 900, MASTODON_SERVERS=good.url, **setup)
    assert (
        result.returncode == 0 and "Check BLUESKY_HANDLE" in result.stderr and "secret" not in result.stderr
    )
    assert [line["set_up"] for line in json_lines(run("sources", "--json", **setup))] == [
        True,
        False,
        False,
        False,
    ]


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("name", ["SIGKILL", "SIGINT"])
def test_an_interrupted_harvest_resumes(run, home, name):
    with http_server(mastodon_timeline(900, [post(900)] * 100)) as server:
        server.faults = [None, HANG]
        arguments = [
            "harvest",
            "--day",
            "900",
            "--source",
            "mastodon",
            "--base-url",
            server.url,
            "--until",
            "1",
            "--json",
        ]
        # A job in the background inherits an ignored SIGINT.
        restore = "from signal import *; signal(SIGINT, default_int_handler); import reverse_wordle.__main__"
        with subprocess.Popen([sys.executable, "-c", restore, *arguments], stderr=subprocess.PIPE) as process:
            while len(server.requests) < 2 and process.poll() is None:
                time.sleep(0.02)
            process.send_signal(getattr(signal, name))
            assert b"Traceback" not in process.stderr.read()
        (summary,) = json_lines(run(*arguments))
    assert (summary["shares"], summary["sources"][0]["posts"]) == (100, 60)


def test_daily_hides_the_word_and_posts_once(run):
    with (
        http_server(mastodon_timeline(NYT.today(), texts(NYT.today()))) as source,
        http_server(lambda request: (200, "ok" if "SLACK" in request.path else {"id": "1"}, {})) as hook,
    ):
        setup = {f"REVERSE_WORDLE_{name}_BASE_URL": source.url for name in ("MASTODON", "JETSTREAM")}
        setup |= {
            f"REVERSE_WORDLE_{name}_WEBHOOK": f"{hook.url}/{name}-secret" for name in ("DISCORD", "SLACK")
        }
        hook.faults = [(429, {"retry_after": 0.1}, {}), None, (404, "no_service", {})]
        results = [
            run("daily", **setup),
            run("daily", "--json", **setup),
            run("daily", **setup),
            run("history"),
        ]
        assert [result.returncode for result in results] == [3, 0, 0, 0]
        for result in results:
            assert "cabin" not in (result.stdout + result.stderr).lower() and "secret" not in result.stderr
        assert "CABIN" in run("daily", "--reveal", **setup).stdout
    _, discord, _, slack = (request.body for request in hook.requests)
    assert discord["content"].endswith(" ||CABIN||") and "cabin" not in json.dumps(slack).lower()
    assert [line["word"] for line in json_lines(run("history", "--reveal", "--json"))] == ["cabin"]


def test_daily_without_shares_fails(run):
    with http_server(lambda _: (200, [], {})) as server:
        result = run("daily", "--source", "mastodon", "--base-url", server.url)
    assert result.returncode == 1 and "No verdict" in result.stderr


def test_history_verifies_only_days_that_are_over(run, home):
    with open_archive(home / "archive.sqlite", writing=True) as archive:
        for day, word in [(900, "cabin"), (901, "jumpy"), (NYT.today(), "cabin")]:
            archive.add_verdict(day, word, 0.99, "sure", 30)
    with http_server(
        lambda request: (200, {"solution": "cabin", "print_date": request.path[-15:-5]}, {})
    ) as nyt:
        lines = json_lines(run("history", "--verify", "--json", REVERSE_WORDLE_NYT_BASE_URL=nyt.url))
    assert [line["right"] for line in lines] == [True, False, None]
    assert [request.path for request in nyt.requests] == [
        f"/svc/wordle/v2/{NYT.date_of(day)}.json" for day in (900, 901)
    ]


@pytest.fixture
def hook():
    with http_server(lambda _: (200, {"id": "1"}, {})) as server:
        yield server


def announce(run, hook, count, *flags):
    """With so many of a day's games in a group."""
    reverse_wordle.guess("\n".join(f"p{n}: {text}" for n, text in enumerate(texts(900)[:count])), group="g")
    address = f"{hook.url}/hook?thread_id=7"
    return run(
        "daily",
        "--group",
        "g",
        "--day",
        900,
        *flags,
        REVERSE_WORDLE_DISCORD_WEBHOOK=address,
        REVERSE_WORDLE_TIMEOUT="2",
    ).returncode


def test_the_word_goes_out_once_and_only_when_believed(run, hook):
    assert [announce(run, hook, count) for count in (1, 1, 30, 31)] == [0] * 4
    assert ["CABIN" in each.body["content"] for each in hook.requests] == [False, True]
    assert "||" not in hook.requests[0].body["content"]
    assert hook.requests[1].query == {"thread_id": "7", "wait": "true"}
    assert re.fullmatch(r"DiscordBot \(https://\S+, [\d.]+\)", hook.requests[1].agent)


@pytest.mark.parametrize(
    ("faults", "requests"),
    [
        ([DROP], 1),
        ([(504, "", {})], 1),
        ([(502, "", {})], 1),
        ([(400, {}, {})], 2),
        ([(200, "<html>", {})], 2),
        ([(503, "", {})] * 3, 4),
    ],
)
def test_only_a_post_that_surely_did_not_arrive_is_sent_again(run, hook, faults, requests):
    hook.faults = faults
    assert [announce(run, hook, 30) for _ in range(2)] == [3, 0]
    assert len(hook.requests) == requests


def test_an_answer_that_an_older_release_announced_stays_announced(run, home, hook):
    with open_archive(home / "archive.sqlite", writing=True) as archive:
        archive.claim_announcement(900, "Discord")
    with http_server(mastodon_timeline(900, texts(900))) as source:
        flags = ["--day", 900, "--source", "mastodon", "--base-url", source.url]
        assert run("daily", *flags, REVERSE_WORDLE_DISCORD_WEBHOOK=hook.url).returncode == 0
    assert not hook.requests


def test_one_source_may_be_named_twice(run):
    with http_server(mastodon_timeline(900, [post(900)])) as server:
        flags = ["--source", "mastodon, mastodon", "--base-url", server.url, "--until", 1]
        assert run("harvest", "--day", 900, *flags).returncode == 0


def test_a_first_run_looks_back_until_it_is_sure_and_a_failed_host_has_a_stand_in(run, time_machine):
    time_machine.move_to(
        noon := datetime.combine(NYT.date_of(900), datetime.min.time(), UTC) + timedelta(hours=12)
    )
    events = {noon - timedelta(hours=5, seconds=at + 1): text for at, text in enumerate(texts(900, 60))}
    with firehose(events) as good, http_server(lambda _: (503, "", {})) as bad:
        flags = "--day", 900, "--source", "jetstream", "--base-url", f"{bad.url},{good.url}"
        assert "CABIN" in run("daily", "--reveal", *flags).stdout
        hours = [round((noon.timestamp() - cursor / 1e6) / 3600) for cursor in good.cursors]
        assert (hours, len(bad.requests)) == ([1, 2, 3, 4, 5, 6], 1)
        run("harvest", *flags, "--until", 1, "--max-posts", 60)
        hours = [round((noon.timestamp() - cursor / 1e6) / 3600) for cursor in good.cursors[6:]]
        assert hours == [0, 6]  # it goes on at both ends
