"""`reverse-wordle players`, `openers` and `replay`"""

from typing import Annotated

import typer

import reverse_wordle
from reverse_wordle.cli import options as flag
from reverse_wordle.cli.options import group_of
from reverse_wordle.cli.stdin import reading_for
from reverse_wordle.cli.terminal import (
    print_json,
    say,
    say_lines,
    shortened,
    show_columns,
    show_table,
    warn,
)
from reverse_wordle.engine.options import options_among
from reverse_wordle.groups.storage import game_of
from reverse_wordle.report.phrases import hidden_replay_lines, replay_lines
from reverse_wordle.report.results import Profile, Replay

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
    options = options_among(locals())
    group = group_of(group, no_group)
    played = game_of(game, group)
    reading = reading_for(files, format, played, None, group)
    found = reverse_wordle.players(reading, day=day, game=played if game else None, group=group, **options)
    warn(*found.typed_notes)
    if as_json:
        print_json(*(each.as_json(hidden=no_spoilers) for each in found))
        return
    if explain:
        headings = ["Player", *(f">{score}" for score in found[0].distribution), ">Best streak"]
        counts = (
            map(str, [shortened(each.player, 16), *each.distribution.values(), each.best_streak])
            for each in found
        )
        show_columns(headings, counts, is_tight=True)
    rows = []
    for each in sorted(found if uncensored else map(Profile.masked, found), key=lambda each: each.mean):
        record = f"{each.games:,}", f"{each.mean:.2f}", str(each.streak)
        first = shortened(each.openers(hidden=no_spoilers), 24)
        second = "·····" if no_spoilers and each.second_word else each.second_word or ""
        rows.append([shortened(each.player, 16), *record, first, second])
    show_columns(["Player", ">Games", ">Average", ">Streak", "Opens with", "Then plays"], rows, is_tight=True)
    say("A lost game counts as 7 guesses. The words are our guesses from the squares.", "dim")


def openers(
    files: flag.Files = None,
    day: flag.Day = None,
    answer: flag.Answer = None,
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
    if as_json:
        print_json(*(each.as_json() for each in found))
    else:
        show_table(found.table()._replace(notes=()))
    warn(*found.typed_notes)


def replay(
    files: flag.Files = None,
    format: flag.InputFormat = None,
    answer: flag.Answer = None,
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
    options = options_among(locals())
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
            shown = replay if uncensored else replay.masked()
            say_lines(hidden_replay_lines(shown) if no_spoilers else replay_lines(shown))
            say()

    options.update(game=played if game else None, group=group)
    found = reverse_wordle.replay(reading, answer=answer, day=wanted, all_days=all_days, each=show, **options)
    warn(*found.typed_notes)
