"""Something to post: a day's or a period's news about the players, as text and as pictures."""

from dataclasses import dataclass, field, replace
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Any

from harvest.avatars import is_avatar
from harvest.days import Day
from harvest.errors import InputError, Note, printable
from harvest.games import GameName
from harvest.tabular import Table, Tabular
from reverse_wordle.engine.game.checks import file_name
from reverse_wordle.groups.opening import open_group
from reverse_wordle.groups.sources import Source
from reverse_wordle.people import news
from reverse_wordle.people.league import League
from reverse_wordle.people.news import Award, Place, Telling
from reverse_wordle.people.periods import Period, Span
from reverse_wordle.people.ranking import Golf, ranked, scoring_of
from reverse_wordle.people.year import Year, year_of
from reverse_wordle.report.display import Noted, together
from reverse_wordle.system.paths import replacing

_MOST_LISTED, _LONGEST_NAME = 12, 30
_TITLES = {"week": "Our week", "month": "Our month", "year": "Our year", "all": "All our days"}


@dataclass(frozen=True, repr=False)
class Recap(Noted, Tabular):
    """`text` is for the chat, and `picture` draws it. The attributes are the fields of `recap --json`."""

    title: str
    subtitle: str
    places: list[Place]
    awards: list[Award]
    typed_notes: list[Note] = field(default_factory=list)
    year: Year | None = None  # only in a year's review
    is_of_day: bool = False

    @property
    def text(self) -> str:
        """It has no squares and no scores such as 3/6, or it would come back in the next export as games."""
        table = [] if self.is_of_day else [each.text for each in self.places]
        told = [f"{emoji} {title}: {text}" for emoji, title, text in self.awards]
        return "\n".join([f"{self.title}, {self.subtitle}", *table, *told])

    def __str__(self) -> str:
        return self.text

    def picture(self, path: str | PathLike[str] | None = None, *, high_contrast: bool = False) -> bytes:
        """The recap as a PNG, which is also written to `path` if that is given. Of a year, the first."""
        return self._drawn(path, high_contrast, 1)[0]

    def pictures(
        self, path: str | PathLike[str] | None = None, *, high_contrast: bool = False
    ) -> list[bytes]:
        """All of a year's. After year.png they are written to year-2.png, and so on."""
        return self._drawn(path, high_contrast, None)

    def _drawn(self, path: str | PathLike[str] | None, high_contrast: bool, most: int | None) -> list[bytes]:
        first = None if path is None else Path(file_name(path, "path"))
        if first and first.suffix.lower() != ".png":
            raise InputError(f"{path} needs the ending .png.")
        from reverse_wordle.people.pictures.sheets import Sheet, sheets_of  # it loads Pillow

        cover = Sheet(self.title, self.subtitle, high_contrast)
        drawn = [each.png() for each in islice(sheets_of(cover, self.places, self.awards, self.year), most)]
        if first:
            for number, content in enumerate(drawn, 1):
                with replacing(first if number == 1 else first.with_stem(f"{first.stem}-{number}")) as draft:
                    draft.write_bytes(content)
        return drawn

    def as_json(self) -> dict[str, Any]:
        places = [each._asdict() for each in self.places]
        awards = [each._asdict() for each in self.awards]
        said = {"title": self.title, "subtitle": self.subtitle, "notes": self.notes, "text": self.text}
        return said | {"places": places, "awards": awards, "year": self.year and self.year.as_json()}

    def records(self) -> list[dict[str, Any]]:
        return [each._asdict() | {"grid": " ".join(each.grid)} for each in self.places]

    def table(self) -> Table:
        title, *lines = self.text.splitlines()
        return Table(title, [], lines)


def recap(
    source: Source | None = None,
    *,
    day: Day | None = None,
    period: Period | None = None,
    golf: bool = False,
    scoring: str = "par",
    reveal: bool = False,
    no_spoilers: bool = False,
    late: bool = False,
    group: str | None = None,
    game: GameName | None = None,
) -> Recap:
    """The news of a day, by default today or the latest, or of a `period`, ranked as by `standings`.

    That of a year is its review. A word is named only once its day is over in every time zone, and never
    with `no_spoilers`. With today's grids, openers would give letters away, so only `reveal` shows those.
    """
    with open_group(source, group, day=day, game=game) as opened:
        league = League.of(opened, counts_late=late)
        last = opened.period_end
        span = league.checked(Span(range(last, last + 1))) if period is None else league.span(period)
        rules = scoring_of(span, golf, scoring)
        league = league.rated(span.days)
        names = _plain_names(list(league.games))
        shown = replace(
            league,
            games={plain: league.games[name] for plain, name in names.items()},
            late={plain: league.late.get(name, {}) for plain, name in names.items()},
        )
        telling = Telling(answers=not no_spoilers, openers=reveal and not no_spoilers)
        if period is None:
            made = _of_day(shown, last, telling)
        else:
            made = _of_period(shown, span, rules, names, telling)
    subtitle = f"{made.subtitle}, simulated" if opened.reading.is_simulated else made.subtitle
    notes = league.notes(span.days) + (made.year.notes() if made.year else [])
    return replace(_shortened(made), subtitle=subtitle, typed_notes=notes)


def _shortened(made: Recap) -> Recap:
    """With only the first places, and those that tie with the last of them. The rest are just named."""
    places = made.places[:_MOST_LISTED]
    rest = made.places[_MOST_LISTED:]
    while rest and rest[0].rank and rest[0].rank == places[-1].rank:
        places.append(rest.pop(0))
    further = [Award("➕", "Further down", together([each.player for each in rest]))] if rest else []
    return replace(made, places=places, awards=made.awards + further)


def _of_day(league: League, day: int, telling: Telling) -> Recap:
    date = league.calendar.date_of(day)
    when = f"{date:%A} {date.day} {date:%B %Y}" if date else "the day's news"
    awards = list(news.day_awards(league, day, telling))
    return Recap(f"{league.game.title} {day:,}", when, news.day_places(league, day), awards, is_of_day=True)


def _of_period(
    league: League, span: Span, golf: Golf | None, names: dict[str, str], telling: Telling
) -> Recap:
    lines = ranked(league, span.days, golf)
    year = year_of(league, span, golf, lines, names, telling) if span.kind == "year" else None
    title = f"{'Our round' if span.is_round else _TITLES.get(span.kind, 'Our days')} of {league.game.title}"
    places = news.period_places(lines, is_golf=golf is not None)
    awards = [*(year.awards() if year else []), *news.period_awards(league, lines, span, golf)]
    return Recap(f"{title} golf" if golf else title, league.dates_of(span), places, awards, year=year)


def _plain_names(names: list[str]) -> dict[str, str]:
    """Each player by a name on one line and of a modest length. One who is only a picture gets a number."""
    plain: dict[str, str] = {}
    for name in names:
        shown = "Unnamed" if is_avatar(name) else printable(name)
        shown = shown if len(shown) <= _LONGEST_NAME else f"{shown[: _LONGEST_NAME - 1]}…"
        plain[f"{shown} {len(plain) + 1}" if shown in plain or is_avatar(name) else shown] = name
    return plain
