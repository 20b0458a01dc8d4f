"""Guessing the guesses: a day's grids with their likely words. Every screen shows these same ones."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from harvest.share import WIN, Share, TypedWords, header
from reverse_wordle.engine.game.patterns import PATTERN, PATTERNS
from reverse_wordle.engine.game.scoring import pattern_table, possible_patterns, score
from reverse_wordle.engine.game.words import WordList
from reverse_wordle.engine.inference.day import KnownDay
from reverse_wordle.engine.kernels.arrays import Floats, Ints, Patterns
from reverse_wordle.engine.kernels.moves import KIND_AT, KIND_NAMES, Model
from reverse_wordle.engine.model.favourites import likeliest
from reverse_wordle.engine.model.luck import (
    Puzzle,
    Rating,
    games_to_rate,
    puzzles_of,
    rating_of_games,
    rating_of_words,
)
from reverse_wordle.engine.model.players import is_early, players, usual_words
from reverse_wordle.engine.model.sampling import LikelyGames, likely_games
from reverse_wordle.engine.model.sampling import chances as grid_chances
from reverse_wordle.report.display import rounded
from reverse_wordle.report.results import LikelyGame, Opener, Replay
from reverse_wordle.report.story import Candidate, Words

_PARTICLES, _MOST_PARTICLES = 500, 6000  # more name a row's word no more often, but can find an odd game
_USUAL = 0.5  # the chance of an opener that we call a player's usual one
_KEPT = 100  # of each row's words


class Board(NamedTuple):
    """A grid under one answer."""

    games: LikelyGames  # none if the model cannot play it
    rows: list[list[Candidate]]  # each row's likely words; the first ones are those that we show
    is_typed: bool  # the player told us them

    @property
    def words(self) -> Words:
        """None if we find no game that gives the grid."""
        return tuple(row[0].word for row in self.rows) if self.is_typed or len(self.games.games) else None

    @property
    def chances(self) -> tuple[float, ...]:
        return tuple(row[0].probability or 0 for row in self.rows) if self.words else ()


class Boards:
    """Shares are given by their places in the day, and words by theirs in the list."""

    def __init__(self, known: KnownDay, typed: TypedWords | None = None) -> None:
        self.known = known
        self.words = known.estimator.words
        self._typed = typed or {}
        self.possible = possible_patterns(self.words)
        self._boards: dict[tuple[int, int], Board] = {}
        self._rows: dict[int, Patterns] = {}

    @property
    def model(self) -> Model:
        """Built on first use, since a verdict on bare patterns needs none."""
        return players(self.words, self.known.estimator.parameters, self.known.day)

    def grid_name(self, place: int) -> str:
        return self.known.shares[place].player or f"Grid {place + 1:,}"

    def board(self, place: int, answer: int) -> Board:
        if (place, answer) not in self._boards:
            board = self.new_board(place, answer, _PARTICLES)
            if not board.words and not self.impossible_rows(place, answer):
                board = self.new_board(place, answer, _MOST_PARTICLES)
            self._boards[place, answer] = board
        return self._boards[place, answer]

    def new_board(self, place: int, answer: int, particles: int) -> Board:
        share = self.known.shares[place]
        games = likely_games(self.model, self.known.grid(place), 0, answer, particles)
        typed = self._typed.get((self.known.day or 0, share.player or ""))
        if own := fitting(typed, share, self.words.words[answer]):
            return Board(games, [[Candidate(word, 1.0)] for word in own], is_typed=True)
        rows: list[list[Candidate]] = []
        for turn, row in enumerate(share.rows):
            if len(games.games):
                words, places = np.unique(games.games[:, turn], return_inverse=True)
                chances: Floats = np.bincount(places, games.probabilities).astype(float)
            else:
                words, chances = self.giving(row, answer, turn)
            order = np.argsort(-chances, kind="stable")[:_KEPT]
            chances = chances / chances.sum()
            likely = [Candidate(self.words.words[words[at]], rounded(chances[at])) for at in order]
            rows.append(_unrepeated_first(likely, [each[0].word for each in rows if each]))
        return Board(games, rows, is_typed=False)

    def giving(self, row: str, answer: int, turn: int) -> tuple[Ints, Floats]:
        """The words that give a row, with how often people type each at that turn, the most usual first."""
        usual = usual_words(self.words, self.known.estimator.parameters, False)
        weights = usual.later if turn else usual.openers
        words = np.flatnonzero(self.rows_against(answer) == PATTERN[row])
        words = words[np.argsort(-weights[words], kind="stable")]
        return words, weights[words].astype(float)

    def usual_opener(self, place: int) -> int | None:
        grids = self.known.grids
        if grids is None or not self.known.shares[place].player or grids.favour[place, 0, 0] < _USUAL:
            return None
        return int(grids.favourites[place, 0, 0])

    def rows_against(self, answer: int) -> Patterns:
        """Of every guess."""
        if answer not in self._rows:
            self._rows[answer] = pattern_table(self.words.letters, self.words.letters[:, [answer]])[0]
        return self._rows[answer]

    def impossible_rows(self, place: int, answer: int) -> list[str]:
        rows = self.known.shares[place].rows
        return [row for row in rows if row != WIN and not self.possible[PATTERN[row], answer]]


def fitting(typed: tuple[str, ...] | None, share: Share, answer: str) -> tuple[str, ...] | None:
    """The typed words if they give the share's grid. They may not, once the answer has been corrected."""
    return typed if typed and tuple(score(word, answer) for word in typed) == share.rows else None


