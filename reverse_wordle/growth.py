"""How our confidence grows as a day's grids come in."""

from dataclasses import replace

from harvest.share import Reading
from reverse_wordle.likelihood import weigh
from reverse_wordle.model.games import some_grids
from reverse_wordle.selection import chosen_days
from reverse_wordle.weighing import Options, habit_grids, judge_for

_COUNTS = (1, 2, 3, 4, 5, 7, 10, 15, 20)
_EFFORT = 0.15


def earlier_confidences(reading: Reading, options: Options, day: int | None) -> dict[int, float]:
    """The probability of the best word after the day's first grid, its first two, and so on short of all."""
    (chosen,), judge = chosen_days(reading, day), judge_for(options)
    grids, glance = habit_grids(reading, chosen, options, judge), replace(judge, effort=_EFFORT)
    confidences = {}
    for count in (count for count in _COUNTS if count < len(chosen.shares)):
        first = None if grids is None else some_grids(grids, slice(count))
        weighing = weigh(glance, chosen.shares[:count], chosen.day, first)
        confidences[count] = round(float(weighing.probabilities[:1].sum()), 4)
    return confidences
