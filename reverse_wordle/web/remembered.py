"""The last few readings and verdicts, so that a hint or the word needs no second inference."""

import hashlib
from contextlib import suppress
from datetime import date

import reverse_wordle
from harvest.errors import InputError
from harvest.reading import Reading
from reverse_wordle import api
from reverse_wordle.archive.store import open_archive
from reverse_wordle.groups.day import Day
from reverse_wordle.groups.opening import morning_of
from reverse_wordle.groups.storage import group_named
from reverse_wordle.report.verdict import Verdict
from reverse_wordle.system.cache import Memory
from reverse_wordle.system.paths import archive_file
from reverse_wordle.web import bodies

# Sizes are in shares, with an allowance that keeps at most 30 of each.
_CAPACITY, _ALLOWANCE = 300_000, 10_000
_READINGS: Memory[Reading] = Memory(_CAPACITY, lambda reading: _ALLOWANCE + len(reading.shares))
_VERDICTS: Memory[Verdict] = Memory(_CAPACITY, lambda verdict: _ALLOWANCE + verdict.grids)
# Each of these holds its group's games and habits.
_MORNINGS: Memory[tuple[Day, Verdict | None]] = Memory(3, lambda _: 1)


def reading_of(body: bodies.Input) -> Reading:
    game = body.played_game()

    def reading() -> Reading:
        found = reverse_wordle.read(body.source(), name=body.name or None, format=body.format, game=game)
        found = found.without_undated() if body.skips_undated else found
        return found if body.of_day is None else found.with_day(game.day(body.of_day or None))

    # Which days are in the future changes at midnight.
    return _READINGS.get((body.source_digest(), game, date.today()), reading)


def source_of(body: bodies.Input) -> Reading | None:
    """A group needs none."""
    return reading_of(body) if body.has_input or body.group is None else None


def verdict_of(body: bodies.AboutGrids) -> Verdict:
    def verdict() -> Verdict:
        return api.verdict_of(
            source_of(body), body.group, body.wanted_day(), body.named_game(), body.options()
        )

    if body.group is not None and body.has_input:  # it has shares to store
        return verdict()
    asked = body.model_dump(include=set(bodies.AboutGrids.model_fields) - {"text", "messages", "files"})
    return _VERDICTS.get((body.source_digest(), ascii(asked), revision(body), date.today()), verdict)


def morning_for(body: bodies.Input) -> tuple[Day, Verdict | None]:
    def morning() -> tuple[Day, Verdict | None]:
        return morning_of(source_of(body), body.group, body.wanted_day(), body.named_game())

    if body.group is not None and body.has_input:
        return morning()
    asked = body.source_digest(), body.group, body.game, body.day
    return _MORNINGS.get((*asked, revision(body), date.today()), morning)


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
