"""What a group cannot settle by itself. Questions follow from what it holds, so every tab has the same."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from harvest.avatars import is_avatar
from harvest.errors import InputError, Note, excerpt
from harvest.share import Rows, written_score
from harvest.sightings import Picked
from reverse_wordle.groups.corrections import saved
from reverse_wordle.groups.group import Group
from reverse_wordle.groups.tables import GroupTables, question_id

RECENT_DAYS = 7  # nobody remembers whose an older grid was


@dataclass(frozen=True)
class OpenQuestion:
    """The attributes are the fields of the morning's `questions`."""

    id: str  # the same for as long as it is open
    topic: Literal["whose", "tie", "second grid", "second score", "talk", "merge"]
    text: str
    day: int | None = None
    share: int | None = None  # the id of the game in question
    player: str | None = None
    rows: Rows = ()  # of that game
    other_rows: Rows = ()  # of the player's other grid
    grid: str | None = None  # that grid, as `group correct` takes it
    score: int | None = None  # that does not count now
    players: tuple[str, ...] = ()  # whose it may be
    other: str | None = None  # who may be the same person as `into`
    into: str | None = None


def open_questions(group: Group, shown: int | None) -> list[OpenQuestion]:
    """On the group's recent days and the one on show. "Whose?" comes first, and that day before others."""
    first = group.period_end - RECENT_DAYS + 1
    days = [day for day in group.picks if day is not None and (day >= first or day == shown)]
    days.sort(key=lambda day: (day != shown, -day))
    every = [each for day in days for each in _whose(group, day)]
    for into, other, text in group.comparison.possible_merges(days):
        asked = question_id("merge", *sorted([into, other]))
        every.append(OpenQuestion(asked, "merge", text, other=other, into=into))
    for day in days:
        every += [*_seconds(group.picks[day], day), *_ties(group, day), *_talk(group.picks[day], day)]
    return [each for each in every if each.id not in group.dismissed]


def dismiss(tables: GroupTables, ids: list[str], shown: int | None) -> Note:
    """Leave things as they are, and ask these questions no more."""
    questions = [each for each in open_questions(Group.of(tables), shown) if each.id in ids]
    if not questions:
        raise InputError("That question has been settled meanwhile.")
    for each in questions:
        if each.topic == "tie":
            tables.delete_rows("group_questions", question=each.id)
        elif each.topic in ("second grid", "second score"):  # so that the tables stop mentioning it too
            for seen in tables.sightings_on(each.day or 0):
                is_meant = seen.player == each.player and seen.rows == each.other_rows
                if is_meant and each.score in (None, seen.score):
                    tables.remove_claim(seen.id)
        else:
            tables.flag(each.id, "dismissed")
    first = questions[0]
    player = excerpt(first.player or "")
    day = f"day {first.day or 0:,}"
    description = {
        "whose": f"Left {'grids' if len(questions) > 1 else f'a grid of {day}'} without a name",
        "tie": f"Took a repeated grid of {day} for the same game",
        "talk": f"Took a score of {player} on {day} for talk",
        "merge": f"Kept {excerpt(first.into or '')} and {excerpt(first.other or '')} as two players",
    }.get(first.topic, f"Kept the game of {player} on {day} as it was")
    names = [name for each in questions for name in (each.player, each.into, each.other)]
    return saved(tables, description, names)


def _whose(group: Group, day: int) -> Iterator[OpenQuestion]:
    # Equal grids are told apart by their order of arrival, which naming one of them does not change.
    nameless = {each.id: each.rows for each in group.sightings[day] if each.player is None}
    for game in group.games_on(day):
        _, rows, _, player = game.share
        if rows and (player is None or is_avatar(player)):
            place = sum(number < game.id and each == rows for number, each in nameless.items())
            asked = question_id("whose", day, rows, player or place)
            text = "Whose grid is this?"
            yield OpenQuestion(asked, "whose", text, day, game.id, player, rows, players=_absent(group, day))


def _seconds(picked: Picked, day: int) -> Iterator[OpenQuestion]:
    games = {game.share.player: game for game in picked.games}
    for each in picked.seconds:
        name = excerpt(each.player or "")
        game = games[each.player]
        asked = question_id("second", day, each.player, each.rows, each.score)
        counting = day, game.id, each.player, game.share.rows
        if each.rows:
            grid = " ".join(each.rows) + ("*" if each.hard else "")
            text = f"{name} has another grid. The first counts."
            yield OpenQuestion(asked, "second grid", text, *counting, other_rows=each.rows, grid=grid)
        else:
            text = f"{name} also wrote {written_score(each.score)}/6. We count {written_score(game.score)}/6."
            yield OpenQuestion(asked, "second score", text, *counting, score=each.score)


def _ties(group: Group, day: int) -> Iterator[OpenQuestion]:
    picked = group.picks[day]
    first_with = {game.share.rows: game for game in reversed(picked.games)}
    for rows, game in first_with.items():
        asked = question_id("tie", day, rows)
        if asked in group.repeated:
            player = game.share.player
            known = f"{excerpt(player)} has this grid" if player else "We had this grid"
            text = f"{known}, and it came again. Did somebody else tie?"
            yield OpenQuestion(asked, "tie", text, day, game.id, player, rows, players=_absent(group, day))
    # Its player may have had it replaced since, and then the grid that came again is somebody else's.
    for rows in dict.fromkeys(each.rows for each in picked.copies if each.player is None):
        asked = question_id("tie", day, rows)
        if asked in group.repeated and all(share.rows != rows for share in picked.shares):
            text = "This grid came again, and now counts for nobody. Whose is it?"
            grid = " ".join(rows)
            yield OpenQuestion(asked, "tie", text, day, rows=rows, grid=grid, players=_absent(group, day))


def _talk(picked: Picked, day: int) -> Iterator[OpenQuestion]:
    present = {game.share.player for game in picked.games}
    for player, score in dict.fromkeys((each.player, each.score) for each in picked.talk):
        if player not in present:
            asked = question_id("talk", day, player, score)
            text = f"{excerpt(player or '')} wrote {written_score(score)}/6 in a sentence. Was it their game?"
            yield OpenQuestion(asked, "talk", text, day, player=player, score=score)


def _absent(group: Group, day: int) -> tuple[str, ...]:
    return tuple(group.absent_on(day))
