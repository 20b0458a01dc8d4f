"""The one error that users are meant to see, and making their text safe to show."""

import re
from typing import Any

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """The text on one line, without anything that a terminal would obey."""
    return _CONTROLS.sub("", text.replace("\n", " ").replace("\t", " "))


def excerpt(text: str) -> str:
    """A user's value, quoted and short enough for a message."""
    return f"'{text[:40]}…'" if len(text) > 40 else f"'{text}'"


class Note(str):
    """Words for the user that suit any front end.

    The `topic` and `details` let each front end add advice of its own, such as a flag to try.
    """

    topic: str | None
    details: dict[str, Any]

    def __new__(cls, text: str, topic: str | None = None, **details: object) -> "Note":
        note = super().__new__(cls, text)
        note.topic, note.details = topic, details
        return note


class InputError(ValueError):
    """Input that gives no result. The message is one line that names the cause."""

    def __init__(self, message: str, topic: str | None = None, **details: object) -> None:
        self.message = Note(printable(message), topic, **details)
        super().__init__(str(self.message))


class EmptyInputError(InputError):
    """The input held nothing but white space."""


class ServiceError(InputError):
    """An outside service failed or refused. The message says what to do."""
