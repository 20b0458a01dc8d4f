"""What was read from some input."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from harvest.errors import InputError, Note
from harvest.games import ENGLISH, Game, game_named
from harvest.names import Senders
from harvest.share import WIN, Rows, Share, header, squares
from harvest.sightings import Kind, Sighting
from harvest.tabular import Table, Tabular, counted

_PROBLEMS_KEPT = 20


class Reject(NamedTuple):
    """A grid that was skipped. Its rows may be of any width, and x is a colour that Wordle lacks."""

    reason: str
    rows: Rows
    game: str | None = None  # the code of the bundled game that it is of


@dataclass(repr=False)
class Reading(Tabular):
    """What some input held: its shares in order, and how many were skipped for each reason."""

    source: str
    shares: list[Share] = field(default_factory=list)
    skipped: Counter[str] = field(default_factory=Counter)
    rejects: list[Reject] = field(default_factory=list)  # the first few of each reason
    patterns: list[str] = field(default_factory=list)  # if the input was nothing but rows
    is_chat: bool = False
    is_simulated: bool = False
    notes: list[Note] = field(default_factory=list)  # on the files that were left out, and on names
    game: Game = ENGLISH
    undated: set[Rows] = field(default_factory=set)  # the grids of files that name no day, such as pictures
    is_game_assumed: bool = False  # no header names it
    senders: Senders = field(default_factory=Senders, compare=False)
    # Only where messages tell more than their shares do: all of them, and the shares that were picked.
    _sightings: list[Sighting] = field(default_factory=list, compare=False)
    _picked: list[Share] = field(default_factory=list, compare=False)
    left_out: list[Note] = field(default_factory=list)  # on sightings; a group may judge those differently

    @property
    def title(self) -> str:
        return f"{self.source} (simulated posts)" if self.is_simulated else self.source

    @property
    def problems(self) -> list[str]:
        """A line on each file or share that was left out."""
        return [note.text for note in self.notes + self.left_out]

    def sightings(self) -> list[Sighting]:
        """All that the messages claim. If a caller has changed the shares since, they alone count."""
        if self._sightings and self.shares == self._picked:
            return self._sightings
        return [Sighting.of(share, number) for number, share in enumerate(self.shares)]

    def hold(self, sightings: list[Sighting], shares: list[Share]) -> None:
        self._sightings = sightings
        self._picked = list(shares)
        self.shares = shares

    def with_day(self, day: int | None) -> "Reading":
        """A copy in which grids that name no day are of this one. With None, they stay without a day."""
        return self._changed(lambda each: each._replace(day=day) if each.day is None else each)

    def without_undated(self) -> "Reading":
        return self._changed(lambda each: None if each.day is None else each)

    def _changed(self, change: Callable[[Any], Any]) -> "Reading":
        """A copy with each share and sighting changed, or left out where `change` gives None."""
        held = self.sightings() if self._sightings else []
        copy = replace(self, undated=set())
        copy.hold(list(filter(None, map(change, held))), list(filter(None, map(change, self.shares))))
        return copy

    def require_games(self) -> None:
        """In a chat, a score will do, and so will a sighting that a group may judge differently."""
        if not (self.shares or self._sightings):
            raise self.without_grids()

    def require_shares(self) -> None:
        if not self.shares:
            has_scores = any(not each.rows and each.kind is Kind.POSTED for each in self._sightings)
            raise scores_alone(self.source) if has_scores else self.without_grids()

    def without_grids(self) -> InputError:
        reasons = f" (skipped: {tally(self.skipped)})" if self.skipped else ""
        message = f"{self.source} holds no {self.game.title} grids{reasons}."
        other = next((each.game for each in self.rejects if each.game), None)
        if other:
            message += f" Some are of {game_named(other).title}."
            return InputError(Note(message, "other game", game=other))
        return InputError(" ".join([message, *self.problems[:1]]))

    def leave_out(self, error: InputError) -> None:
        self.skipped["unreadable file"] += 1
        self.note(f"Left out: {error}")

    def note(self, problem: str) -> None:
        if len(self.notes) < _PROBLEMS_KEPT:
            self.notes.append(Note(problem))

    def table(self) -> Table:
        skipped = [f"Skipped {count:,}: {reason}" for reason, count in self.skipped.items()]
        title = f"{counted(len(self.shares), 'share')} from {self.title}"
        return Table(title, map(self._line_of, self.shares), skipped)

    def records(self) -> list[dict[str, Any]]:
        return list(map(self._record_of, self.shares))

    def _record_of(self, share: Share) -> dict[str, Any]:
        day, rows, hard, player = share
        record = {"day": day, "date": self.game.date_text(day), "player": player, "score": share.score}
        return record | {"won": rows[-1] == WIN, "hard": hard, "rows": " ".join(rows)}

    def _line_of(self, share: Share) -> dict[str, object]:
        grid = " ".join(map(squares, share.rows))
        return {"Player": share.player, "Share": header(share, self.game), "Grid": grid}


def scores_alone(source: str) -> InputError:
    return InputError(
        f"There is no verdict, as {source} holds scores but no grids. They count in the standings.",
        "scores alone",
    )


def tally(skipped: Mapping[str, int]) -> str:
    return ", ".join(f"{count:,} {reason}" for reason, count in skipped.items())
