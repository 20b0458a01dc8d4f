"""Draws of real grids on which a model is apt to be sure and wrong."""

from collections.abc import Sequence

import numpy as np

from harvest.share import WIN, Share

Random = np.random.Generator


def sample(shares: Sequence[Share], count: int, random: Random) -> list[Share]:
    """All of them, if they are too few."""
    return [shares[at] for at in random.permutation(len(shares))[:count]]


def lost_games(shares: Sequence[Share], count: int, random: Random) -> list[Share]:
    return sample([share for share in shares if share.rows[-1] != WIN], count, random)


def copying_friends(shares: Sequence[Share], count: int, random: Random) -> list[Share]:
    """Their own first rows, and after those the rows of the first of them."""
    friends = sample([share for share in shares if len(share.rows) > 2], count, random)
    return [share._replace(rows=(share.rows[0], *friends[0].rows[1:])) for share in friends]


def with_fakes(
    shares: Sequence[Share], fakes: Sequence[Share], count: int, random: Random, share: float = 0.3
) -> list[Share]:
    return sample(shares, count - round(count * share), random) + sample(fakes, round(count * share), random)
