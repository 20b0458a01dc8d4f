"""Guessing the guesses: the words behind each row of a grid, once the answer is known."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from harvest.share import Share, TypedWords, header
from reverse_wordle.engine.game.scoring import pattern_table, score
from reverse_wordle.engine.game.words import WordList
from reverse_wordle.engine.inference.day import KnownDay
from reverse_wordle.engine.inference.estimator import Estimator
from reverse_wordle.engine.inference.likelihood import Posterior
from reverse_wordle.engine.kernels.arrays import Floats, Ints
from reverse_wordle.engine.kernels.moves import KIND_AT, KIND_NAMES, Model
from reverse_wordle.engine.kernels.particles import Grids
from reverse_wordle.engine.model.luck import (
    Puzzle,
    Rating,
    games_to_rate,
    puzzles_of,
    rating_of_games,
    rating_of_words,
)
from reverse_wordle.engine.model.players import log_weights, players
from reverse_wordle.engine.model.sampling import as_grids, likely_games, some_grids
from reverse_wordle.engine.model.sampling import chances as grid_chances
from reverse_wordle.report.display import rounded
from reverse_wordle.report.results import LikelyGame, Replay
from reverse_wordle.report.story import Candidate

TOP = 5
_GAMES_FOLLOWED, _GAMES_WEIGHED, _GAMES_COUNTED, _GAMES_RATED = 6000, 1000, 12, 512


def replay_of(
    known: KnownDay, number: int, answer: int | None, top: int = TOP, told: TypedWords | None = None
) -> Replay:
    """The likely words behind one of the day's shares, under the given answer or else the inferred one."""
    listed, words, share = known.estimator.words, known.estimator.words.words, known.shares[number]
    model = players(listed, known.estimator.parameters, known.day)
    grid = some_grids(known.grids, slice(number, number + 1)) if known.grids else as_grids([share])
    word, sureness = _answer_of(model, grid, known.posterior) if answer is None else (answer, None)
    games, chances, *_ = likely_games(model, grid, 0, word, _GAMES_FOLLOWED)
    typed = games[:, : len(share.rows)]
    by_row = [np.asarray(np.bincount(column, chances, len(words)), float) for column in typed.T]
    if not len(games):
        by_row = _rows_alone(known.estimator, grid.patterns[0, : len(share.rows)], word)
    whole: Counter[tuple[int, ...]] = Counter()
    for game, chance in zip(typed.tolist(), chances.tolist(), strict=True):
        whole[tuple(game)] += chance
    likeliest = whole.most_common(max(top, _GAMES_COUNTED))
    kinds = games[:, KIND_AT : KIND_AT + len(share.rows)].T
    own = fitting((told or {}).get((known.day or 0, share.player or "")), share, words[word])
    (puzzle,) = puzzles_of(listed, known.estimator.luck_weights(known.day), [word])
    rating = rating_of(known, number, puzzle, own, _GAMES_RATED)
    replay = Replay(
        day=share.day,
        game=listed.game.code,
        header=header(share, listed.game),
        player=share.player,
        grid=share.rows,
        hard=share.hard,
        answer=words[word],
        answer_probability=sureness,
        rows=[[Candidate(words[at], rounded(row[at])) for at in _likeliest(row, top)] for row in by_row],
        games=[LikelyGame(tuple(words[at] for at in game), rounded(p)) for game, p in likeliest[:top]],
        moves=[KIND_NAMES[np.bincount(column, chances).argmax()] for column in kinds if len(column)],
        words_left=_words_left(listed, likeliest[:_GAMES_COUNTED], word),
        date=listed.game.date_text(share.day),
        luck=rating and round(rating.luck, 3),
        expected=rating and round(share.score + rating.luck, 3),
        luck_error=rating and round(rating.error, 3),
    )
    if own:
        rows = [[Candidate(each, 1.0)] for each in own]
        replay = replace(replay, rows=rows, games=[LikelyGame(own, 1.0)], is_typed=True)
    return replay


def rating_of(
    known: KnownDay, number: int, puzzle: Puzzle, typed: tuple[str, ...] | None, size: int
) -> Rating | None:
    """The luck of one of the day's shares, from typed words that fit it, or else from `size` likely games."""
    words, parameters, share = known.estimator.words, known.estimator.parameters, known.shares[number]
    answer = puzzle.answer
    if own := fitting(typed, share, words.words[answer]):
        return rating_of_words(puzzle, own).within(share.score)
    grid = some_grids(known.grids, np.array([number])) if known.grids else as_grids([share])
    rating = rating_of_games(puzzle, games_to_rate(players(words, parameters, known.day), grid, answer, size))
    return rating and rating.within(share.score)


def fitting(typed: tuple[str, ...] | None, share: Share, answer: str) -> tuple[str, ...] | None:
    """The typed words if they give the share's grid. They may not, once the answer has been corrected."""
    return typed if typed and tuple(score(word, answer) for word in typed) == share.rows else None


def _answer_of(model: Model, grid: Grids, posterior: Posterior) -> tuple[int, float]:
    """The inferred answer and its probability. On a day of two words, the grid tells which is its own."""
    probabilities = posterior.probabilities[: len(posterior.crowds) or 1]
    if posterior.crowds:
        joint = probabilities * grid_chances(model, grid, posterior.words[:2], _GAMES_WEIGHED)[:, 0]
        probabilities = joint / joint.sum() * probabilities.sum() if joint.any() else probabilities
    return int(posterior.words[probabilities.argmax()]), round(float(probabilities.max()), 4)


def _words_left(words: WordList, games: Sequence[tuple[tuple[int, ...], float]], answer: int) -> list[int]:
    """How many words fit after each row, as a geometric mean over the likeliest games."""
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


def _rows_alone(estimator: Estimator, rows: Ints, answer: int) -> list[Floats]:
    """For a grid that the model cannot play: any word that gives the row, by its familiarity."""
    patterns = pattern_table(estimator.words.letters, estimator.words.letters[:, [answer]])[0]
    weights = [
        np.exp(log_weights(estimator.words, estimator.parameters)[-1]) * (patterns == row) for row in rows
    ]
    return [each / (each.sum() or 1) for each in weights]
