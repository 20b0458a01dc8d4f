"""A search of the game tree for the fewest guesses over all candidates, with no game lost.

Branch and bound, over the few most promising guesses of each position. That is no proof, but from `salet` it
reaches the proven optimum.
"""

import numpy as np

from harvest.share import MAX_ROWS
from reverse_wordle.engine.game.patterns import ROW, WON
from reverse_wordle.engine.kernels.arrays import Ints
from reverse_wordle.play.heuristics import entropy
from reverse_wordle.play.position import Position, costs_of_splits, keeping_hard_mode

OPENER = "salet"
_BREADTH, _HARD_BREADTH = 12, 40
_RESCUE_BREADTH = 150  # in hard mode, guesses tried while every one so far loses a game
_MOST_CANDIDATES = 400  # beyond this a search takes minutes
_MOST_POSITIONS = 5000  # about twice what the hardest search from `salet` needs
_LOST = 10**6


def optimal(position: Position) -> str:
    """A pruned search of the whole game tree."""
    if not position.turns and not position.must_hit and OPENER in position.guesses:
        return OPENER
    if position.must_hit or len(position.pool) > _MOST_CANDIDATES:
        return entropy(position)
    search = _Search(position)
    everyone, anything = np.arange(len(position.pool)), np.arange(len(search.guesses))
    total, guess = search.best(everyone, anything, MAX_ROWS - len(position.turns), _LOST)
    return position.words.words[int(search.guesses[guess])] if total < _LOST else entropy(position)


class _Search:
    """Candidates are numbered as in the pool. They come first among the guesses, under the same numbers."""

    def __init__(self, position: Position) -> None:
        self.guesses = np.concatenate([position.pool, np.setdiff1d(position.legal, position.pool)])
        self._hard = position.hard
        self._letters = position.words.letters.take(self.guesses, axis=1)
        self._patterns = position.patterns(self.guesses)
        self._ones = np.ones(len(position.pool), np.int64)
        sizes = np.arange(len(position.pool) + 1.0)
        # Estimated total guesses for a group of each size: at least one for one word, and two for each other.
        self._estimate = (2 * sizes - 1).clip(0) + 0.11 * (sizes - 2).clip(0) * np.log2(sizes.clip(1))
        self._known: dict[tuple[bytes, int, bytes], tuple[int, int]] = {}
        self._positions_left = _MOST_POSITIONS

    def best(self, answers: Ints, legal: Ints, turns: int, bound: int) -> tuple[int, int]:
        """The least total of guesses and its first guess, or a lower bound and -1 if not under `bound`."""
        count = len(answers)
        if turns < min(count, 2):
            return _LOST, -1
        if count <= 2:
            return 2 * count - 1, int(answers[0])
        key = answers.tobytes(), turns, legal.tobytes() if self._hard else b""
        total, guess = self._known.get(key, (2 * count - 1, -1))
        if guess < 0 and total < bound:
            found = self._clean_split(answers, turns) or self._search(answers, legal, turns, bound)
            total, guess = self._known[key] = found
        return total, guess

    def _clean_split(self, answers: Ints, turns: int) -> tuple[int, int] | None:
        """A candidate that tells all the others apart, or all but two, cannot be beaten."""
        if len(answers) > 20:
            return None
        among = np.sort(self._patterns[answers[:, None], answers], axis=0)
        clashes = (among[1:] == among[:-1]).sum(axis=0)
        fewest, guess = int(clashes.min()), int(answers[clashes.argmin()])
        affordable = 1 if turns > 2 else 0  # two words in one group take a turn more
        return (2 * len(answers) - 1 + fewest, guess) if fewest <= affordable else None

    def _search(self, answers: Ints, legal: Ints, turns: int, bound: int) -> tuple[int, int]:
        if not self._positions_left:
            return _LOST, -1  # so the best line that is already known stands
        self._positions_left -= 1
        count = len(answers)
        choice = -1
        floor = _LOST
        promise = costs_of_splits(self._patterns, answers, legal, self._ones, self._estimate)
        promise[np.searchsorted(legal, answers)] -= 1  # the group that is won costs nothing more
        breadth = _HARD_BREADTH if self._hard else _BREADTH
        widest = min(_RESCUE_BREADTH if self._hard else breadth, len(legal))
        shortlist = np.argpartition(promise, widest - 1)[:widest]
        for rank, guess in enumerate(legal[shortlist[np.lexsort((shortlist, promise[shortlist]))]].tolist()):
            if bound <= 2 * count:  # only a clean split does better, and there is none
                floor = min(floor, 2 * count)
                break
            if rank >= breadth and floor < _LOST:
                break
            total = self._total(answers, legal, turns, guess, bound)
            floor = min(floor, total)
            if total < bound:
                bound, choice = total, guess
        return (bound, choice) if choice >= 0 else (floor, -1)

    def _total(self, answers: Ints, legal: Ints, turns: int, guess: int, bound: int) -> int:
        """The total number of guesses after this one is played, or a lower bound that reaches `bound`."""
        patterns = self._patterns[answers, guess]
        sizes = np.bincount(patterns, minlength=WON + 1)[:WON]
        largest = int(sizes.max())
        if largest == len(answers) or (turns == 2 and largest > 1):
            return _LOST
        total = len(answers) + 2 * int(sizes.sum()) - int(np.count_nonzero(sizes))
        groups = np.flatnonzero(sizes > 2)
        for pattern in groups[np.argsort(-sizes[groups], kind="stable")].tolist():
            if total >= bound:
                break
            least = 2 * int(sizes[pattern]) - 1
            group = answers[patterns == pattern]
            allowed = legal
            if self._hard:
                allowed = keeping_hard_mode(self._letters, legal, self._letters[:, guess], ROW[pattern])
            total += self.best(group, allowed, turns - 1, bound - total + least)[0] - least
        return min(total, _LOST) if total < _LOST // 2 else _LOST
