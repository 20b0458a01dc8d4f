"""Loopback stand-ins for the services, which the real clients talk to."""

import html
import json
import threading
import time
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

from harvest.days import NYT

HANG, DROP = "hang", "drop"


class Request(NamedTuple):
    path: str
    query: dict
    token: str
    body: object
    agent: str
    proxy: str | None


def posted(day, number=0):
    return datetime.combine(NYT.date_of(day), datetime.min.time(), UTC) - timedelta(hours=1, seconds=number)


def iso(day, number=0):
    return posted(day, number).strftime("%Y-%m-%dT%H:%M:%S.000Z")


@contextmanager
def http_server(reply):
    """`reply(request)` gives (status, body, headers). Replies in `server.faults` go first; None passes."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            parts, sent = urlsplit(self.path), self.rfile.read(int(self.headers.get("Content-Length", 0)))
            token = self.headers.get("Authorization", "").removeprefix("Bearer ")
            request = Request(
                parts.path,
                dict(parse_qsl(parts.query)),
                token,
                json.loads(sent or "null"),
                self.headers["User-Agent"],
                self.headers["atproto-proxy"],
            )
            server.requests.append(request)
            outcome = (server.faults.pop(0) if server.faults else None) or reply(request)
            if outcome in (HANG, DROP):
                closing.wait(30 * (outcome == HANG))
                return
            status, body, headers = outcome
            content = (body if isinstance(body, str) else json.dumps(body)).encode()
            self.send_response(status)
            for name, value in {"Content-Length": len(content), **headers}.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(content)

        do_POST = do_GET

        def log_message(self, *_):
            pass

    closing, server = threading.Event(), ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.requests, server.faults, server.url = [], [], f"http://127.0.0.1:{server.server_port}"
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    try:
        yield server
    finally:
        closing.set()
        server.shutdown()
        server.server_close()


def _page(texts, start, size):
    stop = min(int(start) + int(size), len(texts))
    return [(number, texts[number]) for number in range(int(start), stop)], str(stop) if stop < len(
        texts
    ) else None


def x_search(day, texts):
    def reply(request):
        if request.token != "x-secret":
            return 401, {"title": "Unauthorized", "detail": request.token, "type": "about:blank"}, {}
        timely = [
            text
            for number, text in enumerate(texts)
            if iso(day, number)[:19] >= request.query["start_time"][:19]
        ]
        found, more = _page(timely, request.query.get("next_token", 0), request.query["max_results"])
        data = [
            {"id": str(9000 - n), "text": html.escape(text), "author_id": f"u{n}", "created_at": iso(day, n)}
            for n, text in found
        ]
        meta = {"result_count": len(data)} | ({"next_token": more} if more else {})
        return 200, {"meta": meta} | ({"data": data} if data else {}), {}

    return reply


def bluesky_search(day, texts, *, is_literal=False):
    """The real search is not literal. By default, every text is a hit for the usual spelling."""

    def reply(request):
        if request.path.endswith("createSession"):
            if request.body["password"] != "bsky-secret":
                return 401, {"error": "AuthenticationRequired"}, {}
            return 200, {"accessJwt": "access-secret", "refreshJwt": "refresh-secret"}, {}
        if request.path.endswith("refreshSession"):
            return 200, {"accessJwt": "renewed-secret", "refreshJwt": "refresh-secret"}, {}
        if not request.token and "cursor" in request.query:
            return 403, "<html>Forbidden</html>", {}
        if request.token and request.proxy != "did:web:api.bsky.app#bsky_appview":
            return 400, {"error": "InvalidRequest"}, {}
        phrase = request.query["q"]
        hits = [
            each for each in enumerate(texts) if (phrase in each[1] if is_literal else f"{day:,}" in phrase)
        ]
        page, more = _page(hits, request.query.get("cursor", 0), request.query["limit"])
        found = [hit for _, hit in page]
        posts = [
            {
                "uri": f"at://did:plc:user{n}/app.bsky.feed.post/k{n}",
                "author": {"did": f"did:plc:user{n}"},
                "record": {"text": text},
                "indexedAt": iso(day, n),
            }
            for n, text in found
        ]
        return 200, {"posts": posts} | ({"cursor": more} if more else {}), {}

    return reply


def status(day, number, text):
    return {
        "id": str(9000 - number),
        "uri": f"https://origin.test/users/user{number}/statuses/{number}",
        "created_at": iso(day, number),
        "content": "<p>" + html.escape(text).replace("\n\n", "</p><p>").replace("\n", "<br>") + "</p>",
        "account": {"acct": f"user{number}", "bot": False},
    }


def mastodon_timeline(day, texts):
    def reply(request):
        found, _ = _page(texts, 9001 - int(request.query.get("max_id", 9001)), request.query["limit"])
        statuses = [status(day, *each) for each in found]
        link = (
            {"Link": f'<https://elsewhere.test/?max_id={statuses[-1]["id"]}>; rel="next"'} if statuses else {}
        )
        return 200, statuses, link

    return reply


@contextmanager
def jetstream_server(day, texts, drop_every=None):
    """Replays from the cursor, then sends an event from after the day's end."""
    first = int(posted(day).timestamp() * 1e6) + 24 * 3600 * 10**6
    cursors = []

    def stream(connection):
        cursor = int(dict(parse_qsl(urlsplit(connection.request.path).query))["cursor"])
        cursors.append(cursor)
        pending = [(number, text) for number, text in enumerate(texts) if first + number >= cursor]
        try:
            connection.send("not JSON, and long" * 100_000)
            for number, text in pending[:drop_every]:
                commit = {
                    "operation": "create",
                    "collection": "app.bsky.feed.post",
                    "rkey": f"k{number}",
                    "record": {"text": text},
                }
                event = {
                    "did": f"did:plc:user{number}",
                    "time_us": first + number,
                    "kind": "commit",
                    "commit": commit,
                }
                connection.send(json.dumps(event))
            if not texts:
                time.sleep(1)
            elif drop_every is None or len(pending) <= drop_every:
                connection.send(json.dumps({"kind": "identity", "time_us": first + 10**12}))
            connection.close(1011)
        except ConnectionClosed:
            pass

    with serve(stream, "127.0.0.1", 0) as server:
        server.url, server.cursors = f"ws://127.0.0.1:{server.socket.getsockname()[1]}", cursors
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server


