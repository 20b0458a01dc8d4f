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
    fitted,
    size_for,
    width_of,
    wrapped,
)
from reverse_wordle.people.year import Moment, PlayerCard, Year
from reverse_wordle.report.display import together

# Okabe and Ito's colours, which colour-blind people can tell apart. Each line also has its name at its end.
_LINES = [(0, 114, 178), (213, 94, 0), (0, 138, 100), (176, 84, 135), (176, 122, 0), (70, 74, 82)]
_PLOT_HEIGHT, _NAME_WIDTH, _LETTER_TILE, _CARDS_A_SHEET = 440, 230, 72, 5


def year_sheets(
    year: Year, cover: Sheet, places: Sequence[Place], awards: Sequence[Award]
) -> Iterator[Sheet]:
    def sheet(title: str) -> Sheet:
        return Sheet(title, cover.subtitle, cover.high_contrast)

    if year.champion:
        cover.add(290, partial(_draw_champion, cover, year, year.champion))
    if len(year.race) > 1:
        cover.add(_PLOT_HEIGHT + 250, partial(_draw_race, cover, year))
    if year.months:
        cover.add(120 + 62 * ((len(year.months) + 1) // 2), partial(_draw_months, cover, year))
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
            _LETTER_TILE * len(moment.rows) + (116 if moment.is_guess else 66), 130 + 56 * len(lines)
        )
        moments.add(height, partial(_draw_moment, moments, moment, lines))
    moments.add_awards(year.highlights)
    yield moments
    count = -(-len(year.cards) // _CARDS_A_SHEET)
    for at in range(count):
        players = sheet("The players")
        for card in year.cards[at * len(year.cards) // count : (at + 1) * len(year.cards) // count]:
            players.add(440, partial(_draw_card, players, card))
        yield players


def _draw_champion(sheet: Sheet, year: Year, champion: Award, canvas: Canvas, top: int) -> None:
    sheet.heading(canvas, top + 76, champion.title)
    size = max(size_for(champion.text, 112, RIGHT - LEFT), 44)
    canvas.write(
        (LEFT, top + 186), fitted(champion.text, size, RIGHT - LEFT, is_bold=True), size, INK, is_bold=True
    )
    canvas.write((LEFT, top + 250), f"after {year.summary}", 40, QUIET)


def _draw_race(sheet: Sheet, year: Year, canvas: Canvas, top: int) -> None:
    sheet.heading(canvas, top + 76, "The race")
    canvas.write((LEFT, top + 128), "Guesses ahead of the others, day by day", 38, QUIET)
    race, right, bottom = (
        dict(list(year.race.items())[: len(_LINES)]),
        RIGHT - _NAME_WIDTH,
        top + 170 + _PLOT_HEIGHT,
    )
    leads = [0.0, *(lead for own in race.values() for lead in own)]
    low, reach, days = min(leads), max(max(leads) - min(leads), 1), len(next(iter(race.values())))

    def place(day: int, lead: float) -> tuple[float, float]:
        return LEFT + (right - LEFT) * day / days, bottom - _PLOT_HEIGHT * (lead - low) / reach

    for day, month in year.month_starts.items():
        x = round(place(day, 0)[0])
        canvas.box((x, bottom - _PLOT_HEIGHT, x + 1, bottom + 10), 0, RULE)
        canvas.write((x + 8, bottom + 50), month[0] if len(year.month_starts) > 6 else month, 34, QUIET)
    canvas.line([place(0, 0), place(days, 0)], 3, (190, 193, 199))
    lines = list(zip(race.items(), _LINES, strict=False))
    for (_, own), colour in reversed(lines):
        canvas.line([place(day, lead) for day, lead in enumerate([0.0, *own])], 6, colour)
    ends = sorted((place(days, own[-1])[1] + 12, name, own[-1], colour) for (name, own), colour in lines)
    y = -1.0
    for at, (wanted, name, lead, colour) in enumerate(ends):
        y = min(max(wanted, y + 44), bottom + 12 - 44 * (len(ends) - 1 - at))  # so that no two names overlap
        figure = f" {lead:+z.0f}"
        shown = fitted(name, 34, _NAME_WIDTH - width_of(figure, 34, is_bold=True), is_bold=True)
        canvas.write((right + 16, y), shown + figure, 34, colour, is_bold=True)


def _draw_months(sheet: Sheet, year: Year, canvas: Canvas, top: int) -> None:
    sheet.heading(canvas, top + 76, "Each month's champion")
    rows, width = (len(year.months) + 1) // 2, (RIGHT - LEFT) // 2
    for at, month in enumerate(year.months):
        x, y = LEFT + width * (at // rows), top + 140 + 62 * (at % rows)
        canvas.write((x, y), month.period[:3] if month.period[0].isupper() else str(at + 1), 38, QUIET)
        names = together(month.players)
        size = max(size_for(names, 40, width - 110), 30)
        canvas.write((x + 96, y), fitted(names, size, width - 110, is_bold=True), size, INK, is_bold=True)


def _draw_moment(sheet: Sheet, moment: Moment, lines: list[str], canvas: Canvas, top: int) -> None:
    sheet.heading(canvas, top + 76, moment.award.title)
    for at, line in enumerate(lines):
        canvas.write((LEFT, top + 138 + 56 * at), line, 42, INK)
    corner = RIGHT - WORD_LENGTH * _LETTER_TILE + 6, top + 36
    sheet.draw_grid(canvas, corner, _LETTER_TILE, moment.rows, moment.words)
    if moment.is_guess and any(moment.words):
        canvas.write(
            (corner[0], corner[1] + _LETTER_TILE * len(moment.rows) + 38), "Words: our guess", 38, QUIET
        )


def _draw_card(sheet: Sheet, card: PlayerCard, canvas: Canvas, top: int) -> None:
    left, bars = LEFT + 108, RIGHT - 340
    draw_rank(canvas, top + 76, card.rank)
    canvas.write((left, top + 74), fitted(card.player, 52, RIGHT - left, is_bold=True), 52, INK, is_bold=True)
    canvas.write((left, top + 122), f"{counted(card.games, 'game')}, mean {card.mean:.2f}", 36, QUIET)
    y = top + 150
    if card.openers:
        canvas.write((LEFT, y + 34), "Likely", 34, QUIET)
        canvas.write((LEFT, y + 68), "opener", 34, QUIET)
        sheet.draw_grid(canvas, (LEFT + 130, y + 8), 64, ("-" * WORD_LENGTH,), card.openers[:1])
        y += 84
    more = [f"Or perhaps {word.upper()}." for word in card.openers[1:]]
    for line in wrapped(" ".join([*more, card.style]), 36, bars - LEFT - 40)[:4]:
        canvas.write((LEFT, y := y + 46), line, 36, INK)
    for at, count in enumerate(card.counts):
        x, height, floor = bars + 49 * at, round(190 * count / max(card.counts)), top + 366
        colour = sheet.tiles["g"] if count == max(card.counts) else sheet.tiles["b"] if count else PAGE
        canvas.box((x, floor - max(height, 4), x + 42, floor), min(height // 2, 6), colour)
        label = written_score(at + 1)
        canvas.write((x + 21 - width_of(label, 34) / 2, floor + 42), label, 34, QUIET)
