"""`reverse-wordle harvest` and `sources`"""

from typing import Annotated

import typer

from harvest.errors import InputError
from harvest.tabular import counted
from reverse_wordle.cli.options import Day, GameName, Json, strangers
from reverse_wordle.cli.terminal import print_json, say, show_columns
from reverse_wordle.daily.plan import Plan
from reverse_wordle.groups.storage import game_of
from reverse_wordle.system.paths import config_file
from reverse_wordle.system.settings import user_settings

Sources = Annotated[
    list[str] | None, strangers("bluesky, jetstream, mastodon or x (paid).", "--source", metavar="NAME")
]
BaseUrl = Annotated[str | None, strangers("Another address for the one --source.", metavar="URL")]
Until = Annotated[float, strangers("Stop once the verdict is this sure; 1 never is.", min=0.5, max=1)]
MaxPosts = Annotated[int, strangers("Stop a source after the page that reaches this.", min=1)]
MaxSeconds = Annotated[float, strangers("Stop a source after this long.", min=0.1, max=86_400)]
XCap = Annotated[int | None, strangers("Posts to buy from X in a day.", min=0, show_default="100")]


def checked(plan: Plan) -> Plan:
    from harvest.sources import checked_names

    if plan.base_url and len(checked_names(plan.sources)) != 1:
        raise typer.BadParameter("It needs exactly one --source.", param_hint="--base-url")
    return plan


def harvest(
    day: Day = "today",
    game: GameName = None,
    source: Sources = None,
    base_url: BaseUrl = None,
    until: Until = Plan.until,
    max_posts: MaxPosts = Plan.max_posts,
    max_seconds: MaxSeconds = Plan.max_seconds,
    x_cap: XCap = None,
    as_json: Json = False,
) -> None:
    """Collect a day's shares from social posts into the archive, until the verdict is sure.

    Example: reverse-wordle harvest --day today --source mastodon
    """
    from reverse_wordle.daily.harvesting import harvest_day

    played = game_of(game)
    wanted = played.calendar.parse_day(day or "today")
    plan = checked(Plan(source or (), base_url, until, max_posts, max_seconds, x_cap))
    done = harvest_day(wanted, plan, played)
    if as_json:
        print_json({"day": wanted, "shares": done.shares, "sources": list(map(vars, done.reports))})
    elif done.shares:
        enough = "" if done.reports else " The verdict was sure already, so nothing was fetched."
        say(f"The archive holds {counted(done.shares, 'share')} of day {wanted:,}.{enough}")
    if done.failed:
        raise typer.Exit(1)
    if not done.shares:
        raise InputError(
            f"Found no shares of day {wanted:,}. `reverse-wordle sources` lists other places to look."
        )


def sources(as_json: Json = False) -> None:
    """Show which sources are set up, and what the others lack.

    Example: reverse-wordle sources
    """
    from harvest.sources import statuses

    found = statuses(user_settings())
    if as_json:
        print_json(*(status._asdict() for status in found))
        return
    rows = ([each.source, "yes" if each.set_up else "no", "\n".join(each.lacks), each.note] for each in found)
    show_columns(["Source", "Set up", "Lacks", ""], rows)
    say("With none set up, harvest and daily use mastodon and jetstream, and guess stays offline.")
    say(f"Settings: the environment, or {config_file()}")
