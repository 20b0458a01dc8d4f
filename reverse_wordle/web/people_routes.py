"""The JSON API's routes about the players: recaps, standings and reviews."""

import base64
from typing import Any

import reverse_wordle
from reverse_wordle.people.standings import games_of
from reverse_wordle.web import bodies
from reverse_wordle.web.remembered import source_of
from reverse_wordle.web.routing import each_noted, noted, route


@route("recap")
def recap(body: bodies.RecapBody) -> dict[str, Any]:
    made = reverse_wordle.recap(
        source_of(body),
        period=body.period,
        golf=body.golf,
        scoring=body.scoring,
        reveal=body.reveal,
        no_spoilers=body.no_spoilers,
        late=body.late,
        day=body.wanted_day(),
        group=body.group,
        game=body.played_game(),
    )
    if not body.picture:
        return made.as_json()
    first, *more = (
        base64.b64encode(each).decode() for each in made.pictures(high_contrast=body.high_contrast)
    )
    return made.as_json() | {"picture": first, "more_pictures": more}


@route("standings")
def standings(body: bodies.StandingsBody) -> dict[str, Any]:
    found = reverse_wordle.standings(
        source_of(body),
        period=body.period or "all",
        golf=body.golf,
        scoring=body.scoring,
        late=body.late,
        luck=body.luck,
        versus=body.versus,
        day=body.wanted_day(),
        group=body.group,
        game=body.played_game(),
    )
    return {
        "title": found.title,
        "players": [line.as_json() for line in found],
        **noted(found.typed_notes),
        "is_golf": found.is_golf,
        "days": [{"day": day, "date": date} for day, date in found.dates.items()],
        "periods": [{"period": period, "name": name} for period, name in found.periods.items()],
        "champions": [each.as_json() for each in found.champions],
    }


@route("player")
def player(body: bodies.PlayerBody) -> list[dict[str, Any]]:
    period, day = body.period or "all", body.wanted_day()
    game = body.played_game()
    return each_noted(*games_of(source_of(body), body.player, period, day, body.group, game, late=body.late))


@route("month")
def month(body: bodies.MonthBody) -> dict[str, Any]:
    return reverse_wordle.my_month(
        body.player,
        source_of(body),
        period=body.period,
        day=body.wanted_day(),
        reveal=body.reveal,
        no_spoilers=body.no_spoilers,
        group=body.group,
        game=body.played_game(),
    ).as_json()


@route("review")
def review(body: bodies.ReviewBody) -> dict[str, Any]:
    return reverse_wordle.review(
        [body.picture.opened(), *body.words] if body.picture else body.words,
        answer=body.answer,
        day=body.day,
        hard=body.hard,
        obscure=body.obscure,
        group=body.group,
        player=body.player,
        game=body.played_game(),
    ).as_json()
