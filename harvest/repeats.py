"""Counting each game once."""

from collections import Counter

from harvest.share import Share


def without_copies(shares: list[Share]) -> list[Share]:
    """In a chat: without what a player sent twice, or what anyone quoted or forwarded.

    A share that is marked as passed on has no player. An unmarked one shows when its sender also has a game
    of their own that day.
    """
    distinct = list(dict.fromkeys(shares))
    games = Counter((share.day, share.player) for share in distinct)
    owned = {(share.day, share.rows) for share in distinct if share.player is not None}
    surely_owned = {
        (share.day, share.rows) for share in distinct if share.player and games[share.day, share.player] == 1
    }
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


def without_repeats(shares: list[Share]) -> list[Share]:
    """Of one day's shares: a player plays once, so only a known player's first counts."""
    players: set[str] = set()
    kept = []
    for share in shares:
        if share.player not in players:
            kept.append(share)
            if share.player is not None:
                players.add(share.player)
    return kept
