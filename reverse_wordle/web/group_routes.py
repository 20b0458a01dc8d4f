"""The JSON API's routes for looking after a group. Those that change it answer with `notes` for people."""

from collections.abc import Callable
from typing import Any

import reverse_wordle
from reverse_wordle.groups import corrections, questions
from reverse_wordle.groups import undo as undoing
from reverse_wordle.groups.answers import answered_days
from reverse_wordle.groups.cards import kept_key
from reverse_wordle.groups.day import Day
from reverse_wordle.groups.group import find_group, mend, start_group
from reverse_wordle.groups.transfer import import_document
from reverse_wordle.web import bodies
from reverse_wordle.web.remembered import morning_for
from reverse_wordle.web.routing import noted, route


@route("group", is_closed=True)
def group(body: bodies.OfGroup) -> dict[str, Any]:
    found = find_group(body.group)
    return found.as_json() | {
        "changes": [change._asdict() for change in found.changes()],
        "cards": sorted({seal.day for seal in found.seals()}, reverse=True),
        "may_be": {
            name: [each for each in found.players if each != name and found.comparison.may_be_one(name, each)]
            for name in found.players
        },
        "answers": answered_days(body.group),
    }


@route("group/start", is_closed=True)
def start(body: bodies.OfGroup) -> dict[str, Any]:
    name, notes = start_group(body.group, body.played_game())
    return {"name": name, **noted(notes)}


@route("group/undo", is_closed=True)
def undo(body: bodies.UndoBody) -> dict[str, Any]:
    return noted(undoing.undo(body.group, body.change)[1])


@route("group/redo", is_closed=True)
def redo(body: bodies.UndoBody) -> dict[str, Any]:
    return noted(undoing.redo(body.group, body.change)[1])


@route("group/rename", is_closed=True)
def rename(body: bodies.NamesBody) -> dict[str, Any]:
    return noted([mend(body.group, lambda tables: corrections.rename(tables, body.player, body.to_player))])


@route("group/merge", is_closed=True)
def merge(body: bodies.NamesBody) -> dict[str, Any]:
    note = mend(
        body.group, lambda tables: corrections.merge(tables, body.player, body.to_player)[1], _days_of(body)
    )
    return noted([note])


@route("group/correct", is_closed=True)
def correct(body: bodies.CorrectionBody) -> dict[str, Any]:
    if body.checks_spelling and (typed := body.to_player or body.also):
        corrections.check_spelling(body.group, typed)
    correction = corrections.Correction(
        body.to_player, body.to_day, body.grid, body.score, body.also, body.swap
    )
    return noted(
        [
            mend(
                body.group,
                lambda tables: corrections.correct(tables, body.which(), correction),
                _days_of(body),
            )
        ]
    )


def _days_of(body: bodies.OfGroup) -> Callable[[int], Day]:
    """As the page's next request will find them remembered."""
    return lambda day: morning_for(bodies.Input(group=body.group, day=day))[0]


@route("group/remove", is_closed=True)
def remove(body: bodies.Chosen) -> dict[str, Any]:
    return noted([mend(body.group, lambda tables: corrections.remove(tables, body.which()), _days_of(body))])


@route("group/dismiss", is_closed=True)
def dismiss(body: bodies.DismissBody) -> dict[str, Any]:
    shown = body.played_game().day(body.day)
    return noted([mend(body.group, lambda tables: questions.dismiss(tables, body.questions, shown))])


@route("group/forget", is_closed=True)
def forget(body: bodies.Chosen) -> dict[str, Any]:
    body.require_player_or_day()
    note = mend(
        body.group, lambda tables: corrections.forget(tables, body.player, body.day)[1], _days_of(body)
    )
    return noted([note])


@route("group/remember", is_closed=True)
def remember(body: bodies.Chosen) -> dict[str, Any]:
    body.require_player_or_day()
    return noted([mend(body.group, lambda tables: corrections.remember(tables, body.player, body.day))])


@route("group/delete", is_closed=True)
def delete(body: bodies.OfGroup) -> dict[str, Any]:
    return noted([corrections.delete(body.group)])


@route("group/export", is_closed=True)
def export(body: bodies.OfGroup) -> dict[str, Any]:
    return {"text": find_group(body.group).export()}


@route("group/import", is_closed=True)
def import_group(body: bodies.ImportBody) -> dict[str, Any]:
    name, notes = import_document(body.opened(), body.name, body.group, None, checks_group=body.checks_group)
    return {"name": name, **noted(notes)}


@route("group/seal", is_closed=True)
def seal(body: bodies.SealBody) -> dict[str, Any]:
    opened = reverse_wordle.open_seal(body.seal or "", body.key or "", body.day, game=body.played_game())
    return {"is_kept": kept_key(body.group or "", opened) == opened.key}


@route("group/unseal", is_closed=True)
def unseal(body: bodies.SealBody) -> list[dict[str, Any]]:
    if body.seal and body.key:
        opened = [reverse_wordle.open_seal(body.seal, body.key, body.day, game=body.played_game())]
    else:
        opened = find_group(body.group or "").open_seals(day=body.day, reveal=body.reveal)
    return [{"day": each.day, "word": each.word, "key": each.key, "seal": each.seal} for each in opened]
