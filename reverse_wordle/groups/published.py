"""The answers that the NYT has published: fetching them unasked, and passing them to the site in a file.

They are kept apart from those that the user entered, which always come first.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path

from harvest.days import NYT
from harvest.errors import InputError, Note
from reverse_wordle.archive.store import Archive, open_archive
from reverse_wordle.engine.game.answer_files import answers_in, read_answers
from reverse_wordle.engine.model.prior import unknown_days
from reverse_wordle.groups.storage import groups_of_game
from reverse_wordle.system import progress
from reverse_wordle.system.paths import archive_file, replacing
from reverse_wordle.system.settings import user_settings

_MOST_ASKED = 400  # days in one run that nobody watches; the next run goes on from there


def published_answers(days: Sequence[int]) -> Iterator[tuple[int, str]]:
    """The answers of those days that are over in every time zone. No other day is asked for."""
    from harvest.sources.nyt import nyt_answers  # it loads the HTTP library

    return nyt_answers(progress.track(days, "Asking the NYT"), user_settings())


def played_days(archive: Archive) -> set[int]:
    """The days of the archive's game on which a group has games, or the daily run a verdict."""
    with archive.database.snapshot():
        groups = groups_of_game(archive)
        return {day for tables in groups for day in tables.days()} | {each.day for each in archive.verdicts()}


def keep_up() -> list[Note]:
    """Fetch the answers that a verdict or a track record lacks, unless a setting forbids it. Never fails."""
    try:
        if not user_settings().nyt_fetch:
            return []
        with open_archive(archive_file(), writing=True) as archive:
            known = archive.published_answers() | archive.answers()
            lacking = (played_days(archive) - known.keys()) | {*unknown_days(NYT.today(), known)}
            for day, word in published_answers(sorted(lacking, reverse=True)[:_MOST_ASKED]):
                archive.add_published_answer(day, word)
    except InputError as error:
        return [Note(f"Some past answers were not fetched, and we will try again later. {error}")]
    return []


def update_file(path: Path) -> int:
    """Add to a table of all answers since day 0, the latest first. Returns how many were new."""
    known = read_answers(str(path)) if path.exists() else {}
    lacking = [day for day in reversed(range(NYT.today())) if day not in known]
    fetched = {}
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        for day, word in published_answers(lacking[:_MOST_ASKED]):
            fetched[day] = word
    finally:  # what came before a failure is kept
        if fetched:
            lines = [f"{day},{word}\n" for day, word in sorted((known | fetched).items())]
            with replacing(path) as draft:
                draft.write_text("".join(["day,answer\n", *lines]), encoding="utf-8")
    return len(fetched)


def take_file(text: str) -> None:
    """Keep the answers of such a table, as far as their days are over."""
    given = answers_in(text.splitlines(keepends=True), "The site's answers")
    with open_archive(archive_file(), writing=True) as archive, archive.transaction():
        for day, word in given.items() - archive.published_answers().items():
            if NYT.is_over(day, 0):
                archive.add_published_answer(day, word)
