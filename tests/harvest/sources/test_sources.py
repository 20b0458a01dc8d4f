import gzip
import json
import logging
import socket
import time
from datetime import UTC, datetime

import pytest
from helpers import post
from servers import (
    DROP,
    HANG,
    bluesky_search,
    http_server,
    iso,
    jetstream_server,
    mastodon_timeline,
    status,
    x_search,
)

from harvest.days import NYT
from harvest.errors import InputError
from harvest.settings import Settings
from harvest.sources import open_clients
from harvest.sources.http import Unanswered, new_session
from reverse_wordle.archive.store import open_archive
from reverse_wordle.daily.harvesting import collect

DAY = 1234
TEXTS = [f"a & b\n{post(DAY)}"] * 90
SETTINGS = Settings.model_construct(
    timeout=0.5,
    x_bearer_token="x-secret",
    x_daily_cap=5000,
    bluesky_handle="a.test",
    bluesky_app_password="bsky-secret",
)
SERVICES = {"x": x_search, "bluesky": bluesky_search, "mastodon": mastodon_timeline}
each_service = pytest.mark.parametrize("name", SERVICES)


@pytest.fixture(autouse=True)
def quick_archive_search(monkeypatch):
    monkeypatch.setattr("harvest.sources.x._FULL_ARCHIVE_PAUSE", 0)


@pytest.fixture
def archive(tmp_path):
    with open_archive(tmp_path / "archive.sqlite", writing=True) as opened:
        yield opened


@pytest.fixture
def harvest(archive):
    def harvest(name, server, day=DAY, max_posts=5000, file=None, **settings):
        (source,) = open_clients(
            name, SETTINGS.model_copy(update=settings), archive.game, archive, server and server.url, file
        )
        return collect(source, archive, day, max_posts=max_posts, seconds=30, is_enough=lambda: False)

    return harvest


@each_service
def test_paging_and_harvesting_twice(name, harvest, tmp_path, caplog):
    caplog.set_level(logging.DEBUG)
    with http_server(SERVICES[name](DAY, TEXTS)) as server:
        first, second = harvest(name, server), harvest(name, server)
    assert (first.added, first.error, second.added, second.error) == (90, None, 0, None)
    stored = (tmp_path / "archive.sqlite").read_bytes()
    assert b"secret" not in stored and b"user1" not in stored and b"a & b" not in stored
    assert "secret" not in caplog.text


@each_service
def test_real_posts(name, harvest, archive, real_data):
    with gzip.open(real_data / "tweets-raw.jsonl.gz", "rt", encoding="utf-8") as lines:
        texts = [json.loads(line)["text"] for line in lines][:600]
    with http_server(SERVICES[name](317, texts)) as server:
        report = harvest(name, server, 317)
    assert report.skipped["other game"] > 150 and report.skipped["out of time"] > 10
    assert archive.counts()[317] == pytest.approx(sum("Wordle 317 " in text for text in texts), rel=0.05)


@each_service
@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ((503, "<html>", {}), "is failing (HTTP 503)"),
        ((200, "<html>", {}), "not the JSON expected"),
        ((200, "{", {"Content-Length": 99}), "could not be reached"),
        ((403, "<html>secret</html>", {}), "HTTP 403"),
        ((401, {"error": "secret"}, {}), "HTTP 401"),
        ((302, "", {"Location": "/elsewhere"}), "redirects"),
        ((429, {}, {"Retry-After": 900}), "Try again in 15 minutes"),
        (HANG, "did not answer in time"),
    ],
)
@pytest.mark.slow
def test_a_fault_keeps_what_came_before_and_the_next_run_resumes(name, fault, message, harvest):
    with http_server(SERVICES[name](DAY, TEXTS)) as server:
        server.faults = [None] * (2 if name == "bluesky" else 1) + [fault] * 10
        first = harvest(name, server)
        assert message in first.error and "secret" not in first.error
        assert len(server.faults) >= 7
        server.faults = []
        second = harvest(name, server)
    assert first.added > 0 and first.posts + second.posts == first.added + second.added == 90


@each_service
def test_rate_limits_are_waited_out(name, harvest, monkeypatch):
    waits, reset = [], time.time() + 40
    headers = {
        "x": {"x-rate-limit-reset": int(reset)},
        "bluesky": {"RateLimit-Reset": int(reset)},
        "mastodon": {
            "X-RateLimit-Reset": datetime.fromtimestamp(reset, UTC).strftime("%Y-%m-%dT%H:%M:%S.%fZ")
        },
    }
    monkeypatch.setattr(time, "sleep", waits.append)
    with http_server(SERVICES[name](DAY, TEXTS)) as server:
        server.faults = [(429, {}, headers[name]), (500, "", {})]
        assert harvest(name, server).added == 90
    assert 20 < max(waits) <= 41


