"""Arguments that mean the same in every command."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from harvest.errors import InputError
from reverse_wordle.system.settings import default_group

RESEARCH, SPOILERS, KNOWN = "For research", "Spoilers", "What you know"


def option(help: str, *names: str, panel: str | None = None, **settings: Any) -> Any:
    return typer.Option(*names, help=help, rich_help_panel=panel, **settings)


class PriorName(StrEnum):
    fitted = "fitted"
    uniform = "uniform"


_FILES = "Chat exports, posts, pictures or folders; - is stdin."
Files = Annotated[list[str] | None, typer.Argument(metavar="[FILE]...", help=_FILES, show_default=False)]
Day = Annotated[str | None, option("212, 1,234, a date (2024-11-04) or today.", "--day", "-d", metavar="DAY")]
AllDays = Annotated[bool, option("Do each day in the input.", "--all-days")]
GroupName = Annotated[
    str | None, option("Remember the shares in this group.", "--group", "-g", metavar="NAME")
]
NoGroup = Annotated[bool, option("Leave the settings' default group out of it.", "--no-group")]
GameName = Annotated[str | None, option("en, es, fr, de, pt, it or a description.", "--game", metavar="GAME")]
Obscure = Annotated[bool, option("Let the coach name words that few people know.", "--obscure")]
Explain = Annotated[bool, option("Show the details behind the result.", "--explain")]
Json = Annotated[bool, option("Print JSON Lines, for scripts.", "--json")]
NoSpoilers = Annotated[
    bool, option("Show nothing that gives the word away.", "--no-spoilers", panel=SPOILERS)
]
Reveal = Annotated[bool, option("Show the word, though it would be hidden.", "--reveal", panel=SPOILERS)]
Openers = Annotated[list[str] | None, option("A player's opener.", metavar="NAME=WORD", panel=KNOWN)]
Played = Annotated[list[str] | None, option("A guess of your own.", metavar="crane=bybbg", panel=KNOWN)]
Answers = Annotated[str | None, option("A table of earlier days' answers.", metavar="FILE", panel=KNOWN)]
Hard = Annotated[bool, option("Keep greens, and reuse revealed letters.", "--hard")]
Top = Annotated[int | None, option("List at most K words.", min=1, metavar="K", panel=RESEARCH)]
InputFormat = Annotated[
    str | None, option("Such as whatsapp or csv.", "--format", metavar="NAME", panel=RESEARCH)
]
Words = Annotated[
    str | None, option("Another word list: original or a file.", metavar="LIST", panel=RESEARCH)
]
NoHistory = Annotated[bool, option("Ignore which words have been answers.", "--no-history", panel=RESEARCH)]
ModelFile = Annotated[
    Path | None, option("A model that fit wrote.", "--model", metavar="FILE", panel=RESEARCH)
]
Prior = Annotated[PriorName, option("uniform uses no list of answers.", panel=RESEARCH)]
_STRATEGIES = (
    "entropy, optimal, remaining, remaining-alike, letters, positions, explore, neural or module:function."
)
StrategyName = Annotated[str, option(_STRATEGIES, metavar="NAME", panel=RESEARCH)]
Weights = Annotated[
    Path | None, option("For neural; by default the last trained.", metavar="FILE", panel=RESEARCH)
]
Seed = Annotated[int, option("The same seed gives the same output.", min=0, max=2**63 - 1)]


def group_of(group: str | None, no_group: bool) -> str | None:
    if group is not None and no_group:
        raise typer.BadParameter("It does not go with --group.", param_hint="--no-group")
    return default_group() if group is None and not no_group else group


@contextmanager
def needing_extra(extra: str) -> Iterator[None]:
    """Around the imports of a feature whose libraries are optional."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise InputError(
            f"This needs {error.name}. In the project's folder, run: pip install '.[{extra}]'"
        ) from None
