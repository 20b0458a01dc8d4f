"""From all that messages claim to each player's game of a day, with notes on what does not count.

Files, pastes and bots all end here. The result depends on the messages and their times, and not on the order
in which they reached us. That order only settles a tie between messages whose times are equal or unknown.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import date, datetime, time, timedelta
from enum import StrEnum
from statistics import median_low
from typing import NamedTuple

from harvest.avatars import is_avatar
from harvest.days import OUT_OF_STEP, Calendar
from harvest.errors import Note, excerpt
from harvest.names import Account
from harvest.share import Rows, Share, written_score
from harvest.tabular import counted

UNDATED = Calendar(None)  # by which no message is early or late
_FEWEST_DATES = 3  # on which one player's games must be out of step before we blame the dates
_LOCAL_OFFSET = datetime.now().astimezone().utcoffset() or timedelta()


class Kind(StrEnum):
    POSTED = "posted"
    TALK = "talk"  # a score without a grid that has words after it
    CORRECTED = "corrected"  # what somebody made of a sighting by hand
    REPLACED = "replaced"  # what that sighting was before
    REMOVED = "removed"


class Sighting(NamedTuple):
    """One message's claim that somebody played a day's game."""

    day: int | None
    rows: Rows  # none if only the score was posted
    hard: bool
    player: str | None
    score: int
    time: date | None = None  # with as much of its clock and zone as we know
    words: tuple[str, ...] = ()  # that were typed, where tiles or a board spell them, or the player told us
    kind: Kind = Kind.POSTED
    id: int = 0  # grows in the order of arrival; sightings of one stored claim share it
    account: Account | None = None  # of the player, where the message tells it
    has_avatar: bool = False  # the group knows the player's avatar, so another avatar is somebody else

    @classmethod
    def of(cls, share: Share, number: int = 0) -> "Sighting":
        return cls(share.day, share.rows, share.hard, share.player, share.score, id=number)

    @property
    def share(self) -> Share:
        return Share(self.day, self.rows, self.hard, self.player)


class PlayerGame(NamedTuple):
    """The game that counts for a player on a day, or a grid whose player is unknown."""

    share: Share  # without rows if only the score is known
    score: int
    time: date | None
    is_late: bool
    words: tuple[str, ...]
    ids: tuple[int, ...]  # of the sightings that show it

    @property
    def id(self) -> int:
        return min(self.ids)

    def agrees_with(self, other: "PlayerGame") -> bool:
        """Whether the two may be one game."""
        grids = {self.share.rows, other.share.rows} - {()}
        return self.score == other.score and len(grids) < 2


class Picked(NamedTuple):
    """One day's games, and the sightings that lost."""

    games: list[PlayerGame]  # those with a grid first, and each kind in the order of their messages
    seconds: list[Sighting]  # a player's other grids or scores, of which one may be the right one
    copies: list[Sighting]  # forwards, quotes and pictures of somebody's grid
    talk: list[Sighting]
    mistyped: list[tuple[Sighting, int]]  # whose number lay ahead, each with the day of its message

    @property
    def shares(self) -> list[Share]:
        return [game.share for game in self.games if game.share.rows]


Players = Collection[str | None]
Picks = Mapping[int | None, Picked]  # oldest day first, after the grids that name no day


def by_day(sightings: Iterable[Sighting]) -> dict[int | None, list[Sighting]]:
    found = defaultdict[int | None, list[Sighting]](list)
    for each in sightings:
        found[each.day].append(each)
    return {day: found[day] for day in sorted(found, key=lambda day: -1 if day is None else day)}


def pick_all(days: Mapping[int | None, Sequence[Sighting]], calendar: Calendar) -> Picks:
    clock = _clock_of((each for of_day in days.values() for each in of_day), calendar)
    picks = {day: pick(of_day, clock) for day, of_day in days.items()}
    if not calendar.day_zero:  # an estimated calendar is too rough to cost anybody a game
        for picked in picks.values():
            picked.games[:] = [game._replace(is_late=False) for game in picked.games]
    return picks


