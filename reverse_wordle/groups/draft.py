"""A remembered group during one run: what it holds with the run's input, and storing that at the end."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress

from harvest.errors import InputError
from harvest.games import Game
from reverse_wordle.archive.store import Archive
from reverse_wordle.archive.verdicts import VerdictTable
from reverse_wordle.engine.learning.beliefs import Outcome
from reverse_wordle.engine.learning.checkpoints import Checkpoint
from reverse_wordle.groups.checkpoints import StoredCheckpoints
from reverse_wordle.groups.intake import Intake, Posted
from reverse_wordle.groups.ledger import Ledger, serial_of
from reverse_wordle.groups.storage import StoredGroup, existing_group, group_for, group_named

Recording = Callable[[VerdictTable], None]  # adds to a track record


class Draft:
    """A group with a run's input taken in, and all else that the run has for it. Only `save` writes."""

    def __init__(
        self,
        archive: Archive,
        stored: StoredGroup | None,
        name: str,
        posted: Sequence[Posted],
        *,
        is_simulated: bool,
        may_start: bool,
    ) -> None:
        self._archive, self.stored, self.name = archive, stored, name
        self._posted, self._is_simulated, self._may_start = posted, is_simulated, may_start
        self.intake = self._taken_in(Ledger(archive.database, stored).whole())
        self.checkpoints: list[Checkpoint] = []
        self.recordings: list[Recording] = []

    @property
    def ledger(self) -> Ledger:
        return self.intake.ledger

    def save(self, game: Game) -> list[str]:
        """Write all or nothing. Returns notes on what was stored."""
        if self.intake.is_change:
            return self._save_change(game)
        if self.checkpoints or self.recordings or any(self.ledger.edits()):
            # Nothing is lost without these, so a look works in a home that cannot be written.
            with suppress(InputError), self._archive.transaction():
                if self.stored and self._is_current():
                    self.ledger.save(self.stored)
                    self._save_the_rest(self.stored)
        return []

    def _save_change(self, game: Game) -> list[str]:
        with self._archive.transaction():
            is_current = self._is_current()
            if not self._may_start:
                existing_group(self._archive, self.name)  # it may have been deleted meanwhile
            self.stored, notes = group_for(self._archive, self.name, game)
            if not is_current:
                self.intake = self._taken_in(Ledger.of(self.stored))
            if change := self.intake.save(self.stored, made_group=bool(notes)):
                notes.append(change)
            self._save_the_rest(self.stored)
        return notes

    def _save_the_rest(self, group: StoredGroup) -> None:
        for record in self.recordings:
            record(group)
        for checkpoint in self.checkpoints:
            StoredCheckpoints(group).add(checkpoint)
        self.checkpoints, self.recordings = [], []

    def _is_current(self) -> bool:
        """Whether no other run has come between."""
        now = group_named(self._archive, self.name)
        is_same = (now and now.id) == (self.stored and self.stored.id)
        return is_same and self.ledger.serial == serial_of(self._archive.database)

    def _taken_in(self, ledger: Ledger) -> Intake:
        intake = Intake(self._archive, ledger, self.name, is_simulated=self._is_simulated)
        intake.add(self._posted)
        return intake


def record_afterwards(
    table: VerdictTable, outcomes: Mapping[int, Outcome], answers: Mapping[int, str]
) -> None:
    """The verdicts that learning gave on earlier days which the record lacks."""
    on_record = {each.day for each in table.verdicts()}
    for day, outcome in outcomes.items():
        if day not in on_record:
            table.add_verdict(day, *outcome, afterwards=True, in_totals=day not in answers)
