"""Checking the numbers of a chat's games against the dates of their messages."""

from statistics import median_low

from harvest.days import OUT_OF_STEP
from harvest.errors import excerpt
from harvest.reading import Reading
from harvest.share import Score, Share

_FEWEST_DATES = 3  # on which one player's games must be out of step before we blame the file


def mistyped(games: list[Share | Score], reading: Reading, name: str) -> set[Share | Score]:
    """Those of one file whose numbers lie days ahead of their messages. If most dates are off, they go."""
    dated = {
        each: (each.day, sent.toordinal()) for each in games if each.day and (sent := reading.sent(each))
    }
    if not dated:
        return set()
    day_zero = reading.game.calendar.day_zero
    zero = day_zero.toordinal() if day_zero else median_low(sent - day for day, sent in dated.values())
    lags = {each: sent - zero - day for each, (day, sent) in dated.items()}
    off = [each for each in lags if abs(lags[each]) >= OUT_OF_STEP]
    is_widespread = (
        len({each.player for each in off}) > 1 or len({dated[each][1] for each in off}) >= _FEWEST_DATES
    )
    if 2 * len(off) > len(lags) and is_widespread:
        for each in dated:
            del reading.times[each]
        reading.note(f"Most dates in {name} disagree with its games' numbers, so we go by the numbers alone.")
        return set()
    ahead = [each for each in off if lags[each] < 0]
    for each in ahead:
        whose = f"{excerpt(each.player)} posted" if each.player else "A game was posted with"
        reading.note(f"{whose} number {each.day:,} on day {dated[each][1] - zero:,}, so we set it aside.")
    return set(ahead)
