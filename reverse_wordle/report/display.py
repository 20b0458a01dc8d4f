"""Numbers and names in words, and lists of results."""

from collections.abc import Callable, Collection, Iterable, Sequence
from decimal import ROUND_HALF_UP, Decimal
from itertools import islice
from typing import Any, TypeVar

from harvest.errors import Note, excerpt
from harvest.tabular import Table, Tabular, counted


def listed(values: Collection[str] | Collection[int], most: int = 8) -> str:
    """The first few names or numbers, for a message."""
    shown = (excerpt(each) if isinstance(each, str) else f"{each:,}" for each in islice(values, most))
    return ", ".join(shown) + (f" and {len(values) - most:,} more" if len(values) > most else "")


def together(names: Sequence[str]) -> str:
    """All of them, as in a sentence."""
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def by_hand(number: float, decimals: int = 1) -> Decimal:
    """Rounded as at school, where 4.125 becomes 4.13. Adding 0 takes the sign off a zero."""
    return Decimal(f"{number:.9f}").quantize(Decimal(10) ** -decimals, ROUND_HALF_UP) + 0


def signed(number: float | None, decimals: int = 1) -> str:
    return "" if number is None else f"{by_hand(number, decimals):+}"


def better_or_worse(guesses_more: float | None, decimals: int) -> str:
    if guesses_more is None:
        return ""
    gap = by_hand(guesses_more, decimals)
    return f"{abs(gap)} {'worse' if gap > 0 else 'better'}" if gap else "level"


def percent(probability: float | None) -> str:
    if probability is None:
        return ""
    if probability > 0.999:
        return ">99.9%"
    return "<0.1%" if probability < 0.001 else f"{probability:.1%}"


def rounded(probability: float) -> float:
    """The probability to four figures, nearly always rounded down, so that no sum exceeds 1."""
    mantissa, _, exponent = f"{probability * (1 + 2e-5):.9e}".partition("e")
    return float(f"{mantissa[:5]}e{exponent}")


def distinct(notes: Iterable[Note]) -> list[Note]:
    """Each once. Two that ask about the same pair of players are the same."""
    first: dict[object, Note] = {}
    for note in notes:
        first.setdefault(frozenset([note.other, note.into]) if note.topic == "merge" else note.text, note)
    return list(first.values())


class Noted:
    """A result with notes. Front ends give their advice from the typed ones."""

    typed_notes: list[Note]

    @property
    def notes(self) -> list[str]:
        return [note.text for note in self.typed_notes]

    def _with_notes(self, fields: dict[str, Any]) -> dict[str, Any]:
        """For JSON, which has their words."""
        del fields["typed_notes"]
        return fields | {"notes": self.notes}


class Listed(Tabular):
    """A result that also has a line of its own in a list of its kind."""

    def _line(self) -> dict[str, object]:
        raise NotImplementedError

    def _record(self) -> dict[str, Any]:
        """By default, the fields that hold one value each."""
        plain = str | int | float | None
        return {name: value for name, value in vars(self).items() if isinstance(value, plain)}

    def records(self) -> list[dict[str, Any]]:
        return [self._record()]

    def table(self) -> Table:
        return Table(type(self).__name__, [self._line()])


Result = TypeVar("Result", bound=Listed)


class Results(Noted, Tabular, list[Result]):
    """A list that prints as one table. `notes` is advice about the input as a whole."""

    def __init__(
        self,
        results: Iterable[Result] = (),
        noun: str = "result",
        notes: Iterable[Note] = (),
        title: str = "",
    ) -> None:
        super().__init__(results)
        self.title = title
        self.typed_notes = list(notes)
        self._noun = noun

    def add(self, results: Iterable[Result], each: Callable[[Result], object] | None) -> None:
        """`each` is called with every one as soon as it is known."""
        for result in results:
            self.append(result)
            if each:
                each(result)

    def records(self) -> list[dict[str, Any]]:
        return [each._record() for each in self]

    def table(self) -> Table:
        title = self.title or counted(len(self), self._noun)
        return Table(title, (each._line() for each in self), self.typed_notes)
