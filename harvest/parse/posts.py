"""The one share parser: a post's text in, shares out."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from harvest.days import today
from harvest.parse.blocks import blocks_in, grids_in
from harvest.parse.headers import NO_HEADER, Header, header_before
from harvest.parse.spellings import normalised
from harvest.share import MAX_ROWS, WIN, WORD_LENGTH, Post, Reject, Rows, Share, is_possible

_QUOTED = re.compile(r"\n *>")
_HEADER_REACH = 400  # characters; a header further from a grid belongs to something else
_REJECTS_KEPT, _REJECT_SIZE = 4, 12
_TODAY_AT_START = today()


def shares_in(post: Post, skipped: Counter[str], rejects: list[Reject] | None = None) -> Iterator[Share]:
    """The post's shares, in order. Each grid that is left out is counted in `skipped` under its reason."""
    text = normalised(post.text)
    previous_end = 0
    for block in blocks_in(text):
        start = block.start()
        header = header_before(text[max(previous_end, start - _HEADER_REACH) : start])
        previous_end = block.end()
        if header is None:
            if _skip("other game", skipped) and rejects is not None:
                rejects.append(_reject("other game", next(iter(grids_in(block[0])), ())))
            continue
        # A quoted grid is somebody else's.
        player = None if post.player and _QUOTED.search(block[0]) else post.player
        for number, rows in enumerate(_games(grids_in(block[0]), header)):
            if number:
                header = NO_HEADER
                if len(rows) == 1:  # an ornament under the grid
                    continue
            fault = _fault(rows, header.score) or ("future day" if _is_future(header.day) else None)
            if fault is None:
                yield Share(header.day, rows, header.hard, player)
            elif _skip(fault, skipped) and rejects is not None:
                rejects.append(_reject(fault, rows))


def _is_future(day: int | None) -> bool:
    """Later than tomorrow. The clock is slow to read, and time only moves on."""
    return day is not None and day > _TODAY_AT_START and day > today() + 1


def _skip(reason: str, skipped: Counter[str]) -> bool:
    """Count a grid, and say whether it is among the first of its kind."""
    skipped[reason] += 1
    return skipped[reason] <= _REJECTS_KEPT


def _reject(reason: str, rows: Rows) -> Reject:
    return Reject(reason, tuple(row[:_REJECT_SIZE] for row in rows[:_REJECT_SIZE]))


def _games(grids: tuple[Rows, ...], header: Header) -> tuple[Rows, ...]:
    """Mend the first cut where the header's score knows better than the layout."""
    if len(grids) == 1 or header.score is None or grids[0][-1] == WIN:
        return grids
    joined = grids[0] + grids[1]
    return (joined, *grids[2:]) if _fault(joined, header.score) is None else grids


@lru_cache(maxsize=1 << 16)
def _fault(rows: Rows, score: str | None) -> str | None:
    won = rows[-1] == WIN
    if any("x" in row for row in rows) or len(rows) > MAX_ROWS:
        return "other game"
    if len(rows[-1]) < WORD_LENGTH and len(rows) > 1 and all(len(row) == WORD_LENGTH for row in rows[:-1]):
        return "cut off"
    if any(len(row) != WORD_LENGTH for row in rows):
        return "not five wide"
    if not all(map(is_possible, rows)):
        return "impossible row"
    if not won and len(rows) < MAX_ROWS:
        return "cut off"
    if score is not None and score != (str(len(rows)) if won else "X"):
        return "wrong score"
    return None
