"""A day as its group knows it: with the answers and habits of the days before, and never its own answer."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from harvest.days import current_day
from harvest.errors import InputError, Note
from harvest.share import Share
from harvest.sightings import about_seconds
from reverse_wordle.archive.store import VerdictTable
from reverse_wordle.engine.inference.answers import credible_answers
from reverse_wordle.engine.inference.boards import TOP, Boards, replay_of
from reverse_wordle.engine.inference.day import KnownDay
from reverse_wordle.engine.inference.verdicts import verdict_on, verdict_on_patterns
from reverse_wordle.engine.learning.beliefs import GroupBeliefs, is_small
from reverse_wordle.engine.learning.updates import day_by_day
from reverse_wordle.groups.cards import Card, card_on
from reverse_wordle.groups.group import Group
from reverse_wordle.groups.knowledge import (
    about_answers,
    about_boards,
    learner_of,
    options_of,
    uses_habits,
)
from reverse_wordle.groups.storage import changing_group
from reverse_wordle.report.display import rounded
from reverse_wordle.report.results import Replay
from reverse_wordle.report.verdict import Verdict
from reverse_wordle.system import progress


class Day:
    """Each thing is worked out when it is first asked for, and once. Only `record` writes what matters."""

    def __init__(self, group: Group, number: int | None, known: KnownDay | None = None) -> None:
        self.group, self.number = group, number
        self.options = options_of(group)
        self.shares = group.grids_on(number)
        self.beliefs: GroupBeliefs | None = None  # set along with `known`, unless the players are strangers
        # Before Python 3.12, `cached_property` would make all threads wait for one lock.
        self._known = known
        self._boards: Boards | None = None
        self._verdict: Verdict | None = None
        self._card: Card | None = None
        self._lucks: dict[str, dict[int, float]] | None = None
        self._players: dict[Share, list[str]] = {}
        self._replays: dict[tuple[int, int | None], Replay] = {}  # rating a board's luck takes time

    @property
    def known(self) -> KnownDay:
        """All that may go into its verdict."""
        if self._known is None:
            learner = learner_of(self.group, self.number or 0)
            if is_small(self.shares) and uses_habits(self.group):
                self.beliefs = learner.before(self.number or 0)
                known = self.beliefs.known_day(self.number, self.shares)
            else:
                known = KnownDay(self.number, self.shares, learner.estimator.knowing(learner.told.answers))
            is_assumed = self.group.reading.is_game_assumed and known.estimator.words.is_nyt
            known.is_game_assumed = is_assumed and not (self.beliefs and self.beliefs.outcomes)
            self._known = known
        return self._known

    def _likely_words(self) -> Boards:
        """One set of words for the story and the replays."""
        if self._boards is None:
            self._boards = Boards(self.known, self.group.typed)
        return self._boards

    @property
    def verdict(self) -> Verdict:
        """Without notes on the day and the input, which each question adds once."""
        if self._verdict is None:
            reading = self.group.reading
            if reading.patterns and not self.shares:
                verdict = verdict_on_patterns(reading, self.number, self.options)
            else:
                verdict = verdict_on(self._likely_words(), reading, self.options)
            self._verdict = replace(verdict, group=self.group.name or None, skipped=self.skipped)
        return self._verdict

    @property
    def skipped(self) -> dict[str, int]:
        """How many of the other shares were left out, for each reason."""
        group, number = self.group, self.number
        skipped = Counter(group.reading.skipped)
        skipped["other day"] += sum(len(shares) for day, shares in group.grids.items() if day != number)
        skipped["no day"] += 0 if number is None else len(group.grids_on(None))
        picked = group.picks.get(number)
        if picked and group.reading.is_chat:  # reading it has counted its copies already
            skipped["repeat"] += sum(1 for each in picked.seconds if each.rows)
        elif picked:
            skipped["repeat"] += sum(1 for each in group.sightings[number] if each.rows) - len(picked.shares)
        return dict((+skipped).most_common())

    @property
    def open_notes(self) -> list[Note]:
        """On what does not count on this day, and what may count twice. They need no inference."""
        if self.number is None:
            return about_seconds([self.group.picks[None]]) if None in self.group.picks else []
        return self.group.notes_on(range(self.number, self.number + 1)) if is_small(self.shares) else []

    @property
    def notes(self) -> list[Note]:
        group, number = self.group, self.number
        notes = self.open_notes
        if number is None:
            return notes
        is_expected = group.asked_day is not None or group.given_days or group.calendar.is_today(number)
        if len(group.grids) > 1 and number == group.current and not is_expected:
            why = "the latest with grids" if group.reading.is_chat else "the day with the most shares"
            notes.insert(0, Note(f"This is day {number:,}, {why}.", "other days"))
        return notes + about_boards(group, number) + about_answers(group, self.known)

    def boards(self, answer: int | None = None) -> Iterator[Replay]:
        """The likely words behind each share, under this answer or else the verdict's."""
        for place in progress.track(range(len(self.shares)), "Grids"):
            if (place, answer) not in self._replays:
                top = self.options.top or TOP
                self._replays[place, answer] = replay_of(self._likely_words(), place, answer, top)
            yield self._replays[place, answer]

    def with_table_luck(self, board: Replay) -> Replay:
        """A game has one luck. The tables' comes from fewer draws, but is the one that people compare."""
        if self.number is None or not (board.player and is_small(self.shares) and uses_habits(self.group)):
            return board
        if self._lucks is None:
            self._lucks = learner_of(self.group, self.number + 1).through([self.number])[0].lucks
        luck = self._lucks.get(board.player, {}).get(self.number)
        if luck is None:
            return board
        return replace(board, luck=luck, expected=round(board.share.score + luck, 2))

    def as_strangers_see_it(self, count: int) -> tuple[str | None, float | None]:
        """The word and its probability from the first grids alone, as a link carries them."""
        estimator = self.options.estimator
        words = estimator.words
        shares = [each._replace(player=None) for each in self.shares[:count]]
        public, _ = credible_answers(words, self.group.published, {})
        earlier = {day: words.index[word] for day, word in public.items() if day < (self.number or 0)}
        posterior = KnownDay(self.number, shares, estimator.knowing(earlier)).posterior
        if not len(posterior.words):
            return None, None
        return words.words[posterior.words[0]], rounded(posterior.probabilities[0])

    def card(self) -> Card | None:
        """Its key is not stored until it is posted. A group seals a day's word only once."""
        if self._card is None and self.verdict.confidence and self.number is not None:
            seals = self.group.seals() if self.group.name else []
            keys = (each.key for each in seals if (each.day, each.word) == (self.number, self.verdict.word))
            self._card = card_on(self.verdict, next(keys, None))
        return self._card

    def likely_players(self, share: Share) -> list[str]:
        """The absent players, ordered by the chance that this share is theirs."""
        known = self.known  # it sets the beliefs
        absent = self.group.absent_on(self.number)
        if self.beliefs and share not in self._players:
            self._players[share] = self.beliefs.likely_players(known, share, absent)
        return self._players.get(share, absent)

    def record(self, *, is_mended: bool = False) -> None:
        """Put the verdict on its group's track record. A look works where the archive cannot be written."""
        group, number = self.group, self.number
        if number is None or not self.shares or not self.options.is_default:
            return
        is_current = number >= current_day(group.grids, group.calendar)
        verdict = self.verdict  # before the archive is locked
        with suppress(InputError), changing_group(group.name) as tables:
            if tables.sightings_on(number) != group.sightings.get(number, []):  # another run came between
                return
            # A look at an old day changes nothing, unless its grids have changed.
            stored = tables.verdicts(number)
            has_changed = number in group.changed_days or (stored and stored[-1].grids != verdict.grids)
            if is_current or has_changed or is_mended:
                self.add_to(tables, with_earlier_days=not is_mended)
        if is_current and self.beliefs:
            learner_of(group, number).prepare(number)

    def add_to(self, table: VerdictTable, *, with_earlier_days: bool = True) -> None:
        """The verdict, and those that learning gave on earlier days. One that was checked stays."""
        number = self.number or 0
        verdict = self.verdict
        answers = table.answers()
        last = {each.day: each for each in table.verdicts()}
        if self.beliefs and with_earlier_days:
            for day, outcome in self.beliefs.outcomes.items():
                has_grown = day in last and last[day].afterwards and last[day].grids != outcome.grids
                if day not in last or (has_grown and day not in answers):
                    table.add_verdict(day, *outcome, afterwards=True, in_totals=day not in answers)
        if not (number in answers and number in last and last[number].in_totals):
            fields = verdict.word, verdict.confidence, verdict.status, verdict.grids
            afterwards = number in last and last[number].afterwards
            table.add_verdict(number, *fields, afterwards=afterwards, in_totals=number not in answers)


def every_day(group: Group) -> Iterator[Day]:
    """Oldest first. A group's days get less effort in this one pass than a single day does."""
    group.require_grids()
    if len(group.grids) < 2:
        yield group.current_day()
        return
    learner = learner_of(group, max(group.grids))
    if uses_habits(group):
        every = day_by_day(group.grids, learner.estimator, learner.told)
    else:
        informed = learner.estimator.knowing(learner.told.answers)  # its history looks only at earlier days
        days = progress.track(list(group.grids), "Days")
        every = (KnownDay(day, group.grids[day], informed) for day in days)
    for known in every:
        yield Day(group, known.day, known)
