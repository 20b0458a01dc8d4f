import numpy as np
import pytest

from reverse_wordle.engine.game.words import load_words
from reverse_wordle.engine.inference.calibration import (
    DOUBT_FEATURES,
    POWER_FEATURES,
    Findings,
    doubt_of,
    power_of,
)
from reverse_wordle.engine.inference.estimator import Estimator
from reverse_wordle.engine.inference.likelihood import infer
from reverse_wordle.engine.model.parameters import load_parameters
from reverse_wordle.engine.model.players import players
from reverse_wordle.engine.model.sampling import played_games
from reverse_wordle.engine.model.simulation import played_shares
from reverse_wordle.lab.datasets import TypedGame
from reverse_wordle.lab.evaluation.runs import Trial, calibration
from reverse_wordle.lab.fitting import calibration as fitting
from reverse_wordle.lab.fitting.calibration import ScoredCase
from reverse_wordle.lab.fitting.corpus import Corpus, GuessCounts, read_corpus
from reverse_wordle.lab.fitting.fit import fit
from reverse_wordle.lab.fitting.habits import habit_rates, regulars
from reverse_wordle.lab.folds import fold_plans


@pytest.fixture(scope="module")
def corpus(real_data):
    return read_corpus(real_data)


@pytest.mark.slow
def test_a_fit_to_simulated_players_names_a_new_answer(tmp_path, monkeypatch):
    monkeypatch.setattr("reverse_wordle.lab.fitting.fit._SIMULATED_GAMES", 30_000)
    monkeypatch.setattr("reverse_wordle.lab.fitting.fit._DRAWS", 50)
    words, random = load_words(), np.random.default_rng(0)
    answers = dict(enumerate(["night", "lemon", "brick", "waltz", "house", "dough", "fever", "staff"], 600))
    tweets, counts = [], []
    for day, word in answers.items():
        tweets += played_shares(words, words.find(word), day, 150, random)
        model = players(words, load_parameters(), day)
        games, _ = played_games(model, np.full(5000, words.find(word)), np.zeros(5000, bool), random)
        typed = np.array([np.bincount(turn[turn >= 0], minlength=len(words)) for turn in games.T[:6]], float)
        typed[:, words.find(word)] = 0
        counts.append(GuessCounts(day, False, words.find(word), typed))
    one_regular = [
        TypedGame(day, "night", ("crane", "night"), ("bbbyb", "ggggg"), "p1") for day in range(700, 720)
    ]
    answers |= {game.day: game.answer for game in one_regular}
    fitted = fit(Corpus(answers, tweets, {}, [], counts, one_regular), 2)
    assert fitted.habits == load_parameters().habits  # one player is too few to fit them
    fitted.save(tmp_path / "model.npz")
    shares = played_shares(words, words.find("cabin"), 700, 100, random)
    posterior = infer(Estimator(words, load_parameters(tmp_path / "model.npz")), shares, 700)
    assert words.words[posterior.words[0]] == "cabin"


@pytest.mark.slow
def test_a_day_is_left_out_of_every_file(corpus):
    assert all(not each.counts[:, each.answer].any() for each in corpus.guess_counts)
    for kept, expected in [
        (corpus, {315, 1000}),
        (corpus.without({315, 1000}.__contains__, "family"), set()),
    ]:
        records = [*kept.tweets, *kept.games, *kept.forum, *kept.guess_counts, *kept.groups["discord"]]
        assert ({record.day for record in records} | set(kept.answers)) & {315, 1000} == expected
        assert ("family" in kept.groups) == bool(expected)


@pytest.mark.slow
def test_the_calibration_has_days_of_its_own(corpus):
    assert len(corpus.calibration_days) > 40
    assert not any(days & corpus.calibration_days for _, days in fold_plans(corpus))


@pytest.mark.slow
def test_habit_rates_are_counted_from_typed_words(corpus):
    words, games = load_words(), corpus.forum
    rates = habit_rates(
        regulars(games, words)[::8], {game.day: game.answer for game in games}, words, load_parameters()
    )
    bundled = load_parameters().habits
    for name in ("strict", "loose", "strict_openers", "taste", "often"):
        assert getattr(rates, name) == pytest.approx(getattr(bundled, name), rel=0.3)


def test_the_calibration_finds_a_known_power():
    random, outcomes = np.random.default_rng(0), []
    for _ in range(600):
        log_likelihoods = random.normal(0, 4, 6)
        truth = int((log_likelihoods / 2 + random.gumbel(size=6)).argmax())
        features = np.isin(np.arange(POWER_FEATURES + DOUBT_FEATURES), (0, POWER_FEATURES)).astype(float)
        outcomes.append(ScoredCase(Findings(np.zeros(6), log_likelihoods, features), truth, 1))
    fitted = fitting.calibration(outcomes)
    assert power_of(features, fitted) == pytest.approx(0.5, abs=0.06) and doubt_of(features, fitted) < 0.01


def test_calibration():
    trials = [Trial(1, True, 0.995), Trial(1, False, 0.905), Trial(2, True, 0.5), Trial(2, False, 0.5)]
    assert calibration(trials) == {
        "verdicts": 4,
        "calibration_error": pytest.approx(0.225),
        "given_90": 2,
        "right_given_90": 0.5,
        "given_99": 1,
        "right_given_99": 1,
    }
