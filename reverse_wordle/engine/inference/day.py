"""All that is known of one day, and the posterior that follows from it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from harvest.errors import InputError, Note
from harvest.games import CODES, game_named
from harvest.share import Share
from reverse_wordle.engine.game.clues import Turn, fitting_words
from reverse_wordle.engine.game.words import load_words
from reverse_wordle.engine.inference.calibration import power_of
from reverse_wordle.engine.inference.estimator import Estimator
from reverse_wordle.engine.inference.likelihood import Posterior, all_probabilities, examine, infer
from reverse_wordle.engine.inference.shortlist import QUICK_EFFORT
from reverse_wordle.engine.kernels.particles import Grids
from reverse_wordle.engine.model.prior import log_total
from reverse_wordle.engine.model.sampling import as_grids, some_grids
from reverse_wordle.report.verdict import SURE

_TYPO_ODDS = 0.02  # that typed guesses hold a slip, before we see the grids


@dataclass
class KnownDay:
    """A day's shares, with what was known before it. It never holds the day's own answer."""

    day: int | None
    shares: list[Share]
    estimator: Estimator  # its history has the answers of earlier days
    grids: Grids | None = None  # the shares with their players' habits, unless they are strangers
    is_game_assumed: bool = False  # nothing names it, so it may be another
    _posterior: Posterior | None = field(default=None, init=False)

    @property
    def posterior(self) -> Posterior:
        # Before Python 3.12, `cached_property` would make all threads wait for one lock.
        if self._posterior is None:
            found = infer(self.estimator, self.shares, self.day, self.grids)
            self._posterior = among_games(self.estimator, found) if self.is_game_assumed else found
        return self._posterior

    def grid(self, place: int) -> Grids:
        return some_grids(self.grids, np.array([place])) if self.grids else as_grids([self.shares[place]])

    def changed(self, **of_estimator: object) -> "KnownDay":
        return replace(self, estimator=replace(self.estimator, **of_estimator))  # type: ignore[arg-type]


def checked_against(known: KnownDay, played: Sequence[Turn]) -> tuple[Posterior, list[Note]]:
    """The posterior, made less sure if the grids contradict the user's own guesses, with a note on those.

    When the two disagree, a slip in typing the colours is the likelier cause.
    """
    posterior = known.posterior
    allowed = known.estimator.allowed
    if allowed is None:
        return posterior, []
    free = known.changed(allowed=None)
    if not len(free.posterior.words):
        return posterior, []
    before = np.exp(free.estimator.prior(known.day))[allowed].sum()
    ratio = all_probabilities(free.estimator, free.posterior, known.day)[allowed].sum() / before
    favourite = free.posterior.words[0]
    if len(posterior.words) and (ratio > _TYPO_ODDS or allowed[favourite]):
        return posterior, []
    clashing = [turn for turn in played if not fitting_words(known.estimator.words, [turn])[favourite]]
    suspects = " and ".join(f"{turn.word}={turn.row}" for turn in clashing) or "their colours"
    note = f"The grids point to a word that your own guesses rule out. Check {suspects}."
    typed_right = ratio / (ratio + _TYPO_ODDS)
    if not len(posterior.words) or typed_right < 1 - SURE:
        raise InputError(note)
    probabilities = posterior.probabilities * typed_right
    rest = posterior.rest * typed_right
    return posterior._replace(probabilities=probabilities, rest=rest), [Note(note)]


def posterior_of(known: KnownDay, places: Sequence[int], effort: float) -> Posterior:
    """From only some of the day's shares."""
    grids = None if known.grids is None else some_grids(known.grids, np.array(places))
    shares = [known.shares[at] for at in places]
    return infer(replace(known.estimator, effort=effort), shares, known.day, grids)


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
    power = power_of(findings.features, estimator.parameters.calibration)
    odds = power * (np.array(theirs) - ours) + _LOG_ODDS
    kept = float(np.exp(-np.logaddexp(0, log_total(odds))).clip(1e-6))
    return posterior._replace(
        probabilities=posterior.probabilities * kept,
        rest=posterior.rest * kept,
        doubt=1 - (1 - posterior.doubt) * kept,
        other_game=games[int(odds.argmax())].code if kept < 0.5 else None,
    )
