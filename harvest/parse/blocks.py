"""Finding blocks of marks in text, and cutting them into grids."""

import re
import sys
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from harvest.parse.spellings import normalised
from harvest.share import WIN, WORD_LENGTH, Rows, is_possible

# Squares in colours that Wordle lacks become "x", so that such a grid is seen whole and refused.
_MARKS = {
    "g": "🟩💚🧡🟢🟠gG+",
    "o": "🟧",
    "y": "🟨🟦💛💙🟡🔵yY?",
    "b": "⬛⬜◼◻◾◽🔲🔳🖤🤍⚫⚪bBxXwW._-",
    "x": "🟥🟪🟫",
}
_TO_MARKS = {ord(symbol): mark for mark, symbols in _MARKS.items() for symbol in symbols}
_WINS = (WIN, "o" * WORD_LENGTH)

_MOST_BARE_TEXT = 2000
_WIDE = f"{{{WORD_LENGTH}}}"
_SQUARES = "🟩🟧🟨🟦⬛⬜◼◻◾◽🔲🔳🟥🟪🟫"
_SQUARE = f"[{_SQUARES}]"
_SQUARE_RUN = f"{_SQUARE}++(?:[ \\t,;|/]{{1,4}}{_SQUARE}++)*+"
# A remark after a row stops short of anything that could be the next share's header.
_REMARK = f"(?:(?![Ww]ordle|/6|{_SQUARE}{{4}})[^\\n]){{0,120}}+"
_LINE_START = r"[ \t>|*_`\"'•]{0,20}+"
_LABEL = rf"(?:\d[.):]? ?|[A-Za-z]{_WIDE} +|- )?"
_NEXT_LINE = f"(?:\\n{_LINE_START}){{1,2}}{_LABEL}"


def _typed_row(marks: str) -> str:
    # A full stop may end a sentence after a row without greys.
    ending = f"(?![\\w{marks}])|(?<=[gG]{_WIDE})(?!\\w)" if "." in marks else f"(?![\\w{marks}])"
    return f"[{marks}]{_WIDE}(?:{ending})"


def _typed_block(marks: str) -> str:
    row = _typed_row(marks)
    next_line = _NEXT_LINE.replace("_", "") if "_" in marks else _NEXT_LINE
    return f"(?<![\\w{marks}]){row}(?:(?:[ \\t,;|/]{{1,4}}|{_REMARK}{next_line}){row}){{0,500}}+"


_ORNAMENTS = "💚🧡🟢🟠💛💙🟡🔵🖤🤍⚫⚪"
_TYPED = ("gybxwGYBXW", "+?\\-", "gyGY.", "gyGY\\-", "gyGY_", _ORNAMENTS)  # a grid keeps to one of these
_TO_NEXT_ROW = f"(?:\\n|{_REMARK}{_NEXT_LINE}|{_REMARK}(?={_SQUARE}{_WIDE}))"
_SQUARE_BLOCK = re.compile(f"(?={_SQUARE}(?: ?{_SQUARE}){{3}}){_SQUARE_RUN}(?:{_TO_NEXT_ROW}{_SQUARE_RUN})*+")
_MARK = f"[{_SQUARES}{''.join(_TYPED)}]"
_BLOCK_START = re.compile(f"{_MARK}(?:{_MARK}{{{WORD_LENGTH - 1}}}|(?<={_SQUARE})(?: ?{_SQUARE}){{3}})")
_SQUARE_LINE = re.compile(f"(?:^[^{_SQUARES}]*|(?={_SQUARE}{_WIDE}))({_SQUARE_RUN})")
_RUN_OF_ONE = re.compile(r"(.)\1*")


class Block(NamedTuple):
    start: int
    end: int
    text: str
    marks: str  # the characters of its typed rows; none for squares


@cache
def _typed(marks: str) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """The patterns of a block and of a row. They are compiled late, since most input has no typed rows."""
    return re.compile(_typed_block(marks)), re.compile(f"(?<![\\w{marks}]){_typed_row(marks)}")


def may_hold_block(text: str, start: int) -> bool:
    return _BLOCK_START.search(text, start) is not None


