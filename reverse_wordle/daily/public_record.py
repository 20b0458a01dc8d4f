"""The track record as one public page of HTML, on which a word stays sealed until its day is over."""

import json
import re
from collections.abc import Mapping, Sequence
from datetime import datetime
from html import escape
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import Any, NamedTuple

from harvest.days import sure_latest
from harvest.errors import InputError
from harvest.games import Game, GameName
from harvest.share import WIN, WORD_LENGTH
from harvest.tabular import counted
from reverse_wordle.archive.store import Archive, open_archive
from reverse_wordle.groups.cards import OpenedSeal
from reverse_wordle.groups.opening import open_group
from reverse_wordle.groups.sources import archived
from reverse_wordle.groups.storage import existing_group, game_of
from reverse_wordle.groups.track_record import Band, TrackRecord, public_history
from reverse_wordle.report.display import percent
from reverse_wordle.system import progress
from reverse_wordle.system.paths import archive_file, replacing

# A group's stories are not stored, since its members may erase their games. Each takes up to a second or two.
_GROUP_STORIES = 31
_COLOURS = {"g": "green", "y": "yellow", "b": "grey"}
_SIDE = 200  # of the chart's square
Line = dict[str, Any]  # a day of the track record


class PublicChapter(NamedTuple):
    """A chapter of a story, without its player."""

    sentence: str
    rows: Sequence[str]
    words: Sequence[str]
    grids: int


class PublicDay(NamedTuple):
    """All that is shown of a day while it is sealed. Nothing here names a word."""

    day: int
    date: str | None
    probability: float | None
    grids: int
    seal: str | None


def public_record(
    group: str | None = None, *, verify: bool = False, no_spoilers: bool = False, game: GameName | None = None
) -> str:
    """The track record of a group, or else of the daily run, as one HTML page without scripts or names.

    `verify` is as for `history`. With `no_spoilers`, every day stays sealed.
    """
    played = game_of(game, group)
    record = public_history(group, verify, game)
    latest = sure_latest([each["day"] for each in record.days])
    sealed, opened = [], []
    with open_archive(archive_file(), game=played) as archive:
        number = None if group is None else existing_group(archive, group).id
        stories = archive.stories()
        for age, line in enumerate(progress.track(record.days[::-1], "Telling each day's story")):
            day = line["day"]
            word = line["word"]
            seal = OpenedSeal(day, word, archive.seal_key(day, number)) if word else None
            digest = seal.seal if seal else None
            shown = PublicDay(day, line["date"], line["probability"], line["grids"], digest)
            if no_spoilers or not played.calendar.is_over(day, latest):
                sealed.append(_sealed_day(played.title, shown))
                continue
            story = []
            if word and group is None:
                story = _kept_story(archive, stories, line)
            elif word and age < _GROUP_STORIES:
                story = _story(played, group, line)
            proof = seal.proof if seal and _was_live(played, line) else None
            opened.append(_open_day(shown, line, proof, story))
    return Template((files(__package__) / "record.html").read_text(encoding="utf-8")).substitute(
        game=escape(played.title),
        sealed="".join(sealed),
        totals=_totals(record),
        past="".join(opened) or "<p>None of our days is over everywhere yet.</p>",
    )


def _was_live(game: Game, line: Line) -> bool:
    """A seal that was made after its day proves nothing."""
    _, end = game.calendar.window(line["day"])
    return not line["afterwards"] and datetime.fromisoformat(line["time"]) < end


def _kept_story(archive: Archive, stories: Mapping[tuple[int, str], str], line: Line) -> list[PublicChapter]:
    """The daily run's stories are told once, and then stored."""
    key = line["day"], line["time"]
    if key in stories:
        return [PublicChapter(*each) for each in json.loads(stories[key])]
    story = _story(archive.game, None, line)
    with archive.transaction():
        archive.add_story(*key, json.dumps(story))
    return story


def _story(game: Game, group: str | None, line: Line) -> list[PublicChapter]:
    """Empty if the stored grids no longer lead to the recorded word."""
    day = line["day"]
    word = line["word"]
    try:
        with open_group(archived(day, game) if group is None else None, group, day=day, game=game) as opened:
            verdict = opened.current_day().verdict
    except InputError:  # they have been erased
        return []
    if verdict.word != word or verdict.before is None:
        return []
    chapters = [each.masked(game.code, word) for each in [verdict.before, *verdict.story]]
    if group is not None:
        # Its players open with the same words today, so a word of theirs would give today's letters away.
        steps = (each for each in chapters if each.rows and each.leaders)
        return [PublicChapter(f"{each.leaders[0].word.upper()} leads.", each.rows, (), 1) for each in steps]
    told = [PublicChapter(each.sentence, each.rows, each.words or (), each.grids) for each in chapters]
    if percent(verdict.confidence) != percent(line["probability"]):
        told.append(PublicChapter("We knew more when we told this story, so its figures differ.", (), (), 0))
    return told


def write_record(path: Path, page: str) -> None:
    with replacing(path) as draft:
        draft.write_text(page, encoding="utf-8")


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
    most = max(band.verdicts for band in bands)
    parts = []
    for share in (0, 0.5, 1):
        x = share * _SIDE
        y = (1 - share) * _SIDE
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


def _open_day(day: PublicDay, line: Line, proof: str | None, story: list[PublicChapter]) -> str:
    word = line["word"]
    answer = line.get("answer")
    is_wrong = answer not in (None, word)
    outcome = f"✗ It was {answer.upper()}" if answer and is_wrong else "✓ Right"
    tiles = _row(WIN if answer == word else "b" * WORD_LENGTH, word) if word else "<span></span>"
    notes = [
        "Worked out afterwards, without seeing this day's answer." if line["afterwards"] else "",
        "" if line["in_totals"] else "Not counted, since the answer was in first.",
        "" if story else "This day has no story.",
        "The words on the grids are our guesses." if any(each.words for each in story) else "",
    ]
    told = sum(each.grids for each in story)
    if story and told != day.grids:
        notes.append(f"The story is of the {counted(told, 'grid')} that we have now.")
    proven = f"""<p class="quiet">The seal <code>{day.seal}</code> is the start of the SHA-256 of
<code>{escape(proof or "")}</code>.</p>"""
    return f"""<details><summary>{tiles}
<span class="{"wrong" if is_wrong else ""}">{escape(outcome) if answer else "Not checked"}</span>
<span class="quiet whole">#{day.day:,}{f" · {day.date}" if day.date else ""}</span>
<span class="quiet">{_sureness(day)}</span></summary>
{"".join(map(_chapter, story))}{"".join(f"<p>{escape(note)}</p>" for note in notes if note)}
{proven if proof else ""}</details>\n"""


def _chapter(told: PublicChapter) -> str:
    rows = "".join(_row(row, told.words[at] if told.words else "") for at, row in enumerate(told.rows))
    board = f'<span class="board">{rows}</span>' if rows else ""
    sentence = re.sub("[⬛🟨🟩]+", r'<span class="whole">\g<0></span>', escape(told.sentence))
    return f'<div class="chapter">{board}<p>{sentence}</p></div>'
