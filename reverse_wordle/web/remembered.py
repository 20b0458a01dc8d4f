"""A request's reading, verdict or morning, kept so that a hint or the word needs no second inference."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from typing import Any, TypeVar

from harvest.errors import InputError
from harvest.reading import Reading
from reverse_wordle import api
from reverse_wordle.archive.store import open_archive
from reverse_wordle.groups.day import Day
from reverse_wordle.groups.opening import morning_of
from reverse_wordle.groups.sources import read
from reverse_wordle.groups.storage import group_named
from reverse_wordle.report.verdict import Verdict
from reverse_wordle.system.cache import MEMORY
from reverse_wordle.system.paths import archive_file
from reverse_wordle.web import bodies

T = TypeVar("T")
# Rough sizes in bytes. A morning holds its group's games and habits.
_OF_ANY, _OF_A_SHARE, _OF_A_MORNING = 4_000_000, 200, 40_000_000


def reading_of(body: bodies.Input) -> Reading:
    game = body.played_game()

    def reading() -> Reading:
        found = read(body.source(), name=body.name or None, format=body.format, game=game)
        found = found.without_undated() if body.skips_undated else found
        return found if body.of_day is None else found.with_day(game.day(body.of_day or None))

    # No group or choice of day changes a reading, but which days are in the future changes at midnight.
    fields = bodies.Input.model_fields.keys() - {"group", "game", "day"}
    key = "reading", body.digest(fields), game, date.today()
    return MEMORY.get(key, reading, lambda found: _OF_ANY + _OF_A_SHARE * len(found.shares))


def source_of(body: bodies.Input) -> Reading | None:
    """A group needs none."""
    return reading_of(body) if body.has_input or body.group is None else None


def about(body: bodies.Input) -> dict[str, Any]:
    """What a request is about, as the keywords that the library's functions share."""
    return {"source": source_of(body), "group": body.group, "day": body.wanted_day()}


def verdict_of(body: bodies.AboutGrids) -> Verdict:
    def verdict() -> Verdict:
        return api.guess(game=body.named_game(), **about(body), **body.options())

    return _remembered(bodies.AboutGrids, body, verdict, lambda found: _OF_ANY + _OF_A_SHARE * found.grids)


def morning_for(body: bodies.Input) -> tuple[Day, Verdict | None]:
    def morning() -> tuple[Day, Verdict | None]:
        return morning_of(source_of(body), body.group, body.wanted_day(), body.named_game())

    return _remembered(bodies.Input, body, morning, lambda _: _OF_A_MORNING)


def _remembered(
    kind: type[bodies.Input], body: bodies.Input, make: Callable[[], T], size: Callable[[T], int]
) -> T:
    """A value that depends on the archive, the date, and those of the body's fields that `kind` has."""
    if body.group is not None and body.has_input:  # it has shares to store
        return make()
    key = kind, body.digest(kind.model_fields), revision(body), date.today()
    return MEMORY.get(key, make, size)


def revision(body: bodies.OfGame) -> str:
    """A hash of everything in the archive that a morning rests on."""
    with (
        suppress(InputError),
        open_archive(archive_file(), game=body.played_game()) as archive,
        archive.database.snapshot(),
    ):
        facts: list[object] = [archive.answers(), archive.published_answers()]
        if body.group is not None and (tables := group_named(archive, body.group)):
            facts += [tables.id, tables.answers(), tables.seals(), tables.whole().claims]
            facts += [tables.sightings, tables.players, tables.handles]
            facts += [sorted(tables.flagged("dismissed")), sorted(tables.flagged("repeated"))]
        return hashlib.sha256(ascii(facts).encode()).hexdigest()[:32]
    return ""  # the verdict will tell of the trouble
