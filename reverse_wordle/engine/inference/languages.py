"""Grids without a header may be of another language's game, so those games are weighed too."""

from dataclasses import replace

import numpy as np

from harvest.games import CODES, game_named
from reverse_wordle.engine.game.words import load_words
from reverse_wordle.engine.inference.calibration import power_of
from reverse_wordle.engine.inference.estimator import Estimator
from reverse_wordle.engine.inference.likelihood import Posterior, examine
from reverse_wordle.engine.inference.shortlist import QUICK_EFFORT
from reverse_wordle.engine.model.prior import log_total
from reverse_wordle.engine.model.sampling import as_grids

# Before the grids, each other game is a tenth as likely as ours: wary, for players who chose none.
_LOG_ODDS = np.log(0.1)
_GRIDS = 20  # enough to tell languages apart, which needs no word


def among_games(estimator: Estimator, posterior: Posterior) -> Posterior:
    """The posterior, less the chance that the grids are of another bundled game."""
    evidence, shortlist, findings = posterior.examined
    if len(evidence.shares) < 2 or posterior.crowds:
        return posterior
    ours = posterior.examined.log_evidence
    if len(evidence.shares) > _GRIDS:
        of_words = shortlist.ratios.of(slice(None), _GRIDS).log_likelihood(estimator.parameters.mixture)
        ours = log_total(findings.priors[:-1] + of_words)
    games = [game for game in map(game_named, CODES) if game != estimator.words.game]
    quick = replace(estimator, history=None, allowed=None, effort=QUICK_EFFORT)
    # A player's favourites are words of our own list, so in another game they are a stranger.
    few = evidence.first(_GRIDS)
    few = few._replace(grids=as_grids(few.shares)._replace(same_opener=few.grids.same_opener))
    theirs = [examine(replace(quick, words=load_words(game=game)), few, None).log_evidence for game in games]
    odds = (
        power_of(findings.features, estimator.parameters.calibration) * (np.array(theirs) - ours) + _LOG_ODDS
    )
    kept = float(np.exp(-np.logaddexp(0, log_total(odds))).clip(1e-6))
    return posterior._replace(
        probabilities=posterior.probabilities * kept,
        rest=posterior.rest * kept,
        doubt=1 - (1 - posterior.doubt) * kept,
        other_game=games[int(odds.argmax())].code if kept < 0.5 else None,
    )
