"""`reverse-wordle players` and `replay`"""

from typing import Annotated

import typer

import reverse_wordle
from harvest.errors import printable
from harvest.share import WIN, squares
from reverse_wordle.cli.options import (
    AllDays,
    Answers,
    Day,
    Files,
    GameName,
    GroupName,
    InputFormat,
    Json,
    ModelFile,
    NoGroup,
    NoHistory,
    NoSpoilers,
    Openers,
    Top,
    Words,
    group_of,
)
from reverse_wordle.cli.stdin import given_reading, reading_for, required_reading
from reverse_wordle.cli.terminal import console, print_json, say, table, warn
from reverse_wordle.display import counted, percent
from reverse_wordle.groups.games import game_of
from reverse_wordle.present.notation import parse_openers
from reverse_wordle.results import Profile, Replay

_GAMES_SHOWN = 3
Uncensored = Annotated[bool, typer.Option("--uncensored", help="Spell out crude words, as JSON always does.")]


def players(
    files: Files = None,
    format: InputFormat = None,
    opener: Openers = None,
    answers: Answers = None,
    words: Words = None,
    game: GameName = None,
    group: GroupName = None,
    no_group: NoGroup = False,
    no_history: NoHistory = False,
    model: ModelFile = None,
    no_spoilers: NoSpoilers = False,
    uncensored: Uncensored = False,
    as_json: Json = False,
) -> None:
    """Show each player's habits, skill, games, mean score, distribution and streak.

    Example: reverse-wordle players chat.txt
    """
    group = group_of(group, no_group)
    played = game_of(game, group)
    reading = (
        required_reading(files, format, played)
        if group is None
        else given_reading(files, format, played, prompt=False)
    )
    found = reverse_wordle.players(
        reading,
        words=words,
        game=played,
        group=group,
        history=not no_history,
        model=model,
        openers=parse_openers(opener),
        answers=answers or None,
    )
    for note in found.notes:
        warn(note)
    if as_json:
        for profile in found:
            print_json(profile.as_json(hidden=no_spoilers))
        return
    scores = (f">{score}" for score in found[0].distribution)
    listing = table("Player", "Opens with", ">Sure", "Then", ">Skill", ">Games", ">Mean", *scores, ">Streak")
    for each in found if uncensored else map(Profile.masked, found):
        second = "·····" if no_spoilers and each.second_word else each.second_word or ""
        habits = (
            each.openers(hidden=no_spoilers),
            percent(each.opener_probability),
            second,
            f"{each.skill:.1f}",
        )
        record = (
            f"{each.games:,}",
            f"{each.mean:.2f}",
            *map(str, each.distribution.values()),
            str(each.streak),
        )
        listing.add_row(printable(each.player), *habits, *record)
    console().print(listing)


def replay(
    files: Files = None,
    format: InputFormat = None,
    answer: Annotated[
        str | None, typer.Option(metavar="WORD", help="The day's answer.", show_default="inferred")
    ] = None,
    day: Day = None,
    all_days: AllDays = False,
    top: Top = None,
    opener: Openers = None,
    answers: Answers = None,
    words: Words = None,
    game: GameName = None,
    group: GroupName = None,
    no_group: NoGroup = False,
    no_history: NoHistory = False,
    model: ModelFile = None,
    no_spoilers: NoSpoilers = False,
    uncensored: Uncensored = False,
    as_json: Json = False,
) -> None:
    """Guess the words that each player typed.

    Example: reverse-wordle replay chat.txt --answer shire
    """
    if all_days and (answer or day):
        raise typer.BadParameter("It goes with neither --answer nor --day.", param_hint="--all-days")
    group = group_of(group, no_group)
    played = game_of(game, group)
    wanted = played.day(day)
    reading = (
        reading_for(files, format, played, wanted)
        if group is None
        else given_reading(files, format, played, prompt=False)
    )
    if reading and not files and wanted is not None:
        warn(f"The grids are from {reading.title}.")

    def show(replay: Replay) -> None:
        if as_json:
            print_json(replay.as_json(hidden=no_spoilers))
        else:
            (_show_without_words if no_spoilers else _show_replay)(replay if uncensored else replay.masked())

    found = reverse_wordle.replay(
        reading,
        answer=answer,
        day=wanted,
        all_days=all_days,
        top=top,
        words=words,
        game=played,
        group=group,
        history=not no_history,
        model=model,
        openers=parse_openers(opener),
        answers=answers or None,
        each=show,
    )
    for note in found.notes:
        warn(note)


def _heading(replay: Replay) -> str:
    return f"{replay.player}: " * bool(replay.player) + replay.header


def _show_replay(replay: Replay) -> None:
    sureness = "" if replay.answer_probability is None else f" ({percent(replay.answer_probability)})"
    say(f"{_heading(replay)}, if the answer is {replay.answer.upper()}{sureness}", "bold")
    for row, likely in zip(replay.grid, replay.rows, strict=True):
        words = "  ".join(f"{each.word} {each.probability:4.0%}" for each in likely)
        say(f"{squares(row)}  {words or 'no word gives this row'}")
    for game in replay.games[:_GAMES_SHOWN]:
        say(f"{percent(game.probability):>10}  {' → '.join(game.words)}", "dim")
    say()


def _show_without_words(replay: Replay) -> None:
    """How the game went: the kind of each move, and how far it narrowed the field."""
    sureness = (
        ""
        if replay.answer_probability is None
        else f" ({percent(replay.answer_probability)} sure of the word)"
    )
    say(f"{_heading(replay)}{sureness}", "bold")
    for row, move, left in zip(replay.grid, replay.moves, replay.words_left, strict=False):
        outcome = "wins" if row == WIN else f"leaves about {counted(left, 'word')}"
        say(f"{squares(row)}  {move}, and {outcome}")
    if not replay.moves:
        say("No game that we know of gives this grid.")
    say()
