"""Stopping work that nobody waits for any more."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar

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
