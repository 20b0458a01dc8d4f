"""Fitting how many of an ordinary day's grids are assisted, copied or fake."""

import numpy as np

from harvest.share import SharesByDay
from reverse_wordle.inference.estimator import Estimator
from reverse_wordle.inference.evidence import evidence_of, fake_chances
from reverse_wordle.inference.shortlist import likelihood_ratios
from reverse_wordle.model.parameters import MixtureWeights

_DRAWS, _GRIDS, _PARTICLES = 1000, 10, 30  # as for a common verdict
_STEPS = 200


def mixture_shares(
    estimator: Estimator, sources: list[SharesByDay], answers: dict[int, str], random: np.random.Generator
) -> MixtureWeights:
    """Expectation-maximisation, on draws from each source in turn under their true answers."""
    chances, days = [], [[day for day in source if day in answers] for source in sources]
    for draw in range(_DRAWS):
        day = int(random.choice(days[draw % len(sources)]))
        shares = sources[draw % len(sources)][day]
        evidence = evidence_of(
            [shares[at] for at in random.permutation(len(shares))[:_GRIDS]], None, estimator.parameters
        )
        answer = np.array([estimator.words.find(answers[day])])
        *ratios, _ = likelihood_ratios(estimator, evidence, day, answer, _PARTICLES)
        fakes = fake_chances(evidence.grids.patterns, estimator.parameters)
        chances.append(
            np.vstack([np.vstack(ratios) * evidence.fake, *fakes])[:, 1:]
        )  # the first cannot be a copy
    by_origin = np.hstack(chances)
    weights = np.full(len(by_origin), 1 / len(by_origin))
    for _ in range(_STEPS):
        counts = (
            weights * (by_origin / (weights @ by_origin)).sum(axis=1) + 1
        )  # one of each, so that none dies out
        weights = counts / counts.sum()
    honest, assisted, copied, other_word, made_up = weights
    fake = other_word + made_up
    return MixtureWeights(assisted / (honest + assisted), copied, fake / (1 - copied), made_up / fake)
