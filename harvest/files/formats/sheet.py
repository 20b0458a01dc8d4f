"""A league's spreadsheet of scores: with a column a player, a row a player, or a row a score."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import timedelta
from itertools import islice, pairwise, zip_longest
from typing import NamedTuple
from unicodedata import normalize

from harvest.days import OUT_OF_STEP
from harvest.errors import InputError, excerpt
from harvest.files.dates import days_in, is_date, number_in
from harvest.files.formats.base import Content, Format
from harvest.files.records import YES, from_cell
from harvest.files.tables import DELIMITERS, TITLE_LINES, TOTAL_LABEL, column_name
from harvest.names import plain_name
from harvest.share import ANY_GAME, Post

Cells = Sequence[str]

_MOST_CELLS = 1_000_000
_MOST_SAMPLED = 60  # lines, by which a sheet is recognised
_HIGHEST_SCORE = 7
_LOST = "x|fail(?:ed)?|6[.,]5|7"  # 6.5 is a loss in the NYT's golf
_SCORE = re.compile(rf"(late )?(?:{_LOST}|([1-6]))(?:[.,]00?)?(?: ?/ ?6)? ?(\*)?")
_NO_GAME = {"", "-", "–", "—", "·", ".", "0", "n/a", "na", "#n/a", "dnp"}
_PLAYER = re.compile(r"(\w+_)?(players?|names?|who|user(name)?|member|person|spieler|joueur|jugador)")
_SCORES = re.compile(r"(\w+_)?(scores?|guess(es)?|tries|attempts|result|versuche|essais|intentos)")
_DAY = re.compile("(wordle|puzzle|game|day)?_?(no|nr|num|number|id)?")
_HARD = re.compile("hard(_mode)?")
# What a league works out or notes beside its scores. Some of it would pass for a player's.
_NO_PLAYER = re.compile(
    rf"(?:\w+_)?(?:{TOTAL_LABEL}|averages?|avg|mean|median|best|worst|lowest|highest|minimum|maximum|count|par"
    r"|winners?|wins|rank|place|points|games|played|players|word|answer|solution|notes?|comments?|hole|round"
    r"|week|weekday|month|year|streak|difficulty|scores?|guesses|low|high|pts|diff"
    r"|(?:durch)?schnitt|punkte|moyenne|promedio|gemiddelde)(?:_\w+)?"
)


class _Entry(NamedTuple):
    line: int  # its place among the days
    player: str
    cell: str


def _score(cell: str) -> re.Match[str] | None:
    return _SCORE.fullmatch(normalize("NFKC", cell).lower())


def _has_scores(cells: Iterable[str], *, or_dates: bool = False) -> bool:
    """Whether at least half of the filled cells are scores. A spreadsheet turns a typed 3/6 into a date."""
    filled = [cell for cell in cells if cell.lower() not in _NO_GAME]
    scores = [cell for cell in filled if _score(cell) or (or_dates and is_date(cell))]
    return bool(filled) and 2 * len(scores) >= len(filled)


def _is_day(cell: str) -> bool:
    """A small number is rather a score, or a count of the league's own."""
    return is_date(cell) or (number_in(cell) or 0) > _HIGHEST_SCORE


def _columns(lines: Iterable[str], delimiter: str) -> list[Cells]:
    """The columns, each with its heading first. A sheet whose days run across is turned."""
    rows = [[cell.strip() for cell in row] for row in csv.reader(lines, delimiter=delimiter) if any(row)]
    if len(rows) * max(map(len, rows), default=0) > _MOST_CELLS:
        raise InputError(f"A sheet of scores may have at most {_MOST_CELLS:,} cells.")
    columns: list[Cells] = list(zip_longest(*rows, fillvalue=""))
    is_across = rows and not _is_day(rows[0][0]) and 2 * sum(map(_is_day, rows[0][1:])) >= len(rows[0]) - 1
    return list(zip_longest(*columns, fillvalue="")) if is_across else columns


def _headed(columns: list[Cells], heading: re.Pattern[str]) -> Cells | None:
    return next((each for each in columns if heading.fullmatch(column_name(each[0]))), None)


