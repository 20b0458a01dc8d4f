"""Fitting how people keep habits, from the words that regular players typed."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from itertools import pairwise
from statistics import fmean

import numpy as np
from scipy.optimize import minimize_scalar

from harvest.share import MAX_ROWS, WIN
from reverse_wordle.engine.game.scoring import pattern_table
from reverse_wordle.engine.game.words import WordList
from reverse_wordle.engine.kernels.particles import SKILL
from reverse_wordle.engine.model.habits import leaning_ratios
from reverse_wordle.engine.model.parameters import HabitRates, Parameters
from reverse_wordle.engine.model.players import log_weights, players, usual_words
from reverse_wordle.engine.model.prior import log_total
from reverse_wordle.engine.model.sampling import as_grids, likely_games
from reverse_wordle.lab.datasets import TypedGame

Record = Sequence[TypedGame]  # one player's games, oldest first
STRETCH = 20  # games: enough to tell a habit, and too few to hold many changes of it
# Thresholds on the fraction of a player's games that use a word. Each class's rate is then measured.
_STRICT, _LOOSE, _OFTEN, _SOMETIMES = 0.8, 0.4, 0.15, 0.04
_RECENT = 60  # the slower fits use only this many of each player's latest games


def regulars(games: Sequence[TypedGame], words: WordList) -> list[Record]:
    by_player: defaultdict[str | None, dict[int, TypedGame]] = defaultdict(dict)
    for game in sorted(games, key=lambda game: game.day):
        if all(word in words.index for word in game.words):
            by_player[game.player].setdefault(game.day, game)
    return [list(played.values()) for played in by_player.values() if len(played) >= STRETCH]


def habit_rates(
    records: list[Record], answers: dict[int, str], words: WordList, parameters: Parameters
) -> HabitRates:
    openers, seconds = ([_commonest(record, turn) for record in records] for turn in (0, 1))
    first, second = (np.array([rate for each in turn for _, rate in each]) for turn in (openers, seconds))
    kept = [(one, other) for each in openers for one, other in pairwise(each) if one[1] >= _STRICT]
    by_player = ({word for word, rate in each if rate >= _LOOSE} for each in openers)
    favourites = [words.index[word] for each in by_player for word in each]
    usual = log_weights(words, parameters, early=True)[0]
    often, sometimes = _rotations(records)
    leaning_prior, skill_prior, turn_prior = _leaning_priors(records, words, parameters)
    return HabitRates(
        strict=fmean(first[first >= _STRICT]),
        loose=fmean(first[(first >= _LOOSE) & (first < _STRICT)]),
        strict_openers=fmean(first >= _STRICT),
        loose_openers=fmean((first >= _LOOSE) & (first < _STRICT)),
        strict_seconds=fmean(second >= _STRICT),
        loose_seconds=fmean((second >= _LOOSE) & (second < _STRICT)),
        yesterdays=fmean(_opens_with_yesterdays(record, answers) for record in records),
        change=fmean(one[0] != other[0] or other[1] < _STRICT for one, other in kept) / STRETCH,
        taste=_best(lambda power: log_total(power * usual) - power * usual[favourites].mean()),
        often=often[0],
        sometimes=sometimes[0],
        often_words=often[1],
        sometimes_words=sometimes[1],
        second_prior=_second_prior(records),
        vocabulary_prior=_vocabulary_prior(records, words, parameters),
        leaning_prior=leaning_prior,
        skill_prior=skill_prior,
        turn_prior=turn_prior,
    )


def _best(loss: Callable[[float], float]) -> float:
    """The positive number with the least loss."""
    return float(np.exp(minimize_scalar(lambda log: loss(np.exp(log)), bounds=(-5, 6), method="bounded").x))


def _commonest(record: Record, turn: int) -> list[tuple[str, float]]:
    """For each stretch of games, the word played most in this turn and the fraction of games that use it."""
    stretches = (record[start : start + STRETCH] for start in range(0, len(record) - STRETCH + 1, STRETCH))
    counts = (Counter("".join(game.words[turn : turn + 1]) for game in stretch) for stretch in stretches)
    return [(word, count / STRETCH) for each in counts for word, count in each.most_common(1)]


def _opens_with_yesterdays(record: Record, answers: dict[int, str]) -> bool:
    hits = [game.words[0] == answers[game.day - 1] for game in record if game.day - 1 in answers]
    return bool(hits) and fmean(hits) >= _LOOSE


def _rotations(records: list[Record]) -> list[tuple[float, float]]:
    """For words that come up often, and sometimes: their rate when no favourite is played, and how many."""
    rates, players_free = [], 0
    for record in records:
        counts = sorted(Counter(game.words[0] for game in record[-_RECENT:]).values(), reverse=True)
        counts = counts[counts[0] >= _LOOSE * sum(counts) :]
        if sum(counts) >= STRETCH:
            players_free += 1
            rates += [count / sum(counts) for count in counts if count > 2]
    often = [rate for rate in rates if rate >= _OFTEN]
    sometimes = [rate for rate in rates if _SOMETIMES <= rate < _OFTEN]
    return [(fmean(each), len(each) / players_free) for each in (often, sometimes)]


def _second_prior(records: list[Record]) -> float:
    """The shrinkage of second words, from how much more one recurs within a player than between two."""
    latest: dict[tuple[str, str], tuple[int, str]] = {}
    own, others = list[bool](), list[bool]()
    for number, record in enumerate(records):
        for game in record:
            if len(game.words) > 1:  # games are compared only after equal first turns
                start = game.words[0], game.rows[0]
                if start in latest:
                    (own if latest[start][0] == number else others).append(latest[start][1] == game.words[1])
                latest[start] = number, game.words[1]
    habit = (fmean(own) - fmean(others)) / (1 - fmean(others))
    return 1 / habit - 1


def _vocabulary_prior(records: list[Record], words: WordList, parameters: Parameters) -> float:
    """The shrinkage at which a player's earlier words best predict later choices that fit every clue."""
    usual = usual_words(words, parameters, True).later
    choices = []
    for record in records:
        earlier = [words.index[word] for game in record[:-5] for word in game.words[1:-1]]
        typed = np.bincount(earlier, minlength=len(words))
        for game in record[-5:]:
            played = [words.index[word] for word in game.words]
            patterns = pattern_table(words.letters[:, played], words.letters)
            fits = np.logical_and.accumulate(patterns == patterns[words.index[game.answer]], axis=1)
            for turn in range(2, len(played)):
                if fits[played[turn], turn - 1]:
                    among = np.append(played[turn], np.flatnonzero(fits[:, turn - 1]))
                    choices.append((usual[among], typed[among], typed.sum() * usual[among]))

    def loss(prior: float) -> float:
        weights = (weight * (prior + typed) / (prior + expected) for weight, typed, expected in choices)
        return float(sum(np.log(each[1:].sum() / each[0]) for each in weights))

    return _best(loss)


