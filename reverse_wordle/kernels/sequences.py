"""The chance of a grid given an answer, summed over the games that could lie behind it.

A particle filter follows a few games row by row. At each row it works out exactly how likely each game is to
give that row, and then draws the next words evenly from those that do. The estimate is unbiased.
"""

from typing import NamedTuple

import numpy as np

from reverse_wordle.arrays import Bits, Flags, Floats, Ints
from reverse_wordle.jit import helper, inlined, kernel
from reverse_wordle.kernels.bits import uniform
from reverse_wordle.kernels.moves import (
    GAME_SIZE,
    HARD_KINDS,
    KIND_AT,
    KINDS,
    OPENING,
    Desk,
    Model,
    open_game,
    read_clues,
    sort_words,
    survey,
    table_of,
    take_answer,
    take_row,
    word_at_weight,
)


class Grids(NamedTuple):
    rows: Ints  # [grid, turn]: patterns, then -1
    hard: Flags
    seeds: Bits


class Swarm(NamedTuple):
    """The games being followed. Even and odd turns take turns in the two halves."""

    games: Ints  # [half, game, GAME_SIZE]
    weights: Floats  # [half, game]
    masses: Floats  # [game, kind]: its weight times the chance of giving the row by this kind of move
    giving: Floats  # [game, kind]


@inlined
def _add_child(swarm: Swarm, turn: int, count: int, parent: int, word: int, kind: int, weight: float) -> int:
    half = (turn + 1) % 2
    child = swarm.games[half, count]
    for at in range(GAME_SIZE):
        child[at] = swarm.games[turn % 2, parent, at]
    child[turn], child[KIND_AT + turn] = word, kind
    swarm.weights[half, count] = weight
    return count + 1


@helper
def _draw(
    model: Model,
    desk: Desk,
    swarm: Swarm,
    turn: int,
    parent: int,
    kind: int,
    point: float,
    stride: float,
    count: int,
) -> tuple[int, float]:
    """Add the children at `point`, `point + stride`... along one parent's words of one kind.

    Returns the number of games now, and how far into the next stretch the next point lies.
    """
    mass, half = swarm.masses[parent, kind], (turn + 1) % 2
    block, passed, previous = model.spans[table_of(turn, kind), 0], 0.0, -1
    while point < mass and count < swarm.masses.shape[0]:
        target = point / mass * swarm.giving[parent, kind]
        word, block, passed = word_at_weight(model, desk, turn, kind, target, block, passed)
        if word == previous:
            swarm.weights[half, count - 1] += stride
        else:
            count = _add_child(swarm, turn, count, parent, word, kind, stride)
        previous = word
        point += stride
    return count, point - mass


@helper
def follow(
    model: Model,
    desk: Desk,
    swarm: Swarm,
    grids: Grids,
    grid: int,
    size: int,
    seed: np.uint64,
    to_the_end: bool,
) -> tuple[float, int]:
    """The grid's chance under the answer on the desk, and how many games the swarm is left with.

    The last row's words are drawn only `to_the_end`.
    """
    rows, hard = grids.rows[grid], grids.hard[grid]
    take_row(model, desk, 0, rows[0])
    total = open_game(model, desk)
    if total == 0:
        return 0.0, 0
    swarm.games[0, 0, :] = -1
    swarm.masses[0, OPENING] = swarm.giving[0, OPENING] = total
    count, _ = _draw(model, desk, swarm, 0, 0, OPENING, uniform(seed, 0) * total / size, total / size, 0)

    for turn in range(1, 6):
        if rows[turn] < 0:
            break
        take_row(model, desk, turn, rows[turn])
        games, parents = swarm.games[turn % 2], count
        total = 0.0
        for parent in range(parents):
            survey(model, desk, games[parent], rows, turn, hard)
            for kind in range(KINDS):
                share = desk.giving[kind] / desk.totals[kind] if desk.giving[kind] > 0 else 0.0
                swarm.giving[parent, kind] = desk.giving[kind]
                swarm.masses[parent, kind] = swarm.weights[turn % 2, parent] * desk.chances[kind] * share
                total += swarm.masses[parent, kind]
        if total == 0:
            return 0.0, 0
        if not to_the_end and (turn == 5 or rows[turn + 1] < 0):
            break

        stride, count = total / size, 0
        point = uniform(seed, turn) * stride
        # Backwards, since the desk still holds the last parent's sets.
        for parent in range(parents - 1, -1, -1):
            sorted_for = (True, True) if parent == parents - 1 else (False, False)
            for kind in range(KINDS):
                strays = kind >= HARD_KINDS
                if point < swarm.masses[parent, kind] and not sorted_for[int(strays)]:
                    letters = read_clues(model, desk, games[parent], rows, turn)
                    sort_words(model, desk, games[parent], turn, letters, strays)
                    sorted_for = (True, strays)
                if point < swarm.masses[parent, kind]:
                    count, point = _draw(model, desk, swarm, turn, parent, kind, point, stride, count)
                else:
                    point -= swarm.masses[parent, kind]
    return total, count


@kernel
def grid_chances(
    model: Model, desk: Desk, swarm: Swarm, grids: Grids, answers: Ints, size: int, out: Floats
) -> None:
    """out[answer, grid], following `size` games for each."""
    for row in range(answers.size):
        take_answer(model, desk, answers[row])
        for grid in range(grids.hard.size):
            seed = grids.seeds[grid] + np.uint64(size)
            out[row, grid], _ = follow(model, desk, swarm, grids, grid, size, seed, False)


@kernel
def games_behind(
    model: Model, desk: Desk, swarm: Swarm, grids: Grids, grid: int, answer: int, size: int
) -> int:
    """Leave whole games that give the grid in the swarm, and return how many."""
    take_answer(model, desk, answer)
    return follow(model, desk, swarm, grids, grid, size, grids.seeds[grid], True)[1]
