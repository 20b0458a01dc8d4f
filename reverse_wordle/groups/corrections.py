"""Mending a group by hand: its players, and single games. Each public function says what it did."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import UTC, datetime
from typing import NamedTuple

from harvest.avatars import is_avatar
from harvest.days import Day
from harvest.errors import InputError, Note, excerpt
from harvest.files.inputs import read
from harvest.share import MAX_PLAYERS, MAX_ROWS, Rows, Share, written_score
from harvest.sightings import Picked, PlayerGame, pick
from harvest.tabular import counted
from reverse_wordle.engine.game.checks import whole_number
from reverse_wordle.groups import forgetting
from reverse_wordle.groups.changes import log
from reverse_wordle.groups.identity import Roster, Sender
from reverse_wordle.groups.intake import MAX_SHARES_A_DAY
from reverse_wordle.groups.storage import (
    changing_group,
    checked_name,
    player_named,
    players_called,
    reading_group,
    similar,
)
from reverse_wordle.groups.tables import NOBODY, Claim, GroupTables, Player, StoredSighting, question_id
from reverse_wordle.report.display import listed
from reverse_wordle.system import progress


class Which(NamedTuple):
    """A game of a day: by its player, its place from 1, or its id. All that are given must fit."""

    day: Day
    player: str | None = None
    number: int | None = None
    id: int | None = None
    shown: tuple[str | None, Rows] | None = None  # its player and its grid, as the user saw them


class Correction(NamedTuple):
    to_player: str | None = None  # "" takes the name off
    to_day: Day | None = None
    grid: str | None = None
    score: int | str | None = None  # of a game without a grid
    also: str | None = None  # somebody else who had the same grid
    swap: bool = False  # the game that `to_player` has goes the other way


def member_named(tables: GroupTables, name: object) -> Player:
    players = {each.name: each for each in tables.players.values()}
    return players[player_named(name, list(players), tables.aliases(), tables.title)]


def chosen_game(tables: GroupTables, which: Which) -> PlayerGame:
    day = tables.game.calendar.parse_day(which.day)
    games = _picked(tables, day).games
    if which.number is not None:
        number = whole_number(which.number, "number", 1)
        games = games[number - 1 : number]
    if which.id is not None:
        games = [each for each in games if which.id in each.ids]
        if not games:
            message = f"That share is no longer among those of day {day:,}. It was removed or moved."
            raise InputError(message, "outdated")
    if which.player is not None:
        player = member_named(tables, which.player)
        games = [each for each in games if each.share.player == player.name]
    if not games:
        raise InputError(f"{tables.title} has no such share on day {day:,}.")
    if len(games) > 1:
        message = f"Day {day:,} has {len(games)} shares. Say whose, or give its number."
        raise InputError(message, "which share")
    (game,) = games
    if which.shown not in (None, (game.share.player, game.share.rows)):
        message = f"Nothing was done, as this has changed meanwhile. It is now {_in_words(game)}."
        raise InputError(message, "outdated")
    return game


def saved(tables: GroupTables, description: str, whose: Iterable[str | None], day: int | None = None) -> Note:
    """Write the edits as one change. If that leaves the day without a grid, its verdicts go with it."""
    if day is not None and not tables.picked(day).shares:
        tables.delete_rows("group_verdicts", day=day)
    edits = tables.save()
    number = log(tables, description, edits, filter(None, whose))
    for each in edits:
        if each.table == "group_players" and each.after and not each.before:  # it may be a slip in the name
            progress.announce(f"{excerpt(each.after['name'])} is a new player.")
    return Note(f"{description}.", "changed", group=tables.name, change=number, day=day)


def rename(tables: GroupTables, old: str, new: str) -> Note:
    roster = Roster(tables)
    player = member_named(tables, old)
    renamed = player._replace(name=checked_name(new, "player"))
    if renamed == player:
        return Note(f"{excerpt(player.name)} has that name already.")
    holders = roster.by_name(renamed.name)
    if holders and (player not in holders or renamed.name in (each.name for each in holders)):
        raise InputError(f"There is a player {excerpt(renamed.name)} already. If they are one, merge them.")
    if not holders:
        _refuse_forgotten(tables, renamed.name)
    roster.handle(tables.put(renamed), renamed.name)
    description = f"Renamed {excerpt(player.name)} to {excerpt(renamed.name)}"
    return saved(tables, description, [player.name, renamed.name])


def merge(tables: GroupTables, other: str, into: str) -> tuple[list[Share], Note]:
    """Returns the games of `other` that were set aside, because `into` has another on their days."""
    old, new = member_named(tables, other), member_named(tables, into)
    if old == new:
        return [], Note(f"They are one already: {excerpt(new.name)}.")
    played = [each.day for each in tables.whole().claims.values() if tables.owner(each) == old]
    aside = [game.share for game in Roster(tables).merge(old, new)]
    description = f"Merged {excerpt(old.name)} into {excerpt(new.name)}"
    if aside:
        days = listed([each.day or 0 for each in aside])
        description += f", and set aside {counted(len(aside), 'game')} on days when both played ({days})"
    note = replace(saved(tables, description, [old.name, new.name]), day=max(played, default=None))
    return aside, replace(note, topic="set aside") if aside else note


def remove(tables: GroupTables, which: Which) -> Note:
    game = chosen_game(tables, which)
    day, rows, _, player = game.share
    for number in game.ids:
        tables.remove_claim(number)
    _settle_tie(tables, day, rows)
    return saved(tables, f"Removed {_in_words(game)}{_successor(tables, player, day or 0)}", [player], day)


def correct(tables: GroupTables, which: Which, correction: Correction) -> Note:
    """Give a game another player, day, grid or score, or add one. A new player joins the group."""
    day = tables.game.calendar.parse_day(which.day)
    typed = _typed(tables, correction)
    is_moved = correction.to_player is not None or correction.to_day is not None
    if typed and which.player is not None and which.number is None and which.id is None:
        player = _joining(tables, which.player)
        if not _game_of(tables, player.name, day):
            if is_moved:
                raise InputError(f"{excerpt(player.name)} has no game on day {day:,} to give or move.")
            return _typed_in(tables, day, player, *typed)
    game = chosen_game(tables, which)
    if correction.also is None:
        return _corrected(tables, game, correction, typed)
    if typed or is_moved:
        raise InputError("A second player gets the grid as it is. Correct it in a step of its own.")
    player = _joining(tables, correction.also)
    _add(tables, day, player, game.share, game.score)
    _settle_tie(tables, day, game.share.rows)
    description = f"Gave {excerpt(player.name)} the same grid as {_in_words(game)}"
    return saved(tables, description, [player.name, game.share.player], day)


def forget(tables: GroupTables, player: str | None, day: Day | None) -> tuple[int, Note]:
    """Erase a player or a day. Returns the number of games that went."""
    if player is not None:
        count = forgetting.forget_players(tables, [member_named(tables, player)])
        text = f"Erased {counted(count, 'share')}. Their new shares will be left out."
        return count, Note(text, day=max(tables.days(), default=None))
    number = tables.game.calendar.parse_day("" if day is None else day)
    if not tables.claims_on(number) and not tables.verdicts(number):
        raise InputError(f"{tables.title} has nothing of day {number:,}.")
    count = forgetting.forget_day(tables, number)
    return count, Note(f"Erased {counted(count, 'share')}. Later exports will not bring that day back.")


def remember(tables: GroupTables, player: str | None, day: Day | None) -> Note:
    """Ask a forgotten player or day back."""
    if player is not None:
        plain = checked_name(player, "player")
        salts = forgetting.salts_of(tables, [player, plain])
        if not salts:
            raise InputError(f"{tables.title} has forgotten no {excerpt(plain)}.")
        forgetting.ask_back(tables, salts, datetime.now(UTC))
        return Note(f"The shares of {excerpt(plain)} will be taken in again.")
    number = tables.game.calendar.parse_day("" if day is None else day)
    salt, mark = forgetting.day_mark(number)
    tables.delete_rows("group_forgotten", salt=salt, mark=mark)
    if not tables.save():
        raise InputError(f"{tables.title} has not forgotten day {number:,}.")
    return Note(f"The shares of day {number:,} will be taken in again.")


def delete(name: str) -> Note:
    with changing_group(name, even_if_undone=True) as tables:
        count = len(tables.games())
        tables.delete()
    return Note(f"Deleted the group {excerpt(tables.name)}, with {counted(count, 'share')}.")


def check_spelling(name: str, player: str) -> None:
    """Refuse a name that is nobody's but is near somebody's, as it is likely a slip."""
    with reading_group(name) as tables:
        plain = checked_name(player, "player")
    players = [each.name for each in tables.players.values() if not is_avatar(each.name)]
    if not players_called(plain, players, tables.aliases()) and (near := similar(plain, players)):
        raise InputError(Note(f"Do you mean {listed(near)}?", "near name", near=tuple(near)))


def _typed_in(tables: GroupTables, day: int, player: Player, share: Share, score: int) -> Note:
    """A game for a player who had none on that day."""
    picked = tables.picked(day)
    is_unclaimed = all(each.rows != share.rows for each in picked.shares)
    copies = [each for each in picked.copies if each.player is None and each.rows == share.rows]
    if copies and is_unclaimed:  # it came without a name, and was taken for another player's
        tables.put(tables.claims[copies[0].id]._replace(player=player.id))
    else:
        _add(tables, day, player, share, score)
    _settle_tie(tables, day, share.rows)
    description = f"Typed in {written_score(score)}/6 for {excerpt(player.name)} on day {day:,}"
    return saved(tables, description, [player.name], day)


def _corrected(
    tables: GroupTables, game: PlayerGame, correction: Correction, typed: tuple[Share, int] | None
) -> Note:
    day = game.share.day or 0
    name = game.share.player
    owner = member_named(tables, name) if name else None
    player = owner
    if correction.to_player is not None:
        player = _joining(tables, correction.to_player) if correction.to_player.strip() else None
    to_day = day if correction.to_day is None else tables.game.calendar.parse_day(correction.to_day)
    share, score = typed or (game.share, game.score)
    if not share.rows and score == game.score:  # a score alone says less than its grid
        share = game.share
    is_retyped = (share.rows, share.hard, score) != (game.share.rows, game.share.hard, game.score)
    if not (player or share.rows):
        raise InputError("A score without a grid needs its player. Remove it instead.")
    said = []
    if player != owner:
        said.append(f"gave it to {excerpt(player.name)}" if player else "took the name off")
    if to_day != day:
        said.append(f"moved it to day {to_day:,}")
        _check_room(tables, to_day)
    if is_retyped:
        as_score = f"made it {written_score(score)}/6, without a grid"
        said.append("replaced its grid" if share.rows else as_score)
    if not said:
        return _confirmed(tables, game, is_typed=bool(typed))
    other = _game_of(tables, player.name if player else None, to_day)
    if player and other and other != game and not other.agrees_with(game._replace(share=share, score=score)):
        said.append(_swapped(tables, other, owner, can_swap=to_day == day, wants_swap=correction.swap))
    if is_retyped and owner and question_id("tie", day, game.share.rows) in tables.flagged("repeated"):
        # The grid that came again without a name may be somebody else's, and so it stays as it is.
        game = game._replace(ids=tuple(each for each in game.ids if tables.owner(tables.claims[each])))
    if _give(tables, game, owner, player):
        said.append("will know that picture from now on")
    rows = " ".join(share.rows)
    for claim in (tables.claims[number]._replace(day=to_day) for number in game.ids):
        if claim.rows != rows:  # its words belong to a grid, whoever's that is
            claim = claim._replace(words=None)
        if is_retyped:
            claim = claim._replace(rows=rows, hard=share.hard, score=score, posted_score=claim.posted[2])
        tables.put(claim)
    description = f"Corrected {_in_words(game)}: {' and '.join(said)}"
    if player and (name is None or is_avatar(name)) and to_day == day and not is_retyped:
        description = f"Named a grid of day {day:,}: {' and '.join(said)}"
    if (player != owner or to_day != day) and not correction.swap:
        description += _successor(tables, name, day)
    return saved(tables, description, [name, player.name if player else None], day)


def _confirmed(tables: GroupTables, game: PlayerGame, *, is_typed: bool) -> Note:
    """Typing the game that counts already settles that its player's other ones do not."""
    day = game.share.day or 0
    player = game.share.player
    seconds = [each for each in _picked(tables, day).seconds if each.player == player]
    if not (is_typed and seconds):
        raise InputError("That would change nothing. Give another player, day, grid or score.")
    for each in seconds:
        tables.remove_claim(each.id)
    return saved(tables, f"Kept {_in_words(game)}, and removed their other ones", [player], day)