def _day_columns(columns: list[Cells]) -> tuple[Cells | None, Cells | None]:
    """The column of dates and the column of Wordle's numbers, where the sheet has them."""
    dates = (each for each in columns if 2 * sum(map(is_date, each)) > sum(map(bool, each[1:])))
    named = (each for each in columns if _DAY.fullmatch(column_name(each[0])) or each is columns[0])
    numbers = (each for each in named if any(_is_day(cell) and not is_date(cell) for cell in each[1:]))
    return next((each for each in dates if not _has_scores(each[1:])), None), next(numbers, None)


def _entries(columns: list[Cells]) -> Iterator[_Entry]:
    """Every cell that should hold a score."""
    players, scores, hard = (_headed(columns, heading) for heading in (_PLAYER, _SCORES, _HARD))
    if players and scores and _is_long(columns):
        for line in range(1, len(scores)):
            is_hard = hard and hard[line].lower() in YES and _score(f"{scores[line]}*")
            yield _Entry(line, players[line], scores[line] + ("*" if is_hard else ""))
    else:
        for column in filter(_is_players, _other_columns(columns)):
            yield from (_Entry(line, column[0], column[line]) for line in range(1, len(column)))


def _is_long(columns: list[Cells]) -> bool:
    """Whether it has a row a score."""
    players = _headed(columns, _PLAYER)
    return bool(players and _headed(columns, _SCORES)) and players not in _day_columns(columns)


def _tables(columns: list[Cells]) -> Iterator[list[Cells]]:
    """Months may stand below or beside each other, each under headings of its own."""
    rows = list(zip(*columns, strict=True))
    starts = [at for at, row in enumerate(rows) if at == 0 or _are_words(row)]
    for start, stop in pairwise([*starts, len(rows)]):
        block = [column[start:stop] for column in columns]
        first = next(filter(None, _day_columns(block)), None)
        lefts = [at for at, each in enumerate(block) if first and first[0] and each[0] == first[0]][1:]
        yield from (block[left:right] for left, right in pairwise([0, *lefts, len(block)]))


def _are_words(row: Cells) -> bool:
    filled = [cell for cell in row if cell.lower() not in _NO_GAME]
    has_data = any(_score(cell) or is_date(cell) or cell[0].isdecimal() for cell in filled)
    return len(filled) > 1 and not has_data


def _other_columns(columns: list[Cells]) -> list[Cells]:
    days = _day_columns(columns)
    return [each for each in columns if each not in days]


def _is_players(column: Cells) -> bool:
    heading = column_name(column[0])
    is_other = heading and (heading.isdecimal() or _NO_PLAYER.fullmatch(heading) or _DAY.fullmatch(heading))
    return column[0] not in ("", "#") and not is_other and _has_scores(column[1:], or_dates=True)


def _layout(content: Content) -> tuple[int, str] | None:
    """The line of its headings, and its delimiter. Titles may stand above."""
    if re.search("[🟩🟧]|Wordle \\S{1,7} [1-6X]/6", content.head):
        return None
    lines = [line[:50_000] for line in content.head.split("\n", _MOST_SAMPLED)[:_MOST_SAMPLED]]
    for number, line in enumerate(lines[:TITLE_LINES]):
        delimiter = max(DELIMITERS, key=line.count)
        try:
            columns = _columns(lines[number:], delimiter) if delimiter in line else []
        except (csv.Error, InputError):
            continue
        first = next(_tables(columns), []) if columns else []
        cells = [each.cell for each in _entries(first)] if _are_headings(first) else []
        if any(map(_score, cells)) and _has_scores(cells, or_dates=True):
            return number, delimiter
    return None


def _are_headings(columns: list[Cells]) -> bool:
    """Whether the days start right below the first line, as they do not below a title."""
    days = next(filter(None, _day_columns(columns)), ("",)) if columns else ("",)
    first = next(filter(None, days[1:]), "")
    return not _is_day(days[0]) and (is_date(first) or number_in(first) is not None)


