"""A verdict, for people."""

from harvest.share import squares
from harvest.tabular import counted
from reverse_wordle.cli.terminal import console, say, say_words, table
from reverse_wordle.report.crude import MASK_NOTE
from reverse_wordle.report.display import percent
from reverse_wordle.report.phrases import skipped_in_words
from reverse_wordle.report.verdict import Step, Verdict

_SURVIVORS_SHOWN = 20
_FAKES_SHOWN = 10
_BAR_WIDTH = 30
_WORTH_LISTING, _WORTH_TELLING = 0.001, 0.05  # probabilities: of one word, and of all that are not listed


def show_verdict(verdict: Verdict, *, top: int | None, explain: bool, why: str | None = None) -> None:
    """The result comes first. How we came by it is shown only with `explain`."""
    if verdict.method == "eliminate":
        _show_outcome(verdict)
    elif verdict.candidates:
        _show_ranking(verdict, top)
    else:
        say("No word fits.", "bold red")
    read = counted(verdict.grids, "grid") if verdict.grids else counted(len(verdict.steps), "pattern")
    say(f"{verdict.title}: {read} from {verdict.source}")
    if left_out := skipped_in_words(verdict.skipped, every=explain):
        say(f"Left out: {left_out}.", "dim")
    if verdict.method == "eliminate":
        show_steps(verdict.steps if explain else [])
        _show_survivors(verdict, top or _SURVIVORS_SHOWN)
    elif explain:
        _show_story(verdict)
    if verdict.candidates and (why is not None or (explain and verdict.method == "likelihood")):
        _show_why(verdict, why, in_brief=why is None)


def show_in_brief(verdict: Verdict) -> None:
    """One line, for a list of days."""
    named = verdict.masked().candidates[: 3 if verdict.status == "unsure" else len(verdict.crowds) or 1]
    words = ", ".join(f"{each.word.upper()} {percent(each.probability or 0)}" for each in named)
    style = "green" if verdict.is_believed else "yellow"
    say(f"{verdict.title}, {counted(verdict.grids, 'grid')}: {words or 'no word fits'}", style)


def bar(probability: float) -> str:
    whole, eighths = divmod(round(probability * _BAR_WIDTH * 8), 8)
    return "█" * whole + " ▏▎▍▌▋▊▉"[eighths].strip()


def _show_ranking(verdict: Verdict, top: int | None) -> None:
    word, sureness = verdict.candidates[0].word.upper(), percent(verdict.confidence or 0)
    if verdict.crowds:
        both = " and ".join(f"{crowd.word.upper()} ({crowd.share:.0%} of grids)" for crowd in verdict.crowds)
        say(f"Two crowds played different words: {both}.", "bold yellow")
    elif verdict.status == "unsure":
        say(f"Not sure. The best guess is {word} ({sureness}). More grids would help.", "bold yellow")
    else:
        say(
            f"The answer is {'probably ' if verdict.status == 'likely' else ''}{word} ({sureness}).",
            "bold green",
        )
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


def _show_story(verdict: Verdict) -> None:
    for number, chapter in enumerate([verdict.before, *verdict.story] if verdict.before else []):
        say()
        for line in chapter.masked(verdict.game, verdict.word).lines(number):
            say_words(line)
    if verdict.decided:
        say()
        say("What decided it", "bold")
    for sentence in verdict.decided:
        say_words(sentence)
    if any(
        "*" in line for each in verdict.story for line in each.masked(verdict.game, verdict.word).lines(0)
    ):
        say(MASK_NOTE, "dim")
    if fakes := verdict.fakes:
        say()
        say(f"Judged fake, or of another word: {counted(len(fakes), 'grid')}. --json lists them.", "dim")


def _show_why(verdict: Verdict, word: str | None, *, in_brief: bool) -> None:
    why = verdict.why(word or None)
    say()
    say(why.heading(verdict.game), "bold")
    reasons = [f"{each.name}: {each.reason}" for each in why.telling[:1]]
    for line in [*why.sentences, *reasons] if in_brief else why.lines(verdict.game):
        say_words(line)


def _show_outcome(verdict: Verdict) -> None:
    doubt, style = (", but that is suspect", "bold yellow") if verdict.suspect else ("", "bold green")
    left, word = (
        f"The eliminator leaves {counted(verdict.remaining, 'word')}{doubt}",
        (verdict.word or "").upper(),
    )
    if verdict.remaining > 1 and verdict.grids:
        say(f"{left}. Of those, the grids speak most for {word}.", style)
    else:
        say(f"{left}." if verdict.remaining != 1 else f"{left}: {word}.", style)


def _show_survivors(verdict: Verdict, most: int) -> None:
    if verdict.remaining < 2:
        return
    say()
    say("In the order of the evidence:" if verdict.grids else "The most usual words first:", "dim")
    say_words(" ".join(each.word for each in verdict.candidates[:most]))
    if verdict.remaining > most:
        say(f"and {verdict.remaining - most:,} more (--top {verdict.remaining} lists all)", "dim")


def show_steps(steps: list[Step]) -> None:
    """The patterns that removed any word, strongest first."""
    before = [None, *(step.left for step in steps)]
    telling = [step for step, left in zip(steps, before, strict=False) if step.set_aside or step.left != left]
    if telling:
        say()
    for step in telling:
        effect = (
            "would leave no word, so it is set aside"
            if step.set_aside
            else f"leaves {counted(step.left, 'word')}"
        )
        say(f"{squares(step.row)}, in {counted(step.grids, 'grid')}, {effect}.")
    if len(telling) < len(steps):
        say(f"{counted(len(steps) - len(telling), 'other pattern')} removed nothing.", "dim")
