"""The whole fit: how people play, then the mixture and habits, and last the calibration."""

from contextlib import suppress
from dataclasses import replace
from statistics import StatisticsError

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

from harvest.share import MAX_ROWS, SharesByDay
from reverse_wordle.engine.game.patterns import PATTERNS
from reverse_wordle.engine.game.words import WordList, load_words
from reverse_wordle.engine.inference.estimator import Estimator
from reverse_wordle.engine.inference.evidence import evidence_of, fake_chances
from reverse_wordle.engine.inference.shortlist import likelihood_ratios
from reverse_wordle.engine.kernels.arrays import Floats, Ints
from reverse_wordle.engine.kernels.moves import TABLES
from reverse_wordle.engine.model.independent import COEFFICIENTS, INDEPENDENT, STEP, pattern_odds, terms
from reverse_wordle.engine.model.parameters import MixtureWeights, Parameters, load_parameters
from reverse_wordle.engine.model.players import HARD_SHARE, is_early, players
from reverse_wordle.engine.model.prior import History, blocks_of, log_prior
from reverse_wordle.engine.model.sampling import played_games
from reverse_wordle.engine.model.traits import spelling_traits
from reverse_wordle.lab.datasets import shares_by_day
from reverse_wordle.lab.fitting.answers import era_rates, prior_weights, repeat_power
from reverse_wordle.lab.fitting.calibration import calibration, outcomes
from reverse_wordle.lab.fitting.classifier import (
    Examples,
    TrainingSet,
    drawn_games,
    first_classifier,
    seen_games,
    trained,
    training_set,
)
from reverse_wordle.lab.fitting.corpus import Corpus
from reverse_wordle.lab.fitting.habits import habit_rates, regulars
from reverse_wordle.lab.fitting.word_weights import (
    blended,
    early_openers,
    improved_weights,
    ingredients,
    todays_openers,
)
from reverse_wordle.system import progress

_SOFTENING = 0.88  # wins are left out of the blend, and unfamiliar answers are found sooner than it expects
_TWEETS_A_DAY = 2500
_SIMULATED_GAMES = 300_000


def fit(corpus: Corpus, rounds: int) -> Parameters:
    return with_calibration(corpus, uncalibrated(corpus, rounds))


def with_calibration(corpus: Corpus, parameters: Parameters) -> Parameters:
    if not corpus.calibration_days:
        progress.announce("Without the Reddit and Spanish files, the bundled calibration is kept.")
        return parameters
    return replace(parameters, calibration=calibration(outcomes(corpus, parameters)))


def uncalibrated(corpus: Corpus, rounds: int) -> Parameters:
    corpus = corpus.without(corpus.calibration_days.__contains__)
    words = load_words()
    parameters = _player_model(corpus, rounds)
    tweets_and_forum = corpus.tweets, [game.share for game in corpus.forum]
    sources = [shares_by_day(shares) for shares in tweets_and_forum if shares]
    mixture = mixture_shares(Estimator(words, parameters), sources, corpus.answers, np.random.default_rng(0))
    parameters = replace(parameters, mixture_shares=np.array(mixture))
    if records := regulars(corpus.forum, words):
        with suppress(StatisticsError):  # some kind of habit never occurs
            rates = habit_rates(records, corpus.answers, words, parameters)
            return replace(parameters, habit_rates=np.array(rates))
    progress.announce("Without enough regulars in the Reddit file, the bundled rates of habits are kept.")
    return parameters