def _days(columns: list[Cells], content: Content) -> list[int | None]:
    """Each line's day. Where a sheet has both, the numbers settle what its dates leave open."""
    dates, numbers = _day_columns(columns)
    calendar = content.game.calendar
    name = content.name
    counts = [number_in(cell) for cell in numbers or ()]
    if next(filter(None, counts[1:]), 1) == 1:  # the league's own count, or none
        if not dates:
            raise InputError(f"{name} counts its days from 1. Add a column of dates or of Wordle's numbers.")
        return [day or None for day in days_in(["", *dates[1:]], calendar, name)]
    by_number = [each if each and each > _HIGHEST_SCORE else None for each in counts]
    # A form's timestamp may be of a later day than its game.
    if not dates or not calendar.day_zero or "time" in dates[0].lower():
        return by_number
    try:
        by_date = days_in(["", *dates[1:]], calendar, name)
    except InputError:
        return by_number
    for cell, day, number in zip(dates, by_date, by_number, strict=True):
        if None not in (number, day) and number != day:
            said = f"{excerpt(cell)} is day {day:,}, but its line says {number:,}"
            raise InputError(f"{name}: {said}. Put one of them right, or delete that column.")
    return [day or number for day, number in zip(by_date, by_number, strict=True)]


def _posts(content: Content) -> Iterator[Post]:
    if (layout := _layout(content)) is None:
        raise InputError(f"{content.name} is no sheet of scores. It needs days or dates, and players' names.")
    try:
        columns = _columns(islice(content.lines(), layout[0], None), layout[1])
    except csv.Error:
        raise InputError(f"{content.name}: a cell never ends. Is a quote left open?") from None
    for table in _tables(columns):
        if any(_day_columns(table)):
            yield from _posts_in(table, content)
        elif any(_score(cell) for column in table for cell in column[1:]):
            _note(content, f"we left out the table under {excerpt(table[0][0])}, as it has no days.")


def _posts_in(columns: list[Cells], content: Content) -> Iterator[Post]:
    days = _days(columns, content)
    sums = _lines_of_sums(columns)
    unread = []
    if _is_long(columns):  # a day may be written only once, above the rest of its rows
        day_columns = list(filter(None, _day_columns(columns)))
        for line in range(2, len(days)):
            days[line] = days[line] if any(each[line] for each in day_columns) else days[line - 1]
    for line, name, cell in (each for each in _entries(columns) if each.line not in sums):
        day = days[line]
        score = _score(cell)
        player = from_cell(plain_name(name))
        if day is not None and score and player:
            yield _post(day, score, player, content)
        elif cell.lower() not in _NO_GAME:
            unread.append(_fault(cell, player, day))
    if not _is_long(columns):
        for each in _other_columns(columns):
            if not _is_players(each) and any(map(_score, each[1:])):
                _note(content, f"we took {excerpt(each[0])} for no player. Rename it if it is one.")
    if unread:
        content.reading.skipped["unreadable score"] += len(unread)
        _note(content, unread[0])


def _note(content: Content, problem: str) -> None:
    content.reading.note(f"{content.name}: {problem}")


def _fault(cell: str, player: str, day: int | None) -> str:
    if day is None or not player:
        return f"the score {excerpt(cell)} has no {'day' if player else 'player'}."
    cause = " A spreadsheet turns 3/6 into a date." if is_date(cell) else ""
    return f"{excerpt(cell)} of {excerpt(player)} on day {day:,} is no score.{cause} Write 1 to 6, or X."


def _lines_of_sums(columns: list[Cells]) -> set[int]:
    """The lines that hold totals or averages."""
    names = _headed(columns, _PLAYER) if _is_long(columns) else None
    labels = [each for each in (columns[0], *_day_columns(columns)) if each and each != names]
    return {at for each in labels for at, cell in enumerate(each) if _NO_PLAYER.fullmatch(column_name(cell))}


def _post(day: int, score: re.Match[str], player: str, content: Content) -> Post:
    """The score as its player would have posted it, so that the one parser reads it."""
    is_late, guesses, star = score.groups("")
    played = content.game.calendar.date_of(day) if is_late else None  # as our own scorecard marks it
    sent_on = played and played + timedelta(OUT_OF_STEP)
    return Post(f"Wordle {day} {guesses or 'X'}/6{star}\n", player, sent_on=sent_on, game=ANY_GAME)


SHEET = Format("sheet", _layout, _posts)
