"""How a result prints: as text in a REPL, and as a table in a notebook."""

import re
from collections.abc import Iterable
from html import escape
from importlib import import_module
from itertools import islice
from typing import Any, NamedTuple

from harvest.errors import InputError, Note, printable

_MOST_LINES = 50
_MARKUP = re.compile(r"[\\`*_\[\]()<>|~&#!$@]|:(?=//)|(?<=www)\.")


def counted(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


class Table(NamedTuple):
    title: str
    lines: Iterable[dict[str, object]]  # cells by heading
    notes: Iterable[str | Note] = ()

    def markdown(self) -> str:
        cells = [[_MARKUP.sub(r"\\\g<0>", cell) for cell in line] for line in self.cells(None)]
        if cells:
            cells.insert(1, ["---"] * len(cells[0]))
        lines = [f"| {' | '.join(line)} |" for line in cells]
        title = _MARKUP.sub(r"\\\g<0>", printable(self.title))
        return "\n".join([f"## {title}", "", *lines, "", *(f"- {note}" for note in self.notes)])

    def cells(self, most: int | None = _MOST_LINES) -> list[list[str]]:
        """The headings, and then the first lines."""
        lines = list(islice(self.lines, most and most + 1))
        shown = [["" if cell is None else printable(str(cell)) for cell in line.values()] for line in lines]
        if most and len(shown) > most:
            shown[most] = ["…"] * len(shown[most])
        return [list(lines[0]), *shown] if lines else []


class Tabular:
    def table(self) -> Table:
        raise NotImplementedError

    def records(self) -> list[dict[str, Any]]:
        """A plain dict for each line, with one value in each cell."""
        raise NotImplementedError

    def to_frame(self) -> Any:
        """The records as a pandas DataFrame. pandas is needed for this alone."""
        try:
            pandas = import_module("pandas")
        except ModuleNotFoundError:
            raise InputError("This needs pandas: pip install pandas. records() gives plain dicts.") from None
        frame = pandas.DataFrame(self.records())
        return frame.assign(date=pandas.to_datetime(frame["date"])) if "date" in frame else frame

    def __repr__(self) -> str:
        table = self.table()
        cells = table.cells()
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        lines = ("  ".join(map(str.ljust, line, widths)).rstrip() for line in cells)
        return "\n".join([printable(table.title), *lines, *(printable(str(note)) for note in table.notes)])

    def _repr_html_(self) -> str:
        table = self.table()
        body = ""
        for number, line in enumerate(table.cells()):
            tag = "td" if number else "th"
            body += "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in line) + "</tr>"
        notes = "".join(f"<p>{escape(printable(str(note)))}</p>" for note in table.notes)
        # The classes keep MathJax from reading a name with dollars as a formula.
        return (
            f'<div class="tex2jax_ignore mathjax_ignore"><p><b>{escape(printable(table.title))}</b></p>'
            f"<table>{body}</table>{notes}</div>"
        )
