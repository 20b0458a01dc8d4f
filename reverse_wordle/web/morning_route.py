"""All that the page shows of a day, in one reply, and a lighter one of its grids alone."""

import datetime
from collections.abc import Mapping
from dataclasses import asdict, replace
from itertools import count
from typing import Annotated

from pydantic import Field

from harvest.avatars import is_avatar
from harvest.errors import InputError
from harvest.reading import Reading
from reverse_wordle.engine.game.notation import require_word
from reverse_wordle.groups.answers import word_to_confirm
from reverse_wordle.groups.day import Day
from reverse_wordle.groups.group import Group
from reverse_wordle.groups.opening import open_group
from reverse_wordle.groups.questions import open_questions
from reverse_wordle.groups.transfer import is_export
from reverse_wordle.report.crude import masked
from reverse_wordle.report.display import distinct
from reverse_wordle.report.phrases import agreement, hidden_parts, link_warning
from reverse_wordle.report.spoilers import HINTS, Disclosure
from reverse_wordle.report.verdict import Verdict
from reverse_wordle.web import bodies
from reverse_wordle.web.bodies import Count, Limit, Short
from reverse_wordle.web.remembered import morning_for, revision, source_of
from reverse_wordle.web.routing import Json, noted, route


@route("morning")
def morning(
    body: bodies.Input,
    limit: Limit = 100,
    reveal: bool = False,
    hint: Annotated[int, Field(ge=1, lt=HINTS)] | None = None,
    check: Short | None = None,
    why: Short | None = None,
    why_step: Annotated[int, Field(ge=0)] = 0,  # of the story, at which a masked word was tapped
    link_of: Count | None = None,  # so many of the grids
    date: datetime.date | None = None,  # on the user's device, whose zone may not be the server's
) -> Json:
    if check is not None:  # a slip in it must come out before anything is stored
        require_word(check, body.played_game(), None)
    _refuse_backup(body)
    day, verdict = morning_for(body)
    group = day.group
    game = day.group.reading.game
    card = day.card() if verdict else None
    is_stored = bool(group.name) and not group.is_refused
    disclosure = Disclosure(no_spoilers=not reveal, hint=hint, check=check, reveal=True)
    revealed = verdict if reveal and verdict and verdict.candidates else None
    warning = None
    if verdict and link_of:
        warning = link_warning(verdict, link_of, *day.as_strangers_see_it(link_of))
    return {
        "group": group.name if is_stored else None,
        "revision": revision(body),
        "game": game.code,
        "day": day.number,
        "default_day": group.default_day(),
        "today": game.calendar.day_zero and game.calendar.today(),
        "title": game.title if day.number is None else f"{game.title} {day.number:,}",
        "grids": len(day.shares),
        "shares": _boards(day, limit, with_words=revealed is not None),
        "scores": [
            {"day": day.number, "score": each.score, "hard": each.share.hard, "player": each.share.player}
            | {"id": each.id if group.name else -1 - each.id}
            for each in group.games_on(day.number)
            if not each.share.rows
        ],
        "absent": group.absent_on(day.number),
        "verdict": verdict and _verdict(verdict, group, disclosure),
        **_reasons(revealed, why, why_step),
        "link_warning": warning,
        "card": card and {"card": card.text, "seal": card.seal, "key": card.key},
        "questions": _questions(day) if is_stored else [],
        "yesterday": _yesterday(group, date) if is_stored else None,
        **_contents(source_of(body) or group.reading, day.skipped if verdict else group.reading.skipped),
        "days": _days(group),
        **noted(group.notes if verdict or group.name else distinct(group.notes + day.open_notes)),
    }


