"""The JSON API's routes about the players: recaps, standings and reviews."""

import base64
from typing import Any

import reverse_wordle
from reverse_wordle.people.games import games_of
from reverse_wordle.web import bodies
from reverse_wordle.web.remembered import source_of
from reverse_wordle.web.routing import route


@route("recap")
def recap(body: bodies.RecapBody) -> dict[str, Any]:
    made = reverse_wordle.recap(
        source_of(body),
        period=body.period,
        no_spoilers=body.no_spoilers,
        day=body.wanted_day(),
        group=body.group,
        game=body.played_game(),
    )
    if not body.picture:
        return made.as_json()
    picture = made.picture(high_contrast=body.high_contrast)
    return made.as_json() | {"picture": base64.b64encode(picture).decode()}


@route("standings")
def standings(body: bodies.StandingsBody) -> dict[str, Any]:
    found = reverse_wordle.standings(
        source_of(body),
        period=body.period or "all",
        golf=body.golf,
        versus=body.versus,
        day=body.wanted_day(),
        group=body.group,
        game=body.played_game(),
    )
    return {"title": found.title, "players": [line.as_json() for line in found], "notes": found.notes}


@route("player")
def player(body: bodies.PlayerBody) -> list[dict[str, Any]]:
    return games_of(
        source_of(body),
        body.player,
        period=body.period or "all",
        day=body.wanted_day(),
        group=body.group,
        game=body.played_game(),
    )


@route("review")
def review(body: bodies.ReviewBody) -> dict[str, Any]:
    return reverse_wordle.review(
        body.words,
        answer=body.answer,
        day=body.day,
        hard=body.hard,
        group=body.group,
        player=body.player,
        game=body.played_game(),
    ).as_json()
