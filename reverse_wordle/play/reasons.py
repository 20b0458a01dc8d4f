"""Why a guess was good or costly, from the facts of its position, and the warning of a trap."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from harvest.share import MAX_ROWS, WORD_LENGTH
from harvest.tabular import counted
from reverse_wordle.engine.game.scoring import pattern_table
from reverse_wordle.play.coach import BEST, MONTH, Judgement
from reverse_wordle.report.crude import masked
from reverse_wordle.report.display import together

_SMALLEST_TRAP = 4  # words; fewer can be told apart by one probe, or simply tried
_FEW = 3  # likely words, among which one should simply try to win


def reason_for(judgement: Judgement, word: str) -> str:
    if judgement.is_thorough:
        return of_opener(judgement, word)
    if judgement.cost(word) <= BEST:
        return _praise(judgement, word)
    return next(_faults(judgement, word))


def of_opener(judgement: Judgement, word: str) -> str:
    rank, openers = (
        judgement.rank(word),
        f"{judgement.choices:,} {'' if judgement.obscure else 'familiar '}openers",
    )
    if rank == 1:
        return f"None of {openers} is better."
    cost = MONTH * judgement.cost(word)
    price = f"about {cost:.1f} guesses" if cost >= 0.05 else "next to nothing in"
    return f"It is number {rank:,} of {openers}, and costs {price} a month against {_best(judgement)}."


def trap_warning(judgement: Judgement) -> str | None:
    """It names no letter, so it gives nothing away."""
    size, turns_left = len(_trap(judgement)[1]), MAX_ROWS - len(judgement.state.turns)
    if turns_left < 2 or size < min(_SMALLEST_TRAP, turns_left + 1):
        return None
    advice = (
        "Try the likeliest first." if judgement.state.hard else "A word that tests several letters is safer."
    )
    turns = counted(turns_left, "turn")
    return f"Beware of a trap: {size} likely words differ in one letter, with {turns} left. {advice}"


def _trap(judgement: Judgement) -> tuple[str, list[str]]:
    """A frame such as _ight and its letters, if most of the likely words share it."""
    spelt = [judgement.state.words.words[at] for at in judgement.likely[:100]]
    frames = Counter(_frame(word, place) for word in spelt for place in range(WORD_LENGTH))
    ((frame, size),) = frames.most_common(1)
    place = frame.index("_")
    return frame, [
        word[place] for word in spelt if _frame(word, place) == frame and 2 * size > len(judgement.likely)
    ]


def _frame(word: str, place: int) -> str:
    return f"{word[:place]}_{word[place + 1 :]}"


def _best(judgement: Judgement) -> str:
    return masked(judgement.suggestion, judgement.state.words.game.code).upper()


def _fits(judgement: Judgement, word: str) -> bool:
    return judgement.state.words.index.get(word, -1) in judgement.state.fitting


def _left_after(judgement: Judgement, word: str) -> float:
    """How many of the likely words it leaves, on average."""
    words, likely = judgement.state.words, judgement.likely
    patterns = pattern_table(words.letters_of([word]), words.letters[:, likely])[:, 0]
    return float(np.average(np.bincount(patterns)[patterns], weights=judgement.state.chances[likely]))


def _praise(judgement: Judgement, word: str) -> str:
    likely, is_likely = len(judgement.likely), judgement.state.words.index.get(word, -1) in judgement.likely
    if is_likely and likely <= _FEW:
        return (
            "It was the only likely word left."
            if likely == 1
            else f"With {likely} likely words left, it was right to try one."
        )
    chance = "It could have won, and" if _fits(judgement, word) else "It could not win, but"
    left = _left_after(judgement, word)
    return f"{chance} on average it leaves {left:.1f} of {counted(likely, 'likely word')}."


def _faults(judgement: Judgement, word: str) -> Iterator[str]:
    """The plainest first. Each is told only if the better word avoids it."""
    state, best, better = judgement.state, _best(judgement), judgement.suggestion
    fits, likely = _fits(judgement, word), len(judgement.likely)
    if any(turn.word == word for turn in state.turns):
        yield "You had played it already."
    if not fits and _fits(judgement, better) and (likely <= _FEW or len(state.turns) == MAX_ROWS - 1):
        yield (
            f"It could not be the answer, with only {counted(likely, 'likely word')} left, such as {best}."
            if likely <= _FEW
            else "It could not be the answer, on the last turn."
        )
    frame, letters = _trap(judgement)
    tested = sum(letter in better for letter in letters if letter not in frame)
    if len(letters) >= _FEW and _frame(word, frame.index("_")) == frame and tested > 1:
        walk = f"It walks into {frame.upper()}, where {len(letters)} likely words fit."
        yield f"{walk} {best} would test {tested} of them."
    tiles = [
        (place, letter, mark)
        for turn in state.turns
        for place, (letter, mark) in enumerate(zip(*turn, strict=True))
    ]
    absent = {letter for _, letter, _ in tiles} - {letter for _, letter, mark in tiles if mark != "b"}
    if len(wasted := sorted(absent & set(word))) > len(absent & set(better)):
        verb = "was" if len(wasted) == 1 else "were"
        yield f"The {together([*map(str.upper, wasted)])} {verb} already ruled out."
    for place, letter, mark in tiles:
        if mark == "g" and word[place] != letter == better[place] and _fits(judgement, better):
            yield f"It gave up the green {letter.upper()} for nothing: {best} keeps it, and could have won."
    for place, letter, mark in tiles:
        if mark == "y" and word[place] == letter != better[place]:
            yield f"The {letter.upper()} was already known not to be letter {place + 1}."
    ours, theirs = _left_after(judgement, word), _left_after(judgement, better)
    if round(ours, 1) > round(theirs, 1):
        yield f"On average it leaves {ours:.1f} of {likely:,} likely words, where {best} leaves {theirs:.1f}."
    if _fits(judgement, better):
        yield (
            f"It was a less likely answer than {best}."
            if fits
            else f"It could not be the answer, and {best} could."
        )
    yield f"{best} tells the words that are left apart better."
