"""Ruling out every answer for which no valid guess gives a pattern that many people posted."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from harvest.errors import InputError, Note
from harvest.parse.blocks import bare_rows
from harvest.share import WIN, Rows, is_possible
from reverse_wordle.engine.game.checks import several, whole_number
from reverse_wordle.engine.game.clues import checked_row
from reverse_wordle.engine.game.patterns import PATTERN, ROW, strength
from reverse_wordle.engine.game.scoring import possible_patterns
from reverse_wordle.engine.game.words import WordList
from reverse_wordle.engine.kernels.arrays import Flags, Ints
from reverse_wordle.report.results import Survivors
from reverse_wordle.report.verdict import Step


def default_frequency_threshold(grids: int) -> int:
    """At least five, and well above what a popular fake (one grid in 250) reaches by chance."""
    expected_fakes = grids / 250
    return max(5, round(expected_fakes + 3 * expected_fakes**0.5))


def row_counts(grids: Iterable[Rows]) -> Counter[str]:
    """In how many grids each row occurs. The winning row says nothing and is left out."""
    counts: Counter[str] = Counter()
    for rows, copies in Counter(grids).items():
        for row in set(rows) - {WIN}:
            counts[row] += copies
    return counts


def strong_rows(counts: Counter[str], *, min_count: int, min_score: int) -> list[str]:
    """The rows worth trusting, strongest first, so that most answers fall early."""
    trusted = (row for row, seen in counts.items() if seen >= min_count and strength(row) >= min_score)
    return sorted(trusted, key=lambda row: (-strength(row), -counts[row], row))


def eliminate(
    words: WordList, rows: Sequence[str], counts: Counter[str], allowed: Flags | None = None
) -> tuple[Ints, list[Step]]:
    """The words that can show these rows, and what each row did. One that would leave none is set aside."""
    alive = np.arange(len(words)) if allowed is None else np.flatnonzero(allowed)
    steps: list[Step] = []
    while rows:
        falls_at = _falls_at(words, alive, rows)
        last = int(falls_at.max())
        for number, row in enumerate(rows[: last + 1]):
            left = int(np.count_nonzero(falls_at >= min(number + 1, last)))
            steps.append(Step(row, counts[row], strength(row), left, set_aside=number == last))
        alive = alive[falls_at == last]
        rows = rows[last + 1 :]
    return words.likeliest_first(alive), steps


def survivors_of(words: WordList, patterns: object, min_count: object, min_score: object) -> Survivors:
    """For patterns that are tried by hand. None is set aside, so there may be no survivor."""
    listed = [patterns] if isinstance(patterns, str) else several(patterns, "patterns", '["gbggg"]')
    counts = Counter(row for each in listed for row in bare_rows(str(each)) or [checked_row(each)])
    if impossible := [row for row in counts if not is_possible(row)]:
        raise InputError(f"No guess gives {impossible[0]}: its yellow has no other place to go.")
    rows = strong_rows(
        counts,
        min_count=whole_number(min_count, "frequency_threshold", 1),
        min_score=strength(ROW[0]) if min_score is None else whole_number(min_score, "score_threshold"),
    )
    alive, steps = eliminate(words, rows, counts)
    survivors = Survivors(words.words[index] for index in alive)
    survivors.steps = steps
    for number, step in enumerate(steps):
        if step.set_aside:
            survivors.clear()
            survivors.steps = [*steps[:number], step._replace(left=0, set_aside=False)]
            break
    return survivors


def threshold_advice(counts: Counter[str], passed: int, min_count: int, min_score: int) -> Note:
    too_rare = sum(seen < min_count and strength(row) >= min_score for row, seen in counts.items())
    too_weak = sum(seen >= min_count and strength(row) < min_score for row, seen in counts.items())
    advice = f"Only {passed} of {len(counts)} patterns passed the thresholds."
    if too_weak > too_rare:
        return Note(f"{advice} Most score under {min_score}.", "weak patterns")
    if passed < len(counts):
        return Note(f"{advice} Most are in fewer than {min_count} grids.", "rare patterns")
    return Note(f"The grids hold only {passed} patterns. Add grids.")


def _falls_at(words: WordList, answers: Ints, rows: Sequence[str]) -> Ints:
    """A word that the list lacks may give any one row, so an answer must then fail in both halves of them."""
    if words.game.is_complete:
        return _first_impossible(words, answers, rows)
    even, odd = (2 * _first_impossible(words, answers, rows[half::2]) + half for half in (0, 1))
    return np.asarray(np.maximum(even, odd).clip(max=len(rows)))


def _first_impossible(words: WordList, answers: Ints, rows: Sequence[str]) -> Ints:
    """For each answer, the index of the first row that no guess gives, or the number of rows if none."""
    possible = possible_patterns(words)[[PATTERN[row] for row in rows]][:, answers]
    return np.asarray(np.logical_and.accumulate(possible).sum(axis=0))
