"""What a verdict works out only on request: every word's probability, and the evidence."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from harvest.share import Rows, Share
from reverse_wordle.inference.evidence import JUNK_SHARES, junk_chances
from reverse_wordle.inference.likelihood import Estimator, Posterior, all_probabilities
from reverse_wordle.inference.selection import DayShares
from reverse_wordle.kernels.arrays import Floats, Ints
from reverse_wordle.model.players import players
from reverse_wordle.model.sampling import as_grids, chances
from reverse_wordle.verdict import Step, Witness

_WITNESSES = 5
_PARTICLES = 8, 64  # for a first look at each grid, and for a second at those that seemed fake


def rounded(probability: float) -> float:
    """To four figures, and nearly always down, so that no sum passes 1."""
    mantissa, _, exponent = f"{probability * (1 + 2e-5):.9e}".partition("e")
    return float(f"{mantissa[:5]}e{exponent}")


@dataclass(frozen=True)
class DayAnalysis:
    estimator: Estimator
    chosen: DayShares
    eliminator_steps: list[Step]
    outcome: Posterior | Ints  # of the likelihood, or the eliminator's survivors

    def ranking(self, top: int | None = None) -> dict[str, float]:
        words, outcome = self.estimator.words.words, self.outcome
        if not isinstance(outcome, Posterior):
            first, of_word = outcome, np.bincount(outcome, minlength=len(words)) * (0.9999 / len(outcome))
        elif top and top <= len(outcome.words):
            return {
                words[at]: rounded(each)
                for at, each in zip(outcome.words[:top], outcome.probabilities, strict=False)
            }
        else:
            first, of_word = outcome.words, all_probabilities(self.estimator, outcome, self.chosen.day)
        order = dict.fromkeys([*first.tolist(), *np.argsort(-of_word, kind="stable").tolist()])
        return {words[at]: rounded(of_word[at]) for at in list(order)[:top]}

    def probabilities(self) -> dict[str, float]:
        return self.ranking()

    def accepted(self, word: str) -> str:
        return self.estimator.words.accepted(word)

    def steps(self) -> list[Step]:
        return self.eliminator_steps

    def witnesses(self) -> list[Witness]:
        posterior = self.outcome
        if not isinstance(posterior, Posterior) or len(posterior.words) < 2:
            return []
        first, second = posterior.ratios[:2] + JUNK_SHARES[0]
        telling = np.argsort(-np.abs(np.log(first / second)), kind="stable")[:_WITNESSES]
        shares = posterior.evidence.shares
        return [Witness(shares[at].rows, float(f"{first[at] / second[at]:.3g}")) for at in telling]

    def fakes(self) -> list[Rows]:
        """Among all the day's grids, though the verdict may rest on a sample of them."""
        posterior = self.outcome
        if not isinstance(posterior, Posterior):
            return []
        if not len(posterior.words):
            return sorted(share.rows for share in self.chosen.shares)
        named, least = (
            posterior.words[: len(posterior.crowds) or 1],
            posterior.junk_share / (1 - posterior.junk_share),
        )
        copies = Counter(
            Share(None, share.rows, share.hard) for share in self.chosen.shares if len(share.rows) > 1
        )
        fitting = posterior.ratios[: len(named)].max(axis=0) >= least
        cleared = {share.rows for share, fits in zip(posterior.evidence.shares, fitting, strict=True) if fits}
        doubted = sorted(share for share in copies if share.rows not in cleared)
        for size in _PARTICLES:
            ratios = self._ratios(doubted, named, size)
            doubted = [share for share, ratio in zip(doubted, ratios, strict=True) if ratio < least]
        return [share.rows for share in doubted for _ in range(copies[share])]

    def _ratios(self, shares: list[Share], answers: Ints, size: int) -> Floats:
        words, parameters, grids = self.estimator.words, self.estimator.parameters, as_grids(shares)
        found = chances(players(words, parameters, self.chosen.day), grids, answers, size)
        return np.asarray(found.max(axis=0) / junk_chances(grids.patterns, parameters))
