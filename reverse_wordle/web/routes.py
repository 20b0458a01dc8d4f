"""The JSON API. Each route answers with the fields of its command's --json."""

from dataclasses import asdict
from typing import Any

import reverse_wordle
from harvest.errors import InputError, Note
from harvest.games import CODES, game_named
from reverse_wordle.engine.game.clues import checked_turns
from reverse_wordle.engine.game.notation import parse_turns, require_word
from reverse_wordle.engine.game.words import load_words
from reverse_wordle.engine.inference.day import earlier_confidences
from reverse_wordle.gathering.context import gather
from reverse_wordle.gathering.selection import DayShares, chosen_days, shares_by_day
from reverse_wordle.gathering.sources import SAMPLE_DAY, sample_text
from reverse_wordle.gathering.storing import store
from reverse_wordle.groups.answers import entered_answer
from reverse_wordle.play.rules import next_turn
from reverse_wordle.report.spoilers import Disclosure
from reverse_wordle.web import bodies, group_routes, people_routes  # noqa: F401 (they add their routes)
from reverse_wordle.web.remembered import reading_of, source_of, verdict_of
from reverse_wordle.web.routing import route


@route("guess")
def guess(body: bodies.GuessBody) -> dict[str, Any]:
    if body.check is not None:  # a slip in it must come out before anything is stored
        require_word(body.check, body.played_game(), body.words)
    verdict = verdict_of(body).masked() if body.mask else verdict_of(body)
    return Disclosure(body.explain, body.no_spoilers, body.hint, body.check).fields(verdict)


@route("card")
def card(body: bodies.Question) -> dict[str, Any]:
    if body.method != "likelihood":
        raise InputError("A card needs a word with its probability.")
    made = reverse_wordle.card(verdict_of(body), group=body.group)
    return {"card": made.text, "seal": made.seal, "key": made.key if body.group is None else None}


@route("grids")
def grids(body: bodies.Listing) -> dict[str, Any]:
    context = gather(
        source_of(body), day=body.wanted_day(), group=body.group, game=body.game and body.played_game()
    )
    reading, day, notes = context.reading, context.day, context.notes
    (chosen,) = chosen_days(reading, day) if reading.shares else [DayShares(day, [], reading.skipped)]
    store(context)
    offers = [{"note": each, "topic": each.topic, **each.details} for each in notes if isinstance(each, Note)]
    return {
        "day": chosen.day,
        "days": [
            {"day": day, "date": str(reading.game.calendar.date_of(day) or ""), "shares": len(shares)}
            for day, shares in shares_by_day(reading).items()
            if day is not None
        ],
        "grids": len(chosen.shares),
        "shares": [share._asdict() for share in chosen.shares[: body.limit]],
        "skipped": chosen.skipped,
        "rejects": [
            {name: value for name, value in reject._asdict().items() if value is not None}
            for reject in reading.rejects
        ],
    } | ({"notes": notes, "offers": offers} if notes else {})


@route("growth")
def growth(body: bodies.WithOptions) -> list[dict[str, Any]]:
    context = gather(source_of(body), day=body.wanted_day(), group=body.group, **body.options())
    confidences = earlier_confidences(context.known_day())
    store(context)
    return [{"grids": count, "confidence": confidence} for count, confidence in confidences.items()]


@route("replay")
def replay(body: bodies.ReplayBody) -> list[dict[str, Any]]:
    asked = {"answer": body.answer, "day": body.wanted_day(), "limit": body.limit, **body.options()}
    found = reverse_wordle.replay(source_of(body), group=body.group, **asked)
    return [(each.masked() if body.mask else each).as_json(hidden=body.no_spoilers) for each in found]


@route("players")
def players(body: bodies.PlayersBody) -> list[dict[str, Any]]:
    options = {name: value for name, value in body.options().items() if name != "top"}
    found = reverse_wordle.players(source_of(body), group=body.group, **options)
    return [(each.masked() if body.mask else each).as_json(hidden=body.no_spoilers) for each in found]


@route("assist")
def assist(body: bodies.AssistBody) -> dict[str, Any]:
    source = reading_of(body) if body.has_input else None
    asked = {"group": body.group, "day": body.wanted_day(), "hard": body.hard, **body.options()}
    advice = reverse_wordle.assist(parse_turns(body.played), source=source, **asked)
    if body.rate is not None:
        return advice.rate(body.rate) | {"trap": advice.trap}
    return (advice.masked(body.played_game().code) if body.mask else advice).as_json()


@route("turn")
def turn(body: bodies.TurnBody) -> dict[str, Any]:
    words = load_words(game=body.played_game())
    return next_turn(
        words, checked_turns(parse_turns(body.played), words), body.word, hard=body.hard
    )._asdict()


@route("answer", is_closed=True)
def answer(body: bodies.AnswerBody) -> dict[str, Any]:
    replaced, notes = entered_answer(body.day, body.word, body.force, body.played_game())
    return {"replaced": replaced} | ({"notes": notes} if notes else {})


@route("history", is_closed=True)
def history(body: bodies.HistoryBody) -> dict[str, Any]:
    shown = body.model_dump(include={"reveal", "no_spoilers", "hidden_from"})
    record = reverse_wordle.history(body.group, game=body.played_game(), **shown)
    return {"days": record.days, "totals": record.totals()}


@route("groups", is_closed=True)
def groups() -> list[dict[str, Any]]:
    return list(map(asdict, reverse_wordle.list_groups()))


@route("games")
def games() -> list[dict[str, Any]]:
    return [
        {"game": game.code, "title": game.title, "today": game.calendar.day_zero and game.calendar.today()}
        for game in map(game_named, CODES)
    ]


@route("sample")
def sample() -> dict[str, Any]:
    return {"text": sample_text(), "day": SAMPLE_DAY}
