"""A simulated chat of three players with fixed openers."""

from functools import cache

import numpy as np

from harvest.share import SIMULATED, Share, render
from reverse_wordle.engine.game.words import load_words
from reverse_wordle.engine.model.parameters import load_parameters
from reverse_wordle.engine.model.players import log_weights
from reverse_wordle.engine.model.prior import UNUSED, blocks_of
from reverse_wordle.engine.model.sampling import build_model, played_games, rows_of

OPENERS = {"p1": "crane", "p2": "moist", "p3": "lunar"}
FIRST, LAST = 900, 929


@cache
def simulated_chat(first=FIRST, last=LAST, openers=()):
    """The shares, by day and then player, and the answers."""
    words, parameters, random = load_words(), load_parameters(), np.random.default_rng(0)
    unused = blocks_of(words) == UNUSED
    answers = random.choice(
        np.flatnonzero(words.is_original_answer & unused), last - first + 1, replace=False
    )
    shares = []
    for name, opener in openers or OPENERS.items():
        weights = np.exp(log_weights(words, parameters))
        weights[0, words.find(opener)] = 1e6
        model = build_model(words.letters, weights, parameters.hidden_layer, parameters.output_layer)
        _, rows = played_games(model, answers, np.zeros(len(answers), bool), random)
        shares += [Share(day, rows_of(grid), player=name) for day, grid in enumerate(rows, first)]
    shares.sort(key=lambda share: share.day)
    return shares, {day: words.words[answer] for day, answer in enumerate(answers, first)}


def simulated_year():
    """2023, with five players who take some days off."""
    openers = ("Mum", "crane"), ("Dad", "adieu"), ("Gran", "house"), ("Auntie", "slate"), ("Cousin", "audio")
    shares, random = simulated_chat(561, 925, openers)[0], np.random.default_rng(1)
    lines = (f"{share.player}: {render(share)}" for share in shares if random.random() > 0.06)
    return "\n".join([*lines, SIMULATED])


def messages(first=FIRST, last=LAST):
    return "\n".join(
        f"{share.player}: {render(share)}" for share in simulated_chat()[0] if first <= share.day <= last
    )
