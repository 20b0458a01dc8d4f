"""What was read from some input."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any, NamedTuple

from harvest.errors import InputError
from harvest.games import ENGLISH, Game, game_named
from harvest.names import Senders
from harvest.share import WIN, Rows, Score, Share, header, squares
from harvest.tabular import Table, Tabular, counted

_PROBLEMS_KEPT = 20
Sent = date | Callable[[], date | None]  # a log's stamp can be read only once the whole log has been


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
    problems: list[str] = field(default_factory=list)  # a line on each file or share that was left out
    game: Game = ENGLISH
    undated: set[Rows] = field(default_factory=set)  # the grids of files that name no day, such as pictures
    is_game_assumed: bool = False  # no header names it
    senders: Senders = field(default_factory=Senders, compare=False)
    times: dict[Share | Score, Sent] = field(default_factory=dict, compare=False)
    scores: list[Score] = field(default_factory=list)
    typed: dict[Share, tuple[str, ...]] = field(default_factory=dict)  # where the tiles spell their letters

    @property
    def title(self) -> str:
        return f"{self.source} (simulated posts)" if self.is_simulated else self.source

    @property
    def games(self) -> list[Share | Score]:
        return [*self.shares, *self.scores]

    @property
    def days(self) -> set[int]:
        """Those with a game, with or without a grid."""
        return {each.day for each in self.games if each.day is not None}

    def sent(self, game: Share | Score) -> date | None:
        known = self.times.get(game)
        return known() if callable(known) else known

    def time_of(self, share: Share | Score) -> str | None:
        """When a share was first sent, in ISO form, with as much of its clock and zone as we know."""
        when = self.sent(share)
        if isinstance(when, datetime):
            return when.isoformat(timespec="seconds")
        return when.isoformat() if when else None

    def require_games(self) -> None:
        if not self.scores:
            self.require_shares()

    def require_shares(self) -> None:
        if self.scores and not self.shares:
            raise InputError(f"{self.source} holds scores, but no grids. They count only in the standings.")
        if not self.shares:
            reasons = f" (skipped: {tally(self.skipped)})" if self.skipped else ""
            message = f"{self.source} holds no {self.game.title} grids{reasons}."
            if other := next((each.game for each in self.rejects if each.game), None):
                raise InputError(
                    f"{message} Some are of {game_named(other).title}.", "other game", game=other
                )
            raise InputError(" ".join([message, *self.problems[:1]]))

    def leave_out(self, error: InputError) -> None:
        self.skipped["unreadable file"] += 1
        self.note(f"Left out: {error}")

    def note(self, problem: str) -> None:
        if len(self.problems) < _PROBLEMS_KEPT:
            self.problems.append(problem)

    def table(self) -> Table:
        skipped = [f"Skipped {count:,}: {reason}" for reason, count in self.skipped.items()]
        title = f"{counted(len(self.shares), 'share')} from {self.title}"
        return Table(title, map(self._line_of, self.shares), skipped)

    def records(self) -> list[dict[str, Any]]:
        return [
            {"day": day, "date": self.game.date_text(day), "player": player, "score": share.score}
            | {"won": rows[-1] == WIN, "hard": hard, "rows": " ".join(rows)}
            for share in self.shares
            for day, rows, hard, player in [share]
        ]

    def _line_of(self, share: Share) -> dict[str, object]:
        grid = " ".join(map(squares, share.rows))
        return {"Player": share.player, "Share": header(share, self.game), "Grid": grid}


def tally(skipped: Mapping[str, int]) -> str:
    return ", ".join(f"{count:,} {reason}" for reason, count in skipped.items())