def _clock_of(sightings: Iterable[Sighting], calendar: Calendar) -> Calendar:
    """The calendar by which messages are early or late. It is UNDATED if most of their dates are off.

    That happens when a chat was forwarded whole. A game without a calendar gets the one that fits best.
    """
    first_sent: dict[tuple[int, str, int], int] = {}  # the date as an ordinal, by day, player and score
    for each in sightings:
        if each.time and each.day and each.player and each.kind is not Kind.TALK:
            game = each.day, each.player, each.score
            sent = each.time.toordinal()
            first_sent[game] = min(sent, first_sent.get(game, sent))
    if not first_sent:
        return calendar
    zeros = {game: sent - game[0] for game, sent in first_sent.items()}
    zero = calendar.day_zero.toordinal() if calendar.day_zero else median_low(zeros.values())
    off = [game for game in zeros if abs(zeros[game] - zero) >= OUT_OF_STEP]
    players = {player for _, player, _ in off}
    dates = {first_sent[game] for game in off}
    is_widespread = len(players) > 1 or len(dates) >= _FEWEST_DATES
    if zero < 1 or (2 * len(off) > len(zeros) and is_widespread):
        return UNDATED
    return Calendar(date.fromordinal(zero))


def pick(sightings: Sequence[Sighting], clock: Calendar = UNDATED) -> Picked:
    """Each player's game, from all the sightings of one day."""
    talk = [each for each in sightings if each.kind is Kind.TALK]
    picked = Picked(games=[], seconds=[], copies=[], talk=talk, mistyped=[])
    standing = [each for each in _in_step(sightings, clock, picked) if each.kind is not Kind.TALK]
    if any(each.time for each in standing):
        standing.sort(key=lambda each: (_turn(each, clock), each.id))
    named = defaultdict[str, list[Sighting]](list)
    nameless = defaultdict[int, list[Sighting]](list)
    for each in standing:
        own = named[each.player] if each.player else nameless[each.id]
        own.append(each)
    origins = _origins(named, clock)
    games = [_game_of(own, origins, clock, picked) for own in [*named.values(), *nameless.values()]]
    picked.games.extend(_without_echoes(list(filter(None, games)), standing, picked))
    picked.games.sort(key=_place)
    return picked


def _in_step(sightings: Sequence[Sighting], clock: Calendar, picked: Picked) -> Sequence[Sighting]:
    """The sightings, but for those whose number is days ahead of their message, and their undated copies."""
    ahead = {}
    for each in sightings:
        if each.kind is Kind.POSTED and (lag := _lag(each, clock)) <= -OUT_OF_STEP:
            ahead[each.player, each.rows, each.score] = each, (each.day or 0) + lag
    if not ahead:
        return sightings
    picked.mistyped.extend(ahead.values())

    def is_mistyped(each: Sighting) -> bool:
        is_suspect = each.kind is Kind.POSTED and (each.player, each.rows, each.score) in ahead
        return is_suspect and (each.time is None or _lag(each, clock) <= -OUT_OF_STEP)

    return [each for each in sightings if not is_mistyped(each)]


def _origins(named: Mapping[str, list[Sighting]], clock: Calendar) -> dict[Rows, str]:
    """Who posted each grid first. Where the times do not tell, it is somebody who has no other."""
    grids = {player: {each.rows for each in own if each.rows} for player, own in named.items()}
    if all(len(own) < 2 for own in grids.values()):
        return {}
    posted = [
        (_turn(each, clock), len(grids[player]) > 1, each.id, each.rows, player)
        for player, own in named.items()
        for each in own
        if each.kind is not Kind.CORRECTED and not is_avatar(player)
    ]
    return {rows: player for *_, rows, player in sorted(posted, reverse=True)}


