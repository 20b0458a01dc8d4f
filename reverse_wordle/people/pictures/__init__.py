"""Recaps as pictures. They are three times a phone's width, so their smallest text shows at 11 px."""

from collections.abc import Iterator, Sequence

from reverse_wordle.people.news import Award, Place
from reverse_wordle.people.pictures.sheet import Sheet
from reverse_wordle.people.pictures.year import year_sheets
from reverse_wordle.people.year import Year


def sheets_of(
    title: str,
    subtitle: str,
    places: Sequence[Place],
    awards: Sequence[Award],
    year: Year | None,
    high_contrast: bool,
) -> Iterator[Sheet]:
    first = Sheet(title, subtitle, high_contrast)
    if year:
        yield from year_sheets(year, first, places, [each for each in awards if each not in year.awards()])
    else:
        first.add_places(places)
        first.add_awards(awards)
        yield first
