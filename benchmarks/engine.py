"""Scoring, eliminating and reading: python benchmarks/engine.py DATA_FOLDER"""

import gzip
import os
import sys
import tempfile
from collections import Counter
from functools import partial
from pathlib import Path

import numba
import numpy as np
from timing import COMMAND, median_seconds, process_cost, report_command

import reverse_wordle
from harvest.files.inputs import read
from harvest.share import render
from reverse_wordle.engine.game.scoring import pattern_table
from reverse_wordle.engine.game.words import load_words
from reverse_wordle.engine.inference.eliminator import eliminate, row_counts, strong_rows
from reverse_wordle.engine.kernels.arrays import Letters, Patterns


@numba.njit
def two_pass_table(words: Letters) -> Patterns:
    """The textbook scorer, on one thread: greens first, then yellows."""
    table = np.empty((len(words), len(words)), np.uint8)
    spare = np.zeros(26, np.int8)
    for answer in range(len(words)):
        for guess in range(len(words)):
            spare[:] = 0
            for place in range(5):
                if words[guess, place] != words[answer, place]:
                    spare[words[answer, place]] += 1
            pattern = 0
            for place in range(5):
                letter = words[guess, place]
                pattern *= 3
                if letter == words[answer, place]:
                    pattern += 2
                elif spare[letter] > 0:
                    spare[letter] -= 1
                    pattern += 1
            table[answer, guess] = pattern
    return table


def kernels(posts: Path) -> None:
    letters = load_words("original").letters
    by_word = np.ascontiguousarray(letters.T)
    assert (two_pass_table(by_word) == pattern_table(letters, letters)).all()
    plain = median_seconds(lambda: two_pass_table(by_word), 1)
    ours = median_seconds(lambda: pattern_table(letters, letters))
    print(f"all pairs: {ours:.3f} s; two-pass {plain:.2f} s; {plain / ours:.0f} times as fast")
    counts: Counter[str] = row_counts(share.rows for share in read(posts).shares)
    rows = strong_rows(counts, min_count=16, min_score=-10)[:40]
    print(f"{len(rows)} patterns: {median_seconds(lambda: eliminate(load_words(), rows, counts)):.3f} s")


def likelihood(tweets: Path) -> None:
    shares = read(tweets).shares
    for day in (315, 317):  # a hard word and an easy one
        of_day = [share for share in shares if share.day == day]
        for count in (10, min(45_000, len(of_day))):
            text = "\n".join(map(render, of_day[:count]))
            seconds = median_seconds(partial(reverse_wordle.guess, text), 5)
            print(f"{count:,} grids of day {day}, in process: {seconds:.2f} s")


def commands(data: Path, scratch: Path) -> None:
    os.environ["REVERSE_WORDLE_HOME"] = str(scratch)
    main_job = ["guess", str(data / "day-315.txt"), "--day", "315"]
    print(f"first run: {process_cost(COMMAND + main_job)[0]:.1f} s")
    report_command("day-315.txt", main_job)
    report_command("day-315.txt, eliminator alone", [*main_job, "--method", "eliminate"])
    shares = read(data / "day-315.txt").shares[:10]
    (scratch / "ten").write_text("\n".join(map(render, shares)), encoding="utf-8")
    report_command("10 grids", ["guess", str(scratch / "ten")])
    text, lines = (
        (data / "day-315.txt").read_bytes(),
        gzip.decompress((data / "tweets-raw.jsonl.gz").read_bytes()),
    )
    for label, content in [
        ("250,000 posts as text", text * 125),
        ("a million posts as text", text * 500),
        ("a million posts as JSON Lines", lines * 50),
    ]:
        (scratch / "posts").write_bytes(content)
        seconds, megabytes = process_cost([*COMMAND, "guess", str(scratch / "posts")])
        print(f"{label}: {seconds:.1f} s, {megabytes:.0f} MB")


if __name__ == "__main__":
    kernels(Path(sys.argv[1]) / "day-315.txt")
    likelihood(Path(sys.argv[1]) / "tweet-grids.tsv.gz")
    with tempfile.TemporaryDirectory() as folder:
        commands(Path(sys.argv[1]), Path(folder))
