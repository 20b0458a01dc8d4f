"""The last few readings and verdicts, so that a hint or the word needs no second inference."""

import hashlib
from contextlib import suppress
from datetime import date

import reverse_wordle
from harvest.errors import InputError
from harvest.reading import Reading
from reverse_wordle.archive.store import open_archive
from reverse_wordle.engine.game.notation import parse_turns
from reverse_wordle.groups.names import checked_name
from reverse_wordle.report.verdict import Verdict
from reverse_wordle.system.memory import Memory
from reverse_wordle.system.paths import archive_file
from reverse_wordle.web import bodies

# Sizes are in shares, with an allowance that keeps at most 30 of each.
_CAPACITY, _ALLOWANCE = 300_000, 10_000
_READINGS: Memory[Reading] = Memory(_CAPACITY, lambda reading: _ALLOWANCE + len(reading.shares))
_VERDICTS: Memory[Verdict] = Memory(_CAPACITY, lambda verdict: _ALLOWANCE + verdict.grids)


def reading_of(body: bodies.Input) -> Reading:
    game = body.played_game()
    return _READINGS.get(
        (body.source_digest(), game, date.today()),  # which days are in the future changes at midnight
        lambda: reverse_wordle.read(body.source(), name=body.name or None, format=body.format, game=game),
    )


def source_of(body: bodies.Input) -> Reading | None:
    """A group needs none."""
    return reading_of(body) if body.has_input or body.group is None else None


def verdict_of(body: bodies.Question) -> Verdict:
    def verdict() -> Verdict:
        asked = body.model_dump(
            include={"group", "method", "prior", "frequency_threshold", "score_threshold"}
        )
        asked |= {"day": body.wanted_day(), "played": parse_turns(body.played), **body.options()}
        return reverse_wordle.guess(source_of(body), **asked)

    if body.group is not None and body.has_input:  # it has shares to store
        return verdict()
    asked = body.model_dump(include=set(bodies.Question.model_fields) - {"text", "messages", "file", "files"})
    return _VERDICTS.get((body.source_digest(), ascii(asked), _stored(body), date.today()), verdict)


def _stored(body: bodies.OfGame) -> bytes:
    """A hash of everything in the archive that a verdict rests on."""
    with suppress(InputError), open_archive(archive_file(), game=body.played_game()) as archive:
        group = None if body.group is None else archive.group(checked_name(body.group, "group"))
        facts = archive.answers(group), group and (group.id, group.shares(), group.aliases(), group.words())
        return hashlib.sha256(ascii(facts).encode()).digest()
    return b""  # the verdict will tell of the trouble
