"""Learning from a day: its answer, known or inferred, shows which words each player likely typed."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import combinations
from statistics import fmean

import numpy as np

from harvest.share import Share, SharesByDay
from reverse_wordle.engine.game.scoring import pattern_table
from reverse_wordle.engine.inference.boards import fitting
from reverse_wordle.engine.inference.day import KnownDay
from reverse_wordle.engine.inference.estimator import Estimator
from reverse_wordle.engine.inference.evidence import canonical_order
from reverse_wordle.engine.inference.likelihood import Posterior, infer
from reverse_wordle.engine.inference.shortlist import QUICK_EFFORT
from reverse_wordle.engine.kernels.arrays import Flags, Floats, Ints
from reverse_wordle.engine.kernels.jit import meanwhile
from reverse_wordle.engine.kernels.particles import ANY_OPENER, Grids
from reverse_wordle.engine.learning.beliefs import GroupBeliefs, Outcome, Told, is_small, pair_of
from reverse_wordle.engine.model.habits import Habits
from reverse_wordle.engine.model.luck import games_to_rate, puzzles_of, rating_of_games, rating_of_words
from reverse_wordle.engine.model.players import players
from reverse_wordle.engine.model.sampling import LikelyGames, some_grids
from reverse_wordle.report.verdict import status_of
from reverse_wordle.system import progress

# These trade accuracy for speed. An effort is a fraction of what one day's verdict gets.
_FEW_DAYS_EFFORT, _MANY_DAYS_EFFORT, _FEW_DAYS = 0.3, 0.1, 70
_ANSWERS_KEPT, _PARTICLES, _FEWEST_PARTICLES = 32, 40, 16
# A word ties if it is a fifth as likely as the first. Under a third in all, the word is anyone's guess.
_NEAR_TIE, _MOST_TIED, _LEAST_RATED = 0.2, 6, 1 / 3
_MISTOLD = 1e-5  # the likelihood of every word but the one that a player says they typed
_HINDSIGHT_DAYS = 40  # later ones have enough days before them
_PRESENCE_KEPT = 0.9  # each day, so that who is about is judged by the last ten days or so


def learn_quickly(beliefs: GroupBeliefs, day: int, shares: list[Share]) -> None:
    """Learn from a day whose verdict nobody is waiting for."""
    known = beliefs.known_day(day, shares)
    # Players' own words cost much time, and add little to what a day teaches.
    plain = known.grids and known.grids._replace(boosts=np.zeros_like(known.grids.boosts))
    quick = replace(known.estimator, effort=QUICK_EFFORT, allowed=None)
    learn(beliefs, known, infer(quick, shares, day, plain))


def day_by_day(days: SharesByDay, estimator: Estimator, told: Told) -> Iterator[KnownDay]:
    """Every day, oldest first. The first ones also gain from the openers that the following days show."""
    # A later day's history holds this day's answer, so the way back uses no answers at all.
    backwards = GroupBeliefs(replace(estimator, history=None), Told(told.openers))
    later = {}
    for day in progress.track(list(days)[:_HINDSIGHT_DAYS][::-1], "Learning habits"):
        if is_small(shares := days[day]):
            names = [share.player for share in shares if share.player]
            later[day] = {name: backwards.habits(name, day).sketches() for name in names}
            learn_quickly(backwards, day, shares)
    beliefs = GroupBeliefs(estimator, told)
    effort = _MANY_DAYS_EFFORT if len(days) > _FEW_DAYS else _FEW_DAYS_EFFORT
    for day in progress.track(list(days), "Days"):
        known = beliefs.known_day(day, days[day], later.pop(day, None))
        yield (known := known.changed(effort=effort) if known.grids else known)
        learn(beliefs, known, known.posterior)


def learn(beliefs: GroupBeliefs, known: KnownDay, posterior: Posterior | None) -> None:
    """Learn from the day's answer if we were told it, or else from its posterior."""
    probabilities: Floats
    day = known.day or 0
    answers = np.zeros(0, int)
    probabilities = np.zeros(0)
    if posterior is not None:
        answers, probabilities = posterior.words[:_ANSWERS_KEPT], posterior.probabilities[:_ANSWERS_KEPT]
        word = known.estimator.words.words[answers[0]] if len(answers) else None
        sureness = round(float(probabilities[0]), 4) if word else None
        status = status_of(sureness, len(posterior.crowds))
        beliefs.note(day, Outcome(word, sureness, status, len(known.shares)))
    if day in beliefs.told.answers:
        answers = np.array([beliefs.told.answers[day]])
        probabilities = np.ones(1)
    if not len(answers):
        return
    worth = max(np.count_nonzero(probabilities > probabilities[0] / 1000), 1)
    if known.grids:
        _learn_habits(beliefs, known, known.grids, answers[:worth], probabilities[:worth])
        _learn_company(beliefs, known.shares)
    beliefs.last_day = day, answers[:worth], probabilities[:worth]


