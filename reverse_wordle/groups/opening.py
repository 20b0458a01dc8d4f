"""The one way to a group's days. Every command, route, bot and measurement starts at `open_group`.

A file or a paste without a group's name is the same thing, of which nothing is kept.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from datetime import date
from functools import partial
from itertools import count

from harvest.days import Day
from harvest.errors import InputError, Note, excerpt
from harvest.files.records import iso_date
from harvest.games import ENGLISH, Game, GameName
from harvest.reading import Reading
from harvest.share import Score, Share
from reverse_wordle.archive.store import Archive, open_archive
from reverse_wordle.archive.verdicts import VerdictTable
from reverse_wordle.engine.inference.options import CheckedOptions, checked_options
from reverse_wordle.engine.inference.verdicts import verdict_on, verdict_on_patterns
from reverse_wordle.engine.learning.checkpoints import DAYS_AT_ONCE, Checkpoint
from reverse_wordle.engine.options import DEFAULTS, Options
from reverse_wordle.groups.checkpoints import StoredCheckpoints
from reverse_wordle.groups.days import GroupDay, GroupDays
from reverse_wordle.groups.draft import Draft, record_afterwards
from reverse_wordle.groups.intake import Posted
from reverse_wordle.groups.ledger import Ledger, StoredGame
from reverse_wordle.groups.names import checked_name
from reverse_wordle.groups.selection import (
    DayShares,
    chosen_days,
    current_day,
    dated_shares,
    days_in,
    default_day,
    with_day,
)
from reverse_wordle.groups.sources import Source, game_asked, reading_of
from reverse_wordle.groups.storage import StoredGroup, existing_group, game_played, group_named
from reverse_wordle.report.verdict import Verdict
from reverse_wordle.system import progress
from reverse_wordle.system.paths import archive_file


class OpenGroup:
    """A group for the length of one run. What the run has for it is stored when that ends well."""

    def __init__(self, days: GroupDays, asked: int | None, given: Sequence[Share], notes: list[str]) -> None:
        self.days, self.reading, self.options, self._draft = days, days.reading, days.options, days.draft
        self.name = days.draft.name if days.draft else None
        self.notes = notes  # about the input; once the run has ended, also about what was stored
        self.asked_day, self._is_given, self._is_behind = asked, bool(given), False
        self.current = default_day(self.reading, given) if asked is None else asked  # the day in question

    @property
    def last_day(self) -> int:
        """Where a period ends: on the day that was asked for, or else today or the latest before it."""
        if self.asked_day is not None:
            return self.asked_day
        return current_day(self.reading.days or {0}, self.reading.game.calendar)

    @property
    def changed_days(self) -> set[int]:
        """Those to which the run's input adds something."""
        return self._draft.intake.changed_days if self._draft else set()

    @property
    def is_remembered(self) -> bool:
        """False also if the run's input was refused."""
        return self._draft is not None

    def day(self, number: int | None = None) -> GroupDay:
        """By default the day in question, and then it says which that is, unless it goes without saying."""
        found = self.days.one(
            chosen := chosen_days(self.reading, self.current if number is None else number)[0]
        )
        is_expected = self.asked_day is not None or number is not None or self._is_given
        is_expected |= chosen.day is None or self.reading.game.calendar.is_today(chosen.day)
        if "other day" in chosen.skipped and not is_expected:
            why = "the latest with grids" if self.reading.is_chat else "the day with the most shares"
            found.notes.insert(0, Note(f"This is day {chosen.day:,}, {why}.", "other days"))
        return found

    def empty_day(self, number: int | None) -> GroupDay:
        """What is known before any of its grids."""
        return self.days.one(DayShares(number, [], {}))

    def scores_on(self, day: int | None) -> dict[int, Score]:
        """The day's games without a grid, by their ids, or outside a remembered group by places below 0."""
        scores = [each for each in self.reading.scores if each.day == day]
        stored = self._draft.ledger.counted(day) if self._draft and day is not None else []
        return dict(zip([each.id for each in stored if not each.rows] or count(-1, -1), scores, strict=False))

    def games_on(self, day: int | None) -> dict[int, Share]:
        """A remembered group's shares of a day, by their ids."""
        return self._draft.ledger.shares([day]) if self._draft and day is not None else {}

    def seal_key(self, day: int | None, word: str | None) -> str | None:
        """That of an earlier card on this word, since a group seals a day's word only once."""
        seals = self._draft.stored.seals() if self._draft and self._draft.stored else []
        return next((each.key for each in seals if (each.day, each.word) == (day, word)), None)

    def verdict(self, day: GroupDay | None = None, *, is_scheduled: bool = False) -> Verdict:
        """On the day in question, which goes on the track record. Grids that fit no word are not stored."""
        reading, options = self.reading, self.options
        if reading.patterns and not reading.shares:
            return verdict_on_patterns(reading, self.current, options)
        day = day or self.day()
        verdict, notes = replace(verdict_on(day.known, reading, options), group=self.name), day.notes
        if not verdict.candidates and self.changed_days:
            notes, self._draft = [*notes, "Nothing was stored, since these grids fit no word."], None
        elif options.is_default and self._draft:
            self._draft.recordings.append(partial(self._record, day, verdict, is_scheduled))
        elif options.is_default and is_scheduled:
            with open_archive(archive_file(), game=reading.game) as archive, archive.transaction():
                self._record(day, verdict, True, archive)
        return replace(verdict, notes=notes + verdict.notes)

    def noted(self, verdict: Verdict) -> Verdict:
        """With the run's notes, once that has ended."""
        return replace(verdict, notes=self.notes + verdict.notes)

    def catch_up(self, most: int | None = None) -> int:
        """Learn the stored days that no verdict waited for, saving on the way. Returns how many remain."""
        stored = self._draft.stored if self._draft else None
        if stored is None or self.changed_days:
            return 0
        return self._learn(stored, most)

    def close(self) -> None:
        if self._draft:
            self.notes[:0] = [*self._draft.save(self.reading.game), *self._draft.intake.notes()]
            if self._is_behind and self._draft.stored:  # so that a script's mornings get there in the end
                self._learn(self._draft.stored, DAYS_AT_ONCE)

    def _learn(self, stored: StoredGroup, most: int | None) -> int:
        def save(checkpoint: Checkpoint) -> None:
            with stored.transaction():
                StoredCheckpoints(stored).add(checkpoint)

        learner = self.days.learner(default_day(self.reading))
        if learner.backlog:
            if most is None:
                older = f"Learning from {learner.backlog:,} older days."
                progress.announce(f"{older} If stopped, it goes on next time.")
            outcomes = learner.learn(save, most).outcomes
            with stored.transaction():
                record_afterwards(stored, outcomes, stored.answers())
        return learner.backlog

    def _record(self, day: GroupDay, verdict: Verdict, is_scheduled: bool, table: VerdictTable) -> None:
        """Only new grids add to the record, while the day's answer is unknown. Looking never does."""
        number, earlier, answers = verdict.day, table.verdicts(), table.answers()
        if number is None:
            return
        is_current = number >= current_day(days_in(self.reading.shares), self.reading.game.calendar)
        is_unseen = verdict.grids > max((each.grids for each in earlier if each.day == number), default=0)
        if is_scheduled or number in self.changed_days or (is_current and is_unseen):
            record_afterwards(table, day.beliefs.outcomes if day.beliefs else {}, answers)
            if number not in answers:
                table.add_verdict(number, verdict.word, verdict.confidence, verdict.status, verdict.grids)
                self._is_behind = day.is_behind and bool(earlier)


