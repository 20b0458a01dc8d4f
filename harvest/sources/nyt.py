"""The NYT's published answers, for checking verdicts after the fact and for nothing else."""

from datetime import UTC, datetime

from harvest.days import NYT
from harvest.errors import ServiceError
from harvest.files.records import text_at
from harvest.settings import Settings
from harvest.share import WORD_LENGTH
from harvest.sources.http import Refused, checked_url, json_of, new_session


def published_answer(day: int, settings: Settings) -> str | None:
    """None for a day that is still being played anywhere, though the NYT would tell, and for one it lacks."""
    if NYT.window(day)[1] > datetime.now(UTC):
        return None
    base_url = checked_url(settings.nyt_base_url or "www.nytimes.com", "the NYT", secret=False)
    try:
        with new_session("The NYT", settings.timeout) as session:
            body = json_of(session.get(f"{base_url}/svc/wordle/v2/{NYT.date_of(day)}.json"), "The NYT", dict)
    except Refused as error:
        if error.status != 404:
            raise
        return None
    word = text_at(body, "solution").lower()
    if word and not (
        len(word) == WORD_LENGTH and word.isalpha() and body.get("print_date") == str(NYT.date_of(day))
    ):
        raise ServiceError(f"The NYT sent something other than the answer of {NYT.date_of(day)}.")
    return word or None
