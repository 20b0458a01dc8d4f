"""The year in review as pictures: the champion and the race, the table, the moments, and the players."""

from collections.abc import Iterator, Sequence
from functools import partial

from harvest.share import WORD_LENGTH, written_score
from harvest.tabular import counted
from reverse_wordle.people.news import Award, Place
from reverse_wordle.people.pictures.sheet import (
    INK,
    LEFT,
    PAGE,
    QUIET,
    RIGHT,
    RULE,
    Canvas,
    Sheet,
    draw_rank,
    size_for,
    width_of,
    wrapped,
    write_name,
)
from reverse_wordle.people.year import Moment, PlayerCard, Year
from reverse_wordle.report.display import by_hand, together

# Okabe and Ito's colours, which colour-blind people can tell apart.
_LINES = [(0, 114, 178), (213, 94, 0), (0, 138, 100), (176, 84, 135), (176, 122, 0), (70, 74, 82)]
_PLOT_HEIGHT, _BARS, _LETTER_TILE, _CARDS_A_SHEET = 440, RIGHT - 340, 72, 5


def year_sheets(
    year: Year, cover: Sheet, places: Sequence[Place], awards: Sequence[Award]
) -> Iterator[Sheet]:
    def sheet(title: str) -> Sheet:
        return Sheet(title, cover.subtitle, cover.high_contrast)

    if year.champion:
        _add_champion(cover, year, year.champion)
    if year.champion and len(year.courses) > 1:
        cover.add(_PLOT_HEIGHT + 274 + 52 * len(_racers(year)), partial(_draw_race, cover, year))
    if year.months:
        _add_months(cover, year)
    table = sheet("The table") if year.champion else cover
    if year.champion:
        yield cover
    table.add_places(places)
    table.add_awards(awards)
    yield table
    moments = sheet("The moments")
    for moment in year.moments:
        lines = wrapped(moment.award.text, 42, RIGHT - LEFT - WORD_LENGTH * _LETTER_TILE - 30)
        height = max(
            _LETTER_TILE * len(moment.rows) + (116 if moment.shows_guesses else 66), 130 + 56 * len(lines)
        )
        moments.add(height, partial(_draw_moment, moments, moment, lines))
    moments.add_awards(year.highlights)
    yield moments
    count = -(-len(year.cards) // _CARDS_A_SHEET)
    for at in range(count):
        players = sheet("The players")
        for card in year.cards[at * len(year.cards) // count : (at + 1) * len(year.cards) // count]:
            _add_card(players, card)
        if at == count - 1 and year.without_cards:
            players.add_awards([Award("", "Also played", together(year.without_cards))])
        yield players


def _add_champion(sheet: Sheet, year: Year, champion: Award) -> None:
    size = max(size_for(champion.text, 112, RIGHT - LEFT), 64)
    lines = wrapped(champion.text, size, RIGHT - LEFT, is_bold=True)

    def draw(canvas: Canvas, top: int) -> None:
        sheet.heading(canvas, top + 76, champion.title)
        for at, line in enumerate(lines):
            canvas.write((LEFT, top + 186 + 80 * at), line, size, INK, is_bold=True)
        canvas.write((LEFT, top + 170 + 80 * len(lines)), f"after {year.summary}", 40, QUIET)

    sheet.add(210 + 80 * len(lines), draw)


def _racers(year: Year) -> list[str]:
    return list(year.courses)[: len(_LINES)]


def _draw_race(sheet: Sheet, year: Year, canvas: Canvas, top: int) -> None:
    """Each line is the table's own figure, day by day."""
    names, bottom = _racers(year), top + 170 + _PLOT_HEIGHT
    first = f": the first {len(names)} of {len(year.courses)}" if len(year.courses) > len(names) else ""
    sheet.heading(canvas, top + 76, f"The race{first}")
    measure = "Against par" if year.is_golf else "Guesses a game against the others"
    canvas.write((LEFT, top + 128), f"{measure}. Higher is better.", 34, QUIET)
    courses = {name: _settled(year.courses[name][0], is_golf=year.is_golf) for name in names}
    leads = [0.0, *(lead for course in courses.values() for _, lead in course)]
    low, reach, days = min(leads), max(max(leads) - min(leads), 0.1), len(year.courses[names[0]][0])

    def place(day: int, lead: float) -> tuple[float, float]:
        return LEFT + (RIGHT - LEFT) * day / days, bottom - _PLOT_HEIGHT * (lead - low) / reach

    for day, month in year.month_starts.items():
        x = round(place(day, 0)[0])
        canvas.box((x, bottom - _PLOT_HEIGHT, x + 1, bottom + 10), 0, RULE)
        if x + 70 < RIGHT:
            canvas.write((x + 6, bottom + 50), month.strip(), 32, QUIET)
    canvas.line([place(0, 0), place(days, 0)], 3, (190, 193, 199))
    for name, colour in reversed(list(zip(names, _LINES, strict=False))):
        canvas.line([place(day + 1, lead) for day, lead in courses[name]], 6, colour)
    for at, (name, colour) in enumerate(zip(names, _LINES, strict=False)):
        y, figure = bottom + 116 + 52 * at, year.courses[name][1]
        canvas.box((LEFT, y - 18, LEFT + 44, y - 8), 4, colour)
        write_name(canvas, (LEFT + 64, y), name, 38, RIGHT - LEFT - 90 - width_of(figure, 38), colour)
        canvas.write((RIGHT - width_of(figure, 38), y), figure, 38, INK)


def _settled(course: list[float | None], *, is_golf: bool) -> list[tuple[int, float]]:
    """The mean of a few games swings so widely that it would flatten the rest, so a tenth is left out."""
    known = [(day, lead) for day, lead in enumerate(course) if lead is not None]
    return known if is_golf else known[len(known) // 10 :]


def _add_months(sheet: Sheet, year: Year) -> None:
    """In two columns if all names fit, and else in one."""
    half, champions = (RIGHT - LEFT) // 2, [together(month.players) for month in year.months]
    columns = 2 if all(width_of(each, 38, is_bold=True) <= half - 110 for each in champions) else 1
    lines = [
        ("" if at else month.period[:3] if month.period[0].isupper() else str(number), line)
        for number, (month, names) in enumerate(zip(year.months, champions, strict=True), 1)
        for at, line in enumerate(wrapped(names, 38, RIGHT - LEFT - 110, is_bold=True))
    ]
    rows = -(-len(lines) // columns)

    def draw(canvas: Canvas, top: int) -> None:
        sheet.heading(canvas, top + 76, "Each month's champion")
        for at, (month, names) in enumerate(lines):
            x, y = LEFT + half * (at // rows), top + 140 + 62 * (at % rows)
            canvas.write((x, y), month, 38, QUIET)
            canvas.write((x + 96, y), names, 38, INK, is_bold=True)

    sheet.add(120 + 62 * rows, draw)


def _draw_moment(sheet: Sheet, moment: Moment, lines: list[str], canvas: Canvas, top: int) -> None:
    sheet.heading(canvas, top + 76, moment.award.title)
    for at, line in enumerate(lines):
        canvas.write((LEFT, top + 138 + 56 * at), line, 42, INK)
    corner = RIGHT - WORD_LENGTH * _LETTER_TILE + 6, top + 36
    sheet.draw_grid(canvas, corner, _LETTER_TILE, moment.rows, moment.words)
    if moment.shows_guesses:
        canvas.write(
            (corner[0], corner[1] + _LETTER_TILE * len(moment.rows) + 38), "Words: our guess", 38, QUIET
        )


def _add_card(sheet: Sheet, card: PlayerCard) -> None:
    more = [f"They may also open with {word.upper()}." for word in card.openers[1:]]
    lines = wrapped(" ".join([*more, card.style]), 36, _BARS - LEFT - 40)
    height = max(440, (274 if card.openers else 190) + 46 * len(lines))
    sheet.add(height, partial(_draw_card, sheet, card, lines))


def _draw_card(sheet: Sheet, card: PlayerCard, lines: list[str], canvas: Canvas, top: int) -> None:
    left = LEFT + 108
    draw_rank(canvas, top + 76, card.rank)
    write_name(canvas, (left, top + 74), card.player, 52, RIGHT - left)
    canvas.write((left, top + 122), f"{counted(card.games, 'game')}, mean {by_hand(card.mean, 2)}", 36, QUIET)
    y = top + 150
    if card.openers:
        canvas.write((LEFT, y + 34), "Likely", 34, QUIET)
        canvas.write((LEFT, y + 68), "opener", 34, QUIET)
        sheet.draw_grid(canvas, (LEFT + 130, y + 8), 64, ("-" * WORD_LENGTH,), card.openers[:1])
        y += 84
    for line in lines:
        canvas.write((LEFT, y := y + 46), line, 36, INK)
    for at, count in enumerate(card.counts):
        x, height, floor = _BARS + 49 * at, round(190 * count / max(card.counts)), top + 366
        colour = sheet.tiles["g"] if count == max(card.counts) else sheet.tiles["b"] if count else PAGE
        canvas.box((x, floor - max(height, 4), x + 42, floor), min(height // 2, 6), colour)
        label = written_score(at + 1)
        canvas.write((x + 21 - width_of(label, 34) / 2, floor + 42), label, 34, QUIET)
