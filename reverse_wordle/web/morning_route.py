"""All that the page shows of a day, in one reply."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from harvest.errors import InputError
from harvest.pictures.avatars import is_avatar
from harvest.reading import Reading
from reverse_wordle.engine.game.notation import require_word
from reverse_wordle.groups.morning import Morning
from reverse_wordle.groups.selection import default_day, shares_by_day
from reverse_wordle.groups.transfer import is_export
from reverse_wordle.report.phrases import agreement, hidden_parts
from reverse_wordle.report.spoilers import Disclosure
from reverse_wordle.web import bodies
from reverse_wordle.web.remembered import morning_for, source_of
from reverse_wordle.web.routing import noted, route


@route("morning")
def morning(body: bodies.MorningBody) -> dict[str, Any]:
    if body.check is not None:  # a slip in it must come out before anything is stored
        require_word(body.check, body.played_game(), None)
    if any(map(is_export, body.beginnings())):
        raise InputError("That is a group's backup. Import it.", "backup")
    found = morning_for(body)
    group, reading = found.group, found.group.reading
    skipped = found.verdict.skipped if found.verdict else reading.skipped
    return {
        "group": group.name if group.is_remembered else None,
        "game": reading.game.code,
        "day": group.current,
        "default_day": default_day(reading),
        "today": reading.game.calendar.day_zero and reading.game.calendar.today(),
        "title": reading.game.title if group.current is None else f"{reading.game.title} {group.current:,}",
        "grids": len(found.shares),
        "shares": _boards(found, body),
        "scores": [
            each._asdict() | {"id": number} for number, each in group.scores_on(group.current).items()
        ],
        "absent": found.absent,
        "verdict": _verdict(found, body),
        **_reasons(found, body),
        "card": found.card and {"card": found.card.text, "seal": found.card.seal, "key": found.card.key},
        "is_behind": bool(found.day and found.day.is_behind),
        **contents_of(source_of(body) or reading, skipped),
        "days": days_of(reading),
        **noted(group.notes),
    }


def contents_of(reading: Reading, skipped: Mapping[str, int]) -> dict[str, Any]:
    rejects = [
        {name: value for name, value in reject._asdict().items() if value is not None}
        for reject in reading.rejects
    ]
    return {"days": days_of(reading), "skipped": skipped, "rejects": rejects}


def days_of(reading: Reading) -> list[dict[str, Any]]:
    return [
        {"day": day, "date": reading.game.date_text(day) or "", "shares": len(shares)}
        for day, shares in shares_by_day(reading).items()
        if day is not None
    ]


def _boards(found: Morning, body: bodies.MorningBody) -> list[dict[str, Any]]:
    replays, boards = found.replays(body.limit) if body.reveal else {}, []
    for number, share in list(found.shares.items())[: body.limit]:
        is_unnamed = found.group.is_remembered and (not share.player or is_avatar(share.player))
        rows = replays[share].masked().rows if share in replays else []
        boards.append(
            share._asdict()
            | {"id": number, "likely_players": found.likely_players(share) if is_unnamed else None}
            | {"words": [[asdict(each) for each in row] for row in rows] or None}
        )
    return boards


def _reasons(found: Morning, body: bodies.MorningBody) -> dict[str, Any]:
    if not (body.reveal and (verdict := found.verdict) and verdict.before):
        return {"story": [], "why": None}
    return {
        "story": [
            each.masked(verdict.game, verdict.word).as_json() for each in [verdict.before, *verdict.story]
        ],
        "why": None if body.why is None else verdict.why(body.why or None).masked(verdict.game).as_json(),
    }


def _verdict(found: Morning, body: bodies.MorningBody) -> dict[str, Any] | None:
    if not found.verdict:
        return None
    disclosure = Disclosure(no_spoilers=not body.reveal, hint=body.hint, check=body.check, reveal=True)
    fields = disclosure.fields(found.verdict.masked())
    headline, detail = hidden_parts(found.verdict)
    checked = agreement(found.verdict, fields["agrees"]) if "agrees" in fields else None
    return fields | {"headline": headline, "detail": detail, "checked": checked}
