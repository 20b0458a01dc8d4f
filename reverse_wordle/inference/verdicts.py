"""From a reading to verdicts."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from statistics import fmean

import numpy as np

from harvest.share import Reading
from reverse_wordle.game.patterns import strength
from reverse_wordle.inference.days import Options, estimator_for, inferred_days
from reverse_wordle.inference.eliminator import (
    default_frequency_threshold,
    eliminate,
    row_counts,
    strong_rows,
)
from reverse_wordle.inference.evidence import JUNK_SHARES
from reverse_wordle.inference.likelihood import Estimator, Posterior
from reverse_wordle.inference.selection import DayShares, chosen_days
from reverse_wordle.kernels.arrays import Ints
from reverse_wordle.present.spoilers import turns_taken
from reverse_wordle.system import progress
from reverse_wordle.verdict import Candidate, Explanation, Step, Verdict, Witness

_TOP = 10
_WITNESSES = 5
_ENOUGH_ROWS = 10


def verdicts(
    reading: Reading, options: Options, *, day: int | None = None, all_days: bool = False
) -> Iterator[Verdict]:
    days = chosen_days(reading, day, all_days=all_days)
    estimator = estimator_for(options)
    if options.method == "likelihood":
        for chosen, posterior, _ in inferred_days(reading, days, options, estimator):
            yield verdict_on(reading, chosen, estimator, options, posterior)
    else:
        for chosen in progress.track(days, "Days"):
            yield verdict_on(reading, chosen, estimator, options, None)


def verdict_on(
    reading: Reading, chosen: DayShares, estimator: Estimator, options: Options, posterior: Posterior | None
) -> Verdict:
    words = estimator.words
    survivors, steps, advice = _eliminated(chosen, estimator, options)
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
    if posterior is None:
        candidates = [Candidate(words.words[index], None) for index in survivors[: options.top]]
        return replace(verdict, candidates=candidates, notes=chosen.notes + advice)
    ranked = zip(posterior.words[: options.top or _TOP], posterior.probabilities, strict=False)
    fakes = [posterior.evidence.shares[grid].rows for grid in posterior.fakes]
    return replace(
        verdict,
        candidates=[Candidate(words.words[index], float(f"{chance:.4g}")) for index, chance in ranked],
        crowds=posterior.crowds,
        explanation=Explanation(steps=steps, witnesses=_witnesses(posterior), fakes=fakes),
    )


def _witnesses(posterior: Posterior) -> list[Witness]:
    if len(posterior.words) < 2:
        return []
    first, second = posterior.ratios[:2] + JUNK_SHARES[0]
    telling = np.argsort(-np.abs(np.log(first / second)), kind="stable")[:_WITNESSES]
    return [
        Witness(posterior.evidence.shares[at].rows, float(f"{first[at] / second[at]:.3g}")) for at in telling
    ]


def _eliminated(
    chosen: DayShares, estimator: Estimator, options: Options
) -> tuple[Ints, list[Step], list[str]]:
    counts = row_counts(share.rows for share in chosen.shares)
    min_count = options.frequency_threshold or default_frequency_threshold(len(chosen.shares))
    rows = strong_rows(counts, min_count=min_count, min_score=options.score_threshold)
    survivors, steps = eliminate(estimator.words, rows, counts, estimator.allowed)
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
