"""Playing many games, and summing them up."""

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from statistics import fmean
from typing import Any

import numpy as np

from harvest.share import MAX_ROWS
from reverse_wordle.engine.game.clues import Turn
from reverse_wordle.engine.game.scoring import score
from reverse_wordle.engine.game.words import WordList
from reverse_wordle.play.position import Strategy
from reverse_wordle.play.state import Bot, State, is_won
from reverse_wordle.system import progress

MOST_TURNS = 30  # a lost game is played on, so that losing cannot lower a mean


def own_games(
    strategy: Strategy, start: State, opener: str | None, answers: Sequence[str]
) -> Iterator[tuple[Turn, ...]]:
    bot = Bot(strategy, start, opener)
    for answer in progress.track(answers, "Playing"):
        yield bot.play(partial(score, answer=answer), MOST_TURNS)


def answers_to_play(
    words: WordList, count: int, *, word: str | None, sequential: bool, seed: int | None
) -> list[str]:
    """A set word, or original answers: in alphabetical order, by the seed, or without one at random."""
    has_originals = words.is_original_answer.any()
    originals = np.flatnonzero(words.is_original_answer) if has_originals else np.arange(len(words))
    pool = np.array([words.find(word)]) if word else originals
    order = pool if sequential else np.random.default_rng(seed).permutation(pool)
    return [words.words[at] for at in np.resize(order, count)]


def game_fields(turns: tuple[Turn, ...]) -> dict[str, Any]:
    guesses, rows = zip(*turns, strict=True)
    answer = guesses[-1] if is_won(turns) else None
    won = bool(answer) and len(turns) <= MAX_ROWS
    return {"answer": answer, "guesses": guesses, "rows": rows, "won": won}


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
    began = time.perf_counter()
    answers = [start.words.words[at] for at in np.flatnonzero(start.words.is_original_answer)]
    games = list(own_games(strategy, start, opener, answers))
    return {"opener": games[0][0].word, **statistics(games), "seconds": round(time.perf_counter() - began, 2)}
