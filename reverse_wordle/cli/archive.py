"""`reverse-wordle archive`"""

from pathlib import Path
from typing import Annotated

import typer

from harvest.reading import tally
from harvest.tabular import counted
from reverse_wordle.cli.options import Day, GameName, InputFormat, Json, option
from reverse_wordle.cli.terminal import print_json, say, show_columns
from reverse_wordle.daily import archive as stored
from reverse_wordle.groups.storage import game_of
from reverse_wordle.system.paths import archive_file

app = typer.Typer()
Files = Annotated[list[str], typer.Argument(metavar="FILE...", help="Any file that guess reads; - is stdin.")]
OfUndated = Annotated[str | None, option("The day of grids that name none.", "--day", "-d", metavar="DAY")]
ToForget = Annotated[str, option("The day to forget.", "--day", "-d", metavar="DAY")]


@app.callback(invoke_without_command=True)
def archive(context: typer.Context, game: GameName = None, as_json: Json = False) -> None:
    """List the archive's days, or import, export or delete shares.

    Example: reverse-wordle archive export --day 212
    """
    if context.invoked_subcommand:
        if game:
            raise typer.BadParameter(f"Put it after {context.invoked_subcommand}.", param_hint="--game")
        return
    played = game_of(game)
    counts = stored.share_counts(played)
    if as_json:
        print_json(*({"day": day, "shares": shares} for day, shares in counts.items()))
        return
    say(f"{archive_file()}: {counted(sum(counts.values()), 'share')}")
    if counts:
        rows = ([f"{day:,}", played.date_text(day) or "", f"{shares:,}"] for day, shares in counts.items())
        show_columns([">Day", "Date", ">Shares"], rows)


@app.command("import")
def import_files(
    files: Files, day: OfUndated = None, format: InputFormat = None, game: GameName = None
) -> None:
    """Add the shares in some files: all of them, or none if a file is bad.

    Example: reverse-wordle archive import chat.txt
    """
    played = game_of(game)
    added, skipped = stored.import_shares(list(map(Path, files)), played.day(day), format, played)
    say(f"Added {counted(added, 'new share')}" + (f"; skipped {tally(skipped)}." if skipped else "."))


@app.command()
def export(day: Day = None, game: GameName = None) -> None:
    """Print the shares as JSON Lines, which import reads back.

    Example: reverse-wordle archive export > shares.jsonl
    """
    played = game_of(game)
    for record in stored.share_records(played.day(day), played):
        print_json(record)


@app.command()
def delete(day: ToForget, game: GameName = None) -> None:
    """Delete a day's shares and verdicts for good.

    Example: reverse-wordle archive delete --day 212
    """
    played = game_of(game)
    wanted = played.calendar.parse_day(day)
    say(f"Deleted {counted(stored.delete_day(wanted, played), 'share')} of day {wanted:,}.")
