"""How well each guess splits the candidates."""

from reverse_wordle.engine.kernels.arrays import Floats, Ints, Patterns
from reverse_wordle.engine.kernels.jit import kernel


@kernel
def split_costs(
    patterns: Patterns, answers: Ints, guesses: Ints, weights: Ints, costs: Floats, sizes: Ints, out: Floats
) -> None:
    """For each guess, sum costs[weight of the group] over the groups into which it splits the answers.

    `patterns` has shape [answer, guess], `weights` goes with `answers`, and `sizes` is zeroed scratch space.
    """
    for number in range(guesses.size):
        guess = guesses[number]
        for at in range(answers.size):
            sizes[patterns[answers[at], guess]] += weights[at]
        total = 0.0
        if answers.size > sizes.size:
            for pattern in range(sizes.size):
                total += costs[sizes[pattern]]
                sizes[pattern] = 0
        else:
            for at in range(answers.size):
                pattern = patterns[answers[at], guess]
                total += costs[sizes[pattern]]  # costs[0] is 0, so a group counts once
                sizes[pattern] = 0
        out[number] = total
