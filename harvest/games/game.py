"""One game: how it writes its shares and spells its words, and reading that from its description."""

import re
import tomllib
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from pathlib import Path
from typing import Any
from unicodedata import combining, normalize

from harvest.days import DAY_NUMBER, Calendar, Day
from harvest.errors import InputError, excerpt, printable

_FIELDS = {
    "{day}": f"(?P<day>{DAY_NUMBER})",
    "{day:,}": f"(?P<day>{DAY_NUMBER})",
    "{score}": r"(?P<early_star>\*?)(?<![\d/])(?P<score>[\dx💀])",
    "{any}": r"\S{0,60}?",
}
_FIELD = re.compile(r"(\{[^{}]*\})")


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
        template = self.headers[0]
        if day is None:
            template = re.sub(r" ?\S*\{day[^}]*\}\S*", "", template)
        return template.format(day=day, score=score, any="") + ("*" if hard else "")

    def day(self, given: Day | None) -> int | None:
        return None if given is None else self.calendar.parse_day(given)

    def date_text(self, day: int | None) -> str | None:
        """As 2024-11-04, if the day is known and the game has a calendar."""
        return None if day is None or not self.calendar.day_zero else str(self.calendar.date_of(day))

    def day_title(self, day: int | None) -> str:
        if day is None:
            return f"{self.title}, day unknown"
        when = self.calendar.date_of(day)
        return f"{self.title} {day:,} ({when})" if when else f"{self.title} {day:,}"

    @cached_property
    def header_patterns(self) -> list[re.Pattern[str]]:
        return [re.compile(_pattern(header), re.IGNORECASE) for header in self.headers]

    def headers_in(self, text: str) -> list[re.Match[str]]:
        """In order. Their groups are `day`, which may be None, `score`, `early_star` and `star`."""
        matches = (match for pattern in reversed(self.header_patterns) for match in pattern.finditer(text))
        found = {match.end(): match for match in matches}  # of two that end together, the first header's
        return [found[end] for end in sorted(found)]


def _bare(text: str) -> str:
    return "".join(part for part in normalize("NFD", text) if not combining(part))


def _pattern(header: str) -> str:
    """Case, accents and the amount of space don't matter, and the day may be missing."""
    words = []
    for word in header.split():
        pieces = (_FIELDS.get(piece) or "".join(map(_letter, piece)) for piece in _FIELD.split(word))
        optional = "?" if "{day" in word else ""
        words.append(f"(?:{''.join(pieces)} {{0,4}}){optional}")
    return rf"(?<![^\W_]){''.join(words)}(?<![ ])(?![\d/])(?P<star>\\?\*)?"


def _letter(letter: str) -> str:
    exact, bare = re.escape(letter), re.escape(_bare(letter))
    return exact if bare == exact else f"(?:{exact}|{bare}[\u0300-\u036f]?)"


_MAX_BYTES = 100_000
_LONGEST = 200  # characters in a text of a list
_MOST = 20  # texts in a list
_KINDS = {
    "code": str,
    "title": str,
    "headers": list,
    "alphabet": str,
    "vowels": str,
    "drop_accents": bool,
    "respell": dict,
    "day": int,
    "date": date,
    "search": list,
    "hashtags": list,
    "words": str,
    "complete": bool,
    "loose": bool,
}
_IN_WORDS = {
    str: "text in quotes",
    list: f"a list of 1 to {_MOST} short texts",
    dict: 'a table such as {"ß" = "ss"}',
    bool: "true or false",
    int: "a whole number",
    date: "a date such as 2022-04-30, without quotes",
}
_DAY = r"\{day(?::,)?\}"


def read_description(path: Path, *, is_bundled: bool) -> Game:
    try:
        return _game(_checked(_values(path)), path, is_bundled)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def _values(path: Path) -> dict[str, Any]:
    if path.stat().st_size > _MAX_BYTES:
        raise InputError("it is too large for a game's description.")
    try:
        return tomllib.loads(normalize("NFC", path.read_text(encoding="utf-8-sig")))
    except UnicodeDecodeError:
        raise InputError("it is not in UTF-8. Save it so.") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"not valid TOML: {error}.") from None


def _checked(values: dict[str, Any]) -> dict[str, Any]:
    for key, value in values.items():
        if key not in _KINDS:
            raise InputError(f"unknown key {excerpt(key)}. The keys are {', '.join(_KINDS)}.")
        if type(value) is not _KINDS[key] or (isinstance(value, list | dict) and not _are_texts(value)):
            raise InputError(f"{key} must be {_IN_WORDS[_KINDS[key]]}.")
    if missing := [key for key in ("headers", "alphabet", "words") if not values.get(key)]:
        raise InputError(f"{missing[0]} is missing.")
    for header in values["headers"]:
        _check_header(header)
    if not all(re.fullmatch(r"\w+", tag) for tag in values.get("hashtags", ())):
        raise InputError("hashtags are single words, without #.")
    return values


def _check_header(header: str) -> None:
    fields = sorted(re.sub(_DAY, "{day}", field) for field in _FIELD.findall(header))
    rest = _FIELD.sub("", header)
    subject = f"the header {excerpt(header)}"
    if fields not in (["{day}", "{score}"], ["{any}", "{day}", "{score}"]) or re.search("[{}]", rest):
        raise InputError(f"{subject} needs one {{day}}, one {{score}} and at most one {{any}}.")
    if not re.search(r"[^\W\d_]", rest) or re.search(rf"{_DAY}\S*\{{|\}}\S*{_DAY}", header):
        raise InputError(f"{subject} needs a name, and a space between {{day}} and {{score}}.")


def _are_texts(value: list[Any] | dict[str, Any]) -> bool:
    texts = [*value, *value.values()] if isinstance(value, dict) else value
    are_short = all(isinstance(text, str) and 0 < len(text) <= _LONGEST for text in texts)
    return 0 < len(value) <= _MOST and are_short


def _calendar(values: dict[str, Any]) -> Calendar:
    if ("day" in values) != ("date" in values):
        raise InputError("day and date go together: any day's number, and its date.")
    if "day" not in values:
        return Calendar(None)
    if not (0 <= values["day"] <= 100_000 and 2000 <= values["date"].year <= 2200):
        raise InputError("day must be from 0 to 100,000, and date in this century or the next.")
    return Calendar(values["date"] - timedelta(days=values["day"]))


def _game(values: dict[str, Any], path: Path, is_bundled: bool) -> Game:
    code = values.get("code", path.stem).lower()
    headers = tuple(map(printable, values["headers"]))
    if not re.fullmatch(r"[\w-]{1,40}", code):
        raise InputError('code must be a short name of letters and digits, such as code = "nl".')
    beside = path.parent.absolute() / values["words"]
    default_search = re.sub(rf"({_DAY}).*", r"\1", headers[0]).replace("{any}", "")
    return Game(
        code=code,
        title=printable(values.get("title") or headers[0].partition("{")[0].strip(" #") or code),
        headers=headers,
        alphabet="".join(values["alphabet"].lower().split()),
        vowels=values.get("vowels", "aeiou").lower(),
        drops_accents=values.get("drop_accents", False),
        respellings=tuple(values.get("respell", {}).items()),
        calendar=_calendar(values),
        searches=tuple(values.get("search", [default_search])),
        hashtags=tuple(values.get("hashtags", ["wordle"])),
        words=str(beside) if beside.suffix else values["words"],
        is_complete=values.get("complete", False),
        is_loose=is_bundled and values.get("loose", False),
        file=None if is_bundled else path.absolute(),
    )
