"""Posts and shares, and a share as the game writes it."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime
from os import PathLike
from typing import IO, Any, NamedTuple

from harvest.errors import InputError
from harvest.games import ENGLISH, Game, game_named

Rows = tuple[str, ...]  # each row has a mark for each letter: g (green), y (yellow) or b (grey)

WORD_LENGTH = 5
WIN = "g" * WORD_LENGTH
MAX_ROWS = 6
MAX_PLAYERS = 200  # in a group; habits add nothing to a crowd's posts
SIMULATED = "[simulated]"  # marks every post that `simulate` prints
ANY_GAME = "*"
_PROBLEMS_KEPT = 20
DARK, LIGHT, HIGH_CONTRAST = "🟩🟨⬛", "🟩🟨⬜", "🟧🟦⬛"


class Post(NamedTuple):
    text: str
    player: str | None = None
    id: str | None = None
    time: datetime | None = None
    source: str | None = None  # only in what the archive exported
    pictures: tuple[str | bytes, ...] = ()  # each attached file's name in the export, or its content
    sent_on: date | None = None  # by the sender's calendar, where the export tells
    game: str | None = None  # if we wrote its header: the code of its game, or ANY_GAME


class Share(NamedTuple):
    """One game as it was posted. `hard` is the hard-mode star."""

    day: int | None
    rows: Rows
    hard: bool = False
    player: str | None = None

    @property
    def score(self) -> int:
        """The guesses that it took. A lost game counts as one more than the last."""
        return len(self.rows) if self.rows[-1] == WIN else MAX_ROWS + 1


SharesByDay = dict[int, list[Share]]
TypedWords = Mapping[tuple[int, str], tuple[str, ...]]  # by day and player
Item = str | PathLike[str] | bytes | IO[Any] | Mapping[str, Any] | Share  # a str is text, never a file's name
Source = Item | Iterable[Item]


class Reject(NamedTuple):
    """A grid that was skipped. Its rows may be of any width, and x is a colour that Wordle lacks."""

    reason: str
    rows: Rows
    game: str | None = None  # the code of the bundled game that it is of


@dataclass
class Reading:
    """What some input held: its shares in order, and how many were skipped for each reason."""

    source: str
    shares: list[Share] = field(default_factory=list)
    skipped: Counter[str] = field(default_factory=Counter)
    rejects: list[Reject] = field(default_factory=list)  # the first few of each reason
    patterns: list[str] = field(default_factory=list)  # if the input was nothing but rows
    is_chat: bool = False
    is_simulated: bool = False
    problems: list[str] = field(default_factory=list)  # a line for each file that was left out
    game: Game = ENGLISH
    undated: set[Rows] = field(default_factory=set)  # the grids of files that name no day, such as pictures
    is_game_assumed: bool = False  # no header names it

    @property
    def title(self) -> str:
        return self.source + " (simulated posts)" * self.is_simulated

    def require_shares(self) -> None:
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
        if len(self.problems) < _PROBLEMS_KEPT:
            self.problems.append(f"Left out: {error}")


def tally(skipped: Mapping[str, int]) -> str:
    return ", ".join(f"{count:,} {reason}" for reason, count in skipped.items())


def is_possible(row: str) -> bool:
    """A last letter that is in the word has no wrong place left to stand in."""
    return row.replace("g", "") != "y"


def squares(row: str, theme: str = DARK) -> str:
    return row.translate(str.maketrans("gyb", theme))


def header(share: Share, game: Game = ENGLISH) -> str:
    return game.header(share.day, len(share.rows) if share.rows[-1] == WIN else "X", hard=share.hard)


def render(share: Share, theme: str = DARK, game: Game = ENGLISH) -> str:
    return "\n".join([header(share, game), "", *(squares(row, theme) for row in share.rows)])