def _leaning_priors(
    records: list[Record], words: WordList, parameters: Parameters
) -> tuple[float, float, float]:
    """The shrinkages at which every other game's rows best predict the moves and wins in the rest."""
    counts = np.zeros((2, 2, len(records), MAX_ROWS, SKILL + 1))  # first axes: half, observed or expected
    for number, record in enumerate(records):
        games = [game for game in record[-_RECENT // 2 :] if game.rows != (WIN,)]
        grids = as_grids([game.share for game in games])
        for at, game in enumerate(games):
            model = players(words, parameters, game.day)
            likely = likely_games(model, grids, at, words.index[game.answer], 16)
            if len(likely.games):
                counts[at % 2, :, number] += likely.observed, likely.expected

    def loss(prior: float, turn_prior: float, columns: slice) -> float:
        (observed, expected), (observed_later, expected_later) = counts[..., columns]
        ratio = leaning_ratios(observed, expected, prior, turn_prior)
        return float((expected_later * ratio - observed_later * np.log(ratio)).sum())

    kinds = slice(SKILL)
    wins = slice(SKILL, None)
    turns_alike = 1e9
    leaning = _best(lambda prior: loss(prior, turns_alike, kinds))
    skill = _best(lambda prior: loss(prior, turns_alike, wins))
    return leaning, skill, _best(lambda turn_prior: loss(leaning, turn_prior, kinds))
