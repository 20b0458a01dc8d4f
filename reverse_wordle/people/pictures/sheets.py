"""A recap's pictures, each a title above a column of cards. A year's review takes several.

They are three times a phone's width, so their smallest text shows at 11 px.
"""

import re
import sys
from collections.abc import Callable, Iterator, Sequence
from math import ceil

from harvest.share import WORD_LENGTH, Rows, written_score
from harvest.tabular import counted
from reverse_wordle.people.news import Award, Place
from reverse_wordle.people.pictures import Box, Colour, Point
from reverse_wordle.people.year import Moment, PlayerCard, Year
from reverse_wordle.report.display import by_hand, together

if sys.platform == "emscripten":
    from reverse_wordle.people.pictures.browser_canvas import Canvas, width_of
else:
    from reverse_wordle.people.pictures.canvas import Canvas, width_of

WIDTH, MARGIN, PADDING, GAP = 1080, 48, 36, 32
LEFT, RIGHT = MARGIN + PADDING, WIDTH - MARGIN - PADDING
PAGE, CARD, RULE = (245, 243, 238), (255, 255, 255), (229, 225, 216)
INK, QUIET, PALE = (28, 31, 36), (93, 99, 110), (232, 240, 235)
_TILES = {"g": (38, 130, 74), "y": (236, 193, 68), "b": (190, 193, 199)}
_CONTRASTING = _TILES | {"g": (245, 121, 58), "y": (133, 192, 249)}  # the game's orange and blue
_MEDALS: dict[int | None, Colour] = {1: (236, 193, 68), 2: (205, 209, 216), 3: (226, 178, 138)}
# Okabe and Ito's colours, which colour-blind people can tell apart.
_RACERS = [(0, 114, 178), (213, 94, 0), (0, 138, 100), (176, 84, 135), (176, 122, 0), (70, 74, 82)]
_TILE, _LETTER_TILE = 22, 72
_PLACE_HEIGHT, _PLOT_HEIGHT = 164, 440
_SMALLEST_NAME = 32
_PLAYERS_A_SHEET = 5


