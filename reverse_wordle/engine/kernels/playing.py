"""Simulating games with the player model, and describing whole games for the fit."""

import numpy as np

from harvest.share import MAX_ROWS
from reverse_wordle.engine.kernels.arrays import Bits, Flags, Floats, Ints
from reverse_wordle.engine.kernels.bits import BLOCK, uniform
from reverse_wordle.engine.kernels.jit import kernel
from reverse_wordle.engine.kernels.moves import (
    FEATURES,
    KIND_AT,
    KINDS,
    OPENING,
    Model,
    Scratch,
    kind_of,
    members,
    open_game,
    prepare_turn,
    table_of,
    take_row,
    word_at_weight,
)
from reverse_wordle.engine.kernels.scoring import pattern_of, word_at


@kernel
def play_games(
    model: Model, scratch: Scratch, answers: Ints, hard: Flags, seeds: Bits, games: Ints, patterns: Ints
) -> None:
    """Fill `games` and `patterns`, which start as -1, with one game for each answer."""
    for turn in range(MAX_ROWS):
        take_row(model, scratch, turn, -1)
    for number in range(answers.size):
        game, seed = games[number], seeds[number]
        for turn in range(MAX_ROWS):
            if turn == 0:
                kind, weight = OPENING, open_game(model, scratch)
            else:
                prepare_turn(model, scratch, game, patterns[number], turn, hard[number])
                kind, left = 0, uniform(seed, 2 * turn)
                for other in range(KINDS):
                    if left >= 0 and scratch.chances[other] > 0:
                        kind = other
                    left -= scratch.chances[other]
                weight = float(scratch.totals[kind])
            target, first_block = uniform(seed, 2 * turn + 1) * weight, model.spans[table_of(turn, kind), 0]
            word, _, _ = word_at_weight(model, scratch, turn, kind, target, first_block, 0.0)
            game[turn], game[KIND_AT + turn] = word, kind
            patterns[number, turn] = pattern_of(
                word_at(model.letters, word), word_at(model.letters, answers[number])
            )
            if word == answers[number]:
                break


@kernel
def describe_games(
    model: Model,
    scratch: Scratch,
    games: Ints,
    patterns: Ints,
    hard: Flags,
    features: Floats,
    open_kinds: Flags,
) -> None:
    """For each turn but the first, fill in the features, the kinds on offer and (in `games`) the kind made.

    A game is described up to its first move that the model never makes.
    """
    for number in range(hard.size):
        game = games[number]
        game[KIND_AT + 1 :] = -1
        for turn in range(1, MAX_ROWS):
            if patterns[number, turn] < 0:
                break
            prepare_turn(model, scratch, game, patterns[number], turn, hard[number])
            game[KIND_AT + turn] = kind_of(model, scratch, turn, game[turn])
            if game[KIND_AT + turn] < 0:
                break
            for feature in range(FEATURES):
                features[number, turn, feature] = scratch.features[feature]
            for kind in range(KINDS):
                open_kinds[number, turn, kind] = scratch.totals[kind] > 0


@kernel
def add_exposure(
    model: Model, scratch: Scratch, games: Ints, patterns: Ints, hard: Flags, out: Floats
) -> None:
    """Add to out[turn, slot] each word's chance of being played in these games, per unit of its weight."""
    for number in range(hard.size):
        for turn in range(1, MAX_ROWS):
            if patterns[number, turn] < 0:
                break
            prepare_turn(model, scratch, games[number], patterns[number], turn, hard[number])
            for kind in range(KINDS):
                if scratch.chances[kind] < 1e-4:
                    continue
                rate, table = scratch.chances[kind] / scratch.totals[kind], table_of(turn, kind)
                for block in range(model.spans[table, 0], model.spans[table, 1]):
                    bits = members(scratch, kind, block)
                    if bits:
                        slots = out[turn, block * BLOCK :]
                        for at in range(BLOCK):
                            slots[at] += rate if bits >> np.uint64(at) & np.uint64(1) else np.float32(0)
