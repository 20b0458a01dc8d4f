"""Word lists: those that are bundled, and a user's own."""

import math
import re
from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import islice

import numpy as np

from harvest.errors import InputError, excerpt
from harvest.files.decoding import file_lines
from harvest.files.tables import TOTAL_LABEL, layout_of, records_of
from harvest.games import CODES, ENGLISH, Game
from harvest.share import WORD_LENGTH
from reverse_wordle.engine.game.checks import checked_word, file_name, is_word, plain_word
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


MAX_WORDS = 50_000
MAX_LETTERS = 2_000
_MAX_LINES = 4 * MAX_WORDS
_COUNT_COLUMNS = ("count", "counts", "frequency", "freq", "weight")
_NUMBER = r"\d[\d.,'’ \u00a0\u202f]*(?:[eE][-+]?\d+)?"
_THEN_COUNT = f"""["']?[\\s,;:|]+["']?({_NUMBER})["']?[\\s,;|]*"""
_COUNTED = re.compile(f"""["']?([^\\s,;:|"'\\d]+){_THEN_COUNT}""")
_TOTAL = re.compile(f"""["']?({TOTAL_LABEL}){_THEN_COUNT}""")
_NO_COUNT = re.compile("^(?:nan|n/?a|null|none)$", re.IGNORECASE)
_SEPARATORS = re.compile(r"""[\s,;|"'\[\]{}\ufeff\u200b\x1a]+""")


def read_word_file(path: str, game: Game) -> dict[str, float]:
    """Each word with its count, which is 0 where the file gives none."""
    counts: dict[str, float] = {}
    lines = list(islice(file_lines(path), _MAX_LINES + 1))
    for number, line in _entries(lines, path):
        text = game.spelling(plain_word(line.partition("#")[0]))
        if (total := _TOTAL.fullmatch(text)) and _is_footer(total[1], _count(total[2], path), counts):
            continue
        counted = _COUNTED.fullmatch(text)
        words = [counted[1]] if counted else [word for word in _SEPARATORS.split(text) if word]
        where = f"{path}, line {number:,}"
        for word in words:
            if not is_word(word):
                hint = " Save the file as UTF-8." if "\ufffd" in word else ""
                raise InputError(f"{where}: {excerpt(word)} is not a word of five letters.{hint}")
            if game != ENGLISH and not set(word) <= set(game.alphabet):
                raise InputError(f"{where}: {excerpt(word)} has a letter that the game's alphabet lacks.")
            counts[word] = counts.get(word, 0) + (_count(counted[2], where) if counted else 0)
        if len(counts) > MAX_WORDS or number > _MAX_LINES:
            raise InputError(f"{path} is longer than the limit of {MAX_WORDS:,} words.")
    if not counts:
        raise InputError(f"{path} holds no words.")
    if len(set("".join(counts))) > MAX_LETTERS:
        raise InputError(f"{path} uses more than the limit of {MAX_LETTERS:,} different letters.")
    return counts


def _is_footer(label: str, count: float, above: dict[str, float]) -> bool:
    """`total` is a word too, so its line is a spreadsheet's sum only if it adds up those above."""
    return not is_word(label) or (len(above) > 1 and math.isclose(count, sum(above.values()), rel_tol=0.001))


def _entries(lines: list[str], path: str) -> Iterator[tuple[int, str]]:
    """The numbered lines; of a table with a header, just the word and its count."""
    layout = layout_of("".join(lines[:20]), ["word", "words"])
    if layout is None or (layout.header_line > 0 and "word" not in layout.columns):
        yield from ((number, line) for number, line in enumerate(lines, 1) if not line.startswith("```"))
        return
    count = next((name for name in layout.columns if name in _COUNT_COLUMNS), "")
    if "word" not in layout.columns and not count:  # "words" is itself a word of five letters
        yield from enumerate(lines, 1)
        return
    for number, record in enumerate(records_of(lines, layout, path), layout.header_line + 2):
        word = record.get("word", record.get("words", ""))
        if not word.startswith("```"):
            yield number, f"{word} {_NO_COUNT.sub('', record.get(count, ''))}"


def _count(written: str, where: str) -> float:
    """Parse a count. A mark before groups of three digits separates thousands; any other is decimal."""
    digits = re.sub(r"['’\s]", "", written).rstrip(",")
    if grouped := re.fullmatch(r"([1-9]\d{0,2}([.,])\d{3}(?:\2\d{3})*)([.,]\d+)?", digits):
        digits = grouped[1].replace(grouped[2], "") + (grouped[3] or "")
    try:
        return min(float(digits.replace(",", ".")), 1e300)
    except ValueError:
        raise InputError(f"{where}: {excerpt(written)} is not a count.") from None
