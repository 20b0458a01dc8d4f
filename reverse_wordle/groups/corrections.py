"""Mending a group by hand: its players, and single games. Each public function says what it did."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import NamedTuple

from harvest.days import Day
from harvest.errors import InputError, Note, excerpt
from harvest.files.inputs import read
from harvest.pictures.avatars import is_avatar
from harvest.share import MAX_PLAYERS
from harvest.tabular import counted
from reverse_wordle.engine.game.checks import whole_number
from reverse_wordle.groups import forgetting
from reverse_wordle.groups.changes import log
from reverse_wordle.groups.identity import Roster, Sender
from reverse_wordle.groups.intake import MAX_SHARES_A_DAY
from reverse_wordle.groups.ledger import NAME, Ledger, Player, Sighting, StoredGame
from reverse_wordle.groups.names import checked_name, player_named, players_called, similar
from reverse_wordle.groups.storage import StoredGroup, changing_group, reading_group
from reverse_wordle.report.display import listed


class Which(NamedTuple):
    """A game of a day: by its player, its place from 1, or its id. All that are given must fit."""

    day: Day
    player: str | None = None
    number: int | None = None
    id: int | None = None


class Correction(NamedTuple):
    to_player: str | None = None
    to_day: Day | None = None
    grid: str | None = None
    also: str | None = None  # somebody else who had the same grid


def member_named(group: StoredGroup, ledger: Ledger, name: object) -> Player:
    players = {each.name: each for each in ledger.players.values()}
    return players[player_named(name, list(players), ledger.aliases(), f"The group {excerpt(group.name)}")]


def chosen_game(group: StoredGroup, ledger: Ledger, which: Which) -> StoredGame:
    day = group.game.calendar.parse_day(which.day)
    games = ledger.counted(day)
    if which.number is not None:
        games = games[whole_number(which.number, "number", 1) - 1 :][:1]
    if which.id is not None and not (games := [each for each in games if each.id == which.id]):
        raise InputError(f"That share is no longer among those of day {day:,}. It was removed or moved.")
    if which.player is not None:
        player = member_named(group, ledger, which.player)
        games = [each for each in games if ledger.owner(each) == player]
    if not games:
        raise InputError(f"The group {excerpt(group.name)} has no such share on day {day:,}.")
    if len(games) > 1:
        raise InputError(
            f"Day {day:,} has {len(games)} shares. Say whose, or give its number.", "which share"
        )
    return games[0]


def saved(group: StoredGroup, ledger: Ledger, description: str, whose: Iterable[Player | None]) -> Note:
    """Write the ledger's edits as one change."""
    names = (each.name for each in whose if each)
    number = log(group.database, group.game_code, group.id, description, ledger.save(group), names)
    return Note(f"{description}.", "changed", group=group.name, change=number)


def rename(name: str, old: str, new: str) -> Note:
    with changing_group(name) as group:
        ledger = Ledger.of(group)
        roster, player = Roster(group.archive, ledger), member_named(group, ledger, old)
        renamed = player._replace(name=checked_name(new, "player"))
        if renamed == player:
            return Note(f"{excerpt(player.name)} has that name already.")
        holders = roster.by_name(renamed.name)
        if holders and (player not in holders or renamed.name in (each.name for each in holders)):
            raise InputError(
                f"There is a player {excerpt(renamed.name)} already. If they are one, merge them."
            )
        roster.handle(ledger.put(renamed), NAME, renamed.name)
        return saved(
            group, ledger, f"Renamed {excerpt(player.name)} to {excerpt(renamed.name)}", [player, renamed]
        )


def merge(name: str, other: str, into: str) -> Note:
    """Its `aside` has the days on which a game of `other` was set aside, because `into` has another."""
    with changing_group(name) as group:
        ledger = Ledger.of(group)
        old, new = (member_named(group, ledger, each) for each in (other, into))
        return (
            Note(f"They are one already: {excerpt(new.name)}.")
            if old == new
            else _merged(group, ledger, old, new)
        )