@each_service
def test_a_repeated_cursor_ends_the_run(name, harvest):
    reply = SERVICES[name](DAY, TEXTS)

    def first_page_always(request):
        query = {
            key: value
            for key, value in request.query.items()
            if key not in ("next_token", "cursor", "max_id")
        }
        return reply(request._replace(query=query))

    with http_server(first_page_always) as server:
        assert harvest(name, server).error is None
    assert len(server.requests) <= 3 + 3 * (name == "bluesky")  # which has three more spellings


@each_service
def test_a_stale_cursor_starts_over(name, harvest):
    with http_server(SERVICES[name](DAY, TEXTS)) as server:
        first = harvest(name, server, max_posts=1)
        server.faults = [None] * (name == "bluesky") + [(400, {"error": "InvalidRequest"}, {})]
        assert first.added + harvest(name, server).added == 90


def test_x_goes_past_an_empty_page_and_picks_the_endpoint(harvest):
    for day, endpoint in [(DAY, "all"), (NYT.today() - 1, "recent")]:
        with http_server(x_search(day, [post(day)] * 30)) as server:
            server.faults = [(200, {"meta": {"result_count": 0, "next_token": "0"}}, {})]
            assert harvest("x", server, day).added == 30
        assert {request.path for request in server.requests} == {f"/2/tweets/search/{endpoint}"}


def test_the_cap_on_x_holds_across_runs(harvest, archive):
    with http_server(x_search(DAY, TEXTS)) as server:
        first, second = harvest("x", server, x_daily_cap=35), harvest("x", server, x_daily_cap=35)
    assert (first.posts, second.posts, archive.bought_today()) == (35, 0, 35)
    assert "on 35 posts" in first.receipt and "cap is reached" in second.receipt


@pytest.mark.parametrize(
    ("fault", "advice"),
    [
        ((402, {"title": "CreditsDepleted"}, {}), "no credit"),
        ((429, {"type": "x/usage-capped"}, {}), "usage cap"),
    ],
)
def test_x_out_of_money(fault, advice, harvest, archive):
    with http_server(lambda _: fault) as server:
        assert advice in harvest("x", server).error
    assert (len(server.requests), archive.bought_today()) == (1, 0)


def test_bluesky_renews_an_expired_token(harvest):
    with http_server(bluesky_search(DAY, TEXTS)) as server:
        server.faults = [None, None, (400, {"error": "ExpiredToken"}, {})]
        assert harvest("bluesky", server).added == 90
    assert [request.token for request in server.requests[2:5]] == [
        "access-secret",
        "refresh-secret",
        "renewed-secret",
    ]


def test_bluesky_without_a_login_asks_for_one(harvest):
    with http_server(bluesky_search(DAY, TEXTS)) as server:
        report = harvest("bluesky", server, bluesky_app_password="")
    assert report.added == 25 and "app password" in report.error


def test_mastodon_drops_what_is_no_evidence(harvest, archive):
    changes = [
        {"spoiler_text": "Wordle 1,234 2/6", "content": "<p>bybbg<br />ggggg</p>"},
        {"reblog": {"id": "1"}},
        {"account": {"acct": "b", "bot": True}},
        {"created_at": iso(DAY + 9)},
        {"content": post(None)},
        {"content": f"{post(DAY)} [simulated]"},
        {"content": None, "account": 7},
    ]
    statuses = [status(DAY, number, post(DAY)) | change for number, change in enumerate(changes)]
    with http_server(lambda _: (200, [*statuses, None], {})) as server:
        report = harvest("mastodon", server)
    assert (archive.counts(), report.skipped) == (
        {DAY: 1},
        {"repost or bot": 2, "out of time": 1, "no day": 1, "simulated": 1},
    )


def test_mastodon_servers_share_posts_but_not_tokens(archive):
    with (
        http_server(mastodon_timeline(DAY, TEXTS)) as home,
        http_server(mastodon_timeline(DAY, TEXTS)) as other,
    ):
        settings = Settings.model_construct(mastodon_servers=(home.url, other.url), mastodon_token="m-secret")
        for source in open_clients("mastodon", settings, archive.game, archive):
            collect(source, archive, DAY, max_posts=999, seconds=30, is_enough=lambda: False)
    assert (home.requests[0].token, other.requests[0].token, archive.counts()) == ("m-secret", "", {DAY: 90})


def test_jetstream_resumes_a_dropped_stream_and_matches_search(harvest):
    with jetstream_server(DAY, TEXTS, drop_every=25) as server:
        report = harvest("jetstream", server)
    assert (report.added, report.error, len(server.cursors)) == (90, None, 4)
    assert report.receipt == "Covered Nov 04 23:00 to Nov 05 12:00 UTC: 26% of the day's 50 hours so far."
    with http_server(bluesky_search(DAY, TEXTS)) as server:
        assert harvest("bluesky", server).added == 0


def test_a_silent_jetstream(harvest):
    with jetstream_server(DAY, []) as server:
        assert "went silent" in harvest("jetstream", server, timeout=0.3).error
    assert len(server.cursors) == 3


def test_secrets_never_travel_in_the_clear():
    from harvest.sources.http import checked_url

    with pytest.raises(InputError, match="must use https"):
        checked_url("http://service.test", "X", secret=True)


