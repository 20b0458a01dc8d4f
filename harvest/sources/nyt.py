"""The NYT's published answers, for checking verdicts after the fact and for nothing else."""

from datetime import UTC, datetime

from harvest.days import NYT
from harvest.errors import ServiceError
from harvest.files.records import text_at
from harvest.settings import Settings
from harvest.share import WORD_LENGTH
from harvest.sources.http import Refused, checked_url, json_of, new_session


def published_answer(day: int, settings: Settings) -> str | None:
    """The day's answer. None if the NYT lacks it, or if it is still being played, though the NYT tells."""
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
    word, date = text_at(body, "solution").lower(), NYT.date_of(day)
    if word and not (len(word) == WORD_LENGTH and word.isalpha() and body.get("print_date") == str(date)):
        raise ServiceError(f"The NYT sent something other than the answer of {date}.")
    return word or None
