"""A day as its group knows it: with the answers and habits of the days before, and never its own answer."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from harvest.days import current_day, sure_latest
from harvest.errors import InputError, Note
from harvest.share import WIN, Share
from harvest.sightings import about_seconds
from reverse_wordle.archive.verdicts import VerdictTable
from reverse_wordle.engine.inference.answers import credible_answers, suits
from reverse_wordle.engine.inference.boards import TOP, Boards, replay_of
from reverse_wordle.engine.inference.day import KnownDay
from reverse_wordle.engine.inference.options import CheckedOptions, checked_options
from reverse_wordle.engine.inference.verdicts import verdict_on, verdict_on_patterns
from reverse_wordle.engine.learning.beliefs import GroupBeliefs, Told, is_small
from reverse_wordle.engine.learning.learner import Learner
from reverse_wordle.engine.learning.updates import day_by_day
from reverse_wordle.engine.model.prior import MOST_UNKNOWN, unknown_days
from reverse_wordle.groups.cards import Card, card_on
from reverse_wordle.groups.storage import changing_group
from reverse_wordle.report.display import rounded, together
from reverse_wordle.report.results import Replay
from reverse_wordle.report.verdict import Verdict
from reverse_wordle.system import progress

if TYPE_CHECKING:
    from reverse_wordle.groups.group import Group


class Day:
    """Each thing is worked out when it is first asked for, and once. Only `record` writes what matters."""

    def __init__(self, group: "Group", number: int | None, known: KnownDay | None = None) -> None:
        self.group, self.number, self.options = group, number, options_of(group)
        self.shares = group.grids_on(number)
        self.beliefs: GroupBeliefs | None = None  # once it is known, unless the players are strangers
        # Before Python 3.12, `cached_property` would make all threads wait for one lock.
        self._known = known
        self._verdict: Verdict | None = None
        self._players: dict[Share, list[str]] = {}
        self._card: Card | None = None
        self._words: Boards | None = None
        self._lucks: dict[str, dict[int, float]] | None = None
        self._boards: dict[tuple[int, int | None], Replay] = {}

    @property
    def known(self) -> KnownDay:
        """All that may go into its verdict."""
        if self._known is None:
            learner = learner_of(self.group, self.number or 0)
            if is_small(self.shares) and _uses_habits(self.group):
                self.beliefs = learner.before(self.number or 0)
                known = self.beliefs.known_day(self.number, self.shares)
            else:
                known = KnownDay(self.number, self.shares, learner.estimator.knowing(learner.told.answers))
            is_assumed = self.group.reading.is_game_assumed and known.estimator.words.is_nyt
            known.is_game_assumed = is_assumed and not (self.beliefs and self.beliefs.outcomes)
            self._known = known
        return self._known

    def _worded(self) -> Boards:
        """One set of words for the story and the boards."""
        if self._words is None:
            self._words = Boards(self.known, self.group.typed)
        return self._words

    @property
    def verdict(self) -> Verdict:
        """Without notes on the day and the input, which each question adds once."""
        if self._verdict is None:
            reading = self.group.reading
            if reading.patterns and not self.shares:
                verdict = verdict_on_patterns(reading, self.number, self.options)
            else:
                verdict = verdict_on(self._worded(), reading, self.options)
            self._verdict = replace(verdict, group=self.group.name or None, skipped=self.skipped)
        return self._verdict

    @property
    def skipped(self) -> dict[str, int]:
        """How many of the other shares were left out, for each reason."""
        group, picked = self.group, self.group.picks.get(self.number)
        skipped = Counter(group.reading.skipped)
        skipped["other day"] += sum(len(shares) for day, shares in group.grids.items() if day != self.number)
        skipped["no day"] += len(group.grids_on(None)) if self.number is not None else 0
        if picked and group.reading.is_chat:  # reading it has counted its copies already
            skipped["repeat"] += sum(bool(each.rows) for each in picked.seconds)
        elif picked:
            skipped["repeat"] += sum(bool(each.rows) for each in group.sightings[self.number]) - len(
                picked.shares
            )
        return dict((+skipped).most_common())

    @property
    def open_notes(self) -> list[Note]:
        """On what does not count on this day, and what may count twice. They need no inference."""
        if self.number is None:
            return about_seconds([self.group.picks[None]]) if None in self.group.picks else []
        return self.group.notes_on(range(self.number, self.number + 1)) if is_small(self.shares) else []

    @property
    def notes(self) -> list[Note]:
        group, number, notes = self.group, self.number, self.open_notes
        if number is None:
            return notes
        is_expected = (
            group.asked_day is not None or group.given_days or group.reading.game.calendar.is_today(number)
        )
        if len(group.grids) > 1 and number == group.current and not is_expected:
            why = "the latest with grids" if group.reading.is_chat else "the day with the most shares"
            notes.insert(0, Note(f"This is day {number:,}, {why}.", "other days"))
        return notes + about_boards(group, number) + about_answers(group, self.known)

    def boards(self, answer: int | None = None) -> Iterator[Replay]:
        """The likely words behind each share, under this answer or else the verdict's."""
        for place in progress.track(range(len(self.shares)), "Grids"):
            if (place, answer) not in self._boards:
                board = replay_of(self._worded(), place, answer, self.options.top or TOP)
                self._boards[place, answer] = board
            yield self._boards[place, answer]

    def with_table_luck(self, board: Replay) -> Replay:
        """A game has one luck. The tables' comes from fewer draws, but is the one that people compare."""
        if self.number is None or not (board.player and is_small(self.shares) and _uses_habits(self.group)):
            return board
        if self._lucks is None:
            self._lucks = learner_of(self.group, self.number + 1).through([self.number])[0].lucks
        luck = self._lucks.get(board.player, {}).get(self.number)
        return (
            board if luck is None else replace(board, luck=luck, expected=round(board.share.score + luck, 2))
        )

    def as_strangers_see_it(self, count: int) -> tuple[str | None, float | None]:
        """The word and its probability from the first grids alone, as a link carries them."""
        estimator, shares = (
            self.options.estimator,
            [each._replace(player=None) for each in self.shares[:count]],
        )
        public = credible_answers(estimator.words, self.group.published, {})[0]
        earlier = {
            day: estimator.words.index[word] for day, word in public.items() if day < (self.number or 0)
        }
        posterior = KnownDay(self.number, shares, estimator.knowing(earlier)).posterior
        if not len(posterior.words):
            return None, None
        return estimator.words.words[posterior.words[0]], rounded(posterior.probabilities[0])

    def card(self) -> Card | None:
        """Its key is not stored until it is posted. A group seals a day's word only once."""
        if self._card is None and self.verdict.confidence and self.number is not None:
            seals = self.group.seals() if self.group.name else []
            keys = (each.key for each in seals if (each.day, each.word) == (self.number, self.verdict.word))
            self._card = card_on(self.verdict, next(keys, None))
        return self._card

    def likely_players(self, share: Share) -> list[str]:
        """The absent players, ordered by the chance that this share is theirs."""
        known, absent = self.known, self.group.absent_on(self.number)
        if self.beliefs and share not in self._players:
            self._players[share] = self.beliefs.likely_players(known, share, absent)
        return self._players.get(share, absent)

    def record(self, *, is_mended: bool = False) -> None:
        """Put the verdict on its group's track record. A look works where the archive cannot be written."""
        group, number = self.group, self.number
        if number is None or not self.shares or not self.options.is_default:
            return
        is_current = number >= current_day(group.grids, group.reading.game.calendar)
        verdict = self.verdict  # before the archive is locked
        with suppress(InputError), changing_group(group.name) as tables:
            if tables.sightings_on(number) != group.sightings.get(number, []):  # another run came between
                return
            grids = [each.grids for each in tables.verdicts() if each.day == number]
            # A look at an old day changes nothing, unless its grids have changed.
            is_news = is_current or number in group.changed_days or grids[-1:] not in ([], [verdict.grids])
            if is_news or is_mended:
                self.add_to(tables, with_earlier_days=not is_mended)
        if is_current and self.beliefs:
            learner_of(group, number).prepare(number)

    def add_to(self, table: VerdictTable, *, with_earlier_days: bool = True) -> None:
        """The verdict, and those that learning gave on earlier days. One that was checked stays."""
        number, verdict, answers = self.number or 0, self.verdict, table.answers()
        last = {each.day: each for each in table.verdicts()}
        for day, outcome in self.beliefs.outcomes.items() if self.beliefs and with_earlier_days else ():
            has_grown = day in last and last[day].afterwards and last[day].grids != outcome.grids
            if day not in last or (has_grown and day not in answers):
                table.add_verdict(day, *outcome, afterwards=True, in_totals=day not in answers)
        if not (number in answers and number in last and last[number].in_totals):
            fields = verdict.word, verdict.confidence, verdict.status, verdict.grids
            afterwards = number in last and last[number].afterwards
            table.add_verdict(number, *fields, afterwards=afterwards, in_totals=number not in answers)


