"""How the stored verdicts of a group or of the daily run have fared."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike
from statistics import fmean, median
from typing import TYPE_CHECKING, Any, NamedTuple

from harvest.days import Day
from harvest.errors import InputError, ServiceError
from harvest.games import ENGLISH, Game
from reverse_wordle.display import Table, Tabular, counted, percent
from reverse_wordle.groups.games import game_of
from reverse_wordle.system import progress
from reverse_wordle.verdict import LIKELY, SURE

if TYPE_CHECKING:
    from harvest.archive.values import StoredVerdict

_BANDS = (0, 0.5, LIKELY, SURE)  # their lower ends


class Band(NamedTuple):
    """Verdicts of about the same confidence: what they stated, and how often they were right."""

    least: float
    verdicts: int
    stated: float
    right: float


@dataclass(frozen=True, kw_only=True, repr=False)
class TrackRecord(Tabular):
    """Totals are over each day's last verdict, on the days whose answer is known."""

    title: str
    days: list[dict[str, Any]]  # the objects of `history --json`
    verdicts: list[dict[str, Any]]  # the same for every verdict, not only each day's last
    checked: int
    right: int
    streak: int
    best_streak: int
    grids_needed: float | None  # the median number at a day's first verdict that was right at 90%
    bands: list[Band]
    problem: str | None = None  # what stopped the check against the NYT

    def totals(self) -> dict[str, Any]:
        names = ("checked", "right", "streak", "best_streak", "grids_needed")
        bands = [band._asdict() for band in self.bands]
        return {"days": len(self.days), **{name: getattr(self, name) for name in names}, "bands": bands}

    def summary(self) -> list[str]:
        if not self.checked:
            return ["No answers are known yet. Record them with `reverse-wordle answer`, or use --verify."]
        needed = (
            "" if self.grids_needed is None else f" Grids needed to be sure and right: {self.grids_needed:g}."
        )
        right = (
            f"Right on {self.right:,} of {counted(self.checked, 'day')} ({self.right / self.checked:.0%})."
        )
        return [
            f"{right} Streak: {self.streak}, best {self.best_streak}.{needed}",
            *(
                f"Said {band.stated:.0%} on {counted(band.verdicts, 'day')}, and was right {band.right:.0%}."
                for band in self.bands
            ),
        ]

    def table(self, *, every: bool = False) -> Table:
        return Table(self.title, list(map(_line, self.verdicts if every else self.days)), self.summary())


def _line(verdict: dict[str, Any]) -> dict[str, object]:
    check = {None: "", True: "✓", False: f"✗ {verdict.get('answer') or ''}"}[verdict.get("right")]
    return {
        "Day": f"{verdict['day']:,}",
        "Date": verdict["date"],
        "Word": verdict["word"] or ("no fit" if verdict["status"] == "no fit" else "·····"),
        "Probability": percent(verdict["probability"]),
        "Grids": f"{verdict['grids']:,}",
        "Decided (UTC)": verdict["time"][:16].replace("T", " "),
        "Right": check,
    }


def history(
    group: str | None = None,
    *,
    verify: bool = False,
    reveal: bool = False,
    no_spoilers: bool = False,
    hidden_from: Day | None = None,
    game: str | PathLike[str] | Game | None = None,
) -> TrackRecord:
    """The track record of a group, or else of the daily run, against the recorded answers.

    `verify` asks the NYT about days that are over, and stores nothing. Today's word needs `reveal`.
    No word is given for the day `hidden_from` or a later one, for somebody who has yet to play those.
    """
    from harvest.archive.store import open_archive
    from reverse_wordle.groups.names import existing_group
    from reverse_wordle.system.paths import archive_file

    played = game_of(game, group)
    if verify and played != ENGLISH:
        raise InputError(
            "Only the English game's answers can be fetched. Record them with `reverse-wordle answer`."
        )
    with open_archive(archive_file(), game=played) as archive:
        kept = None if group is None else existing_group(archive, group)
        stored, answers = (kept or archive).verdicts(), archive.answers()
    last, first_hidden = {verdict.day: verdict for verdict in stored}, played.day(hidden_from)
    problem = _add_published(list(last), answers) if verify and last else None

    def fields(verdict: "StoredVerdict") -> dict[str, Any]:
        line, answer = verdict._asdict(), answers.get(verdict.day)
        line["date"] = (date := played.calendar.date_of(verdict.day)) and str(date)
        if verify or answer:
            line |= {"answer": answer, "right": answer and answer == verdict.word}
        is_unplayed = first_hidden is not None and verdict.day >= first_hidden
        if no_spoilers or is_unplayed or not (reveal or played.calendar.is_past(verdict.day, max(last))):
            line |= {key: None for key in ("word", "answer") if key in line}
        return line

    checked = [
        (verdict.probability or 0, verdict.word == answers[day])
        for day, verdict in last.items()
        if day in answers
    ]
    runs = "".join("+" if right else " " for _, right in checked).split(" ")
    sure = {
        each.day: each.grids
        for each in reversed(stored)
        if each.word == answers.get(each.day) and (each.probability or 0) >= LIKELY
    }
    return TrackRecord(
        title=f"The group {kept.name}" if kept else "The daily run",
        days=list(map(fields, last.values())),
        verdicts=list(map(fields, stored)),
        checked=len(checked),
        right=sum(right for _, right in checked),
        streak=len(runs[-1]),
        best_streak=max(map(len, runs)),
        grids_needed=median(sure.values()) if sure else None,
        bands=_bands(checked),
        problem=problem,
    )


def _bands(checked: Sequence[tuple[float, bool]]) -> list[Band]:
    bands: defaultdict[float, list[tuple[float, bool]]] = defaultdict(list)
    for stated, right in checked:
        bands[max(least for least in _BANDS if least <= stated)].append((stated, right))
    return [
        Band(least, len(held), *(round(fmean(column), 4) for column in zip(*held, strict=True)))
        for least, held in sorted(bands.items())
    ]


def _add_published(days: list[int], answers: dict[int, str]) -> str | None:
    from harvest.settings import load_settings
    from harvest.sources.nyt import published_answer
    from reverse_wordle.system.paths import config_file

    settings = load_settings(config_file())
    try:
        for day in progress.track(days, "Asking the NYT"):
            if word := published_answer(day, settings):
                answers[day] = word
    except ServiceError as error:
        return str(error)
    return None
