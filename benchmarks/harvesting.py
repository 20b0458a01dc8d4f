"""Stopping when sure, and the archive: python benchmarks/harvesting.py DATA_FOLDER FOLDS_FOLDER"""

import statistics
import sys
import tempfile
from pathlib import Path

import numpy as np
from timing import median_seconds

from harvest.files.inputs import read
from harvest.share import Share
from reverse_wordle.archive.store import Entry, open_archive
from reverse_wordle.engine.game.answer_files import read_answers
from reverse_wordle.engine.inference.likelihood import needs_no_more
from reverse_wordle.lab.evaluation.runs import by_likelihood, strangers
from reverse_wordle.lab.folds import load_folds

PAGE, UNTIL, RUNS_A_DAY = 20, 0.999, 10


def replay(shares: list[Share], answers: dict[int, str], folds: Path) -> None:
    """Real grids in random order, a page at a time, each day weighed by a fit that left it out."""
    random, needed, wrong = np.random.default_rng(0), [], 0
    for day in sorted({share.day or 0 for share in shares}):
        fold = next(fold for fold in load_folds(folds) if fold.may_score(day))
        of_day = [share for share in shares if share.day == day]
        for _ in range(RUNS_A_DAY):
            stream = [of_day[at] for at in random.choice(len(of_day), 400, replace=False)]
            for count in range(PAGE, len(stream) + 1, PAGE):
                known = strangers(stream[:count], day, fold)
                if needs_no_more(known.posterior, count, UNTIL):
                    break
            needed.append(count)
            wrong += by_likelihood(known)[0] != answers[day]
    print(f"posts until sure: mean {statistics.fmean(needed):.0f}, most {max(needed)}")
    print(f"wrong: {wrong} of {len(needed)}")


def archive(shares: list[Share], path: Path) -> None:
    entries = (
        Entry(shares[n % len(shares)]._replace(day=n % 100), "x", str(n), None) for n in range(1_000_000)
    )
    with open_archive(path, writing=True) as opened:
        opened.add(entries)

    def read() -> None:
        with open_archive(path) as opened:
            assert len(opened.reading(50).shares) == 10_000

    print(f"one day of 10,000 shares out of a million: {median_seconds(read):.3f} s")


if __name__ == "__main__":
    data = Path(sys.argv[1])
    tweets = read(data / "tweet-grids.tsv.gz").shares
    replay(tweets, read_answers(str(data / "answers.csv")), Path(sys.argv[2]))
    with tempfile.TemporaryDirectory() as folder:
        archive(tweets, Path(folder) / "archive.sqlite")
