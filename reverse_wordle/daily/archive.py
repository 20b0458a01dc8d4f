"""Looking after the archive's harvested shares by hand."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from harvest.errors import InputError
from harvest.files.inputs import posts_of, reader_for, title_of
from harvest.files.reader import Reader
from harvest.games import Game
from harvest.parse.posts import shares_in
from harvest.reading import Reading
from harvest.share import Item, Rows, Share
from harvest.sightings import Sighting, by_day, pick
from reverse_wordle.archive.store import Entry, open_archive
from reverse_wordle.system import progress
from reverse_wordle.system.paths import archive_file


def import_shares(
    items: Sequence[Item], day: int | None, format: str | None, game: Game
) -> tuple[int, dict[str, int]]:
    """Adds all or nothing. Returns how many shares were new, and how many were skipped for each reason."""
    reading = Reading(title_of(items), game=game)

    def entries() -> Iterator[Entry]:
        for entry in _distinct_entries(items, day, reader_for(reading, format)):
            reading.shares[:] = [entry.share]  # one satisfies `require_shares`, and a file may hold millions
            yield entry
        reading.require_shares()
        for problem in reading.problems:
            progress.announce(problem)

    with open_archive(archive_file(), writing=True, game=game) as archive:
        return archive.add(entries()), reading.skipped


def _distinct_entries(items: Sequence[Item], day: int | None, reader: Reader) -> Iterator[Entry]:
    """The files' games, once each, those without a header as of `day`. Skips are counted in the reading."""
    reading = reader.reading
    for item in items:
        played: set[tuple[int | None, Rows]] = set()
        held: dict[Share, Entry] = {}  # until the whole file has shown which are copies
        for entry, is_quote in _file_entries(item, day, reader):
            if reading.is_chat or is_quote:
                reading.skipped["repeat"] += entry.share in held
                held.setdefault(entry.share, entry)
            else:
                played.add(entry.share[:2])
                yield entry
        days = by_day(Sighting.of(share, number) for number, share in enumerate(held))
        copies = {each.share for of_day in days.values() for each in pick(of_day).copies}
        distinct = [share for share in held if share not in copies and share[:2] not in played]
        reading.skipped += Counter(repeat=len(held) - len(distinct))
        yield from (held[share] for share in distinct)


def _file_entries(item: Item, day: int | None, reader: Reader) -> Iterator[tuple[Entry, bool]]:
    """Each with whether it is quoted, and so is not the game of the post's author."""
    reading = reader.reading
    copies = Counter[Share]()
    for post in posts_of(item, reader):
        if reading.is_simulated:
            raise InputError(f"{reading.source} holds simulated posts, which the archive does not take.")
        for share in shares_in(post, reading.skipped, reading.rejects, reading.game):
            if share.day is None and day is None:
                reading.skipped["no day"] += 1
                continue
            share = share if share.day is not None else share._replace(day=day)
            post_id = post.id
            if post_id is None:
                # Strangers' equal grids are all kept, yet a second import of the file adds none.
                if share.player is None:
                    copies[share] += 1
                post_id = f"{'*' if share.hard else ''}#{copies[share]}"
            yield Entry(share, post.source or "file", post_id, post.time), share.player != post.player


def share_counts(game: Game) -> dict[int, int]:
    with open_archive(archive_file(), game=game) as archive:
        return archive.counts()


def share_records(day: int | None, game: Game) -> Iterator[dict[str, Any]]:
    with open_archive(archive_file(), game=game) as archive:
        yield from archive.records(day)


def delete_day(day: int, game: Game) -> int:
    with open_archive(archive_file(), writing=True, game=game) as archive:
        if day not in archive.counts():
            raise InputError(f"The archive holds no shares of day {day:,}.")
        return archive.delete(day)
