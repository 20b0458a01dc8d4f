"""Wording that the terminal and the chats share."""

from reverse_wordle.display import counted, percent
from reverse_wordle.verdict import Verdict


def hidden_summary(verdict: Verdict) -> str:
    """How it went, without the word."""
    left = f"{counted(verdict.remaining, 'word')} left"
    sureness = left if verdict.confidence is None else f"{percent(verdict.confidence)} sure"
    outcome = {
        "no fit": "no word fits",
        "two words": "two crowds played different words",
        "unsure": f"not sure of the word ({sureness})",
    }.get(verdict.status, f"word found ({sureness})")
    if verdict.mean_score is None:
        return f"{verdict.title}: {outcome}, from patterns alone."
    looks = f"It looks {verdict.difficulty}: players took {verdict.mean_score:.1f} guesses."
    return f"{verdict.title}: {outcome}, from {counted(verdict.grids, 'grid')}. {looks}"


def agreement(verdict: Verdict, agrees: bool) -> str:
    unsure = " We are unsure ourselves, though." * (verdict.status == "unsure")
    return ("Yes, we agree." if agrees else "No, that is not our word.") + unsure
