"""A verdict, for people."""

from collections.abc import Iterable

from harvest.share import squares, tally
from reverse_wordle.cli.terminal import console, say, table
from reverse_wordle.display import counted, percent
from reverse_wordle.verdict import Step, Verdict

_SURVIVORS_SHOWN = 20
_FAKES_SHOWN = 10
_BAR_WIDTH = 30
_WORTH_TELLING = 1000  # words; from a few grids the eliminator leaves nearly all


def show_verdict(verdict: Verdict, *, top: int | None, explain: bool) -> None:
    read = counted(verdict.grids, "grid") if verdict.grids else counted(len(verdict.steps), "pattern")
    say(f"{verdict.title}: {read} from {verdict.source}", "bold")
    if verdict.skipped:
        say(f"Skipped: {tally(verdict.skipped)}", "dim")
    say()
    if verdict.method == "eliminate":
        _show_survivors(verdict, top or _SURVIVORS_SHOWN)
    elif verdict.candidates:
        _show_ranking(verdict, top)
    else:
        say("No word fits.", "bold red")
    if explain:
        _show_grids(verdict)
        show_steps(verdict.steps)
    say()


def show_in_brief(verdict: Verdict) -> None:
    """One line, for a list of days."""
    named = verdict.candidates[: 3 if verdict.status == "unsure" else len(verdict.crowds) or 1]
    words = ", ".join(f"{each.word.upper()} {percent(each.probability or 0)}" for each in named)
    style = "green" if verdict.status in ("sure", "likely") else "yellow"
    say(f"{verdict.title}, {counted(verdict.grids, 'grid')}: {words or 'no word fits'}", style)


def bar(probability: float) -> str:
    whole, eighths = divmod(round(probability * _BAR_WIDTH * 8), 8)
    return "█" * whole + " ▏▎▍▌▋▊▉"[eighths].strip()


def tiles(rows: Iterable[str]) -> str:
    return " ".join(map(squares, rows))


def _show_ranking(verdict: Verdict, top: int | None) -> None:
    word, sureness = verdict.candidates[0].word.upper(), percent(verdict.confidence or 0)
    if verdict.crowds:
        both = " and ".join(f"{crowd.word.upper()} ({crowd.share:.0%} of grids)" for crowd in verdict.crowds)
        say(f"Two crowds played different words: {both}.", "bold yellow")
    elif verdict.status == "unsure":
        say(f"Not sure. The best guess is {word} ({sureness}). More grids would help.", "bold yellow")
    else:
        say(f"The answer is {'probably ' * (verdict.status == 'likely')}{word} ({sureness}).", "bold green")
    ranking = table(">#", "Word", ">Probability", "")
    ranking.columns[-1].style = "green"
    for place, candidate in enumerate(verdict.candidates, 1):
        probability = candidate.probability or 0
        if top or place <= 3 or probability >= 0.001:
            ranking.add_row(str(place), candidate.word, percent(probability), bar(probability))
    console().print(ranking)
    if verdict.history:
        say("Words that were answers before this day count for less.", "dim")
    if verdict.steps and verdict.remaining <= _WORTH_TELLING:
        say(f"The eliminator alone leaves {counted(verdict.remaining, 'word')}.", "dim")


def _show_grids(verdict: Verdict) -> None:
    witnesses, fakes = verdict.witnesses, verdict.fakes
    if witnesses and len(verdict.candidates) > 1:
        first, second = (candidate.word for candidate in verdict.candidates[:2])
        say()
        say(f"The grids that most separate {first} from {second}:", "bold")
        for rows, ratio in witnesses:
            say(f"{tiles(rows)}  {max(ratio, 1 / ratio):,.1f} to 1 for {first if ratio >= 1 else second}")
    if verdict.method == "likelihood":
        say()
        say(f"Judged fake, or of another word: {counted(len(fakes), 'grid')}", "bold")
        for rows in fakes[:_FAKES_SHOWN]:
            say(tiles(rows))
        if len(fakes) > _FAKES_SHOWN:
            say(f"and {len(fakes) - _FAKES_SHOWN} more (--json lists all)", "dim")


def _show_survivors(verdict: Verdict, most: int) -> None:
    doubt, style = (", but that is suspect", "bold yellow") if verdict.suspect else ("", "bold green")
    say(f"The eliminator leaves {counted(verdict.remaining, 'word')}{doubt}.", style)
    ranking = table(">#", "Word")
    for place, candidate in enumerate(verdict.candidates[:most], 1):
        ranking.add_row(str(place), candidate.word)
    console().print(ranking)
    if verdict.remaining > most:
        say(f"and {verdict.remaining - most:,} more (--top {verdict.remaining} lists all)", "dim")


def show_steps(steps: list[Step]) -> None:
    if not steps:
        return
    say()
    funnel = table("Pattern", ">Grids", ">Score", ">Words left")
    for step in steps:
        left = "set aside" if step.set_aside else f"{step.left:,}"
        funnel.add_row(squares(step.row), f"{step.grids:,}", f"{step.score:+}", left)
    console().print(funnel)