def _learn_habits(
    beliefs: GroupBeliefs, known: KnownDay, grids: Grids, answers: Ints, probabilities: Floats
) -> None:
    words, parameters = known.estimator.words, known.estimator.parameters
    patterns = pattern_table(words.letters, words.letters[:, answers])
    yesterday = beliefs.yesterday(known.day)
    day = known.day or 0
    doubt = parameters.mixture.fake + parameters.mixture.assisted
    named = [number for number, share in enumerate(known.shares) if share.player]
    # The games are found in kernels, on another core, while NumPy updates the favourites here.
    found = meanwhile(partial(_games_and_lucks, known, grids, named, beliefs.told, answers, probabilities))
    told_words = {}
    for number in named:
        share = known.shares[number]
        typed = fitting(beliefs.told.typed.get((day, share.player or "")), share, words.words[answers[0]])
        told_words[number] = [words.index.get(word) for word in typed or ()]
        habits = beliefs.habits(share.player or "", known.day)
        expected = _expected_words(habits, grids, number)
        likelihoods: list[Floats] = []
        for turn in range(2 if len(share.rows) > 2 else 1):  # a second word that wins was no habit
            if typed and (word := told_words[number][turn]) is not None:
                likelihoods.append(np.where(np.arange(len(words)) == word, 1, _MISTOLD).astype(np.float32))
            else:
                gives = patterns == int(grids.patterns[number, turn])
                likelihoods.append(_word_likelihood(gives, probabilities, *expected[turn], doubt))
        habits.learn_opener(likelihoods[0], yesterday)
        if len(likelihoods) > 1:
            habits.learn_second(likelihoods[1])
    sureness = float(probabilities[0])
    for number, (likely, luck) in found().items():
        name = known.shares[number].player or ""
        told = told_words[number]
        if luck is not None:
            beliefs.lucks.setdefault(name, {})[day] = round(luck, 2)
        if sureness > 0.5 and len(likely.games):
            if told and None not in told:
                likely = likely._replace(games=np.array([[*told, -1]]), probabilities=np.ones(1))
            beliefs.habits(name, known.day).learn_games(likely, grids.patterns[number], sureness)


def _expected_words(habits: Habits, grids: Grids, grid: int) -> list[tuple[Floats, Ints, Floats]]:
    """For the first two turns: the crowd's word chances, the player's favourites, and their chances."""
    openers, seconds = grids.favourites[grid]
    of_openers, of_seconds = grids.favour[grid]
    after_any_opener = np.where(grids.after[grid] == ANY_OPENER, of_seconds, 0)
    return [(habits.usual.openers, openers, of_openers), (habits.usual.seconds, seconds, after_any_opener)]


def _games_and_lucks(
    known: KnownDay, grids: Grids, named: list[int], told: Told, answers: Ints, probabilities: Floats
) -> dict[int, tuple[LikelyGames, float | None]]:
    """Each share's likely games under the first answer, and its luck as a mean over a near tie's words."""
    words, parameters = known.estimator.words, known.estimator.parameters
    tied = int(np.count_nonzero(probabilities[:_MOST_TIED] >= _NEAR_TIE * probabilities[0]))
    if probabilities[:tied].sum() < _LEAST_RATED:
        return {}
    model = players(words, parameters, known.day)
    found = {}
    ties = answers[:tied].tolist()
    weights = known.estimator.luck_weights(known.day)
    puzzles = dict(zip(ties, puzzles_of(words, weights, ties), strict=True))
    for number in named:
        share = known.shares[number]
        grid = some_grids(grids, slice(number, number + 1))
        games = [
            games_to_rate(model, grid, answer, max(_PARTICLES // tied, _FEWEST_PARTICLES))
            for answer in puzzles
        ]
        ratings = []
        for (answer, puzzle), likely, chance in zip(puzzles.items(), games, probabilities, strict=False):
            own = fitting(told.typed.get((known.day or 0, share.player or "")), share, words.words[answer])
            if rating := rating_of_words(puzzle, own) if own else rating_of_games(puzzle, likely):
                ratings.append((rating.within(share.score).luck, float(chance)))
        found[number] = games[0], fmean(*zip(*ratings, strict=True)) if ratings else None
    return found


def _learn_company(beliefs: GroupBeliefs, shares: list[Share]) -> None:
    """Note who is about, and whose first rows are equal."""
    if named := sorted(share.player for share in shares if share.player):
        kept = {
            name: days * _PRESENCE_KEPT for name, days in beliefs.presence.items() if name in beliefs.players
        }
        beliefs.presence = kept | {name: kept.get(name, 0) + 1 for name in named}
    memory = 1 - beliefs.estimator.parameters.habits.change
    for one, other in combinations([shares[at] for at in canonical_order(shares)], 2):
        together, alike = counts = beliefs.pairs[pair_of(one, other)]
        equal_rows = 1 if one.rows[0] == other.rows[0] else 0
        counts[:] = together * memory + 1, alike * memory + equal_rows


def _word_likelihood(
    gives: Flags, probabilities: Floats, usual: Floats, favourites: Ints, favour: Floats, doubt: float
) -> Floats:
    """For each word, the likelihood of the day if that word was played for a row. `gives` is [answer, word].

    The answers' probabilities already count that row, so its chance under each answer is divided out again.
    """
    gives_row = gives.astype(np.float32)
    expected = (1 - favour.sum()) * (gives_row @ usual) + gives_row[:, favourites] @ favour
    weights = (probabilities / (expected + 1e-4)).astype(np.float32)
    return np.asarray(np.dot(weights, gives_row) + (1 - float(probabilities.sum()) + doubt), np.float32)
