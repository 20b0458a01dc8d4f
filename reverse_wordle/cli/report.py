"""A verdict, for people."""

from harvest.days import date_of
from harvest.share import squares
from reverse_wordle.cli.terminal import console, say, table
from reverse_wordle.selection import tally
from reverse_wordle.verdict import Verdict

_SURVIVORS_SHOWN = 20


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def day_title(day: int | None) -> str:
    return "Wordle, day unknown" if day is None else f"Wordle {day:,} ({date_of(day)})"


def show_verdict(verdict: Verdict, *, top: int | None, explain: bool) -> None:
    say(f"{day_title(verdict.day)}: {counted(verdict.grids, 'grid')} from {verdict.source}", "bold")
    if verdict.skipped:
        say(f"Skipped: {tally(verdict.skipped)}", "dim")
    say()
    _show_survivors(verdict, top or _SURVIVORS_SHOWN)
    if explain:
        _show_steps(verdict)
    say()


def _show_survivors(verdict: Verdict, most: int) -> None:
    say(f"The eliminator leaves {counted(verdict.remaining, 'word')}.", "bold green")
    ranking = table(">#", "Word")
    for place, candidate in enumerate(verdict.candidates[:most], 1):
        ranking.add_row(str(place), candidate.word)
    console().print(ranking)
    if verdict.remaining > most:
        say(f"and {verdict.remaining - most:,} more (--top {verdict.remaining} lists all)", "dim")


def _show_steps(verdict: Verdict) -> None:
    if not verdict.steps:
        return
    say()
    funnel = table("Pattern", ">Grids", ">Score", ">Words left")
    for step in verdict.steps:
        left = "set aside" if step.set_aside else f"{step.left:,}"
        funnel.add_row(squares(step.row), f"{step.grids:,}", f"{step.score:+}", left)
    console().print(funnel)
