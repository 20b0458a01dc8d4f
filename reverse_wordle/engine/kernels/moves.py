"""One turn of a modelled player: which kind of move they make, and with which word.

The clues so far sort every word into one kind of move. A small classifier weighs the kinds, and within a kind
a word is as likely as its weight. Words lie in tables sorted by weight, 64 to a block that shares one
weight, so that the weight of any set of words is a sum of bit counts.

Weights are whole numbers, and other sums keep their order. Rounding that differed between processors would
now and then draw another word, and the same grids would get other probabilities on a phone than on a laptop.
"""

from typing import NamedTuple

import numpy as np

from harvest.share import MAX_ROWS, WORD_LENGTH
from reverse_wordle.engine.kernels.arrays import Bits, Floats, Ints, Letters, Patterns, Weights
from reverse_wordle.engine.kernels.bits import BLOCK, bit, equal_bits, nth_bit, popcount
from reverse_wordle.engine.kernels.jit import INTERPRETED, helper, inlined
from reverse_wordle.engine.kernels.scoring import score_guesses, word_at

UNIT = 2.0**-31  # what a weight of 1 stands for; a table's total then fits in 32 bits

# Sets of words that the clues define; the first index of `Scratch.sets`.
UNUSED, GREENS, FOUND, MISPLACED, GREY, TWO_GREYS, ANY_FOUND, GIVES_ROW = range(8)
NOT = 8

# A kind of move is the intersection of four sets. The first five keep hard mode's rules, and for them GREENS
# also means that every found letter is used.
_KIND_SETS = {
    "fits every clue": (GREENS, NOT + MISPLACED, NOT + GREY, UNUSED),
    "repeats a yellow's place": (GREENS, MISPLACED, NOT + GREY, UNUSED),
    "reuses a grey": (GREENS, NOT + MISPLACED, GREY, NOT + TWO_GREYS),
    "does both": (GREENS, MISPLACED, GREY, NOT + TWO_GREYS),
    "reuses several greys": (GREENS, TWO_GREYS, UNUSED, UNUSED),
    "only fresh letters": (NOT + FOUND, NOT + GREY, NOT + ANY_FOUND, UNUSED),
    "drops a yellow": (GREENS, NOT + FOUND, NOT + GREY, ANY_FOUND),
    "moves a green": (NOT + GREENS, FOUND, NOT + GREY, UNUSED),
    "probes with some found letters": (NOT + GREENS, NOT + FOUND, NOT + GREY, ANY_FOUND),
    "drops a yellow and reuses a grey": (GREENS, NOT + FOUND, GREY, UNUSED),
    "probes with a grey": (NOT + GREENS, GREY, NOT + TWO_GREYS, UNUSED),
    "ignores the clues": (NOT + GREENS, TWO_GREYS, UNUSED, UNUSED),
}
KINDS = len(_KIND_SETS)
HARD_KINDS = 5
FRESH = 5
OPENING = KINDS  # stands for the kind of a first guess
KIND_NAMES = (*_KIND_SETS, "opens")
_OPERANDS = np.array([*_KIND_SETS.values(), (UNUSED,) * 4])

TABLES = ("opener", "second", "second stray", "third", "later stray", "later")
# For each turn, the table for moves that keep hard mode's rules, and that for moves that break them (stray).
TABLE_OF_TURN = np.array([(0, 0), (1, 2), (3, 4), (5, 4), (5, 4), (5, 4)])

# A game is an array: its six words, then the kind of each move.
KIND_AT, GAME_SIZE = MAX_ROWS, 2 * MAX_ROWS

# The classifier's inputs: the weight of each kind, the last move's kind, the turn, and then these.
_LAST_KIND, _TURN = KINDS, 2 * KINDS
IS_HARD, _GREEN_COUNT, _YELLOW_COUNT, _TRIED, _STRAYS, _SLIPS, _STALLED, _FOUR_GREENS = range(
    _TURN + MAX_ROWS - 1, _TURN + MAX_ROWS + 7
)
FEATURES = _FOUR_GREENS + 1
_PLACE_VALUES = 3 ** np.arange(WORD_LENGTH)[::-1]


