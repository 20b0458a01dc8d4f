"""What the story adds to a verdict's time, in process: python benchmarks/story.py DATA_FOLDER FOLDS_FOLDER"""

import os
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import reverse_wordle
from data import REDDIT
from harvest.reading import Reading
from harvest.share import Share
from reverse_wordle.lab.datasets import read_groups
from reverse_wordle.lab.evaluation.runs import by_day


def added(shares: list[Share], group: str | None = None) -> float:
    began = time.perf_counter()
    verdict = reverse_wordle.guess(shares, group=group, game="en")
    between = time.perf_counter()
    verdict.as_json(explain=True)
    return (time.perf_counter() - between) / (between - began)


if __name__ == "__main__":
    days = list(by_day(Reading("", read_groups(f"{sys.argv[1]}/group-grids.tsv.gz")["family"])).values())
    tweets = [
        each for each in reverse_wordle.read(Path(sys.argv[1], "day-315.txt")).shares if each.day == 315
    ]
    with tempfile.TemporaryDirectory() as home:
        os.environ["REVERSE_WORDLE_HOME"] = home
        added([share for day in days[:40] for share in day], "family")
        print(
            f"a group's morning: {median(added(day, 'family') for day in days[40:80] if len(day) >= 3):.0%}"
        )
        days = [shares for shares in REDDIT.values() if len(shares) >= 6][::8]
        steps = [step for shares in days for step in reverse_wordle.guess(shares[:6]).story]
        print(f"six strangers: {sum(bool(step.fact) for step in steps)} of {len(steps)} steps have a fact")
        for size in (5, 10, 100):
            print(f"{size} tweets: {median(added(tweets[at * size :][:size]) for at in range(10)):.0%}")
