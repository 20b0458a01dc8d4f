"""One game: how it writes its shares and spells its words."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from unicodedata import combining, normalize

from harvest.days import DAY_NUMBER, Calendar, Day

_FIELDS = {
    "{day}": f"(?P<day>{DAY_NUMBER})",
    "{day:,}": f"(?P<day>{DAY_NUMBER})",
    "{score}": r"(?P<early_star>\*?)(?<![\d/])(?P<score>[\dx💀])",
    "{any}": r"\S{0,60}?",
}
FIELD = re.compile(r"(\{[^{}]*\})")


@dataclass(frozen=True)
class Game:
    code: str
    title: str
    headers: tuple[str, ...]  # the first is how we write it
    alphabet: str
    vowels: str
    drops_accents: bool
    respellings: tuple[tuple[str, str], ...]
    calendar: Calendar
    searches: tuple[str, ...]
    hashtags: tuple[str, ...]
    words: str  # a bundled list's name, or a file
    is_complete: bool  # the list has every word that the game accepts
    is_loose: bool  # its header is also read however people retype it
    file: Path | None  # of a user's description

    @property
    def choice(self) -> str:
        """What --game takes for it."""
        return str(self.file or self.code)

    def spelling(self, word: str) -> str:
        """Of a word in lower case and composed form."""
        for written, meant in self.respellings:
            word = word.replace(written, meant)
        if not self.drops_accents or word.isascii():
            return word
        return "".join(letter if letter in self.alphabet else _bare(letter) for letter in word)

    def header(self, day: int | None, score: object, *, hard: bool) -> str:
        template = (
            self.headers[0] if day is not None else re.sub(r" ?\S*\{day[^}]*\}\S*", "", self.headers[0])
        )
        return template.format(day=day, score=score, any="") + "*" * hard

    def day(self, given: Day | None) -> int | None:
        return None if given is None else self.calendar.parse_day(given)

    def date_text(self, day: int | None) -> str | None:
        """As 2024-11-04, if the day is known and the game has a calendar."""
        return None if day is None or not self.calendar.day_zero else str(self.calendar.date_of(day))

    def day_title(self, day: int | None) -> str:
        if day is None:
            return f"{self.title}, day unknown"
        date = self.calendar.date_of(day)
        return f"{self.title} {day:,}" + f" ({date})" * bool(date)

    @cached_property
    def header_patterns(self) -> list[re.Pattern[str]]:
        return [re.compile(_pattern(header), re.IGNORECASE) for header in self.headers]

    def headers_in(self, text: str) -> list[re.Match[str]]:
        """In order. Their groups are `day`, which may be None, `score`, `early_star` and `star`."""
        found = {
            match.end(): match for pattern in self.header_patterns[::-1] for match in pattern.finditer(text)
        }
        return [found[end] for end in sorted(found)]


def _bare(text: str) -> str:
    return "".join(part for part in normalize("NFD", text) if not combining(part))


def _pattern(header: str) -> str:
    """Case, accents and the amount of space don't matter, and the day may be missing."""
    words = []
    for word in header.split():
        pieces = (_FIELDS.get(piece) or "".join(map(_letter, piece)) for piece in FIELD.split(word))
        words.append(f"(?:{''.join(pieces)} {{0,4}}){'?' * ('{day' in word)}")
    return rf"(?<![^\W_]){''.join(words)}(?<![ ])(?![\d/])(?P<star>\\?\*)?"


def _letter(letter: str) -> str:
    bare = _bare(letter)
    return (
        re.escape(letter) if bare == letter else f"(?:{re.escape(letter)}|{re.escape(bare)}[\u0300-\u036f]?)"
    )
