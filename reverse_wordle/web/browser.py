"""What the site's worker calls in place of a server. site/worker.js is the other half."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from harvest.errors import InputError, Note
from harvest.pictures.decoding import BY_THE_BROWSER, UndecodedError
from reverse_wordle.groups.published import take_file
from reverse_wordle.system import progress
from reverse_wordle.web import routes  # noqa: F401 (it adds the routes)
from reverse_wordle.web.routing import MAX_BODY, TOO_LARGE, closed_because, reply_to

T = TypeVar("T")
_FEW_STEPS = 20  # are over before anyone could read of them


class _Listener(progress.Listener):
    def __init__(self, tell: Callable[[str, float | None], None]) -> None:
        self._tell = tell

    def announce(self, message: str | Note) -> None:
        self._tell(str(message), None)

    def track(self, steps: Sequence[T], description: str) -> Iterable[T]:
        for done, step in enumerate(steps):
            if len(steps) > _FEW_STEPS:
                self._tell(f"{description}…", done / len(steps))
            yield step


def start(tell: Callable[[str, float | None], None]) -> None:
    """`tell` takes a message about slow work, and the fraction that is done if that is known."""
    progress.listen(_Listener(tell))


def take_picture(content: Any, width: int, pixels: Any) -> None:
    """The first and the last are JavaScript's arrays of bytes."""
    BY_THE_BROWSER[content.to_bytes()] = width, pixels.to_bytes()


def take_answers(text: str) -> None:
    """Of the site's own file. A host may send a page in its place, and that is nothing to tell a player."""
    with suppress(InputError):
        take_file(text)


def answer(path: str, content: str, closed: str) -> tuple[int, str] | bytes:
    """A status and JSON, or else a picture for the browser to decode before it asks again."""
    closed_because.set(closed or None)
    try:
        return TOO_LARGE if len(content) > MAX_BODY else reply_to(f"/api/{path}", content)
    except UndecodedError as error:
        return error.content
