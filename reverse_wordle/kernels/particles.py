"""The chance of a grid given an answer, summed over the games that could lie behind it.

A particle filter follows a few games row by row. At each row it works out exactly how likely each game is to
give that row, and then draws the next words evenly from those that do. The estimate is unbiased.
"""

from typing import NamedTuple

import numpy as np

from harvest.share import MAX_ROWS
from reverse_wordle.kernels.arrays import Bits, Flags, Floats, Ints
from reverse_wordle.kernels.bits import uniform
from reverse_wordle.kernels.jit import helper, inlined, kernel
from reverse_wordle.kernels.moves import (
    GAME_SIZE,
    HARD_KINDS,
    KIND_AT,
    KINDS,
    OPENING,
    Model,
    Scratch,
    kind_of,
    open_game,
    prepare_turn,
    read_clues,
    sort_words,
    table_of,
    take_answer,
    take_row,
    word_at_weight,
)
from reverse_wordle.kernels.scoring import pattern_of, word_at

FAVOURITES = 8  # words that a player may play out of habit, in each of the first two turns
FIRST_FAVOURITE = KINDS + 1  # in the particles' columns, after the kinds of move and the opening


class Grids(NamedTuple):
    patterns: Ints  # [grid, turn], then -1
    hard: Flags
    seeds: Bits
    favourites: Ints  # [grid, first or second turn, FAVOURITES]
    favour: Floats  # the chance of each being played, whatever the clues
    leanings: Floats  # [grid, kind]
    same_opener: (
        Floats  # the chance that the player just has the opener of a friend, whose equal row is counted
    )


class Particles(NamedTuple):
    """The games being followed. Even and odd turns take turns in the two halves."""

    games: Ints  # [half, game, GAME_SIZE]
    weights: Floats  # [half, game]
    masses: Floats  # [game, kind]: its weight times the chance of giving the row by this kind of move
    giving: Floats  # [game, kind]; in a favourite's column, its kind
    kinds: Floats  # [made or due, kind]: over the turns of the last grid
    due: Floats  # [kind]: in one turn


@inlined
def _add_child(
    particles: Particles, turn: int, count: int, parent: int, word: int, kind: int, weight: float
) -> int:
    half = (turn + 1) % 2
    child = particles.games[half, count]
    for at in range(GAME_SIZE):
        child[at] = particles.games[turn % 2, parent, at]
    child[turn], child[KIND_AT + turn] = word, kind
    particles.weights[half, count] = weight
    return count + 1


