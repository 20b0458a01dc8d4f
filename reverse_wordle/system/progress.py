"""How the library says that slow work is under way. It is silent until a front end listens."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from harvest.errors import Note
from reverse_wordle.system.cancelling import checkpoint

T = TypeVar("T")


class Listener:
    def announce(self, message: str | Note) -> None:
        """One-off work, such as compiling, is starting."""

    def track(self, steps: Sequence[T], description: str) -> Iterable[T]:
        return steps


_listener = Listener()


def listen(listener: Listener) -> None:
    global _listener
    _listener = listener


def announce(message: str | Note) -> None:
    _listener.announce(message)


def track(steps: Sequence[T], description: str) -> Iterable[T]:
    for step in _listener.track(steps, description):
        checkpoint()
        yield step
