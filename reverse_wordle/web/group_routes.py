"""The JSON API's routes for looking after a group. Those that change it answer with `notes` for people."""

from collections.abc import Callable
from typing import Annotated

from pydantic import Field, StrictInt

import reverse_wordle
from harvest.errors import Note
from reverse_wordle.groups import corrections
from reverse_wordle.groups import questions as asking
from reverse_wordle.groups import undo as undoing
from reverse_wordle.groups.answers import answered_days
from reverse_wordle.groups.cards import kept_key
from reverse_wordle.groups.group import find_group, mend, start_group
from reverse_wordle.groups.tables import GroupTables
from reverse_wordle.groups.transfer import import_document
from reverse_wordle.web import bodies
from reverse_wordle.web.bodies import Day, Short
from reverse_wordle.web.remembered import morning_for
from reverse_wordle.web.routing import Json, noted, route


# The routes below look after a group. Those that change it answer with `notes` for people.
@route("group", is_closed=True)
def group(body: bodies.OfGroup) -> Json:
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
def start(body: bodies.OfGroup) -> Json:
    name, notes = start_group(body.group, body.played_game())
    return {"name": name, **noted(notes)}


@route("group/undo", is_closed=True)
def undo(body: bodies.OfGroup, change: StrictInt | None = None) -> Json:
    return noted(undoing.undo(body.group, change)[1])


@route("group/redo", is_closed=True)
def redo(body: bodies.OfGroup, change: StrictInt | None = None) -> Json:
    return noted(undoing.redo(body.group, change)[1])


def _mended(body: bodies.OfGroup, edit: Callable[[GroupTables], Note]) -> Json:
    """The days that need a new verdict are got as the page's next request will find them remembered."""
    return noted(
        [mend(body.group, edit, lambda day: morning_for(bodies.Input(group=body.group, day=day))[0])]
    )


# Names are not `Short`, since an older version stored them at any length.
@route("group/rename", is_closed=True)
def rename(body: bodies.OfGroup, player: str, to_player: str) -> Json:
    return noted([mend(body.group, lambda tables: corrections.rename(tables, player, to_player))])


@route("group/merge", is_closed=True)
def merge(body: bodies.OfGroup, player: str, to_player: str) -> Json:
    return _mended(body, lambda tables: corrections.merge(tables, player, to_player)[1])


@route("group/correct", is_closed=True)
def correct(
    body: bodies.Chosen,
    to_player: str | None = None,
    to_day: Day | None = None,
    grid: Short | None = None,
    score: StrictInt | Short | None = None,
    also: str | None = None,
    swap: bool = False,
    checks_spelling: bool = False,
) -> Json:
    if checks_spelling and (typed := to_player or also):
        corrections.check_spelling(body.group, typed)
    correction = corrections.Correction(to_player, to_day, grid, score, also, swap)
    return _mended(body, lambda tables: corrections.correct(tables, body.which(), correction))


@route("group/remove", is_closed=True)
def remove(body: bodies.Chosen) -> Json:
    return _mended(body, lambda tables: corrections.remove(tables, body.which()))


@route("group/dismiss", is_closed=True)
def dismiss(
    body: bodies.OfGroup, questions: Annotated[list[Short], Field(max_length=1000)], day: Day | None = None
) -> Json:
    on_show = body.played_game().day(day)
    return noted([mend(body.group, lambda tables: asking.dismiss(tables, questions, on_show))])


@route("group/forget", is_closed=True)
def forget(body: bodies.Chosen) -> Json:
    body.require_player_or_day()
    return _mended(body, lambda tables: corrections.forget(tables, body.player, body.day)[1])


@route("group/remember", is_closed=True)
def remember(body: bodies.Chosen) -> Json:
    body.require_player_or_day()
    return noted([mend(body.group, lambda tables: corrections.remember(tables, body.player, body.day))])


@route("group/delete", is_closed=True)
def delete(body: bodies.OfGroup) -> Json:
    return noted([corrections.delete(body.group)])


@route("group/export", is_closed=True)
def export(body: bodies.OfGroup) -> Json:
    return {"text": find_group(body.group).export()}


@route("group/import", is_closed=True)
def import_group(body: bodies.Backup, checks_group: bool = False) -> Json:
    name, notes = import_document(body.opened(), body.name, body.group, None, checks_group=checks_group)
    return {"name": name, **noted(notes)}


@route("group/seal", is_closed=True)
def seal(body: bodies.OfSeal) -> Json:
    opened = reverse_wordle.open_seal(body.seal or "", body.key or "", body.day, game=body.played_game())
    return {"is_kept": kept_key(body.group or "", opened) == opened.key}


@route("group/unseal", is_closed=True)
def unseal(body: bodies.OfSeal) -> list[Json]:
    if body.seal and body.key:
        opened = [reverse_wordle.open_seal(body.seal, body.key, body.day, game=body.played_game())]
    else:
        opened = find_group(body.group or "").open_seals(day=body.day, reveal=body.reveal)
    return [{"day": each.day, "word": each.word, "key": each.key, "seal": each.seal} for each in opened]
