"""Fitting the calibration, on days that the rest of the fit has not seen."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import softmax

from harvest.share import WIN, Share
from reverse_wordle.engine.game.words import load_words
from reverse_wordle.engine.inference.calibration import (
    DOUBT_FEATURES,
    POWER_FEATURES,
    Findings,
    doubt_of,
    power_of,
)
from reverse_wordle.engine.inference.estimator import Estimator
from reverse_wordle.engine.inference.evidence import evidence_of
from reverse_wordle.engine.inference.likelihood import examine
from reverse_wordle.engine.kernels.arrays import Floats
from reverse_wordle.engine.kernels.particles import Grids
from reverse_wordle.engine.learning.beliefs import GroupBeliefs, Told
from reverse_wordle.engine.learning.updates import learn
from reverse_wordle.engine.model.parameters import Parameters
from reverse_wordle.engine.model.prior import History, blocks_of
from reverse_wordle.engine.model.simulation import played_shares, random_grid
from reverse_wordle.lab.datasets import TypedGame
from reverse_wordle.lab.fitting.corpus import Corpus
from reverse_wordle.system import progress

Random = np.random.Generator


def sample(shares: Sequence[Share], count: int, random: Random) -> list[Share]:
    """All of them, if they are too few."""
    return [shares[at] for at in random.permutation(len(shares))[:count]]


def lost_games(shares: Sequence[Share], count: int, random: Random) -> list[Share]:
    return sample([share for share in shares if share.rows[-1] != WIN], count, random)


def copying_friends(shares: Sequence[Share], count: int, random: Random) -> list[Share]:
    """Their own first rows, and after those the rows of the first of them."""
    friends = sample([share for share in shares if len(share.rows) > 2], count, random)
    return [share._replace(rows=(share.rows[0], *friends[0].rows[1:])) for share in friends]


def with_fakes(
    shares: Sequence[Share], fakes: Sequence[Share], count: int, random: Random, share: float = 0.3
) -> list[Share]:
    return sample(shares, count - round(count * share), random) + sample(fakes, round(count * share), random)


_EFFORT = 0.3
_REGULARS = 60  # the number of players from whom groups are drawn
_UNSEEN = 0.001  # a typical answer's prior, which is what a verdict that doubts everything gives it
_RIDGE = 0.02


class Case(NamedTuple):
    shares: list[Share]
    day: int
    answer: str | None  # None if no word of ours lies behind the grids
    weight: float = 1.0  # cases that are rare in life count for less
    grids: Grids | None = None


class ScoredCase(NamedTuple):
    findings: Findings
    place: int | None  # the answer's index in the shortlist; None if the case has no answer
    weight: float


def outcomes(corpus: Corpus, parameters: Parameters) -> list[ScoredCase]:
    words = load_words()
    random = np.random.default_rng(0)
    estimator = Estimator(words, parameters, history=History(blocks_of(words)), effort=_EFFORT)
    found = []
    strangers = _strangers(corpus, parameters, random)
    groups = _groups(corpus, estimator, random)
    for case in progress.track([*strangers, *groups, *_other_crowds(corpus)], "Calibrating"):
        evidence = evidence_of(case.shares, case.grids, parameters)
        _, shortlist, findings = examine(estimator, evidence, case.day)
        places = np.flatnonzero(shortlist.words == words.index.get(case.answer or "", -1))
        if len(places) or case.answer is None:
            found.append(ScoredCase(findings, int(places[0]) if len(places) else None, case.weight))
    return found


def _games_by_day(corpus: Corpus) -> dict[int, list[TypedGame]]:
    days: defaultdict[int, list[TypedGame]] = defaultdict(list)
    for game in corpus.forum:
        days[game.day].append(game)
    return dict(sorted(days.items()))


def _strangers(corpus: Corpus, parameters: Parameters, random: Random) -> Iterator[Case]:
    words = load_words()
    foreign = list(corpus.foreign.values())
    held = corpus.calibration_days
    for number, (day, games) in enumerate(each for each in _games_by_day(corpus).items() if each[0] in held):
        shares = [game.share for game in games]
        answer = games[0].answer
        for count in (1, 2, 2, 3, 3, 3, 3, 5, 5, 5, 5, 7, 10, 10, 20, 60):
            yield Case(sample(shares, count, random), day, answer)
        yield Case(copying_friends(shares, 5, random), day, answer, 0.5)
        # A circle that shares an opener crowds the first rows as another language does, yet is honest.
        ((opener, _),) = Counter(game.words[0] for game in games).most_common(1)
        circle = [game.share for game in games if game.words[0] == opener]
        yield Case(circle + sample(shares, len(circle), random), day, answer, 0.5)
        # Real losses are few, so simulated ones join them.
        simulated = played_shares(words, words.find(answer), day, 3000, random, parameters)
        real_losses = lost_games(shares, 10, random)
        for losses in (real_losses, lost_games(simulated, 10, random), lost_games(simulated, 20, random)):
            if len(losses) > 1:
                yield Case(losses, day, answer, 0.5)
        other = foreign[number % len(foreign)]
        for count in (10, 30, 100):
            yield Case(with_fakes(shares, other, count, random), day, answer)
        junk = [Share(day, random_grid(random)) for _ in range(40)]
        yield Case(with_fakes(shares, junk, 100, random, 0.4), day, answer)
        for count, weight in [(5, 0.004), (10, 0.02), (20, 0.06), (60, 0.2), (60, 0.2)]:
            yield Case(sample(other, count, random), day + 300 * (number % 6), None, weight)


def _other_crowds(corpus: Corpus) -> Iterator[Case]:
    """Crowds in which a few openers are far commoner than on the forum, since every crowd has its own."""
    random = np.random.default_rng(1)
    foreign = list(corpus.foreign.values())
    held = corpus.calibration_days
    for number, (day, games) in enumerate(each for each in _games_by_day(corpus).items() if each[0] in held):
        popular = [word for word, _ in Counter(game.words[0] for game in games).most_common(8)]
        for fakes in (0, 0.3):
            favoured = random.permutation(popular)[:4].tolist()
            circle = [game.share for game in games if game.words[0] in favoured]
            others = [game.share for game in games if game.words[0] not in favoured]
            crowd = circle + sample(others, 2 * len(circle), random)
            fake_count = round(len(crowd) * fakes / (1 - fakes))
            spoilt = crowd + sample(foreign[number % len(foreign)], fake_count, random)
            yield Case(spoilt, day, games[0].answer)


def _groups(corpus: Corpus, estimator: Estimator, random: Random) -> Iterator[Case]:
    """A few regulars at a time, with the habits that their earlier days show."""
    words = estimator.words
    days = _games_by_day(corpus)
    held = corpus.calibration_days
    names = dict(Counter(game.player for game in corpus.forum).most_common(6 * _REGULARS)[::6])
    answers = {day: words.find(games[0].answer) for day, games in days.items()}
    beliefs = GroupBeliefs(estimator, Told(answers=answers))
    for day, games in days.items():
        shares = list({game.player: game.share for game in games if game.player in names}.values())
        for count in (1, 2, 2, 2, 3, 3, 3, 4) if day in held and shares else ():
            friends = sample(shares, count, random)
            yield Case(friends, day, games[0].answer, grids=beliefs.known_day(day, friends).grids)
        learn(beliefs, beliefs.known_day(day, shares), None)


def calibration(outcomes: list[ScoredCase]) -> Floats:
    """The calibration weights that maximise the likelihood of the true answers, and of the days with none."""
    width = max(len(each.findings.priors) for each in outcomes)
    priors, log_likelihoods = np.full((2, len(outcomes), width), -1e3)
    for number, (findings, _, _) in enumerate(outcomes):
        priors[number, : len(findings.priors)] = findings.priors.clip(-1e3)
        log_likelihoods[number, : len(findings.priors)] = findings.log_likelihoods.clip(-1e3)
    features = np.array([each.findings.features for each in outcomes])
    weights = np.array([each.weight for each in outcomes])
    places = np.array([-1 if each.place is None else each.place for each in outcomes])

    def loss(numbers: Floats) -> float:
        chances = softmax(priors + power_of(features, numbers)[:, None] * log_likelihoods, axis=1)
        right = chances[np.arange(len(places)), places] * (places >= 0)
        doubt = doubt_of(features, numbers)
        return float(_RIDGE * numbers @ numbers - weights @ np.log((1 - doubt) * right + doubt * _UNSEEN))

    return np.asarray(minimize(loss, np.zeros(POWER_FEATURES + DOUBT_FEATURES), method="L-BFGS-B").x)