def _game_of(
    own: list[Sighting], origins: Mapping[Rows, str], clock: Calendar, picked: Picked
) -> PlayerGame | None:
    """The game among one player's sightings, which come earliest first. The losers go into `picked`."""
    first = own[0]
    if len(own) == 1 and first.kind is Kind.POSTED:  # as nearly all of a crowd's are
        is_late = _lag(first, clock) >= OUT_OF_STEP
        return PlayerGame(first.share, first.score, first.time, is_late, first.words, (first.id,))
    forwards = _forwards(own, origins)
    picked.copies.extend(forwards)
    own = [each for each in own if each not in forwards] if forwards else own
    # The score of a grid that was removed or corrected must not step in for it.
    overruled = {each.score for each in own if each.rows and each.kind in (Kind.REMOVED, Kind.REPLACED)}
    corrected = [each for each in own if each.kind is Kind.CORRECTED]
    posted = [each for each in own if each.kind is Kind.POSTED]
    grids = [each for each in posted if each.rows]
    scores = [each for each in posted if not each.rows and each.score not in overruled]
    ranked = corrected + grids + scores
    if not ranked:
        return None
    score = ranked[0].score
    best = next((each for each in ranked if each.rows and each.score == score), ranked[0])
    alike = [each for each in ranked if each.score == score and each.rows in (best.rows, ())]
    ids = {each.id for each in alike}
    rivals = (each for each in ranked if each.id not in ids and (each.rows or not best.rows))
    picked.seconds.extend({(each.rows, each.score): each for each in rivals}.values())
    timed = [each for each in own if each.time and each.score == score and each.kind is not Kind.REPLACED]
    is_hard = best.hard if corrected else any(each.hard for each in alike)
    return PlayerGame(
        share=best.share._replace(hard=is_hard),
        score=score,
        time=timed[0].time if timed else None,
        is_late=bool(timed) and _lag(timed[0], clock) >= OUT_OF_STEP,
        words=next((each.words for each in alike if each.words), ()),
        ids=tuple(sorted(ids)),
    )


def _forwards(own: list[Sighting], origins: Mapping[Rows, str]) -> list[Sighting]:
    """A grid that somebody else posted first is a forward, if the sender has another grid."""
    player = own[0].player or ""
    grids = dict.fromkeys(each.rows for each in own if each.rows and each.kind is not Kind.REPLACED)
    others = [rows for rows in grids if origins.get(rows, player) != player]
    forwarded = set(others[1:] if len(others) == len(grids) else others)
    return [each for each in own if each.rows in forwarded and each.kind is Kind.POSTED]


def _without_echoes(games: list[PlayerGame], sightings: list[Sighting], picked: Picked) -> list[PlayerGame]:
    """A grid under an avatar, or without a name, is the game of a better known player who has that grid."""
    players = {each.player for each in sightings}
    if avatars := set(filter(is_avatar, players)):
        typed = {each.player for each in sightings if each.player and not each.has_avatar} - avatars
        games = _joined(games, sightings, avatars, typed, picked)
    if None in players and len(players) > 1:
        games = _joined(games, sightings, {None}, players - {None}, picked)
    return games


def _joined(
    games: list[PlayerGame], sightings: list[Sighting], vague: Players, known: Players, picked: Picked
) -> list[PlayerGame]:
    """Each known player's game takes in one equal grid of the vague ones, so three equal grids stay three."""
    mended = [each for each in sightings if each.player in vague and each.kind is not Kind.POSTED]
    mended_ids = {each.id for each in mended}
    kept = [game for game in games if game.share.player not in vague]
    # A grid that no longer counts for its player takes one in too, or a copy would bring it back.
    lost = {each.rows for each in sightings if each.player in known}
    lost -= {each.rows for each in mended} | {game.share.rows for game in kept}
    hosts = defaultdict[Rows, list[int]](list)
    for place, game in enumerate(kept):
        if game.share.player in known and game.share.rows and mended_ids.isdisjoint(game.ids):
            hosts[game.share.rows].append(place)
    echoes = set[int]()
    for game in (each for each in games if each.share.player in vague):
        rows = game.share.rows
        if not (hosts[rows] or rows in lost) or not mended_ids.isdisjoint(game.ids):
            kept.append(game)
            continue
        echoes.update(game.ids)
        lost.discard(rows)
        if hosts[rows]:
            place = hosts[rows].pop()
            host = kept[place]
            kept[place] = host._replace(ids=host.ids + game.ids, words=host.words or game.words)
    picked.copies.extend(each for each in sightings if each.id in echoes)
    return kept


