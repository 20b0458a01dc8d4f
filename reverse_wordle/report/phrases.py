"""What each result says of itself in words. The terminal, the page and the chats only style it."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Literal, NamedTuple

from harvest.share import MAX_ROWS, WIN, squares
from harvest.tabular import counted
from reverse_wordle.report.crude import MASK_NOTE
from reverse_wordle.report.display import by_hand, percent
from reverse_wordle.report.results import Advice, Replay
from reverse_wordle.report.story import Candidate
from reverse_wordle.report.verdict import LIKELY, Step, Verdict

_FEWEST_FOR_DIFFICULTY = 5  # grids; the mean of fewer is off by more than the step from average to easy
_WORTH_LISTING, _WORTH_TELLING = 0.001, 0.05  # probabilities: of one word, and of all that are not listed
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


class Line(NamedTuple):
    """A line of a result. Only prose may be wrapped."""

    text: str = ""
    tone: Literal["plain", "prose", "heading", "aside", "good", "doubtful", "bad"] = "plain"


def _prose(sentences: Iterable[str | None]) -> list[Line]:
    return [Line(each, "prose") for each in sentences if each is not None]


def luck_in_words(score: int | None, luck: float, expected: float, error: float = 0.0) -> str:
    """As in "3/6, and lucky: with average luck it would have taken 4.1". A game under way has no `score`."""
    kind = "neither lucky nor unlucky"
    if abs(luck) >= LUCKY:
        kind = "lucky" if luck > 0 else "unlucky"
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
    found = {
        "no fit": "no word fits",
        "two words": "two crowds played different words",
        "unsure": f"not sure of the word ({sureness})",
    }.get(verdict.status, f"word found ({sureness})")
    if verdict.mean_score is None:
        return f"{verdict.title}: {found}, from patterns alone."
    return f"{verdict.title}: {found}, from {counted(verdict.grids, 'grid')}. {_looks(verdict)}".strip()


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


def link_warning(verdict: Verdict, grids: int, word: str | None, sureness: float | None) -> str | None:
    """How a link with so many grids, which give this word, differs from the verdict. It names no word."""
    here, there = percent(verdict.confidence), percent(sureness)
    if (word, there) == (verdict.word, here):
        return None
    which = "the same" if word == verdict.word else "another"
    seen = "no word" if word is None else f"{which} word, {there} sure"
    what_we_know = "what we know of your players, or the answers you entered"
    lacks = "the other grids" if grids < verdict.grids else what_we_know
    return f"Whoever opens it will get {seen}, where you have {here}. A link does not carry {lacks}."


def outcome(verdict: Verdict) -> Line:
    """The word, and how sure we are of it."""
    word = (verdict.word or "").upper()
    if verdict.method == "eliminate":
        left = f"The eliminator leaves {counted(verdict.remaining, 'word')}"
        if verdict.suspect:
            left += ", but that is suspect"
        if verdict.remaining == 1:
            left += f": {word}"
        elif verdict.remaining and verdict.grids:
            left += f". Of those, the grids speak most for {word}"
        return Line(f"{left}.", "doubtful" if verdict.suspect else "good")
    best = f"{word} ({percent(verdict.confidence)})"
    both = " and ".join(f"{crowd.word.upper()} ({crowd.share:.0%} of grids)" for crowd in verdict.crowds)
    return {
        "sure": Line(f"The answer is {best}.", "good"),
        "likely": Line(f"The answer is probably {best}.", "good"),
        "unsure": Line(f"Not sure. The best guess is {best}. More grids would help.", "doubtful"),
        "two words": Line(f"Two crowds played different words: {both}.", "doubtful"),
        "no fit": Line("No word fits.", "bad"),
    }[verdict.status]


def in_brief(verdict: Verdict) -> str:
    """One line, for a list of days."""
    count = 3 if verdict.status == "unsure" else len(verdict.crowds) or 1
    named = verdict.masked().candidates[:count]
    words = ", ".join(f"{each.word.upper()} {percent(each.probability or 0)}" for each in named)
    return f"{verdict.title}, {counted(verdict.grids, 'grid')}: {words or 'no word fits'}"


def worth_listing(verdict: Verdict) -> list[Candidate]:
    """None if the first word stands alone."""
    likely = [each for each in verdict.masked().candidates if (each.probability or 0) >= _WORTH_LISTING]
    return likely if len(likely) > 1 else []


def remainder(verdict: Verdict, listed: list[Candidate]) -> Iterator[Line]:
    """Where the probability is that these words lack."""
    others = 1 - verdict.doubt - sum(each.probability or 0 for each in listed)
    rest = {"other words": others, "a word that we don't know, as from another game": verdict.doubt}
    if parts := [f"{chance:.0%} for {what}" for what, chance in rest.items() if chance >= _WORTH_TELLING]:
        yield Line(f"That leaves {' and '.join(parts)}.")


def input_lines(verdict: Verdict, *, explain: bool) -> Iterator[Line]:
    read = counted(verdict.grids, "grid") if verdict.grids else counted(len(verdict.steps), "pattern")
    yield Line(f"{verdict.title}: {read} from {verdict.source}")
    if left_out := skipped_in_words(verdict.skipped, every=explain):
        yield Line(f"Left out: {left_out}.", "aside")


def story_lines(verdict: Verdict) -> Iterator[Line]:
    has_stars = False
    for number, chapter in enumerate(verdict.chapters):
        lines = list(chapter.masked(verdict.game, verdict.word).lines(number))
        has_stars |= number > 0 and "*" in "".join(lines)
        yield from [Line(), *_prose(lines)]
    if decided := verdict.decided:
        yield from [Line(), Line("What decided it", "heading"), *_prose(decided)]
    if has_stars:
        yield Line(MASK_NOTE, "aside")


def why_lines(verdict: Verdict, word: str | None) -> list[Line]:
    """An empty word stands for the runner-up. With None, nobody has asked, so it is told in brief."""
    why = verdict.why(word or None)
    brief = [*why.sentences, *(f"{each.name}: {each.reason}" for each in why.telling[:1])]
    told = brief if word is None else why.lines(verdict.game)
    return [Line(), Line(why.heading(verdict.game), "heading"), *_prose(told)]


def step_lines(steps: list[Step]) -> Iterator[Line]:
    """The patterns that removed any word, strongest first."""
    before = [None, *(step.left for step in steps)]
    telling = [step for step, left in zip(steps, before, strict=False) if step.set_aside or step.left != left]
    if telling:
        yield Line()
    for step in telling:
        leaves = f"leaves {counted(step.left, 'word')}"
        effect = "would leave no word, so it is set aside" if step.set_aside else leaves
        yield Line(f"{squares(step.row)}, in {counted(step.grids, 'grid')}, {effect}.")
    if len(telling) < len(steps):
        yield Line(f"{counted(len(steps) - len(telling), 'other pattern')} removed nothing.", "aside")


def survivor_lines(verdict: Verdict, most: int) -> list[Line]:
    if verdict.remaining < 2:
        return []
    order = "In the order of the evidence:" if verdict.grids else "The most usual words first:"
    return [
        Line(),
        Line(order, "aside"),
        Line(" ".join(each.word for each in verdict.candidates[:most]), "prose"),
    ]


def advice_lines(advice: Advice, *, hidden: bool) -> Iterator[Line]:
    for word, row in advice.played:
        yield Line(f"{squares(row)} {word}")
    is_clear = (advice.confidence or 0) > 0.5  # then a count of far-fetched words would only mislead
    left = f"{counted(advice.remaining, 'word')} left"
    sure = f"We are {percent(advice.confidence)} sure"
    if advice.suggestion is None:
        turns = len(advice.played)
        late = f"Found in {turns}, but the game ends after {MAX_ROWS}."
        yield Line(f"Solved in {turns}." if turns <= MAX_ROWS else late, "good")
    elif hidden:
        yield Line(f"{sure} of the word." if is_clear else f"{left}.")
        yield from _prose([advice.adviser.warning()])
    else:
        probe = ", a probe: it tests letters, and is not expected to win" if advice.probe else ""
        yield Line(f"Try {advice.suggestion.upper()}{probe}", "good")
        words = ", ".join(each.word for each in advice.candidates)
        has_more = advice.remaining > len(advice.candidates)
        lead = f"{sure} of the first of these" if is_clear and has_more else left
        listing = f"{lead}: {words}{', …' if has_more else ''}"
        stars = MASK_NOTE if "*" in words else None
        used = f"Answers before, and so less likely: {', '.join(advice.used_before)}"
        yield from _prose(
            [advice.trap, listing, stars, used if advice.used_before else None, advice.other_guesses]
        )


def replay_lines(replay: Replay) -> Iterator[Line]:
    word = replay.answer.upper()
    sureness = percent(replay.answer_probability)
    under = f"if the answer is {word} ({sureness})" if sureness else f"for {word}"
    yield Line(f"{replay.name}: {replay.header}, {under}", "heading")
    yield _rating(replay)
    for row, likely in zip(replay.grid, replay.rows, strict=True):
        others = [each for each in likely[1:] if (each.probability or 0) >= 0.005]  # or it would read 0%
        words = "  ".join(f"{each.word} {each.probability:4.0%}" for each in likely[:1] + others)
        yield Line(f"{squares(row)}  {words or 'no word gives this row'}")
    if any("*" in each.word for likely in replay.rows for each in likely):
        yield Line(MASK_NOTE, "aside")


def hidden_replay_lines(replay: Replay) -> Iterator[Line]:
    """How the game went, without words: the kind of each move, and how far it narrowed the field."""
    sureness = percent(replay.answer_probability)
    yield Line(
        f"{replay.name}: {replay.header}{f' ({sureness} sure of the word)' if sureness else ''}", "heading"
    )
    yield _rating(replay)
    for row, move, left in zip(replay.grid, replay.moves, replay.words_left, strict=False):
        effect = "wins" if row == WIN else f"leaves about {counted(left, 'word')}"
        yield Line(f"{squares(row)}  {move}, and {effect}")


def _rating(replay: Replay) -> Line:
    if replay.luck is None or replay.expected is None:
        return Line("No rating, since we cannot explain this grid.")
    luck = luck_in_words(replay.share.score, replay.luck, replay.expected, replay.luck_error or 0)
    doubt = " That rests on a word we are not sure of." if (replay.answer_probability or 1) < LIKELY else ""
    return Line(f"{luck}.{doubt}")