def _player_model(corpus: Corpus, rounds: int) -> Parameters:
    """Fit word weights and the classifier alternately, then the prior, the cheap model and the junk chain."""
    words = load_words()
    random = np.random.default_rng(0)
    openers = todays_openers(corpus)
    familiar = 0.5 * openers + 0.5 * words.commonness.clip(0, 3.5)
    hidden, output = first_classifier(random)
    unfitted = np.zeros(0)
    bundled = load_parameters()
    history = History(blocks_of(words))
    parameters = Parameters(
        log_weights=np.array([openers, *[familiar - np.logaddexp.reduce(familiar)] * (len(TABLES) - 1)]),
        early_openers=early_openers(corpus, words, openers),
        hidden_layer=hidden,
        output_layer=output,
        trait_weights=unfitted,
        prior_weights=unfitted,
        era_rates=era_rates(words, corpus.answers, history),
        repeat_power=repeat_power(words, corpus.answers, history),
        mixture_shares=bundled.mixture_shares,
        habit_rates=bundled.habit_rates,
        calibration=bundled.calibration,
        row_coefficients=unfitted,
        junk_chain=unfitted,
    )
    counted = parameters.log_weights
    for number in progress.track(range(2 * rounds), "Fitting"):
        if number < rounds:
            model = players(words, parameters, None)
            counted = improved_weights(model, counted, corpus.guess_counts, 150, number)
            parameters = replace(parameters, log_weights=counted)
        effort = 3 if number == 2 * rounds - 1 else 1
        batches = _examples(corpus, words, parameters, _TWEETS_A_DAY * effort, random)
        model = players(words, parameters, None)
        sets = [training_set(model, batch) for batch in batches]
        moves = TrainingSet._make(map(np.concatenate, zip(*sets, strict=True)))
        hidden, output = trained(hidden, output, moves, 1500 * effort, random)
        weights = parameters.log_weights
        if rounds <= number < 2 * rounds - 1:
            weights = blended(model, weights, ingredients(words, counted), batches)
        if number == 2 * rounds - 2:
            weights[1:] *= _SOFTENING
            weights -= np.logaddexp.reduce(weights, axis=1, keepdims=True)
        parameters = replace(parameters, log_weights=weights, hidden_layer=hidden, output_layer=output)

    traits = np.column_stack([spelling_traits(words), np.ones(len(words))])
    parameters = replace(
        parameters,
        trait_weights=np.linalg.lstsq(traits, parameters.log_weights.T)[0][:-1].T,
        prior_weights=prior_weights(words, parameters.log_weights[-1], corpus.answers),
    )
    answers = random.choice(len(words), _SIMULATED_GAMES, p=np.exp(log_prior(words, parameters, 1000)))
    hard = random.random(_SIMULATED_GAMES) < HARD_SHARE
    _, patterns = played_games(players(words, parameters, 0), answers, hard, random)
    coefficients = row_coefficients(pattern_odds(words, parameters), answers, patterns)
    return replace(parameters, junk_chain=_junk_chain(patterns), row_coefficients=coefficients)


def _examples(
    corpus: Corpus, words: WordList, parameters: Parameters, tweets: int, random: np.random.Generator
) -> list[Examples]:
    by_day = shares_by_day(corpus.tweets).values()
    batches = [[of_day[at] for at in random.permutation(len(of_day))[:tweets]] for of_day in by_day]
    friends = [share for group in corpus.groups.values() for share in group if share.day in corpus.answers]
    batches += [[share for share in friends if is_early(share.day) == early] for early in (True, False)]
    examples = [seen_games(words, corpus.games)]
    for shares in filter(None, batches):
        answers = [words.find(corpus.answers[share.day or 0]) for share in shares]
        examples.append(drawn_games(players(words, parameters, shares[0].day), shares, answers, random))
    return examples


def _junk_chain(patterns: Ints) -> Floats:
    """A Markov chain of rows in simulated games of random answers, which models a grid of some other word."""
    counts = np.zeros((3, PATTERNS, PATTERNS))
    for turn in range(MAX_ROWS):
        played = patterns[patterns[:, turn] >= 0]
        np.add.at(counts[min(turn, 2)], (played[:, turn - 1] * (turn > 0), played[:, turn]), 1)
    overall = counts.sum(axis=1, keepdims=True) + 1
    smoothed = counts + 10 * overall / overall.sum(axis=2, keepdims=True)
    return np.asarray(np.log(smoothed / smoothed.sum(axis=2, keepdims=True)))


_GAMES = 12_000
_LINE_UP = 24  # each game's true answer stands first, beside the answers of other games


def row_coefficients(table: Ints, answers: Ints, patterns: Ints) -> Floats:
    line_ups = answers[np.arange(_GAMES)[:, None] + np.arange(_LINE_UP)]
    grid, line, coefficient = terms(patterns[:_GAMES])
    features = np.zeros((_GAMES, COEFFICIENTS, _LINE_UP), np.float32)
    np.add.at(features, (grid, coefficient), table[line[:, None], line_ups[grid]] * STEP)
    flat = features.transpose(0, 2, 1).reshape(-1, COEFFICIENTS).astype(float)

    def loss(coefficients: Floats) -> tuple[float, Floats]:
        logs = log_softmax((flat @ coefficients).reshape(_GAMES, _LINE_UP), axis=1)
        error = np.exp(logs)
        error[:, 0] -= 1
        return coefficients @ coefficients - logs[:, 0].sum(), 2 * coefficients + error.ravel() @ flat

    return np.asarray(minimize(loss, INDEPENDENT / 2, jac=True, method="L-BFGS-B", options={"maxiter": 60}).x)


_DRAWS, _GRIDS, _PARTICLES = 1000, 10, 30  # as for a common verdict
_STEPS = 200


def mixture_shares(
    estimator: Estimator, sources: list[SharesByDay], answers: dict[int, str], random: np.random.Generator
) -> MixtureWeights:
    """The mixture weights, by expectation-maximisation on draws from each source under the true answers."""
    chances = []
    days = [[day for day in source if day in answers] for source in sources]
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