def _lag(sighting: Sighting, clock: Calendar) -> int:
    return 0 if sighting.day is None else clock.lag(sighting.day, sighting.time)


def _turn(sighting: Sighting, clock: Calendar) -> tuple[bool, timedelta]:
    """Its place in time. A message without a time comes after those that are on time, and before the late."""
    return _lag(sighting, clock) >= OUT_OF_STEP, _moment(sighting.time)


def _place(game: PlayerGame) -> tuple[bool, timedelta, int]:
    return not game.share.rows, _moment(game.time), game.id


def _moment(when: date | None) -> timedelta:
    """A sort key for times with or without a clock and a zone. A missing zone is this machine's."""
    if when is None:
        return timedelta.max
    if not isinstance(when, datetime):
        when = datetime.combine(when, time.max)
    offset = when.utcoffset()
    return when.replace(tzinfo=None) - datetime.min - (_LOCAL_OFFSET if offset is None else offset)


_NAMED = 3  # of each kind, the latest; an export of some years may hold many


def about_dates(days: Mapping[int | None, Sequence[Sighting]], calendar: Calendar, source: str) -> list[Note]:
    sightings = [each for of_day in days.values() for each in of_day if each.time]
    if not calendar.day_zero or _clock_of(sightings, calendar) != UNDATED:
        return []
    return [Note(f"Most dates in {source} disagree with its games' numbers, so we go by the numbers alone.")]


def about_mistyped(picks: Iterable[Picked]) -> list[Note]:
    notes = []
    for each, sent in (pair for picked in picks for pair in picked.mistyped):
        whose = f"{excerpt(each.player)} posted" if each.player else "A game was posted with"
        notes.append(Note(f"{whose} number {each.day:,} on day {sent:,}, so we set it aside."))
    return _latest(notes, "more mistyped number")


def about_talk(picks: Iterable[Picked], group: str | None = None) -> list[Note]:
    notes = []
    for picked in picks:
        scores = {game.share.player: game.score for game in picked.games} if picked.talk else {}
        for each in picked.talk:
            if scores.get(each.player) == each.score:
                continue
            said = f"{excerpt(each.player or '')} wrote {written_score(each.score)}/6 for day {each.day:,}"
            text = f"{said} with words after it and no grid. We took it for talk, and did not count it."
            offer = Note(text, "talk", group=group, day=each.day, player=each.player, score=each.score)
            notes.append(Note(text) if group is None or each.player in scores else offer)
    return _latest(notes, "earlier score in talk", "earlier scores in talk")


def about_seconds(picks: Iterable[Picked], group: str | None = None) -> list[Note]:
    """A player's other grid of a day may be a correction, which only they can tell."""
    notes = [_about_second(each, picked, group) for picked in picks for each in picked.seconds]
    return _latest(notes, "second game of earlier days", "second games of earlier days")


def _about_second(second: Sighting, picked: Picked, group: str | None) -> Note:
    counted_score = next((game.score for game in picked.games if game.share.player == second.player), 0)
    day, player = second.day, second.player
    when = "this day" if day is None else f"day {day:,}"
    text = f"{excerpt(player or '')} has another {'grid' if second.rows else 'score'} for {when}."
    text += f" We count their {written_score(counted_score)}/6, and not this {written_score(second.score)}/6."
    if group is None:
        return Note(text)
    if not second.rows:
        return Note(text, "second score", group=group, day=day, player=player, score=second.score)
    grid = " ".join(second.rows) + ("*" if second.hard else "")
    return Note(text, "second grid", group=group, day=day, player=player, grid=grid)


def _latest(notes: list[Note], one: str, several: str | None = None) -> list[Note]:
    distinct = list(dict.fromkeys(notes))
    more = len(distinct) - _NAMED
    if more <= 0:
        return distinct
    rest = f"{more:,} {several}" if several and more > 1 else counted(more, one)
    return [*distinct[-_NAMED:], Note(f"We also left out {rest}.")]
