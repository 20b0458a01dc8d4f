"""The JSON API, through the real server."""

import base64
import json
import urllib.error
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pytest
import requests
from helpers import json_lines, post, refusal, simulated, zipped

import reverse_wordle
from reverse_wordle.web.app import is_our_host
from reverse_wordle.web.routing import MAX_BODY


@pytest.fixture
def ask(site):
    def ask(route, headers=None, **body):
        return requests.post(f"{site.url}api/{route}", json=body, headers=headers, timeout=300)

    return ask


@pytest.fixture
def text():
    return "\n\n".join(simulated("cabin", 12))


@pytest.mark.parametrize(
    ("route", "fields", "flags"),
    [
        ("guess", {"day": 600}, "--day 600"),
        ("guess", {"day": "2023-02-09", "explain": True, "top": 3}, "--explain --top 3"),
        (
            "guess",
            {"method": "eliminate", "frequency_threshold": 1},
            "--method eliminate --frequency-threshold 1",
        ),
        ("guess", {"day": 600, "hint": 2, "check": "cabin"}, "--day 600 --hint 2 --check cabin"),
        ("replay", {"answer": "cabin"}, "--answer cabin"),
    ],
)
def test_replies_are_those_of_the_command(ask, run, text, route, fields, flags):
    day = ["--day", 600] if "day" in fields else []
    printed = json_lines(run(route, *day, *flags.split(), "--json", stdin=text))
    reply = ask(route, text=text, name="stdin", **fields).json()
    assert (reply if route == "replay" else [reply]) == printed


def test_assist(ask, run, text):
    printed = json_lines(run("assist", "--played", "crane=bybbg", "--hard", "--json"))
    assert [ask("assist", played=["crane=bybbg"], hard=True).json()] == printed
    assert ask("assist", text=text).json()["suggestion"] == "cabin"


def test_grids_shows_what_was_skipped_even_when_nothing_is_left(ask):
    odd = post(600, "ggggy ggggg")
    assert ask("grids", text=f"{post(599)}\n{post(600)}\n{post(600)}\n{odd}", limit=1).json() == {
        "day": 600,
        "days": [
            {"day": 599, "date": "2023-02-08", "shares": 1},
            {"day": 600, "date": "2023-02-09", "shares": 2},
        ],
        "grids": 2,
        "shares": [{"day": 600, "rows": ["bybbg", "ggggg"], "hard": False, "player": None}],
        "skipped": {"impossible row": 1, "other day": 1},
        "rejects": [{"reason": "impossible row", "rows": ["ggggy", "ggggg"]}],
    }
    assert ask("grids", text=odd).json()["skipped"] == {"impossible row": 1}


def test_files_are_read_as_saved(ask, text):
    expected = ask("guess", text=text, name="chat").json()
    for content in (text.encode("utf-16"), zipped("posts.txt", text)):
        assert (
            ask("guess", files=[{"name": "chat", "file": base64.b64encode(content).decode()}]).json()
            == expected
        )


def test_half_a_surrogate_pair_in_a_name(ask):
    record = json.dumps({"player": "a\ud83d", "text": post(600)})
    assert ask("grids", text=f"{record}\n{record}").json()["shares"][0]["player"] == "a\ud83d"


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ({}, 400, "text, messages or files"),
        ({"text": ""}, 400, "empty"),
        ({"text": "hello \ud83d"}, 400, "no Wordle grids"),
        ({"text": post(600), "day": "soon"}, 400, "Unknown day"),
        ({"text": post(600), "day": 0}, 400, "none for day 0"),
        ({"text": post(600), "day": True}, 422, "'day'"),
        ({"text": 5}, 422, "'text'"),
        ({"text": post(600), "words": "words.txt"}, 422, "'words'"),
        ({"text": post(600), "no_spoiler": True}, 422, "'no_spoiler'"),
        ({"files": [{"name": "a", "file": "!"}]}, 400, "base64"),
        (
            {"files": [{"name": "a", "file": base64.b64encode(zipped("a.txt", post(600))[:40]).decode()}]},
            400,
            "damaged",
        ),
    ],
)
def test_bad_input_gets_one_line(ask, body, status, cause):
    reply = ask("guess", **body)
    assert reply.status_code == status and cause in reply.json()["error"]


