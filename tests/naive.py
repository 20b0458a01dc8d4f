"""Slow, obvious twins of the kernels."""

from collections import Counter


def score(guess, answer):
    spare = Counter(a for g, a in zip(guess, answer, strict=True) if g != a)
    marks = ""
    for g, a in zip(guess, answer, strict=True):
        if g == a:
            marks += "g"
        elif spare[g] > 0:
            spare[g] -= 1
            marks += "y"
        else:
            marks += "b"
    return marks


def eliminate(words, rows):
    """The survivors, and after each row how many were left and whether it was set aside."""
    alive, steps = list(words), []
    for row in rows:
        kept = [answer for answer in alive if any(score(guess, answer) == row for guess in words)]
        alive = kept or alive
        steps.append((len(alive), not kept))
    return alive, steps