@helper
def _draw(
    model: Model,
    scratch: Scratch,
    particles: Particles,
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
    mass, half = particles.masses[parent, kind], (turn + 1) % 2
    block, passed, previous = model.spans[table_of(turn, kind), 0], 0.0, -1
    while point < mass and count < particles.masses.shape[0]:
        target = point / mass * particles.giving[parent, kind]
        word, block, passed = word_at_weight(model, scratch, turn, kind, target, block, passed)
        if word == previous:
            particles.weights[half, count - 1] += stride
        else:
            count = _add_child(particles, turn, count, parent, word, kind, stride)
        previous = word
        point += stride
    return count, point - mass


@helper
def _favourite_masses(
    model: Model, scratch: Scratch, particles: Particles, grids: Grids, grid: int, turn: int, parent: int
) -> float:
    """Fill in a parent's columns for favourites, and return their sum. Only the first two turns have any."""
    total = 0.0
    for place in range(FAVOURITES):
        mass, kind = 0.0, OPENING
        if turn < 2 and grids.favour[grid, turn, place] > 0:
            word = grids.favourites[grid, turn, place]
            if (
                pattern_of(word_at(model.letters, word), word_at(model.letters, scratch.answer[0]))
                == grids.patterns[grid, turn]
            ):
                kind = kind_of(model, scratch, turn, word) if turn else OPENING
                mass = particles.weights[turn % 2, parent] * grids.favour[grid, turn, place] * (kind >= 0)
        (
            particles.masses[parent, FIRST_FAVOURITE + place],
            particles.giving[parent, FIRST_FAVOURITE + place],
        ) = (
            mass,
            kind,
        )
        total += mass
    return total


@helper
def _turn_masses(
    model: Model, scratch: Scratch, particles: Particles, grids: Grids, grid: int, turn: int, parents: int
) -> float:
    """Fill in the masses of every game, and return their sum: the chance of the grid up to this row."""
    patterns, half, freedom = grids.patterns[grid], turn % 2, 1.0
    for place in range(FAVOURITES if turn < 2 else 0):
        freedom -= grids.favour[grid, turn, place]
    take_row(model, scratch, turn, patterns[turn])
    if turn == 0:
        particles.games[0, 0, :], particles.weights[0, 0], particles.masses[0, :] = -1, 1, 0
        particles.giving[0, OPENING] = open_game(model, scratch)
        particles.masses[0, OPENING] = freedom * particles.giving[0, OPENING]
        return float(
            particles.masses[0, OPENING] + _favourite_masses(model, scratch, particles, grids, grid, 0, 0)
        )
    total = 0.0
    particles.due[:] = 0
    for parent in range(parents):
        prepare_turn(model, scratch, particles.games[half, parent], patterns, turn, grids.hard[grid])
        mass = particles.masses[parent, OPENING] = 0.0
        for kind in range(KINDS):
            share = scratch.giving[kind] / scratch.totals[kind] if scratch.giving[kind] > 0 else 0.0
            particles.giving[parent, kind] = scratch.giving[kind]
            particles.masses[parent, kind] = (
                freedom * particles.weights[half, parent] * scratch.chances[kind] * share
            )
            mass += particles.masses[parent, kind]
        for kind in range(KINDS):
            particles.due[kind] += mass * scratch.chances[kind]
        total += mass + _favourite_masses(model, scratch, particles, grids, grid, turn, parent)
    for kind in range(KINDS if total > 0 else 0):
        particles.kinds[1, kind] += particles.due[kind] / total
        for parent in range(parents):
            particles.kinds[0, kind] += particles.masses[parent, kind] / total
    return total


@helper
def _draw_turn(
    model: Model,
    scratch: Scratch,
    particles: Particles,
    grids: Grids,
    grid: int,
    turn: int,
    parents: int,
    point: float,
    stride: float,
) -> int:
    """Draw the next games at even strides along all the masses, and return how many there are."""
    count = 0
    # Backwards, since the scratch still holds the last parent's sets.
    for parent in range(parents - 1, -1, -1):
        game = particles.games[turn % 2, parent]
        sorted_for = (parent == parents - 1, parent == parents - 1)
        for kind in range(FIRST_FAVOURITE + FAVOURITES):
            mass, strays = particles.masses[parent, kind], kind >= HARD_KINDS
            if point >= mass:
                point -= mass
            elif kind < FIRST_FAVOURITE:
                if not sorted_for[int(strays)]:
                    letters = read_clues(model, scratch, game, grids.patterns[grid], turn)
                    sort_words(model, scratch, game, turn, letters, strays)
                    sorted_for = (True, strays)
                count, point = _draw(model, scratch, particles, turn, parent, kind, point, stride, count)
            elif count < particles.masses.shape[0]:
                weight = np.ceil((mass - point) / stride) * stride
                word = grids.favourites[grid, turn, kind - FIRST_FAVOURITE]
                count = _add_child(
                    particles, turn, count, parent, word, int(particles.giving[parent, kind]), weight
                )
                point = max(point + weight - mass, 0)
    return count


@helper
def follow(
    model: Model,
    scratch: Scratch,
    particles: Particles,
    grids: Grids,
    grid: int,
    size: int,
    seed: np.uint64,
    to_the_end: bool,
) -> tuple[float, int]:
    """The grid's chance under the answer in the scratch space, and how many particles are left.

    The last row's words are drawn only `to_the_end`.
    """
    particles.kinds[:] = 0
    for kind in range(KINDS):
        scratch.leanings[kind] = grids.leanings[grid, kind]
    total, count, same_opener = 0.0, 1, 1.0
    for turn in range(MAX_ROWS):
        total = _turn_masses(model, scratch, particles, grids, grid, turn, count)
        if total == 0:
            return 0.0, 0
        if turn == 0:
            same_opener = 1 - grids.same_opener[grid] + grids.same_opener[grid] / total
        is_last = turn == MAX_ROWS - 1 or grids.patterns[grid, turn + 1] < 0
        if to_the_end or not is_last:
            stride = total / size
            count = _draw_turn(
                model, scratch, particles, grids, grid, turn, count, uniform(seed, turn) * stride, stride
            )
        if is_last:
            break
    return total * same_opener, count


@kernel
def grid_chances(
    model: Model, scratch: Scratch, particles: Particles, grids: Grids, answers: Ints, size: int, out: Floats
) -> None:
    """out[answer, grid], following `size` games for each."""
    for number in range(answers.size):
        take_answer(model, scratch, answers[number])
        for grid in range(grids.hard.size):
            seed = grids.seeds[grid] + np.uint64(size)
            out[number, grid], _ = follow(model, scratch, particles, grids, grid, size, seed, False)


@kernel
def games_behind(
    model: Model, scratch: Scratch, particles: Particles, grids: Grids, grid: int, answer: int, size: int
) -> int:
    """Leave whole games that give the grid in the particles, and return how many."""
    take_answer(model, scratch, answer)
    return follow(model, scratch, particles, grids, grid, size, grids.seeds[grid], True)[1]
