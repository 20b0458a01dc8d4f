"""A picture's bytes in, posts out."""

import hashlib
from collections import Counter
from datetime import date
from typing import NamedTuple

from harvest.avatars import names_in_picture
from harvest.errors import InputError
from harvest.pictures.decoding import decoded
from harvest.share import UNREAD, Post, Rows, Share, render

# The last pictures' posts and faults. The page sends its pictures again whenever its input changes.
_READ: dict[tuple[bytes, date], tuple[list[Post], list[str]]] = {}
_MOST_KEPT = 1000  # as many as a request may hold


class LetteredBoard(NamedTuple):
    rows: Rows  # the first is empty if a message hides its colours
    letters: tuple[str, ...]  # of each row, with UNREAD for those that are covered or in doubt

    def shows(self, rows: Rows) -> bool:
        return self.rows in (rows, ("", *rows[1:]))


def picture_posts(content: bytes, name: str, skipped: Counter[str]) -> list[Post]:
    """A post for each finished grid, in reading order. The others are counted in `skipped` by reason."""
    key = hashlib.sha256(content).digest(), date.today()  # a title of a future day is not believed
    if len(_READ) > _MOST_KEPT:
        _READ.clear()
    posts, faults = _READ[key] = _READ.get(key) or _read(content, name)
    skipped.update(faults)
    return list(posts)


def _read(content: bytes, name: str) -> tuple[list[Post], list[str]]:
    from harvest.pictures.digits import checked
    from harvest.pictures.discord import days_and_players
    from harvest.pictures.letters import letters_on
    from harvest.pictures.search import grids_in

    picture = decoded(content, name)
    grids = checked(picture, grids_in(picture))
    posts = []
    for grid, (day, player) in zip(grids, days_and_players(picture, grids), strict=True):
        if not grid.fault:
            letters = letters_on(picture, grid)
            words = () if UNREAD in "".join(letters) else letters
            # The app shows no letters, though the edge of a cropped board can pass for its card.
            posts.append(Post(render(Share(day, grid.rows)), None if letters else player, words=words))
    return posts, [grid.fault for grid in grids if grid.fault]


def board_in(content: bytes, name: str) -> LetteredBoard:
    """The picture's one board with letters, finished or not."""
    from harvest.pictures.letters import letters_on, with_hidden_row
    from harvest.pictures.search import grids_in

    picture = decoded(content, name)
    grids = [with_hidden_row(picture, grid) for grid in grids_in(picture)]
    usable = [grid for grid in grids if grid.fault in (None, "unfinished")]
    boards = [LetteredBoard(grid.rows, letters) for grid in usable if (letters := letters_on(picture, grid))]
    if len(boards) == 1:
        return boards[0]
    if boards:
        raise InputError(f"{name} shows {len(boards)} boards. Crop it to the one that you want reviewed.")
    if usable:
        problem = "shows squares, but no letters that we can read"
    else:
        problem = f"shows no board that we can read ({grids[0].fault})" if grids else "shows no board"
    raise InputError(f"{name} {problem}. Give a screenshot of the whole board, or type your words.")


def avatar_name(content: bytes) -> str:
    """The player that Discord's app would show with this avatar."""
    from harvest.pictures.discord import fingerprint

    return names_in_picture([fingerprint(decoded(content, "The avatar"))])[0]
