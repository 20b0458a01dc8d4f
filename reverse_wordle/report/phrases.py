"""Wording that the terminal and the chats share."""

from collections.abc import Mapping

from harvest.share import MAX_ROWS
from harvest.tabular import counted
from reverse_wordle.report.display import by_hand, percent
from reverse_wordle.report.verdict import Verdict

_FEWEST_FOR_DIFFICULTY = 5  # grids; the mean of fewer is off by more than the step from average to easy
_SKIPPED = {
    "other game": "of another game",
    "other day": "of other days",
    "no day": "without a day",
    "no name": "without a name",
    "mistyped day": "with a mistyped day",
    "unreadable score": "that cannot be read as a score",
    "undated summary": "from a summary without a date",
}
LUCKY = 0.4  # guesses; about three games in ten are luckier, and as many unluckier


def luck_in_words(score: int | None, luck: float, expected: float, error: float = 0.0) -> str:
    """As in "3/6, and lucky: with average luck it would have taken 4.1". A game under way has no `score`."""
    kind = "lucky" if luck >= LUCKY else "unlucky" if luck <= -LUCKY else "neither lucky nor unlucky"
    result = "Not over" if score is None else f"{score if score <= MAX_ROWS else 'X'}/{MAX_ROWS}"
    margin = f", give or take {error:.1f}" if error >= 0.05 else ""
    return f"{result}, and {kind}: with average luck it would have taken {expected:.1f}{margin}"


def skipped_in_words(skipped: Mapping[str, int], *, every: bool) -> str:
    """Every chat has other days and repeated shares, so those are left out unless `every` is asked for."""
    kept = (reason for reason in skipped if every or reason not in ("other day", "repeat"))
    return ", ".join(f"{skipped[reason]:,} {_SKIPPED.get(reason, reason)}" for reason in kept)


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
    return f"{verdict.title}: {outcome}, from {counted(verdict.grids, 'grid')}. {_looks(verdict)}".strip()


def hidden_parts(verdict: Verdict) -> tuple[str, str]:
    """The same as a headline, and a line to go under it."""
    if not verdict.grids:
        return f"{counted(verdict.remaining, 'word')} can show this", "Paste whole grids to find the word."
    sure = f"{percent(verdict.confidence)} sure"
    headline, detail = {
        "no fit": ("No word fits", "These grids may be from another game, or made up."),
        "two words": ("Two different words", "These people did not all play the same word."),
        "unsure": (f"Only {sure}", f"More grids would help. {_looks(verdict)}"),
    }.get(verdict.status, (sure, _looks(verdict)))
    return headline, f"{detail.strip()} {'These posts are simulated.' if verdict.simulated else ''}".strip()


def _looks(verdict: Verdict) -> str:
    if verdict.grids < _FEWEST_FOR_DIFFICULTY:
        return ""
    return f"It looks {verdict.difficulty}: players took {by_hand(verdict.mean_score or 0)} guesses."


def agreement(verdict: Verdict, agrees: bool) -> str:
    unsure = " We are unsure ourselves, though." if verdict.status == "unsure" else ""
    return f"{'Yes, we agree on' if agrees else 'No, that is not our word for'} {verdict.title}.{unsure}"
