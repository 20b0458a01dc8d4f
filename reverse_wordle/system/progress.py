"""Slow work: saying that it is under way, once a front end listens, and stopping it when nobody waits."""

import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import TypeVar

from harvest.errors import Note

_cancelled: ContextVar[threading.Event | None] = ContextVar("cancelled", default=None)


class CancelledError(Exception):
    pass


@contextmanager
def cancellable() -> Iterator[threading.Event]:
    """Once the event is set, the block is left at its next `checkpoint`."""
    before = _cancelled.set(event := threading.Event())
    try:
        with suppress(CancelledError):
            yield event
    finally:
        _cancelled.reset(before)


def checkpoint() -> None:
    if (event := _cancelled.get()) and event.is_set():
        raise CancelledError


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
