"""What an intake cannot settle by itself. Each note has the details with which a front end offers a mend."""

from collections import Counter
from collections.abc import Iterator

from harvest.errors import Note, excerpt
from harvest.pictures.avatars import is_avatar
from harvest.share import Share
from harvest.tabular import counted
from reverse_wordle.groups.forgetting import are_others
from reverse_wordle.groups.identity import Roster
from reverse_wordle.groups.ledger import Ledger, Player, StoredGame
from reverse_wordle.groups.names import similar

_OFFERS = 3  # to replace a grid; an export of some years may hold many second grids


def about_dropped(count: int) -> Iterator[Note]:
    if count:
        left_out = f"Left out {counted(count, 'share')} that had been removed or corrected."
        yield Note(f"{left_out} To add one again, paste it alone.")


def about_second_grids(shares: list[Share], group: str) -> Iterator[Note]:
    """Of a player's grids of one day, the last may be a correction."""
    seconds = list({(each.day, each.player): each for each in shares}.values())
    if len(seconds) > _OFFERS:
        yield Note(f"Left out {counted(len(seconds) - _OFFERS, 'second grid')} of older days.")
    for day, rows, hard, player in seconds[-_OFFERS:]:
        note = f"{excerpt(player or '')} has another grid for day {day:,}. We kept the first."
        grid = " ".join(rows) + ("*" if hard else "")
        yield Note(note, "second grid", group=group, day=day, player=player, grid=grid)


def about_ties(ledger: Ledger, games: list[StoredGame], group: str) -> Iterator[Note]:
    """A nameless grid that equals somebody's game is that game again, or a friend's tie."""
    for game in games:
        player = ledger.share_of(game).player or ""
        note = f"{excerpt(player)} has this very grid for day {game.day:,}, so it was not added."
        yield Note(
            f"{note} Did somebody else tie?", "tie", group=group, day=game.day, player=player, id=game.id
        )


def about_newcomers(
    ledger: Ledger, roster: Roster, newcomers: list[Player], games: list[StoredGame], group: str
) -> list[Note]:
    """A new name may be a known player's, as another phone shows it, but not if their grids ever differ."""
    theirs: dict[Player | None, list[StoredGame]] = {each: [] for each in newcomers}
    for game in games:
        theirs.get(ledger.owner(game), []).append(game)
    known, notes = [each for each in ledger.players.values() if each not in theirs], []
    for player in (each for each in newcomers if theirs[each]):
        same, differing, accounts = Counter[Player | None](), set[Player | None](), roster.accounts(player)
        for game in theirs[player]:
            for other in ledger.counted(game.day):
                same.update([ledger.owner(other)]) if other.rows == game.rows else differing.add(
                    ledger.owner(other)
                )
        possible = [each for each in known if each not in differing]
        if accounts:
            possible = [each for each in possible if not are_others(accounts, roster.accounts(each))]
        alike = [each.name for each in sorted(possible, key=lambda each: -same[each]) if same[each]]
        if is_avatar(player.name):  # all avatars' names look alike
            note = "A player is known only by their picture."
        else:
            note = f"{excerpt(player.name)} is a new name."
            alike = alike or similar(player.name, [each.name for each in possible])
        if alike:
            note = f"{note} It may be {excerpt(alike[0])}."
        notes.append(
            Note(note, "merge", group=group, other=player.name, into=alike[0]) if alike else Note(note)
        )
    return list(dict.fromkeys(notes))
