"""`reverse-wordle daily`, `bot` and `schedule`"""

from datetime import datetime
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

import reverse_wordle
from reverse_wordle.cli import harvest
from reverse_wordle.cli.guess import show_verdict
from reverse_wordle.cli.options import Day, GameName, Json, NoSpoilers, Reveal, needing_extra, option
from reverse_wordle.cli.terminal import print_json, say, warn
from reverse_wordle.daily import schedules
from reverse_wordle.daily.plan import Plan
from reverse_wordle.groups.storage import game_of
from reverse_wordle.report.phrases import hidden_summary
from reverse_wordle.system.settings import user_settings

_PARTLY_FAILED = 3
Whose = Annotated[
    str | None, option("Use its shares, and harvest only a --source.", "--group", "-g", metavar="NAME")
]


def daily(
    day: Day = "today",
    group: Whose = None,
    game: GameName = None,
    reveal: Reveal = False,
    no_spoilers: NoSpoilers = False,
    publish: Annotated[Path | None, option("Write the public record here.", metavar="FOLDER")] = None,
    source: harvest.Sources = None,
    base_url: harvest.BaseUrl = None,
    until: harvest.Until = Plan.until,
    max_posts: harvest.MaxPosts = Plan.max_posts,
    max_seconds: harvest.MaxSeconds = Plan.max_seconds,
    x_cap: harvest.XCap = None,
    as_json: Json = False,
) -> None:
    """Fetch past answers, harvest today, store the verdict and tell your webhooks. Safe to repeat.

    Exits 0 with a verdict, 1 without one, and 3 if only a webhook failed.

    Example: reverse-wordle daily --reveal
    """
    from reverse_wordle.daily.job import run_daily

    plan = harvest.checked(Plan(source or (), base_url, until, max_posts, max_seconds, x_cap))
    played = game_of(game, group)
    number = played.calendar.parse_day(day or "today")
    verdict, problems = run_daily(
        number, plan, played, announce_word=not no_spoilers, group=group, folder=publish
    )
    reveal = reveal and not no_spoilers
    if as_json:
        print_json(verdict.as_json(hidden=not reveal))
    elif reveal:
        show_verdict(verdict)
    else:
        say(hidden_summary(verdict))
    if problems:
        warn(*problems)
        raise typer.Exit(_PARTLY_FAILED)


def bot() -> None:
    """Run the bot in your group's chat, on Discord or Telegram, with the tokens in the settings.

    Example: reverse-wordle bot
    """
    from reverse_wordle.bot.running import run, services

    settings = user_settings()
    with needing_extra(",".join(services(settings))):
        run(settings, warn)


class Scheduler(StrEnum):
    cron = "cron"
    systemd = "systemd"
    launchd = "launchd"
    github = "github"


def schedule(
    scheduler: Annotated[Scheduler, typer.Argument(help="What will start the run.")] = Scheduler.cron,
    at: Annotated[str, typer.Option(metavar="HH:MM", help="The time of day.")] = "07:17",
    group: Whose = None,
    game: GameName = None,
    for_bot: Annotated[bool, typer.Option("--bot", help="Keep the bot running instead.")] = False,
) -> None:
    """Print a schedule for the daily run, or a service for the bot.

    Example: reverse-wordle schedule systemd --at 06:30
    """
    try:
        time = datetime.strptime(at, "%H:%M").time()
    except ValueError:
        raise typer.BadParameter("Give a time such as 06:30.", param_hint="--at") from None
    if for_bot:
        if scheduler not in ("systemd", "launchd") or group:
            raise typer.BadParameter("It needs systemd or launchd, and no --group.", param_hint="--bot")
        print(schedules.systemd_bot() if scheduler == "systemd" else schedules.launchd_bot())
        return
    if group and scheduler == "github":
        raise typer.BadParameter(
            "Groups live on this machine, so choose another scheduler.", param_hint="--group"
        )
    command = ["daily", *(["--group", reverse_wordle.find_group(group).name] if group else [])]
    command += ["--game", game_of(game, group).choice] if game else []
    forms = {"cron": schedules.crontab, "systemd": schedules.systemd, "launchd": schedules.launchd}
    print(forms.get(scheduler, schedules.github)(time, command))
