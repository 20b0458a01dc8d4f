"""`reverse-wordle harvest` and `sources`, and finding a day's shares when no file is given."""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

import typer

from harvest.days import parse_day
from harvest.errors import InputError
from harvest.share import Reading
from reverse_wordle.cli.options import Day, Json, given_reading, required_reading
from reverse_wordle.cli.terminal import console, print_json, say, table, warn
from reverse_wordle.inference.selection import tally
from reverse_wordle.present.phrases import counted
from reverse_wordle.system.paths import archive_file, config_file

if TYPE_CHECKING:
    from harvest.collecting import SourceReport
    from harvest.settings import Settings

_PANEL = "Sources"
Sources = Annotated[
    list[str] | None,
    typer.Option(
        "--source",
        metavar="NAME",
        help="bluesky, jetstream, mastodon or x (paid). May be repeated.",
        rich_help_panel=_PANEL,
    ),
]
BaseUrl = Annotated[
    str | None,
    typer.Option(metavar="URL", help="Another address for the one --source.", rich_help_panel=_PANEL),
]
Until = Annotated[
    float,
    typer.Option(
        min=0.5, max=1, help="Stop once the verdict is this sure; 1 never is.", rich_help_panel=_PANEL
    ),
]
MaxPosts = Annotated[
    int, typer.Option(min=1, help="Stop a source after the page that reaches this.", rich_help_panel=_PANEL)
]
MaxSeconds = Annotated[
    float, typer.Option(min=0.1, max=86_400, help="Stop a source after this long.", rich_help_panel=_PANEL)
]
XCap = Annotated[
    int | None,
    typer.Option(min=0, help="Posts to buy from X in a day.", show_default="100", rich_help_panel=_PANEL),
]
UNTIL, MAX_POSTS, MAX_SECONDS = 0.999, 2000, 120.0


def settings_with(x_cap: int | None = None) -> "Settings":
    from harvest.settings import load_settings

    settings = load_settings(config_file())
    return settings if x_cap is None else replace(settings, x_daily_cap=x_cap)


def fetch(
    day: int,
    settings: "Settings",
    named: list[str] | None,
    base_url: str | None,
    until: float = UNTIL,
    max_posts: int = MAX_POSTS,
    max_seconds: float = MAX_SECONDS,
) -> list["SourceReport"]:
    """Harvest from the named sources, or those set up, or those that need no account, saying how each did."""
    from harvest.archive.store import open_archive
    from harvest.sources import WITHOUT_ACCOUNT, checked_names, set_up_names
    from reverse_wordle.daily.harvesting import Plan, harvest_day

    names = checked_names(named or [])
    if base_url and len(names) != 1:
        raise typer.BadParameter("It needs exactly one --source.", param_hint="--base-url")
    plan = Plan(names or set_up_names(settings) or WITHOUT_ACCOUNT, base_url, until, max_posts, max_seconds)
    reports = []
    with open_archive(archive_file(), writing=True) as archive:
        for report in harvest_day(archive, settings, day, plan):
            skipped = f" (skipped {tally(report.skipped)})" if report.skipped else ""
            got = f"{counted(report.posts, 'post')}, {counted(report.added, 'new share')}{skipped}."
            warn(
                " ".join(
                    filter(
                        None,
                        [
                            f"{report.source}:",
                            got if report.posts or not report.error else "",
                            report.error,
                            report.receipt,
                        ],
                    )
                )
            )
            reports.append(report)
    return reports


def archived(day: int | None) -> Reading:
    from harvest.archive.store import open_archive

    with open_archive(archive_file()) as archive:
        return archive.reading(day)


def stored_reading(day: int, named: list[str] | None, base_url: str | None, offline: bool) -> Reading:
    """The archive, then the free sources that are set up, then the bundled sample."""
    from harvest.sources import set_up_names
    from reverse_wordle.daily.sample import SAMPLE_DAY, sample_reading

    reading = archived(day)
    if not offline and (named or not reading.shares):
        settings = settings_with()
        if names := named or [name for name in set_up_names(settings) if name != "x"]:
            givers = [report.source for report in fetch(day, settings, names, base_url) if report.added]
            reading = archived(day)
            reading.source += f", with new posts from {', '.join(givers)}" * bool(givers)
    if reading.shares:
        return reading
    if day == SAMPLE_DAY and not named:
        return sample_reading()
    raise InputError(
        f"No posts for day {day:,}. Name a file of shares, or run: reverse-wordle harvest --day {day}"
    )


def reading_for(files: list[str] | None, day: int | None) -> Reading:
    """The input if there is any, or else what is stored of the day. It opens no connection."""
    if day is None:
        return required_reading(files)
    return given_reading(files, prompt=False) or stored_reading(day, None, None, offline=True)


def harvest(
    day: Day = "today",
    source: Sources = None,
    base_url: BaseUrl = None,
    until: Until = UNTIL,
    max_posts: MaxPosts = MAX_POSTS,
    max_seconds: MaxSeconds = MAX_SECONDS,
    x_cap: XCap = None,
    as_json: Json = False,
) -> None:
    """Collect a day's shares from social posts into the archive, until the verdict is sure.

    Example: reverse-wordle harvest --day today --source mastodon
    """
    wanted = parse_day(day or "today")
    reports = fetch(wanted, settings_with(x_cap), source, base_url, until, max_posts, max_seconds)
    stored = len(archived(wanted).shares)
    if as_json:
        print_json({"day": wanted, "shares": stored, "sources": list(map(vars, reports))})
    elif stored:
        enough = "" if reports else " The verdict was sure already, so nothing was fetched."
        say(f"The archive holds {counted(stored, 'share')} of day {wanted:,}.{enough}")
    if reports and all(report.error for report in reports):
        raise typer.Exit(1)
    if not stored:
        raise InputError(
            f"Found no shares of day {wanted:,}. `reverse-wordle sources` lists other places to look."
        )


def sources(as_json: Json = False) -> None:
    """Show which sources are set up, and what the others lack.

    Example: reverse-wordle sources
    """
    from harvest.sources import statuses

    found = statuses(settings_with())
    if as_json:
        for status in found:
            print_json(status._asdict())
        return
    listing = table("Source", "Set up", "Lacks", "")
    for status in found:
        listing.add_row(status.source, "yes" if status.set_up else "no", "\n".join(status.lacks), status.note)
    console().print(listing)
    say("With none set up, harvest and daily use mastodon and jetstream, and guess stays offline.")
    say(f"Settings: the environment, or {config_file()}")