def nyt_answers(answers):
    """It tells every answer, live ones too, as the NYT does."""

    def reply(request):
        date = request.path.rpartition("/")[2].removesuffix(".json")
        word = answers.get(NYT.parse_day(date, allow_future=True))
        return (200, {"solution": word, "print_date": date}, {}) if word else (404, {}, {})

    return reply


@contextmanager
def firehose(events):
    """Jetstream, with an event a minute up to the present. `events` has a text for some of those times."""
    cursors = []

    def stream(connection):
        cursors.append(int(dict(parse_qsl(urlsplit(connection.request.path).query))["cursor"]))
        minutes = range(cursors[-1], int((time.time() + 60) * 1e6), 60 * 10**6)
        texts = dict.fromkeys(minutes, "") | {int(at.timestamp() * 1e6): text for at, text in events.items()}
        with suppress(ConnectionClosed):
            for micros, text in sorted(each for each in texts.items() if each[0] >= cursors[-1]):
                post = {"operation": "create", "collection": "app.bsky.feed.post", "record": {"text": text}}
                event = {
                    "did": f"did:plc:{micros}",
                    "time_us": micros,
                    "commit": post | {"rkey": str(micros)},
                }
                connection.send(json.dumps(event))
            connection.recv()

    with serve(stream, "127.0.0.1", 0) as server:
        server.url, server.cursors = f"ws://127.0.0.1:{server.socket.getsockname()[1]}", cursors
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
