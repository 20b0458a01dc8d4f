"""The scheduled job: harvest a day, store its verdict and announce it."""

from harvest.archive.store import open_archive
from harvest.errors import InputError
from reverse_wordle.daily.harvesting import harvest_day, user_settings
from reverse_wordle.daily.plan import Plan
from reverse_wordle.daily.webhooks import announce
from reverse_wordle.inference.options import options_of
from reverse_wordle.inference.verdicts import verdicts
from reverse_wordle.system.paths import archive_file
from reverse_wordle.verdict import Verdict


def run_daily(day: int, plan: Plan, *, announce_word: bool) -> tuple[Verdict, list[str]]:
    """The verdict, and what went wrong with webhooks. Safe to repeat."""
    settings = user_settings()
    harvest_day(day, plan, settings)
    with open_archive(archive_file(), writing=True) as archive:
        reading = archive.reading(day)
        if not reading.shares:
            raise InputError(f"No verdict: found no shares of day {day:,}.")
        verdict = next(verdicts(reading, options_of(answers=archive.answers()), day=day))
        if not verdict.candidates:
            raise InputError(f"No verdict: the shares of day {day:,} fit no word.")
        archive.add_verdict(
            day, verdict.candidates[0].word, verdict.confidence, verdict.status, verdict.grids
        )
        return verdict, announce(archive, settings, day, verdict, with_word=announce_word)
