"""How our confidence grows as a day's grids come in."""

from dataclasses import replace

from harvest.share import Reading
from reverse_wordle.inference.days import known_on
from reverse_wordle.inference.likelihood import infer
from reverse_wordle.inference.options import Options
from reverse_wordle.inference.selection import chosen_days
from reverse_wordle.model.sampling import some_grids

_COUNTS = (1, 2, 3, 4, 5, 7, 10, 15, 20)
_EFFORT = 0.15


def earlier_confidences(reading: Reading, options: Options, day: int | None) -> dict[int, float]:
    """The probability of the best word after the day's first grid, its first two, and so on short of all."""
    (chosen,) = chosen_days(reading, day)
    estimator, grids = known_on(reading, chosen, options, [])
    quick = replace(estimator, effort=_EFFORT)
    confidences = {}
    for count in (count for count in _COUNTS if count < len(chosen.shares)):
        first = None if grids is None else some_grids(grids, slice(count))
        posterior = infer(quick, chosen.shares[:count], chosen.day, first)
        confidences[count] = round(float(posterior.probabilities[:1].sum()), 4)
    return confidences
