"""Erasing for good, and keeping what was forgotten out of whatever comes later, from any export or bot.

A forgotten day leaves one mark. A forgotten player leaves marks under one salt: a hash of each name, and
their accounts' pseudonyms. An avatar's fingerprint is compared by nearness, so it is kept as it is. When they
return, the marks that a bot knows them by stay, under a salt with the time, to keep earlier messages out.
"""

import hashlib
import re
import secrets
from collections.abc import Collection, Iterable
from datetime import date, datetime

from harvest.avatars import is_avatar
from harvest.names import visible
from reverse_wordle.groups.changes import erase_from_log
from reverse_wordle.groups.tables import ACCOUNT, NAME, Claim, Edit, GroupTables, Player

PSEUDONYM = r"[a-z]{1,20} (?:archive|[0-9a-f]{32}) [0-9a-f]{16}"  # a service, a key, and the account's hash
_UNTIL = "until "


def is_pseudonym(mark: str) -> bool:
    return re.fullmatch(PSEUDONYM, mark) is not None


def are_others(pseudonyms: Iterable[str], known: Iterable[str]) -> bool:
    """Whether some of the known accounts is another one on the same service."""
    own = dict(each.rsplit(" ", 1) for each in pseudonyms)
    return any(own.get(start, end) != end for start, end in (each.rsplit(" ", 1) for each in known))


def salts_of(tables: GroupTables, names: Collection[str], pseudonyms: Collection[str] = ()) -> set[str]:
    """Empty unless this is a forgotten player. An account outranks a name, so a namesake is not."""
    marks = [(salt, mark) for salt, mark in tables.marks if not salt.startswith(_UNTIL)]
    if by_account := {salt for salt, mark in marks if mark in pseudonyms}:
        return by_account
    spellings = {*names, *map(visible, names)}
    salts = {salt for salt, mark in marks if any(mark == _mark(salt, name) for name in spellings)}
    accounts = ((salt, mark) for salt, mark in marks if salt in salts and is_pseudonym(mark))
    return salts - {salt for salt, mark in accounts if are_others(pseudonyms, [mark])}


def add_marks(tables: GroupTables, marks: Iterable[tuple[str, str]]) -> None:
    for salt, mark in marks:
        tables.marks.append((salt, mark))
        tables.add_row("group_forgotten", salt=salt, mark=mark)


def marks_for(names: Iterable[str], pseudonyms: Iterable[str] = (), salt: str = "") -> list[tuple[str, str]]:
    salt = salt or secrets.token_hex(8)
    return [(salt, mark) for mark in [*(_mark(salt, visible(name)) for name in names), *pseudonyms]]


def ask_back(tables: GroupTables, salts: Collection[str], now: datetime) -> None:
    kept = [mark for salt, mark in tables.marks if salt in salts and (is_pseudonym(mark) or is_avatar(mark))]
    add_marks(tables, ((f"{_UNTIL}{int(now.timestamp())}", mark) for mark in kept))
    for salt in salts:
        tables.delete_rows("group_forgotten", salt=salt)
    tables.save()


def is_before_return(tables: GroupTables, handles: Collection[str], time: date | None) -> bool:
    """Whether a message of this time is older than the return of its sender, who was forgotten."""
    returns = (salt[len(_UNTIL) :] for salt, mark in tables.marks if mark in handles and _UNTIL in salt)
    stamps = (int(each) for each in returns if each.isdecimal())
    return isinstance(time, datetime) and any(time.timestamp() < stamp for stamp in stamps)


def day_mark(day: int) -> tuple[str, str]:
    return f"day {day}", "all"


def message_mark(day: int, message: int) -> tuple[str, str]:
    """A bot reads its last messages again after a restart, and must not bring erased games back."""
    return f"day {day}", str(abs(message))


