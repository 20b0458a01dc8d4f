"""The fields that several of the API's requests share. Each route adds its own, as its parameters.

No field, here or there, may name a file or a module on this machine.
"""

import base64
import hashlib
import io
from collections.abc import Iterable
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StrictInt

from harvest.errors import InputError
from harvest.games import CODES, Game
from harvest.share import Item, OfDay
from reverse_wordle.engine.game.checks import one_of
from reverse_wordle.engine.game.patterns import DEFAULT_SCORE_THRESHOLD
from reverse_wordle.engine.options import options_among
from reverse_wordle.groups.corrections import Which
from reverse_wordle.groups.storage import game_of
from reverse_wordle.web.routing import require_admission


def _admitted(group: str) -> str:
    require_admission()
    return group


Short = Annotated[str, Field(max_length=255)]
Several = Annotated[tuple[Short, ...], Field(max_length=50)]
Day = StrictInt | Short
DayNumber = Annotated[StrictInt, Field(ge=0, le=100_000)]
Limit = Annotated[int, Field(ge=1, le=10_000)]
Count = Annotated[int, Field(ge=1)]
GroupName = Annotated[Short, AfterValidator(_admitted)]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class OfGame(Body):
    game: Short | None = None
    group: GroupName | None = None

    def named_game(self) -> str | None:
        return None if self.game is None else one_of(self.game, "game", CODES)

    def played_game(self) -> Game:
        return game_of(self.named_game(), self.group)


class File(Body):
    name: Short = "file"
    file: str  # base64

    def opened(self) -> io.BytesIO:
        try:
            stream = io.BytesIO(base64.b64decode("".join(self.file.split()), validate=True))
        except ValueError:
            raise InputError("The file is not base64.") from None
        stream.name = self.name
        return stream


class DatedFile(File):
    of_day: DayNumber | None = None

    def item(self) -> Item | OfDay:
        return self.opened() if self.of_day is None else OfDay(self.opened(), self.of_day)


class DatedText(Body):
    text: str
    of_day: DayNumber


class Input(OfGame):
    text: str | None = None
    # Texts that must not run together.
    messages: Annotated[tuple[str | DatedText, ...], Field(max_length=1000)] = ()
    files: Annotated[tuple[DatedFile, ...], Field(max_length=1000)] = ()
    name: Short | None = None
    format: Short | None = None
    day: Day | None = None
    of_day: Day | None = None  # of the grids that name none, in place of `day`; "" if that is unknown
    skips_undated: bool = False

    @property
    def has_input(self) -> bool:
        return self.text is not None or bool(self.files or self.messages)

    def source(self) -> list[Item | OfDay]:
        if not self.has_input:
            raise InputError("Send text, messages or files.")
        texts = [] if self.text is None else [self.text]
        messages = [one if isinstance(one, str) else OfDay(one.text, one.of_day) for one in self.messages]
        return [*map(DatedFile.item, self.files), *texts, *messages]

    def beginnings(self) -> list[str]:
        """Of each text and file, which tell its kind."""
        heads = [each.opened().read(200).decode("utf-8-sig", "replace") for each in self.files]
        messages = [each if isinstance(each, str) else each.text for each in self.messages]
        return [*heads, self.text or "", *messages]

    def digest(self, fields: Iterable[str]) -> bytes:
        values = [getattr(self, name) for name in sorted(fields)]
        return hashlib.sha256(ascii(values).encode()).digest()

    def wanted_day(self) -> int | str | None:
        return None if self.day == "" else self.day


class WithOptions(Input):
    words: Literal["nyt", "original"] | None = None
    top: Count | None = None
    opener: Several = ()
    no_history: bool = False

    def options(self) -> dict[str, Any]:
        return options_among(dict(self))


class WithTurns(WithOptions):
    played: Several = ()


class AboutGrids(WithOptions):
    """All that a verdict depends on."""

    method: Literal["likelihood", "eliminate"] = "likelihood"
    prior: Literal["fitted", "uniform"] = "fitted"
    played: Several = ()
    frequency_threshold: Count | None = None
    score_threshold: int = DEFAULT_SCORE_THRESHOLD


class OfGroup(OfGame):
    group: GroupName


class Shown(Body):
    player: str | None
    rows: Several


class Chosen(OfGroup):
    """A player, a day, or with both, a number or an id, a share."""

    day: Day | None = None
    player: str | None = None
    number: StrictInt | None = None
    id: StrictInt | None = None
    shown: Shown | None = None

    def require_player_or_day(self) -> None:
        if (self.player is None) == (self.day is None):
            raise InputError("Send either player or day.")

    def which(self) -> Which:
        if self.day is None:
            raise InputError("Send the share's day.")
        shown = (self.shown.player, self.shown.rows) if self.shown else None
        return Which(self.day, self.player, self.number, self.id, shown)


class OfSeal(OfGame):
    day: Day
    seal: Short | None = None
    key: Short | None = None
    reveal: bool = False


class Backup(OfGame, File):
    pass


class People(Input):
    period: Short | None = None
    late: bool = False


class Ranked(People):
    golf: bool = False
    scoring: Short = "par"