def _merged(group: StoredGroup, ledger: Ledger, old: Player, new: Player) -> Note:
    aside = Roster(group.archive, ledger).merge(old, new)
    description = f"Merged {excerpt(old.name)} into {excerpt(new.name)}"
    if aside:
        days = listed([game.day for game in aside])
        description += f", and set aside {counted(len(aside), 'game')} on days when both played ({days})"
    note = saved(group, ledger, description, [old, new])
    shares = [ledger.share_of(game)._replace(player=old.name) for game in aside]
    return Note(note, "set aside", aside=shares, **note.details) if aside else note


def remove(name: str, which: Which) -> Note:
    with changing_group(name) as group:
        ledger = Ledger.of(group)
        game = chosen_game(group, ledger, which)
        description, owner = f"Removed {_in_words(ledger, game)}", ledger.owner(game)
        for each in _with_twins(ledger, game):
            ledger.put(each._replace(is_removed=True))
        if owner and owner in map(ledger.owner, ledger.counted(game.day)):
            description += ", so their next grid of that day counts"
        return saved(group, ledger, description, [owner])


def correct(name: str, which: Which, correction: Correction) -> Note:
    """Give a game another player, day or grid, or a second player. One who is new to the group joins it."""
    with changing_group(name) as group:
        ledger = Ledger.of(group)
        roster, game = Roster(group.archive, ledger), chosen_game(group, ledger, which)
        owner, named, twins = ledger.owner(game), _in_words(ledger, game), _with_twins(ledger, game)
        if correction.also is not None:
            if any(each is not None for each in correction[:3]):
                raise InputError("A second player gets the grid as it is. Correct it in a step of its own.")
            return _tied(group, ledger, game, _joining(ledger, roster, correction.also))
        new, said = _with_day_and_grid(group, game, correction)
        player = owner if correction.to_player is None else _joining(ledger, roster, correction.to_player)
        if player and player != owner:
            said.insert(0, f"gave it to {excerpt(player.name)}")
        if not said:
            raise InputError("That would change nothing. Give another player, day or grid.")
        _check_room(ledger, new, player, twins)
        if player and owner and player != owner and _move_avatar(ledger, roster, game, owner, player):
            said.append("will know that picture from now on")
        for each in (ledger.games[twin.id] for twin in twins):
            given = player.id if player and player != ledger.owner(each) else each.player
            ledger.put(
                each._replace(
                    day=new.day, rows=new.rows, hard=new.hard, score=new.score, player=given, words=None
                )
            )
        return saved(group, ledger, f"Corrected {named}: {' and '.join(said)}", [owner, player])


def forget_player(name: str, player: str) -> Note:
    """Its `erased` is the number of games that went."""
    with changing_group(name) as group:
        ledger = Ledger.of(group)
        count = forgetting.forget_players(group, ledger, [member_named(group, ledger, player)])
    return Note(f"Erased {counted(count, 'share')}. Their new shares will be left out.", erased=count)


def forget_day(name: str, day: Day) -> Note:
    with changing_group(name) as group:
        ledger, number = Ledger.of(group), group.game.calendar.parse_day(day)
        if not ledger.games_on(number) and all(each.day != number for each in group.verdicts()):
            raise InputError(f"The group {excerpt(group.name)} has nothing of day {number:,}.")
        count = forgetting.forget_day(group, ledger, number)
    return Note(f"Erased {counted(count, 'share')}.", erased=count)


def remember(name: str, player: str) -> Note:
    with changing_group(name) as group:
        ledger, plain = Ledger.of(group), checked_name(player, "player")
        if not (salts := forgetting.salts_of(ledger, [player, plain])):
            raise InputError(f"The group {excerpt(group.name)} has forgotten no {excerpt(plain)}.")
        forgetting.ask_back(group, ledger, salts, datetime.now(UTC))
    return Note(f"The shares of {excerpt(plain)} will be taken in again.")


def delete(name: str) -> Note:
    with changing_group(name, even_if_undone=True) as group:
        count = len(Ledger.of(group).shares())
        group.delete()
    return Note(f"Deleted the group {excerpt(group.name)}, with {counted(count, 'share')}.")


