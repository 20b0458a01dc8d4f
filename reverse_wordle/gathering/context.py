"""The one way to what we know of a day. Every command, route, bot and measurement starts at `gather`."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from harvest.days import Day
from harvest.errors import InputError, Note, excerpt
from harvest.games import ENGLISH, GameName
from harvest.reading import Reading
from harvest.repeats import second_grids
from harvest.share import Share, SharesByDay, TypedWords
from reverse_wordle.archive.groups import Checkpoint, StoredGroup
from reverse_wordle.archive.store import open_archive
from reverse_wordle.engine.inference.answers import credible_answers
from reverse_wordle.engine.inference.day import KnownDay
from reverse_wordle.engine.inference.options import Options, options_of
from reverse_wordle.engine.learning.beliefs import GroupBeliefs, Told, is_small
from reverse_wordle.engine.learning.checkpoints import DAYS_AT_ONCE, RECENT_DAYS, Learner
from reverse_wordle.engine.learning.updates import day_by_day
from reverse_wordle.engine.model.history import MOST_UNKNOWN, unknown_days
from reverse_wordle.gathering.selection import (
    DayShares,
    chosen_days,
    current_day,
    dated_shares,
    default_day,
    has_regulars,
    numbered_days,
    with_day,
)
from reverse_wordle.gathering.sources import Source, game_in, reading_of
from reverse_wordle.groups.intake import Intake, intake_of
from reverse_wordle.groups.names import checked_name, existing_group, player_named, players_in
from reverse_wordle.system import progress
from reverse_wordle.system.paths import archive_file

FILE_DAYS = 70  # a file is learnt anew in every run, and this many days take two to three seconds


@dataclass
class Context:
    """Some shares, and all else that is known about them. `notes` grows as days are looked at."""

    reading: Reading
    options: Options
    day: int | None  # the one that was asked for, or else the default
    notes: list[str]
    is_day_asked: bool = True  # or else we chose it, and say so unless it is today or the only one
    recorded: dict[int, str] = field(default_factory=dict)  # the archive's answers
    group: str | None = None
    aliases: dict[str, str] = field(default_factory=dict)
    typed: TypedWords = field(default_factory=dict)  # the words that a group's players told us
    given: list[Share] = field(default_factory=list)  # for the group, which gets them when the run is stored
    intake: Intake | None = None
    changed_days: set[int] = field(default_factory=set)  # those to which that adds something
    checkpoints: list[Checkpoint] = field(default_factory=list)  # to be stored likewise
    backlog: int = 0  # the group's days that the verdict did not wait for
    learns_every_day: bool = False  # of a file, as a remembered group would, and not only the last ones
    beliefs: GroupBeliefs | None = None  # the last that were learnt

    def known_day(self, chosen: DayShares | None = None) -> KnownDay:
        """All that may go into one day's verdict, by default that of the day in question."""
        day, shares, skipped = chosen or chosen_days(self.reading, self.day)[0]
        is_expected = self.is_day_asked or self.given or self.reading.game.calendar.is_today(day or 0)
        if "other day" in skipped and not is_expected:
            why = "the latest with grids" if self.reading.is_chat else "the day with the most shares"
            self._note(Note(f"This is day {day:,}, {why}.", "other days"))
        if skipped.get("repeat") and is_small(shares):
            for share in second_grids([each for each in self.reading.shares if each.day in (day, None)]):
                self._note(f"{excerpt(share.player or '')} has two grids for this day. The first counts.")
        if is_small(shares) and self._uses_habits():
            known = self.beliefs_before(day).known_day(day, shares)
        else:
            known = KnownDay(day, shares, self.options.estimator.knowing(self._told(day).answers))
        self._mention_unknown_answers(known)
        return replace(known, skipped=skipped)

    def known_days(self) -> Iterator[KnownDay]:
        """Every day, oldest first. A group's days are weighed with less effort than one day gets."""
        days = chosen_days(self.reading)
        if len(days) == 1:
            yield self.known_day(days[0])
            return
        told, estimator = self._told(days[-1].day), self.options.estimator
        if self._uses_habits():
            every = day_by_day({day or 0: shares for day, shares, _ in days}, estimator, told)
        else:
            informed = estimator.knowing(told.answers)  # its history looks only at earlier days
            every = (KnownDay(day, shares, informed) for day, shares, _ in progress.track(days, "Days"))
        for known, chosen in zip(every, days, strict=True):
            known.skipped = chosen.skipped
            yield known
        self._mention_unknown_answers(known)

    def beliefs_before(
        self, day: int | None, *, for_each_player: bool = False, since: int | None = None
    ) -> GroupBeliefs:
        """What earlier days show. No day from `since` on is left out.

        With `for_each_player`, someone who left is judged by their last days.
        """
        earlier = _earlier(numbered_days(self.reading), day)
        needed = sum(each >= since for each in earlier) if since is not None else 0
        if self.group is not None:
            with open_archive(archive_file()) as archive:
                learner = self.learner(day, archive.group(self.group))
            # Only a morning cannot wait, and only with the default options will the rest be learnt later.
            is_morning = self.options.is_default and learner.later_days <= RECENT_DAYS
            if learner.backlog <= DAYS_AT_ONCE + needed or not is_morning:
                self.beliefs = learner.learn(self.checkpoints.append)
                return self.beliefs
            self.backlog = learner.backlog
        count = len(earlier) if self.learns_every_day else FILE_DAYS + needed
        learnt = _last_days(earlier, count, for_each_player)
        if len(learnt) < len(earlier):
            used = f"We learnt from the last {len(learnt):,} of {len(earlier):,} earlier days."
            rest = (
                ("The rest come next.", "backlog") if self.group else ("A group uses them all.", "older days")
            )
            self._note(Note(f"{used} {rest[0]}", rest[1]))
        self.beliefs = Learner(learnt, self.options.estimator, self._told(day), None).learn()
        return self.beliefs

    def learner(self, day: int | None, group: StoredGroup | None) -> Learner:
        """For all of a group's days before this one, from its stored checkpoints on."""
        days = numbered_days(self.reading)
        later_days = sum(each >= (day or 0) for each in days)
        return Learner(_earlier(days, day), self.options.estimator, self._told(day), group, later_days)

    def _uses_habits(self) -> bool:
        return self.options.method == "likelihood" and bool(
            self.options.openers or has_regulars(self.reading)
        )

    def _told(self, day: int | None) -> Told:
        """Answers of this day and later ones are not even checked, or a note could give them away."""
        options, index = self.options, self.options.words.index
        answers = {each: word for each, word in self.recorded.items() if each < (day or 0) and word in index}
        if given := {each: word for each, word in options.answers.items() if each < (day or 0)}:
            credible, notes = credible_answers(options.words, given, numbered_days(self.reading))
            answers |= credible
            self._note(*notes)
        players = players_in(self.reading.shares) if options.openers else []
        openers = {
            player_named(name, players, self.aliases, self.reading.source): index[word]
            for name, word in options.openers.items()
        }
        typed = {whose: words for whose, words in self.typed.items() if whose[0] < (day or 0)}
        return Told(openers, {each: index[word] for each, word in answers.items()}, typed)

    def _mention_unknown_answers(self, known: KnownDay) -> None:
        history = known.estimator.history
        if history and known.day and len(unknown := unknown_days(known.day, history.answers)) > MOST_UNKNOWN:
            lack = f"We lack the answers of {len(unknown):,} earlier days, which would sharpen our guesses."
            self._note(Note(f"{lack} They can be fetched from the NYT.", "unknown answers"))

    def _note(self, *notes: str) -> None:
        self.notes += [note for note in notes if note not in self.notes]


