"""The JSON API's routes for looking after a group. Those that change it answer with `notes` for people."""

from dataclasses import asdict
from typing import Any

import reverse_wordle
from harvest.errors import InputError, excerpt
from harvest.tabular import counted
from reverse_wordle.groups.answers import answered_days
from reverse_wordle.groups.group import find_group, start_group
from reverse_wordle.groups.transfer import import_document
from reverse_wordle.web import bodies
from reverse_wordle.web.routing import route

_DAYS_A_STEP = 32  # about a second, after which the page can show how far it is


@route("group", is_closed=True)
def group(body: bodies.OfGroup) -> dict[str, Any]:
    found = find_group(body.group)
    return asdict(found) | {
        "changes": [change._asdict() for change in found.changes()],
        "cards": sorted({seal.day for seal in found.seals()}, reverse=True),
        "answers": answered_days(body.group),
    }


@route("group/start", is_closed=True)
def start(body: bodies.OfGroup) -> dict[str, Any]:
    name, notes = start_group(body.group, body.played_game())
    return {"name": name, "notes": notes}


@route("group/undo", is_closed=True)
def undo(body: bodies.UndoBody) -> dict[str, Any]:
    found = find_group(body.group)
    numbers = [change.id for change in found.changes()]
    if body.change not in (None, *numbers):
        raise InputError("That change has been taken back already.")
    count = 1 if body.change is None else numbers.index(body.change) + 1
    return {"notes": [f"Took back: {found.undo()}." for _ in range(count)]}


@route("group/rename", is_closed=True)
def rename(body: bodies.NamesBody) -> dict[str, Any]:
    find_group(body.group).rename_player(body.player, body.to_player)
    return {"notes": [f"Renamed to {excerpt(body.to_player)}."]}


@route("group/merge", is_closed=True)
def merge(body: bodies.NamesBody) -> dict[str, Any]:
    aside = find_group(body.group).merge_players(body.player, body.to_player)
    lost = f" Set aside {counted(len(aside), 'game')} of days on which both played." * bool(aside)
    return {"notes": [f"Merged into {excerpt(body.to_player)}.{lost}"]}


@route("group/correct", is_closed=True)
def correct(body: bodies.CorrectionBody) -> dict[str, Any]:
    fields = body.model_dump(exclude={"game", "group"})
    return {"notes": [f"{find_group(body.group).correct_share(**fields)}."]}


@route("group/remove", is_closed=True)
def remove(body: bodies.Chosen) -> dict[str, Any]:
    fields = body.model_dump(exclude={"game", "group"})
    return {"notes": [f"{find_group(body.group).remove_share(**fields)}."]}


@route("group/forget", is_closed=True)
def forget(body: bodies.Chosen) -> dict[str, Any]:
    if (body.player is None) == (body.day is None):
        raise InputError("Send either player or day.")
    found = find_group(body.group)
    erased = found.forget_player(body.player or "") if body.day is None else found.forget_day(body.day)
    return {"notes": [f"Erased {counted(erased, 'share')}."]}


@route("group/remember", is_closed=True)
def remember(body: bodies.Chosen) -> dict[str, Any]:
    find_group(body.group).remember_player(body.player or "")
    return {"notes": [f"The shares of {excerpt(body.player or '')} will be taken in again."]}


@route("group/delete", is_closed=True)
def delete(body: bodies.OfGroup) -> dict[str, Any]:
    find_group(body.group).delete()
    return {"notes": [f"Deleted the group {excerpt(body.group)}."]}


@route("group/export", is_closed=True)
def export(body: bodies.OfGroup) -> dict[str, Any]:
    return {"text": find_group(body.group).export()}


@route("group/import", is_closed=True)
def import_group(body: bodies.ImportBody) -> dict[str, Any]:
    name, notes = import_document(body.opened(), body.name, body.group, None)
    return {"name": name, "notes": notes}


@route("group/unseal", is_closed=True)
def unseal(body: bodies.SealBody) -> list[dict[str, Any]]:
    if body.seal and body.key:
        opened = [reverse_wordle.open_seal(body.seal, body.key, body.day, game=body.played_game())]
    else:
        opened = find_group(body.group or "").open_seals(day=body.day, reveal=body.reveal)
    return [{"day": each.day, "word": each.word, "key": each.key, "seal": each.seal} for each in opened]


@route("group/learn", is_closed=True)
def learn(body: bodies.OfGroup) -> dict[str, Any]:
    return {"days_left": reverse_wordle.catch_up(body.group, _DAYS_A_STEP)}