class Model(NamedTuple):
    """The player model as arrays. The comments give their shapes."""

    letters: Letters  # [place, word]
    slot_letters: Letters  # [place, slot]: all the tables end to end
    slot_words: Ints  # [slot], -1 where a block is not full
    word_slots: Ints  # [table, word], -1 where a table leaves a rare word out
    spans: Ints  # [table]: its first block, and one past its last
    weights: Weights  # [block]: the weight of each of its words, in units; a table's words sum to 1
    filled: Bits  # [block]
    letter_sets: Bits  # [letter, has it in each place and then at least 1, 2... times, block]
    hidden_layer: Floats  # [feature and then bias, unit]
    output_layer: Floats  # [unit and then bias, kind]


class Scratch(NamedTuple):
    """One thread's scratch space."""

    answer: Ints  # one number: the answer being evaluated
    patterns: Patterns  # [slot]: each word's pattern against that answer
    sets: Bits  # [set, block]
    greens: Ints  # [place]: the letter, or -1
    tried: Ints  # [letter tried]: the letter, its least count, whether that is exact, its wrong places
    features: Floats
    units: Floats
    totals: Floats  # [kind]: the weight of its words
    giving: Floats  # [kind]: the weight of its words that give the row
    chances: Floats  # [kind]
    leanings: Floats  # [kind]: this player's own addition to its log odds


@helper
def take_answer(model: Model, scratch: Scratch, answer: int) -> None:
    scratch.answer[0] = answer
    score_guesses(model.slot_letters, 0, word_at(model.letters, answer), scratch.patterns)


@helper
def take_row(model: Model, scratch: Scratch, turn: int, pattern: int) -> None:
    """Find the words that give this row; any word if `pattern` is -1."""
    for table in TABLE_OF_TURN[turn]:
        for block in range(model.spans[table, 0], model.spans[table, 1]):
            scratch.sets[GIVES_ROW, block] = (
                model.filled[block] if pattern < 0 else equal_bits(scratch.patterns, block, np.uint8(pattern))
            )


