"""Counting each game once."""

from collections import Counter

from harvest.pictures.avatars import is_avatar
from harvest.share import Score, Share


def without_copies(shares: list[Share]) -> list[Share]:
    """A chat's shares, without what a player sent twice, or what anyone quoted or forwarded.

    A share that is marked as passed on has no player. An unmarked one shows when its sender also has a game
    of their own that day. An avatar's game is a copy of the same game in somebody's text.
    """
    distinct = list(dict.fromkeys(shares))
    if avatars := set(filter(is_avatar, {share.player for share in distinct})):
        typed = {share[:2] for share in distinct if share.player and share.player not in avatars}
        distinct = [share for share in distinct if share.player not in avatars or share[:2] not in typed]
    games = Counter((share.day, share.player) for share in distinct)
    owned = {(share.day, share.rows) for share in distinct if share.player is not None}
    sole_games = (share for share in distinct if share.player and games[share.day, share.player] == 1)
    surely_owned = {(share.day, share.rows) for share in sole_games}
    kept, seen = [], set()
    for share in distinct:
        game = share.day, share.rows
        if share.player is None and game in owned:
            continue
        if share.player and games[share.day, share.player] > 1 and (game in seen or game in surely_owned):
            games[share.day, share.player] -= 1
            continue
        kept.append(share)
        if share.player:
            seen.add(game)
    return kept


def without_quotes(shares: list[Share], quotes: list[int]) -> list[Share]:
    """The shares without those at `quotes` whose original is there. Strangers' equal games are all kept."""
    if not quotes:
        return shares
    places, quoted = set(quotes), {shares[place][:2] for place in quotes}
    unquoted = (share for place, share in enumerate(shares) if place not in places)
    originals = {share[:2] for share in unquoted if share[:2] in quoted}
    return [share for place, share in enumerate(shares) if place not in places or share[:2] not in originals]


def without_repeats(shares: list[Share]) -> list[Share]:
    """One day's shares with only the first of each known player, since a player plays once a day."""
    players: set[str] = set()
    kept = []
    for share in shares:
        if share.player not in players:
            kept.append(share)
            if share.player is not None:
                players.add(share.player)
    return kept


def without_known(scores: list[Score], shares: list[Share]) -> list[Score]:
    """Each player's first score of a day, unless we have its grid, be it only under an avatar."""
    if not scores:
        return scores
    played = {(share.day, share.player) for share in shares}
    pictured = Counter((share.day, share.score) for share in shares if is_avatar(share.player))
    kept = []
    for each in scores:
        if (each.day, each.player) not in played:
            played.add((each.day, each.player))
            pictured[each.day, each.score] -= 1
            if pictured[each.day, each.score] < 0:
                kept.append(each)
    return kept


def second_grids(shares: list[Share]) -> list[Share]:
    """For each player and day, the last grid that differs from their first. It may be a correction."""
    first: dict[tuple[int | None, str], Share] = {}
    named = ((share, (share.day, share.player)) for share in shares if share.player)
    return list(
        {key: share for share, key in named if first.setdefault(key, share).rows != share.rows}.values()
    )
