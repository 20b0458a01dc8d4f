"""The calls that other programs may rely on."""

from datetime import date

from harvest.days import parse_day
from reverse_wordle.verdict import Verdict


def guess(text: str, *, day: int | str | date | None = None, method: str = "likelihood") -> Verdict:
    """The verdict on a day, from any text that holds shares. Raises InputError if it holds none."""
    from harvest.files import read_text
    from reverse_wordle.inference import verdicts
    from reverse_wordle.weighing import Options

    wanted = None if day is None else parse_day(day)
    return next(verdicts(read_text(text), Options(method=method), day=wanted))
