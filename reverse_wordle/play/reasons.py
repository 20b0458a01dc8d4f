"""Why a guess was good or costly, from the facts of its position, and the warning of a trap."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from harvest.share import WORD_LENGTH
from harvest.tabular import counted
from reverse_wordle.engine.game.clues import Turn
from reverse_wordle.engine.game.scoring import pattern_table, score
from reverse_wordle.play.coach import MONTH, Judgement
from reverse_wordle.report.crude import masked
from reverse_wordle.report.display import together

_FEW = 3  # likely words, among which one should simply try to win


def reason_for(judgement: Judgement, word: str) -> str:
    if judgement.is_thorough:
        return of_opener(judgement, word)
    if judgement.grade(word) == "the best":
        return _praise(judgement, word)
    return next(_faults(judgement, word))


def of_opener(judgement: Judgement, word: str) -> str:
    rank = judgement.rank(word)
    openers = f"{judgement.choices:,} {'' if judgement.obscure else 'familiar '}openers"
    if rank == 1:
        return f"None of {openers} is better."
    cost = MONTH * judgement.cost(word)
    price = f"about {cost:.1f} guesses" if cost >= 0.05 else "next to nothing in"
    return f"It is number {rank:,} of {openers}, and costs {price} a month against {_best(judgement)}."


def trap_warning(judgement: Judgement, *, names_word: bool) -> str | None:
    """Where trying the possible words in turn could lose, and the way out. It names no letter of theirs."""
    turns, best = judgement.turns_left, judgement.suggestion
    frame, letters = _trap(judgement)
    is_one_letter = len(letters) > turns
    walks_in = _frame(best, frame.index("_")) == frame
    likeliest = judgement.state.words.words[judgement.state.fitting[0]]
    is_needless = walks_in and judgement.is_win_certain  # a later turn can still test the letters
    if turns < 2 or not (judgement.is_risky(likeliest) or (is_one_letter and not is_needless)):
        return None
    words = (
        f"{len(letters)} ordinary words differ in one letter"
        if is_one_letter
        else f"{len(judgement.possible)} ordinary words fit"
    )
    way = _best(judgement) if names_word else "The best guess"
    way_out = "makes the win certain" if judgement.is_win_certain else "gives the best chance that we see"
    return f"Beware of a trap: {words}, with {counted(turns, 'turn')} left. {way} {way_out}."


def _trap(judgement: Judgement) -> tuple[str, list[str]]:
    """A frame such as _ight and its letters, if most of the possible words share it."""
    spelt = [judgement.state.words.words[at] for at in judgement.possible[:100]]
    frames = Counter(_frame(word, place) for word in spelt for place in range(WORD_LENGTH))
    ((frame, size),) = frames.most_common(1)
    if 2 * size <= len(judgement.possible):
        return frame, []
    place = frame.index("_")
    return frame, [word[place] for word in spelt if _frame(word, place) == frame]


def _frame(word: str, place: int) -> str:
    return f"{word[:place]}_{word[place + 1 :]}"


def _best(judgement: Judgement) -> str:
    return masked(judgement.suggestion, judgement.state.words.game.code).upper()


def _left_after(judgement: Judgement, word: str) -> float:
    """How many of the likely words it leaves, on average."""
    words = judgement.state.words
    likely = judgement.likely
    patterns = pattern_table(words.letters_of([word]), words.letters[:, likely])[:, 0]
    return float(np.average(np.bincount(patterns)[patterns], weights=judgement.state.chances[likely]))


def _praise(judgement: Judgement, word: str) -> str:
    likely = len(judgement.likely)
    is_likely = judgement.state.words.index.get(word, -1) in judgement.likely
    if is_likely and likely == 1:
        return "It was the only likely word left."
    if is_likely and (likely <= _FEW or judgement.turns_left == 1):
        return f"With {likely:,} likely words left, it was right to try one."
    if not judgement.fits(word) and trap_warning(judgement, names_word=False) and judgement.is_win_certain:
        return (
            f"It could not win, but it made the win certain among {len(judgement.possible)} possible words."
        )
    chance = "It could have won, and" if judgement.fits(word) else "It could not win, but"
    left = _left_after(judgement, word)
    return f"{chance} on average it leaves {left:.1f} of {counted(likely, 'likely word')}."


def _faults(judgement: Judgement, word: str) -> Iterator[str]:
    """The plainest first. Each is told only if the better word avoids it."""
    turns = judgement.state.turns
    best = _best(judgement)
    better = judgement.suggestion
    clue = _broken_clue(turns, word)
    likely = len(judgement.likely)
    could_not_win = f"It could not be the answer: it {clue}."
    if any(turn.word == word for turn in turns):
        yield "You had played it already."
    if clue and judgement.fits(better) and (likely <= _FEW or judgement.turns_left == 1):
        yield f"{could_not_win} {best} could."
    frame, letters = _trap(judgement)
    tested = sum(letter in better for letter in letters if letter not in frame)
    is_walk = len(letters) >= _FEW and _frame(word, frame.index("_")) == frame
    walk = f"It walks into {frame.upper()}, where {len(letters)} possible words fit"
    if judgement.is_risky(word):
        danger = walk if is_walk else f"It could lose, among {len(judgement.possible)} possible words"
        way_out = "made the win certain" if judgement.is_win_certain else "gave a better chance"
        yield f"{danger}, with {counted(judgement.turns_left, 'turn')} left. {best} {way_out}."
    if is_walk and tested > 1:
        yield f"{walk}. {best} would test {tested} of them."
    absent = _absent_letters(turns)
    if len(wasted := sorted(absent & set(word))) > len(absent & set(better)):
        verb = "was" if len(wasted) == 1 else "were"
        greyed = [turn.word.upper() for turn in turns if set(turn.word) & set(wasted)]
        yield f"The {together([*map(str.upper, wasted)])} {verb} already ruled out by {together(greyed)}."
    if clue and judgement.fits(better):
        yield f"{could_not_win} {best} could."
    ours, theirs = _left_after(judgement, word), _left_after(judgement, better)
    if round(ours, 1) > round(theirs, 1):
        yield f"On average it leaves {ours:.1f} of {likely:,} likely words, where {best} leaves {theirs:.1f}."
    chances = judgement.state.chances
    index = judgement.state.words.index
    if judgement.fits(better) and word in index and chances[index[word]] < chances[index[better]]:
        yield f"It was a less likely answer than {best}."
    yield f"{best} tells the words that are left apart better."


def _absent_letters(turns: Sequence[Turn]) -> set[str]:
    tiles = [tile for turn in turns for tile in zip(*turn, strict=True)]
    return {letter for letter, _ in tiles} - {letter for letter, mark in tiles if mark != "b"}


def _broken_clue(turns: Sequence[Turn], word: str) -> str | None:
    """What keeps a word from being the answer, by the latest turn that does."""
    turn = next((turn for turn in reversed(turns) if score(turn.word, word) != turn.row), None)
    return turn and next(_breaches(turn, word))


def _breaches(turn: Turn, word: str) -> Iterator[str]:
    """The plainest first."""
    shown = turn.word.upper()
    tiles = list(zip(shown, turn.row, word.upper(), strict=True))
    held = Counter(word.upper())
    found = Counter(letter for letter, mark, _ in tiles if mark != "b")
    for letter, mark, own in tiles:
        if mark == "g" and own != letter:
            yield f"drops {shown}'s green {letter}"
    for letter in found - held:
        yield f"lacks {shown}'s {'second' if held[letter] else 'yellow'} {letter}"
    for letter, mark, _ in tiles:
        if mark == "b" and held[letter] > found[letter]:
            yield f"has {'another' if found[letter] else 'the'} {letter} that {shown} showed grey"
    for letter, mark, own in tiles:
        if mark != "g" and own == letter:
            yield f"has {letter} where {shown} showed that it is not"
