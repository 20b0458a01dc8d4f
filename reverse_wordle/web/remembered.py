"""The last few readings and verdicts, so that a hint or the word needs no second inference."""

from datetime import date

import reverse_wordle
from harvest.share import Reading
from reverse_wordle.groups.recall import state_of
from reverse_wordle.present.notation import parse_turns
from reverse_wordle.system.memory import Memory
from reverse_wordle.verdict import Verdict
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
        return reverse_wordle.guess(
            source_of(body),
            day=body.wanted_day(),
            group=body.group,
            method=body.method,
            prior=body.prior,
            played=parse_turns(body.played),
            frequency_threshold=body.frequency_threshold,
            score_threshold=body.score_threshold,
            **body.options(),
        )

    if body.group is not None and body.has_input:  # it has shares to store
        return verdict()
    asked = body.model_dump(include=set(bodies.Question.model_fields) - {"text", "file", "files"})
    stored = None if body.group is None else state_of(body.group)
    return _VERDICTS.get((body.source_digest(), ascii(asked), stored, date.today()), verdict)
