"""The JSON API. Each route answers with the fields of its command's --json."""

from typing import Any

from fastapi import APIRouter

import reverse_wordle
from reverse_wordle.daily.sample import SAMPLE_DAY, sample_text
from reverse_wordle.inference.growth import earlier_confidences
from reverse_wordle.inference.options import options_of
from reverse_wordle.inference.selection import DayShares, chosen_days, shares_by_day
from reverse_wordle.present.notation import parse_turns
from reverse_wordle.present.spoilers import Disclosure
from reverse_wordle.web import bodies

router = APIRouter(prefix="/api")


@router.post("/guess", response_model=None)
def guess(body: bodies.Guess) -> dict[str, Any]:
    verdict = reverse_wordle.guess(
        body.reading(),
        day=body.wanted_day(),
        method=body.method,
        prior=body.prior,
        played=parse_turns(body.played),
        frequency_threshold=body.frequency_threshold,
        score_threshold=body.score_threshold,
        **body.options(),
    )
    return Disclosure(body.explain, body.no_spoilers, body.hint, body.check).fields(verdict)


@router.post("/grids", response_model=None)
def grids(body: bodies.Listing) -> dict[str, Any]:
    reading, wanted = body.reading(), body.wanted_day()
    (chosen,) = (
        chosen_days(reading, wanted) if reading.shares else [DayShares(wanted, [], reading.skipped, [])]
    )
    return {
        "day": chosen.day,
        "days": [
            {"day": day, "date": str(reading.game.calendar.date_of(day) or ""), "shares": len(shares)}
            for day, shares in shares_by_day(reading).items()
            if day is not None
        ],
        "grids": len(chosen.shares),
        "shares": [share._asdict() for share in chosen.shares[: body.limit]],
        "skipped": chosen.skipped,
        "rejects": [{"reason": reject.reason, "rows": reject.rows} for reject in reading.rejects],
    }


@router.post("/growth", response_model=None)
def growth(body: bodies.WithOptions) -> list[dict[str, Any]]:
    confidences = earlier_confidences(body.reading(), options_of(**body.options()), body.wanted_day())
    return [{"grids": count, "confidence": confidence} for count, confidence in confidences.items()]


@router.post("/replay", response_model=None)
def replay(body: bodies.Replay) -> list[dict[str, Any]]:
    found = reverse_wordle.replay(
        body.reading(), answer=body.answer, day=body.wanted_day(), limit=body.limit, **body.options()
    )
    return [each.as_json(hidden=body.no_spoilers) for each in found]


@router.post("/assist", response_model=None)
def assist(body: bodies.Assist) -> dict[str, Any]:
    friends = None if body.text is None and body.file is None else body.reading()
    advice = reverse_wordle.assist(
        parse_turns(body.played), source=friends, day=body.wanted_day(), hard=body.hard, **body.options()
    )
    return advice.as_json()


@router.get("/sample", response_model=None)
def sample() -> dict[str, Any]:
    return {"text": sample_text(), "day": SAMPLE_DAY}