@contextmanager
def open_group(
    source: Source | None,
    name: str | None = None,
    *,
    day: Day | None = None,
    game: GameName | None = None,
    options: Options = DEFAULTS,
    strangers: Sequence[Share] = (),
    may_start: bool = True,
) -> Iterator[OpenGroup]:
    """Read the source, and join it to the group if one is named. `strangers` add grids, and do not join."""
    with ExitStack() as stack:
        archive = None if name is None else stack.enter_context(open_archive(archive_file()))
        played = game_played(group_named(archive, name) if archive else None, game_asked(source, game))
        checked, asked = checked_options(options, played), played.day(day)
        given = None if archive and source is None else reading_of(source, played, asked)
        if archive:
            group = _remembered(archive, name, given, checked, asked, strangers, may_start)
        elif given:
            group = _in_memory(given, checked, asked)
        draft = group.days.draft
        is_new = not draft or draft.intake.added == len(group.reading.shares)  # or else the group has told us
        is_assumed = given and given.shares and given.is_game_assumed and game is None and played == ENGLISH
        group.reading.is_game_assumed = bool(is_assumed and is_new)
        if group.reading.is_game_assumed:
            group.notes.append(
                Note("We assumed the English Wordle, as no header names the game.", "game assumed")
            )
        yield group
        group.close()


