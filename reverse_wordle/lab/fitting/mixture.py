"""Fitting how many of an ordinary day's grids are assisted, copied or fake."""

import numpy as np

from harvest.share import SharesByDay
from reverse_wordle.engine.inference.estimator import Estimator
from reverse_wordle.engine.inference.evidence import evidence_of, fake_chances
from reverse_wordle.engine.inference.shortlist import likelihood_ratios
from reverse_wordle.engine.model.parameters import MixtureWeights

_DRAWS, _GRIDS, _PARTICLES = 1000, 10, 30  # as for a common verdict
_STEPS = 200


def mixture_shares(
    estimator: Estimator, sources: list[SharesByDay], answers: dict[int, str], random: np.random.Generator
) -> MixtureWeights:
    """The mixture weights, by expectation-maximisation on draws from each source under the true answers."""
    chances, days = [], [[day for day in source if day in answers] for source in sources]
    for draw in range(_DRAWS):
        day = int(random.choice(days[draw % len(sources)]))
        shares = sources[draw % len(sources)][day]
        drawn = [shares[at] for at in random.permutation(len(shares))[:_GRIDS]]
        evidence = evidence_of(drawn, None, estimator.parameters)
        answer = np.array([estimator.words.find(answers[day])])
        *ratios, _ = likelihood_ratios(estimator, evidence, day, answer, _PARTICLES)
        fakes = fake_chances(evidence.grids.patterns, estimator.parameters)
        # The first grid is left out, since it cannot be a copy.
        chances.append(np.vstack([np.vstack(ratios) * evidence.fake, *fakes])[:, 1:])
    by_origin = np.hstack(chances)
    weights = np.full(len(by_origin), 1 / len(by_origin))
    for _ in range(_STEPS):
        # One is added to each count, so that no origin dies out.
        counts = weights * (by_origin / (weights @ by_origin)).sum(axis=1) + 1
        weights = counts / counts.sum()
    honest, assisted, copied, other_word, made_up = weights
    fake = other_word + made_up
    return MixtureWeights(assisted / (honest + assisted), copied, fake / (1 - copied), made_up / fake)
