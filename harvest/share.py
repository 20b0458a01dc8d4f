"""Posts and shares, and a share as the game writes it."""

from collections.abc import Callable, Iterable, Mapping
from datetime import date, datetime
from os import PathLike
from typing import IO, Any, NamedTuple

from harvest.games import ENGLISH, Game

Rows = tuple[str, ...]  # each row has a mark for each letter: g (green), y (yellow) or b (grey)

WORD_LENGTH = 5
WIN = "g" * WORD_LENGTH
MAX_ROWS = 6
MAX_PLAYERS = 200  # in a group; habits add nothing to a crowd's posts
SIMULATED = "[simulated]"  # marks every post that `simulate` prints
ANY_GAME = "*"
UNREAD = "?"  # stands for a letter that a picture does not show clearly
DARK, LIGHT, HIGH_CONTRAST = "🟩🟨⬛", "🟩🟨⬜", "🟧🟦⬛"


class Post(NamedTuple):
    text: str
    player: str | None = None
    id: str | None = None
    time: datetime | None = None
    source: str | None = None  # only in what the archive exported
    pictures: tuple[str | bytes, ...] = ()  # each attached file's name in the export, or its content
    sent_on: date | None = None  # by the sender's calendar and clock, as far as the export tells
    # A log's stamp can be read only once the whole log has shown how it writes its dates.
    stamped: Callable[[], date | None] | None = None
    game: str | None = None  # if we wrote its header: the code of its game, or ANY_GAME
    mentions: Mapping[str, str] | None = None  # players, by the folded form of what may follow an @
    words: tuple[str, ...] = ()  # on a board's picture, if every letter is sure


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


class OfDay(NamedTuple):
    """A file or a text whose grids without a day are of this one."""

    item: Item
    day: int


Source = Item | Iterable[Item | OfDay]


def score_of(written: str) -> int:
    """Of "1" to "6", or "X"."""
    return MAX_ROWS + 1 if written == "X" else int(written)


def written_score(score: int) -> str:
    return "X" if score > MAX_ROWS else str(score)


def is_possible(row: str) -> bool:
    """A last letter that is in the word has no wrong place left to stand in."""
    return row.replace("g", "") != "y"


def squares(row: str, theme: str = DARK) -> str:
    return row.translate(str.maketrans("gyb", theme))


def header(share: Share, game: Game = ENGLISH) -> str:
    return game.header(share.day, len(share.rows) if share.rows[-1] == WIN else "X", hard=share.hard)


def render(share: Share, theme: str = DARK, game: Game = ENGLISH) -> str:
    return "\n".join([header(share, game), "", *(squares(row, theme) for row in share.rows)])
