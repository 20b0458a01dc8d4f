"""The JSON API's routes about the players: recaps, standings and reviews."""

import base64
from typing import Any

import reverse_wordle
from reverse_wordle.people.games import games_of
from reverse_wordle.web import bodies
from reverse_wordle.web.remembered import source_of
from reverse_wordle.web.routing import route


def _about(body: bodies.People) -> dict[str, Any]:
    return {
        "source": source_of(body),
        "day": body.wanted_day(),
        "group": body.group,
        "game": body.played_game(),
    }


@route("recap")
def recap(body: bodies.RecapBody) -> dict[str, Any]:
    made = reverse_wordle.recap(period=body.period, no_spoilers=body.no_spoilers, **_about(body))
    return made.as_json() | ({"picture": base64.b64encode(made.picture()).decode()} if body.picture else {})


@route("standings")
def standings(body: bodies.StandingsBody) -> dict[str, Any]:
    found = reverse_wordle.standings(
        period=body.period or "all", golf=body.golf, versus=body.versus, **_about(body)
    )
    return {"title": found.title, "players": [line.as_json() for line in found], "notes": found.notes}


@route("player")
def player(body: bodies.PlayerBody) -> list[dict[str, Any]]:
    return games_of(body.player, body.period or "all", **_about(body))


@route("review")
def review(body: bodies.ReviewBody) -> dict[str, Any]:
    asked = body.model_dump(exclude={"game"})
    return reverse_wordle.review(game=body.played_game(), **asked).as_json()
