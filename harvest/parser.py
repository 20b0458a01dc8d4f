"""The one share parser: a post's text in, shares out."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from harvest.blocks import blocks_in, grids_in
from harvest.days import today
from harvest.headers import NO_HEADER, Header, header_before
from harvest.share import MAX_ROWS, WIN, Post, Rows, Share
from harvest.spellings import normalised

_QUOTED = re.compile(r"\n *>")
_HEADER_REACH = 400  # characters; a header further from a grid belongs to something else


def shares_in(post: Post, skipped: Counter[str]) -> Iterator[Share]:
    """The post's shares, in order. Each grid that is left out is counted in `skipped` under its reason."""
    text = normalised(post.text)
    tomorrow = today() + 1
    previous_end = 0
    for block in blocks_in(text):
        start = block.start()
        header = header_before(text[max(previous_end, start - _HEADER_REACH) : start])
        previous_end = block.end()
        if header is None:
            skipped["other game"] += 1
            continue
        # A quoted grid is somebody else's.
        player = None if post.player and _QUOTED.search(block[0]) else post.player
        for number, rows in enumerate(_games(grids_in(block[0]), header)):
            if number:
                header = NO_HEADER
                if len(rows) == 1:  # an ornament under the grid
                    continue
            if fault := _fault(rows, header.score):
                skipped[fault] += 1
            elif header.day is not None and header.day > tomorrow:
                skipped["future day"] += 1
            else:
                yield Share(header.day, rows, header.hard, player)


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
    if len(rows[-1]) < 5 and len(rows) > 1 and all(len(row) == 5 for row in rows[:-1]):
        return "cut off"
    if any(len(row) != 5 for row in rows):
        return "not five wide"
    if any(sorted(row) == list("ggggy") for row in rows):
        return "impossible row"
    if not won and len(rows) < MAX_ROWS:
        return "cut off"
    if score is not None and score != (str(len(rows)) if won else "X"):
        return "wrong score"
    return None
