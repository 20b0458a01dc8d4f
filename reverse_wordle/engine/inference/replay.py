"""Guessing the guesses: the words behind each row of a grid, once the answer is known."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from harvest.share import header
from reverse_wordle.engine.game.scoring import pattern_table
from reverse_wordle.engine.game.words import WordList
from reverse_wordle.engine.inference.boards import Boards, fitting
from reverse_wordle.engine.inference.day import KnownDay
from reverse_wordle.engine.inference.likelihood import Posterior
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
from reverse_wordle.engine.model.players import players
from reverse_wordle.engine.model.sampling import as_grids, some_grids
from reverse_wordle.engine.model.sampling import chances as grid_chances
from reverse_wordle.report.display import rounded
from reverse_wordle.report.results import LikelyGame, Replay

TOP = 5
_GAMES_WEIGHED, _GAMES_COUNTED, _GAMES_RATED = 1000, 12, 512


def replay_of(boards: Boards, number: int, answer: int | None, top: int = TOP) -> Replay:
    """The likely words behind one of the day's shares, under the given answer or else the inferred one."""
    known, listed = boards.known, boards.words
    words, share = listed.words, known.shares[number]
    word, sureness = (
        (answer, None)
        if answer is not None
        else _answer_of(boards.model, boards.grid(number), known.posterior)
    )
    board = boards.board(number, word)
    games, chances, *_ = board.games
    typed = games[:, : len(share.rows)]
    whole: Counter[tuple[int, ...]] = Counter()
    for game, chance in zip(typed.tolist(), chances.tolist(), strict=True):
        whole[tuple(game)] += chance
    likeliest = whole.most_common(max(top, _GAMES_COUNTED))
    kinds = games[:, KIND_AT : KIND_AT + len(share.rows)].T
    own = board.words if board.is_typed else None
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
        name=boards.grid_name(number),
        rows=[row[:top] for row in board.rows],
        games=[LikelyGame(tuple(words[at] for at in game), rounded(p)) for game, p in likeliest[:top]],
        moves=[KIND_NAMES[np.bincount(column, chances).argmax()] for column in kinds if len(column)],
        words_left=_words_left(listed, likeliest[:_GAMES_COUNTED], word),
        date=listed.game.date_text(share.day),
        luck=rating and round(rating.luck, 3),
        expected=rating and round(share.score + rating.luck, 3),
        luck_error=rating and round(rating.error, 3),
    )
    return replace(replay, games=[LikelyGame(own, 1.0)], is_typed=True) if own else replay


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
