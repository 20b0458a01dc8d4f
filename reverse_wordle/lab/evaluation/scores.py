"""Accuracy and calibration of a set of verdicts."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import Any, NamedTuple

_BINS = 10


class Trial(NamedTuple):
    day: int
    right: bool
    confidence: float


class Bin(NamedTuple):
    confidence: float
    accuracy: float
    verdicts: int


def accuracy_by_day(trials: Sequence[Trial]) -> dict[int, float]:
    by_day: defaultdict[int, list[bool]] = defaultdict(list)
    for trial in trials:
        by_day[trial.day].append(trial.right)
    return {day: fmean(rights) for day, rights in sorted(by_day.items())}


def accuracy(trials: Sequence[Trial]) -> float:
    """Averaged over days."""
    return fmean(accuracy_by_day(trials).values())


def reliability(trials: Sequence[Trial]) -> list[Bin]:
    bins: defaultdict[int, list[Trial]] = defaultdict(list)
    for trial in trials:
        bins[min(int(trial.confidence * _BINS), _BINS - 1)].append(trial)
    return [
        Bin(fmean(trial.confidence for trial in held), fmean(trial.right for trial in held), len(held))
        for _, held in sorted(bins.items())
    ]


def calibration(trials: Sequence[Trial]) -> dict[str, Any]:
    """The expected calibration error over ten equal bins, and how the surest verdicts fared."""
    error = sum(abs(each.confidence - each.accuracy) * each.verdicts for each in reliability(trials)) / len(
        trials
    )
    summary: dict[str, Any] = {"verdicts": len(trials), "calibration_error": round(error, 4)}
    for level in (90, 99):
        sure = [trial.right for trial in trials if trial.confidence >= level / 100]
        summary[f"given_{level}"] = len(sure)
        summary[f"right_given_{level}"] = round(fmean(sure), 4) if sure else None
    return summary
