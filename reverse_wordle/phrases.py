"""Wording that the terminal and the webhooks share."""

from harvest.days import date_of
from reverse_wordle.verdict import Verdict


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def percent(probability: float) -> str:
    return ">99.9%" if probability > 0.999 else "<0.1%" if probability < 0.001 else f"{probability:.1%}"


def day_title(day: int | None) -> str:
    return "Wordle, day unknown" if day is None else f"Wordle {day:,} ({date_of(day)})"


def hidden_summary(verdict: Verdict) -> str:
    """How it went, without the word."""
    outcome = {
        "no fit": "no word fits",
        "two words": "two crowds played different words",
        "unsure": f"not sure of the word ({percent(verdict.confidence or 0)})",
    }.get(verdict.status, f"word found, {percent(verdict.confidence or 1)} sure")
    return f"{day_title(verdict.day)}: {outcome}, from {counted(verdict.grids, 'grid')}."
