"""`reverse-wordle daily`, `history` and `schedule`"""

from datetime import datetime
from enum import StrEnum
from typing import Annotated, Any

import typer

from harvest.days import date_of, parse_day
from reverse_wordle.cli import harvest
from reverse_wordle.cli.options import Day, Json, NoSpoilers
from reverse_wordle.cli.terminal import console, print_json, say, table, warn
from reverse_wordle.daily.plan import Plan
from reverse_wordle.display import percent
from reverse_wordle.present.phrases import hidden_summary

_WEBHOOK_FAILED = 3


def daily(
    day: Day = "today",
    reveal: Annotated[
        bool, typer.Option("--reveal", help="Print the word.", rich_help_panel="Spoilers")
    ] = False,
    no_spoilers: NoSpoilers = False,
    source: harvest.Sources = None,
    base_url: harvest.BaseUrl = None,
    until: harvest.Until = Plan.until,
    max_posts: harvest.MaxPosts = Plan.max_posts,
    max_seconds: harvest.MaxSeconds = Plan.max_seconds,
    x_cap: harvest.XCap = None,
    as_json: Json = False,
) -> None:
    """Harvest today, store the verdict and tell your webhooks. Safe to repeat.

    Exits 0 with a verdict, 1 without one, and 3 if only a webhook failed.

    Example: reverse-wordle daily --reveal
    """
    from reverse_wordle.cli.report import show_verdict
    from reverse_wordle.daily.job import run_daily

    plan = harvest.checked(Plan(source or (), base_url, until, max_posts, max_seconds, x_cap))
    verdict, problems = run_daily(parse_day(day or "today"), plan, announce_word=not no_spoilers)
    reveal = reveal and not no_spoilers
    if as_json:
        print_json(verdict.as_json(hidden=not reveal))
    elif reveal:
        show_verdict(verdict, top=None, explain=False)
    else:
        say(hidden_summary(verdict))
    for problem in problems:
        warn(problem)
    if problems:
        raise typer.Exit(_WEBHOOK_FAILED)


def history(
    verify: Annotated[
        bool, typer.Option("--verify", help="Check days that are over against the NYT.")
    ] = False,
    reveal: Annotated[bool, typer.Option("--reveal", help="Print today's word too.")] = False,
    no_spoilers: NoSpoilers = False,
    as_json: Json = False,
) -> None:
    """Show the verdicts that the daily run has stored.

    Example: reverse-wordle history --verify
    """
    from reverse_wordle.daily.track_record import track_record

    lines, problem = track_record(verify=verify, reveal=reveal, no_spoilers=no_spoilers)
    if not lines:
        warn("No verdicts yet. `reverse-wordle daily` stores one a day.")
        return
    if as_json:
        for line in lines:
            print_json(line)
    else:
        _show_history(lines, verify)
    if problem:
        raise problem


def _show_history(lines: list[dict[str, Any]], verify: bool) -> None:
    listing = table(">Day", "Date", "Word", ">Probability", ">Grids", "Decided (UTC)", *["NYT"] * verify)
    for line in lines:
        check = {None: "", True: "✓", False: f"✗ {line.get('answer') or ''}"}[line.get("right")]
        cells = [
            f"{line['day']:,}",
            str(date_of(line["day"])),
            line["word"] or "·····",
            percent(line["probability"]),
        ]
        listing.add_row(*cells, f"{line['grids']:,}", line["time"][:16].replace("T", " "), *[check] * verify)
    console().print(listing)


class Scheduler(StrEnum):
    cron = "cron"
    systemd = "systemd"
    github = "github"


def schedule(
    scheduler: Annotated[Scheduler, typer.Argument(help="What will start the run.")] = Scheduler.cron,
    at: Annotated[str, typer.Option(metavar="HH:MM", help="The time of day.")] = "07:17",
) -> None:
    """Print a crontab line, a systemd timer or a GitHub Actions workflow for the daily run.

    Example: reverse-wordle schedule systemd --at 06:30
    """
    from reverse_wordle.daily import schedules

    try:
        time = datetime.strptime(at, "%H:%M").time()
    except ValueError:
        raise typer.BadParameter("Give a time such as 06:30.", param_hint="--at") from None
    print(
        {"cron": schedules.crontab, "systemd": schedules.systemd, "github": schedules.github}[scheduler](time)
    )
