"""Remembered groups: python benchmarks/groups.py DATA_FOLDER FOLDS_FOLDER [PART...]"""

import os
import tempfile
import time
from pathlib import Path

from timing import COMMAND, IMPORT_NUMBA, process_cost

import reverse_wordle
from data import FOLDS, GROUPS, report, run, scored
from harvest.share import Reading, render
from reverse_wordle.gathering.context import gather
from reverse_wordle.gathering.selection import DayShares
from reverse_wordle.lab.folds import folds_for


def mornings() -> None:
    """Mornings 100 to 350 with three or more grids, with their players' names and without."""
    for name, days in GROUPS.items():
        reading, trials = Reading(name, [share for each in days.values() for share in each]), ([], [])
        for fold in folds_for(FOLDS, name):
            context = gather(reading, model=fold.parameters)
            context.learns_every_day = True
            for day, shares in list(days.items())[100:350]:
                if fold.may_score(day) and len(shares) >= 3:
                    nameless = [each._replace(player=None) for each in shares]
                    for found, given in zip(trials, (shares, nameless), strict=True):
                        found.append(scored(context.known_day(DayShares(day, given, {}))))
        report(f"{name}, named", trials[0])
        report(f"{name}, nameless", trials[1])


def speed() -> None:
    days = list(GROUPS["discord"].values())
    with tempfile.TemporaryDirectory() as folder:
        os.environ["REVERSE_WORDLE_HOME"], paste = folder, Path(folder) / "paste.txt"
        for known in (100, 1000):
            began = time.perf_counter()
            reverse_wordle.guess([share for day in days[:known] for share in day], group=str(known))
            print(f"taking in {known:,} days: {time.perf_counter() - began:.0f} s")
            ratios, peak = [], 0.0
            for shares in days[known : known + 9]:
                paste.write_text(
                    "\n".join(f"{each.player}: {render(each)}" for each in shares), encoding="utf-8"
                )
                seconds, megabytes = process_cost([*COMMAND, "guess", str(paste), "--group", str(known)])
                ratios, peak = [*ratios, seconds / process_cost(IMPORT_NUMBA)[0]], max(peak, megabytes)
            print(f"a morning after {known:,} days: {sorted(ratios)[4]:.1f} x import numba, {peak:.0f} MB")


if __name__ == "__main__":
    run([mornings, speed])
