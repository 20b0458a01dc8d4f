"""`reverse-wordle archive`"""

from pathlib import Path
from typing import Annotated

import typer

from harvest.days import date_of, parse_day
from harvest.share import tally
from reverse_wordle.cli.options import Day, InputFormat, Json, day_of
from reverse_wordle.cli.terminal import console, print_json, say, table
from reverse_wordle.display import counted
from reverse_wordle.system.paths import archive_file

app = typer.Typer()


@app.callback(invoke_without_command=True)
def archive(context: typer.Context, as_json: Json = False) -> None:
    """List the archive's days, or import, export or delete shares.

    Example: reverse-wordle archive export --day 212
    """
    if context.invoked_subcommand:
        return
    from reverse_wordle.daily import stored

    counts = stored.share_counts()
    listing = table(">Day", "Date", ">Shares")
    for day, shares in counts.items():
        if as_json:
            print_json({"day": day, "shares": shares})
        listing.add_row(f"{day:,}", str(date_of(day)), f"{shares:,}")
    if not as_json:
        say(f"{archive_file()}: {counted(sum(counts.values()), 'share')}")
        if counts:
            console().print(listing)


@app.command("import")
def import_files(
    files: Annotated[
        list[str], typer.Argument(metavar="FILE...", help="Any file that guess reads; - is stdin.")
    ],
    day: Annotated[
        str | None, typer.Option("--day", "-d", metavar="DAY", help="The day of grids that name none.")
    ] = None,
    format: InputFormat = None,
) -> None:
    """Add the shares in some files: all of them, or none if a file is bad.

    Example: reverse-wordle archive import chat.txt
    """
    from reverse_wordle.daily import stored

    added, skipped = stored.import_shares(list(map(Path, files)), day_of(day), format)
    say(f"Added {counted(added, 'new share')}" + (f"; skipped {tally(skipped)}." if skipped else "."))


@app.command()
def export(day: Day = None) -> None:
    """Print the shares as JSON Lines, which import reads back.

    Example: reverse-wordle archive export > shares.jsonl
    """
    from reverse_wordle.daily import stored

    for record in stored.share_records(day_of(day)):
        print_json(record)


@app.command()
def delete(
    day: Annotated[str, typer.Option("--day", "-d", metavar="DAY", help="The day to forget.")],
) -> None:
    """Delete a day's shares and verdicts for good.

    Example: reverse-wordle archive delete --day 212
    """
    from reverse_wordle.daily import stored

    wanted = parse_day(day)
    say(f"Deleted {counted(stored.delete_day(wanted), 'share')} of day {wanted:,}.")
