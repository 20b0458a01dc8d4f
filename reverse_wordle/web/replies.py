"""A reply as HTTP."""

from starlette.responses import Response

from reverse_wordle.web.routing import Reply


def response(reply: Reply) -> Response:
    return Response(reply.text, reply.status, media_type="application/json")