class Sheet:
    """One picture. A canvas must know its height from the start, so all drawing waits until `png`."""

    def __init__(self, title: str, subtitle: str, high_contrast: bool) -> None:
        self.subtitle, self.high_contrast = subtitle, high_contrast
        self.tiles = _CONTRASTING if high_contrast else _TILES
        self.accent = INK if high_contrast else _TILES["g"]
        self._steps: list[Callable[[Canvas], None]] = []
        self._next_top = 270
        self.box((0, 0, WIDTH, 340), 0, self.accent)
        self.write((LEFT, 136), title, _size_for(title, 76, RIGHT - LEFT), CARD, is_bold=True)
        self.write((LEFT, 210), subtitle, _size_for(subtitle, 44, RIGHT - LEFT), PALE)

    def png(self) -> bytes:
        canvas = Canvas(WIDTH, self._next_top - GAP + MARGIN, PAGE)
        for step in self._steps:
            step(canvas)
        return canvas.png()

    def add_card(self, height: int) -> int:
        """Returns its top."""
        top = self._next_top
        self.box((MARGIN, top, WIDTH - MARGIN, top + height), 36, CARD)
        self._next_top += height + GAP
        return top

    def box(self, box: Box, radius: int, colour: Colour) -> None:
        self._steps.append(lambda canvas: canvas.box(box, radius, colour))

    def line(self, points: Sequence[Point], width: int, colour: Colour) -> None:
        self._steps.append(lambda canvas: canvas.line(points, width, colour))

    def write(self, place: Point, text: str, size: int, colour: Colour, *, is_bold: bool = False) -> None:
        self._steps.append(lambda canvas: canvas.write(place, text, size, colour, is_bold=is_bold))

    def centre(self, place: Point, text: str, size: int, colour: Colour, *, is_bold: bool = False) -> None:
        """Write around the middle of a baseline."""
        x, y = place
        self.write((x - width_of(text, size, is_bold=is_bold) / 2, y), text, size, colour, is_bold=is_bold)

    def heading(self, baseline: int, text: str) -> None:
        self.write((LEFT, baseline), text.upper(), 36, self.accent, is_bold=True)

    def name(self, place: Point, name: str, size: int, width: float, colour: Colour = INK) -> None:
        """In bold. A long one gets smaller before it is cut."""
        size = max(_size_for(name, size, width), _SMALLEST_NAME)
        self.write(place, _fitted(name, size, width, is_bold=True), size, colour, is_bold=True)

    def rank(self, middle: int, rank: int | None) -> None:
        self.box((LEFT, middle - 40, LEFT + 80, middle + 40), 16, _MEDALS.get(rank, PAGE))
        self.centre((LEFT + 40, middle + 16), str(rank or "–"), 44, INK, is_bold=True)

    def grid(self, left: int, top: int, step: int, rows: Rows, words: Sequence[str] = ()) -> None:
        side = step - max(step // 12, 4)
        size = step // 2
        for at, marks in enumerate(rows):
            for column, mark in enumerate(marks):
                x = left + column * step
                y = top + at * step
                tile = self.tiles.get(mark, PAGE)
                self.box((x, y, x + side, y + side), step // 8, tile)
                if words and words[at]:
                    ink = CARD if tile == _TILES["g"] else INK
                    place = x + side / 2, y + side / 2 + 0.37 * size
                    self.centre(place, words[at][column].upper(), size, ink, is_bold=True)


def _size_for(text: str, most: int, width: float) -> int:
    """The size at which bold text fits."""
    return min(most, int(most * width / width_of(text, most, is_bold=True)))


def _fitted(text: str, size: int, width: float, *, is_bold: bool = False) -> str:
    """The text, cut short with an ellipsis if it is too wide."""
    while len(text) > 1 and width_of(text, size, is_bold=is_bold) > width:
        text = f"{text[:-2].rstrip()}…"
    return text


def _wrapped(text: str, size: int, width: float, *, is_bold: bool = False) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and width_of(f"{lines[-1]} {word}", size, is_bold=is_bold) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(_fitted(word, size, width, is_bold=is_bold))
    return lines


def sheets_of(sheet: Sheet, places: list[Place], awards: list[Award], year: Year | None) -> Iterator[Sheet]:
    """`sheet` is the first, and has only its title so far."""
    if year and year.champion:
        _add_champion(sheet, year, year.champion)
        if len(year.courses) > 1:
            _add_race(sheet, year)
    if year and year.months:
        _add_months(sheet, year)
    if year and year.champion:
        yield sheet
        sheet = Sheet("The table", sheet.subtitle, sheet.high_contrast)
    shown_elsewhere = year.awards() if year else []
    _add_places(sheet, places)
    _add_awards(sheet, [each for each in awards if each not in shown_elsewhere])
    yield sheet
    if year:
        yield from _moments_and_players(year, sheet.subtitle, sheet.high_contrast)


def _moments_and_players(year: Year, subtitle: str, high_contrast: bool) -> Iterator[Sheet]:
    sheet = Sheet("The moments", subtitle, high_contrast)
    for moment in year.moments:
        _add_moment(sheet, moment)
    _add_awards(sheet, year.highlights)
    yield sheet
    count = ceil(len(year.cards) / _PLAYERS_A_SHEET)
    for at in range(count):  # the players are shared out evenly
        sheet = Sheet("The players", subtitle, high_contrast)
        for card in year.cards[at * len(year.cards) // count : (at + 1) * len(year.cards) // count]:
            _add_player(sheet, card)
        if at == count - 1 and year.without_cards:
            _add_awards(sheet, [Award("", "Also played", together(year.without_cards))])
        yield sheet


def _add_places(sheet: Sheet, places: list[Place]) -> None:
    heading_height = 70 if any(each.score.endswith("the others") for each in places) else 0
    top = sheet.add_card(heading_height + _PLACE_HEIGHT * len(places) + 30)
    if heading_height:
        sheet.write((LEFT, top + 66), "Guesses a game, better or worse than the others", 36, QUIET)
    for at, (rank, name, score, remark, grid) in enumerate(places):
        y = top + heading_height + 15 + at * _PLACE_HEIGHT
        if at:
            sheet.box((LEFT, y - 1, RIGHT, y + 1), 0, RULE)
        middle = y + _PLACE_HEIGHT // 2
        sheet.rank(middle, rank)
        grid_left = RIGHT - WORD_LENGTH * _TILE
        sheet.grid(grid_left, middle - len(grid) * _TILE // 2, _TILE, grid)
        left = LEFT + 108
        right = grid_left - 32 if grid else RIGHT
        baseline = middle - 8 if remark else middle + 18
        score = re.sub(" (than|with) the others", "", score)  # the card's heading says that
        score_width = width_of(score, 44)
        sheet.write((right - score_width, baseline), score, 44, INK)
        sheet.name((left, baseline), name, 50, right - left - score_width - 24)
        sheet.write((left, middle + 48), _fitted(remark, 38, right - left), 38, QUIET)


def _add_awards(sheet: Sheet, awards: list[Award]) -> None:
    if not awards:
        return
    news = [(each.title, _wrapped(each.text, 44, RIGHT - LEFT)) for each in awards]
    y = sheet.add_card(sum(80 + 58 * len(lines) for _, lines in news) + 44)
    for heading, lines in news:
        y += 80
        sheet.heading(y, heading)
        for line in lines:
            y += 58
            sheet.write((LEFT, y), line, 44, INK)


def _add_champion(sheet: Sheet, year: Year, champion: Award) -> None:
    size = max(_size_for(champion.text, 112, RIGHT - LEFT), 64)
    lines = _wrapped(champion.text, size, RIGHT - LEFT, is_bold=True)
    top = sheet.add_card(210 + 80 * len(lines))
    sheet.heading(top + 76, champion.title)
    for at, line in enumerate(lines):
        sheet.write((LEFT, top + 186 + 80 * at), line, size, INK, is_bold=True)
    sheet.write((LEFT, top + 170 + 80 * len(lines)), f"after {year.summary}", 40, QUIET)


def _add_race(sheet: Sheet, year: Year) -> None:
    """Each line is the table's own figure, day by day."""
    colours = dict(zip(year.courses, _RACERS, strict=False))
    top = sheet.add_card(_PLOT_HEIGHT + 274 + 52 * len(colours))
    bottom = top + 170 + _PLOT_HEIGHT
    first = f": the first {len(colours)} of {len(year.courses)}" if len(year.courses) > len(colours) else ""
    sheet.heading(top + 76, f"The race{first}")
    measure = "Against par" if year.is_golf else "Guesses a game against the others"
    sheet.write((LEFT, top + 128), f"{measure}. Higher is better.", 34, QUIET)
    courses = {name: _settled(year.courses[name].by_day, is_golf=year.is_golf) for name in colours}
    leads = [0.0, *(lead for course in courses.values() for _, lead in course)]
    low = min(leads)
    reach = max(max(leads) - low, 0.1)
    days = max(len(course.by_day) for course in year.courses.values())

    def place(day: int, lead: float) -> Point:
        return LEFT + (RIGHT - LEFT) * day / days, bottom - _PLOT_HEIGHT * (lead - low) / reach

    for day, month in year.month_starts.items():
        x = round(place(day, 0)[0])
        sheet.box((x, bottom - _PLOT_HEIGHT, x + 1, bottom + 10), 0, RULE)
        if x + 70 < RIGHT:
            sheet.write((x + 6, bottom + 50), month, 32, QUIET)
    sheet.line([place(0, 0), place(days, 0)], 3, _TILES["b"])
    for name, colour in reversed(colours.items()):  # the leader's line lies on top
        sheet.line([place(day + 1, lead) for day, lead in courses[name]], 6, colour)
    for at, (name, colour) in enumerate(colours.items()):
        y = bottom + 116 + 52 * at
        figure = year.courses[name].final
        sheet.box((LEFT, y - 18, LEFT + 44, y - 8), 4, colour)
        sheet.name((LEFT + 64, y), name, 38, RIGHT - LEFT - 90 - width_of(figure, 38), colour)
        sheet.write((RIGHT - width_of(figure, 38), y), figure, 38, INK)


def _settled(course: list[float | None], *, is_golf: bool) -> list[tuple[int, float]]:
    """The mean of a few games swings so widely that it would flatten the rest, so a tenth is left out."""
    known = [(day, lead) for day, lead in enumerate(course) if lead is not None]
    return known if is_golf else known[len(known) // 10 :]


def _add_months(sheet: Sheet, year: Year) -> None:
    """In two columns if all names fit, and else in one."""
    half = (RIGHT - LEFT) // 2
    champions = [together(month.players) for month in year.months]
    columns = 2 if all(width_of(each, 38, is_bold=True) <= half - 110 for each in champions) else 1
    lines = []
    for number, (month, names) in enumerate(zip(year.months, champions, strict=True), 1):
        label = month.period[:3] if month.period[0].isupper() else str(number)  # a game may have no calendar
        for at, line in enumerate(_wrapped(names, 38, RIGHT - LEFT - 110, is_bold=True)):
            lines.append(("" if at else label, line))
    rows = ceil(len(lines) / columns)
    top = sheet.add_card(120 + 62 * rows)
    sheet.heading(top + 76, "Each month's champion")
    for at, (label, line) in enumerate(lines):
        x = LEFT + half * (at // rows)
        y = top + 140 + 62 * (at % rows)
        sheet.write((x, y), label, 38, QUIET)
        sheet.write((x + 96, y), line, 38, INK, is_bold=True)


def _add_moment(sheet: Sheet, moment: Moment) -> None:
    grid_width = WORD_LENGTH * _LETTER_TILE
    grid_height = len(moment.rows) * _LETTER_TILE
    lines = _wrapped(moment.award.text, 42, RIGHT - LEFT - grid_width - 30)
    top = sheet.add_card(max(grid_height + (116 if moment.shows_guesses else 66), 130 + 56 * len(lines)))
    sheet.heading(top + 76, moment.award.title)
    for at, line in enumerate(lines):
        sheet.write((LEFT, top + 138 + 56 * at), line, 42, INK)
    left = RIGHT - grid_width + 6
    sheet.grid(left, top + 36, _LETTER_TILE, moment.rows, moment.words)
    if moment.shows_guesses:
        sheet.write((left, top + grid_height + 74), "Words: our guess", 38, QUIET)


def _add_player(sheet: Sheet, card: PlayerCard) -> None:
    left = LEFT + 108
    bars_left = RIGHT - 340
    more = [f"They may also open with {word.upper()}." for word in card.openers[1:]]
    lines = _wrapped(" ".join([*more, card.style]), 36, bars_left - LEFT - 40)
    text_top = 234 if card.openers else 150
    top = sheet.add_card(max(440, text_top + 46 * len(lines) + 40))
    sheet.rank(top + 76, card.rank)
    sheet.name((left, top + 74), card.player, 52, RIGHT - left)
    sheet.write((left, top + 122), f"{counted(card.games, 'game')}, mean {by_hand(card.mean, 2)}", 36, QUIET)
    if card.openers:
        sheet.write((LEFT, top + 184), "Likely", 34, QUIET)
        sheet.write((LEFT, top + 218), "opener", 34, QUIET)
        sheet.grid(LEFT + 130, top + 158, 64, ("-" * WORD_LENGTH,), card.openers[:1])
    for number, line in enumerate(lines, 1):
        sheet.write((LEFT, top + text_top + 46 * number), line, 36, INK)
    floor = top + 366
    for at, count in enumerate(card.counts):
        x = bars_left + 49 * at
        height = round(190 * count / max(card.counts))
        colour = sheet.tiles["g" if count == max(card.counts) else "b"] if count else PAGE
        sheet.box((x, floor - max(height, 4), x + 42, floor), min(height // 2, 6), colour)
        sheet.centre((x + 21, floor + 42), written_score(at + 1), 34, QUIET)
