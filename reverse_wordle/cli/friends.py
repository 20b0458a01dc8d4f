"""`reverse-wordle players` and `replay`"""

from typing import Annotated

import typer

import reverse_wordle
from harvest.share import WIN, squares
from harvest.tabular import counted
from reverse_wordle.cli import options as flag
from reverse_wordle.cli.options import group_of, option
from reverse_wordle.cli.stdin import reading_for
from reverse_wordle.cli.terminal import console, print_json, say, shortened, show_table, table, warn
from reverse_wordle.engine.game.notation import parse_openers
from reverse_wordle.groups.storage import game_of
from reverse_wordle.report.crude import MASK_NOTE
from reverse_wordle.report.display import percent
from reverse_wordle.report.phrases import luck_in_words
from reverse_wordle.report.results import Profile, Replay
from reverse_wordle.report.verdict import LIKELY

Uncensored = Annotated[bool, typer.Option("--uncensored", help="Spell out crude words, as JSON always does.")]


def players(
    files: flag.Files = None,
    day: flag.Day = None,
    format: flag.InputFormat = None,
    opener: flag.Openers = None,
    answers: flag.Answers = None,
    words: flag.Words = None,
    game: flag.GameName = None,
    group: flag.GroupName = None,
    no_group: flag.NoGroup = False,
    no_history: flag.NoHistory = False,
    model: flag.ModelFile = None,
    no_spoilers: flag.NoSpoilers = False,
    uncensored: Uncensored = False,
    explain: flag.Explain = False,
    as_json: flag.Json = False,
) -> None:
    """Show each player's games, average score, streak and opening words.

    Example: reverse-wordle players chat.txt
    """
    group = group_of(group, no_group)
    played = game_of(game, group)
    found = reverse_wordle.players(
        reading_for(files, format, played, None, group),
        day=day,
        words=words,
        game=played if game else None,
        group=group,
        history=not no_history,
        model=model,
        openers=parse_openers(opener),
        answers=answers or None,
    )
    for note in found.typed_notes:
        warn(note)
    if as_json:
        for profile in found:
            print_json(profile.as_json(hidden=no_spoilers))
        return
    if explain:
        listing = table(
            "Player", *(f">{score}" for score in found[0].distribution), ">Best streak", is_tight=True
        )
        for each in found:
            listing.add_row(
                shortened(each.player, 16), *map(str, [*each.distribution.values(), each.best_streak])
            )
        console().print(listing)
    listing = table("Player", ">Games", ">Average", ">Streak", "Opens with", "Then plays", is_tight=True)
    for each in sorted(found if uncensored else map(Profile.masked, found), key=lambda each: each.mean):
        second = "·····" if no_spoilers and each.second_word else each.second_word or ""
        record = f"{each.games:,}", f"{each.mean:.2f}", str(each.streak)
        listing.add_row(
            shortened(each.player, 16), *record, shortened(each.openers(hidden=no_spoilers), 24), second
        )
    console().print(listing)
    say("A lost game counts as 7 guesses. The words are our guesses from the squares.", "dim")


def openers(
    files: flag.Files = None,
    day: flag.Day = None,
    answer: Annotated[str | None, option("The day's answer, if it is not recorded.", metavar="WORD")] = None,
    top: flag.Top = 10,
    game: flag.GameName = None,
    format: flag.InputFormat = None,
    as_json: flag.Json = False,
) -> None:
    """List the words that a day's crowd likely opened with.

    Example: reverse-wordle openers --day 212
    """
    played = game_of(game)
    reading = reading_for(files, format, played, played.day(day))
    found = reverse_wordle.openers(reading, day=day, answer=answer, top=top or 10, game=game)
    for each in found if as_json else ():
        print_json(each.as_json())
    if not as_json:
        show_table(found.table()._replace(notes=()))
    for note in found.typed_notes:
        warn(note)


def replay(
    files: flag.Files = None,
    format: flag.InputFormat = None,
    answer: Annotated[str | None, option("The day's answer, if it is not recorded.", metavar="WORD")] = None,
    day: flag.Day = None,
    all_days: flag.AllDays = False,
    top: flag.Top = None,
    opener: flag.Openers = None,
    answers: flag.Answers = None,
    words: flag.Words = None,
    game: flag.GameName = None,
    group: flag.GroupName = None,
    no_group: flag.NoGroup = False,
    no_history: flag.NoHistory = False,
    model: flag.ModelFile = None,
    no_spoilers: flag.NoSpoilers = False,
    uncensored: Uncensored = False,
    as_json: flag.Json = False,
) -> None:
    """Guess the words that each player typed, and how lucky they were.

    Example: reverse-wordle replay chat.txt --answer shire
    """
    if all_days and (answer or day):
        raise typer.BadParameter("It goes with neither --answer nor --day.", param_hint="--all-days")
    group = group_of(group, no_group)
    played = game_of(game, group)
    wanted = played.day(day)
    reading = reading_for(files, format, played, wanted, group)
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
        game=played if game else None,
        group=group,
        history=not no_history,
        model=model,
        openers=parse_openers(opener),
        answers=answers or None,
        each=show,
    )
    for note in found.typed_notes:
        warn(note)


def _heading(replay: Replay) -> str:
    return f"{replay.name}: {replay.header}"


def _rating(replay: Replay) -> str:
    if replay.luck is None or replay.expected is None:
        return "No rating, since we cannot explain this grid."
    doubt = " That rests on a word we are not sure of." if (replay.answer_probability or 1) < LIKELY else ""
    return (
        f"{luck_in_words(replay.share.score, replay.luck, replay.expected, replay.luck_error or 0)}.{doubt}"
    )


def _show_replay(replay: Replay) -> None:
    word, sureness = replay.answer.upper(), percent(replay.answer_probability)
    say(
        _heading(replay) + (f", if the answer is {word} ({sureness})" if sureness else f", for {word}"),
        "bold",
    )
    say(_rating(replay))
    for row, likely in zip(replay.grid, replay.rows, strict=True):
        shown = [each for each in likely[1:] if (each.probability or 0) >= 0.005]  # or it would read 0%
        words = "  ".join(f"{each.word} {each.probability:4.0%}" for each in likely[:1] + shown)
        say(f"{squares(row)}  {words or 'no word gives this row'}")
    if any("*" in each.word for likely in replay.rows for each in likely):
        say(MASK_NOTE, "dim")
    say()


def _show_without_words(replay: Replay) -> None:
    """How the game went: the kind of each move, and how far it narrowed the field."""
    sureness = percent(replay.answer_probability)
    say(f"{_heading(replay)} ({sureness} sure of the word)" if sureness else _heading(replay), "bold")
    say(_rating(replay))
    for row, move, left in zip(replay.grid, replay.moves, replay.words_left, strict=False):
        outcome = "wins" if row == WIN else f"leaves about {counted(left, 'word')}"
        say(f"{squares(row)}  {move}, and {outcome}")
    say()
