"""What the archive's tables have in common."""

from datetime import UTC, datetime

from harvest.share import Share


def stored_share(day: int, rows: str, hard: int, player: str | None) -> Share:
    return Share(day, tuple(rows.split()), bool(hard), player or None)


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def storable(text: str) -> str:
    return text.encode(errors="replace").decode()  # JSON can carry half of a surrogate pair
