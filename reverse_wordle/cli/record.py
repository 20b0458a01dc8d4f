"""`reverse-wordle answer`, `history` and `unseal`"""

import os
from pathlib import Path
from typing import Annotated

import typer

import reverse_wordle
from harvest.errors import InputError
from harvest.games import ENGLISH
from harvest.tabular import counted
from reverse_wordle.cli import options as flag
from reverse_wordle.cli.options import group_of, needing_extra, option
from reverse_wordle.cli.terminal import print_json, say, show_table, warn
from reverse_wordle.groups.storage import game_of

_DAY = "A number, a date or yesterday; or a file of days and answers."
SiteFile = Annotated[Path | None, option("With --nyt: keep all in this file, for the site.", metavar="FILE")]
Page = Annotated[Path | None, option("Also write it as a page that is safe to publish.", metavar="FILE")]
Whose = Annotated[str | None, option("This group's.", "--group", "-g", metavar="NAME")]


def answer(
    day: Annotated[str | None, typer.Argument(help=_DAY, show_default=False)] = None,
    word: Annotated[str | None, typer.Argument(help="That day's answer.", show_default=False)] = None,
    force: Annotated[bool, option("Record it even if the stored grids rule it out.", "--force")] = False,
    forget: Annotated[bool, option("Forget the day's answer.", "--forget")] = False,
    nyt: Annotated[bool, option("Ask the NYT for this day's, or for all that are lacking.", "--nyt")] = False,
    to: SiteFile = None,
    group: Annotated[str | None, typer.Option("--group", "-g", hidden=True)] = None,
    game: flag.GameName = None,
) -> None:
    """Record a past day's answer, for later days' verdicts and the track record of every group.

    Example: reverse-wordle answer yesterday shire
    """
    is_file = word is None and not (forget or nyt) and day is not None and os.path.isfile(day)  # noqa: PTH113
    if [word is not None, forget, nyt, is_file].count(True) != 1 or (day is None and not nyt):
        raise typer.BadParameter("Give a day and its word, a file of them, a day and --forget, or --nyt.")
    if to and (day or not nyt):
        raise typer.BadParameter("It needs --nyt, and no day.", param_hint="--to")
    if group is not None:  # answers are every group's, but people will type it out of habit
        reverse_wordle.find_group(group)
    played = game_of(game, group)
    if nyt and played != ENGLISH:
        raise typer.BadParameter("It knows only the English game.", param_hint="--nyt")
    if is_file:
        recorded = reverse_wordle.record_answers(day or "", force=force, game=played)
        say(f"Recorded {counted(len(recorded), 'new answer')}.")
    elif to:
        from reverse_wordle.groups.published import update_file  # it loads NumPy

        say(f"Added {counted(update_file(to), 'answer')} to {to}.")
    elif nyt:
        say(f"Recorded {counted(len(reverse_wordle.fetch_answers(day)), 'answer')} of days that are over.")
    else:
        from reverse_wordle.groups.answers import entered_answer  # it loads the engine

        entered = entered_answer(day or "", word, force, played)
        warn(*entered.strays)
        say(entered.outcome)


def history(
    group: Whose = None,
    no_group: flag.NoGroup = False,
    game: flag.GameName = None,
    verify: Annotated[bool, option("Check days that are over against the NYT.", "--verify")] = False,
    every: Annotated[bool, option("List every verdict, not only each day's last.", "--all")] = False,
    explain: flag.Explain = False,
    totals: Annotated[bool, typer.Option("--totals", help="Show only the totals.")] = False,
    markdown: Annotated[bool, typer.Option("--markdown", help="Print Markdown.")] = False,
    plot: Annotated[Path | None, typer.Option(metavar="FILE", help="Also draw it, as .png or .svg.")] = None,
    html: Page = None,
    reveal: flag.Reveal = False,
    no_spoilers: flag.NoSpoilers = False,
    as_json: flag.Json = False,
) -> None:
    """Show how often we were right, in a group or in the daily run.

    Example: reverse-wordle history --group family
    """
    group = group_of(group, no_group)
    record = reverse_wordle.history(group, verify=verify, reveal=reveal, no_spoilers=no_spoilers, game=game)
    if html:
        from reverse_wordle.daily.public_record import write_record  # it loads the engine

        page = reverse_wordle.public_record(group, verify=verify, no_spoilers=no_spoilers, game=game)
        write_record(html, page)
    if not record.days:
        warn("No verdicts yet. `reverse-wordle daily` and `reverse-wordle guess --group NAME` store them.")
        return
    table = record.table(every=every, explain=explain or totals)
    table = table._replace(lines=[]) if totals else table
    if as_json and totals:
        print_json(record.totals())
    elif as_json:
        print_json(*(record.verdicts if every else record.days))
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
    day: flag.Day = None,
    group: Whose = None,
    words: flag.Words = None,
    game: flag.GameName = None,
    reveal: flag.Reveal = False,
    explain: flag.Explain = False,
    as_json: flag.Json = False,
) -> None:
    """Open the seal of a card, a group's or anybody's.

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
            say(f"🔓 The seal of day {each.day:,} held {each.word.upper()}. Its key is {each.key}.")
            if explain:
                say(f"Anyone can check that {each.seal} is the start of: printf {each.proof} | shasum -a 256")