@pytest.mark.parametrize("name", ["bluesky", "mastodon"])
def test_a_reply_that_breaks_off_is_asked_for_again(name, harvest):
    with http_server(SERVICES[name](DAY, TEXTS)) as server:
        server.faults = [None, (200, "{", {"Content-Length": 99})]
        assert harvest(name, server).added == 90


def test_retries_keep_a_secret_path_out_of_the_log(caplog):
    caplog.set_level(logging.DEBUG)
    with http_server(lambda _: (204, "", {})) as server, new_session("The hook", 0.3) as session:
        server.faults = [HANG, (503, "", {})]
        assert session.post(f"{server.url}/secret").status_code == 204
    assert len(server.requests) == 3 and "secret" not in caplog.text


@pytest.mark.parametrize("lost", [DROP, (504, "", {}), (200, "{", {"Content-Length": 99})])
def test_the_cap_on_x_holds_when_replies_are_lost(lost, harvest):
    with http_server(x_search(DAY, TEXTS)) as server:
        server.faults = [lost, None, lost, lost]
        reports = [harvest("x", server, x_daily_cap=55) for _ in range(2)]
    assert sum(int(request.query["max_results"]) for request in server.requests) == 55
    assert reports[0].posts == 20 and "may have cost" in reports[0].receipt


def test_mastodons_token_goes_to_the_default_server(harvest, monkeypatch):
    with http_server(mastodon_timeline(DAY, TEXTS)) as server:
        monkeypatch.setattr("harvest.sources.DEFAULT_MASTODON", server.url)
        harvest("mastodon", None, mastodon_token="m-secret")
    assert server.requests[0].token == "m-secret"


@pytest.mark.parametrize("closed", [(404, {}, {}), (200, [], {})])
def test_a_closed_feed_is_no_quiet_day(closed, harvest):
    with http_server(lambda _: closed) as server:
        assert "MASTODON_TOKEN" in harvest("mastodon", server).error
    with http_server(mastodon_timeline(DAY - 9, TEXTS)) as server:
        assert harvest("mastodon", server).error is None


def test_bluesky_keeps_its_session(harvest, tmp_path):
    file, expired = tmp_path / "session", (400, {"error": "ExpiredToken"}, {})
    with http_server(bluesky_search(DAY, TEXTS[:5])) as server:
        for faults, handle, logins in [
            ([], "a", 1),
            ([], "a", 1),
            ([expired], "a", 1),
            ([expired] * 2, "a", 2),
            ([], "b", 3),
        ]:
            server.faults = faults
            assert harvest("bluesky", server, file=file, bluesky_handle=handle).error is None
            assert sum(request.path.endswith("createSession") for request in server.requests) == logins
    assert file.stat().st_mode & 0o077 == 0 and "bsky-secret" not in file.read_text()


def test_bluesky_finds_an_accounts_own_host(harvest, monkeypatch):
    with http_server(bluesky_search(DAY, TEXTS)) as home:
        record = {"did": "did:plc:abc", "service": [{"id": "#atproto_pds", "serviceEndpoint": home.url}]}
        with http_server(lambda _: (200, record, {})) as public:
            for name in ("MAIN_HOST", "PUBLIC_HOST", "DIRECTORY"):
                monkeypatch.setattr(f"harvest.sources.bluesky.{name}", public.url)
            assert harvest("bluesky", None).added == 90
    assert [request.path for request in public.requests] == [
        "/xrpc/com.atproto.identity.resolveHandle",
        "/did:plc:abc",
    ]


def test_a_handshake_that_times_out_sent_nothing():
    with socket.create_server(("127.0.0.1", 0)) as mute, pytest.raises(InputError) as caught:
        new_session("The hook", 0.1, repeatable=False).post(f"https://127.0.0.1:{mute.getsockname()[1]}")
    assert not isinstance(caught.value, Unanswered)


@pytest.mark.parametrize("status", [200, 400])
def test_x_passes_on_its_reason(status, harvest):
    with http_server(
        lambda _: (status, {"errors": [{"message": "Bad start_time for x-secret"}]}, {})
    ) as server:
        assert harvest("x", server).error.endswith("It says: Bad start_time for …")


def test_a_failing_x_is_given_time_and_costs_nothing(harvest, archive, monkeypatch):
    monkeypatch.setattr(time, "sleep", (pauses := []).append)
    with http_server(lambda _: (500, {}, {})) as server:
        assert "HTTP 500" in harvest("x", server, timeout=15).error
    assert (pauses, archive.bought_today()) == ([1, 2], 0)


def test_bluesky_tries_each_spelling_of_the_day(harvest):
    texts = [post(DAY).replace("1,234", day) for day in ("1,234", "1234", "1.234", "1 234")]
    with http_server(bluesky_search(DAY, texts, is_literal=True)) as server:
        assert harvest("bluesky", server, max_posts=1).added + harvest("bluesky", server).added == 4
