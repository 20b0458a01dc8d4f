"""What the archive's tables have in common."""

from datetime import UTC, datetime
from typing import NamedTuple

from harvest.share import Share


class StoredVerdict(NamedTuple):
    day: int
    time: str
    word: str | None
    probability: float | None
    status: str
    grids: int


VERDICT_COLUMNS = ", ".join(StoredVerdict._fields)


def stored_share(day: int, rows: str, hard: int, player: str | None) -> Share:
    return Share(day, tuple(rows.split()), bool(hard), player or None)


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def storable(text: str) -> str:
    return text.encode(errors="replace").decode()  # JSON can carry half of a surrogate pair
