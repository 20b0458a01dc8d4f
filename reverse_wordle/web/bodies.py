"""What the API's requests may hold. No field names a file or a module on this machine."""

import base64
import datetime
import hashlib
import io
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StrictInt

from harvest.errors import InputError
from harvest.games import CODES, Game
from harvest.share import Item, OfDay
from reverse_wordle.engine.game.checks import one_of
from reverse_wordle.engine.game.notation import parse_openers, parse_turns
from reverse_wordle.engine.game.patterns import DEFAULT_SCORE_THRESHOLD
from reverse_wordle.engine.options import Options
from reverse_wordle.groups.corrections import Which
from reverse_wordle.groups.storage import game_of
from reverse_wordle.report.spoilers import HINTS
from reverse_wordle.web.routing import require_admission


def _admitted(group: str) -> str:
    require_admission()
    return group


Short = Annotated[str, Field(max_length=255)]
Several = Annotated[tuple[Short, ...], Field(max_length=50)]
Day = StrictInt | Short
DayNumber = Annotated[StrictInt, Field(ge=0, le=100_000)]
Limit = Annotated[int, Field(ge=1, le=10_000)]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class OfGame(Body):
    game: Short | None = None
    group: Annotated[Short, AfterValidator(_admitted)] | None = None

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


class DatedText(Body):
    text: str
    of_day: DayNumber


class Input(OfGame):
    text: str | None = None
    messages: Annotated[
        tuple[str | DatedText, ...], Field(max_length=1000)
    ] = ()  # texts that must not run together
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
        return [
            *(
                each.opened() if each.of_day is None else OfDay(each.opened(), each.of_day)
                for each in self.files
            ),
            *([] if self.text is None else [self.text]),
            *(each if isinstance(each, str) else OfDay(each.text, each.of_day) for each in self.messages),
        ]

    def beginnings(self) -> list[str]:
        """Of each text and file, which tell its kind."""
        heads = [each.opened().read(200).decode("utf-8-sig", "replace") for each in self.files]
        return [
            *heads,
            self.text or "",
            *(each if isinstance(each, str) else each.text for each in self.messages),
        ]

    def source_digest(self) -> bytes:
        fields = (
            self.text,
            self.messages,
            self.name,
            self.format,
            self.of_day,
            self.skips_undated,
            [(each.name, each.file, each.of_day) for each in self.files],
        )
        return hashlib.sha256(ascii(fields).encode()).digest()

    def wanted_day(self) -> int | str | None:
        return None if self.day == "" else self.day


class Listing(Input):
    limit: Limit = 100


class MorningBody(Listing):
    reveal: bool = False
    hint: Annotated[int, Field(ge=1, lt=HINTS)] | None = None
    check: Short | None = None
    why: Short | None = None
    why_step: Annotated[int, Field(ge=0)] = 0  # of the story, at which a masked word was tapped
    link_of: Annotated[int, Field(ge=1)] | None = None  # so many of the grids
    date: datetime.date | None = None  # on the user's device, whose zone may not be the server's


class WithOptions(Input):
    words: Literal["nyt", "original"] | None = None
    top: Annotated[int, Field(ge=1)] | None = None
    opener: Several = ()
    no_history: bool = False

    def options(self) -> Options:
        return Options(
            words=self.words, top=self.top, history=not self.no_history, openers=parse_openers(self.opener)
        )


class AboutGrids(WithOptions):
    """All that a verdict depends on."""

    method: Literal["likelihood", "eliminate"] = "likelihood"
    prior: Literal["fitted", "uniform"] = "fitted"
    played: Several = ()
    frequency_threshold: Annotated[int, Field(ge=1)] | None = None
    score_threshold: int = DEFAULT_SCORE_THRESHOLD

    def options(self) -> Options:
        return replace(
            super().options(),
            method=self.method,
            prior=self.prior,
            played=parse_turns(self.played),
            frequency_threshold=self.frequency_threshold,
            score_threshold=self.score_threshold,
        )


class GuessBody(AboutGrids):
    explain: bool = False
    no_spoilers: bool = False
    hint: Annotated[int, Field(ge=1, le=HINTS)] | None = None
    check: Short | None = None
    mask: bool = False
    why: Short | None = None  # empty for the runner-up


class PlayersBody(WithOptions):
    no_spoilers: bool = False
    mask: bool = False


class ReplayBody(PlayersBody):
    answer: Short | None = None
    limit: Limit = 30


class AssistBody(WithOptions):
    played: Several = ()
    hard: bool = False
    mask: bool = False
    rate: Short | None = None
    obscure: bool = False


class TurnBody(OfGame):
    word: Short
    played: Several = ()
    hard: bool = False


class AnswerBody(OfGame):
    day: Day
    word: Short | None
    force: bool = False


class HistoryBody(OfGame):
    no_spoilers: bool = False
    reveal: bool = False
    hidden_from: Day | None = None


class OfGroup(OfGame):
    group: Annotated[Short, AfterValidator(_admitted)]


class NamesBody(OfGroup):
    player: str  # an older version stored names of any length
    to_player: str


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


class CorrectionBody(Chosen):
    to_player: str | None = None
    to_day: Day | None = None
    grid: Short | None = None
    score: StrictInt | Short | None = None
    also: str | None = None
    swap: bool = False
    checks_spelling: bool = False


class UndoBody(OfGroup):
    change: StrictInt | None = None  # by default the newest


class SealBody(OfGame):
    day: Day
    seal: Short | None = None
    key: Short | None = None
    reveal: bool = False


class DismissBody(OfGroup):
    questions: Annotated[list[Short], Field(max_length=1000)]
    day: Day | None = None  # on show


class ImportBody(OfGame, File):
    checks_group: bool = False


class People(Input):
    period: Short | None = None
    late: bool = False


class Ranked(People):
    golf: bool = False
    scoring: Short = "par"


class StandingsBody(Ranked):
    luck: bool = True
    versus: tuple[str, str] | None = None


class RecapBody(Ranked):
    reveal: bool = False
    no_spoilers: bool = False
    picture: bool = False
    high_contrast: bool = False


class PlayerBody(People):
    player: str


class MonthBody(Input):
    player: str
    period: Short = "30d"
    reveal: bool = False
    no_spoilers: bool = False


class ReviewBody(OfGame):
    words: Several = ()
    picture: File | None = None
    answer: Short | None = None
    day: Day | None = None
    hard: bool = False
    obscure: bool = False
    player: str | None = None
