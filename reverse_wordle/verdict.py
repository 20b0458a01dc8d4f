"""What we conclude about a day."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from reverse_wordle.present.spoilers import difficulty

SURE, LIKELY = 0.99, 0.9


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


class Crowd(NamedTuple):
    """Players of one word, on a day when not everyone had the same."""

    word: str
    share: float


class Witness(NamedTuple):
    """A grid, and how many times likelier it is under the first word than under the second."""

    rows: tuple[str, ...]
    ratio: float


@dataclass(frozen=True, kw_only=True)
class Explanation:
    steps: list[Step]
    witnesses: list[Witness] = field(default_factory=list)
    fakes: list[tuple[str, ...]] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class Verdict:
    day: int | None
    method: str
    source: str
    grids: int
    skipped: dict[str, int]
    candidates: list[Candidate]  # best first; empty if the grids fit no word
    remaining: int
    mean_score: float  # of the grids, a lost game counting as 7
    crowds: list[Crowd] = field(default_factory=list)  # two if people played different words, or else none
    notes: list[str] = field(default_factory=list)
    explanation: Explanation

    @property
    def confidence(self) -> float | None:
        """The probability of the first word."""
        return self.candidates[0].probability if self.candidates else None

    @property
    def status(self) -> str:
        if not self.candidates:
            return "no fit"
        if self.crowds:
            return "two words"
        confidence = float(self.remaining == 1) if self.confidence is None else self.confidence
        return "sure" if confidence >= SURE else "likely" if confidence >= LIKELY else "unsure"

    def as_json(self, *, explain: bool = False, hidden: bool = False) -> dict[str, Any]:
        """With `hidden`, nothing that names a word."""
        fields: dict[str, Any] = {
            "day": self.day,
            "method": self.method,
            "source": self.source,
            "grids": self.grids,
            "skipped": self.skipped,
            "candidates": [{"word": each.word, "probability": each.probability} for each in self.candidates],
            "remaining": self.remaining,
            "status": self.status,
            "confidence": self.confidence,
            "mean_score": self.mean_score,
            "difficulty": difficulty(self.mean_score),
            "crowds": [crowd._asdict() for crowd in self.crowds],
            "notes": self.notes,
        }
        if hidden:
            return fields | {"candidates": [], "crowds": []}
        if explain:
            fields["steps"] = [step._asdict() for step in self.explanation.steps]
            fields["witnesses"] = [witness._asdict() for witness in self.explanation.witnesses]
            fields["fakes"] = self.explanation.fakes
        return fields
