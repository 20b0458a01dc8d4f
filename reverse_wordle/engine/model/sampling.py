"""The player model's three uses: the chance of grids, finding the games behind one, and playing."""

import zlib
from collections.abc import Sequence
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from harvest.share import MAX_ROWS, WORD_LENGTH, Rows, Share
from reverse_wordle.engine.game.patterns import PATTERN, ROW
from reverse_wordle.engine.kernels.arrays import Bits, Flags, Floats, Ints, Letters
from reverse_wordle.engine.kernels.bits import BLOCK
from reverse_wordle.engine.kernels.jit import in_parallel
from reverse_wordle.engine.kernels.moves import FEATURES, GAME_SIZE, KINDS, TABLES, UNIT, Model, Scratch
from reverse_wordle.engine.kernels.particles import (
    ANY_OPENER,
    COLUMNS,
    FAVOURITES,
    SKILL,
    VOCABULARY,
    Grids,
    Particles,
    games_behind,
    grid_chances,
)
from reverse_wordle.engine.kernels.playing import play_games

Scalar = TypeVar("Scalar", bound=np.generic)

# The heaviest words differ most in weight, so their blocks are left partly empty.
_OPENER_HEAD = np.repeat([1, 4, 16, 32], [32, 16, 16, 8])
_HEAD = np.repeat([8, 16, 32], [4, 6, 8])
_CACHE_LINE = 64
_VECTOR = 16  # blocks; tables are padded to a multiple of this, so that loops have no slow remainder
# Only a move that keeps hard mode's rules can be driven to an obscure word. Other tables drop their tail.
_TAIL_DROPPED = [0.002 if name == "opener" else 0.01 if "stray" in name else 0.0 for name in TABLES]


