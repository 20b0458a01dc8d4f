"""Reading a user's word list: words alone or each with a count, in lines, a table or a JSON list."""

import math
import re
from collections.abc import Iterator
from itertools import islice

from harvest.errors import InputError, excerpt
from harvest.files.decoding import file_lines
from harvest.files.tables import TOTAL_LABEL, layout_of, records_of
from harvest.games import ENGLISH, Game
from reverse_wordle.engine.game.spelling import is_word, plain_word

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
