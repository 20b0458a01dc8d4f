"""The scheduled job: gather a day's shares, store its verdict and announce it."""

from dataclasses import replace

from harvest.archive.store import open_archive
from harvest.errors import InputError
from harvest.games import Game
from harvest.repeats import without_repeats
from harvest.share import Reading
from reverse_wordle.daily.harvesting import harvest_day, user_settings
from reverse_wordle.daily.plan import Plan
from reverse_wordle.daily.stored import archived, recorded_answers
from reverse_wordle.daily.webhooks import announce
from reverse_wordle.groups.names import existing_group
from reverse_wordle.groups.recall import recall
from reverse_wordle.inference.options import Options, options_of
from reverse_wordle.inference.verdicts import verdicts
from reverse_wordle.system.paths import archive_file
from reverse_wordle.verdict import Verdict


def run_daily(
    day: int, plan: Plan, game: Game, *, announce_word: bool, group: str | None = None
) -> tuple[Verdict, list[str]]:
    """The verdict, and what went wrong with webhooks. Safe to repeat."""
    settings = user_settings()
    reading, options = _gathered(day, plan, game, group)
    if all(share.day != day for share in reading.shares):
        raise InputError(f"No verdict: {reading.source} holds no shares of day {day:,}.")
    verdict = next(verdicts(reading, options, day=day))
    if not verdict.candidates:
        raise InputError(f"No verdict: the shares of day {day:,} fit no word.")
    with open_archive(archive_file(), writing=True, game=game) as archive:
        stored = None if group is None else existing_group(archive, group)
        (stored or archive).add_verdict(
            day, verdict.candidates[0].word, verdict.confidence, verdict.status, verdict.grids
        )
        return verdict, announce(
            archive, settings, verdict, with_word=announce_word, group=stored.id if stored else None
        )


def _gathered(day: int, plan: Plan, game: Game, group: str | None) -> tuple[Reading, Options]:
    if group is None:
        harvest_day(day, plan, user_settings(), game)
        return archived(day, game), replace(options_of(game=game), recorded=recorded_answers(game))
    reading, _, options, _ = recall(group, None, day, options_of(game=game))
    if plan.sources:  # strangers add their grids, and do not join the group
        harvest_day(day, plan, user_settings(), game)
        reading.shares += [
            share._replace(player=None) for share in without_repeats(archived(day, game).shares)
        ]
    return reading, options
