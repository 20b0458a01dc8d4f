"""All that goes into a verdict, other than the grids."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from reverse_wordle.engine.game.words import WordList
from reverse_wordle.engine.kernels.arrays import Flags, Floats, Ints
from reverse_wordle.engine.model.luck import answer_weights
from reverse_wordle.engine.model.parameters import Parameters
from reverse_wordle.engine.model.prior import UNUSED, History, log_prior, log_total


@dataclass(frozen=True)
class Estimator:
    words: WordList
    parameters: Parameters
    uniform_prior: bool = False
    history: History | None = None
    allowed: Flags | None = None  # the words that the user's own guesses leave
    effort: float = 1.0  # how hard to search, as a fraction of what one day's verdict gets

    def knowing(self, answers: Mapping[int, int]) -> "Estimator":
        """With these days' answers in its history, if it has one."""
        return replace(self, history=replace(self.history, answers=answers)) if self.history else self

    def uses_history(self, day: int | None) -> bool:
        return day is not None and self.history is not None

    def prior(self, day: int | None) -> Floats:
        """The log probability of each word's being the answer, before any grid is seen."""
        words = self.words
        used = self._used(day)
        logs = np.zeros(len(words)) if self.uniform_prior else log_prior(words, self.parameters, day, used)
        if self.allowed is None and not self.uniform_prior:
            return logs
        logs = logs if self.allowed is None else np.where(self.allowed, logs, -np.inf)
        return logs - log_total(logs)

    def luck_weights(self, day: int | None) -> Floats:
        """How likely the best-informed player would think each word, whatever a verdict may assume."""
        return answer_weights(self.words, self.parameters, day, self._used(day))

    def was_answer(self, day: int | None) -> Flags:
        """For each word, whether we know it as the answer of an earlier day."""
        used = self._used(day)
        return np.zeros(len(self.words), bool) if used is None else used != UNUSED

    def _used(self, day: int | None) -> Ints | None:
        return None if day is None or self.history is None else self.history.before(day)
