"""Notes on the sightings that do not count, so that none is dropped in silence."""

from collections.abc import Iterable, Mapping, Sequence

from harvest.days import Calendar
from harvest.errors import Note, excerpt
from harvest.share import written_score
from harvest.sightings import UNDATED, Picked, Sighting, clock_of
from harvest.tabular import counted

_NAMED = 3  # of each kind, the latest; an export of some years may hold many


def about_dates(days: Mapping[int | None, Sequence[Sighting]], calendar: Calendar, source: str) -> list[Note]:
    sightings = [each for of_day in days.values() for each in of_day if each.time]
    if not calendar.day_zero or clock_of(sightings, calendar) != UNDATED:
        return []
    return [Note(f"Most dates in {source} disagree with its games' numbers, so we go by the numbers alone.")]


def about_mistyped(picks: Iterable[Picked]) -> list[Note]:
    notes = []
    for each, sent in (pair for picked in picks for pair in picked.mistyped):
        whose = f"{excerpt(each.player)} posted" if each.player else "A game was posted with"
        notes.append(Note(f"{whose} number {each.day:,} on day {sent:,}, so we set it aside."))
    return _latest(notes, "more mistyped number")


def about_talk(picks: Iterable[Picked], group: str | None = None) -> list[Note]:
    notes = []
    for picked in picks:
        scores = {game.share.player: game.score for game in picked.games} if picked.talk else {}
        for each in picked.talk:
            if scores.get(each.player) == each.score:
                continue
            said = f"{excerpt(each.player or '')} wrote {written_score(each.score)}/6 for day {each.day:,}"
            text = f"{said} with words after it and no grid. We took it for talk, and did not count it."
            if group is None or each.player in scores:
                notes.append(Note(text))
            else:
                notes.append(
                    Note(text, "talk", group=group, day=each.day, player=each.player, score=each.score)
                )
    return _latest(notes, "earlier score in talk", "earlier scores in talk")


def about_seconds(picks: Iterable[Picked], group: str | None = None) -> list[Note]:
    """A player's other grid of a day may be a correction, which only they can tell."""
    notes = []
    for picked in picks:
        for each in picked.seconds:
            kind = "grid" if each.rows else "score"
            counts = next((game.score for game in picked.games if game.share.player == each.player), None)
            when = "this day" if each.day is None else f"day {each.day:,}"
            text = f"{excerpt(each.player or '')} has another {kind} for {when}."
            text += (
                f" We count their {written_score(counts or 0)}/6, and not this {written_score(each.score)}/6."
            )
            if group is None:
                notes.append(Note(text))
            elif each.rows:
                grid = " ".join(each.rows) + ("*" if each.hard else "")
                notes.append(
                    Note(text, "second grid", group=group, day=each.day, player=each.player, grid=grid)
                )
            else:
                notes.append(
                    Note(
                        text, "second score", group=group, day=each.day, player=each.player, score=each.score
                    )
                )
    return _latest(notes, "second game of earlier days", "second games of earlier days")


def _latest(notes: list[Note], one: str, several: str | None = None) -> list[Note]:
    distinct = list(dict.fromkeys(notes))
    if (more := len(distinct) - _NAMED) <= 0:
        return distinct
    rest = f"{more:,} {several}" if several and more > 1 else counted(more, one)
    return [*distinct[-_NAMED:], Note(f"We also left out {rest}.")]
