"""A group's shares and what was learnt from them, ready for a verdict."""

import hashlib
from collections.abc import Hashable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple
from zipfile import BadZipFile

from harvest.archive.groups import StoredGroup
from harvest.archive.store import open_archive
from harvest.errors import excerpt
from harvest.share import Reading, SharesByDay
from reverse_wordle.groups.intake import take_in
from reverse_wordle.groups.names import checked_name, existing_group, opened_group
from reverse_wordle.inference.estimator import Estimator
from reverse_wordle.inference.options import Options
from reverse_wordle.inference.studies import digests_of, once
from reverse_wordle.inference.study import Knowledge, Study, is_small
from reverse_wordle.system import progress
from reverse_wordle.system.paths import archive_file
from reverse_wordle.verdict import Verdict

_DAYS_SAVED = 3  # the last ones, since late shares and answers mostly change those


class Recalled(NamedTuple):
    reading: Reading
    day: int | None
    options: Options
    notes: list[str]


def recall(name: object, given: Reading | None, day: int | None, options: Options) -> Recalled:
    """After adding the given shares. Unless a day is asked for, it is their latest."""
    with open_archive(
        archive_file(), writing=bool(given and given.shares), game=options.words.game
    ) as archive:
        reading, notes = Reading("", is_chat=True, game=archive.game), list[str]()
        if given is None:
            group = existing_group(archive, name)
        else:
            group, latest, reading.skipped, notes = take_in(archive, name, given, day)
            day = latest if day is None else day
        reading.source, reading.shares = f"the group {excerpt(group.name)}", group.shares()
        reading.is_simulated, aliases = group.is_simulated, group.aliases()
        recorded = archive.answers() if options.words.is_original_answer.any() else {}
    openers = {aliases.get(player, player): word for player, word in options.openers.items()}
    studied = partial(_study_before, group.name, options.estimator)
    return Recalled(reading, day, replace(options, openers=openers, recorded=recorded, recall=studied), notes)


def state_of(name: object) -> Hashable:
    """Changes with anything stored that a verdict on the group rests on."""
    with open_archive(archive_file()) as archive:
        group = archive.group(checked_name(name, "group"))
        if group is None:
            return None
        facts = group.id, group.shares(), group.aliases(), archive.of(group.game).answers()
        return hashlib.sha256(ascii(facts).encode()).digest()


def record(name: object, verdict: Verdict) -> None:
    word = verdict.candidates[0].word if verdict.candidates else None
    with opened_group(name) as group:
        group.add_verdict(verdict.day or 0, word, verdict.confidence, verdict.status, verdict.grids)


def _study_before(
    name: str, estimator: Estimator, day: int, days: SharesByDay, knowledge: Knowledge
) -> Study:
    earlier = [each for each in days if each < day and is_small(days[each])]
    digests = digests_of(earlier, days, estimator, knowledge)
    # A look at an old day must not push out of the archive what the next morning needs.
    is_recent = sum(each >= day for each in days) <= _DAYS_SAVED

    def learnt() -> Study:
        with opened_group(name) as group:
            study, done = _latest_stored(group, digests, estimator, knowledge)
            for place in progress.track(range(done, len(earlier)), "Learning habits"):
                study.take_in(estimator, days[earlier[place]], earlier[place])
                if is_recent and place >= len(earlier) - _DAYS_SAVED:
                    group.add_study(digests[place], study.saved())
        return study

    return learnt() if is_recent else once(learnt, digests, estimator, knowledge)


def _latest_stored(
    group: StoredGroup, digests: list[str], estimator: Estimator, knowledge: Knowledge
) -> tuple[Study, int]:
    """With the number of days that it has learnt from. A damaged one is only made again."""
    stored = group.study_digests()
    for place in reversed([place for place, digest in enumerate(digests) if digest in stored]):
        with suppress(ValueError, EOFError, StopIteration, BadZipFile):
            (study := Study(estimator, knowledge)).restore(group.study(digests[place]))
            return study, place + 1
    return Study(estimator, knowledge), 0
