"""The NYT's published answers, of days that are over in every time zone."""

import time
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime

import requests

from harvest.days import NYT
from harvest.errors import ServiceError
from harvest.files.records import text_at
from harvest.settings import Settings
from harvest.share import WORD_LENGTH
from harvest.sources.http import Refused, checked_url, json_of, new_session

_SUSPICIOUS = 5  # days without a single answer


def nyt_answers(days: Iterable[int], settings: Settings) -> Iterator[tuple[int, str]]:
    """The days' answers, where the NYT has them. It would tell today's too, so we never ask for that."""
    base_url = checked_url(settings.nyt_base_url or "www.nytimes.com", "the NYT", secret=False)
    pause = 0.0
    asked = found = 0
    with new_session("The NYT", settings.timeout) as session:
        for day in (day for day in days if NYT.window(day)[1] <= datetime.now(UTC)):
            time.sleep(pause)
            start = time.perf_counter()
            word = _answer(session, base_url, day)
            pause = time.perf_counter() - start  # so that a busy server is asked less often
            asked += 1
            if word:
                found += 1
                yield day, word
    if asked >= _SUSPICIOUS and not found:
        raise ServiceError(f"The NYT had no answer for any of {asked:,} days. Its address may have changed.")


def _answer(session: requests.Session, base_url: str, day: int) -> str:
    date = NYT.date_of(day)
    try:
        body = json_of(session.get(f"{base_url}/svc/wordle/v2/{date}.json"), "The NYT", dict)
    except Refused as error:
        if error.status != 404:
            raise
        return ""
    word = text_at(body, "solution").lower()
    if word and not (len(word) == WORD_LENGTH and word.isalpha() and body.get("print_date") == str(date)):
        raise ServiceError(f"The NYT sent something other than the answer of {date}.")
    return word
