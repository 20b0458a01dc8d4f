"""From a request to its route and back, with no web framework, so that a browser can do it too."""

import json
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from typing import Any, NamedTuple, TypeVar

from pydantic import BaseModel, ValidationError

from harvest.errors import InputError, Note, excerpt, printable
from reverse_wordle.engine.game.clues import ContradictionError

Function = TypeVar("Function", bound=Callable[..., Any])
MAX_BODY = 10_000_000
NOT_JSON = "Send a JSON object, with Content-Type: application/json."
# Why this request may not see the groups, or None if it may.
closed_because: ContextVar[str | None] = ContextVar("closed_because", default="Groups are closed.")


class Reply(NamedTuple):
    status: int
    text: str  # escaped JSON, since a name in an export may hold half of a surrogate pair


class Route(NamedTuple):
    function: Callable[..., Any]
    body: type[BaseModel] | None  # a route without one is for GET
    is_closed: bool  # as is every request that names a group


class ClosedError(Exception):
    pass


ROUTES: dict[str, Route] = {}


def route(path: str, *, is_closed: bool = False) -> Callable[[Function], Function]:
    def added(function: Function) -> Function:
        ROUTES[f"/api/{path}"] = Route(function, function.__annotations__.get("body"), is_closed)
        return function

    return added


def require_admission() -> None:
    if reason := closed_because.get():
        raise ClosedError(reason)


def noted(notes: Sequence[Note]) -> dict[str, Any]:
    """The notes as text, and as `offers` those that the page can act on, with their details."""
    offers = [{"note": each.text, **each.details()} for each in notes if each.topic]
    return {"notes": [each.text for each in notes], "offers": offers}


def each_noted(lines: list[dict[str, Any]], notes: Sequence[Note]) -> list[dict[str, Any]]:
    """A reply that is a list has no place for notes but its objects."""
    return [line | {"notes": [each.text for each in notes]} for line in lines] if notes else lines


def refusal(status: int, message: str, **fields: object) -> Reply:
    return Reply(status, json.dumps({"error": printable(message), **fields}))


TOO_LARGE = refusal(
    413, f"The request is over the limit of {MAX_BODY // 10**6} MB. Export the chat without media."
)


def reply_to(path: str, content: bytes | str) -> Reply:
    function, model, is_closed = ROUTES[path]
    try:
        if is_closed:
            require_admission()
        try:
            body = [model.model_validate(json.loads(content))] if model else []
        except (ValueError, RecursionError) as error:
            first = error.errors()[0] if isinstance(error, ValidationError) else None
            if first and first["loc"]:
                return refusal(422, f"{excerpt(str(first['loc'][0]))}: {first['msg']}.")
            return refusal(422, NOT_JSON)
        return Reply(200, json.dumps(function(*body)))
    except ClosedError as error:
        return refusal(403, str(error))
    except ContradictionError as error:
        return refusal(400, str(error), rows=error.rows)
    except InputError as error:
        return refusal(400, error.note.text, **error.note.details())
