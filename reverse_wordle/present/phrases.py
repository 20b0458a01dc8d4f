"""Wording that the terminal and the webhooks share."""

from harvest.days import date_of
from reverse_wordle.present.spoilers import difficulty
from reverse_wordle.verdict import Verdict


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def percent(probability: float) -> str:
    return ">99.9%" if probability > 0.999 else "<0.1%" if probability < 0.001 else f"{probability:.1%}"


def day_title(day: int | None) -> str:
    return "Wordle, day unknown" if day is None else f"Wordle {day:,} ({date_of(day)})"


def hidden_summary(verdict: Verdict) -> str:
    """How it went, without the word."""
    left = f"{counted(verdict.remaining, 'word')} left"
    sureness = left if verdict.confidence is None else f"{percent(verdict.confidence)} sure"
    outcome = {
        "no fit": "no word fits",
        "two words": "two crowds played different words",
        "unsure": f"not sure of the word ({sureness})",
    }.get(verdict.status, f"word found ({sureness})")
    looks = f"It looks {difficulty(verdict.mean_score)}: players took {verdict.mean_score:.1f} guesses."
    return f"{day_title(verdict.day)}: {outcome}, from {counted(verdict.grids, 'grid')}. {looks}"
