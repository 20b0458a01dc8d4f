"""The JSON API. Each route answers with the fields of its command's --json."""

import base64
from collections.abc import Callable
from typing import Annotated, Any

from pydantic import Field, StrictInt

import reverse_wordle
from harvest.errors import InputError, Note
from harvest.games import CODES, game_named
from harvest.share import SIMULATED, render
from reverse_wordle import api
from reverse_wordle.engine.game.clues import checked_turns
from reverse_wordle.engine.game.notation import parse_turns, require_word
from reverse_wordle.engine.game.words import load_words
from reverse_wordle.groups import corrections
from reverse_wordle.groups import questions as asking
from reverse_wordle.groups import undo as undoing
from reverse_wordle.groups.answers import answered_days, entered_answer
from reverse_wordle.groups.cards import kept_key
from reverse_wordle.groups.group import find_group, mend, start_group
from reverse_wordle.groups.sources import SAMPLE_DAY, sample_text
from reverse_wordle.groups.tables import GroupTables
from reverse_wordle.groups.transfer import import_document
from reverse_wordle.people.standings import games_of
from reverse_wordle.play.state import next_turn
from reverse_wordle.report.spoilers import HINTS, Disclosure
from reverse_wordle.web import bodies, morning_route  # noqa: F401 (it adds its routes)
from reverse_wordle.web.bodies import Day, Limit, Several, Short
from reverse_wordle.web.remembered import about, morning_for, reading_of, source_of, verdict_of
from reverse_wordle.web.routing import Json, each_noted, noted, route

_HANDFUL = 10  # grids


@route("guess")
def guess(
    body: bodies.AboutGrids,
    explain: bool = False,
    no_spoilers: bool = False,
    hint: Annotated[int, Field(ge=1, le=HINTS)] | None = None,
    check: Short | None = None,
    mask: bool = False,
    why: Short | None = None,  # empty for the runner-up
) -> Json:
    for word in check, why or None:
        if word is not None:  # a slip in it must come out before anything is stored
            require_word(word, body.played_game(), body.words)
    verdict = verdict_of(body).masked() if mask else verdict_of(body)
    return Disclosure(explain, no_spoilers, hint, check, why=why).fields(verdict)


@route("card")
def card(body: bodies.AboutGrids) -> Json:
    if body.method != "likelihood":
        raise InputError("A card needs a word with its probability.")
    verdict = verdict_of(body)
    made = reverse_wordle.card(verdict, group=body.group)
    fields = {"card": made.text, "seal": made.seal, "key": made.key if body.group is None else None}
    return fields | ({"notes": verdict.notes} if verdict.notes else {})


@route("replay")
def replay(
    body: bodies.WithOptions,
    no_spoilers: bool = False,
    mask: bool = False,
    answer: Short | None = None,
    limit: Limit = 30,
) -> list[Json]:
    found = api.replay(answer=answer, limit=limit, game=body.named_game(), **about(body), **body.options())
    lines = [(each.masked() if mask else each).as_json(hidden=no_spoilers) for each in found]
    return each_noted(lines, found.typed_notes)


@route("players")
def players(body: bodies.WithOptions, no_spoilers: bool = False, mask: bool = False) -> list[Json]:
    options = body.options()
    del options["top"]  # a request may have it, but a profile lists no candidates
    found = api.players(game=body.named_game(), **about(body), **options)
    lines = [(each.masked() if mask else each).as_json(hidden=no_spoilers) for each in found]
    return each_noted(lines, found.typed_notes)


@route("assist")
def assist(
    body: bodies.WithTurns,
    hard: bool = False,
    mask: bool = False,
    rate: Short | None = None,
    obscure: bool = False,
) -> Json:
    source = reading_of(body) if body.has_input else None
    day = body.wanted_day()
    game = body.named_game()
    advice = api.assist(
        source=source, day=day, hard=hard, obscure=obscure, game=game, group=body.group, **body.options()
    )
    if rate is not None:
        return advice.rate(rate)
    return (advice.masked(body.played_game().code) if mask else advice).as_json()


@route("turn")
def turn(body: bodies.OfGame, word: Short, played: Several = (), hard: bool = False) -> Json:
    words = load_words(game=body.played_game())
    return next_turn(words, checked_turns(parse_turns(played), words), word, hard=hard)._asdict()


@route("answer", is_closed=True)
def answer(body: bodies.OfGame, day: Day, word: Short | None, force: bool = False) -> Json:
    replaced, outcome, notes, change = entered_answer(day, word, force, body.played_game())
    return {"replaced": replaced, "outcome": outcome, "change": change} | ({"notes": notes} if notes else {})


@route("history", is_closed=True)
def history(
    body: bodies.OfGame, no_spoilers: bool = False, reveal: bool = False, hidden_from: Day | None = None
) -> Json:
    record = reverse_wordle.history(
        body.group, game=body.played_game(), reveal=reveal, no_spoilers=no_spoilers, hidden_from=hidden_from
    )
    return {"days": record.days, "totals": record.totals()}


@route("groups", is_closed=True)
def groups() -> list[Json]:
    return [each.as_json() for each in reverse_wordle.list_groups()]


@route("games")
def games() -> list[Json]:
    return [
        {"game": game.code, "title": game.title, "today": game.calendar.day_zero and game.calendar.today()}
        for game in map(game_named, CODES)
    ]


@route("sample")
def sample() -> Json:
    handful = map(render, reverse_wordle.read(sample_text()).shares[:_HANDFUL])
    return {"text": sample_text(), "day": SAMPLE_DAY, "handful": "\n\n".join([SIMULATED, *handful])}


def _league(body: bodies.Ranked) -> dict[str, Any]:
    rules = {"golf": body.golf, "scoring": body.scoring, "late": body.late}
    return about(body) | rules | {"game": body.played_game()}


@route("recap")
def recap(
    body: bodies.Ranked,
    reveal: bool = False,
    no_spoilers: bool = False,
    picture: bool = False,
    high_contrast: bool = False,
) -> Json:
    made = reverse_wordle.recap(period=body.period, reveal=reveal, no_spoilers=no_spoilers, **_league(body))
    if not picture:
        return made.as_json()
    first, *more = (base64.b64encode(each).decode() for each in made.pictures(high_contrast=high_contrast))
    return made.as_json() | {"picture": first, "more_pictures": more}


@route("standings")
def standings(body: bodies.Ranked, luck: bool = True, versus: tuple[str, str] | None = None) -> Json:
    found = reverse_wordle.standings(period=body.period or "all", luck=luck, versus=versus, **_league(body))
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
def player(body: bodies.People, player: str) -> list[Json]:
    source = source_of(body)
    day = body.wanted_day()
    game = body.played_game()
    return each_noted(*games_of(source, player, body.period or "all", day, body.group, game, late=body.late))


@route("month")
def month(
    body: bodies.Input, player: str, period: Short = "30d", reveal: bool = False, no_spoilers: bool = False
) -> Json:
    found = reverse_wordle.my_month(
        player, period=period, reveal=reveal, no_spoilers=no_spoilers, game=body.played_game(), **about(body)
    )
    return found.as_json()


@route("review")
def review(
    body: bodies.OfGame,
    words: Several = (),
    picture: bodies.File | None = None,
    answer: Short | None = None,
    day: Day | None = None,
    hard: bool = False,
    obscure: bool = False,
    player: str | None = None,
) -> Json:
    return reverse_wordle.review(
        [picture.opened(), *words] if picture else words,
        answer=answer,
        day=day,
        hard=hard,
        obscure=obscure,
        group=body.group,
        player=player,
        game=body.played_game(),
    ).as_json()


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