def every_day(group: "Group") -> Iterator[Day]:
    """Oldest first. A group's days get less effort in this one pass than a single day does."""
    group.require_grids()
    if len(group.grids) < 2:
        yield group.current_day()
        return
    learner = learner_of(group, max(group.grids))
    if _uses_habits(group):
        every = day_by_day(group.grids, learner.estimator, learner.told)
    else:
        informed = learner.estimator.knowing(learner.told.answers)  # its history looks only at earlier days
        every = (
            KnownDay(day, group.grids[day], informed) for day in progress.track(list(group.grids), "Days")
        )
    for known in every:
        yield Day(group, known.day, known)


def options_of(group: "Group") -> CheckedOptions:
    return group.asked_options or checked_options(game=group.reading.game)


def answers_of(group: "Group", *, with_won: bool = True) -> dict[int, str]:
    """Those that the user entered, and else those that a won game or the NYT tells, if the grids agree.

    The track record goes without won games: nobody has asked to be shown their last words.
    """
    options = options_of(group)
    if not options.has_real_answers:
        return {}
    won = {day: word for day in group.games if with_won and (word := _won_with(group, day))}
    published = {} if group.reading.is_simulated else dict(group.published)
    return credible_answers(options.words, won | published, group.grids)[0] | dict(group.recorded)