def check_spelling(name: str, player: str) -> None:
    """Refuse a name that is nobody's but is near somebody's, as it is likely a slip."""
    with reading_group(name) as group:
        ledger, plain = Ledger.of(group), checked_name(player, "player")
    players = [each.name for each in ledger.players.values() if not is_avatar(each.name)]
    if not players_called(plain, players, ledger.aliases()) and (near := similar(plain, players)):
        raise InputError(f"Do you mean {listed(near)}?", "near name", near=near)


def _with_day_and_grid(
    group: StoredGroup, game: StoredGame, correction: Correction
) -> tuple[StoredGame, list[str]]:
    new, said = game, []
    if correction.to_day is not None:
        new = new._replace(day=group.game.calendar.parse_day(correction.to_day))
    if correction.grid is not None:
        grid = str(correction.grid)
        if len(found := read(grid.rstrip("*"), game=group.game).shares) != 1:
            raise InputError(f"{excerpt(grid)} is not one whole grid, such as 'bybbg ggggg'.")
        new = new._replace(
            rows=" ".join(found[0].rows), hard=found[0].hard or grid.endswith("*"), score=found[0].score
        )
    if new.day != game.day:
        said.append(f"moved it to day {new.day:,}")
    if (new.rows, new.hard) != (game.rows, game.hard):
        said.append("replaced its grid")
    return new, said


def _joining(ledger: Ledger, roster: Roster, name: str) -> Player:
    plain, players = checked_name(name, "player"), {each.name: each for each in ledger.players.values()}
    if called := players_called(plain, list(players), ledger.aliases()):
        return players[called[0]]
    if handle := roster.enrol(Sender(plain), None):
        return ledger.players[handle.player]
    raise InputError(f"A group has at most {MAX_PLAYERS} players.")


def _check_room(ledger: Ledger, game: StoredGame, player: Player | None, replaced: list[StoredGame]) -> None:
    others = [each for each in ledger.counted(game.day) if each not in replaced]
    if player and any(ledger.owner(each) == player and each.rows != game.rows for each in others):
        raise InputError(f"{excerpt(player.name)} has another game on day {game.day:,}. Remove that first.")
    if len(others) >= MAX_SHARES_A_DAY:
        raise InputError(f"A group has at most {MAX_SHARES_A_DAY} shares a day.")


def _tied(group: StoredGroup, ledger: Ledger, game: StoredGame, player: Player) -> Note:
    if player in map(ledger.owner, ledger.counted(game.day)):
        raise InputError(f"{excerpt(player.name)} has a game on day {game.day:,} already.")
    _check_room(ledger, game, player, [])
    twin = game._replace(
        id=ledger.new_id(), posted_day=game.day, posted_rows=game.rows, player=player.id, words=None
    )
    ledger.put(Sighting(ledger.new_id(), ledger.put(twin).id, None, None, None))
    description = f"Gave {excerpt(player.name)} the same grid as {_in_words(ledger, game)}"
    return saved(group, ledger, description, [player, ledger.owner(game)])


def _move_avatar(ledger: Ledger, roster: Roster, game: StoredGame, owner: Player, player: Player) -> bool:
    """A game from a picture takes its avatar along, so that the next picture is read right."""
    handle = ledger.posted_under(game)
    if not (handle and is_avatar(handle.value)):
        return False
    if is_avatar(owner.name):  # nobody had a name for them, so their other pictures come too
        roster.merge(owner, player)
        return True
    for each in [each for each in ledger.whole().games.values() if ledger.posted_under(each) == handle]:
        if each.id != game.id and not each.player:
            ledger.put(each._replace(player=handle.player))
    ledger.put(handle._replace(player=player.id))
    return True


def _with_twins(ledger: Ledger, game: StoredGame) -> list[StoredGame]:
    """After a merge, a player may have one game twice. The copy must not take its place."""
    owner, same = ledger.owner(game), (game.day, game.rows, game.score, False)
    others = (
        each for each in ledger.games_on(game.day) if owner and each != game and ledger.owner(each) == owner
    )
    return [game, *(each for each in others if (each.day, each.rows, each.score, each.is_removed) == same)]


def _in_words(ledger: Ledger, game: StoredGame) -> str:
    owner = ledger.owner(game)
    return (
        f"{f'the share of {excerpt(owner.name)}' if owner else 'a share without a name'} on day {game.day:,}"
    )
