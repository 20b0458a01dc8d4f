"""Guessing the guesses: the words behind each row of a grid, once the answer is known."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from harvest.errors import InputError
from harvest.share import Reading, Share
from reverse_wordle.game.scoring import pattern_table
from reverse_wordle.inference.days import Options, estimator_for, habit_grids, inferred_days
from reverse_wordle.inference.likelihood import Estimator
from reverse_wordle.inference.selection import chosen_days
from reverse_wordle.kernels.arrays import Floats, Ints
from reverse_wordle.kernels.particles import Grids
from reverse_wordle.model.players import log_weights, players
from reverse_wordle.model.sampling import as_grids, likely_games
from reverse_wordle.system import progress

TOP = 5
_GAMES_FOLLOWED = 6000


@dataclass(frozen=True)
class Replay:
    share: Share
    answer: str
    answer_probability: float | None  # None if the answer was given
    rows: list[list[tuple[str, float]]]  # each row's likely words; none for a row that no word gives
    games: list[tuple[tuple[str, ...], float]]

    def as_json(self, *, hidden: bool = False) -> dict[str, Any]:
        """With `hidden`, every word is null: even the wrong ones give the answer away."""
        return {
            "day": self.share.day,
            "player": self.share.player,
            "grid": self.share.rows,
            "answer": None if hidden else self.answer,
            "answer_probability": self.answer_probability,
            "rows": [
                [{"word": None if hidden else word, "probability": chance} for word, chance in row]
                for row in self.rows
            ],
            "games": [
                {"words": None if hidden else words, "probability": chance} for words, chance in self.games
            ],
        }


def replays(
    reading: Reading,
    options: Options,
    *,
    day: int | None = None,
    all_days: bool = False,
    answer: str | None = None,
) -> Iterator[Replay]:
    days, estimator, top = (
        chosen_days(reading, day, all_days=all_days),
        estimator_for(options),
        options.top or TOP,
    )
    if answer is not None:
        given, (chosen,) = estimator.words.find(answer), days
        yield from replay_day(
            estimator,
            chosen.shares,
            chosen.day,
            habit_grids(reading, chosen, options, estimator),
            given,
            None,
            top,
        )
        return
    for chosen, posterior, grids in inferred_days(reading, days, options, estimator):
        if len(posterior.words):
            sureness = round(float(posterior.probabilities[0]), 4)
            yield from replay_day(
                estimator, chosen.shares, chosen.day, grids, posterior.words[0], sureness, top
            )
        elif not all_days:
            raise InputError("These grids fit no word. Give the answer with --answer.")


def replay_day(
    estimator: Estimator,
    shares: Sequence[Share],
    day: int | None,
    grids: Grids | None,
    answer: int,
    sureness: float | None,
    top: int = TOP,
) -> Iterator[Replay]:
    words, model = estimator.words.words, players(estimator.words, estimator.parameters, day)
    grids = as_grids(shares) if grids is None else grids
    for number, share in enumerate(progress.track(shares, "Grids")):
        games, chances = likely_games(model, grids, number, answer, _GAMES_FOLLOWED)
        typed = games[:, : len(share.rows)]
        by_row = [np.asarray(np.bincount(column, chances, len(words)), float) for column in typed.T]
        if not len(games):
            by_row = _rows_alone(estimator, grids.patterns[number, : len(share.rows)], answer)
        whole: Counter[tuple[int, ...]] = Counter()
        for game, chance in zip(typed.tolist(), chances.tolist(), strict=True):
            whole[tuple(game)] += chance
        yield Replay(
            share,
            words[answer],
            sureness,
            rows=[[(words[word], _rounded(row[word])) for word in _likeliest(row, top)] for row in by_row],
            games=[
                (tuple(words[word] for word in game), _rounded(chance))
                for game, chance in whole.most_common(top)
            ],
        )


def _likeliest(chances: Floats, top: int) -> Ints:
    possible = np.flatnonzero(chances)
    return possible[np.argsort(-chances[possible], kind="stable")[:top]]


def _rounded(chance: float) -> float:
    return float(f"{chance:.4g}")


def _rows_alone(estimator: Estimator, rows: Ints, answer: int) -> list[Floats]:
    """For a grid that the model cannot play: any word that gives the row, by its familiarity."""
    patterns = pattern_table(estimator.words.letters, estimator.words.letters[:, [answer]])[0]
    weights = [
        np.exp(log_weights(estimator.words, estimator.parameters)[-1]) * (patterns == row) for row in rows
    ]
    return [each / (each.sum() or 1) for each in weights]
