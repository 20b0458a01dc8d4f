"""One picture: a title, and cards below one another."""

import re
import sys
from collections.abc import Callable, Sequence

from harvest.share import WORD_LENGTH, Rows
from reverse_wordle.people.news import Award, Place

if sys.platform == "emscripten":
    from reverse_wordle.people.pictures.browser_canvas import BrowserCanvas as Canvas
    from reverse_wordle.people.pictures.browser_canvas import width_of
else:
    from reverse_wordle.people.pictures.canvas import Canvas, width_of

__all__ = ["Canvas", "Sheet", "width_of"]

_WIDTH, _MARGIN, _PADDING, _GAP, _LINE, _TILE = 1080, 48, 36, 32, 164, 22
_HEADING, _SMALLEST = 70, 32
PAGE, _CARD, RULE = (245, 243, 238), (255, 255, 255), (229, 225, 216)
INK, QUIET, _PALE = (28, 31, 36), (93, 99, 110), (232, 240, 235)
_TILES = {"g": (38, 130, 74), "y": (236, 193, 68), "b": (190, 193, 199)}
_CONTRASTING = _TILES | {"g": (245, 121, 58), "y": (133, 192, 249)}  # the game's orange and blue
_MEDALS: dict[int | None, tuple[int, int, int]] = {1: (236, 193, 68), 2: (205, 209, 216), 3: (226, 178, 138)}
LEFT, RIGHT = _MARGIN + _PADDING, _WIDTH - _MARGIN - _PADDING


class Sheet:
    def __init__(self, title: str, subtitle: str, high_contrast: bool) -> None:
        self.title, self.subtitle, self.high_contrast = title, subtitle, high_contrast
        self.tiles, self.accent = (_CONTRASTING, INK) if high_contrast else (_TILES, _TILES["g"])
        self._cards: list[tuple[int, Callable[[Canvas, int], None]]] = []

    def add(self, height: int, draw: Callable[[Canvas, int], None]) -> None:
        """`draw` is given the card's top."""
        self._cards.append((height, draw))

    def png(self) -> bytes:
        top = 270
        canvas = Canvas(_WIDTH, top + sum(height + _GAP for height, _ in self._cards) + _MARGIN - _GAP, PAGE)
        canvas.box((0, 0, _WIDTH, 340), 0, self.accent)
        canvas.write((LEFT, 136), self.title, size_for(self.title, 76, RIGHT - LEFT), _CARD, is_bold=True)
        canvas.write((LEFT, 210), self.subtitle, size_for(self.subtitle, 44, RIGHT - LEFT), _PALE)
        for height, draw in self._cards:
            canvas.box((_MARGIN, top, _WIDTH - _MARGIN, top + height), 36, _CARD)
            draw(canvas, top)
            top += height + _GAP
        return canvas.png()

    def heading(self, canvas: Canvas, baseline: int, text: str, left: int = LEFT) -> None:
        canvas.write((left, baseline), text.upper(), 36, self.accent, is_bold=True)

    def add_awards(self, awards: Sequence[Award]) -> None:
        news = [(heading, wrapped(text, 44, RIGHT - LEFT)) for _, heading, text in awards]

        def draw(canvas: Canvas, y: int) -> None:
            for heading, lines in news:
                self.heading(canvas, y := y + 80, heading)
                for line in lines:
                    canvas.write((LEFT, y := y + 58), line, 44, INK)

        if news:
            self.add(sum(80 + 58 * len(lines) for _, lines in news) + 44, draw)

    def add_places(self, places: Sequence[Place]) -> None:
        heading = _HEADING if any(each.score.endswith("the others") for each in places) else 0

        def draw(canvas: Canvas, top: int) -> None:
            if heading:
                canvas.write((LEFT, top + 66), "Guesses a game, better or worse than the others", 36, QUIET)
                top += heading
            for at, place in enumerate(places):
                if at:
                    canvas.box((LEFT, top + 14 + at * _LINE, RIGHT, top + 16 + at * _LINE), 0, RULE)
                self._draw_place(canvas, top + 15 + at * _LINE + _LINE // 2, place)

        self.add(heading + _LINE * len(places) + 30, draw)

    def _draw_place(self, canvas: Canvas, middle: int, place: Place) -> None:
        rank, name, score, remark, grid = place
        left, right = LEFT + 108, RIGHT - (WORD_LENGTH * _TILE + 32 if grid else 0)
        draw_rank(canvas, middle, rank)
        self.draw_grid(canvas, (RIGHT - WORD_LENGTH * _TILE, middle - len(grid) * _TILE // 2), _TILE, grid)
        baseline = middle - 8 if remark else middle + 18
        score = re.sub(" (than|with) the others", "", score)  # the card's heading says that
        score_width = width_of(score, 44)
        canvas.write((right - score_width, baseline), score, 44, INK)
        write_name(canvas, (left, baseline), name, 50, right - left - score_width - 24)
        canvas.write((left, middle + 48), fitted(remark, 38, right - left), 38, QUIET)

    def draw_grid(
        self, canvas: Canvas, corner: tuple[int, int], step: int, rows: Rows, words: Sequence[str] = ()
    ) -> None:
        side, size = step - max(step // 12, 4), step // 2
        for at, marks in enumerate(rows):
            for column, mark in enumerate(marks):
                x, y = corner[0] + column * step, corner[1] + at * step
                canvas.box((x, y, x + side, y + side), step // 8, self.tiles.get(mark, PAGE))
                if words and words[at]:
                    letter, colour = (
                        words[at][column].upper(),
                        _CARD if self.tiles.get(mark) == _TILES["g"] else INK,
                    )
                    place = x + (side - width_of(letter, size, is_bold=True)) / 2, y + side / 2 + 0.37 * size
                    canvas.write(place, letter, size, colour, is_bold=True)


def draw_rank(canvas: Canvas, middle: int, rank: int | None) -> None:
    canvas.box((LEFT, middle - 40, LEFT + 80, middle + 40), 16, _MEDALS.get(rank, PAGE))
    label = str(rank or "–")
    canvas.write(
        (LEFT + 40 - width_of(label, 44, is_bold=True) / 2, middle + 16), label, 44, INK, is_bold=True
    )


def write_name(
    canvas: Canvas,
    place: tuple[float, float],
    name: str,
    size: int,
    width: float,
    colour: tuple[int, int, int] = INK,
) -> None:
    """In bold. A long one gets smaller before it is cut."""
    size = max(size_for(name, size, width), _SMALLEST)
    canvas.write(place, fitted(name, size, width, is_bold=True), size, colour, is_bold=True)


def size_for(text: str, most: int, width: float) -> int:
    """The size at which bold text fits."""
    return min(most, int(most * width / width_of(text, most, is_bold=True)))


def fitted(text: str, size: int, width: float, *, is_bold: bool = False) -> str:
    """The text, cut short with an ellipsis if it is too wide."""
    while len(text) > 1 and width_of(text, size, is_bold=is_bold) > width:
        text = f"{text[:-2].rstrip()}…"
    return text


def wrapped(text: str, size: int, width: float, *, is_bold: bool = False) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and width_of(f"{lines[-1]} {word}", size, is_bold=is_bold) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(fitted(word, size, width, is_bold=is_bold))
    return lines
