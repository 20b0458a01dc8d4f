"""Drawing the public record as one HTML page, which loads nothing else."""

import re
from collections.abc import Sequence
from html import escape
from importlib.resources import files
from string import Template
from typing import NamedTuple

from harvest.share import WIN, WORD_LENGTH
from harvest.tabular import counted
from reverse_wordle.groups.track_record import Band, TrackRecord
from reverse_wordle.report.display import percent

_COLOURS = {"g": "green", "y": "yellow", "b": "grey"}
_SIDE = 200  # of the chart's square


class PublicChapter(NamedTuple):
    """A chapter of a story, without its player."""

    sentence: str
    rows: Sequence[str]
    words: Sequence[str]
    grids: int


class PublicDay(NamedTuple):
    """A day that is still sealed holds nothing that names a word."""

    day: int
    date: str | None
    probability: float | None
    grids: int
    seal: str | None
    is_open: bool = False
    word: str | None = None
    answer: str | None = None
    is_counted: bool = True
    is_afterwards: bool = False
    proof: str | None = None
    story: Sequence[PublicChapter] = ()


def record_html(game: str, record: TrackRecord, days: list[PublicDay]) -> str:
    """`days` has the latest first."""
    past = "".join(_open_day(each) for each in days if each.is_open)
    return Template((files(__package__) / "record.html").read_text(encoding="utf-8")).substitute(
        game=escape(game),
        sealed="".join(_sealed_day(game, each) for each in days if not each.is_open),
        totals=_totals(record),
        past=past or "<p>None of our days is over everywhere yet.</p>",
    )


def _row(marks: str, word: str = "") -> str:
    tiles = (f'<b class="{mark}">{escape(word[at : at + 1])}</b>' for at, mark in enumerate(marks))
    colours = "" if marks == WIN and word else " ".join(filter(None, map(_COLOURS.get, marks)))
    label = f"{word} {colours}".strip()
    return f'<span class="row" role="img" aria-label="{escape(label)}">{"".join(tiles)}</span>'


def _sureness(day: PublicDay) -> str:
    outcome = f"{percent(day.probability)} sure" if day.seal else "No word fits"
    return f'{escape(outcome)}, <span class="whole">from {counted(day.grids, "grid")}</span>'


def _sealed_day(game: str, day: PublicDay) -> str:
    title = f"{game} {day.day:,}" + (f" · {day.date}" if day.date else "")
    blanks = '<b class="blank">?</b>' * WORD_LENGTH
    seal = f"""<span class="row big" role="img" aria-label="The word is hidden">{blanks}</span>
<p class="quiet">Our word is in this seal, which we open once the day is over in every time zone.<br>
<code>{day.seal}</code></p>"""
    return f"""<section class="sealed"><h2>{escape(title)}</h2>
<p class="sure">{_sureness(day)}</p>{seal if day.seal else ""}</section>\n"""


def _totals(record: TrackRecord) -> str:
    if not record.checked:
        return "<p>No day has been checked against its answer yet.</p>"
    figures = {
        f"right, of {counted(record.checked, 'day')}": record.right,
        "in a row now": record.streak,
        "best streak": record.best_streak,
    }
    shown = "".join(f"<li><strong>{figure:,}</strong> {label}</li>" for label, figure in figures.items())
    bands = "".join(f"<li>{escape(band.text)}</li>" for band in record.bands)
    return f"""<ul class="figures">{shown}</ul>
<h3>Are we as sure as we say?</h3>{_chart(record.bands)}
<p class="quiet">Honest confidence lies near the dotted line. A larger dot has more days.</p>
<ul>{bands}</ul>"""


def _chart(bands: list[Band]) -> str:
    most, parts = max(band.verdicts for band in bands), []
    for share in (0, 0.5, 1):
        x, y = share * _SIDE, (1 - share) * _SIDE
        parts.append(
            f'<path class="rule" d="M0 {y}H{_SIDE}M{x} 0V{_SIDE}"/>'
            f'<text x="-8" y="{y + 4}" text-anchor="end">{share:.0%}</text>'
            f'<text x="{x}" y="{_SIDE + 20}">{share:.0%}</text>'
        )
    for band in bands:
        centre = f'cx="{band.stated * _SIDE:.1f}" cy="{(1 - band.right) * _SIDE:.1f}"'
        parts.append(f'<circle {centre} r="{3 + 6 * (band.verdicts / most) ** 0.5:.1f}"/>')
    return f"""<svg viewBox="-62 -14 284 258" role="img"
aria-label="Stated confidence against how often we were right">
<path class="even" d="M0 {_SIDE}L{_SIDE} 0"/>{"".join(parts)}
<text x="{_SIDE / 2}" y="{_SIDE + 39}">How sure we said we were</text>
<text transform="rotate(-90)" x="{-_SIDE / 2}" y="-48">How often we were right</text></svg>"""


def _open_day(day: PublicDay) -> str:
    is_wrong = day.answer not in (None, day.word)
    outcome = f"✗ It was {day.answer.upper()}" if day.answer and is_wrong else "✓ Right"
    word = (
        _row(WIN if day.answer == day.word else "b" * WORD_LENGTH, day.word) if day.word else "<span></span>"
    )
    notes = [
        "Worked out afterwards, without seeing this day's answer." if day.is_afterwards else "",
        "" if day.is_counted else "Not counted, since the answer was in first.",
        "" if day.story else "This day has no story.",
        "The words on the grids are our guesses." if any(each.words for each in day.story) else "",
    ]
    if day.story and (told := sum(each.grids for each in day.story)) != day.grids:
        notes.append(f"The story is of the {counted(told, 'grid')} that we have now.")
    proof = f"""<p class="quiet">The seal <code>{day.seal}</code> is the start of the SHA-256 of
<code>{escape(day.proof or "")}</code>.</p>"""
    return f"""<details><summary>{word}
<span class="{"wrong" if is_wrong else ""}">{escape(outcome) if day.answer else "Not checked"}</span>
<span class="quiet whole">#{day.day:,}{f" · {day.date}" if day.date else ""}</span>
<span class="quiet">{_sureness(day)}</span></summary>
{"".join(map(_chapter, day.story))}{"".join(f"<p>{escape(note)}</p>" for note in notes if note)}
{proof if day.proof else ""}</details>\n"""


def _chapter(told: PublicChapter) -> str:
    rows = "".join(_row(row, told.words[at] if told.words else "") for at, row in enumerate(told.rows))
    board = f'<span class="board">{rows}</span>' if rows else ""
    sentence = re.sub("[⬛🟨🟩]+", r'<span class="whole">\g<0></span>', escape(told.sentence))
    return f'<div class="chapter">{board}<p>{sentence}</p></div>'
