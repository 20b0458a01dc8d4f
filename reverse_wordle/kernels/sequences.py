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
    kind_of,
    open_game,
    read_clues,
    sort_words,
    survey,
    table_of,
    take_answer,
    take_row,
    word_at_weight,
)
from reverse_wordle.kernels.scoring import pattern_of, word_at

FAVOURITES = 8  # words that a player may play out of habit, in each of the first two turns
FIRST_FAVOURITE = KINDS + 1  # in a swarm's columns, after the kinds of move and the opening


class Grids(NamedTuple):
    rows: Ints  # [grid, turn]: patterns, then -1
    hard: Flags
    seeds: Bits
    favourites: Ints  # [grid, first or second turn, FAVOURITES]
    favour: Floats  # the chance of each being played, whatever the clues
    leanings: Floats  # [grid, kind]
    echo: Floats  # the chance that the player just has the opener of a friend, whose equal row is counted


class Swarm(NamedTuple):
    """The games being followed. Even and odd turns take turns in the two halves."""

    games: Ints  # [half, game, GAME_SIZE]
    weights: Floats  # [half, game]
    masses: Floats  # [game, kind]: its weight times the chance of giving the row by this kind of move
    giving: Floats  # [game, kind]; in a favourite's column, its kind
    moves: Floats  # [made or due, kind]: over the turns of the last grid
    due: Floats  # [kind]: in one turn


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
def _weigh_favourites(
    model: Model, desk: Desk, swarm: Swarm, grids: Grids, grid: int, turn: int, parent: int
) -> float:
    """Fill in a parent's columns for favourites, and return their sum. Only the first two turns have any."""
    total = 0.0
    for place in range(FAVOURITES):
        mass, kind = 0.0, OPENING
        if turn < 2 and grids.favour[grid, turn, place] > 0:
            word = grids.favourites[grid, turn, place]
            if (
                pattern_of(word_at(model.letters, word), word_at(model.letters, desk.answer[0]))
                == grids.rows[grid, turn]
            ):
                kind = kind_of(model, desk, turn, word) if turn else OPENING
                mass = swarm.weights[turn % 2, parent] * grids.favour[grid, turn, place] * (kind >= 0)
        swarm.masses[parent, FIRST_FAVOURITE + place], swarm.giving[parent, FIRST_FAVOURITE + place] = (
            mass,
            kind,
        )
        total += mass
    return total


@helper
def _weigh_turn(
    model: Model, desk: Desk, swarm: Swarm, grids: Grids, grid: int, turn: int, parents: int
) -> float:
    """Fill in the masses of every game, and return their sum: the chance of the grid up to this row."""
    rows, half, freedom = grids.rows[grid], turn % 2, 1.0
    for place in range(FAVOURITES if turn < 2 else 0):
        freedom -= grids.favour[grid, turn, place]
    take_row(model, desk, turn, rows[turn])
    if turn == 0:
        swarm.games[0, 0, :], swarm.weights[0, 0], swarm.masses[0, :] = -1, 1, 0
        swarm.giving[0, OPENING] = open_game(model, desk)
        swarm.masses[0, OPENING] = freedom * swarm.giving[0, OPENING]
        return float(swarm.masses[0, OPENING] + _weigh_favourites(model, desk, swarm, grids, grid, 0, 0))
    total = 0.0
    swarm.due[:] = 0
    for parent in range(parents):
        survey(model, desk, swarm.games[half, parent], rows, turn, grids.hard[grid])
        mass = swarm.masses[parent, OPENING] = 0.0
        for kind in range(KINDS):
            share = desk.giving[kind] / desk.totals[kind] if desk.giving[kind] > 0 else 0.0
            swarm.giving[parent, kind] = desk.giving[kind]
            swarm.masses[parent, kind] = freedom * swarm.weights[half, parent] * desk.chances[kind] * share
            mass += swarm.masses[parent, kind]
        for kind in range(KINDS):
            swarm.due[kind] += mass * desk.chances[kind]
        total += mass + _weigh_favourites(model, desk, swarm, grids, grid, turn, parent)
    for kind in range(KINDS if total > 0 else 0):
        swarm.moves[1, kind] += swarm.due[kind] / total
        for parent in range(parents):
            swarm.moves[0, kind] += swarm.masses[parent, kind] / total
    return total


@helper
def _draw_turn(
    model: Model,
    desk: Desk,
    swarm: Swarm,
    grids: Grids,
    grid: int,
    turn: int,
    parents: int,
    point: float,
    stride: float,
) -> int:
    """Draw the next games at even strides along all the masses, and return how many there are."""
    count = 0
    # Backwards, since the desk still holds the last parent's sets.
    for parent in range(parents - 1, -1, -1):
        game = swarm.games[turn % 2, parent]
        sorted_for = (parent == parents - 1, parent == parents - 1)
        for kind in range(FIRST_FAVOURITE + FAVOURITES):
            mass, strays = swarm.masses[parent, kind], kind >= HARD_KINDS
            if point >= mass:
                point -= mass
            elif kind < FIRST_FAVOURITE:
                if not sorted_for[int(strays)]:
                    letters = read_clues(model, desk, game, grids.rows[grid], turn)
                    sort_words(model, desk, game, turn, letters, strays)
                    sorted_for = (True, strays)
                count, point = _draw(model, desk, swarm, turn, parent, kind, point, stride, count)
            elif count < swarm.masses.shape[0]:
                weight = np.ceil((mass - point) / stride) * stride
                word = grids.favourites[grid, turn, kind - FIRST_FAVOURITE]
                count = _add_child(swarm, turn, count, parent, word, int(swarm.giving[parent, kind]), weight)
                point = max(point + weight - mass, 0)
    return count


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
    swarm.moves[:] = 0
    for kind in range(KINDS):
        desk.leanings[kind] = grids.leanings[grid, kind]
    total, count, echo = 0.0, 1, 1.0
    for turn in range(6):
        total = _weigh_turn(model, desk, swarm, grids, grid, turn, count)
        if total == 0:
            return 0.0, 0
        if turn == 0:
            echo = 1 - grids.echo[grid] + grids.echo[grid] / total
        is_last = turn == 5 or grids.rows[grid, turn + 1] < 0
        if to_the_end or not is_last:
            stride = total / size
            count = _draw_turn(
                model, desk, swarm, grids, grid, turn, count, uniform(seed, turn) * stride, stride
            )
        if is_last:
            break
    return total * echo, count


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
