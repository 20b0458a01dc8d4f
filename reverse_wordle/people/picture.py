"""A recap as a picture. It is three times a phone's width, so its smallest text shows at 13 px."""

import sys
from collections.abc import Sequence
from os import PathLike
from pathlib import Path

from harvest.errors import InputError
from harvest.share import MAX_ROWS, WORD_LENGTH, Rows
from reverse_wordle.engine.game.checks import file_name

if sys.platform == "emscripten":
    from reverse_wordle.people.browser_canvas import BrowserCanvas as Canvas
    from reverse_wordle.people.browser_canvas import width_of
else:
    from reverse_wordle.people.canvas import Canvas, width_of

_WIDTH, _MARGIN, _PADDING, _LINE, _TILE = 1080, 48, 36, 164, 22
_PAGE, _CARD, _RULE = (245, 243, 238), (255, 255, 255), (229, 225, 216)
_INK, _QUIET, _WHITE, _PALE = (28, 31, 36), (93, 99, 110), (255, 255, 255), (232, 240, 235)
_TILES = {"g": (38, 130, 74), "y": (236, 193, 68), "b": (190, 193, 199)}
_CONTRASTING = _TILES | {"g": (245, 121, 58), "y": (133, 192, 249)}  # the game's orange and blue
_MEDALS = {1: (236, 193, 68), 2: (205, 209, 216), 3: (226, 178, 138)}
_LEFT, _RIGHT = _MARGIN + _PADDING, _WIDTH - _MARGIN - _PADDING


def png_of(
    title: str,
    subtitle: str,
    places: Sequence[tuple[int, str, str, str, Rows]],
    awards: Sequence[tuple[str, str, str]],
    path: str | PathLike[str] | None = None,
    high_contrast: bool = False,
) -> bytes:
    if path is not None and Path(file_name(path, "path")).suffix.lower() != ".png":
        raise InputError(f"{path} needs the ending .png.")
    tiles, accent = (_CONTRASTING, _INK) if high_contrast else (_TILES, _TILES["g"])
    news = [(heading, wrapped(text, 46, _RIGHT - _LEFT)) for _, heading, text in awards]
    table_end = 280 + _LINE * len(places) + 20
    news_end = table_end + 32 + sum(84 + 60 * len(lines) for _, lines in news) + 40
    canvas = Canvas(_WIDTH, (news_end if news else table_end) + _MARGIN, _PAGE)
    canvas.box((0, 0, _WIDTH, 340), 0, accent)
    size = min(76, int(76 * (_RIGHT - _LEFT) / width_of(title, 76, is_bold=True)))
    canvas.write((_LEFT, 136), title, size, _WHITE, is_bold=True)
    canvas.write((_LEFT, 210), fitted(subtitle, 44, _RIGHT - _LEFT), 44, _PALE)
    canvas.box((_MARGIN, 270, _WIDTH - _MARGIN, table_end), 36, _CARD)
    for at, place in enumerate(places):
        if at:
            canvas.box((_LEFT, 284 + at * _LINE, _RIGHT, 286 + at * _LINE), 0, _RULE)
        _draw_place(canvas, tiles, 285 + at * _LINE, *place)
    if news:
        canvas.box((_MARGIN, table_end + 32, _WIDTH - _MARGIN, news_end), 36, _CARD)
    y = table_end + 32
    for heading, lines in news:
        canvas.write((_LEFT, y := y + 84), heading.upper(), 38, accent, is_bold=True)
        for line in lines:
            canvas.write((_LEFT, y := y + 60), line, 46, _INK)
    content = canvas.png()
    if path is not None:
        Path(path).write_bytes(content)
    return content


def _draw_place(
    canvas: Canvas,
    tiles: dict[str, tuple[int, int, int]],
    top: int,
    rank: int,
    name: str,
    score: str,
    remark: str,
    grid: Rows,
) -> None:
    middle, left = top + _LINE // 2, _LEFT + 108
    canvas.box((_LEFT, middle - 40, _LEFT + 80, middle + 40), 16, _MEDALS.get(rank, _PAGE))
    canvas.write(
        (_LEFT + 40 - width_of(str(rank), 44, is_bold=True) / 2, middle + 16),
        str(rank),
        44,
        _INK,
        is_bold=True,
    )
    right = _RIGHT - (WORD_LENGTH * _TILE + 32) * bool(grid)
    for row, marks in enumerate(grid):
        for column, mark in enumerate(marks):
            x, y = _RIGHT - (WORD_LENGTH - column) * _TILE, middle + (2 * row - MAX_ROWS) * _TILE // 2
            y += (MAX_ROWS - len(grid)) * _TILE // 2
            canvas.box((x, y, x + _TILE - 4, y + _TILE - 4), 3, tiles[mark])
    baseline, score_width = middle - 8 if remark else middle + 18, width_of(score, 46)
    canvas.write((right - score_width, baseline), score, 46, _INK)
    canvas.write(
        (left, baseline),
        fitted(name, 50, right - left - score_width - 24, is_bold=True),
        50,
        _INK,
        is_bold=True,
    )
    canvas.write((left, middle + 48), fitted(remark, 40, right - left), 40, _QUIET)


def fitted(text: str, size: int, width: float, *, is_bold: bool = False) -> str:
    """The text, cut short with an ellipsis if it is too wide."""
    while len(text) > 1 and width_of(text, size, is_bold=is_bold) > width:
        text = f"{text[:-2].rstrip()}…"
    return text


def wrapped(text: str, size: int, width: float) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and width_of(f"{lines[-1]} {word}", size) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(fitted(word, size, width))
    return lines
