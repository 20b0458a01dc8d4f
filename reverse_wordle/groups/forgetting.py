"""Erasing for good, and keeping a forgotten player out of whatever comes later, from any export or bot.

Each forgotten player leaves marks under one salt: a hash of each name, and their accounts' pseudonyms. An
avatar's fingerprint is compared by nearness, so it is kept as it is. When they return, the marks
that a bot knows them by stay, under a salt that holds the time, to keep their earlier messages out.
"""

import hashlib
import re
import secrets
from collections.abc import Collection, Iterable
from datetime import datetime

from harvest.names import visible
from harvest.pictures.avatars import is_avatar
from reverse_wordle.groups.changes import erase_from_log
from reverse_wordle.groups.ledger import ACCOUNT, NAME, Edit, Ledger, Player, StoredGame
from reverse_wordle.groups.storage import StoredGroup

PSEUDONYM = r"[a-z]{1,20} (?:archive|[0-9a-f]{32}) [0-9a-f]{16}"  # a service, a key, and the account's hash
_UNTIL = "until "


def is_pseudonym(mark: str) -> bool:
    return re.fullmatch(PSEUDONYM, mark) is not None


def are_others(pseudonyms: Iterable[str], known: Iterable[str]) -> bool:
    """Whether some of the known accounts is another one on the same service."""
    own = dict(each.rsplit(" ", 1) for each in pseudonyms)
    return any(own.get(start, end) != end for start, end in (each.rsplit(" ", 1) for each in known))


def salts_of(ledger: Ledger, names: Collection[str], pseudonyms: Collection[str] = ()) -> set[str]:
    """Empty unless this is a forgotten player. An account outranks a name, so a namesake is not."""
    marks = [(salt, mark) for salt, mark in ledger.marks if not salt.startswith(_UNTIL)]
    if by_account := {salt for salt, mark in marks if mark in pseudonyms}:
        return by_account
    spellings = {*names, *map(visible, names)}
    salts = {salt for salt, mark in marks if any(mark == _mark(salt, name) for name in spellings)}
    accounts = ((salt, mark) for salt, mark in marks if salt in salts and is_pseudonym(mark))
    return salts - {salt for salt, mark in accounts if are_others(pseudonyms, [mark])}


def add_marks(group: StoredGroup, ledger: Ledger, marks: Iterable[tuple[str, str]]) -> None:
    for salt, mark in marks:
        ledger.marks.append((salt, mark))
        ledger.other_edits.append(
            Edit("group_forgotten", None, {"group_id": group.id, "salt": salt, "mark": mark})
        )


def marks_for(names: Iterable[str], pseudonyms: Iterable[str] = (), salt: str = "") -> list[tuple[str, str]]:
    salt = salt or secrets.token_hex(8)
    return [(salt, mark) for mark in [*(_mark(salt, visible(name)) for name in names), *pseudonyms]]


def ask_back(group: StoredGroup, ledger: Ledger, salts: Collection[str], now: datetime) -> None:
    kept = [mark for salt, mark in ledger.marks if salt in salts and (is_pseudonym(mark) or is_avatar(mark))]
    add_marks(group, ledger, ((f"{_UNTIL}{int(now.timestamp())}", mark) for mark in kept))
    ledger.other_edits += [
        Edit("group_forgotten", {"group_id": group.id, "salt": each}, None) for each in salts
    ]
    ledger.save(group)


def is_before_return(ledger: Ledger, handles: Collection[str], time: str | None) -> bool:
    """Whether a message of this time is older than the return of its sender, who was forgotten."""
    returns = (salt[len(_UNTIL) :] for salt, mark in ledger.marks if mark in handles and _UNTIL in salt)
    return time is not None and any(
        each.isdecimal() and datetime.fromisoformat(time).timestamp() < int(each) for each in returns
    )


def message_mark(day: int, message: int) -> tuple[str, str]:
    """A bot reads its last messages again after a restart, and must not bring erased games back."""
    return f"day {day}", str(abs(message))


