"""How many guesses good play still needs, after each turn of some games."""

import math
from typing import NamedTuple

from harvest.share import MAX_ROWS, WORD_LENGTH
from reverse_wordle.engine.kernels.arrays import Floats, Ints, Letters, Patterns
from reverse_wordle.engine.kernels.jit import helper, kernel
from reverse_wordle.engine.kernels.scoring import pattern_of, word_at

_WON = 3**WORD_LENGTH - 1


class Answers(NamedTuple):
    """The words that may be the answer before the first of the turns. The real one comes first."""

    letters: Letters
    weights: Floats
    entropy_terms: Floats  # each weight times its log2


class Workspace(NamedTuple):
    alive: Ints  # [turn, place]: the answers that fit before that turn; the first line lists them all
    counts: Ints  # [turn]: how many those are
    patterns: Patterns  # [place]
    groups: Floats  # [pattern]: its answers' total weight, total entropy term and greatest weight


@helper
def _value(groups: Floats, pattern: int, coefficients: Floats, most: int) -> float:
    total = groups[pattern, 0]
    if pattern == _WON or total == 0:
        return 0.0
    entropy = max(math.log2(total) - groups[pattern, 1] / total, 0.0)
    miss = 1 - groups[pattern, 2] / total
    needed = 1 + coefficients[0] * miss + (coefficients[1] + coefficients[2] * entropy) * entropy
    return float(min(needed, most))


@kernel
def turn_values(
    guesses: Letters,
    games: Ints,
    answers: Answers,
    played: int,
    coefficients: Floats,
    space: Workspace,
    out: Floats,
) -> None:
    """Fill out[game, turn] with the mean value over the colours that could come, and that of the real ones.

    `played` turns came before these. A lost game counts as one turn more, which caps every value.
    A game that starts like the one before it reuses that one's work, so the games are best sorted.
    """
    truth, groups = word_at(answers.letters, 0), space.groups
    for game in range(games.shape[0]):
        is_same = game > 0
        for turn in range(games.shape[1]):
            is_same = is_same and games[game, turn] == games[game - 1, turn]
            if is_same:
                out[game, turn, 0], out[game, turn, 1] = out[game - 1, turn, 0], out[game - 1, turn, 1]
                continue
            guess, most = word_at(guesses, games[game, turn]), MAX_ROWS - played - turn
            for pattern in range(groups.shape[0]):
                groups[pattern, 0] = groups[pattern, 1] = groups[pattern, 2] = 0
            for place in range(space.counts[turn]):
                word = space.alive[turn, place]
                space.patterns[place] = shown = pattern_of(guess, word_at(answers.letters, word))
                groups[shown, 0] += answers.weights[word]
                groups[shown, 1] += answers.entropy_terms[word]
                groups[shown, 2] = max(groups[shown, 2], answers.weights[word])
            total = mean = 0.0
            for pattern in range(groups.shape[0]):
                total += groups[pattern, 0]
                mean += groups[pattern, 0] * _value(groups, pattern, coefficients, most)
            real, kept = int(pattern_of(guess, truth)), 0
            out[game, turn, 0], out[game, turn, 1] = mean / total, _value(groups, real, coefficients, most)
            for place in range(space.counts[turn]):
                if space.patterns[place] == real:
                    space.alive[turn + 1, kept] = space.alive[turn, place]
                    kept += 1
            space.counts[turn + 1] = kept