@pytest.mark.parametrize("body", [b"{", b"[]", b"\xff", b"", b"[" * 100_000])
def test_a_body_that_is_no_object(site, body):
    reply = requests.post(
        f"{site.url}api/guess", body, headers={"Content-Type": "application/json"}, timeout=60
    )
    assert reply.status_code in (400, 422) and reply.json()["error"]


def test_other_hosts_and_origins_are_refused(ask, site):
    port = urlsplit(site.url).port
    for headers, status in [
        ({"Host": "example.test"}, 403),
        ({"Origin": "http://example.test"}, 403),
        ({"Origin": "null"}, 403),
        ({"Origin": f"http://127.0.0.1:{port + 1}"}, 403),
        ({"Host": f"localhost:{port}", "Origin": f"http://localhost:{port}"}, 200),
    ]:
        assert ask("grids", headers, text=post(600)).status_code == status


def test_which_hosts_are_ours():
    assert is_our_host("[::1]:80", "127.0.0.1") and is_our_host("192.0.2.1:80", "0.0.0.0")
    assert not is_our_host("192.0.2.1", "127.0.0.1")
    assert not any(is_our_host(name, "0.0.0.0") for name in ["", "127.0.0.1.example.test", "a@localhost"])


@pytest.mark.parametrize("streamed", [False, True])
def test_a_large_body_gets_413(site, streamed):
    body = b" " * (2 * MAX_BODY)
    with pytest.raises(urllib.error.HTTPError) as refused:
        urllib.request.urlopen(f"{site.url}api/guess", iter([body]) if streamed else body, timeout=60)
    assert refused.value.code == 413 and "10 MB" in json.load(refused.value)["error"]


@pytest.mark.slow
def test_twenty_requests_at_once_are_right_and_leave_nothing(ask, site):
    texts = [
        "\n".join(simulated(word, count))
        for word in ("cabin", "shire", "moist", "proxy")
        for count in range(8, 13)
    ]
    with ThreadPoolExecutor(20) as pool:
        replies = list(pool.map(lambda text: ask("guess", text=text).json(), texts))
    assert replies == [reverse_wordle.guess(text).as_json() for text in texts]
    assert [path.name for path in site.folder.iterdir()] == ["cache"]


def test_a_port_in_use(run, site):
    assert "Try another --port" in refusal(run("serve", "--port", urlsplit(site.url).port))


def test_files_and_text_are_read_together(ask):
    files = [{"name": name, "file": base64.b64encode(post(600).encode()).decode()} for name in "ab"]
    reply = ask("guess", files=files, text=post(600, "bbbbb ggggg")).json()
    assert (reply["source"], reply["grids"]) == ("a, b, text", 3)
    assert "Unknown game" in ask("guess", text=post(600), game="harvest/games/es.toml").json()["error"]


def test_groups_need_the_token_when_others_can_reach_them(serving):
    with serving("--host", "0.0.0.0") as site:
        token = site.output.readline().split("#token=")[1].strip()

        def ask(route, key, body):
            method, headers = (
                "GET" if body is None else "POST",
                {"Authorization": f"Bearer {key}"} if key else {},
            )
            return requests.request(method, f"{site.url}api/{route}", json=body, headers=headers, timeout=300)

        assert ask("guess", None, {"text": post(600)}).ok
        asked = [
            ("grids", {"text": f"a: {post(600)}\nb: {post(600, 'bbbbb ggggg')}", "group": "g"}),
            *((route, {"group": "g"}) for route in ["guess", "card", "replay", "players", "assist"]),
            ("turn", {"group": "g", "word": "crane"}),
            ("answer", {"day": 599, "word": "shire"}),
            ("history", {}),
            ("groups", None),
        ]
        for route, body in asked:
            statuses = [ask(route, key, body).status_code for key in (token, None, "wrong", "None")]
            assert statuses == [200, 403, 403, 403], route
