"""Word lists: the two that are bundled, and a user's own."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from harvest.errors import InputError, excerpt
from harvest.share import WORD_LENGTH
from reverse_wordle.game.checks import file_name
from reverse_wordle.game.spelling import plain_word
from reverse_wordle.game.word_files import read_word_file
from reverse_wordle.kernels.arrays import Flags, Floats, Ints, Letters
from reverse_wordle.system.paths import bundled


@dataclass(frozen=True, eq=False)
class WordList:
    """Words in alphabetical order, which says nothing of any day's answer."""

    words: tuple[str, ...]
    commonness: Floats  # Zipf scale: log10 of uses per billion words, 0 if unknown
    is_original_answer: Flags
    is_bundled: bool

    def __len__(self) -> int:
        return len(self.words)

    @cached_property
    def letters(self) -> Letters:
        return encode(self.words)

    @cached_property
    def index(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.words)}

    def find(self, word: str) -> int:
        """The index of a word that a user typed."""
        number = self.index.get(plain_word(str(word)))
        if number is None:
            raise InputError(f"{excerpt(str(word))} is not in the word list.")
        return number

    def accepted(self, word: str) -> str:
        """A word that a user typed, as the list spells it."""
        return self.words[self.find(word)]

    def likeliest_first(self, indices: Ints) -> Ints:
        return indices[np.lexsort((-self.commonness[indices], ~self.is_original_answer[indices]))]


def encode(words: Sequence[str]) -> Letters:
    """Letters as small numbers, which mean the same only within one call."""
    code_points = np.frombuffer("".join(words).encode("utf-32-le"), np.uint32).reshape(-1, WORD_LENGTH)
    numbers = np.cumsum(np.bincount(code_points.ravel()) > 0) - 1
    return np.ascontiguousarray(numbers[code_points].T, np.uint8 if numbers[-1] < 256 else np.uint16)


def load_words(choice: object = "nyt") -> WordList:
    """'nyt' (14,855 words), 'original' (12,972) or the path of a file."""
    name = file_name(choice, "words")
    if choice in ("nyt", "original"):
        return _bundled_words(name)
    counts = read_word_file(name)
    words = tuple(sorted(counts))
    uses = np.array([counts[word] for word in words])
    # The commonest word is put level with the commonest English ones, whatever the counts' unit.
    with np.errstate(divide="ignore", invalid="ignore"):
        commonness = np.nan_to_num(np.log10(uses / uses.max()) + 6.4, neginf=0).clip(0)
    return WordList(words, commonness, np.zeros(len(words), bool), is_bundled=False)


@cache
def _bundled_words(name: str) -> WordList:
    cells = bundled("words.tsv").read_text(encoding="utf-8").split()[3:]
    origins = np.array(cells[1::3], dtype=object)
    kept = origins != ("added" if name == "original" else "")
    words = tuple(np.array(cells[::3], dtype=object)[kept])
    return WordList(words, np.array(cells[2::3], float)[kept], origins[kept] == "answer", is_bundled=True)
