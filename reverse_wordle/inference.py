"""From a reading to verdicts."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from statistics import fmean

import numpy as np

from harvest.share import Reading
from reverse_wordle import progress
from reverse_wordle.arrays import Ints
from reverse_wordle.eliminator import default_frequency_threshold, eliminate, row_counts, strong_rows
from reverse_wordle.likelihood import Judge, Weighing
from reverse_wordle.model.evidence import JUNK_SHARES
from reverse_wordle.patterns import strength
from reverse_wordle.selection import DayShares, chosen_days
from reverse_wordle.spoilers import turns_taken
from reverse_wordle.verdict import Candidate, Explanation, Step, Verdict, Witness
from reverse_wordle.weighing import Options, judge_for, weighed_days

_TOP = 10
_WITNESSES = 5
_ENOUGH_ROWS = 10


def verdicts(
    reading: Reading, options: Options, *, day: int | None = None, all_days: bool = False
) -> Iterator[Verdict]:
    days = chosen_days(reading, day, all_days=all_days)
    judge = judge_for(options)
    if options.method == "likelihood":
        for chosen, weighing, _ in weighed_days(reading, days, options, judge):
            yield verdict_on(reading, chosen, judge, options, weighing)
    else:
        for chosen in progress.track(days, "Days"):
            yield verdict_on(reading, chosen, judge, options, None)


def verdict_on(
    reading: Reading, chosen: DayShares, judge: Judge, options: Options, weighing: Weighing | None
) -> Verdict:
    words = judge.words
    survivors, steps, advice = _eliminated(chosen, judge, options)
    verdict = Verdict(
        day=chosen.day,
        method=options.method,
        source=reading.title,
        grids=len(chosen.shares),
        skipped=chosen.skipped,
        candidates=[],
        remaining=len(survivors),
        mean_score=round(fmean(map(turns_taken, chosen.shares)), 2),
        notes=chosen.notes,
        explanation=Explanation(steps=steps),
    )
    if weighing is None:
        candidates = [Candidate(words.words[index], None) for index in survivors[: options.top]]
        return replace(verdict, candidates=candidates, notes=chosen.notes + advice)
    ranked = zip(weighing.words[: options.top or _TOP], weighing.probabilities, strict=False)
    fakes = [weighing.evidence.shares[grid].rows for grid in weighing.fakes]
    return replace(
        verdict,
        candidates=[Candidate(words.words[index], float(f"{chance:.4g}")) for index, chance in ranked],
        crowds=weighing.crowds,
        explanation=Explanation(steps=steps, witnesses=_witnesses(weighing), fakes=fakes),
    )


def _witnesses(weighing: Weighing) -> list[Witness]:
    if len(weighing.words) < 2:
        return []
    first, second = weighing.ratios[:2] + JUNK_SHARES[0]
    telling = np.argsort(-np.abs(np.log(first / second)), kind="stable")[:_WITNESSES]
    return [
        Witness(weighing.evidence.shares[at].rows, float(f"{first[at] / second[at]:.3g}")) for at in telling
    ]


def _eliminated(chosen: DayShares, judge: Judge, options: Options) -> tuple[Ints, list[Step], list[str]]:
    counts = row_counts(share.rows for share in chosen.shares)
    min_count = options.frequency_threshold or default_frequency_threshold(len(chosen.shares))
    rows = strong_rows(counts, min_count=min_count, min_score=options.score_threshold)
    survivors, steps = eliminate(judge.words, rows, counts, judge.allowed)
    notes = [f"Set aside {step.row}, which would have left no word." for step in steps if step.set_aside]
    if len(rows) < _ENOUGH_ROWS and len(survivors) > 1:
        notes.append(_threshold_advice(counts, len(rows), min_count, options.score_threshold))
    return survivors, steps, notes


def _threshold_advice(counts: Counter[str], passed: int, min_count: int, min_score: int) -> str:
    too_rare = sum(seen < min_count and strength(row) >= min_score for row, seen in counts.items())
    too_weak = sum(seen >= min_count and strength(row) < min_score for row, seen in counts.items())
    advice = f"Only {passed} of {len(counts)} patterns passed the thresholds."
    if too_weak > too_rare:
        return f"{advice} Lower --score-threshold (now {min_score})."
    if passed < len(counts):
        return f"{advice} Lower --frequency-threshold (now {min_count}), or add grids."
    return f"The grids hold only {passed} patterns. Add grids."
