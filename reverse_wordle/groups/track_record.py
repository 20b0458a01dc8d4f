"""How the stored verdicts of a group or of the daily run have fared."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from statistics import fmean, median
from typing import Any, NamedTuple

from harvest.days import Day, sure_latest
from harvest.errors import InputError, Note, ServiceError
from harvest.games import ENGLISH, Game, GameName
from harvest.tabular import Table, Tabular, counted
from reverse_wordle.archive.store import StoredVerdict, open_archive
from reverse_wordle.groups.group import Group
from reverse_wordle.groups.knowledge import shown_answers
from reverse_wordle.groups.published import published_answers
from reverse_wordle.groups.storage import existing_group, game_of
from reverse_wordle.report.display import percent
from reverse_wordle.report.verdict import LIKELY, SURE
from reverse_wordle.system.paths import archive_file

_BANDS = (0, 0.5, LIKELY, SURE)  # their lower ends


class Band(NamedTuple):
    """Verdicts of about the same confidence: what they stated, and how often they were right."""

    least: float
    verdicts: int
    stated: float
    right: float

    @property
    def text(self) -> str:
        outcome = f"right on {round(self.right * self.verdicts)} of {counted(self.verdicts, 'day')}"
        stated = percent(self.stated)
        return f"When we were {'about ' if stated[0].isdigit() else ''}{stated} sure, we were {outcome}."


@dataclass(frozen=True, kw_only=True, repr=False)
class TrackRecord(Tabular):
    """Totals are over each day's last verdict, unless the user had entered that day's answer before it."""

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

    def records(self) -> list[dict[str, Any]]:
        return self.days

    def summary(self, *, explain: bool = False) -> list[str | Note]:
        """How we did, in sentences. `explain` adds how our stated confidence has held up."""
        lines: list[str | Note] = [Note("We have no answers to check these against yet.", "record answers")]
        if self.checked == 1:
            sureness = f"we were {percent(self.bands[0].stated)} sure"
            lines = [f"{'Right' if self.right else 'Wrong'} on the one day that we could check ({sureness})."]
        elif self.checked:
            right = f"Right on {self.right:,} of {self.checked:,} days ({self.right / self.checked:.0%})"
            lines = [f"{right}, and on the last {self.streak} in a row." if self.streak > 1 else f"{right}."]
        late = [day["right"] for day in self.days if not day["in_totals"] and day.get("right") is not None]
        if late:
            lines = lines if self.checked else []  # so there are answers, though none of them counts
            lines.append(f"Not counted, since the answer was in first: right on {sum(late)} of {len(late)}.")
        if afterwards := [day for day in self.days if day["afterwards"]]:
            days = counted(len(afterwards), "day")
            lines.append(f"* Worked out afterwards ({days}), without seeing that day's answer.")
        lines += [band.text for band in self.bands if explain]
        if explain and self.grids_needed:
            lines.append(f"It typically took {self.grids_needed:g} grids to be 90% sure and right.")
        return lines

    def table(self, *, every: bool = False, explain: bool = False) -> Table:
        lines = [_line(verdict, with_time=every) for verdict in (self.verdicts if every else self.days)]
        return Table(self.title, lines, self.summary(explain=explain))


def _line(verdict: dict[str, Any], *, with_time: bool) -> dict[str, object]:
    return {
        "Day": f"{verdict['day']:,}{'*' if verdict['afterwards'] else ''}",
        "Date": verdict["date"],
        "Our word": verdict["word"] or ("no fit" if verdict["status"] == "no fit" else "·····"),
        "How sure": percent(verdict["probability"]),
        "Grids": f"{verdict['grids']:,}",
        "Right": {None: "", True: "✓", False: f"✗ {verdict.get('answer') or ''}"}[verdict.get("right")],
    } | ({"Time (UTC)": verdict["time"][:16].replace("T", " ")} if with_time else {})


def history(
    group: str | None = None,
    *,
    verify: bool = False,
    reveal: bool = False,
    no_spoilers: bool = False,
    hidden_from: Day | None = None,
    game: GameName | None = None,
) -> TrackRecord:
    """The track record of a group, or else of the daily run, against the recorded answers.

    `verify` asks the NYT about days that are over, and stores nothing. Today's word needs `reveal`.
    No word is given for the day `hidden_from` or a later one, for somebody who has yet to play those.
    """
    played = game_of(game, group)
    first_hidden = played.day(hidden_from)

    def is_hidden(day: int, latest: int) -> bool:
        is_unplayed = first_hidden is not None and day >= first_hidden
        return no_spoilers or is_unplayed or not (reveal or played.calendar.is_past(day, latest))

    return _record(group, played, verify, is_hidden, is_public=False)


def public_history(group: str | None, verify: bool, game: GameName | None) -> TrackRecord:
    """With every word, but checked only on days that are over: a tick would tell of a sealed word."""
    return _record(group, game_of(game, group), verify, lambda day, latest: False, is_public=True)


def _record(
    group: str | None, played: Game, verify: bool, is_hidden: Callable[[int, int], bool], *, is_public: bool
) -> TrackRecord:
    if verify and played != ENGLISH:
        raise InputError("Only the English game's answers can be fetched.", "record answers")
    with open_archive(archive_file(), game=played) as archive:
        kept = None if group is None else existing_group(archive, group)
        stored = (kept or archive).verdicts()
        entered = (kept or archive).answers()
        published = archive.published_answers()
        with_grids = Group.of(kept) if kept and (published or verify) else None
    last = {verdict.day: verdict for verdict in stored}
    problem = None
    try:
        published.update(published_answers(list(last)) if verify and last else ())
    except ServiceError as error:
        problem = str(error)
    answers = published | entered
    if with_grids:
        answers = shown_answers(replace(with_grids, published=published))
    latest = sure_latest(last)
    if is_public:
        answers = {day: word for day, word in answers.items() if played.calendar.is_over(day, latest)}

    def fields(verdict: StoredVerdict) -> dict[str, Any]:
        line = verdict._asdict() | {"date": played.date_text(verdict.day)}
        answer = answers.get(verdict.day)
        if verify or answer:
            line |= {"answer": answer, "right": answer and answer == verdict.word}
        if is_hidden(verdict.day, latest):
            line |= {key: None for key in ("word", "answer") if key in line}
        return line

    checked = [
        (verdict.probability or 0, verdict.word == answers[day])
        for day, verdict in last.items()
        if day in answers and verdict.in_totals
    ]
    streaks = [0]  # after each day
    for _, right in checked:
        streaks.append(streaks[-1] + 1 if right else 0)
    sure = {
        each.day: each.grids
        for each in reversed(stored)
        if each.in_totals and each.word == answers.get(each.day) and (each.probability or 0) >= LIKELY
    }
    return TrackRecord(
        title=f"The group {kept.name}" if kept else "The daily run",
        days=list(map(fields, last.values())),
        verdicts=list(map(fields, stored)),
        checked=len(checked),
        right=sum(right for _, right in checked),
        streak=streaks[-1],
        best_streak=max(streaks),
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
