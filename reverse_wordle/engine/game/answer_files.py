"""Reading a user's table of past answers."""

import re
from collections.abc import Iterator

from harvest.errors import InputError, excerpt
from harvest.files.dates import days_in
from harvest.files.decoding import file_lines
from harvest.files.tables import TOTAL_LABEL, Layout, layout_of, records_of
from harvest.games import ENGLISH, Game
from reverse_wordle.engine.game.checks import is_word, plain_word

_ANSWER_COLUMNS = ("answer", "solution", "word")
_DAY_COLUMNS = ("day", "wordle_id", "number", "puzzle", "date")


def read_answers(path: str, game: Game = ENGLISH) -> dict[int, str]:
    """A table with a column of days or dates and one of answers, or bare lines such as `212 shire`."""
    return answers_in(list(file_lines(path)), path, game)


def answers_in(lines: list[str], path: str, game: Game = ENGLISH) -> dict[int, str]:
    layout = layout_of("".join(lines[:20]), _ANSWER_COLUMNS)
    answers: dict[int, str] = {}
    found = _answer_cells(lines, layout, path) if layout else _bare_answers(lines, path)
    cells = [each for each in found if not re.fullmatch(TOTAL_LABEL, each[0].strip(" :").lower())]
    days = days_in([written for written, _ in cells], game.calendar, path)
    for day, (written_day, written_word) in zip(days, cells, strict=True):
        word = game.spelling(plain_word(written_word))
        if not is_word(word):
            raise InputError(f"{path}: the answer {excerpt(written_word)} is not a word of five letters.")
        if day is None or day < 0:
            raise InputError(
                f"{path}: unknown day {excerpt(written_day)}. Give a number (1,234) or a date (2024-11-04)."
            )
        if answers.setdefault(day, word) != word:
            raise InputError(f"{path} gives two answers for day {day:,}.")
    if not answers:
        raise InputError(f"{path} holds no answers. It needs the columns day and answer.")
    return answers


def _answer_cells(lines: list[str], layout: Layout, path: str) -> Iterator[tuple[str, str]]:
    day = next((name for name in _DAY_COLUMNS if name in layout.columns), "")
    answer = next((name for name in _ANSWER_COLUMNS if name in layout.columns), "")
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
                where = f"{path}, line {number:,}"
                raise InputError(f"{where}: expected a day and its answer, such as 212,shire.")
            yield pair[1], pair[2]
