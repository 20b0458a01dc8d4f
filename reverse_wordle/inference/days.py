"""Inferring the chosen days of a reading, with what the user knows and what a chat shows of its players."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from harvest.errors import InputError
from harvest.share import Reading
from reverse_wordle.game.clues import fitting_words
from reverse_wordle.inference.estimator import Estimator
from reverse_wordle.inference.knowledge import knowledge_of
from reverse_wordle.inference.likelihood import Posterior, all_probabilities, infer
from reverse_wordle.inference.options import Options
from reverse_wordle.inference.selection import DayShares, numbered_days
from reverse_wordle.inference.studies import study_before
from reverse_wordle.inference.study import infer_all, is_small
from reverse_wordle.kernels.particles import Grids
from reverse_wordle.system import progress
from reverse_wordle.verdict import SURE

_TYPO_ODDS = 0.02  # that typed guesses hold a slip, before we see the grids


class InferredDay(NamedTuple):
    chosen: DayShares
    estimator: Estimator  # with all that was known on the day
    posterior: Posterior
    grids: Grids | None  # the chosen shares with their players' habits, if these are known


def _is_group(reading: Reading) -> bool:
    """A chat, or any input in which players come back on other days."""
    if reading.is_chat:
        return True
    first_days: dict[str, int | None] = {}
    return any(
        share.player and first_days.setdefault(share.player, share.day) != share.day
        for share in reading.shares
    )


def known_on(
    reading: Reading, chosen: DayShares, options: Options, notes: list[str]
) -> tuple[Estimator, Grids | None]:
    """What earlier days show: of answers, and of the day's players unless these are strangers."""
    is_group = is_small(chosen.shares) and bool(options.openers or _is_group(reading))
    days = numbered_days(reading) if is_group or options.answers else {}
    knowledge = knowledge_of(reading, days, options, chosen.day)
    notes += [note for note in knowledge.notes if note not in notes]
    if not is_group:
        return options.estimator.knowing(knowledge.answers), None
    if options.recall and chosen.day is not None:
        study = options.recall(chosen.day, days, knowledge)
    else:
        study = study_before(chosen.day, days, options.estimator, knowledge)
    return study.informed(options.estimator), study.grids(chosen.shares, chosen.day)


def inferred_days(reading: Reading, days: list[DayShares], options: Options) -> Iterator[InferredDay]:
    """Notes on what the user told us go with the last day."""
    if len(days) == 1:
        notes = list(days[0].notes)
        estimator, grids = known_on(reading, days[0], options, notes)
        yield _with_played(days[0]._replace(notes=notes), estimator, grids, options)
        return
    by_day = {chosen.day or 0: chosen.shares for chosen in days}
    knowledge = knowledge_of(reading, by_day, options, days[-1].day)
    days = [*days[:-1], days[-1]._replace(notes=[*days[-1].notes, *knowledge.notes])]
    if knowledge.openers or _is_group(reading):
        # A known answer must not come back to its own day by way of a neighbour.
        outcomes = infer_all(
            by_day,
            lambda _: options.estimator,
            knowledge,
            hindsight=not (options.answers or options.recorded),
        )
        for (_, *outcome), chosen in zip(outcomes, days, strict=True):
            yield InferredDay._make([chosen, *outcome])
        return
    estimator = options.estimator.knowing(knowledge.answers)
    for chosen in progress.track(days, "Days"):
        yield InferredDay(chosen, estimator, infer(estimator, chosen.shares, chosen.day), None)


def _with_played(
    chosen: DayShares, estimator: Estimator, grids: Grids | None, options: Options
) -> InferredDay:
    """When the grids and the user's own guesses disagree, a slip in typing is the likelier cause."""
    posterior = infer(estimator, chosen.shares, chosen.day, grids)
    if estimator.allowed is None:
        return InferredDay(chosen, estimator, posterior, grids)
    free = replace(estimator, allowed=None)
    alone = infer(free, chosen.shares, chosen.day, grids)
    if not len(alone.words):
        return InferredDay(chosen, estimator, posterior, grids)
    before = np.exp(free.prior(chosen.day))[estimator.allowed].sum()
    support = all_probabilities(free, alone, chosen.day)[estimator.allowed].sum() / before
    if len(posterior.words) and (support > _TYPO_ODDS or estimator.allowed[alone.words[0]]):
        return InferredDay(chosen, estimator, posterior, grids)
    clashing = [turn for turn in options.played if not fitting_words(options.words, [turn])[alone.words[0]]]
    advice = "The grids point to a word that --played rules out. Check " + (
        " and ".join(f"{turn.word}={turn.row}" for turn in clashing) or "its colours"
    )
    typed_right = support / (support + _TYPO_ODDS)
    if not len(posterior.words) or typed_right < 1 - SURE:
        raise InputError(f"{advice}.")
    doubted = posterior._replace(
        probabilities=posterior.probabilities * typed_right, rest=posterior.rest * typed_right
    )
    return InferredDay(chosen._replace(notes=[*chosen.notes, f"{advice}."]), estimator, doubted, grids)
