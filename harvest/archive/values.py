"""What the archive's tables have in common."""

from datetime import UTC, datetime
from typing import NamedTuple


class StoredVerdict(NamedTuple):
    day: int
    time: str
    word: str | None
    probability: float | None
    status: str
    grids: int


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def storable(text: str) -> str:
    return text.encode(errors="replace").decode()  # JSON can carry half of a surrogate pair
