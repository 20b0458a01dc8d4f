"""What the API's requests may hold. No field names a file or a module on this machine."""

import base64
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, StrictInt

from harvest.days import NYT
from harvest.errors import InputError
from harvest.share import Reading
from reverse_wordle import read
from reverse_wordle.game.patterns import DEFAULT_SCORE_THRESHOLD
from reverse_wordle.present.notation import parse_openers
from reverse_wordle.present.spoilers import HINTS

Short = Annotated[str, Field(max_length=255)]
Several = Annotated[tuple[Short, ...], Field(max_length=50)]


class Input(BaseModel):
    model_config = ConfigDict(extra="forbid")

    text: str | None = None
    file: str | None = None  # base64
    name: Short | None = None
    day: StrictInt | Short | None = None

    def reading(self) -> Reading:
        if self.file is None and self.text is not None:
            return read(self.text, name=self.name or "text")
        if self.file is None or self.text is not None:
            raise InputError("Send either text or file.")
        try:
            content = base64.b64decode("".join(self.file.split()), validate=True)
        except ValueError:
            raise InputError("The file is not base64.") from None
        return read(content, name=self.name or "file")

    def wanted_day(self) -> int | None:
        return None if self.day in (None, "") else NYT.parse_day(self.day or 0)


class Listing(Input):
    limit: Annotated[int, Field(ge=1, le=10_000)] = 100


class WithOptions(Input):
    words: Literal["nyt", "original"] = "nyt"
    top: Annotated[int, Field(ge=1)] | None = None
    opener: Several = ()
    no_history: bool = False

    def options(self) -> dict[str, Any]:
        return {
            "words": self.words,
            "top": self.top,
            "history": not self.no_history,
            "openers": parse_openers(self.opener),
        }


class Guess(WithOptions):
    method: Literal["likelihood", "eliminate"] = "likelihood"
    prior: Literal["fitted", "uniform"] = "fitted"
    played: Several = ()
    frequency_threshold: Annotated[int, Field(ge=1)] | None = None
    score_threshold: int = DEFAULT_SCORE_THRESHOLD
    explain: bool = False
    no_spoilers: bool = False
    hint: Annotated[int, Field(ge=1, le=HINTS)] | None = None
    check: Short | None = None


class Replay(WithOptions):
    answer: Short | None = None
    no_spoilers: bool = False
    limit: Annotated[int, Field(ge=1, le=200)] = 30


class Assist(WithOptions):
    played: Several = ()
    hard: bool = False
