"""Arguments that mean the same in every command."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from harvest.errors import InputError
from reverse_wordle.system.settings import default_group

RESEARCH = "For research"


def option(help: str, *names: str, panel: str | None = None, **settings: Any) -> Any:
    return typer.Option(*names, help=help, rich_help_panel=panel, **settings)


# Options under these headings of the help.
research = partial(option, panel=RESEARCH)
spoiler = partial(option, panel="Spoilers")
known = partial(option, panel="What you know")
strangers = partial(option, panel="Strangers' posts")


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
Answer = Annotated[str | None, option("The day's answer, if it is not recorded.", metavar="WORD")]
Obscure = Annotated[bool, option("Let the coach name words that few people know.", "--obscure")]
Explain = Annotated[bool, option("Show the details behind the result.", "--explain")]
Json = Annotated[bool, option("Print JSON Lines, for scripts.", "--json")]
NoSpoilers = Annotated[bool, spoiler("Show nothing that gives the word away.", "--no-spoilers")]
Reveal = Annotated[bool, spoiler("Show the word, though it would be hidden.", "--reveal")]
Openers = Annotated[list[str] | None, known("A player's opener.", metavar="NAME=WORD")]
Played = Annotated[list[str] | None, known("A guess of your own.", metavar="crane=bybbg")]
Answers = Annotated[str | None, known("A table of earlier days' answers.", metavar="FILE")]
Hard = Annotated[bool, option("Keep greens, and reuse revealed letters.", "--hard")]
Top = Annotated[int | None, research("List at most K words.", min=1, metavar="K")]
InputFormat = Annotated[str | None, research("Such as whatsapp or csv.", "--format", metavar="NAME")]
Words = Annotated[str | None, research("Another word list: original or a file.", metavar="LIST")]
NoHistory = Annotated[bool, research("Ignore which words have been answers.", "--no-history")]
ModelFile = Annotated[Path | None, research("A model that fit wrote.", "--model", metavar="FILE")]
Prior = Annotated[PriorName, research("uniform uses no list of answers.")]
_STRATEGIES = (
    "entropy, optimal, remaining, remaining-alike, letters, positions, explore, neural or module:function."
)
StrategyName = Annotated[str, research(_STRATEGIES, metavar="NAME")]
Weights = Annotated[Path | None, research("For neural; by default the last trained.", metavar="FILE")]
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
        advice = f"In the project's folder, run: pip install '.[{extra}]'"
        raise InputError(f"This needs {error.name}. {advice}") from None