@inlined
def _mark(pattern: int, place: int) -> int:
    return int(pattern // _PLACE_VALUES[place] % 3)


@helper
def read_clues(model: Model, scratch: Scratch, game: Ints, patterns: Ints, turn: int) -> int:
    """Fill in `greens` and `tried` from the turns before this one. Returns the number of letters tried."""
    scratch.greens[:] = -1
    tried = scratch.tried
    count = 0
    for past in range(turn):
        word = word_at(model.letters, game[past])
        pattern = patterns[past]
        marks = (
            _mark(pattern, 0),
            _mark(pattern, 1),
            _mark(pattern, 2),
            _mark(pattern, 3),
            _mark(pattern, 4),
        )
        for place in range(WORD_LENGTH):
            letter = word[place]
            entry = 0
            while entry < count and tried[entry, 0] != letter:
                entry += 1
            if entry == count:
                tried[entry, 0], tried[entry, 1], tried[entry, 2], tried[entry, 3] = letter, 0, 0, 0
                count += 1
            shown = 0
            for other in range(WORD_LENGTH):
                shown += (word[other] == letter) & (marks[other] > 0)
            tried[entry, 1] = max(tried[entry, 1], shown)
            tried[entry, 2] |= marks[place] == 0
            if marks[place] == 2:
                scratch.greens[place] = letter
            elif shown:
                tried[entry, 3] |= 1 << place
    return count


@inlined
def _intersect(target: Bits, other: Bits) -> None:
    for block in range(target.size):
        target[block] &= other[block]


@inlined
def _unite(target: Bits, other: Bits) -> None:
    for block in range(target.size):
        target[block] |= other[block]


@inlined
def _copy(target: Bits, other: Bits) -> None:
    for block in range(target.size):
        target[block] = other[block]


@helper
def sort_words(model: Model, scratch: Scratch, game: Ints, turn: int, letters: int, strays: bool) -> None:
    """Build the sets that the clues define, in the table for moves that stray or for those that do not."""
    table = TABLE_OF_TURN[turn, int(strays)]
    start, stop = model.spans[table, 0], model.spans[table, 1]
    sets, letter_sets, filled = scratch.sets, model.letter_sets, model.filled[start:stop]
    greens, grey, two_greys = sets[GREENS, start:stop], sets[GREY, start:stop], sets[TWO_GREYS, start:stop]
    found = sets[FOUND if strays else GREENS, start:stop]
    touched = sets[ANY_FOUND if strays else MISPLACED, start:stop]
    _copy(sets[UNUSED, start:stop], filled)
    _copy(greens, filled)
    _copy(found, filled)
    for block in range(filled.size):
        grey[block] = two_greys[block] = touched[block] = 0
    for past in range(turn):
        slot = model.word_slots[table, game[past]]
        if slot >= 0:
            sets[UNUSED, slot // BLOCK] &= ~bit(slot)
    for place in range(WORD_LENGTH):
        if scratch.greens[place] >= 0:
            _intersect(greens, letter_sets[scratch.greens[place], place, start:stop])
    for entry in range(letters):
        letter, least, wrong_places = (
            scratch.tried[entry, 0],
            scratch.tried[entry, 1],
            scratch.tried[entry, 3],
        )
        if scratch.tried[entry, 2]:
            too_many = letter_sets[letter, WORD_LENGTH + least, start:stop]
            for block in range(too_many.size):
                two_greys[block] |= grey[block] & too_many[block]
                grey[block] |= too_many[block]
        if least:
            _intersect(found, letter_sets[letter, WORD_LENGTH + least - 1, start:stop])
            if strays:
                _unite(touched, letter_sets[letter, WORD_LENGTH, start:stop])
            else:
                for place in range(WORD_LENGTH):
                    if wrong_places >> place & 1:
                        _unite(touched, letter_sets[letter, place, start:stop])


@inlined
def _flip(kind: int, operand: int) -> np.uint64:
    return ~np.uint64(0) if _OPERANDS[kind, operand] >= NOT else np.uint64(0)


@inlined
def table_of(turn: int, kind: int) -> int:
    return int(TABLE_OF_TURN[turn, int(kind >= HARD_KINDS)])


@inlined
def members(scratch: Scratch, kind: int, block: int) -> np.uint64:
    """The words of a block that are this kind of move."""
    at = np.uint64(block)  # unsigned, or numba's check for a negative index keeps loops from vectorising
    bits = scratch.sets[UNUSED, at]
    bits &= scratch.sets[_OPERANDS[kind, 0] % NOT, at] ^ _flip(kind, 0)
    bits &= scratch.sets[_OPERANDS[kind, 1] % NOT, at] ^ _flip(kind, 1)
    bits &= scratch.sets[_OPERANDS[kind, 2] % NOT, at] ^ _flip(kind, 2)
    bits &= scratch.sets[_OPERANDS[kind, 3] % NOT, at] ^ _flip(kind, 3)
    return np.uint64(bits)


@helper
def _kind_weight(model: Model, scratch: Scratch, turn: int, kind: int) -> tuple[float, float]:
    """The weight of this kind's words, and of those among them that give the row."""
    table = table_of(turn, kind)
    if INTERPRETED:
        blocks = np.arange(*model.spans[table])
        found, weights = members(scratch, kind, blocks), model.weights[blocks]  # type: ignore[arg-type]
        gives_row = found & scratch.sets[GIVES_ROW, blocks]
        return np.bitwise_count(found) @ weights * UNIT, np.bitwise_count(gives_row) @ weights * UNIT
    total = giving = np.uint32(0)
    for block in range(model.spans[table, 0], model.spans[table, 1]):
        bits, weight = members(scratch, kind, block), model.weights[np.uint64(block)]
        total = np.uint32(total + np.uint32(popcount(bits)) * weight)
        bits &= scratch.sets[GIVES_ROW, np.uint64(block)]
        giving = np.uint32(giving + np.uint32(popcount(bits)) * weight)
    return float(total) * UNIT, float(giving) * UNIT


@helper
def _describe(scratch: Scratch, game: Ints, patterns: Ints, turn: int, letters: int, hard: bool) -> None:
    features = scratch.features
    features[:] = 0
    for kind in range(KINDS):
        features[kind] = np.log(scratch.totals[kind] + np.float32(1e-7)) / 4 + 2
    greens = found = strays = slips = 0
    for place in range(WORD_LENGTH):
        greens += scratch.greens[place] >= 0
    for entry in range(letters):
        found += scratch.tried[entry, 1]
    for past in range(1, turn):
        strays += game[KIND_AT + past] >= HARD_KINDS
        slips += 0 < game[KIND_AT + past] < HARD_KINDS
    if turn > 1:
        features[_LAST_KIND + game[KIND_AT + turn - 1]] = 1
        features[_STALLED] = patterns[turn - 1] == patterns[turn - 2]
    features[_TURN + turn - 1] = 1
    features[IS_HARD] = hard
    features[_GREEN_COUNT], features[_YELLOW_COUNT] = greens / 2, (found - greens) / 2
    features[_FOUR_GREENS], features[_TRIED] = greens == WORD_LENGTH - 1, letters / 10
    features[_STRAYS], features[_SLIPS] = strays, slips


@helper
def _choose(model: Model, scratch: Scratch) -> None:
    """Run the classifier on the features, and fill in the chance of each kind of move that has any words."""
    units, chances = scratch.units, scratch.chances
    for unit in range(units.size):
        units[unit] = model.hidden_layer[FEATURES, unit]
    for feature in range(FEATURES):
        value = scratch.features[feature]
        if value != 0:
            for unit in range(units.size):
                units[unit] += value * model.hidden_layer[feature, unit]
    for kind in range(KINDS):
        chances[kind] = model.output_layer[units.size, kind] + scratch.leanings[kind]
    for unit in range(units.size):
        value = max(units[unit], np.float32(0))
        for kind in range(KINDS):
            chances[kind] += value * model.output_layer[unit, kind]
    total = np.float32(1e-30)
    for kind in range(KINDS):
        logit = min(max(chances[kind], np.float32(-40)), np.float32(40))
        chances[kind] = np.exp(logit) if scratch.totals[kind] > 0 else 0
        total += chances[kind]
    for kind in range(KINDS):
        chances[kind] /= total


@helper
def prepare_turn(model: Model, scratch: Scratch, game: Ints, patterns: Ints, turn: int, hard: bool) -> None:
    """Fill in the scratch space for a player who is about to take this turn, which is not the first."""
    letters = read_clues(model, scratch, game, patterns, turn)
    sort_words(model, scratch, game, turn, letters, False)
    sort_words(model, scratch, game, turn, letters, True)
    for kind in range(KINDS):
        scratch.totals[kind], scratch.giving[kind] = _kind_weight(model, scratch, turn, kind)
    _describe(scratch, game, patterns, turn, letters, hard)
    _choose(model, scratch)


@helper
def open_game(model: Model, scratch: Scratch) -> float:
    """Prepare the first turn. Returns the chance that an opener gives the row."""
    _copy(scratch.sets[UNUSED, : model.spans[0, 1]], model.filled)
    return _kind_weight(model, scratch, 0, OPENING)[1]


@helper
def word_at_weight(
    model: Model, scratch: Scratch, turn: int, kind: int, target: float, block: int, passed: float
) -> tuple[int, int, float]:
    """Among this kind's words that give the row, find the one at which their total weight reaches `target`.

    The walk starts at `block`, with `passed` weight behind it; both are returned for the next, larger target.
    """
    stop = model.spans[table_of(turn, kind), 1]
    last_block, last_passed = block, passed
    while block < stop:
        count = popcount(members(scratch, kind, block) & scratch.sets[GIVES_ROW, block])
        if count:
            last_block, last_passed = block, passed
            passed += count * UNIT * model.weights[block]
            if passed > target:
                break
        block += 1
    # Rounding can put the target just past the last word, which then stands in.
    bits = members(scratch, kind, last_block) & scratch.sets[GIVES_ROW, last_block]
    skipped = min(int((target - last_passed) / UNIT / model.weights[last_block]), popcount(bits) - 1)
    return model.slot_words[last_block * BLOCK + nth_bit(bits, skipped)], last_block, last_passed


@helper
def kind_of(model: Model, scratch: Scratch, turn: int, word: int) -> int:
    """The kind of move that this word is, after `prepare_turn`; -1 if the model never plays it here."""
    for kind in range(KINDS):
        slot = model.word_slots[table_of(turn, kind), word]
        if slot >= 0 and members(scratch, kind, slot // BLOCK) & bit(slot):
            return kind
    return -1
