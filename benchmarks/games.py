"""Accuracy in other languages' games: python benchmarks/games.py DATA [DRAWS] [CODE...]"""

import random
import sys
import time
from collections import defaultdict
from pathlib import Path
from statistics import fmean, median

import numpy as np

import reverse_wordle as rw
from harvest.games import CODES, game_named
from reverse_wordle.engine.game.words import load_words
from reverse_wordle.engine.model.parameters import load_parameters
from reverse_wordle.engine.model.prior import log_prior
from reverse_wordle.lab.datasets import read_foreign_days

DATA, DRAWS = Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 50
RANDOM, ENOUGH = random.Random(7), 30


def consensus_days(game: str) -> list[tuple[rw.Verdict, list[rw.Share]]]:
    """Without true answers, we have only our own verdict on all of a day's grids."""
    days = defaultdict(list)
    for share in rw.read(DATA / "tweets-raw.jsonl.gz", game=game).shares:
        days[share.day].append(share._replace(player=None))
    return [
        (rw.guess(shares, game=game), shares) for day, shares in days.items() if day and len(shares) >= ENOUGH
    ]


def simulated_draws(game: str) -> list[tuple[str, list[rw.Share]]]:
    words = load_words(game=game_named(game))
    answers = RANDOM.choices(words.words, np.exp(log_prior(words, load_parameters(), None)), k=DRAWS)
    texts = (
        rw.simulate(word, game=game, day=100, count=10, foreign=0, seed=seed)
        for seed, word in enumerate(answers)
    )
    return [(word, rw.read(text, game=game).shares) for word, text in zip(answers, texts, strict=True)]


def drawn(days: dict[str, list[rw.Share]], size: int, draws: int) -> list[tuple[str, list[rw.Share]]]:
    return [(answer, RANDOM.sample(shares, size)) for answer, shares in days.items() for _ in range(draws)]


def report(label: str, game: str, draws: list[tuple[str, list[rw.Share]]]) -> None:
    right, sure, seconds = [], [], []
    for answer, shares in draws:
        began, verdict = time.perf_counter(), rw.guess(shares, game=game)
        seconds.append(time.perf_counter() - began)
        right.append([each.word for each in verdict.candidates[:1]] == [answer])
        sure += right[-1:] * verdict.is_believed
    print(
        f"{game}, {label}: first {fmean(right):.1%} of {len(right)}; "
        f"given 90%, right {sum(sure)} of {len(sure)}; {median(seconds):.2f} s",
        flush=True,
    )


for code in sys.argv[3:] or CODES:
    if code == "es":
        spanish = read_foreign_days(str(DATA / "spanish-grids.tsv.gz"))
        report("10 real tweets", code, drawn(spanish, 10, DRAWS))
        report("20 real tweets", code, drawn(spanish, 20, DRAWS // 2))
    elif code == "fr":
        whole = consensus_days(code)
        for label, is_believed in [("believed", True), ("unsure", False)]:
            days = {
                each.candidates[0].word: shares for each, shares in whole if each.is_believed == is_believed
            }
            report(
                f"10 real tweets, against {len(days)} {label} whole-day verdicts",
                code,
                drawn(days, 10, DRAWS // 2),
            )
    else:
        report("10 simulated posts", code, simulated_draws(code))