def blocks_in(text: str) -> Iterator[Block]:
    position = 0
    while found := _BLOCK_START.search(text, position):
        start = found.start()
        if match := _SQUARE_BLOCK.match(text, start):
            position = match.end()
            yield Block(start, position, match[0], "")
        elif block := _typed_at(text, start):
            position = block.end
            if not _is_decoration(block):
                yield block
        elif text[start] in _SQUARES:
            position = start + 1
        else:  # no row starts within a run of one mark
            position = next(_RUN_OF_ONE.finditer(text, start)).end()


def _typed_at(text: str, start: int) -> Block | None:
    """A first row without greys fits several notations, so the one that reads furthest is taken."""
    matches = ((_typed(marks)[0].match(text, start), marks) for marks in _TYPED if text[start] in marks)
    blocks = (Block(start, match.end(), match[0], marks) for match, marks in matches if match)
    return max(blocks, key=lambda block: block.end, default=None)


def _is_decoration(block: Block) -> bool:
    """Rules, dots, kisses and strings of hearts look like typed rows, but never like a game."""
    rows = {row.translate(_TO_MARKS) for row in _typed(block.marks)[1].findall(block.text)}
    if block.marks == _ORNAMENTS:
        return len(rows) == 1
    if "+" in block.marks:
        return "+" not in block.text
    return len(rows) == 1 and "g" not in rows.pop()


def is_bar(block: Block) -> bool:
    """Whether the block is another game's progress bar: one line, in which each colour keeps together."""
    return "\n" not in block.text and len(_RUN_OF_ONE.findall(block.text)) == len(set(block.text))


@lru_cache(maxsize=1 << 16)
def grids_in(block: str, marks: str) -> tuple[Rows, ...]:
    """The block's rows, cut after each win and at blank lines. Rows may be of any width."""
    lines = [_rows_on(line, marks) for line in block.split("\n")]
    pairs = [line for line in lines if len(line) == 2]
    # A win after a row may be a line end that was lost, but only once in a game.
    if len(pairs) > 1 and (len(lines[0]) == 2 or sum(pair[1] not in _WINS for pair in pairs) > 1):
        # Boards side by side, as in Dordle: one grid that is too wide.
        return (tuple("".join(line) for line in lines if line),)
    # Blank lines part grids, unless every row has one after it.
    double_spaced = not any(lines[1::2])
    grids: list[list[str]] = [[]]
    for line in lines:
        if not line and not double_spaced:
            grids.append([])
        for row in line:
            grids[-1].append(row)
            if row in _WINS:
                grids.append([])
    return tuple(_in_one_theme(rows) for rows in grids if rows)


def _in_one_theme(rows: list[str]) -> Rows:
    """Orange is the high-contrast green. Beside real green it belongs to another game."""
    orange = "x" if "g" in "".join(rows) else "g"
    return tuple(sys.intern(row.replace("o", orange)) for row in rows)


@lru_cache(maxsize=1024)  # grids differ, but each theme has only 243 rows
def _rows_on(line: str, marks: str) -> tuple[str, ...]:
    if marks:
        return tuple(row.translate(_TO_MARKS) for row in _typed(marks)[1].findall(line))
    rows: list[str] = []
    for run in _SQUARE_LINE.findall(line):
        groups = [group.translate(_TO_MARKS) for group in re.findall(f"{_SQUARE}+", run)]
        joined = "".join(groups)
        spaced = all(len(group) == 1 for group in groups)
        if spaced or len(groups) == 1:
            # Line ends that were lost leave one long run.
            whole = len(joined) % WORD_LENGTH == 0
            rows += re.findall(f".{_WIDE}", joined) if whole else [joined]
        else:
            # A square or two after a row is a remark.
            rows += [group for at, group in enumerate(groups) if at == 0 or len(group) > 2]
    return tuple(rows)


def typed_row(written: str) -> str | None:
    """One row on its own, in any of the ways that rows are written."""
    row = "".join(normalised(written).split())
    marks = row.translate(_TO_MARKS).replace("o", "g") if "o" not in row else ""
    return marks if re.fullmatch(f"[gyb]{_WIDE}", marks) else None


def bare_rows(text: str) -> list[str]:
    """The rows of a short text that holds nothing else, as when somebody tries a pattern."""
    if len(text) > _MOST_BARE_TEXT:
        return []
    if spaced := typed_row(text):  # one row may have spaces between its marks
        return [spaced] if is_possible(spaced) else []
    rows = [typed_row(word) or "" for word in re.findall(r"[^\s,;]+", text)]
    return rows if all(row and is_possible(row) for row in rows) else []
