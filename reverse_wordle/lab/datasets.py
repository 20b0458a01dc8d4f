"""Tables of grids and of whole games, for fitting and measuring."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from harvest.days import NYT
from harvest.errors import InputError
from harvest.files.decoding import file_lines
from harvest.files.inputs import read
from harvest.files.records import post_of
from harvest.files.tables import layout_of, records_of
from harvest.parse.posts import shares_in
from harvest.reading import Reading
from harvest.repeats import without_repeats
from harvest.share import Rows, Share, SharesByDay


class TypedGame(NamedTuple):
    day: int
    answer: str
    words: tuple[str, ...]
    rows: Rows
    player: str | None = None
    hard: bool = False

    @property
    def share(self) -> Share:
        return Share(self.day, self.rows, self.hard, self.player)


def _table(path: str, *required: str) -> Iterator[dict[str, str]]:
    lines = list(file_lines(path))
    layout = layout_of("".join(lines[:20]), required)
    if layout is None or not set(required) <= set(layout.columns):
        raise InputError(f"{path} needs the columns {', '.join(required)}.")
    return records_of(lines, layout, path)


def read_groups(path: str) -> dict[str, list[Share]]:
    """The shares of a grid table, by its `group` column."""
    groups: defaultdict[str, list[Share]] = defaultdict(list)
    skipped = Reading(path).skipped
    for record in _table(path, "group", "rows"):
        groups[record.get("group", "")].extend(shares_in(post_of(record), skipped))
    return dict(groups)


def group_readings(paths: list[str]) -> Iterator[Reading]:
    """Each file is one group's chat, unless it is a grid table with a `group` column."""
    for path in paths:
        layout = None
        if path.endswith((".csv", ".tsv", ".gz")):
            layout = layout_of("".join(islice(file_lines(path), 20)), ["group"])
        if layout:
            yield from (Reading(name, shares) for name, shares in read_groups(path).items())
        else:
            yield read(Path(path))


def read_games(path: str) -> list[TypedGame]:
    return [
        TypedGame(
            NYT.parse_day(record["day"]),
            record["answer"],
            tuple(record["words"].split()),
            tuple(record["rows"].split()),
            record.get("player"),
            record.get("hard") == "1",
        )
        for record in _table(path, "day", "answer", "words", "rows")
    ]


def read_foreign_days(path: str) -> dict[str, list[Share]]:
    """Grids of a Wordle in another language, by their answer."""
    days: defaultdict[str, list[Share]] = defaultdict(list)
    for record in _table(path, "answer", "rows"):
        days[record["answer"]].append(Share(None, tuple(record["rows"].split())))
    return dict(days)


def shares_by_day(shares: list[Share]) -> SharesByDay:
    """Oldest day first, and one game of each known player."""
    days: dict[int, list[Share]] = {}
    for share in shares:
        if share.day is not None:
            days.setdefault(share.day, []).append(share)
    return {day: without_repeats(days[day]) for day in sorted(days)}
