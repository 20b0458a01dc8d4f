"""What a verdict works out only on request: every word's probability, its story and its evidence."""

from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import compress

import numpy as np

from harvest.errors import InputError
from harvest.share import Rows, Share
from reverse_wordle.engine.inference.boards import Boards
from reverse_wordle.engine.inference.calibration import SUREST
from reverse_wordle.engine.inference.day import KnownDay
from reverse_wordle.engine.inference.evidence import MOST_GRIDS, evidence_of
from reverse_wordle.engine.inference.likelihood import Posterior, all_probabilities
from reverse_wordle.engine.inference.mixture import is_fake
from reverse_wordle.engine.inference.rivals import why_not
from reverse_wordle.engine.inference.shortlist import likelihood_ratios
from reverse_wordle.engine.inference.story import before_any_grid, story_of
from reverse_wordle.engine.kernels.arrays import Ints
from reverse_wordle.report.display import rounded
from reverse_wordle.report.story import Chapter, Why
from reverse_wordle.report.verdict import Step, Witness

_WITNESSES = 5
_PARTICLES = 8, 64  # for a first pass over all grids, and for a second over those that seemed fake


@dataclass(frozen=True)
class DayAnalysis:
    boards: Boards
    eliminator_steps: list[Step]
    outcome: Posterior | Ints  # the likelihood method's posterior, or the eliminator's survivors
    _story: list[Chapter] = field(default_factory=list)
    _decided: list[str] = field(default_factory=list)

    @property
    def known(self) -> KnownDay:
        return self.boards.known

    def ranking(self, top: int | None = None) -> dict[str, float]:
        words, outcome = self.known.estimator.words.words, self.outcome
        if not isinstance(outcome, Posterior):
            first, of_word = outcome, np.bincount(outcome, minlength=len(words)) * (SUREST / len(outcome))
        elif top and top <= len(outcome.words):
            best = zip(outcome.words[:top], outcome.probabilities, strict=False)
            return {words[at]: rounded(probability) for at, probability in best}
        else:
            first, of_word = outcome.words, all_probabilities(self.known.estimator, outcome, self.known.day)
        order = dict.fromkeys([*first.tolist(), *np.argsort(-of_word, kind="stable").tolist()])
        return {words[at]: rounded(of_word[at]) for at in list(order)[:top]}

    def probabilities(self) -> dict[str, float]:
        return self.ranking()

    def accepted(self, word: str) -> str:
        return self.known.estimator.words.accepted(word)

    def steps(self) -> list[Step]:
        return self.eliminator_steps

    def story(self) -> list[Chapter]:
        """The first chapter is of what was known before any grid."""
        if not self._story and isinstance(self.outcome, Posterior) and len(self.outcome.words):
            chapters, self._decided[:] = story_of(self.boards, self.outcome)
            self._story[:] = [before_any_grid(self.known), *chapters]
        return self._story

    def decided(self) -> list[str]:
        return self._decided if self.story() else []

    def why(self, word: str | None) -> Why:
        posterior = self.outcome if isinstance(self.outcome, Posterior) else None
        words, leaders = (
            self.known.estimator.words,
            list(self.ranking(2)) if posterior is None or len(posterior.words) else [],
        )
        rival = None if word is None else words.find(word)
        if not leaders:
            raise InputError("These grids fit no word, so there is none to compare.")
        ours = words.index[leaders[0]]
        other = words.index[leaders[-1]] if rival is None or rival == ours else rival
        why = why_not(self.boards, posterior, ours, other)
        if posterior is None and other in self.outcome and any(each.impossible for each in why.grids):
            why.sentences.append(
                "The eliminator kept it, since it trusts only patterns that pass its thresholds."
            )
        return replace(why, is_about_ours=rival == ours)

    def witnesses(self) -> list[Witness]:
        posterior = self.outcome
        if not isinstance(posterior, Posterior) or len(posterior.words) < 2:
            return []
        first, second = posterior.played + posterior.scenario.fake
        telling = np.argsort(-np.abs(np.log(first / second)), kind="stable")[:_WITNESSES]
        shares = posterior.evidence.shares
        return [Witness(shares[at].rows, float(f"{first[at] / second[at]:.3g}")) for at in telling]

    def fakes(self) -> list[Rows]:
        """The grids judged fake among all the day's, though the verdict may rest on a sample of them."""
        posterior = self.outcome
        if not isinstance(posterior, Posterior):
            return []
        if not len(posterior.words):
            return sorted(share.rows for share in self.known.shares)
        named, mixture = (
            posterior.words[: len(posterior.crowds) or 1],
            self.known.estimator.parameters.mixture,
        )
        copies = Counter(Share(None, share.rows, share.hard) for share in self.known.shares)
        fitting = ~is_fake(posterior.played[: len(named)].mean(axis=0), posterior.scenario)
        cleared = {share.rows for share in compress(posterior.evidence.shares, fitting)}
        doubted = [share for share in copies if share.rows not in cleared]
        for size in _PARTICLES:
            parts, doubted = [doubted[at : at + MOST_GRIDS] for at in range(0, len(doubted), MOST_GRIDS)], []
            for evidence in (evidence_of(part, None, self.known.estimator.parameters) for part in parts):
                ratios = likelihood_ratios(self.known.estimator, evidence, self.known.day, named, size)
                played = ratios.played(mixture).mean(axis=0)
                doubted += compress(evidence.shares, is_fake(played, posterior.scenario))
        return sorted(share.rows for share in doubted for _ in range(copies[share]))
