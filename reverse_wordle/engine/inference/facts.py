"""What a grid's rows say for one word against another, in a form that anybody can check by hand."""

from typing import NamedTuple

import numpy as np

from harvest.share import WIN, squares
from reverse_wordle.engine.game.scoring import score
from reverse_wordle.engine.inference.boards import Boards
from reverse_wordle.engine.kernels.arrays import Floats, Ints
from reverse_wordle.report.story import Fact

WORTH_SAYING = 1.5  # to 1
_DECISIVE = 1000.0  # to 1, for a row that no guess gives; it may still be a slip or a fake
_HABIT = 10.0  # to 1, for a usual opener; people do stray from it
_RARER = 4  # times less often typed, for a word that is called rarer
_EVERYDAY = 4.2  # on the Zipf scale; nobody would call such a word rare, however seldom it is typed
_EXPLAINED = 1.5  # counts of words are given as the cause only if they explain the odds within this factor
_NAMED, _MOST_LISTED = 2, 60


def facts_of(boards: Boards, place: int, word: int, rival: int) -> list[Fact]:
    """The rows of a grid that speak for `word`, the most telling first."""
    rows = boards.known.shares[place].rows
    last_turns = {row: turn for turn, row in enumerate(rows) if row != WIN}
    found = (
        _fact(boards, place, turn, word, rival) for turn in {0, *last_turns.values()} if rows[turn] != WIN
    )
    best = {each.row: each for each in sorted(filter(None, found), key=lambda each: each.strength)}
    return sorted(best.values(), key=lambda each: -each.strength)


class _Side(NamedTuple):
    """The words that give a row under one answer, the most usual first."""

    name: str
    words: Ints
    weights: Floats


def _fact(boards: Boards, place: int, turn: int, word: int, rival: int) -> Fact | None:
    rows = boards.known.shares[place].rows
    row, repeats = rows[turn], rows[:turn].count(rows[turn])
    ours, theirs = (_Side(boards.name(each), *boards.giving(row, each, turn)) for each in (word, rival))
    opener = boards.usual_opener(place) if turn == 0 else None
    if len(ours.words) <= repeats or (opener is not None and opener in theirs.words):
        return None
    # A row that came before has used up the most usual word.
    strength = min(ours.weights[repeats:].sum() / max(theirs.weights[repeats:].sum(), 1e-30), _DECISIVE)
    if opener is not None and opener in ours.words and len(theirs.words):
        strength, first = max(strength, _HABIT), opener
        instead = squares(score(boards.words.words[opener], boards.words.words[rival]))
        usual = f"{boards.grid_name(place)} seems to open with {boards.name(opener)}"
        sentence = (
            f"{usual}, which gives {squares(row)} under {ours.name}, but {instead} under {theirs.name}."
        )
    elif strength >= WORTH_SAYING:
        first = boards.words.index.get(boards.board(place, word).rows[turn][0].word, int(ours.words[0]))
        sentence = f"{squares(row)} {_contrast(boards, ours, theirs, first, repeats, strength)}."
    else:
        return None
    listed = [first, *(each for each in ours.words[:_MOST_LISTED] if each != first)]
    return Fact(
        row=row,
        word=boards.words.words[word],
        rival=boards.words.words[rival],
        sentence=sentence,
        strength=float(f"{strength:.3g}"),
        count=len(ours.words),
        rival_count=len(theirs.words),
        all_words=tuple(boards.words.words[at] for at in listed[:_MOST_LISTED]),
        all_rival_words=tuple(boards.words.words[at] for at in theirs.words[:_MOST_LISTED]),
    )


def _contrast(
    boards: Boards, ours: _Side, theirs: _Side, on_board: int, repeats: int, strength: float
) -> str:
    """The plainest true cause. It names only words that give the row under our word alone."""
    is_ours_alone = ~np.isin(ours.words, theirs.words)
    needed = theirs.words[repeats:]
    is_more_usual = is_ours_alone & (ours.weights >= _RARER * theirs.weights[repeats:].max(initial=0))
    is_rarer = (
        is_more_usual.any()
        and on_board not in ours.words[is_ours_alone & ~is_more_usual]
        and boards.words.commonness[needed[:1]].max(initial=0) < _EVERYDAY
    )
    named = ours.words[is_more_usual if is_rarer else is_ours_alone]
    # The word on the grid's board comes first, so that a reader finds it there.
    named = np.append(named[named == on_board], named[named != on_board][: _NAMED - (on_board in named)])
    can_be = f"can be {_names(boards, named)} under {ours.name}"
    if not len(theirs.words):
        return f"{can_be}, but {boards.no_guess} gives it under {theirs.name}"
    if not len(needed):
        only = _names(boards, theirs.words)
        return f"comes {repeats + 1} times, and {can_be}. Under {theirs.name}, only {only} can give it"
    if is_rarer:
        again = f"after {_names(boards, theirs.words[:repeats])} " if repeats else ""
        rarer = _names(boards, needed[:_NAMED])
        return f"{can_be}, but under {theirs.name} {again}it needs rarer words, the likes of {rarer}"
    if len(ours.words) >= max(strength / _EXPLAINED, 2) * len(theirs.words):
        counts = f"{len(ours.words):,} words give it there, and {len(theirs.words):,} under {theirs.name}"
        return f"{can_be}: {counts}, such as {boards.name(needed[0])}"
    others = f"Under {theirs.name} it takes other words, such as {_names(boards, needed[:_NAMED])}"
    times = f"{strength:.1f}" if strength < 10 else f"{strength:.0f}"
    return f"{can_be}. {others}, and all of those together are typed {times} times less often"


def _names(boards: Boards, words: Ints) -> str:
    """A masked word is named only if there is no other."""
    names = list(map(boards.name, words))
    return " or ".join([each for each in names if "*" not in each] or names)


def ignored_clue(words: tuple[str, ...], answer: str) -> tuple[str, str] | None:
    """The first word of a game that goes against an earlier row, and how."""
    for turn, word in enumerate(words[:-1] if words[-1] == answer else words):
        for earlier in words[:turn]:
            for at, (letter, mark) in enumerate(zip(earlier, score(earlier, answer), strict=True)):
                if letter not in answer and letter in word:
                    return word, f"tries the grey {letter.upper()} again"
                if mark == "y" and word[at] == letter:
                    return word, f"leaves the yellow {letter.upper()} where it was"
    return None
