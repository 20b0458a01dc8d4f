"""Tables of answers, of grids and of whole games, for fitting and measuring."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from harvest.days import parse_day
from harvest.errors import InputError, excerpt
from harvest.files.decoding import file_lines
from harvest.files.reader import read_files
from harvest.files.records import post_of
from harvest.files.tables import Layout, layout_of, records_of, whole_number
from harvest.parse.posts import shares_in
from harvest.share import WORD_LENGTH, Reading, Rows, Share
from reverse_wordle.game.words import plain_word

_ANSWER_COLUMNS = ("answer", "solution", "word")
_DAY_COLUMNS = ("day", "wordle_id", "number", "puzzle", "date")


class TypedGame(NamedTuple):
    day: int
    answer: str
    words: tuple[str, ...]
    rows: Rows


def _table(path: str, *required: str) -> Iterator[dict[str, str]]:
    lines = list(file_lines(path))
    layout = layout_of("".join(lines[:20]), required)
    if layout is None or not set(required) <= set(layout.columns):
        raise InputError(f"{path} needs the columns {', '.join(required)}.")
    return records_of(lines, layout, path)


def read_answers(path: str) -> dict[int, str]:
    """A table with a column of days or dates and one of answers, or bare lines such as `212 shire`."""
    lines = list(file_lines(path))
    layout = layout_of("".join(lines[:20]), _ANSWER_COLUMNS)
    answers: dict[int, str] = {}
    for written_day, written_word in (
        _answer_cells(lines, layout, path) if layout else _bare_answers(lines, path)
    ):
        word = plain_word(written_word)
        if len(word) != WORD_LENGTH or not word.isalpha():
            raise InputError(f"{path}: the answer {excerpt(written_word)} is not a word of five letters.")
        try:
            day = parse_day(
                whole_number(re.sub(r"[ T]\d\d:\d\d.*", "", written_day.strip())), allow_future=True
            )
        except InputError as error:
            raise InputError(f"{path}: {error}") from None
        if answers.setdefault(day, word) != word:
            raise InputError(f"{path} gives two answers for day {day:,}.")
    if not answers:
        raise InputError(f"{path} holds no answers. It needs the columns day and answer.")
    return answers


def _answer_cells(lines: list[str], layout: Layout, path: str) -> Iterator[tuple[str, str]]:
    day, answer = (
        next((name for name in names if name in layout.columns), "")
        for names in (_DAY_COLUMNS, _ANSWER_COLUMNS)
    )
    if not day:
        raise InputError(f"{path} needs a column named day or date.")
    for record in records_of(lines, layout, path):
        if record.get(answer, "").strip() and record[answer].lower() != answer:
            yield record.get(day, ""), record[answer]


def _bare_answers(lines: list[str], path: str) -> Iterator[tuple[str, str]]:
    for number, line in enumerate(lines, 1):
        if text := line.replace('"', "").strip(" \t\n,;"):
            pair = re.fullmatch(r"(.{0,30}\d)[\s,;:=|]+([^\W\d]+)", text)
            if pair is None:
                raise InputError(
                    f"{path}, line {number:,}: expected a day and its answer, such as 212,shire."
                )
            yield pair[1], pair[2]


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
            yield read_files([path])


def read_games(path: str) -> list[TypedGame]:
    return [
        TypedGame(
            parse_day(record["day"]),
            record["answer"],
            tuple(record["words"].split()),
            tuple(record["rows"].split()),
        )
        for record in _table(path, "day", "answer", "words", "rows")
    ]
