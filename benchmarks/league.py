"""The real groups' standings against a plain count, and their luck: python benchmarks/league.py DATA"""

import os
import sys
import tempfile
from collections import defaultdict
from math import sqrt
from statistics import fmean, stdev

import reverse_wordle
from harvest.days import NYT
from harvest.share import Share
from reverse_wordle.lab.datasets import read_groups
from reverse_wordle.people.league import RARE_LUCK


def plain_count(shares: list[Share], days: range) -> dict[str, tuple[float, ...]]:
    """Games, missed days, mean, days won, best streak, guesses against the rest, and golf."""
    every = defaultdict[str, dict[int, int]](dict)
    for share in shares:
        every[share.player].setdefault(share.day, len(share.rows) if share.rows[-1] == "ggggg" else 7)
    counts = {}
    for name, own in every.items():
        if not (scores := [own[day] for day in days if day in own]):
            continue
        rest = {day: [of[day] for who, of in every.items() if who != name and day in of] for day in days}
        missed = sum(day not in own and min(own) <= day for day in days if rest[day])
        both = [day for day in days if day in own and rest[day]]
        streaks = "".join("w" if own.get(day, 7) < 7 else " " for day in days).split()
        counts[name] = (
            len(scores),
            missed,
            fmean(scores),
            sum(own[day] < 7 and own[day] <= min(rest[day]) for day in both),
            max(map(len, streaks), default=0),
            fmean([own[day] - fmean(rest[day]) for day in both] or [0]),
            sum(scores) - 4 * len(scores) + 3 * missed,
        )
    return counts


def measure(name: str, shares: list[Share]) -> None:
    whole = reverse_wordle.standings(shares, group=name)
    months = sorted({f"{NYT.date_of(share.day):%Y-%m}" for share in shares})
    lines, differing, unranked = [], 0, 0
    for period in [*months, *sorted({month[:4] for month in months})]:
        table = reverse_wordle.standings(group=name, period=period)
        days = [day for day in range(2000) if NYT.date_of(day).isoformat().startswith(period)]
        counts = plain_count(shares, range(days[0], days[-1] + 1))
        for each in table:
            ours = (
                each.games,
                each.missed,
                each.mean,
                each.days_won,
                each.best_streak,
                each.against or 0,
                each.golf,
            )
            differing += any(
                abs(one - other) > 0.001 for one, other in zip(ours, counts[each.player], strict=True)
            )
        lines += table
        unranked += not table[0].rank
    odds = [each.luck_odds for each in [*lines, *whole]]
    rated, games = (sum(getattr(each, field) for each in whole) for field in ("rated", "games"))
    spread = stdev(each.luck * sqrt(each.rated) for each in lines if 10 <= each.rated <= 31)
    regulars = [each for each in whole if each.rated >= 200]
    offset = sqrt(fmean(each.luck**2 for each in regulars))
    excess = sqrt(max(offset**2 - fmean(spread**2 / each.rated for each in regulars), 0))
    print(f"{name}: {differing} of {len(lines)} lines differ; {unranked} periods have no winner")
    print(
        f"  the rarest luck is {min(odds):.2g}; {sum(each < RARE_LUCK for each in odds)} are past the limit"
    )
    print(f"  {rated:,} of {games:,} games are rated, and regulars' luck is {offset:.2f} from 0")
    print(f"  chance leaves {excess:.2f} of that unexplained")
    print(f"  a game's luck, from the spread of months: {spread:.2f}", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["REVERSE_WORDLE_HOME"] = home
        for group, played in read_groups(f"{sys.argv[1]}/group-grids.tsv.gz").items():
            measure(group, played)