def _swapped(
    tables: GroupTables, other: PlayerGame, owner: Player | None, *, can_swap: bool, wants_swap: bool
) -> str:
    """Make room for a game, by giving the one that is in its way to its owner."""
    name = other.share.player or ""
    taker = owner if owner and not is_avatar(owner.name) else None
    message = f"{excerpt(name)} has another game on day {other.share.day:,}."
    if not (can_swap and (taker or other.share.rows)):
        raise InputError(f"{message} Remove that first.")
    if not wants_swap:
        raise InputError(message, "has a game")
    _give(tables, other, member_named(tables, name), taker)
    return f"their other game to {excerpt(taker.name)}" if taker else "took the name off their other grid"


def _give(tables: GroupTables, game: PlayerGame, owner: Player | None, player: Player | None) -> bool:
    """All of a game's claims go together. Returns whether its avatar went along."""
    has_avatar = bool(owner and player and owner != player and _move_avatar(tables, game, owner, player))
    if player:
        for number in game.ids:
            tables.put(tables.claims[number]._replace(player=player.id))
    elif owner:  # without a name, they would be several games
        first, *others = sorted((tables.claims[each] for each in game.ids), key=lambda claim: not claim.rows)
        tables.put(first._replace(player=NOBODY if tables.poster(first) else None))
        for claim in others:
            tables.remove_claim(claim.id)
    return has_avatar


