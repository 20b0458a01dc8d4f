"""`reverse-wordle players` and `replay`"""

from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Annotated

import typer

from harvest.errors import printable
from harvest.share import header, squares
from reverse_wordle.cli.harvest import reading_for
from reverse_wordle.cli.options import (
    AllDays,
    Answers,
    Day,
    Files,
    Json,
    NoSpoilers,
    Openers,
    Top,
    Words,
    day_of,
    required_reading,
)
from reverse_wordle.cli.terminal import console, print_json, say, table, warn
from reverse_wordle.present.phrases import percent

if TYPE_CHECKING:
    from reverse_wordle.inference.replay import Replay

_GAMES_SHOWN = 3


def players(
    files: Files = None,
    opener: Openers = None,
    answers: Answers = None,
    words: Words = "nyt",
    no_spoilers: NoSpoilers = False,
    as_json: Json = False,
) -> None:
    """Show each player's likely opener, games, mean score, distribution and streak.

    Example: reverse-wordle players chat.txt
    """
    reading = required_reading(files)

    from reverse_wordle.inference.days import Options
    from reverse_wordle.inference.profiles import SCORES, profiles

    found = profiles(reading, Options(words=words, openers=tuple(opener or ()), answers=answers))
    if no_spoilers:  # an opener and its row give letters away
        found = [replace(profile, opener=None) for profile in found]
    if as_json:
        for profile in found:
            print_json(asdict(profile))
        return
    listing = table(
        "Player", "Opener", ">Sure", ">Games", ">Mean", *(f">{score}" for score in SCORES), ">Streak"
    )
    for each in found:
        opens = (
            (each.opener or "·····", percent(each.opener_probability))
            if each.opener_probability
            else ("unclear", "")
        )
        counts = map(str, each.distribution.values())
        listing.add_row(
            printable(each.player), *opens, f"{each.games:,}", f"{each.mean:.2f}", *counts, str(each.streak)
        )
    console().print(listing)


def replay(
    files: Files = None,
    answer: Annotated[
        str | None, typer.Option(metavar="WORD", help="The day's answer.", show_default="inferred")
    ] = None,
    day: Day = None,
    all_days: AllDays = False,
    top: Top = None,
    opener: Openers = None,
    answers: Answers = None,
    words: Words = "nyt",
    no_spoilers: NoSpoilers = False,
    as_json: Json = False,
) -> None:
    """Guess the words that each player typed.

    Example: reverse-wordle replay chat.txt --answer shire
    """
    if all_days and (answer or day):
        raise typer.BadParameter("It goes with neither --answer nor --day.", param_hint="--all-days")
    wanted = day_of(day)
    reading = reading_for(files, wanted)
    if not files and wanted is not None:
        warn(f"The grids are from {reading.title}.")

    from reverse_wordle.inference.days import Options
    from reverse_wordle.inference.replay import replays

    options = Options(words=words, top=top, openers=tuple(opener or ()), answers=answers)
    for each in replays(reading, options, day=wanted, all_days=all_days, answer=answer):
        if as_json:
            print_json(each.as_json(hidden=no_spoilers))
        else:
            _show_replay(each, no_spoilers)


def _show_replay(replay: "Replay", hidden: bool) -> None:
    def shown(word: str) -> str:
        return "·····" if hidden else word

    player = f"{replay.share.player}: " if replay.share.player else ""
    sureness = "" if replay.answer_probability is None else f" ({percent(replay.answer_probability)})"
    say(f"{player}{header(replay.share)}, if the answer is {shown(replay.answer).upper()}{sureness}", "bold")
    for row, likely in zip(replay.share.rows, replay.rows, strict=True):
        words = "  ".join(f"{shown(word)} {chance:4.0%}" for word, chance in likely)
        say(f"{squares(row)}  {words or 'no word gives this row'}")
    for game, chance in replay.games[: 0 if hidden else _GAMES_SHOWN]:
        say(f"{percent(chance):>10}  {' → '.join(game)}", "dim")
    say()
