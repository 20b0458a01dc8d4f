"""From a request to its route and back, with no web framework, so that a browser can do it too."""

import json
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from inspect import signature
from typing import Any, NamedTuple, TypeVar

from pydantic import BaseModel, ValidationError, create_model

from harvest.errors import InputError, Note, excerpt, printable
from reverse_wordle.engine.game.clues import ContradictionError

Json = dict[str, Any]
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
    parameters: list[str]  # the fields that the function takes by name
    is_closed: bool  # as is every request that names a group


class ClosedError(Exception):
    pass


ROUTES: dict[str, Route] = {}


def route(path: str, *, is_closed: bool = False) -> Callable[[Function], Function]:
    """Add a route. Its request has the fields of the function's `body`, and one for each other parameter."""

    def added(function: Function) -> Function:
        parameters = dict(signature(function).parameters)
        body = parameters.pop("body").annotation if parameters else None
        if parameters:
            fields: dict[str, Any] = {
                name: (each.annotation, ... if each.default is each.empty else each.default)
                for name, each in parameters.items()
            }
            body = create_model(path, __base__=body, **fields)
        ROUTES[f"/api/{path}"] = Route(function, body, list(parameters), is_closed)
        return function

    return added


def require_admission() -> None:
    if reason := closed_because.get():
        raise ClosedError(reason)


def noted(notes: Sequence[Note]) -> Json:
    """The notes as text, and as `offers` those that the page can act on, with their details."""
    offers = [{"note": each.text, **each.details()} for each in notes if each.topic]
    return {"notes": [each.text for each in notes], "offers": offers}


def each_noted(lines: list[Json], notes: Sequence[Note]) -> list[Json]:
    """A reply that is a list has no place for notes but its objects."""
    return [line | {"notes": [each.text for each in notes]} for line in lines] if notes else lines


def refusal(status: int, message: str, **fields: object) -> Reply:
    return Reply(status, json.dumps({"error": printable(message), **fields}))


TOO_LARGE = refusal(
    413, f"The request is over the limit of {MAX_BODY // 10**6} MB. Export the chat without media."
)


def reply_to(path: str, content: bytes | str) -> Reply:
    function, model, parameters, is_closed = ROUTES[path]
    try:
        if is_closed:
            require_admission()
        if model is None:
            return Reply(200, json.dumps(function()))
        try:
            body = model.model_validate(json.loads(content))
        except (ValueError, RecursionError) as error:
            first = error.errors()[0] if isinstance(error, ValidationError) else None
            if first and first["loc"]:
                return refusal(422, f"{excerpt(str(first['loc'][0]))}: {first['msg']}.")
            return refusal(422, NOT_JSON)
        named = {name: getattr(body, name) for name in parameters}
        return Reply(200, json.dumps(function(body, **named)))
    except ClosedError as error:
        return refusal(403, str(error))
    except ContradictionError as error:
        return refusal(400, str(error), rows=error.rows)
    except InputError as error:
        return refusal(400, error.note.text, **error.note.details())
