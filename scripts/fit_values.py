"""Fit VALUE_COEFFICIENTS in reverse_wordle/engine/model/luck.py: python scripts/fit_values.py

The entropy strategy plays each likely answer from several openers. The guesses that it still needed are
regressed on each position's features, with every game weighted by its answer's prior.
"""

from functools import partial, reduce

import numpy as np

from reverse_wordle.engine.game.scoring import score
from reverse_wordle.engine.game.words import load_words
from reverse_wordle.engine.model.luck import answer_weights
from reverse_wordle.engine.model.parameters import load_parameters
from reverse_wordle.play.heuristics import entropy
from reverse_wordle.play.state import Bot, State, start_state

OPENERS, DAY, ANSWERS = ("slate", "adieu", "house", "lucky"), 1500, 2600

if __name__ == "__main__":
    words = load_words()
    prior = answer_weights(words, load_parameters(), DAY)
    start, lines = start_state(words, chances=prior), []
    for opener in OPENERS:
        bot, states = Bot(entropy, start, opener), {}
        for answer in start.fitting[:ANSWERS]:
            turns = bot.play(partial(score, answer=words.words[answer]), 30)
            for played in range(1, len(turns)):
                if turns[:played] not in states:
                    chances = prior[reduce(State.after, turns[:played], start).fitting]
                    states[turns[:played]] = chances / chances.sum()
                chances = states[turns[:played]]
                bits = -chances @ np.log2(chances)
                lines.append(
                    np.array([1 - chances.max(), bits, bits**2, len(turns) - played - 1])
                    * prior[answer] ** 0.5
                )
    table = np.array(lines)
    print(np.linalg.lstsq(table[:, :-1], table[:, -1])[0].round(4))
