"""The calls that other programs may rely on."""

from datetime import date

from harvest.days import parse_day
from reverse_wordle.verdict import Verdict


def guess(text: str, *, day: int | str | date | None = None, method: str = "likelihood") -> Verdict:
    """The verdict on a day, from any text that holds shares. Raises InputError if it holds none."""
    from harvest.files.reader import read_text
    from reverse_wordle.inference.days import Options
    from reverse_wordle.inference.verdicts import verdicts

    wanted = None if day is None else parse_day(day)
    return next(verdicts(read_text(text), Options(method=method), day=wanted))
