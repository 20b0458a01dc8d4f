"""What we conclude about a day."""

from dataclasses import dataclass
from typing import Any, NamedTuple


@dataclass(frozen=True)
class Candidate:
    word: str
    probability: float | None  # None from the eliminator, which does not weigh words


class Step(NamedTuple):
    """One row's turn in the eliminator."""

    row: str
    grids: int
    score: int
    left: int
    set_aside: bool


@dataclass(frozen=True, kw_only=True)
class Verdict:
    day: int | None
    method: str
    source: str
    grids: int
    skipped: dict[str, int]
    candidates: list[Candidate]
    remaining: int
    steps: list[Step]
    notes: list[str]

    def as_json(self, *, explain: bool = False) -> dict[str, Any]:
        fields: dict[str, Any] = {
            "day": self.day,
            "method": self.method,
            "source": self.source,
            "grids": self.grids,
            "skipped": self.skipped,
            "candidates": [{"word": each.word, "probability": each.probability} for each in self.candidates],
            "remaining": self.remaining,
            "notes": self.notes,
        }
        if explain:
            fields["steps"] = [step._asdict() for step in self.steps]
        return fields
