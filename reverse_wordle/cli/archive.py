"""`reverse-wordle archive`"""

from collections.abc import Iterator
from typing import Annotated

import typer

from harvest.days import date_of, parse_day
from harvest.errors import InputError
from harvest.share import Reading
from reverse_wordle.cli.options import Day, Json, day_of
from reverse_wordle.cli.terminal import console, print_json, say, table
from reverse_wordle.inference.selection import require_shares, tally
from reverse_wordle.present.phrases import counted
from reverse_wordle.system.paths import archive_file

app = typer.Typer()


@app.callback(invoke_without_command=True)
def archive(context: typer.Context, as_json: Json = False) -> None:
    """List the archive's days, or import, export or delete shares.

    Example: reverse-wordle archive export --day 212
    """
    if context.invoked_subcommand:
        return
    from harvest.archive.store import open_archive

    with open_archive(archive_file()) as opened:
        counts = opened.counts()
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
) -> None:
    """Add the shares in some files: all of them, or none if a file is bad.

    Example: reverse-wordle archive import chat.txt
    """
    from harvest.archive.store import Entry, open_archive
    from harvest.collecting import file_entries
    from harvest.files.decoding import display_name

    wanted, reading = day_of(day), Reading(", ".join(map(display_name, files)))

    def entries() -> Iterator[Entry]:
        for entry in file_entries(files, wanted, reading):
            reading.shares[:] = [entry.share]
            yield entry
        require_shares(reading)

    with open_archive(archive_file(), writing=True) as opened:
        added = opened.add(entries())
    say(
        f"Added {counted(added, 'new share')}"
        + (f"; skipped {tally(reading.skipped)}." if reading.skipped else ".")
    )


@app.command()
def export(day: Day = None) -> None:
    """Print the shares as JSON Lines, which import reads back.

    Example: reverse-wordle archive export > shares.jsonl
    """
    from harvest.archive.store import open_archive

    with open_archive(archive_file()) as opened:
        for record in opened.records(day_of(day)):
            print_json(record)


@app.command()
def delete(
    day: Annotated[str, typer.Option("--day", "-d", metavar="DAY", help="The day to forget.")],
) -> None:
    """Delete a day's shares and verdicts for good.

    Example: reverse-wordle archive delete --day 212
    """
    from harvest.archive.store import open_archive

    wanted = parse_day(day)
    with open_archive(archive_file(), writing=True) as opened:
        if wanted not in opened.counts():
            raise InputError(f"The archive holds no shares of day {wanted:,}.")
        say(f"Deleted {counted(opened.delete(wanted), 'share')} of day {wanted:,}.")
