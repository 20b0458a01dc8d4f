"""Tables as spreadsheets save them: any delimiter, any case, perhaps a title above the header."""

import csv
import re
from collections.abc import Collection, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from harvest.errors import InputError
from harvest.files.limits import MAX_LINE

TOTAL_LABEL = "(?:grand |sub)?totals?|sum|summe|gesamt|totale|totaal"  # starts a line of sums
TITLE_LINES = 12  # at most, above the header
DELIMITERS = ",;\t|"


class Layout(NamedTuple):
    header_line: int
    delimiter: str
    columns: list[str]


def column_name(heading: str) -> str:
    return re.sub(r"[\W_]+", "_", heading.lower()).strip("_")


def whole_number(cell: str) -> str:
    """Undo a spreadsheet's 600.0 or 6.00E+02, but leave 1.234, which is a day with its separator."""
    if re.fullmatch(r"\d(?:[.,]\d{1,15})?[eE]\+?0?\d", cell):
        return str(round(float(cell.replace(",", "."))))
    return re.sub(r"[.,]00?$", "", cell)


def layout_of(head: str, wanted: Collection[str]) -> Layout | None:
    """The layout of a table that has one of the wanted columns, from its first lines."""
    for number, line in enumerate(head.split("\n", TITLE_LINES)[:TITLE_LINES]):
        if len(line) > 5000:
            break
        readers = {mark: csv.reader([line], delimiter=mark, skipinitialspace=True) for mark in DELIMITERS}
        splits = ((next(reader, []), mark) for mark, reader in readers.items())
        cells, delimiter = max(splits, key=lambda split: len(split[0]))
        columns = [column_name(cell) for cell in cells]
        if any(column in wanted for column in columns):
            return Layout(number, delimiter, columns)
    return None


def records_of(lines: Iterable[str], layout: Layout, name: str) -> Iterator[dict[str, str]]:
    csv.field_size_limit(MAX_LINE)
    body = islice(lines, layout.header_line + 1, None)
    reader = csv.reader(body, delimiter=layout.delimiter, skipinitialspace=True)
    try:
        for cells in reader:
            if layout.columns[-1] == "rows":  # they may be parted by the delimiter, without quotes
                last = len(layout.columns) - 1
                cells[last:] = [" ".join(cells[last:])]
            if any(cells):
                yield dict(zip(layout.columns, cells, strict=False))
    except csv.Error:
        line = reader.line_num + layout.header_line + 1
        raise InputError(f"{name}, near line {line:,}: a cell never ends. Is a quote left open?") from None
