"""A verdict, for people."""

from collections.abc import Iterable

from harvest.share import squares
from harvest.tabular import counted
from reverse_wordle.cli.terminal import console, say, say_words, table
from reverse_wordle.report.display import percent
from reverse_wordle.report.phrases import skipped_in_words
from reverse_wordle.report.verdict import Step, Verdict

_SURVIVORS_SHOWN = 20
_FAKES_SHOWN = 10
_BAR_WIDTH = 30
_WORTH_LISTING, _WORTH_TELLING = 0.001, 0.05  # probabilities: of one word, and of all that are not listed


def show_verdict(verdict: Verdict, *, top: int | None, explain: bool) -> None:
    """The result comes first. How we came by it is shown only with `explain`."""
    if verdict.method == "eliminate":
        _show_survivors(verdict, top or _SURVIVORS_SHOWN)
    elif verdict.candidates:
        _show_ranking(verdict, top)
    else:
        say("No word fits.", "bold red")
    read = counted(verdict.grids, "grid") if verdict.grids else counted(len(verdict.steps), "pattern")
    say(f"{verdict.title}: {read} from {verdict.source}")
    if left_out := skipped_in_words(verdict.skipped, every=explain):
        say(f"Left out: {left_out}.", "dim")
    if explain:
        _show_evidence(verdict)
        show_steps(verdict.steps)


def show_in_brief(verdict: Verdict) -> None:
    """One line, for a list of days."""
    named = verdict.masked().candidates[: 3 if verdict.status == "unsure" else len(verdict.crowds) or 1]
    words = ", ".join(f"{each.word.upper()} {percent(each.probability or 0)}" for each in named)
    style = "green" if verdict.is_believed else "yellow"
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
    shown = [each for each in verdict.masked().candidates if top or (each.probability or 0) >= _WORTH_LISTING]
    if len(shown) < 2 and not top:
        return
    ranking = table(">#", "Word", ">Probability", "")
    ranking.columns[-1].style = "green"
    for place, each in enumerate(shown, 1):
        ranking.add_row(str(place), each.word, percent(each.probability), bar(each.probability or 0))
    console().print(ranking)
    others = 1 - verdict.doubt - sum(each.probability or 0 for each in shown)
    rest = {"other words": others, "a word that we don't know, as from another game": verdict.doubt}
    if parts := [f"{chance:.0%} for {what}" for what, chance in rest.items() if chance >= _WORTH_TELLING]:
        say(f"That leaves {' and '.join(parts)}.")


def _show_evidence(verdict: Verdict) -> None:
    if verdict.history:
        say("Words that were answers before this day count for less.", "dim")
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
    say_words(" ".join(each.word for each in verdict.candidates[:most]))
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
