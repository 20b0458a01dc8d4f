"""`reverse-wordle answer`, `history` and `unseal`"""

from pathlib import Path
from typing import Annotated

import typer

import reverse_wordle
from harvest.errors import InputError
from harvest.games import ENGLISH
from reverse_wordle.cli.options import (
    Day,
    GameName,
    Json,
    NoGroup,
    NoSpoilers,
    Words,
    group_of,
    needing_extra,
)
from reverse_wordle.cli.terminal import print_json, say, show_table, warn
from reverse_wordle.display import counted
from reverse_wordle.groups.games import game_of

Whose = Annotated[str | None, typer.Option("--group", "-g", metavar="NAME", help="This group's.")]
Reveal = Annotated[bool, typer.Option("--reveal", help="Print today's word too.")]


def answer(
    day: Annotated[
        str | None, typer.Argument(help="A number, a date or yesterday.", show_default=False)
    ] = None,
    word: Annotated[str | None, typer.Argument(help="That day's answer.", show_default=False)] = None,
    force: Annotated[
        bool, typer.Option("--force", help="Record it even if the stored grids rule it out.")
    ] = False,
    forget: Annotated[bool, typer.Option("--forget", help="Forget the day's answer.")] = False,
    nyt: Annotated[
        bool, typer.Option("--nyt", help="Ask the NYT for this day's, or for all that are lacking.")
    ] = False,
    group: Annotated[str | None, typer.Option("--group", "-g", hidden=True)] = None,
    game: GameName = None,
) -> None:
    """Record a past day's answer, for later days' verdicts and the track record of every group.

    Example: reverse-wordle answer yesterday shire
    """
    if (word is not None) + forget + nyt != 1 or (day is None and not nyt):
        raise typer.BadParameter("Give a day and its word, a day and --forget, or --nyt.")
    if group is not None:  # answers are every group's, but people will type it out of habit
        reverse_wordle.find_group(group)
    played = game_of(game, group)
    if nyt and played != ENGLISH:
        raise typer.BadParameter("It knows only the English game.", param_hint="--nyt")
    if nyt:
        say(f"Recorded {counted(len(reverse_wordle.fetch_answers(day)), 'answer')} of days that are over.")
        return
    number = played.calendar.parse_day(day or "")
    earlier = reverse_wordle.record_answer(number, word, force=force, game=played)
    if forget:
        say(f"Forgot the answer of day {number:,}." if earlier else f"Day {number:,} had no answer.")
    else:
        is_new = earlier in (None, played.spelling((word or "").lower()))
        say(f"{'Recorded' if is_new else 'Corrected'} the answer of day {number:,}.")


def history(
    group: Whose = None,
    no_group: NoGroup = False,
    game: GameName = None,
    verify: Annotated[
        bool, typer.Option("--verify", help="Check days that are over against the NYT.")
    ] = False,
    every: Annotated[
        bool, typer.Option("--all", help="List every verdict, not only each day's last.")
    ] = False,
    totals: Annotated[bool, typer.Option("--totals", help="Show only the totals.")] = False,
    markdown: Annotated[bool, typer.Option("--markdown", help="Print Markdown.")] = False,
    plot: Annotated[Path | None, typer.Option(metavar="FILE", help="Also draw it, as .png or .svg.")] = None,
    reveal: Reveal = False,
    no_spoilers: NoSpoilers = False,
    as_json: Json = False,
) -> None:
    """Show the stored verdicts of a group or of the daily run, and how they have fared.

    Example: reverse-wordle history --group family
    """
    record = reverse_wordle.history(
        group_of(group, no_group), verify=verify, reveal=reveal, no_spoilers=no_spoilers, game=game
    )
    if not record.days:
        warn("No verdicts yet. `reverse-wordle daily` and `reverse-wordle guess --group NAME` store them.")
        return
    table = record.table(every=every)._replace(lines=[]) if totals else record.table(every=every)
    if as_json:
        for line in [record.totals()] if totals else record.verdicts if every else record.days:
            print_json(line)
    elif markdown:
        print(table.markdown())
    else:
        show_table(table)
    if plot:
        with needing_extra("plot"):
            from reverse_wordle.groups.plot import plot_track_record
        plot_track_record(record, plot)
    if record.problem:
        raise InputError(record.problem)


def unseal(
    seal: Annotated[str | None, typer.Argument(help="From a card.", show_default=False)] = None,
    key: Annotated[str | None, typer.Argument(help="From whoever made the card.", show_default=False)] = None,
    day: Day = None,
    group: Whose = None,
    words: Words = None,
    game: GameName = None,
    reveal: Reveal = False,
    as_json: Json = False,
) -> None:
    """Open the seal of a card, a group's or anybody's, and show how to check it.

    Example: reverse-wordle unseal --group family --day yesterday
    """
    if seal and key and day is not None:
        opened = [reverse_wordle.open_seal(seal, key, day, words=words, game=game_of(game))]
    elif not key and (group := group_of(group, False)) is not None:
        opened = reverse_wordle.find_group(group).open_seals(day=day, seal=seal, reveal=reveal)
    else:
        raise typer.BadParameter("Give --group, or a seal, its key and --day.")
    for each in opened:
        if as_json:
            print_json({"day": each.day, "word": each.word, "key": each.key, "seal": each.seal})
        else:
            say(f"🔓 Day {each.day:,}: {each.seal} held {each.word.upper()}.")
            say(f"The seal is the start of: printf {each.proof} | shasum -a 256")
