"""Guessing the guesses: the words behind each row of a grid, once the answer is known."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from harvest.errors import InputError
from harvest.share import Reading, Share, header
from reverse_wordle.game.scoring import pattern_table
from reverse_wordle.game.words import WordList
from reverse_wordle.inference.days import inferred_days, known_on
from reverse_wordle.inference.estimator import Estimator
from reverse_wordle.inference.knowledge import is_impossible
from reverse_wordle.inference.likelihood import Posterior
from reverse_wordle.inference.options import Options
from reverse_wordle.inference.selection import chosen_days
from reverse_wordle.kernels.arrays import Floats, Ints
from reverse_wordle.kernels.moves import KIND_AT, KIND_NAMES, Model
from reverse_wordle.kernels.particles import Grids
from reverse_wordle.model.players import log_weights, players
from reverse_wordle.model.sampling import as_grids, likely_games, some_grids
from reverse_wordle.model.sampling import chances as grid_chances
from reverse_wordle.results import LikelyGame, Replay
from reverse_wordle.system import progress
from reverse_wordle.verdict import Candidate

TOP = 5
_GAMES_FOLLOWED, _GAMES_WEIGHED, _GAMES_COUNTED = 6000, 1000, 12


def replays(
    reading: Reading,
    options: Options,
    notes: list[str],
    *,
    day: int | None = None,
    all_days: bool = False,
    answer: str | None = None,
) -> Iterator[Replay]:
    """Advice about the input is added to `notes`."""
    days, estimator, top = chosen_days(reading, day, all_days=all_days), options.estimator, options.top or TOP
    if answer is not None:
        given, (chosen,) = estimator.words.find(answer), days
        if is_impossible(estimator.words, given, chosen.shares):
            notes.append("No guess gives some of these rows against that answer. Check --answer.")
        _, grids = known_on(reading, chosen, options, notes)
        yield from replay_day(estimator, chosen.shares, chosen.day, grids, given, top)
        return
    for chosen, _, posterior, grids in inferred_days(reading, days, options):
        notes += chosen.notes
        if len(posterior.words):
            yield from replay_day(estimator, chosen.shares, chosen.day, grids, posterior, top)
        elif not all_days:
            raise InputError("These grids fit no word. Give the answer with --answer.")


def replay_day(
    estimator: Estimator,
    shares: Sequence[Share],
    day: int | None,
    grids: Grids | None,
    outcome: Posterior | int,
    top: int = TOP,
) -> Iterator[Replay]:
    """`outcome` is the day's posterior, or the answer that was given."""
    words, model = estimator.words.words, players(estimator.words, estimator.parameters, day)
    grids = as_grids(shares) if grids is None else grids
    for number, share in enumerate(progress.track(shares, "Grids")):
        answer, sureness = (
            _answer_of(model, some_grids(grids, slice(number, number + 1)), outcome)
            if isinstance(outcome, Posterior)
            else (outcome, None)
        )
        games, chances, *_ = likely_games(model, grids, number, answer, _GAMES_FOLLOWED)
        typed = games[:, : len(share.rows)]
        by_row = [np.asarray(np.bincount(column, chances, len(words)), float) for column in typed.T]
        if not len(games):
            by_row = _rows_alone(estimator, grids.patterns[number, : len(share.rows)], answer)
        whole: Counter[tuple[int, ...]] = Counter()
        for game, chance in zip(typed.tolist(), chances.tolist(), strict=True):
            whole[tuple(game)] += chance
        likeliest = whole.most_common(max(top, _GAMES_COUNTED))
        kinds = games[:, KIND_AT : KIND_AT + len(share.rows)].T
        yield Replay(
            day=share.day,
            game=estimator.words.game.code,
            header=header(share, estimator.words.game),
            player=share.player,
            grid=share.rows,
            hard=share.hard,
            answer=words[answer],
            answer_probability=sureness,
            rows=[
                [Candidate(words[word], _rounded(row[word])) for word in _likeliest(row, top)]
                for row in by_row
            ],
            games=[
                LikelyGame(tuple(words[word] for word in game), _rounded(chance))
                for game, chance in likeliest[:top]
            ],
            moves=[KIND_NAMES[np.bincount(column, chances).argmax()] for column in kinds if len(column)],
            words_left=_words_left(estimator.words, likeliest[:_GAMES_COUNTED], answer),
        )


def _answer_of(model: Model, grid: Grids, posterior: Posterior) -> tuple[int, float]:
    """With its probability. On a day of two words, the grid tells which was its player's."""
    probabilities = posterior.probabilities[: len(posterior.crowds) or 1]
    if posterior.crowds:
        joint = probabilities * grid_chances(model, grid, posterior.words[:2], _GAMES_WEIGHED)[:, 0]
        probabilities = joint / joint.sum() * probabilities.sum() if joint.any() else probabilities
    return int(posterior.words[probabilities.argmax()]), round(float(probabilities.max()), 4)


def _words_left(words: WordList, games: Sequence[tuple[tuple[int, ...], float]], answer: int) -> list[int]:
    """After each row: the geometric mean over the likeliest games, so that no one game's count shows."""
    if not games:
        return []
    counts = []
    for game, _ in games:
        patterns = pattern_table(words.letters[:, list(game)], words.letters)
        counts.append(np.logical_and.accumulate(patterns == patterns[answer], axis=1).sum(axis=0))
    mean = np.exp(np.average(np.log(counts), axis=0, weights=[chance for _, chance in games]))
    return [round(float(f"{count:.2g}")) for count in mean]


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
