"""What the network learns from: positions of simulated games, each with the candidate that tells the most."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from harvest.share import MAX_ROWS
from reverse_wordle.engine.game.clues import Turn
from reverse_wordle.engine.game.scoring import score
from reverse_wordle.engine.kernels.arrays import Floats, Ints, Patterns
from reverse_wordle.play.heuristics import entropy
from reverse_wordle.play.neural import encode_clues, word_features
from reverse_wordle.play.state import State, original_state
from reverse_wordle.system import progress

_WHIM = 0.35  # how often the simulated player types a random candidate, which varies the positions


class Lessons(NamedTuple):
    clues: Floats
    fitting: Patterns  # which answers fit, as packed bits; shape: [lesson, answer]
    best: Ints
    answer_features: Floats


def lessons(games: int, seed: int) -> Lessons:
    start, random = original_state(), np.random.default_rng(seed)
    answers = np.flatnonzero(start.words.is_original_answer)
    clues, fitting, best = [], [], []
    taught: dict[tuple[Turn, ...], tuple[str, Ints]] = {}

    def teach(state: State) -> tuple[str, Ints]:
        if state.turns not in taught:
            position = state.position()
            word = entropy(replace(position, legal=position.pool))
            taught[state.turns] = word, position.pool
            clues.append(encode_clues(state.turns))
            fits = np.bincount(np.searchsorted(answers, position.pool), minlength=len(answers))
            fitting.append(np.packbits(fits))
            best.append(np.searchsorted(answers, start.words.index[word]))
        return taught[state.turns]

    for answer in progress.track(random.choice(answers, games).tolist(), "Simulating games"):
        state = start
        while len(state.turns) < MAX_ROWS and len(state.fitting) > 2:
            word, pool = teach(state)
            word = start.words.words[random.choice(pool)] if random.random() < _WHIM else word
            state = state.after(Turn(word, score(word, start.words.words[answer])))
    return Lessons(np.array(clues), np.array(fitting), np.array(best), word_features(start.words, answers))
