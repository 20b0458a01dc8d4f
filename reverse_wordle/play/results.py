"""Playing many games, and summing them up."""

import time
from collections import Counter
from collections.abc import Sequence
from functools import partial
from statistics import fmean
from typing import Any

from harvest.share import MAX_ROWS
from reverse_wordle.game.clues import Turn
from reverse_wordle.game.scoring import score
from reverse_wordle.play.position import Strategy
from reverse_wordle.play.state import Bot, State, is_won
from reverse_wordle.system import progress

MOST_TURNS = 30  # a lost game is played on, so that losing cannot lower a mean


def statistics(games: Sequence[tuple[Turn, ...]]) -> dict[str, Any]:
    lengths = [len(turns) for turns in games]
    wins = sum(is_won(turns) and len(turns) <= MAX_ROWS for turns in games)
    return {
        "games": len(games),
        "wins": wins,
        "failures": len(games) - wins,
        "total": sum(lengths),
        "mean": round(fmean(lengths), 4),
        "min": min(lengths),
        "max": max(lengths),
        "histogram": dict(sorted(Counter(lengths).items())),
    }


def bench(strategy: Strategy, start: State, opener: str | None) -> dict[str, Any]:
    """One game for each of the original answers."""
    began, bot = time.perf_counter(), Bot(strategy, start, opener)
    answers = [
        word
        for word, original in zip(start.words.words, start.words.is_original_answer, strict=True)
        if original
    ]
    games = [
        bot.play(partial(score, answer=answer), MOST_TURNS) for answer in progress.track(answers, "Playing")
    ]
    return {"opener": games[0][0].word, **statistics(games), "seconds": round(time.perf_counter() - began, 2)}
