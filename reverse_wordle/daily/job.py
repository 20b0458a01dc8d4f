"""The scheduled job: gather a day's shares, store its verdict and announce it."""

from harvest.errors import InputError
from harvest.games import Game
from harvest.repeats import without_repeats
from reverse_wordle.archive.store import open_archive
from reverse_wordle.daily.harvesting import harvest_day
from reverse_wordle.daily.plan import Plan
from reverse_wordle.daily.webhooks import announce
from reverse_wordle.gathering.context import gather
from reverse_wordle.gathering.sources import archived
from reverse_wordle.gathering.storing import judge
from reverse_wordle.groups.names import existing_group
from reverse_wordle.report.verdict import Verdict
from reverse_wordle.system.paths import archive_file
from reverse_wordle.system.settings import user_settings


def run_daily(
    day: int, plan: Plan, game: Game, *, announce_word: bool, group: str | None = None
) -> tuple[Verdict, list[str]]:
    """The verdict, and what went wrong with webhooks. Safe to repeat."""
    settings = user_settings()
    context = None if group is None else gather(None, day=day, group=group, game=game)
    if context is None or plan.sources:
        harvest_day(day, plan, game)
        strangers = archived(day, game)
        if context is None:
            context = gather(strangers, day=day)
        else:  # strangers add their grids, and do not join the group
            context.reading.shares += [
                each._replace(player=None) for each in without_repeats(strangers.shares)
            ]
    if all(share.day != day for share in context.reading.shares):
        raise InputError(f"No verdict: {context.reading.source} holds no shares of day {day:,}.")
    verdict = judge(context, is_scheduled=True)
    if not verdict.candidates:
        raise InputError(f"No verdict: the shares of day {day:,} fit no word.")
    with open_archive(archive_file(), writing=True, game=game) as archive:
        number = None if group is None else existing_group(archive, group).id
        return verdict, announce(archive, settings, verdict, with_word=announce_word, group=number)
