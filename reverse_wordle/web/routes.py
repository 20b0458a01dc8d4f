"""The JSON API. Each route answers with the fields of its command's --json."""

import base64
from typing import Any

import reverse_wordle
from harvest.errors import InputError
from harvest.games import CODES, game_named
from harvest.share import SIMULATED, render
from reverse_wordle.engine.game.clues import checked_turns
from reverse_wordle.engine.game.notation import parse_openers, parse_turns, require_word
from reverse_wordle.engine.game.words import load_words
from reverse_wordle.engine.inference.day import earlier_confidences
from reverse_wordle.groups.answers import entered_answer
from reverse_wordle.groups.opening import open_group
from reverse_wordle.groups.sources import SAMPLE_DAY, sample_text
from reverse_wordle.people.standings import games_of
from reverse_wordle.play.state import next_turn
from reverse_wordle.report.display import distinct
from reverse_wordle.report.spoilers import Disclosure
from reverse_wordle.web import bodies, group_routes  # noqa: F401 (it adds its routes)
from reverse_wordle.web.morning_route import contents_of, days_of, refuse_backup
from reverse_wordle.web.remembered import reading_of, source_of, verdict_of
from reverse_wordle.web.routing import each_noted, noted, route

_HANDFUL = 10  # grids


@route("guess")
def guess(body: bodies.GuessBody) -> dict[str, Any]:
    for word in [*([] if body.check is None else [body.check]), *filter(None, [body.why])]:
        require_word(word, body.played_game(), body.words)  # a slip must come out before anything is stored
    verdict = verdict_of(body).masked() if body.mask else verdict_of(body)
    return Disclosure(body.explain, body.no_spoilers, body.hint, body.check, why=body.why).fields(verdict)


@route("card")
def card(body: bodies.AboutGrids) -> dict[str, Any]:
    if body.method != "likelihood":
        raise InputError("A card needs a word with its probability.")
    verdict = verdict_of(body)
    made = reverse_wordle.card(verdict, group=body.group)
    key = made.key if body.group is None else None
    return {"card": made.text, "seal": made.seal, "key": key} | (
        {"notes": verdict.notes} if verdict.notes else {}
    )


@route("grids")
def grids(body: bodies.Listing) -> dict[str, Any]:
    refuse_backup(body)
    with open_group(source_of(body), body.group, day=body.wanted_day(), game=body.named_game()) as opened:
        day = opened.current_day() if opened.grids else opened.day(opened.current)
    shares = [each._asdict() for each in day.shares[: body.limit]]
    for share, game in zip(shares, opened.games_on(day.number) if opened.name else (), strict=False):
        share["id"] = game.id
    listing = {"day": day.number, "grids": len(day.shares), "shares": shares, "days": days_of(opened)}
    notes = distinct(opened.notes + day.open_notes)
    scores = sum(not game.share.rows for games in opened.games.values() for game in games)
    listing |= {"without_grids": count} if (count := scores + len(opened.reading.patterns)) else {}
    return listing | contents_of(opened.reading, day.skipped) | (noted(notes) if notes else {})


@route("growth")
def growth(body: bodies.WithOptions) -> list[dict[str, Any]]:
    source, day = source_of(body), body.wanted_day()
    with open_group(source, body.group, day=day, game=body.named_game(), options=body.options()) as opened:
        confidences = earlier_confidences(opened.current_day().known)
    return each_noted(
        [{"grids": count, "confidence": each} for count, each in confidences.items()], opened.notes
    )


@route("replay")
def replay(body: bodies.ReplayBody) -> list[dict[str, Any]]:
    found = reverse_wordle.replay(
        source_of(body),
        answer=body.answer,
        day=body.wanted_day(),
        limit=body.limit,
        top=body.top,
        words=body.words,
        history=not body.no_history,
        openers=parse_openers(body.opener),
        game=body.named_game(),
        group=body.group,
    )
    lines = [(each.masked() if body.mask else each).as_json(hidden=body.no_spoilers) for each in found]
    return each_noted(lines, found.typed_notes)


@route("players")
def players(body: bodies.PlayersBody) -> list[dict[str, Any]]:
    found = reverse_wordle.players(
        source_of(body),
        day=body.wanted_day(),
        words=body.words,
        history=not body.no_history,
        openers=parse_openers(body.opener),
        game=body.named_game(),
        group=body.group,
    )
    lines = [(each.masked() if body.mask else each).as_json(hidden=body.no_spoilers) for each in found]
    return each_noted(lines, found.typed_notes)


@route("assist")
def assist(body: bodies.AssistBody) -> dict[str, Any]:
    source = reading_of(body) if body.has_input else None
    advice = reverse_wordle.assist(
        parse_turns(body.played),
        source=source,
        day=body.wanted_day(),
        hard=body.hard,
        obscure=body.obscure,
        top=body.top,
        words=body.words,
        history=not body.no_history,
        openers=parse_openers(body.opener),
        game=body.named_game(),
        group=body.group,
    )
    if body.rate is not None:
        return advice.rate(body.rate)
    return (advice.masked(body.played_game().code) if body.mask else advice).as_json()


@route("turn")
def turn(body: bodies.TurnBody) -> dict[str, Any]:
    words = load_words(game=body.played_game())
    return next_turn(
        words, checked_turns(parse_turns(body.played), words), body.word, hard=body.hard
    )._asdict()


@route("answer", is_closed=True)
def answer(body: bodies.AnswerBody) -> dict[str, Any]:
    replaced, outcome, notes, change = entered_answer(body.day, body.word, body.force, body.played_game())
    return {"replaced": replaced, "outcome": outcome, "change": change} | ({"notes": notes} if notes else {})


@route("history", is_closed=True)
def history(body: bodies.HistoryBody) -> dict[str, Any]:
    record = reverse_wordle.history(
        body.group,
        game=body.played_game(),
        reveal=body.reveal,
        no_spoilers=body.no_spoilers,
        hidden_from=body.hidden_from,
    )
    return {"days": record.days, "totals": record.totals()}


@route("groups", is_closed=True)
def groups() -> list[dict[str, Any]]:
    return [each.as_json() for each in reverse_wordle.list_groups()]


@route("games")
def games() -> list[dict[str, Any]]:
    return [
        {"game": game.code, "title": game.title, "today": game.calendar.day_zero and game.calendar.today()}
        for game in map(game_named, CODES)
    ]


@route("sample")
def sample() -> dict[str, Any]:
    handful = map(render, reverse_wordle.read(sample_text()).shares[:_HANDFUL])
    return {"text": sample_text(), "day": SAMPLE_DAY, "handful": "\n\n".join([SIMULATED, *handful])}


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
