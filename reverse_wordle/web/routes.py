"""The JSON API. Each route answers with the fields of its command's --json."""

from itertools import islice
from typing import Any

from fastapi import APIRouter

from harvest.days import date_of
from reverse_wordle.daily.sample import SAMPLE_DAY, sample_text
from reverse_wordle.game.clues import parse_turns
from reverse_wordle.game.words import load_words
from reverse_wordle.inference.growth import earlier_confidences
from reverse_wordle.inference.replay import replays
from reverse_wordle.inference.selection import DayShares, chosen_days, shares_by_day
from reverse_wordle.inference.verdicts import verdicts
from reverse_wordle.play import assistant
from reverse_wordle.play.heuristics import entropy
from reverse_wordle.play.state import start_state
from reverse_wordle.present.disclosure import Disclosure
from reverse_wordle.web import bodies

router = APIRouter(prefix="/api")


@router.post("/guess", response_model=None)
def guess(body: bodies.Guess) -> dict[str, Any]:
    verdict = next(verdicts(body.reading(), body.options(), day=body.wanted_day()))
    return Disclosure(body.explain, body.no_spoilers, body.hint, body.check).fields(verdict, body.words)


@router.post("/grids", response_model=None)
def grids(body: bodies.Listing) -> dict[str, Any]:
    reading, wanted = body.reading(), body.wanted_day()
    (chosen,) = (
        chosen_days(reading, wanted) if reading.shares else [DayShares(wanted, [], reading.skipped, [])]
    )
    return {
        "day": chosen.day,
        "days": [
            {"day": day, "date": str(date_of(day)), "shares": len(shares)}
            for day, shares in shares_by_day(reading).items()
            if day is not None
        ],
        "grids": len(chosen.shares),
        "shares": [share._asdict() for share in chosen.shares[: body.limit]],
        "skipped": chosen.skipped,
        "rejects": [reject._asdict() for reject in reading.rejects],
    }


@router.post("/growth", response_model=None)
def growth(body: bodies.WithOptions) -> list[dict[str, Any]]:
    confidences = earlier_confidences(body.reading(), body.options(), body.wanted_day())
    return [{"grids": count, "confidence": confidence} for count, confidence in confidences.items()]


@router.post("/replay", response_model=None)
def replay(body: bodies.Replay) -> list[dict[str, Any]]:
    found = replays(body.reading(), body.options(), day=body.wanted_day(), answer=body.answer)
    return [each.as_json(hidden=body.no_spoilers) for each in islice(found, body.limit)]


@router.post("/assist", response_model=None)
def assist(body: bodies.Assist) -> dict[str, Any]:
    game = start_state(load_words(body.words), hard=body.hard)
    if body.text is not None or body.file is not None:
        game = assistant.informed_by(game, body.reading(), body.wanted_day(), body.options())
    turns = parse_turns(body.played, game.words)
    return assistant.advise(game, turns, entropy, body.top or assistant.TOP).as_json()


@router.get("/sample", response_model=None)
def sample() -> dict[str, Any]:
    return {"text": sample_text(), "day": SAMPLE_DAY}
