"""The likelihood of a grid given an answer, summed over the games that could have given it.

A particle filter follows a few games row by row. At each row it works out exactly how likely each game is to
give that row, and then draws the next words from those that do, by systematic resampling. It is unbiased.
"""

from typing import NamedTuple

import numpy as np

from harvest.share import MAX_ROWS, WORD_LENGTH
from reverse_wordle.engine.kernels.arrays import Bits, Flags, Floats, Ints
from reverse_wordle.engine.kernels.bits import BLOCK, uniform
from reverse_wordle.engine.kernels.jit import helper, inlined, kernel
from reverse_wordle.engine.kernels.moves import (
    GAME_SIZE,
    HARD_KINDS,
    KIND_AT,
    KINDS,
    OPENING,
    UNIT,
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
from reverse_wordle.engine.kernels.scoring import pattern_of, word_at

FAVOURITES = 12  # words that a player may play out of habit, in each of the first two turns
VOCABULARY = 24  # words that they think of more readily than others do, in any later turn
# The particles' columns: the kinds of move, the opening, the favourites and the vocabulary.
_FIRST_FAVOURITE = KINDS + 1
_FIRST_OWN_WORD = _FIRST_FAVOURITE + FAVOURITES
COLUMNS = _FIRST_OWN_WORD + VOCABULARY
SKILL = KINDS  # the index of skill among the leanings, after the kinds of move
ANY_OPENER = -1
_WON = 3**WORD_LENGTH - 1


class Grids(NamedTuple):
    patterns: Ints  # [grid, turn], padded with -1
    hard: Flags
    seeds: Bits
    has_habits: Flags  # if not, the favourites and the vocabulary are not read
    favourites: Ints  # [grid, first or second turn, FAVOURITES]
    favour: Floats  # the chance that each favourite is played, whatever the clues
    after: Ints  # [grid, FAVOURITES]: the opener that a second word follows, or ANY_OPENER
    vocabulary: Ints  # [grid, VOCABULARY]
    boosts: Floats  # how many times its usual weight is added to each; those in use come first
    leanings: Floats  # [grid, turn, kind and then SKILL]: added to log odds, and to the answer's log weight
    same_opener: Floats  # the chance of sharing the opener of a friend whose equal first row already counts


class Particles(NamedTuple):
    """The games that the filter follows. Even and odd turns use the two halves alternately."""

    games: Ints  # [half, game, GAME_SIZE]
    weights: Floats  # [half, game]
    masses: Floats  # [game, column]: its weight times the chance of giving the row in this way
    giving: Floats  # [game, column]: the weight of a kind's words that give the row, or a single word's kind
    kinds: Floats  # [observed or expected, turn, kind and then wins]: the counts for the latest grid
    expected: Floats  # [kind]: the expected counts in the current turn
    totals: Floats  # [kind]: the weight of its words, for this player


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

    Returns the new number of games, and how far the next point lies beyond this kind's mass.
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


@inlined
def _gives(model: Model, scratch: Scratch, word: int, pattern: int) -> bool:
    return bool(
        pattern_of(word_at(model.letters, word), word_at(model.letters, scratch.answer[0])) == pattern
    )


@inlined
def _word_weight(model: Model, turn: int, kind: int, word: int) -> float:
    return float(model.weights[model.word_slots[table_of(turn, kind), word] // BLOCK]) * UNIT


@helper
def _own_masses(
    model: Model, scratch: Scratch, particles: Particles, grids: Grids, grid: int, turn: int, parent: int
) -> float:
    """Fill in a parent's columns for single words, and add the vocabulary's weight to the kinds' totals.

    Returns the chance that no favourite is played.
    """
    masses, kinds, pattern = particles.masses[parent], particles.giving[parent], grids.patterns[grid, turn]
    weight, opener, freedom = particles.weights[turn % 2, parent], particles.games[turn % 2, parent, 0], 1.0
    for column in range(_FIRST_FAVOURITE, COLUMNS):
        masses[column] = 0
    for place in range(FAVOURITES if turn < 2 else 0):
        word, favour, after = (
            grids.favourites[grid, turn, place],
            grids.favour[grid, turn, place],
            grids.after[grid, place],
        )
        if favour > 0 and (turn == 0 or (after == ANY_OPENER) | (after == opener)):
            freedom -= favour
            if _gives(model, scratch, word, pattern):
                kind = kind_of(model, scratch, turn, word) if turn else OPENING
                masses[_FIRST_FAVOURITE + place], kinds[_FIRST_FAVOURITE + place] = (
                    weight * favour * (kind >= 0),
                    kind,
                )
    for place in range(VOCABULARY if turn else 0):
        if grids.boosts[grid, place] <= 0:
            break
        word = grids.vocabulary[grid, place]
        kind = kind_of(model, scratch, turn, word)
        if kind >= 0:
            extra = grids.boosts[grid, place] * _word_weight(model, turn, kind, word)
            particles.totals[kind] += extra
            masses[_FIRST_OWN_WORD + place] = extra * _gives(model, scratch, word, pattern)
            kinds[_FIRST_OWN_WORD + place] = kind
    for column in range(_FIRST_OWN_WORD, COLUMNS):
        if masses[column] > 0:
            kind = int(kinds[column])
            masses[column] *= freedom * weight * scratch.chances[kind] / particles.totals[kind]
    return freedom


@inlined
def _columns(grids: Grids, grid: int) -> int:
    return COLUMNS if grids.has_habits[grid] else _FIRST_FAVOURITE


@helper
def _turn_masses(
    model: Model, scratch: Scratch, particles: Particles, grids: Grids, grid: int, turn: int, parents: int
) -> float:
    """Fill in the masses of every game, and return their sum: the chance of the grid up to this row."""
    patterns, half, masses = grids.patterns[grid], turn % 2, particles.masses
    take_row(model, scratch, turn, patterns[turn])
    for kind in range(KINDS):
        scratch.leanings[kind] = grids.leanings[grid, turn, kind]
    if turn == 0:
        particles.games[0, 0, :], particles.weights[0, 0], masses[0, :] = -1, 1, 0
        particles.giving[0, OPENING] = open_game(model, scratch)
    # The answer fits every clue, so it is of the first kind, and skill adds to that kind's weight.
    answer = _word_weight(model, max(turn, 1), 0, scratch.answer[0])
    skill = answer * (np.exp(grids.leanings[grid, turn, SKILL]) - 1)
    total = wins = before = 0.0
    particles.expected[:] = 0
    for parent in range(parents):
        if turn:
            prepare_turn(model, scratch, particles.games[half, parent], patterns, turn, grids.hard[grid])
        for kind in range(KINDS):
            particles.totals[kind] = scratch.totals[kind] + skill * (kind == 0)
        weight = free = particles.weights[half, parent]
        if grids.has_habits[grid]:
            free *= _own_masses(model, scratch, particles, grids, grid, turn, parent)
        masses[parent, OPENING] = 0 if turn else free * particles.giving[0, OPENING]
        mass = 0.0
        for kind in range(KINDS if turn else 0):
            giving = scratch.giving[kind] + skill * (kind == 0 and patterns[turn] == _WON)
            particles.giving[parent, kind] = scratch.giving[kind]
            masses[parent, kind] = (
                free * scratch.chances[kind] * giving / particles.totals[kind] if giving > 0 else 0
            )
            mass += masses[parent, kind]
        for kind in range(KINDS if turn else 0):
            particles.expected[kind] += mass * scratch.chances[kind]
        wins += free * scratch.chances[0] * (answer + skill) / particles.totals[0] if turn else 0
        before += weight
        for column in range(_columns(grids, grid)):
            total += masses[parent, column]
    if turn and total > 0:
        particles.kinds[0, turn, SKILL] += patterns[turn] == _WON
        particles.kinds[1, turn, SKILL] += wins / before
        for kind in range(KINDS):
            particles.kinds[1, turn, kind] += particles.expected[kind] / total
            for parent in range(parents):
                particles.kinds[0, turn, kind] += masses[parent, kind] / total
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
    """Resample: draw the next games at even strides along all the masses, and return how many there are."""
    count = 0
    # Backwards, since the scratch still holds the last parent's sets.
    for parent in range(parents - 1, -1, -1):
        game = particles.games[turn % 2, parent]
        sorted_for = (parent == parents - 1, parent == parents - 1)
        for kind in range(_columns(grids, grid)):
            mass, strays = particles.masses[parent, kind], kind >= HARD_KINDS
            if point >= mass:
                point -= mass
            elif kind < _FIRST_FAVOURITE:
                if not sorted_for[int(strays)]:
                    letters = read_clues(model, scratch, game, grids.patterns[grid], turn)
                    sort_words(model, scratch, game, turn, letters, strays)
                    sorted_for = (True, strays)
                count, point = _draw(model, scratch, particles, turn, parent, kind, point, stride, count)
            elif count < particles.masses.shape[0]:
                weight = np.ceil((mass - point) / stride) * stride
                if kind < _FIRST_OWN_WORD:
                    word = grids.favourites[grid, turn, kind - _FIRST_FAVOURITE]
                else:
                    word = grids.vocabulary[grid, kind - _FIRST_OWN_WORD]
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
    """Run the filter. Returns P(grid | the answer in the scratch space) and the number of particles left.

    The last row's words are drawn only if `to_the_end` is set.
    """
    particles.kinds[:] = 0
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
    """Fill out[answer, grid] with P(grid | answer), estimated with `size` particles each."""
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
