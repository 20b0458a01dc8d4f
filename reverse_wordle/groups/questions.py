"""What a group cannot settle by itself. Questions follow from what it holds, so every tab has the same."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Literal

from harvest.avatars import is_avatar
from harvest.errors import InputError, Note, excerpt
from harvest.share import Rows, written_score
from reverse_wordle.groups.corrections import saved
from reverse_wordle.groups.group import Group
from reverse_wordle.groups.names import question_id
from reverse_wordle.groups.tables import GroupTables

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
        every.append(
            OpenQuestion(question_id("merge", *sorted([into, other])), "merge", text, other=other, into=into)
        )
    every += [each for day in days for each in _about_games(group, day)]
    return [each for each in every if each.id not in group.dismissed]


def dismiss(tables: GroupTables, ids: list[str], shown: int | None) -> Note:
    """Leave things as they are, and ask these questions no more."""
    questions = [each for each in open_questions(Group.of(tables), shown) if each.id in ids]
    if not questions:
        raise InputError("That question has been settled meanwhile.")
    for each in questions:
        if each.topic == "tie":
            tables.flag(each.id, None)
        elif each.topic in ("second grid", "second score"):  # so that the tables stop mentioning it too
            for seen in tables.sightings_on(each.day or 0):
                if (seen.player, seen.rows) == (each.player, each.other_rows) and each.score in (
                    None,
                    seen.score,
                ):
                    tables.put(tables.claims[seen.id]._replace(is_removed=True))
        else:
            tables.flag(each.id, "dismissed")
    first = questions[0]
    player, day = excerpt(first.player or ""), f"day {first.day or 0:,}"
    description = {
        "whose": f"Left {'grids' if len(questions) > 1 else f'a grid of {day}'} without a name",
        "tie": f"Took a repeated grid of {day} for the same game",
        "talk": f"Took a score of {player} on {day} for talk",
        "merge": f"Kept {excerpt(first.into or '')} and {excerpt(first.other or '')} as two players",
    }.get(first.topic, f"Kept the game of {player} on {day} as it was")
    return saved(
        tables, description, [name for each in questions for name in (each.player, each.into, each.other)]
    )


def _whose(group: Group, day: int) -> Iterator[OpenQuestion]:
    # Equal grids are told apart by their order of arrival, which naming one of them does not change.
    nameless = {each.id: each.rows for each in group.sightings[day] if each.player is None}
    for game in group.games_on(day):
        _, rows, _, player = game.share
        if rows and (player is None or is_avatar(player)):
            place = sum(number < game.id and each == rows for number, each in nameless.items())
            asked = question_id("whose", day, rows, player or place)
            absent = tuple(group.absent_on(day))
            yield OpenQuestion(
                asked, "whose", "Whose grid is this?", day, game.id, player, rows, players=absent
            )


def _about_games(group: Group, day: int) -> Iterator[OpenQuestion]:
    picked = group.picks[day]
    games = {game.share.player: game for game in picked.games}
    for each in picked.seconds:
        name, game = excerpt(each.player or ""), games[each.player]
        asked = question_id("second", day, each.player, each.rows, each.score)
        question = partial(
            OpenQuestion, asked, day=day, share=game.id, player=each.player, rows=game.share.rows
        )
        if each.rows:
            grid = " ".join(each.rows) + ("*" if each.hard else "")
            text = f"{name} has another grid. The first counts."
            yield question("second grid", text, other_rows=each.rows, grid=grid)
        else:
            text = f"{name} also wrote {written_score(each.score)}/6. We count {written_score(game.score)}/6."
            yield question("second score", text, score=each.score)
    for game in {game.share.rows: game for game in reversed(picked.games)}.values():
        _, rows, _, player = game.share
        if (asked := question_id("tie", day, rows)) in group.repeated:
            known = f"{excerpt(player)} has this grid" if player else "We had this grid"
            text = f"{known}, and it came again. Did somebody else tie?"
            yield OpenQuestion(
                asked, "tie", text, day, game.id, player, rows, players=tuple(group.absent_on(day))
            )
    # Its player may have had it replaced since, and then the grid that came again is somebody else's.
    for rows in dict.fromkeys(each.rows for each in picked.copies if each.player is None):
        asked = question_id("tie", day, rows)
        if asked in group.repeated and all(share.rows != rows for share in picked.shares):
            text, absent = (
                "This grid came again, and now counts for nobody. Whose is it?",
                group.absent_on(day),
            )
            yield OpenQuestion(asked, "tie", text, day, rows=rows, grid=" ".join(rows), players=tuple(absent))
    for player, score in dict.fromkeys((each.player, each.score) for each in picked.talk):
        if player not in games:
            text = f"{excerpt(player or '')} wrote {written_score(score)}/6 in a sentence. Was it their game?"
            yield OpenQuestion(
                question_id("talk", day, player, score), "talk", text, day, player=player, score=score
            )
