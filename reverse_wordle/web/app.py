"""The page and the API as one application, and serving it."""

import mimetypes
import socket
import threading
from contextlib import suppress
from pathlib import Path

import uvicorn
from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from harvest.errors import InputError, excerpt
from reverse_wordle.game.clues import ContradictionError
from reverse_wordle.gathering.sources import sample_text
from reverse_wordle.web import bodies, group_routes, people_routes, routes
from reverse_wordle.web.guard import Guard
from reverse_wordle.web.replies import Json, refusal

_STATIC = Path(__file__).parent / "static"


def create_app(host: str, token: str | None = None) -> FastAPI:
    """With a `token`, groups are closed to requests that lack it."""
    # FastAPI's own documentation pages load their scripts from a CDN.
    app = FastAPI(openapi_url=None, default_response_class=Json)
    app.add_middleware(Guard, bound=host, token=token)
    app.include_router(routes.router)
    app.include_router(group_routes.router)
    app.include_router(people_routes.router)
    mimetypes.add_type("text/javascript", ".js")  # Windows may say text/plain, which no module may be
    app.mount("/", StaticFiles(directory=_STATIC, html=True))

    @app.exception_handler(InputError)
    def bad_input(_: Request, error: InputError) -> Json:
        return refusal(400, str(error), **({"topic": topic} if (topic := error.message.topic) else {}))

    @app.exception_handler(ContradictionError)
    def contradiction(_: Request, error: ContradictionError) -> Json:
        return refusal(400, str(error), rows=error.rows)

    @app.exception_handler(HTTPException)
    def bad_request(_: Request, error: HTTPException) -> Json:
        return refusal(error.status_code, f"{error.detail}.")

    @app.exception_handler(RequestValidationError)
    def bad_fields(_: Request, error: RequestValidationError) -> Json:
        first = error.errors()[0]
        if len(first["loc"]) < 2 or first["type"] == "json_invalid":
            return refusal(422, "Send a JSON object, with Content-Type: application/json.")
        return refusal(422, f"{excerpt(str(first['loc'][1]))}: {first['msg']}.")

    return app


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
        routes.guess(bodies.Guess(text=text))
        routes.replay(bodies.Replay(text=text, limit=1))
        routes.assist(bodies.Assist())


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
