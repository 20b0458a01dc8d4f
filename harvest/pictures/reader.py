"""A picture's bytes in, posts out."""

import hashlib
from collections import Counter
from datetime import date

from harvest.avatars import names_in_picture
from harvest.pictures.decoding import decoded
from harvest.share import Post, Share, render

# The last pictures' posts and faults. The page sends its pictures again whenever its input changes.
_READ: dict[tuple[bytes, date], tuple[list[Post], list[str]]] = {}
_MOST_KEPT = 1000  # as many as a request may hold


def picture_posts(content: bytes, name: str, skipped: Counter[str]) -> list[Post]:
    """A post for each finished grid, in reading order. The others are counted in `skipped` by reason."""
    key = hashlib.sha256(content).digest(), date.today()  # a title of a future day is not believed
    if len(_READ) > _MOST_KEPT:
        _READ.clear()
    posts, faults = _READ[key] = _READ.get(key) or _read(content, name)
    skipped.update(faults)
    return list(posts)


def _read(content: bytes, name: str) -> tuple[list[Post], list[str]]:
    from harvest.pictures.discord import days_and_players
    from harvest.pictures.headers import checked
    from harvest.pictures.search import grids_in

    picture = decoded(content, name)
    grids = checked(picture, grids_in(picture))
    posts = [
        Post(render(Share(day, grid.rows)), player)
        for grid, (day, player) in zip(grids, days_and_players(picture, grids), strict=True)
        if not grid.fault
    ]
    return posts, [grid.fault for grid in grids if grid.fault]


def avatar_name(content: bytes) -> str:
    """The player that Discord's app would show with this avatar."""
    from harvest.pictures.fingerprints import fingerprint

    return names_in_picture([fingerprint(decoded(content, "The avatar"))])[0]
