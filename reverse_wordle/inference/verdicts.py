"""From a reading to verdicts."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from statistics import fmean

from harvest.share import Reading, turns_taken
from reverse_wordle.game.patterns import ROW, strength
from reverse_wordle.inference import eliminator
from reverse_wordle.inference.analysis import DayAnalysis
from reverse_wordle.inference.days import InferredDay, inferred_days
from reverse_wordle.inference.likelihood import all_probabilities, infer
from reverse_wordle.inference.options import Options
from reverse_wordle.inference.selection import DayShares, chosen_days
from reverse_wordle.kernels.arrays import Ints
from reverse_wordle.system import progress
from reverse_wordle.verdict import Candidate, Step, Verdict

_TOP = 10
_ENOUGH_ROWS = 10
_SUSPECT = 0.05  # survivors that the player model gives less than this have probably lost the answer


def verdicts(
    reading: Reading, options: Options, *, day: int | None = None, all_days: bool = False
) -> Iterator[Verdict]:
    if reading.patterns and not reading.shares:
        yield _on_patterns(reading, day, options)
        return
    days = chosen_days(reading, day, all_days=all_days)
    if options.method == "likelihood":
        for inferred in inferred_days(reading, days, options):
            yield _by_likelihood(reading, inferred, options)
    else:
        for chosen in progress.track(days, "Days"):
            counts = eliminator.row_counts(share.rows for share in chosen.shares)
            yield _by_elimination(reading, chosen, options, counts)


def _on_patterns(reading: Reading, day: int | None, options: Options) -> Verdict:
    """Rows that are no whole game can only rule words out."""
    note = "These are patterns and no whole grid, so all that we can list is the words that can show them."
    trusting = replace(options, method="eliminate", frequency_threshold=1, score_threshold=strength(ROW[0]))
    return _by_elimination(reading, DayShares(day, [], {}, [note]), trusting, Counter(reading.patterns))


def _by_likelihood(reading: Reading, inferred: InferredDay, options: Options) -> Verdict:
    chosen, estimator, posterior, _ = inferred
    counts = eliminator.row_counts(share.rows for share in chosen.shares)
    survivors, steps, _ = _eliminated(counts, chosen, options)
    analysis = DayAnalysis(estimator, chosen, steps, posterior)
    top = options.top or len(posterior.crowds) or _TOP
    ranking = analysis.ranking(top) if len(posterior.words) else {}
    candidates = [Candidate(word, probability) for word, probability in ranking.items() if probability]
    verdict = _verdict(reading, options, analysis, candidates, survivors)
    if candidates and posterior.doubt > 0.5:
        verdict.notes.append("No word fits these grids well. If they are from another language, use --game.")
    return replace(verdict, crowds=posterior.crowds, history=estimator.uses_history(chosen.day))


def _by_elimination(reading: Reading, chosen: DayShares, options: Options, counts: Counter[str]) -> Verdict:
    survivors, steps, advice = _eliminated(counts, chosen, options)
    suspicion = _suspicion(chosen, options, survivors)
    candidates = [Candidate(options.words.words[index], None) for index in survivors[: options.top]]
    analysis = DayAnalysis(options.estimator, chosen, steps, survivors)
    verdict = _verdict(reading, options, analysis, candidates, survivors)
    return replace(verdict, suspect=bool(suspicion), notes=chosen.notes + advice + suspicion)


def _verdict(
    reading: Reading, options: Options, analysis: DayAnalysis, candidates: list[Candidate], survivors: Ints
) -> Verdict:
    chosen = analysis.chosen
    return Verdict(
        day=chosen.day,
        game=reading.game.code,
        title=reading.game.day_title(chosen.day),
        method=options.method,
        source=reading.title,
        grids=len(chosen.shares),
        skipped=chosen.skipped,
        candidates=candidates,
        remaining=len(survivors),
        mean_score=round(fmean(map(turns_taken, chosen.shares)), 2) if chosen.shares else None,
        notes=list(chosen.notes),
        analysis=analysis,
    )


def _eliminated(
    counts: Counter[str], chosen: DayShares, options: Options
) -> tuple[Ints, list[Step], list[str]]:
    min_count = options.frequency_threshold or eliminator.default_frequency_threshold(len(chosen.shares))
    rows = eliminator.strong_rows(counts, min_count=min_count, min_score=options.score_threshold)
    survivors, steps = eliminator.eliminate(options.words, rows, counts, options.estimator.allowed)
    notes = [f"Set aside {step.row}, which would have left no word." for step in steps if step.set_aside]
    if chosen.shares and len(rows) < _ENOUGH_ROWS and len(survivors) > 1:
        notes.append(eliminator.threshold_advice(counts, len(rows), min_count, options.score_threshold))
    return survivors, steps, notes


def _suspicion(chosen: DayShares, options: Options, survivors: Ints) -> list[str]:
    """One fake pattern can rule out the answer and leave no trace, so the player model has a look too."""
    if not chosen.shares or len(survivors) == len(options.words):
        return []
    free = replace(options.estimator, allowed=None)
    posterior = infer(free, chosen.shares, chosen.day)
    if not len(posterior.words):
        return ["This result is suspect: the grids fit no word. They may be from another game, or made up."]
    if (
        posterior.probabilities[0] < 0.5
        or all_probabilities(free, posterior, chosen.day)[survivors].sum() > _SUSPECT
    ):
        return []
    allowed, usual = options.estimator.allowed, eliminator.default_frequency_threshold(len(chosen.shares))
    if allowed is not None and not allowed[posterior.words[0]]:
        cause = "--played rules out the word that the grids point to. Check its colours."
    elif (options.frequency_threshold or usual) < usual:
        cause = f"a fake pattern has probably ruled out the answer. Try --frequency-threshold {usual}."
    else:
        cause = "a fake pattern has probably ruled out the answer. Try --method likelihood."
    return [f"This result is suspect: {cause}"]
