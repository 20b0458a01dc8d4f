"""Facts about a day's grids that a player can check by hand, and their likeliest words."""

from collections import Counter

import numpy as np

from harvest.share import WIN
from reverse_wordle.engine.game.patterns import PATTERN
from reverse_wordle.engine.game.scoring import pattern_table, possible_patterns
from reverse_wordle.engine.inference.day import KnownDay
from reverse_wordle.engine.kernels.arrays import Patterns
from reverse_wordle.engine.model.players import players
from reverse_wordle.engine.model.sampling import as_grids, likely_games
from reverse_wordle.report.crude import masked
from reverse_wordle.report.story import Words

_PARTICLES = 400
_USUAL = 0.5  # the chance of an opener that we call a player's usual one


class Boards:
    """Shares are given by their places in the day, and words by theirs in the list."""

    def __init__(self, known: KnownDay) -> None:
        self.known, self.words = known, known.estimator.words
        self.possible = possible_patterns(self.words)
        self.no_guess = "no guess" if self.words.game.is_complete else "no word that we know"

    def name(self, word: int) -> str:
        """For a sentence."""
        return masked(self.words.words[word], self.words.game.code).upper()

    def likeliest_game(self, place: int, answer: int) -> Words:
        known, share = self.known, self.known.shares[place]
        model = players(self.words, known.estimator.parameters, known.day)
        grids, number = (known.grids, place) if known.grids else (as_grids([share]), 0)
        games, chances, *_ = likely_games(model, grids, number, answer, _PARTICLES)
        whole = Counter[tuple[int, ...]]()
        for game, chance in zip(games[:, : len(share.rows)].tolist(), chances.tolist(), strict=True):
            whole[tuple(game)] += chance
        return next((tuple(self.words.words[at] for at in game) for game, _ in whole.most_common(1)), None)

    def usual_opener(self, place: int) -> int | None:
        grids = self.known.grids
        if grids is None or not self.known.shares[place].player or grids.favour[place, 0, 0] < _USUAL:
            return None
        return int(grids.favourites[place, 0, 0])

    def rows_of_guess(self, guess: int) -> Patterns:
        """Against every answer."""
        return pattern_table(self.words.letters[:, [guess]], self.words.letters)[:, 0]

    def rows_against(self, answer: int) -> Patterns:
        """Of every guess."""
        return np.asarray(pattern_table(self.words.letters, self.words.letters[:, [answer]])[0])

    def impossible_rows(self, place: int, answer: int) -> list[str]:
        return [
            row
            for row in self.known.shares[place].rows
            if row != WIN and not self.possible[PATTERN[row], answer]
        ]