def _slots(weights: Floats, head: Ints, tail_dropped: float) -> Ints:
    """One table's words, heaviest first, with -1 in empty slots. Shape: [block, place in it]."""
    order = np.argsort(-weights, kind="stable")
    if tail_dropped:
        heavier = np.cumsum(weights[order]) - weights[order]
        lightest = weights[order][heavier < (1 - tail_dropped) * weights.sum()][-1]
        order = order[weights[order] >= lightest]
    sizes = np.concatenate([head, np.full(len(order) // BLOCK + 1, BLOCK)])
    blocks = int(np.searchsorted(np.cumsum(sizes), len(order))) + 1
    slots = np.full((-(-blocks // _VECTOR) * _VECTOR, BLOCK), -1, np.int32)
    places = np.flatnonzero(np.arange(BLOCK) < sizes[:blocks, None])[: len(order)]
    slots.flat[places] = order
    return slots


def _aligned(array: NDArray[Scalar]) -> NDArray[Scalar]:
    """A copy that starts on a cache line. A vector load that straddles two lines takes twice as long."""
    space = np.empty(array.nbytes + _CACHE_LINE, np.uint8)
    copy = space[-space.ctypes.data % _CACHE_LINE :][: array.nbytes].view(array.dtype).reshape(array.shape)
    copy[...] = array
    return copy


def _packed(flags: Flags) -> Bits:
    return np.packbits(flags, axis=-1, bitorder="little").view(np.uint64)


def _letter_sets(slot_letters: Letters, alphabet: int) -> Bits:
    sets = np.empty((alphabet, 2 * WORD_LENGTH + 1, slot_letters.shape[1] // BLOCK), np.uint64)
    for letter in range(alphabet):
        sets[letter, :WORD_LENGTH] = _packed(slot_letters == letter)
    sets[:, WORD_LENGTH:] = 0
    for place in range(WORD_LENGTH):
        sets[:, WORD_LENGTH + 1 :] |= sets[:, WORD_LENGTH:-1] & sets[:, place, None]
        sets[:, WORD_LENGTH] |= sets[:, place]
    return sets


def build_model(letters: Letters, weights: Floats, hidden_layer: Floats, output_layer: Floats) -> Model:
    """The player model in the form that the kernels read. `weights` has shape [table, word]."""
    tables = [
        _slots(of_table, _OPENER_HEAD if name == "opener" else _HEAD, tail)
        for name, of_table, tail in zip(TABLES, weights, _TAIL_DROPPED, strict=True)
    ]
    ends = np.cumsum([len(table) for table in tables])
    starts = np.concatenate([[0], ends[:-1]])
    word_slots = np.full(weights.shape, -1, np.int32)
    block_weights = []
    for number, table in enumerate(tables):
        filled = table >= 0
        word_slots[number, table[filled]] = np.flatnonzero(filled) + starts[number] * BLOCK
        sums = (weights[number][table] * filled).sum(axis=1)
        block_weights.append(np.rint(sums / sums.sum() / filled.sum(axis=1).clip(1) / UNIT).clip(1))
    slot_words = np.concatenate(tables).ravel()
    slot_letters = letters.take(slot_words, axis=1)
    return Model(
        letters=letters,
        slot_letters=_aligned(slot_letters),
        slot_words=slot_words,
        word_slots=word_slots,
        spans=np.stack([starts, ends], axis=1),
        weights=_aligned(np.concatenate(block_weights).astype(np.uint32)),
        filled=_aligned(_packed(slot_words >= 0)),
        letter_sets=_aligned(_letter_sets(slot_letters, int(letters.max()) + 1)),
        hidden_layer=np.array(hidden_layer, np.float32, order="C"),
        output_layer=np.array(output_layer.T, np.float32, order="C"),
    )


def new_scratch(model: Model) -> Scratch:
    return Scratch(
        answer=np.zeros(1, np.int64),
        patterns=_aligned(np.zeros(len(model.slot_words), np.uint8)),
        sets=_aligned(np.zeros((8, len(model.filled)), np.uint64)),
        greens=np.zeros(WORD_LENGTH, np.int64),
        tried=np.zeros((MAX_ROWS * WORD_LENGTH, 4), np.int64),
        features=np.zeros(FEATURES, np.float32),
        units=np.zeros(model.hidden_layer.shape[1], np.float32),
        totals=np.zeros(KINDS, np.float32),
        giving=np.zeros(KINDS, np.float32),
        chances=np.zeros(KINDS, np.float32),
        leanings=np.zeros(KINDS, np.float32),
    )


def new_particles(size: int) -> Particles:
    return Particles(
        games=np.empty((2, size, GAME_SIZE), np.int32),
        weights=np.empty((2, size)),
        masses=np.empty((size, COLUMNS)),
        giving=np.empty((size, COLUMNS)),
        kinds=np.zeros((2, MAX_ROWS, SKILL + 1)),
        expected=np.zeros(KINDS),
        totals=np.zeros(KINDS),
    )


def patterns_of(grids: Sequence[Rows]) -> Ints:
    padded = [[*map(PATTERN.__getitem__, rows), *[-1] * (MAX_ROWS - len(rows))] for rows in grids]
    return np.array(padded, np.int32).reshape(-1, MAX_ROWS)


def rows_of(numbers: Ints) -> Rows:
    return tuple(ROW[pattern] for pattern in numbers if pattern >= 0)


def as_grids(shares: Sequence[Share]) -> Grids:
    """The shares as arrays. Each grid seeds its own draws, so other grids never change its estimate."""
    seeds = [zlib.crc32("".join(share.rows).encode()) << 20 for share in shares]
    return Grids(
        patterns=patterns_of([share.rows for share in shares]),
        hard=np.array([share.hard for share in shares], bool),
        seeds=np.array(seeds, np.uint64),
        has_habits=np.zeros(len(shares), bool),
        favourites=np.zeros((len(shares), 2, FAVOURITES), np.int32),
        favour=np.zeros((len(shares), 2, FAVOURITES)),
        after=np.full((len(shares), FAVOURITES), ANY_OPENER, np.int32),
        vocabulary=np.zeros((len(shares), VOCABULARY), np.int32),
        boosts=np.zeros((len(shares), VOCABULARY)),
        leanings=np.zeros((len(shares), MAX_ROWS, SKILL + 1)),
        same_opener=np.zeros(len(shares)),
    )


def some_grids(grids: Grids, which: slice | Ints | Flags) -> Grids:
    return Grids._make(column[which] for column in grids)


def chances(model: Model, grids: Grids, answers: Ints, size: int) -> Floats:
    """P(grid | answer), estimated with `size` particles each. Shape: [answer, grid]."""
    answers = np.ascontiguousarray(answers, np.int64)
    out = np.empty((len(answers), len(grids.hard)))

    def work(start: int, stop: int) -> None:
        part = slice(start, stop)
        grid_chances(model, new_scratch(model), new_particles(size), grids, answers[part], size, out[part])

    in_parallel(work, len(answers), grain=1 + 200 // (size * len(grids.hard) + 10))
    return out


class LikelyGames(NamedTuple):
    games: Ints  # games that give the grid; empty if the model finds none
    probabilities: Floats
    observed: Floats  # counts of each kind of move and, last, of wins; shape: [turn, kind]
    expected: Floats  # the counts that the model expected, in the same shape
    leanings: Floats  # with which it did so


def likely_games(model: Model, grids: Grids, grid: int, answer: int, size: int) -> LikelyGames:
    particles = new_particles(size)
    count = games_behind(model, new_scratch(model), particles, grids, grid, int(answer), size)
    half = np.count_nonzero(grids.patterns[grid] >= 0) % 2
    weights = particles.weights[half, :count]
    observed, expected = particles.kinds
    return LikelyGames(
        particles.games[half, :count], weights / weights.sum(), observed, expected, grids.leanings[grid]
    )


def played_games(
    model: Model, answers: Ints, hard: Flags, random: "np.random.Generator"
) -> tuple[Ints, Ints]:
    """A simulated game for each answer: its words and moves, and its rows."""
    answers = np.ascontiguousarray(answers, np.int64)
    seeds = random.integers(2**63, size=len(answers), dtype=np.uint64)
    games = np.full((len(answers), GAME_SIZE), -1, np.int32)
    rows = np.full((len(answers), MAX_ROWS), -1, np.int32)

    def work(start: int, stop: int) -> None:
        part = slice(start, stop)
        play_games(model, new_scratch(model), answers[part], hard[part], seeds[part], games[part], rows[part])

    in_parallel(work, len(answers), grain=200)
    return games, rows
