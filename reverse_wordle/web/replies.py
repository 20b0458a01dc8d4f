"""The API's JSON, and its one form of error."""

import json
from typing import Any

from fastapi.responses import JSONResponse

from harvest.errors import printable


class Json(JSONResponse):
    def render(self, content: Any) -> bytes:
        # Escaped, since a name in an export may hold half of a surrogate pair, which UTF-8 cannot.
        return json.dumps(content).encode()


def refusal(status: int, message: str, **fields: object) -> Json:
    return Json({"error": printable(message), **fields}, status)
