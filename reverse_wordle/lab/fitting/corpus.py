"""The real data that the fit reads, and leaving days out of all of it."""

import gzip
import json
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import numpy as np

from harvest.files.inputs import read
from harvest.share import MAX_ROWS, Share
from reverse_wordle.engine.game.answer_files import read_answers
from reverse_wordle.engine.game.words import WordList, load_words
from reverse_wordle.engine.kernels.arrays import Floats
from reverse_wordle.lab.datasets import TypedGame, read_foreign_days, read_games, read_groups


class GuessCounts(NamedTuple):
    """How often each word was typed in each turn of one day. The answer's own count is zeroed: it holds
    everyone who has already won, and would teach the word weights which words were answers."""

    day: int
    hard: bool
    answer: int
    counts: Floats  # [turn, word]


@dataclass(frozen=True)
class Corpus:
    answers: dict[int, str]
    tweets: list[Share]
    groups: dict[str, list[Share]]
    games: list[TypedGame]
    guess_counts: list[GuessCounts]
    forum: list[TypedGame] = field(default_factory=list)  # many players' games, with their names
    foreign: dict[str, list[Share]] = field(default_factory=dict)  # of another language's game, by answer

    @property
    def calibration_days(self) -> set[int]:
        """Every fifth of the forum's days, except the days with tweets, which are too few to spare."""
        tweet_days = {share.day or 0 for share in self.tweets}
        days = {game.day for game in self.forum if game.day % 5 == 1} - tweet_days
        return days if self.foreign else set()

    def without(self, is_left_out: Callable[[int], bool], group: str | None = None) -> "Corpus":
        def kept(shares: list[Share]) -> list[Share]:
            return [share for share in shares if share.day is not None and not is_left_out(share.day)]

        return Corpus(
            answers={day: word for day, word in self.answers.items() if not is_left_out(day)},
            tweets=kept(self.tweets),
            groups={name: kept(shares) for name, shares in self.groups.items() if name != group},
            games=[game for game in self.games if not is_left_out(game.day)],
            guess_counts=[counts for counts in self.guess_counts if not is_left_out(counts.day)],
            forum=[game for game in self.forum if not is_left_out(game.day)],
            foreign=self.foreign,
        )


def read_corpus(folder: Path) -> Corpus:
    answers = read_answers(str(folder / "answers.csv"))
    with gzip.open(folder / "guess-counts.jsonl.gz", "rt", encoding="utf-8") as lines:
        guess_counts = [_guess_counts(line, load_words()) for line in lines]
    # The last foreign day is kept for measuring.
    forum = folder / "reddit-games.tsv.gz"
    foreign = folder / "spanish-grids.tsv.gz"
    return Corpus(
        answers=answers,
        tweets=read(folder / "tweet-grids.tsv.gz").shares,
        groups=read_groups(str(folder / "group-grids.tsv.gz")),
        games=read_games(str(folder / "games.tsv")),
        guess_counts=guess_counts,
        forum=read_games(str(forum)) if forum.exists() else [],
        foreign=dict(list(read_foreign_days(str(foreign)).items())[:-1]) if foreign.exists() else {},
    )


def _guess_counts(line: str, words: WordList) -> GuessCounts:
    record = json.loads(line)
    counts = np.zeros((MAX_ROWS, len(words)), np.float32)
    for turn, typed in enumerate(record["rounds"]):
        known = [word for word in typed if word in words.index]
        counts[turn, [words.index[word] for word in known]] = [typed[word] for word in known]
    answer = words.find(record["answer"])
    counts[:, answer] = 0
    return GuessCounts(record["day"], record["mode"] == "hard", answer, counts)
