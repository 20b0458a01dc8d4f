"""The page and the API as one application, and serving it."""

import mimetypes
import socket
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from harvest.errors import InputError
from reverse_wordle.groups.sources import sample_text
from reverse_wordle.web import bodies, morning_route, routes
from reverse_wordle.web.guard import Guard, response
from reverse_wordle.web.routing import NOT_JSON, ROUTES, refusal, reply_to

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
