"""What we tell users besides a result: notes, the one error that they see, and their text made safe."""

import re
from dataclasses import KW_ONLY, dataclass, replace
from typing import Literal

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")

# fmt: off
Topic = Literal[
    "address", "backup", "bad answers", "changed", "crowd", "description", "force", "forgotten",
    "forgotten day", "game assumed", "guessed words", "has a game", "in the way", "language", "late",
    "low threshold", "merge", "missing day", "namesakes", "near name", "new name", "no answer", "no card",
    "no day", "no folds", "no group", "no posts", "no seal", "no weights", "not an export", "other days",
    "other game", "other group", "other method", "outdated", "rare patterns", "record answers", "reveal",
    "scores alone", "second grid", "second score", "set aside", "sizes", "talk", "tie", "tie unnamed",
    "undone", "unknown answers", "unread words", "weak patterns", "which change", "which share",
    "whose words",
]
# fmt: on


def printable(text: str) -> str:
    """The text on one line, without anything that a terminal would obey."""
    return _CONTROLS.sub("", text.replace("\n", " ").replace("\t", " "))


def excerpt(text: str) -> str:
    """A user's value, quoted and short enough for a message."""
    return f"'{text[:40]}…'" if len(text) > 40 else f"'{text}'"


@dataclass(frozen=True)
class Note:
    """Words for the user that suit any front end.

    From the topic and the fields after it, each front end makes its own advice: a command, or a button.
    """

    text: str
    topic: Topic | None = None
    _: KW_ONLY
    group: str | None = None
    change: int | None = None  # its id in the undo log
    day: int | None = None
    id: int | None = None  # of a player's game
    player: str | None = None
    grid: str | None = None  # as `group correct` takes it
    score: int | None = None
    name: str | None = None  # that the player now goes by
    other: str | None = None  # a player who may be the same person as `into`
    into: str | None = None
    near: tuple[str, ...] | None = None  # the names that a typed one resembles
    game: str | None = None  # a code, such as "es"
    threshold: int | None = None

    def __str__(self) -> str:
        return self.text

    def details(self) -> dict[str, object]:
        """The topic, and the other fields that are set."""
        return {name: value for name, value in vars(self).items() if value is not None and name != "text"}


class InputError(ValueError):
    """Input that gives no result. The message is one line that names the cause."""

    def __init__(self, message: str | Note, topic: Topic | None = None) -> None:
        note = message if isinstance(message, Note) else Note(message, topic)
        self.note = replace(note, text=printable(note.text))
        super().__init__(self.note.text)


class EmptyInputError(InputError):
    """The input held nothing but white space."""


class ServiceError(InputError):
    """An outside service failed or refused. The message says what to do."""
