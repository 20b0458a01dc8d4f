"""The shortlist against studying every word on every grid."""

import numpy as np
import pytest

from reverse_wordle.engine.inference.evidence import evidence_of
from reverse_wordle.engine.inference.mixture import log_likelihood
from reverse_wordle.engine.inference.options import checked_options
from reverse_wordle.engine.inference.shortlist import likelihood_ratios, shortlist_of
from reverse_wordle.engine.model.prior import log_total
from reverse_wordle.engine.model.simulation import played_shares

DAY = 1500


@pytest.mark.parametrize(
    ("answer", "count"), [("cabin", 2), ("emoji", 5), pytest.param("zowie", 12, marks=pytest.mark.slow)]
)
def test_the_shortlist_holds_nearly_all_the_probability(answer, count):
    estimator = checked_options().estimator
    words, shares, prior = estimator.words, estimator.parameters.mixture, estimator.prior(DAY)
    evidence = evidence_of(
        played_shares(words, words.find(answer), DAY, count, np.random.default_rng(0)),
        None,
        estimator.parameters,
    )
    every = likelihood_ratios(estimator, evidence, DAY, np.arange(len(words)), 2)
    scores = prior + log_likelihood(every.played(shares), every.copied, shares)
    listed = shortlist_of(estimator, evidence, DAY, prior).words
    assert np.exp(log_total(scores[listed]) - log_total(scores)) > 0.97
    assert scores.argmax() in listed[:10]
