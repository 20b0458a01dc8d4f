"""`reverse-wordle recap`, `standings` and `review`"""

from pathlib import Path
from typing import Annotated

import typer

import reverse_wordle
from reverse_wordle.cli import options as flag
from reverse_wordle.cli.options import group_of, option
from reverse_wordle.cli.stdin import reading_for
from reverse_wordle.cli.terminal import (
    console,
    print_json,
    say,
    say_words,
    shortened,
    show_table,
    table,
    warn,
)
from reverse_wordle.groups.storage import game_of

_PERIODS = "week, month, year, all or FIRST..LAST."
_LEGEND = (
    "Vs rest: guesses more (+) or fewer (-) than the others on the same days. Mean counts a lost game as 7. "
    "Won: days on which nobody did better. Luck: guesses a game that the colours saved. Expected: what those "
    "choices take with average luck. Trend: the change in the mean."
)


def recap(
    files: flag.Files = None,
    group: flag.GroupName = None,
    no_group: flag.NoGroup = False,
    day: flag.Day = None,
    period: Annotated[
        str | None, option(f"In place of one day: {_PERIODS}", "--period", "-p", metavar="DAYS")
    ] = None,
    picture: Annotated[Path | None, option("Also draw it, as a .png.", metavar="FILE")] = None,
    high_contrast: Annotated[bool, option("Draw in orange and blue.", "--high-contrast")] = False,
    no_spoilers: flag.NoSpoilers = False,
    game: flag.GameName = None,
    format: flag.InputFormat = None,
    as_json: flag.Json = False,
) -> None:
    """Write the day's or the week's news about the players, to post in the chat.

    Example: reverse-wordle recap --group family --picture recap.png
    """
    if picture and (picture.suffix.lower() != ".png" or not picture.parent.is_dir()):
        raise typer.BadParameter("Name a .png in a folder that exists.", param_hint="--picture")
    group = group_of(group, no_group)
    reading = reading_for(files, format, game_of(game, group), None, group)
    made = reverse_wordle.recap(
        reading, day=day, period=period, no_spoilers=no_spoilers, group=group, game=game
    )
    if picture:
        made.picture(picture, high_contrast=high_contrast)
    print_json(made.as_json()) if as_json else print(made.text)
    for note in made.notes:
        warn(note)


def standings(
    files: flag.Files = None,
    group: flag.GroupName = None,
    no_group: flag.NoGroup = False,
    period: Annotated[str, option(_PERIODS, "--period", "-p", metavar="DAYS")] = "all",
    day: flag.Day = None,
    golf: Annotated[bool, option("Rank by golf: par is 4, and a missed day costs 3.", "--golf")] = False,
    versus: Annotated[
        tuple[str, str] | None, option("Two players, head to head.", metavar="NAME NAME")
    ] = None,
    game: flag.GameName = None,
    format: flag.InputFormat = None,
    as_json: flag.Json = False,
) -> None:
    """Rank the players of a week, a month, a year or all time, with their luck.

    Example: reverse-wordle standings --group family --period month
    """
    group = group_of(group, no_group)
    reading = reading_for(files, format, game_of(game, group), None, group)
    found = reverse_wordle.standings(
        reading, period=period, day=day, golf=golf, versus=versus, group=group, game=game
    )
    if as_json:
        for line in found:
            print_json(line.as_json())
    else:
        figures = "Golf" if golf else "Vs rest", "Games", "Mean", "Won", "Streak", "Luck", "Expected", "Trend"
        listing = table(">#", "Player", *(f">{each}" for each in figures), is_tight=True)
        for cells in (each.cells() for each in found):
            listing.add_row(cells["#"], shortened(cells["Player"], 15), *(cells[each] for each in figures))
        say(found.title, "bold")
        console().print(listing)
        golf_legend = "Golf: guesses over a par of 4, with 3 for each missed day. Mean"
        say_words(golf_legend + _LEGEND.partition("Mean")[2] if golf else _LEGEND)
    for note in found.notes:
        warn(note)


def review(
    words: Annotated[list[str], typer.Argument(metavar="WORD...", help="Your guesses, in order.")],
    answer: Annotated[str | None, option("If you did not find it.", metavar="WORD")] = None,
    day: flag.Day = None,
    hard: flag.Hard = False,
    group: Annotated[
        str | None, option("Keep the words in this group.", "--group", "-g", metavar="NAME")
    ] = None,
    player: Annotated[str | None, option("As this player's, if they fit the grid.", metavar="NAME")] = None,
    game: flag.GameName = None,
    as_json: flag.Json = False,
) -> None:
    """Go through your own game: how good each guess was, and how lucky.

    Example: reverse-wordle review crane moist shire
    """
    group = group if player is None else group_of(group, False)
    found = reverse_wordle.review(
        words, answer=answer, day=day, hard=hard, group=group, player=player, game=game
    )
    print_json(found.as_json()) if as_json else show_table(found.table())
