"""Which words have been the answer before a day. Nothing here can tell of that day or a later one."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache

import numpy as np

from reverse_wordle.engine.game.words import WordList
from reverse_wordle.engine.kernels.arrays import Ints
from reverse_wordle.system.paths import bundled

BLOCK_DAYS = 50
UNUSED = -1
LAST_BUNDLED_DAY = 1957  # the last whose answer went into data/history.tsv
MOST_UNKNOWN = 100  # days; so few used words among a few thousand hardly change a verdict


def first_blocks(answers: Mapping[int, str]) -> dict[str, int]:
    """The block in which each word was first the answer. Alphabetical order hides the days."""
    return dict(
        sorted({word: day // BLOCK_DAYS for day, word in sorted(answers.items(), reverse=True)}.items())
    )


def unknown_days(before: int, known: Container[int]) -> list[int]:
    """The earlier days whose answers are neither in the bundled table nor `known`."""
    return [day for day in range(LAST_BUNDLED_DAY + 1, before) if day not in known]


@cache
def bundled_blocks() -> dict[str, int]:
    cells = bundled("history.tsv").read_text(encoding="utf-8").split()[2:]
    return dict(zip(cells[::2], map(int, cells[1::2]), strict=True))


@lru_cache(maxsize=4)
def blocks_of(words: WordList) -> Ints:
    blocks = np.full(len(words), UNUSED)
    for word, block in bundled_blocks().items():
        if word in words.index:
            blocks[words.index[word]] = block
    return blocks


@dataclass(frozen=True)
class History:
    blocks: Ints  # [word]: its first block, or UNUSED
    answers: Mapping[int, int] = field(default_factory=dict)  # by day: told to us, or from sure verdicts

    def before(self, day: int) -> Ints:
        """For each word, the first block in which it was the answer, as far as was known before the day."""
        known = np.where(self.blocks < day // BLOCK_DAYS, self.blocks, UNUSED)
        days, words = (
            np.fromiter(each, int, len(self.answers)) for each in (self.answers, self.answers.values())
        )
        is_news = (days < day) & (known[words] == UNUSED)
        known[words[is_news]] = day
        np.minimum.at(known, words[is_news], days[is_news] // BLOCK_DAYS)
        return known