@route("grids")
def grids(body: bodies.Input, limit: Limit = 100) -> Json:
    _refuse_backup(body)
    with open_group(source_of(body), body.group, day=body.wanted_day(), game=body.named_game()) as opened:
        day = opened.current_day() if opened.grids else opened.day(opened.current)
    shares = [each._asdict() for each in day.shares[:limit]]
    for share, game in zip(shares, opened.games_on(day.number) if opened.name else (), strict=False):
        share["id"] = game.id
    listing = {"day": day.number, "grids": len(day.shares), "shares": shares, "days": _days(opened)}
    scores = sum(not game.share.rows for games in opened.games.values() for game in games)
    if scores or opened.reading.patterns:
        listing["without_grids"] = scores + len(opened.reading.patterns)
    notes = distinct(opened.notes + day.open_notes)
    return listing | _contents(opened.reading, day.skipped) | (noted(notes) if notes else {})


def _refuse_backup(body: bodies.Input) -> None:
    if any(map(is_export, body.beginnings())):
        raise InputError("That is a group's backup. Import it.", "backup")


def _contents(reading: Reading, skipped: Mapping[str, int]) -> Json:
    rejects = [
        {name: value for name, value in reject._asdict().items() if value is not None}
        for reject in reading.rejects
    ]
    return {"skipped": skipped, "rejects": rejects}


def _questions(shown: Day) -> list[Json]:
    """Habits order the players only on the day on show, since each other day would need its own verdict."""
    questions = []
    for each in open_questions(shown.group, shown.number):
        if each.topic == "whose" and each.day == shown.number:
            share = next(game.share for game in shown.group.games_on(each.day) if game.id == each.share)
            each = replace(each, players=tuple(shown.likely_players(share)))
        questions.append(asdict(each))
    return questions


def _yesterday(group: Group, date: datetime.date | None) -> Json | None:
    """By the user's own date, so that it never names the word of a day that is not over for them."""
    calendar = group.reading.game.calendar
    if not calendar.day_zero:
        return None
    today = min(calendar.day_on(date), calendar.today() + 1) if date else calendar.today()
    word = word_to_confirm(group, today - 1)
    return {"day": today - 1, "word": word} if word else None


def _days(group: Group) -> list[Json]:
    return [
        {"day": day, "date": group.reading.game.date_text(day) or "", "shares": len(shares)}
        for day, shares in group.grids.items()
    ]


def _boards(day: Day, limit: int, *, with_words: bool) -> list[Json]:
    """Outside a remembered group, their ids are their places from 1."""
    group = day.group
    boards = []
    ids = [game.id for game in group.games_on(day.number)] if group.name else count(1)
    replays = day.boards() if with_words else None
    for share, number in zip(day.shares[:limit], ids, strict=False):
        is_unnamed = group.name and not group.is_refused and (not share.player or is_avatar(share.player))
        rows = next(replays).masked().rows if replays else []
        players = day.likely_players(share) if is_unnamed else None
        words = [list(map(asdict, row)) for row in rows] or None
        boards.append(share._asdict() | {"id": number, "likely_players": players, "words": words})
    return boards


def _reasons(verdict: Verdict | None, word: str | None, step: int) -> Json:
    if verdict is None or not (chapters := verdict.chapters):
        return {"story": [], "decided": [], "why": None}
    if word and "*" in word:  # a masked word was tapped, among the leaders of that step
        leaders = (each.word for chapter in chapters[step:] for each in chapter.leaders)
        word = next((each for each in leaders if masked(each, verdict.game) == word), word)
    why = None if word is None else verdict.why(word or None)
    return {
        "story": [each.masked(verdict.game, verdict.word).as_json() for each in chapters],
        "decided": verdict.decided,
        "why": why and why.masked(verdict.game).as_json() | {"heading": why.heading(verdict.game)},
    }


def _verdict(verdict: Verdict, group: Group, disclosure: Disclosure) -> Json:
    """The notes on the input stand beside it, and not in it too."""
    notes = [each for each in verdict.typed_notes if each not in group.notes and each.topic != "other days"]
    fields = disclosure.fields(replace(verdict, typed_notes=notes).masked())
    headline, detail = hidden_parts(verdict)
    checked = agreement(verdict, fields["agrees"]) if "agrees" in fields else None
    return fields | {"headline": headline, "detail": detail, "checked": checked}
