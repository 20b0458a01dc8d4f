"""The answers that the NYT has published."""

from collections.abc import Iterator, Sequence

from reverse_wordle.system import progress
from reverse_wordle.system.settings import user_settings


def published_answers(days: Sequence[int]) -> Iterator[tuple[int, str]]:
    """The answers of those days that are over in every time zone. No other day is asked for."""
    from harvest.sources.nyt import published_answer  # it loads the HTTP library

    settings = user_settings()
    for day in progress.track(days, "Asking the NYT"):
        if word := published_answer(day, settings):
            yield day, word