def _move_avatar(tables: GroupTables, game: PlayerGame, owner: Player, player: Player) -> bool:
    """A game from a picture takes its avatar along, so that the next picture is read right."""
    handle = tables.posted_under(tables.claims[game.ids[0]])
    if not (handle and is_avatar(handle.value)):
        return False
    if is_avatar(owner.name):  # nobody had a name for them, so their other pictures come too
        Roster(tables).merge(owner, player)
        return True
    for each in [each for each in tables.whole().claims.values() if tables.posted_under(each) == handle]:
        if each.id not in game.ids and each.player is None:
            tables.put(each._replace(player=handle.player))
    tables.put(handle._replace(player=player.id))
    return True


def _typed(tables: GroupTables, correction: Correction) -> tuple[Share, int] | None:
    """The grid or the score that was typed. A star after it means hard mode."""
    if correction.grid is not None and correction.score is not None:
        raise InputError("Give either a grid or a score.")
    if correction.grid is not None:
        grid = str(correction.grid)
        found = read(grid.rstrip("*"), game=tables.game).shares
        if len(found) != 1:
            raise InputError(f"{excerpt(grid)} is not one whole grid, such as 'bybbg ggggg'.")
        return found[0]._replace(hard=found[0].hard or grid.endswith("*")), found[0].score
    if correction.score is None:
        return None
    written = str(correction.score).strip().upper()
    scores = {text: score for score in range(1, MAX_ROWS + 2) for text in (str(score), written_score(score))}
    score = scores.get(written.rstrip("*").removesuffix("/6"))
    if score is None:
        raise InputError(f"{excerpt(str(correction.score))} is no score. Give 1 to 6, or X for a lost game.")
    return Share(None, (), written.endswith("*")), score


