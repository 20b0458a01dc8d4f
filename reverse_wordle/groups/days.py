"""A day as a group knows it: with the answers and the habits of the days before, and never its own answer."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from harvest.errors import Note, excerpt
from harvest.reading import Reading
from harvest.repeats import second_grids
from harvest.share import WIN, SharesByDay, TypedWords
from reverse_wordle.engine.inference.answers import credible_answers
from reverse_wordle.engine.inference.day import KnownDay
from reverse_wordle.engine.inference.options import CheckedOptions
from reverse_wordle.engine.learning.beliefs import GroupBeliefs, Told, is_small
from reverse_wordle.engine.learning.checkpoints import DAYS_AT_ONCE, RECENT_DAYS, Learner
from reverse_wordle.engine.learning.updates import day_by_day
from reverse_wordle.engine.model.history import MOST_UNKNOWN, unknown_days
from reverse_wordle.groups.checkpoints import StoredCheckpoints
from reverse_wordle.groups.draft import Draft
from reverse_wordle.groups.names import player_named, players_in
from reverse_wordle.groups.selection import DayShares, chosen_days, has_regulars, numbered_days
from reverse_wordle.system import progress

FILE_DAYS = DAYS_AT_ONCE  # as a group's first morning does, so that the two agree


class Learnt(NamedTuple):
    beliefs: GroupBeliefs
    notes: list[str]
    is_behind: bool = False  # a remembered group has older days that this did not wait for


class GroupDay(NamedTuple):
    known: KnownDay
    notes: list[str]
    beliefs: GroupBeliefs | None = None  # from the days before, unless the players are strangers
    is_behind: bool = False


@dataclass(frozen=True)
class GroupDays:
    """Some shares, and all else that is known about them."""

    reading: Reading
    options: CheckedOptions
    answers: Mapping[int, str] = field(default_factory=dict)  # that were recorded, or typed in a won game
    aliases: Mapping[str, str] = field(default_factory=dict)
    typed: TypedWords = field(default_factory=dict)  # the words that a group's players told us
    draft: Draft | None = None  # of a remembered group, which keeps what is learnt
    learns_every_day: bool = False  # of a file, as a remembered group would, and not only the last ones

    @classmethod
    def of(
        cls, reading: Reading, options: CheckedOptions, answers: Mapping[int, str], draft: Draft | None = None
    ) -> "GroupDays":
        typed = {(each.day or 0, each.player or ""): words for each, words in reading.typed.items()}
        won = {
            each.day: words[-1] for each, words in reading.typed.items() if each.day and each.rows[-1] == WIN
        }
        if won and options.has_real_answers:
            answers = credible_answers(options.words, won, numbered_days(reading))[0] | dict(answers)
        return cls(reading, options, answers, draft.ledger.aliases() if draft else {}, typed, draft)

    def one(self, chosen: DayShares) -> GroupDay:
        """All that may go into one day's verdict."""
        (day, shares, skipped), notes = chosen, list[str]()
        if skipped.get("repeat") and is_small(shares):
            for share in second_grids([each for each in self.reading.shares if each.day in (day, None)]):
                notes.append(f"{excerpt(share.player or '')} has two grids for this day. The first counts.")
        if is_small(shares) and self._uses_habits():
            beliefs, more, is_behind = self.before(day)
            known = beliefs.known_day(day, shares)
        else:
            (told, more), beliefs, is_behind = self._told(day), None, False
            known = KnownDay(day, shares, self.options.estimator.knowing(told.answers))
        is_assumed = (
            self.reading.is_game_assumed
            and known.estimator.words.is_nyt
            and not (beliefs and beliefs.outcomes)
        )
        known = replace(known, skipped=skipped, is_game_assumed=is_assumed)
        return GroupDay(known, notes + more + _lacking(known), beliefs, is_behind)

    def every(self) -> Iterator[GroupDay]:
        """Oldest first, and the last has the notes. A group's days get less effort than one day does."""
        days = chosen_days(self.reading)
        if len(days) == 1:
            yield self.one(days[0])
            return
        (told, notes), estimator = self._told(days[-1].day), self.options.estimator
        if self._uses_habits():
            every = day_by_day({day: shares for day, shares, _ in days if day is not None}, estimator, told)
        else:
            informed = estimator.knowing(told.answers)  # its history looks only at earlier days
            every = (KnownDay(day, shares, informed) for day, shares, _ in progress.track(days, "Days"))
        for known, chosen in zip(every, days, strict=True):
            known.skipped = chosen.skipped
            yield GroupDay(known, notes + _lacking(known) if chosen is days[-1] else [])

    def before(self, day: int | None, *, for_each_player: bool = False, since: int | None = None) -> Learnt:
        """What earlier days show. No day from `since` on is left out.

        With `for_each_player`, someone who left is judged by their last days.
        """
        earlier, (told, notes) = _earlier(numbered_days(self.reading), day), self._told(day)
        needed = sum(each >= since for each in earlier) if since is not None else 0
        if self.draft:
            learner = self.learner(day)
            # Only a morning cannot wait, and only with the default options will the rest be learnt later.
            is_morning = self.options.is_default and learner.later_days <= RECENT_DAYS
            if learner.backlog <= DAYS_AT_ONCE + needed or not is_morning:
                return Learnt(learner.learn(self.draft.checkpoints.append), notes)
        count = len(earlier) if self.learns_every_day else FILE_DAYS + needed
        learnt = _last_days(earlier, count, for_each_player)
        if len(learnt) < len(earlier):
            used = f"We learnt from the last {len(learnt):,} of {len(earlier):,} earlier days."
            if self.draft:
                notes.append(Note(f"{used} The rest come next.", "backlog"))
            else:
                notes.append(Note(f"{used} A group uses them all.", "older days"))
        return Learnt(Learner(learnt, self.options.estimator, told, None).learn(), notes, bool(self.draft))

    def learner(self, day: int | None) -> Learner:
        """For all of a group's days before this one, from its stored checkpoints on."""
        days, stored = numbered_days(self.reading), self.draft.stored if self.draft else None
        later_days = sum(not _is_before(each, day) for each in days)
        checkpoints = StoredCheckpoints(stored) if stored else None
        return Learner(
            _earlier(days, day), self.options.estimator, self._told(day)[0], checkpoints, later_days
        )

    def player_named(self, name: object, players: list[str]) -> str:
        return player_named(name, players, self.aliases, self.reading.source)

    def _uses_habits(self) -> bool:
        return self.options.method == "likelihood" and bool(
            self.options.openers or has_regulars(self.reading)
        )

    def _told(self, day: int | None) -> tuple[Told, list[str]]:
        """Answers of this day and later ones are not even checked, or a note could give them away."""
        options, index, notes = self.options, self.options.words.index, list[str]()
        answers = {
            each: word for each, word in self.answers.items() if _is_before(each, day) and word in index
        }
        if given := {each: word for each, word in options.answers.items() if _is_before(each, day)}:
            credible, notes = credible_answers(options.words, given, numbered_days(self.reading))
            answers |= credible
        players = players_in(self.reading.shares) if options.openers else []
        openers = {self.player_named(name, players): index[word] for name, word in options.openers.items()}
        typed = {whose: words for whose, words in self.typed.items() if _is_before(whose[0], day)}
        return Told(openers, {each: index[word] for each, word in answers.items()}, typed), notes


def _lacking(known: KnownDay) -> list[str]:
    history = known.estimator.history
    if history and known.day and len(unknown := unknown_days(known.day, history.answers)) > MOST_UNKNOWN:
        lack = f"We lack the answers of {len(unknown):,} earlier days, which would sharpen our guesses."
        return [Note(f"{lack} They can be fetched from the NYT.", "unknown answers")]
    return []


def _is_before(one: int, day: int | None) -> bool:
    """No day is known to come before grids that name none."""
    return day is not None and one < day


def _earlier(days: SharesByDay, day: int | None) -> SharesByDay:
    return {each: shares for each, shares in days.items() if _is_before(each, day) and is_small(shares)}


def _last_days(days: SharesByDay, count: int, for_each_player: bool) -> SharesByDay:
    played: dict[str | None, list[int]] = {}
    for day, shares in days.items():
        for player in {share.player for share in shares} if for_each_player else [None]:
            played.setdefault(player, []).append(day)
    return {day: days[day] for day in sorted({day for own in played.values() for day in own[-count:]})}
