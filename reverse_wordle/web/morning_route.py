"""All that the page shows of a day, in one reply."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from itertools import count
from typing import Any

from harvest.avatars import is_avatar
from harvest.errors import InputError
from harvest.reading import Reading
from reverse_wordle.engine.game.notation import require_word
from reverse_wordle.groups.answers import word_to_confirm
from reverse_wordle.groups.day import Day
from reverse_wordle.groups.group import Group
from reverse_wordle.groups.questions import open_questions
from reverse_wordle.groups.transfer import is_export
from reverse_wordle.report.crude import masked
from reverse_wordle.report.display import distinct, percent
from reverse_wordle.report.phrases import agreement, hidden_parts
from reverse_wordle.report.spoilers import Disclosure
from reverse_wordle.report.verdict import Verdict
from reverse_wordle.web import bodies
from reverse_wordle.web.remembered import morning_for, revision, source_of
from reverse_wordle.web.routing import noted, route


@route("morning")
def morning(body: bodies.MorningBody) -> dict[str, Any]:
    if body.check is not None:  # a slip in it must come out before anything is stored
        require_word(body.check, body.played_game(), None)
    refuse_backup(body)
    day, verdict = morning_for(body)
    group, game = day.group, day.group.reading.game
    card, is_stored = day.card() if verdict else None, bool(group.name) and not group.is_refused
    return {
        "group": group.name if is_stored else None,
        "revision": revision(body),
        "game": game.code,
        "day": day.number,
        "default_day": group.default_day(),
        "today": game.calendar.day_zero and game.calendar.today(),
        "title": game.title if day.number is None else f"{game.title} {day.number:,}",
        "grids": len(day.shares),
        "shares": _boards(day, verdict, body),
        "scores": [
            {"day": day.number, "score": each.score, "hard": each.share.hard, "player": each.share.player}
            | {"id": each.id if group.name else -1 - each.id}
            for each in group.games_on(day.number)
            if not each.share.rows
        ],
        "absent": group.absent_on(day.number),
        "verdict": verdict and _verdict(verdict, group, body),
        **_reasons(verdict, body),
        "link_warning": _link_warning(day, verdict, body.link_of),
        "card": card and {"card": card.text, "seal": card.seal, "key": card.key},
        "questions": _questions(day) if is_stored else [],
        "yesterday": _yesterday(group, body) if is_stored else None,
        **contents_of(source_of(body) or group.reading, day.skipped if verdict else group.reading.skipped),
        "days": days_of(group),
        **noted(group.notes if verdict or group.name else distinct(group.notes + day.open_notes)),
    }


def refuse_backup(body: bodies.Input) -> None:
    if any(map(is_export, body.beginnings())):
        raise InputError("That is a group's backup. Import it.", "backup")


def contents_of(reading: Reading, skipped: Mapping[str, int]) -> dict[str, Any]:
    rejects = [
        {name: value for name, value in reject._asdict().items() if value is not None}
        for reject in reading.rejects
    ]
    return {"skipped": skipped, "rejects": rejects}


def _questions(shown: Day) -> list[dict[str, Any]]:
    """Habits order the players only on the day on show, since each other day would need its own verdict."""
    questions = []
    for each in open_questions(shown.group, shown.number):
        if each.topic == "whose" and each.day == shown.number:
            share = next(game.share for game in shown.group.games_on(each.day) if game.id == each.share)
            each = replace(each, players=tuple(shown.likely_players(share)))
        questions.append(asdict(each))
    return questions


def _yesterday(group: Group, body: bodies.MorningBody) -> dict[str, Any] | None:
    """By the user's own date, so that it never names the word of a day that is not over for them."""
    calendar = group.reading.game.calendar
    if not calendar.day_zero:
        return None
    today = min(calendar.day_on(body.date), calendar.today() + 1) if body.date else calendar.today()
    word = word_to_confirm(group, today - 1)
    return {"day": today - 1, "word": word} if word else None


def days_of(group: Group) -> list[dict[str, Any]]:
    return [
        {"day": day, "date": group.reading.game.date_text(day) or "", "shares": len(shares)}
        for day, shares in group.grids.items()
    ]


def _boards(day: Day, verdict: Verdict | None, body: bodies.MorningBody) -> list[dict[str, Any]]:
    """Outside a remembered group, their ids are their places from 1."""
    group, boards = day.group, []
    ids = [game.id for game in group.games_on(day.number)] if group.name else count(1)
    replays = day.boards() if body.reveal and verdict and verdict.candidates else None
    for share, number in zip(day.shares[: body.limit], ids, strict=False):
        is_unnamed = group.name and not group.is_refused and (not share.player or is_avatar(share.player))
        rows = next(replays).masked().rows if replays else []
        boards.append(
            share._asdict()
            | {"id": number, "likely_players": day.likely_players(share) if is_unnamed else None}
            | {"words": [[asdict(each) for each in row] for row in rows] or None}
        )
    return boards


def _reasons(verdict: Verdict | None, body: bodies.MorningBody) -> dict[str, Any]:
    if not (body.reveal and verdict and verdict.before):
        return {"story": [], "decided": [], "why": None}
    chapters, word = [verdict.before, *verdict.story], body.why
    if word and "*" in word:  # a masked word was tapped, among the leaders of that step
        leaders = (each.word for chapter in chapters[body.why_step :] for each in chapter.leaders)
        word = next((each for each in leaders if masked(each, verdict.game) == word), word)
    why = None if word is None else verdict.why(word or None)
    return {
        "story": [each.masked(verdict.game, verdict.word).as_json() for each in chapters],
        "decided": verdict.decided,
        "why": why and why.masked(verdict.game).as_json() | {"heading": why.heading(verdict.game)},
    }


def _link_warning(day: Day, verdict: Verdict | None, count: int | None) -> str | None:
    """How a link with so many grids would differ from what is on show. It names no word."""
    if not (verdict and count):
        return None
    word, sureness = day.as_strangers_see_it(count)
    if (word, percent(sureness)) == (verdict.word, percent(verdict.confidence)):
        return None
    seen = (
        "no word"
        if word is None
        else f"{'the same' if word == verdict.word else 'another'} word, {percent(sureness)} sure"
    )
    lacks = (
        "the other grids"
        if count < verdict.grids
        else "what we know of your players, or the answers you entered"
    )
    here = percent(verdict.confidence)
    return f"Whoever opens it will get {seen}, where you have {here}. A link does not carry {lacks}."


def _verdict(verdict: Verdict, group: Group, body: bodies.MorningBody) -> dict[str, Any]:
    """The notes on the input stand beside it, and not in it too."""
    own = replace(
        verdict,
        typed_notes=[
            each for each in verdict.typed_notes if each not in group.notes and each.topic != "other days"
        ],
    )
    disclosure = Disclosure(no_spoilers=not body.reveal, hint=body.hint, check=body.check, reveal=True)
    fields = disclosure.fields(own.masked())
    headline, detail = hidden_parts(verdict)
    checked = agreement(verdict, fields["agrees"]) if "agrees" in fields else None
    return fields | {"headline": headline, "detail": detail, "checked": checked}
