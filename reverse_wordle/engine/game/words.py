"""Word lists: those that are bundled, and a user's own."""

from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from harvest.errors import InputError, excerpt
from harvest.games import CODES, ENGLISH, Game
from harvest.share import WORD_LENGTH
from reverse_wordle.engine.game.checks import file_name
from reverse_wordle.engine.game.spelling import checked_word, plain_word
from reverse_wordle.engine.game.word_files import read_word_file
from reverse_wordle.engine.kernels.arrays import Flags, Floats, Ints, Letters
from reverse_wordle.system.paths import bundled


@dataclass(frozen=True, eq=False)
class WordList:
    """Words in alphabetical order, which says nothing of any day's answer."""

    words: tuple[str, ...]
    commonness: Floats  # Zipf scale: log10 of uses per billion words, 0 if unknown
    is_original_answer: Flags  # for other games: is in a spelling list
    is_nyt: bool
    game: Game = ENGLISH
    is_borrowed: Flags | None = None  # in no spelling list, and about as common in English
    is_in_dictionary: Flags | None = None  # as an ordinary word, and not only as a name; known in English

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
        number = self.index.get(self.game.spelling(plain_word(str(word))))
        if number is None:
            raise InputError(f"{excerpt(str(word))} is not in the word list.")
        return number

    def accepted(self, word: str) -> str:
        """A word that a user typed, as the game spells it. A list that is not complete refuses none."""
        if self.game.is_complete:
            return self.words[self.find(word)]
        spelt = checked_word(word, self.game)
        if not set(spelt) <= set(self.game.alphabet):
            raise InputError(f"{excerpt(spelt)} has a letter that {self.game.title} lacks.")
        return spelt

    def letters_of(self, words: Sequence[str]) -> Letters:
        """Of words that the list may lack."""
        if all(word in self.index for word in words):
            return self.letters[:, np.array([self.index[word] for word in words], int)]
        numbers = {letter: number for number, letter in enumerate(sorted(set("".join(self.words))))}
        spelt = [[numbers.get(letter, len(numbers)) for letter in word] for word in words]
        return np.ascontiguousarray(np.array(spelt, self.letters.dtype).T)

    def including(self, typed: str) -> "WordList":
        """With an answer that the user knows, and that the list may lack."""
        if (word := self.accepted(typed)) in self.index:
            return self
        at = bisect(self.words, word)
        return replace(
            self,
            words=(*self.words[:at], word, *self.words[at:]),
            commonness=np.insert(self.commonness, at, np.median(self.commonness[self.is_original_answer])),
            is_original_answer=np.insert(self.is_original_answer, at, True),
            is_borrowed=_inserted(self.is_borrowed, at, value=False),
            is_in_dictionary=_inserted(self.is_in_dictionary, at, value=True),
        )

    def likeliest_first(self, indices: Ints) -> Ints:
        return indices[np.lexsort((-self.commonness[indices], ~self.is_original_answer[indices]))]


def _inserted(flags: Flags | None, at: int, *, value: bool) -> Flags | None:
    return None if flags is None else np.insert(flags, at, value)


def encode(words: Sequence[str]) -> Letters:
    """Letters as small numbers, which mean the same only within one call."""
    code_points = np.frombuffer("".join(words).encode("utf-32-le"), np.uint32).reshape(-1, WORD_LENGTH)
    numbers = np.cumsum(np.bincount(code_points.ravel()) > 0) - 1
    return np.ascontiguousarray(numbers[code_points].T, np.uint8 if numbers[-1] < 256 else np.uint16)


def load_words(choice: object = None, game: Game = ENGLISH) -> WordList:
    """The game's own list, 'nyt' (14,855 words), 'original' (12,972) or the path of a file."""
    name = game.words if choice is None else file_name(choice, "words")
    if choice in ("nyt", "original") and choice != game.words and game != ENGLISH:
        raise InputError(f"The list {choice} is English, and does not go with {game.title}.")
    if choice in ("nyt", "original") or (choice is None and name in ("nyt", "original", *CODES[1:])):
        return _bundled_words(name, game)
    counts = read_word_file(name, game)
    words = tuple(sorted(counts))
    uses = np.array([counts[word] for word in words])
    # The commonest word is put level with the commonest English ones, whatever the counts' unit.
    with np.errstate(divide="ignore", invalid="ignore"):
        commonness = np.nan_to_num(np.log10(uses / uses.max()) + 6.4, neginf=0).clip(0)
    return WordList(words, commonness, np.full(len(words), game != ENGLISH), is_nyt=False, game=game)


@lru_cache(maxsize=16)
def _bundled_words(name: str, game: Game) -> WordList:
    is_nyt = name in ("nyt", "original")
    text = bundled("words.tsv" if is_nyt else f"words-{name}.tsv").read_text(encoding="utf-8")
    width = 4 if is_nyt else 3
    table = np.array(text.split()[width:], dtype=object).reshape(-1, width)
    if name == "original":
        table = table[table[:, 1] != "added"]
    origins = table[:, 1]
    return WordList(
        words=tuple(table[:, 0]),
        commonness=table[:, 2].astype(float),
        is_original_answer=(origins == "answer") | (origins == "listed"),
        is_nyt=is_nyt,
        game=game,
        is_borrowed=origins == "borrowed",
        is_in_dictionary=table[:, 3] == "1" if is_nyt else None,
    )