def _in_memory(reading: Reading, options: CheckedOptions, day: int | None) -> OpenGroup:
    notes, answers = list(reading.problems), {}
    chosen = default_day(reading) if day is None and reading.undated else None
    if chosen and not reading.game.calendar.is_today(chosen):
        notes.append(Note("A picture or file names no day. Is it of today?", "no day"))
    try:
        with open_archive(archive_file(), game=reading.game) as archive:
            answers = archive.answers() if options.has_real_answers else {}
    except InputError as error:  # a file needs no archive, so trouble with it is no reason to refuse
        notes.append(f"Recorded answers were not used. {error}")
    return OpenGroup(GroupDays.of(with_day(reading, day), options, answers), day, (), notes)


def _remembered(
    archive: Archive,
    name: object,
    given: Reading | None,
    options: CheckedOptions,
    day: int | None,
    strangers: Sequence[Share],
    may_start: bool,
) -> OpenGroup:
    game, posted = options.words.game, _posted(given, day) if given else []
    with archive.database.snapshot():
        stored = group_named(archive, name) if given and may_start else existing_group(archive, name)
        draft = Draft(
            archive,
            stored,
            stored.name if stored else checked_name(name, "group"),
            posted,
            is_simulated=bool(given and given.is_simulated),
            may_start=may_start,
        )
        answers = (stored or archive.of(game)).answers() if options.has_real_answers else {}
    reading = _reading_of(draft, game)
    reading.shares += strangers
    if given:
        undated = len(given.shares) + len(given.scores) - len(posted)
        reading.skipped = given.skipped + Counter({"no day": undated})
    days = GroupDays.of(reading, options, answers, draft)
    shares = [each.share for each in posted if each.rows]
    return OpenGroup(days, day, shares, list(given.problems) if given else [])


def _reading_of(draft: Draft, game: Game) -> Reading:
    reading, ledger = Reading(f"the group {excerpt(draft.name)}", is_chat=True, game=game), draft.ledger
    for stored in (each for day in ledger.days() for each in ledger.counted(day)):
        played: Share | Score
        played = share = ledger.share_of(stored)
        if stored.rows:
            reading.shares.append(share)
        else:
            reading.scores.append(played := Score(stored.day, stored.score, share.hard, share.player or ""))
        if stored.words:
            reading.typed[share] = tuple(stored.words.split())
        reading.times[played] = partial(_sent, ledger, stored)
        reading.is_simulated |= bool(stored.is_simulated)
    return reading


def _sent(ledger: Ledger, game: StoredGame) -> date | None:
    """None for a game that was moved to another day, since its message no longer tells of it."""
    return iso_date(ledger.time_of(game) or "") if game.day == game.posted_day else None


def _posted(reading: Reading, day: int | None) -> list[Posted]:
    def posted(share: Share, read: Share | Score) -> Posted:
        account = reading.senders.accounts.get(share.player or "")
        return Posted(share._replace(player=None) if account else share, account, reading.time_of(read))

    reading.require_games()
    dated = zip(reading.shares, dated_shares(reading, day) if reading.shares else [], strict=True)
    return [
        posted(share, read)._replace(words=" ".join(reading.typed.get(read, ())) or None)
        for read, share in dated
        if share.day is not None
    ] + [
        posted(Share(each.day, (), each.hard, each.player), each)._replace(score=each.score)
        for each in reading.scores
    ]


def catch_up(group: str, most: int | None = None) -> int:
    """Learn from a group's days that no verdict waited for, or from `most`. Returns how many remain."""
    with open_group(None, group) as opened:
        return opened.catch_up(most)
