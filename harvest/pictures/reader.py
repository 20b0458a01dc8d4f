"""A picture's bytes in, posts out."""

from collections import Counter

from harvest.pictures.avatars import names_in_picture
from harvest.share import Post, Share, render

MAX_PIXELS = 40_000_000  # an 8K screen has 33 million; decoding takes about 4 bytes for each


def picture_posts(content: bytes, name: str, skipped: Counter[str]) -> list[Post]:
    """A post for each finished grid, in reading order. The others are counted in `skipped` by reason."""
    from harvest.pictures.decoding import decoded
    from harvest.pictures.discord import days_and_players
    from harvest.pictures.search import grids_in

    picture = decoded(content, name, MAX_PIXELS)
    grids = grids_in(picture)
    skipped.update(grid.fault for grid in grids if grid.fault)
    return [
        Post(render(Share(day, grid.rows)), player)
        for grid, (day, player) in zip(grids, days_and_players(picture, grids), strict=True)
        if not grid.fault
    ]


def avatar_name(content: bytes) -> str:
    """The player that Discord's app would show with this avatar."""
    from harvest.pictures.decoding import decoded
    from harvest.pictures.fingerprints import fingerprint

    return names_in_picture([fingerprint(decoded(content, "The avatar", MAX_PIXELS))])[0]
