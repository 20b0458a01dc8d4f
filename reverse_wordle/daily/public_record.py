"""The track record as anybody may see it: a day's word stays sealed until that day is over everywhere."""

import json
from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import Any

from harvest.days import sure_latest
from harvest.errors import InputError
from harvest.games import Game, GameName
from reverse_wordle.archive.store import Archive, open_archive
from reverse_wordle.daily.record_html import PublicChapter, PublicDay, record_html
from reverse_wordle.groups.cards import OpenedSeal
from reverse_wordle.groups.opening import open_group
from reverse_wordle.groups.sources import archived
from reverse_wordle.groups.storage import existing_group, game_of
from reverse_wordle.groups.track_record import public_history
from reverse_wordle.report.display import percent
from reverse_wordle.system import progress
from reverse_wordle.system.paths import archive_file, replacing

# A group's stories are not stored, since its members may erase their games. Each takes up to a second or two.
_GROUP_STORIES = 31


def public_record(
    group: str | None = None, *, verify: bool = False, no_spoilers: bool = False, game: GameName | None = None
) -> str:
    """The track record of a group, or else of the daily run, as one HTML page without scripts or names.

    `verify` is as for `history`. With `no_spoilers`, every day stays sealed.
    """
    played, record = game_of(game, group), public_history(group, verify, game)
    latest, days = sure_latest([each["day"] for each in record.days]), list[PublicDay]()
    with open_archive(archive_file(), game=played) as archive:
        number = None if group is None else existing_group(archive, group).id
        story_of = _story_teller(archive, group)
        for line in progress.track(record.days[::-1], "Telling each day's story"):
            day, word = line["day"], line["word"]
            seal = OpenedSeal(day, word, archive.seal_key(day, number)) if word else None
            shown = PublicDay(
                day, line["date"], line["probability"], line["grids"], seal.seal if seal else None
            )
            if played.calendar.is_over(day, latest) and not no_spoilers:
                was_sealed = seal and not line["afterwards"] and _was_live(played, day, line["time"])
                shown = shown._replace(
                    is_open=True,
                    word=word,
                    answer=line.get("answer"),
                    is_counted=line["in_totals"],
                    is_afterwards=line["afterwards"],
                    proof=seal.proof if seal and was_sealed else None,
                    story=story_of(line) if word and (group is None or len(days) < _GROUP_STORIES) else [],
                )
            days.append(shown)
    return record_html(played.title, record, days)


def _was_live(game: Game, day: int, time: str) -> bool:
    """A seal that was made after its day proves nothing."""
    return datetime.fromisoformat(time) < game.calendar.window(day)[1]


def _story_teller(archive: Archive, group: str | None) -> Callable[[dict[str, Any]], list[PublicChapter]]:
    kept = archive.stories()

    def story_of(line: dict[str, Any]) -> list[PublicChapter]:
        if group is not None:
            return _story(archive.game, group, line)
        if (key := (line["day"], line["time"])) not in kept:
            kept[key] = json.dumps(_story(archive.game, None, line))
            with archive.transaction():
                archive.add_story(*key, kept[key])
        return [PublicChapter(*each) for each in json.loads(kept[key])]

    return story_of


def _story(game: Game, group: str | None, line: dict[str, Any]) -> list[PublicChapter]:
    """Empty if the stored grids no longer lead to the recorded word."""
    day, word = line["day"], line["word"]
    try:
        with open_group(archived(day, game) if group is None else None, group, day=day, game=game) as opened:
            verdict = opened.current_day().verdict
    except InputError:  # they have been erased
        return []
    if verdict.word != word or verdict.before is None:
        return []
    chapters = [each.masked(game.code, word) for each in [verdict.before, *verdict.story]]
    if group is not None:
        # Its players open with the same words today, so a word of theirs would give today's letters away.
        steps = (each for each in chapters if each.rows and each.leaders)
        return [PublicChapter(f"{each.leaders[0].word.upper()} leads.", each.rows, (), 1) for each in steps]
    told = [PublicChapter(each.sentence, each.rows, each.words or (), each.grids) for each in chapters]
    if percent(verdict.confidence) != percent(line["probability"]):
        told.append(PublicChapter("We knew more when we told this story, so its figures differ.", (), (), 0))
    return told


def write_record(path: Path, page: str) -> None:
    with replacing(path) as draft:
        draft.write_text(page, encoding="utf-8")
