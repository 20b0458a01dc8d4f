"""A year of five players from nothing, against `import numba`: python benchmarks/year.py DATA_FOLDER"""

import os
import sys
import tempfile
from pathlib import Path
from statistics import median

from timing import COMMAND, IMPORT_NUMBA, process_cost

from harvest.reading import Reading
from harvest.share import render
from reverse_wordle.lab.datasets import read_groups
from reverse_wordle.lab.evaluation.runs import by_day


def chat_of(days: int) -> str:
    """The real `discord` days with five players or more, as often as needed. Only the time is of interest."""
    every = by_day(Reading("", read_groups(f"{sys.argv[1]}/group-grids.tsv.gz")["discord"])).values()
    full = [sorted(shares, key=lambda share: share.player)[:5] for shares in every if len(shares) >= 5]
    return "\n".join(
        f"p{at}: {render(share._replace(day=day))}"
        for day in range(1900 - days, 1900)
        for at, share in enumerate(full[day % len(full)])
    )


def report(label: str, *arguments: object, repeats: int = 3) -> float:
    runs = [
        (*process_cost([*COMMAND, *map(str, arguments)]), process_cost(IMPORT_NUMBA, 3)[0])
        for _ in range(repeats)
    ]
    seconds, megabytes, baseline = map(median, zip(*runs, strict=True))
    print(
        f"{label}: {seconds:.1f} s, {seconds / baseline:.1f} x import numba, {megabytes:.0f} MB", flush=True
    )
    return seconds


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ.setdefault("REVERSE_WORDLE_HOME", folder)
        files = {days: Path(folder, f"{days}.txt") for days in (10, 170, 365, 1095, 1700)}
        for days, file in files.items():
            file.write_text(chat_of(days), encoding="utf-8")
        process_cost([*COMMAND, "standings", str(files[10])])  # compiles
        report("a year", "standings", files[365])
        report("without luck", "standings", files[365], "--no-luck", repeats=7)
        report("a year out of three", "standings", files[1095], "--period", "365d")
        report("the latest day of three years", "guess", files[1095])
        short, long = (report(f"{days:,} days", "standings", files[days], repeats=1) for days in (170, 1700))
        print(f"ten times the games take {long / short:.1f} times as long")
