"""A pattern is a row as a base-3 number: grey 0, yellow 1, green 2, the first mark highest."""

from itertools import product

from harvest.share import WIN, WORD_LENGTH, is_possible

ROW = tuple("".join(marks) for marks in product("byg", repeat=WORD_LENGTH))
PATTERN = {row: pattern for pattern, row in enumerate(ROW)}
PATTERNS = len(ROW)
WON = PATTERN[WIN]
MISSES = tuple(row for row in ROW if is_possible(row) and row != WIN)
DEFAULT_SCORE_THRESHOLD = -2  # weaker patterns rule out nothing more on real days


def strength(row: str) -> int:
    """The eliminator's score of a row: the more it shows, the fewer answers can give it."""
    return 3 * row.count("g") + 2 * row.count("y") - 2 * row.count("b")