def gather(
    source: Source | None,
    *,
    day: Day | None = None,
    group: str | None = None,
    game: GameName | None = None,
    **options: Any,
) -> Context:
    """Read the source, join it to the group if one is named, and look up the recorded answers.

    The arguments are those of `reverse_wordle.guess`. Nothing is written here: see storing.py.
    """
    played = game_in(source, game, group)
    checked, wanted = options_of(game=played, **options), played.day(day)
    given = None if group is not None and source is None else reading_of(source, played, wanted)
    context = (
        _of_file(given, checked, wanted)
        if given and group is None
        else _of_group(group, given, checked, wanted)
    )
    if given and given.shares and given.is_game_assumed and game is None and played == ENGLISH:
        is_known = context.intake and context.intake.before  # a group has told us its game
        note = Note("We assumed the English Wordle, as no header names the game.", "game assumed")
        context.notes += [] if is_known else [note]
    return context


def _of_file(reading: Reading, options: Options, day: int | None) -> Context:
    chosen, notes = default_day(reading) if day is None else day, list(reading.problems)
    if day is None and chosen and reading.undated and not reading.game.calendar.is_today(chosen):
        notes.append(Note("A picture or file names no day. Is it of today?", "no day"))
    context = Context(with_day(reading, day), options, chosen, notes, is_day_asked=day is not None)
    try:
        with open_archive(archive_file(), game=reading.game) as archive:
            context.recorded = archive.answers() if options.has_real_answers else {}
    except InputError as error:  # a file needs no archive, so trouble with it is no reason to refuse
        context.notes.append(f"Recorded answers were not used. {error}")
    return context


def _of_group(name: object, given: Reading | None, options: Options, day: int | None) -> Context:
    game = options.words.game
    reading = Reading("", is_chat=True, game=game)
    context = Context(reading, options, day, [], is_day_asked=day is not None)
    with open_archive(archive_file(), game=game) as archive:
        group = existing_group(archive, name) if given is None else archive.group(checked_name(name, "group"))
        context.group = group.name if group else checked_name(name, "group")
        context.recorded = archive.answers(group) if options.has_real_answers else {}
        if group:
            context.typed = group.words()
            context.aliases, reading.shares, reading.is_simulated = (
                group.aliases(),
                group.shares(),
                group.is_simulated,
            )
        if given:
            context.given, context.notes = dated_shares(given, day), list(given.problems)
            context.intake = intake_of(group, context.given, context.group)
            reading.shares, context.changed_days = context.intake.after, context.intake.changed_days
            reading.skipped = given.skipped + Counter({"no day": len(given.shares) - len(context.given)})
            reading.is_simulated |= given.is_simulated
    reading.source = f"the group {excerpt(context.group)}"
    days = {share.day or 0 for share in reading.shares}
    if day is None and days:
        given_days = {share.day or 0 for share in context.given} & days or days
        # An early grid of tomorrow, even if it is pasted alone, does not take over from today's.
        today = {each for each in days if game.calendar.is_today(each) and each < max(given_days)}
        context.day = current_day(given_days | today, game.calendar)
    return context


def _earlier(days: SharesByDay, day: int | None) -> SharesByDay:
    return {each: shares for each, shares in days.items() if each < (day or 0) and is_small(shares)}


def _last_days(days: SharesByDay, count: int, for_each_player: bool) -> SharesByDay:
    played: dict[str | None, list[int]] = {}
    for day, shares in days.items():
        for player in {share.player for share in shares} if for_each_player else [None]:
            played.setdefault(player, []).append(day)
    return {day: days[day] for day in sorted({day for own in played.values() for day in own[-count:]})}
