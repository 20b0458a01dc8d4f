"""Counting each of a crowd's games once."""

from harvest.share import Share


def without_quotes(shares: list[Share], quotes: list[int]) -> list[Share]:
    """The shares without those at `quotes` whose original is there. Strangers' equal games are all kept."""
    if not quotes:
        return shares
    places = set(quotes)
    quoted = {shares[place][:2] for place in quotes}  # each as its day and rows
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
