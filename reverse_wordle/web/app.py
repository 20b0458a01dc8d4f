"""The server: the page and the API as one application, behind what every request must pass."""

import asyncio
import mimetypes
import re
import secrets
import socket
import threading
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from typing import Any

import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from harvest.errors import InputError
from reverse_wordle.groups.sources import sample_text
from reverse_wordle.system.progress import cancellable
from reverse_wordle.web import bodies, morning_route, routes
from reverse_wordle.web.routing import (
    MAX_BODY,
    NOT_JSON,
    ROUTES,
    TOO_LARGE,
    Reply,
    closed_because,
    refusal,
    reply_to,
)

_DRAIN_SECONDS = 1.0
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([\w.-]+))(?::\d{1,5})?")
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; base-uri 'none'; "
    "frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_CLOSED = "Groups open only by the link with the token that was shown when the page was started."


def response(reply: Reply) -> Response:
    return Response(reply.text, reply.status, media_type="application/json")


def is_our_host(header: str, bound: str) -> bool:
    """A foreign name that resolves to this machine would let its site read our replies."""
    match = _HOST.fullmatch(header.lower())
    name = (match[1] or match[2]) if match else ""
    if name in ("localhost", bound.lower()):
        return bool(name)
    try:
        return ip_address(name).is_loopback or ip_address(bound).is_unspecified
    except ValueError:
        return False


class Guard:
    """Lets a request through if it has our own host and origin, and a body within the limit."""

    def __init__(self, app: ASGIApp, bound: str, token: str | None) -> None:
        self._app, self._bound, self._token = app, bound, token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        headers = Headers(scope=scope)
        host = headers.get("host", "")
        app: ASGIApp
        if not is_our_host(host, self._bound):
            app = response(refusal(403, "This server answers only to its own address."))
        elif headers.get("origin", f"http://{host}").lower() != f"http://{host}".lower():
            app = response(refusal(403, "Requests from other sites are refused."))
        elif (body := await _body(headers, receive)) is None:
            app = response(TOO_LARGE)
        else:
            given = headers.get("authorization", "").encode()
            wanted = f"Bearer {self._token}".encode()
            is_admitted = self._token is None or secrets.compare_digest(given, wanted)
            closed_because.set(None if is_admitted else _CLOSED)
            app = _while_wanted(self._app, body)
        await app(scope, receive, send_with_headers)


async def _body(headers: Headers, receive: Receive) -> bytes | None:
    """None if it is over the limit."""
    body = bytearray()
    more = True
    fits = int(headers.get("content-length", 0)) <= MAX_BODY
    while more and fits:
        message = await receive()
        body += message.get("body", b"")
        more = message.get("more_body", False)
        fits = len(body) <= MAX_BODY
    if fits:
        return bytes(body)
    # A client that is cut off while it sends sees a broken pipe instead of our reply.
    if body or "expect" not in headers:
        with suppress(TimeoutError):
            async with asyncio.timeout(_DRAIN_SECONDS):
                while more:
                    more = (await receive()).get("more_body", False)
    return None


def _while_wanted(app: ASGIApp, body: bytes) -> ASGIApp:
    """The app, with a body that was read already. Its work stops when the client has gone."""

    async def run(scope: Scope, receive: Receive, send: Send) -> None:
        pending: list[Message] = [{"type": "http.request", "body": body}]
        gone = asyncio.ensure_future(receive())  # after the body, only a disconnect can come

        async def replay() -> Message:
            return pending.pop() if pending else await asyncio.shield(gone)

        with cancellable() as cancelled:
            gone.add_done_callback(lambda _: cancelled.set())
            try:
                await app(scope, replay, send)
            finally:
                gone.cancel()

    return run


_STATIC = Path(__file__).parent / "static"


def create_app(host: str, token: str | None = None) -> Guard:
    """With a `token`, groups are closed to requests that lack it."""
    mimetypes.add_type("text/javascript", ".js")  # Windows may say text/plain, which no module may be
    api = [Route(path, _answer, methods=["POST" if each.body else "GET"]) for path, each in ROUTES.items()]
    page = Mount("/", StaticFiles(directory=_STATIC, html=True))
    return Guard(Starlette(routes=[*api, page], exception_handlers={HTTPException: _refuse}), host, token)


async def _answer(request: Request) -> Response:
    kind = request.headers.get("content-type", "").partition(";")[0].strip().lower()
    if request.method == "POST" and not kind.endswith(("/json", "+json")):
        return response(refusal(422, NOT_JSON))
    return response(await run_in_threadpool(reply_to, request.scope["path"], await request.body()))


def _refuse(_: Request, error: Any) -> Response:
    return response(refusal(error.status_code, f"{error.detail}."))


def listening(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as error:
        reason = str(getattr(error, "strerror", error)).partition(" (")[0]
        raise InputError(f"Cannot listen on {host}, port {port}: {reason}.", "address") from None


def _warm_up() -> None:
    """Load or compile the kernels while the user is still pasting."""
    text = sample_text()[:2000]
    with suppress(RuntimeError):  # Ctrl-C closes the kernels' thread pool
        morning_route.morning(bodies.Input(text=text), reveal=True, limit=1)
        routes.assist(bodies.WithTurns())


def run(listener: socket.socket, host: str, token: str | None) -> None:
    threading.Thread(target=_warm_up, daemon=True).start()
    config = uvicorn.Config(
        create_app(host, token),
        log_level="warning",
        access_log=False,
        lifespan="off",
        ws="none",
        proxy_headers=False,
    )
    uvicorn.Server(config).run([listener])
