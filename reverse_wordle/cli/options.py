"""Arguments that mean the same in every command."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from harvest.errors import InputError

Files = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="[FILE]...", help="Posts, chat exports, pictures or folders; - is stdin.", show_default=False
    ),
]
InputFormat = Annotated[
    str | None,
    typer.Option(
        "--format", metavar="NAME", help="Read the input as this format, such as whatsapp, csv or text."
    ),
]
Day = Annotated[
    str | None, typer.Option("--day", "-d", metavar="DAY", help="212, 1,234, a date (2024-11-04) or today.")
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON Lines, for scripts.")]
GameName = Annotated[
    str | None,
    typer.Option(
        "--game",
        metavar="GAME",
        help="en, es, fr, de, pt, it, or a game's description.",
        show_default="en, or the group's",
    ),
]
Words = Annotated[
    str | None,
    typer.Option(
        metavar="LIST",
        help="nyt (14,855 words), original (12,972) or a file of five-letter words.",
        show_default="the game's",
    ),
]
AllDays = Annotated[bool, typer.Option("--all-days", help="Do each day in the input.")]
Top = Annotated[int | None, typer.Option(min=1, metavar="K", help="List at most K words.")]
NoSpoilers = Annotated[
    bool,
    typer.Option("--no-spoilers", help="Show nothing that gives the word away.", rich_help_panel="Spoilers"),
]
KNOWN = "What you know"
Openers = Annotated[
    list[str] | None,
    typer.Option(metavar="NAME=WORD", help="A player's opener. May be repeated.", rich_help_panel=KNOWN),
]
Answers = Annotated[
    str | None,
    typer.Option(
        metavar="FILE", help="Earlier days' answers, as a table of day and answer.", rich_help_panel=KNOWN
    ),
]
Played = Annotated[
    list[str] | None,
    typer.Option(
        metavar="WORD=COLOURS",
        help="A guess of your own, as crane=bybbg. May be repeated.",
        rich_help_panel=KNOWN,
    ),
]
GroupName = Annotated[
    str | None,
    typer.Option(
        "--group",
        "-g",
        metavar="NAME",
        help="Remember the shares in this group, and use all that it has shown.",
        rich_help_panel=KNOWN,
    ),
]
NoGroup = Annotated[
    bool,
    typer.Option("--no-group", help="Leave the settings' default group out of it.", rich_help_panel=KNOWN),
]
NoHistory = Annotated[
    bool,
    typer.Option(
        "--no-history", help="Take no account of which words have been answers.", rich_help_panel=KNOWN
    ),
]
ModelFile = Annotated[
    Path | None,
    typer.Option("--model", metavar="FILE", help="A model that fit wrote.", show_default="the bundled one"),
]
Hard = Annotated[bool, typer.Option("--hard", help="Keep greens, and reuse revealed letters.")]
StrategyName = Annotated[
    str,
    typer.Option(
        metavar="NAME",
        help="entropy, optimal, remaining, remaining-alike, letters, positions, explore, neural "
        "or module:function.",
    ),
]
Weights = Annotated[
    Path | None, typer.Option(metavar="FILE", help="For neural.", show_default="the last trained")
]
Seed = Annotated[int, typer.Option(min=0, max=2**63 - 1, help="The same seed gives the same output.")]


class PriorName(StrEnum):
    fitted = "fitted"
    uniform = "uniform"


Prior = Annotated[
    PriorName, typer.Option(help="fitted favours words like past answers; uniform uses no answer list.")
]


def group_of(group: str | None, no_group: bool) -> str | None:
    from reverse_wordle.groups.names import default_group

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