def forget_players(
    tables: GroupTables,
    players: Collection[Player],
    names: Iterable[str] = (),
    pseudonyms: Iterable[str] = (),
) -> int:
    """Erase one person, who may have other names and accounts too. Returns how many games went."""
    names = [*names, *(name for each in players for name in tables.handles_of(each, NAME))]
    accounts = [account for each in players for account in tables.handles_of(each, ACCOUNT)]
    add_marks(tables, marks_for(names, [*pseudonyms, *accounts]))
    # These ids are hashes of names, so the others' questions may come once more.
    for topic in ("merge", "talk"):
        tables.run("DELETE FROM group_questions WHERE group_id = ? AND question LIKE ?", f"{topic}-%")
    theirs = [claim for claim in tables.whole().claims.values() if tables.owner(claim) in players]
    shown = {each.name for each in players}
    count = 0
    for picked in tables.picks().values():
        grids = [game.share.rows for game in picked.games if game.share.player in shown]
        count += len(grids)
        # Without the original, a forward or a quote of their grid would become a game.
        copies = {tables.claims[each.id] for each in picked.copies if each.rows in grids}
        theirs += [each for each in copies if tables.owner(each) not in players]
    add_marks(tables, _own_messages(tables, theirs))
    # A game that somebody else had posted for them would come back as that sender's if we knew it no more.
    sent = {claim for claim in theirs if claim.player and tables.poster(claim) not in (None, *players)}
    for claim in sent:
        tables.put(claim._replace(player=None, words=None, is_removed=True))
    erase(tables, [claim for claim in theirs if claim not in sent], players)
    return count


def _own_messages(tables: GroupTables, games: list[Claim]) -> set[tuple[str, str]]:
    """The marks of the messages that hold only these games. Such a message may not show whose they are."""
    own = {game.id for game in games}
    return {
        message_mark(game.posted_day, each.message)
        for game in games
        for each in tables.sightings_of(game)
        if each.message and all(other.game in own for other in tables.sightings_in(each.message))
    }


def forget_day(tables: GroupTables, day: int) -> int:
    """Erase a day's games, verdicts, seals and own answer. Returns how many games went."""
    claims = [each for each in tables.claims_on(day) if each.day == day]
    count = len(tables.picked(day).games)
    for each in claims:
        if each.posted_day != day:  # it was moved here, and would return to its old day if we knew it no more
            tables.put(each._replace(day=each.posted_day, words=None, is_removed=True))
    add_marks(tables, [day_mark(day)])
    for table in ("group_verdicts", "group_seals", "group_answers"):
        tables.run(f"DELETE FROM {table} WHERE group_id = ? AND day = ?", day)
    erase(tables, [each for each in claims if each.posted_day == day], day=day)
    return count


def erase(
    tables: GroupTables, claims: Iterable[Claim], players: Collection[Player] = (), day: int | None = None
) -> None:
    """From the tables, the log and what was learnt. Whoever else is left without any game goes too."""
    concerned = set[Player | None](players)
    for claim in claims:
        concerned |= {tables.owner(claim), tables.poster(claim)}
        tables.drop(*tables.sightings_of(claim), claim)
    left = tables.whole().claims.values()
    present = {*map(tables.owner, left), *map(tables.poster, left)}
    gone = {each.id for each in concerned if each and (each in players or each not in present)}
    handles = {each.id: each for each in tables.handles.values() if each.player in gone}
    for sighting in [each for each in tables.sightings.values() if each.handle in handles]:
        tables.put(sighting._replace(handle=None))
    tables.drop(*handles.values(), *(tables.players[each] for each in gone))
    edits = [edit for edit in tables.save() if edit.before and "id" in edit.before]
    others = {visible(each.name) for each in tables.players.values()}  # a namesake's changes stay
    names = [each.value for each in handles.values() if visible(each.value) not in others]
    deleted = {edit.rows[0]["id"] for edit in edits if not edit.after}
    erase_from_log(tables, deleted, names, day)
    unlearn(tables, edits)


def unlearn(tables: GroupTables, edits: Iterable[Edit]) -> None:
    """Drop the checkpoints that hold what was learnt from games which are being erased."""
    if days := [edit.before["day"] for edit in edits if edit.table == "group_games" and edit.before]:
        tables.run("DELETE FROM group_checkpoints WHERE group_id = ? AND day >= ?", min(days))


def _mark(salt: str, name: str) -> str:
    text = f"{salt}:{name.casefold()}".encode(errors="replace")
    return name if is_avatar(name) else hashlib.sha256(text).hexdigest()[:32]