def _add(tables: GroupTables, day: int, player: Player, share: Share, score: int) -> None:
    """It is a claim without a sender, so that no export knows better."""
    if _game_of(tables, player.name, day):
        raise InputError(f"{excerpt(player.name)} has a game on day {day:,} already.")
    _check_room(tables, day)
    rows = " ".join(share.rows)
    claim = tables.put(Claim(tables.new_id(), day, rows, share.hard, score, day, rows, player.id))
    tables.put(StoredSighting(tables.new_id(), claim.id, None, None, None, False))


def _joining(tables: GroupTables, name: str) -> Player:
    """The player of this name, who is added if need be."""
    plain = checked_name(name, "player")
    players = {each.name: each for each in tables.players.values()}
    if called := players_called(plain, list(players), tables.aliases()):
        return players[called[0]]
    _refuse_forgotten(tables, plain)
    if handle := Roster(tables).enrol(Sender(plain), None):
        return tables.players[handle.player]
    raise InputError(f"A group has at most {MAX_PLAYERS} players.")


def _refuse_forgotten(tables: GroupTables, name: str) -> None:
    """With a player of that name, the next export would bring all the erased games back."""
    if forgetting.salts_of(tables, [name]):
        message = f"{excerpt(name)} was forgotten. For somebody else, choose another name."
        raise InputError(Note(message, "forgotten", group=tables.name, player=name))


def _settle_tie(tables: GroupTables, day: int | None, rows: Rows) -> None:
    """Ask no more whether somebody else had this grid."""
    tables.delete_rows("group_questions", question=question_id("tie", day, rows))


def _check_room(tables: GroupTables, day: int) -> None:
    if len(tables.picked(day).games) >= MAX_SHARES_A_DAY:
        raise InputError(f"A group has at most {MAX_SHARES_A_DAY} shares a day.")


def _picked(tables: GroupTables, day: int) -> Picked:
    """As the group shows it."""
    return tables.picks().get(day) or pick([])


def _game_of(tables: GroupTables, player: str | None, day: int) -> PlayerGame | None:
    return next((each for each in _picked(tables, day).games if player and each.share.player == player), None)


def _successor(tables: GroupTables, player: str | None, day: int) -> str:
    """The end of a sentence on a game that its player has lost, if another of theirs now counts."""
    if not (game := _game_of(tables, player, day)):
        return ""
    return f", so their other {'grid' if game.share.rows else 'score'} of that day counts"


def _in_words(game: PlayerGame) -> str:
    whose = f"the share of {excerpt(game.share.player)}" if game.share.player else "a share without a name"
    return f"{whose} on day {game.share.day:,}"
