"""What every request must pass: our own host and origin, a body within the limit, and a waiting client."""

import asyncio
import re
import secrets
from contextlib import suppress
from ipaddress import ip_address

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from reverse_wordle.system.progress import cancellable
from reverse_wordle.web.routing import MAX_BODY, TOO_LARGE, Reply, closed_because, refusal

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
            given, wanted = headers.get("authorization", "").encode(), f"Bearer {self._token}".encode()
            is_admitted = self._token is None or secrets.compare_digest(given, wanted)
            closed_because.set(None if is_admitted else _CLOSED)
            app = _while_wanted(self._app, body)
        await app(scope, receive, send_with_headers)


async def _body(headers: Headers, receive: Receive) -> bytes | None:
    """None if it is over the limit."""
    body, more = bytearray(), True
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