def forget_players(
    group: StoredGroup,
    ledger: Ledger,
    players: Collection[Player],
    names: Iterable[str] = (),
    pseudonyms: Iterable[str] = (),
) -> int:
    """Erase one person, who may have other names and accounts too. Returns how many games went."""
    handles = [
        each for player in players for kind in (NAME, ACCOUNT) for each in ledger.handles_of(player, kind)
    ]
    names = [*names, *(each.value for each in handles if each.kind == NAME)]
    pseudonyms = [*pseudonyms, *(each.value for each in handles if each.kind == ACCOUNT)]
    add_marks(group, ledger, marks_for(names, pseudonyms))
    theirs = [game for game in ledger.whole().games.values() if ledger.owner(game) in players]
    count = sum(ledger.owner(game) in players for day in ledger.days() for game in ledger.counted(day))
    add_marks(group, ledger, _own_messages(ledger, theirs))
    # A game that somebody else had posted for them would come back as that sender's if we knew it no more.
    sent = {game for game in theirs if ledger.poster(game) not in (None, *players)}
    for game in sent:
        ledger.put(game._replace(player=None, words=None, is_removed=True))
    erase(group, ledger, [game for game in theirs if game not in sent], players)
    return count


def _own_messages(ledger: Ledger, games: list[StoredGame]) -> set[tuple[str, str]]:
    """The marks of the messages that hold only these games. Such a message may not show whose they are."""
    own = {game.id for game in games}
    return {
        message_mark(game.posted_day, each.message)
        for game in games
        for each in ledger.sightings_of(game)
        if each.message and all(other.game in own for other in ledger.sightings_in(each.message))
    }


def forget_day(group: StoredGroup, ledger: Ledger, day: int) -> int:
    """Erase a day's games, verdicts, seals and own answer. Returns how many games went."""
    games, count = [each for each in ledger.games_on(day) if each.day == day], len(ledger.counted(day))
    messages = ((game, each.message) for game in games for each in ledger.sightings_of(game))
    add_marks(group, ledger, [message_mark(game.posted_day, each) for game, each in messages if each])
    for table in ("group_verdicts", "group_seals", "group_answers"):
        group.run(f"DELETE FROM {table} WHERE group_id = ? AND day = ?", day)
    erase(group, ledger, games, day=day)
    return count


def erase(
    group: StoredGroup,
    ledger: Ledger,
    games: Iterable[StoredGame],
    players: Collection[Player] = (),
    day: int | None = None,
) -> None:
    """From the ledger, the log and what was learnt. Whoever else is left without any game goes too."""
    concerned = set[Player | None](players)
    for game in games:
        concerned |= {ledger.owner(game), ledger.poster(game)}
        ledger.drop(*ledger.sightings_of(game), game)
    present = {
        each for game in ledger.whole().games.values() for each in (ledger.owner(game), ledger.poster(game))
    }
    gone = {each.id for each in concerned if each and (each in players or each not in present)}
    handles = {each.id: each for each in ledger.handles.values() if each.player in gone}
    for sighting in [each for each in ledger.sightings.values() if each.handle in handles]:
        ledger.put(sighting._replace(handle=None))
    ledger.drop(*handles.values(), *(ledger.players[each] for each in gone))
    edits = [edit for edit in ledger.save(group) if edit.before and "id" in edit.before]
    others = {visible(each.name) for each in ledger.players.values()}  # a namesake's changes stay
    names = [each.value for each in handles.values() if visible(each.value) not in others]
    erase_from_log(group, {edit.before["id"] for edit in edits if edit.before and not edit.after}, names, day)
    unlearn(group, edits)


def unlearn(group: StoredGroup, edits: Iterable[Edit]) -> None:
    """Drop the checkpoints that hold what was learnt from games which are being erased."""
    if days := [edit.before["day"] for edit in edits if edit.table == "group_games" and edit.before]:
        group.run("DELETE FROM group_checkpoints WHERE group_id = ? AND day >= ?", min(days))


def _mark(salt: str, name: str) -> str:
    text = f"{salt}:{name.casefold()}".encode(errors="replace")
    return name if is_avatar(name) else hashlib.sha256(text).hexdigest()[:32]