def _last_words(group: "Group", day: int) -> dict[Share, str]:
    """Of the won games whose words we were told."""
    return {
        game.share: game.words[-1]
        for game in group.games_on(day)
        if game.words and game.share.rows[-1] == WIN
    }


def _won_with(group: "Group", day: int) -> str | None:
    """The one such word that the day's other grids bear out. A board may be under the wrong day."""
    last_words, borne_out = _last_words(group, day), []
    for word in set(last_words.values()):
        estimator = options_of(group).estimator
        others = tuple(share for share in group.grids_on(day) if last_words.get(share) != word)
        if suits(estimator.words, estimator.parameters, word, day, others):
            borne_out.append(word)
    return borne_out[0] if len(borne_out) == 1 else None


def about_boards(group: "Group", day: int) -> list[Note]:
    """On those that seem to be of another day. It names no word."""
    last_words = _last_words(group, day)
    answer = last_words and (group.recorded.get(day) or group.published.get(day) or _won_with(group, day))
    odd = [
        f"{share.player}'s" if share.player else "a nameless"
        for share in last_words
        if last_words[share] != answer
    ]
    if not odd:
        return []
    doubt = f"The last word of {together(odd)} board does not go with the rest of day {day:,}"
    return [
        Note(f"{doubt}, so we do not take it for the answer. If a board is of another day, move it there.")
    ]


def learner_of(group: "Group", stop: int) -> Learner:
    """It is told only of the days before `stop`."""
    options = options_of(group)
    index = options.words.index
    # Habits are shown unasked, and the opener of today's hole in one is today's word.
    calendar = group.reading.game.calendar
    latest = sure_latest(group.games)
    secret = {day for day, _ in group.typed if not calendar.is_past(day, latest)} - group.recorded.keys()
    typed = {whose: words for whose, words in group.typed.items() if whose[0] not in secret}
    answers = {day: word for day, word in answers_of(group).items() if day not in secret}
    answers |= given_answers(group, stop)[0]
    openers = {group.player_named(name): index[word] for name, word in options.openers.items()}
    told = Told(openers, {day: index[word] for day, word in answers.items() if word in index}, typed)
    return Learner(group.grids, options.estimator, told.before(stop), group.checkpoints)


def about_answers(group: "Group", known: KnownDay) -> list[Note]:
    """On those that the caller gave and we cannot use, and on those that we lack."""
    notes, history = given_answers(group, known.day or 0)[1], known.estimator.history
    if history and known.day and len(unknown := unknown_days(known.day, history.answers)) > MOST_UNKNOWN:
        lack = f"We lack the answers of {len(unknown):,} earlier days, which would sharpen our guesses."
        notes.append(Note(lack, "unknown answers"))
    return notes


def given_answers(group: "Group", stop: int) -> tuple[dict[int, str], list[Note]]:
    """Answers of the day `stop` and later ones are not even checked, or a note could give them away."""
    options = options_of(group)
    given = {day: word for day, word in options.answers.items() if day < stop}
    return credible_answers(options.words, given, group.grids)


def _uses_habits(group: "Group") -> bool:
    """In a chat, or in any input whose players come back on other days."""
    options = options_of(group)
    has_regulars = group.reading.is_chat or any(games > 1 for games in group.players.values())
    return options.method == "likelihood" and (has_regulars or bool(options.openers))
