"""The verdicts that the daily run has stored, and checking them against the NYT's answers."""

from typing import Any

from harvest.archive.store import open_archive
from harvest.days import today
from harvest.errors import ServiceError
from reverse_wordle.system import progress
from reverse_wordle.system.paths import archive_file, config_file


def track_record(
    *, verify: bool, reveal: bool, no_spoilers: bool
) -> tuple[list[dict[str, Any]], ServiceError | None]:
    """The objects of `history --json`, and what stopped the check if anything did."""
    with open_archive(archive_file()) as archive:
        stored = archive.verdicts()
    answers, problem = _published_answers([each.day for each in stored]) if verify and stored else ({}, None)
    lines = []
    for verdict in stored:
        line = verdict._asdict()
        if verify:
            answer = answers.get(verdict.day)
            line |= {"answer": answer, "right": answer and answer == verdict.word}
        if no_spoilers or (verdict.day >= today() and not reveal):
            line |= {key: None for key in ("word", "answer") if key in line}
        lines.append(line)
    return lines, problem


def _published_answers(days: list[int]) -> tuple[dict[int, str | None], ServiceError | None]:
    from harvest.settings import load_settings
    from harvest.sources.nyt import published_answer

    settings, answers = load_settings(config_file()), {}
    try:
        for day in progress.track(days, "Asking the NYT"):
            answers[day] = published_answer(day, settings)
    except ServiceError as error:
        return answers, error
    return answers, None