def _unrepeated_first(likely: list[Candidate], earlier: Sequence[str]) -> list[Candidate]:
    """Nobody types a word twice, so of two equal rows the second shows the next word."""
    first = next((each for each in likely if each.word not in earlier), None)
    return likely if first is None else [first, *(each for each in likely if each is not first)]


TOP = 5
_GAMES_WEIGHED, _GAMES_COUNTED, _GAMES_RATED = 1000, 12, 512


def replay_of(boards: Boards, number: int, answer: int | None, top: int = TOP) -> Replay:
    """The likely words behind one of the day's shares, under the given answer or else the inferred one."""
    known, listed = boards.known, boards.words
    words = listed.words
    share = known.shares[number]
    word, sureness = _answer_of(boards, number) if answer is None else (answer, None)
    board = boards.board(number, word)
    games, chances, *_ = board.games
    typed = games[:, : len(share.rows)]
    whole: Counter[tuple[int, ...]] = Counter()
    for game, chance in zip(typed.tolist(), chances.tolist(), strict=True):
        whole[tuple(game)] += chance
    best = whole.most_common(max(top, _GAMES_COUNTED))
    kinds = games[:, KIND_AT : KIND_AT + len(share.rows)].T
    own = board.words if board.is_typed else None
    (puzzle,) = puzzles_of(listed, known.estimator.luck_weights(known.day), [word])
    rating = rating_of(known, number, puzzle, own, _GAMES_RATED)
    replay = Replay(
        day=share.day,
        game=listed.game.code,
        header=header(share, listed.game),
        player=share.player,
        grid=share.rows,
        hard=share.hard,
        answer=words[word],
        answer_probability=sureness,
        name=boards.grid_name(number),
        rows=[row[:top] for row in board.rows],
        games=[LikelyGame(tuple(words[at] for at in game), rounded(p)) for game, p in best[:top]],
        moves=[KIND_NAMES[np.bincount(column, chances).argmax()] for column in kinds if len(column)],
        words_left=_words_left(listed, best[:_GAMES_COUNTED], word),
        date=listed.game.date_text(share.day),
        luck=rating and round(rating.luck, 3),
        expected=rating and round(share.score + rating.luck, 3),
        luck_error=rating and round(rating.error, 3),
    )
    return replace(replay, games=[LikelyGame(own, 1.0)], is_typed=True) if own else replay


def rating_of(
    known: KnownDay, number: int, puzzle: Puzzle, typed: tuple[str, ...] | None, size: int
) -> Rating | None:
    """The luck of one of the day's shares, from typed words that fit it, or else from `size` likely games."""
    words = known.estimator.words
    parameters = known.estimator.parameters
    share = known.shares[number]
    answer = puzzle.answer
    if own := fitting(typed, share, words.words[answer]):
        return rating_of_words(puzzle, own).within(share.score)
    games = games_to_rate(players(words, parameters, known.day), known.grid(number), answer, size)
    rating = rating_of_games(puzzle, games)
    return rating and rating.within(share.score)


def _answer_of(boards: Boards, place: int) -> tuple[int, float]:
    """The inferred answer and its probability. On a day of two words, the grid tells which is its own."""
    posterior = boards.known.posterior
    probabilities = posterior.probabilities[: len(posterior.named)]
    if posterior.crowds:
        chances = grid_chances(boards.model, boards.known.grid(place), posterior.named, _GAMES_WEIGHED)
        joint = probabilities * chances[:, 0]
        probabilities = joint / joint.sum() * probabilities.sum() if joint.any() else probabilities
    return int(posterior.words[probabilities.argmax()]), round(float(probabilities.max()), 4)


def _words_left(words: WordList, games: Sequence[tuple[tuple[int, ...], float]], answer: int) -> list[int]:
    """How many words fit after each row, as a geometric mean over the likeliest games."""
    if not games:
        return []
    counts = []
    for game, _ in games:
        patterns = pattern_table(words.letters[:, list(game)], words.letters)
        counts.append(np.logical_and.accumulate(patterns == patterns[answer], axis=1).sum(axis=0))
    mean = np.exp(np.average(np.log(counts), axis=0, weights=[chance for _, chance in games]))
    return [round(float(f"{count:.2g}")) for count in mean]


def likely_openers(known: KnownDay, answer: int, top: int) -> list[Opener]:
    """Each first row is shared out among the words that give it, by how often people open with those."""
    words = known.estimator.words
    usual = usual_words(words, known.estimator.parameters, is_early(known.day)).openers
    gives = pattern_table(words.letters, words.letters[:, [answer]])[0]
    seen = np.bincount([PATTERN[share.rows[0]] for share in known.shares], minlength=PATTERNS)
    fractions = usual / np.bincount(gives, usual)[gives] * seen[gives] / len(known.shares)
    fractions[answer] = 0  # a win in one is mostly a cheat, and would name the answer
    best = [at for at in likeliest(fractions, top) if fractions[at]]
    return [Opener(words.words[at], rounded(fractions[at]), words.game.code) for at in best]
