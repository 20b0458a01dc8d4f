"""Reading and checking a game's description."""

import re
import tomllib
from datetime import date, timedelta
from pathlib import Path
from typing import Any
from unicodedata import normalize

from harvest.days import Calendar
from harvest.errors import InputError, excerpt, printable
from harvest.games.game import FIELD, Game

_MAX_BYTES, _LONGEST, _MOST = 100_000, 200, 20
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
    fields = sorted(re.sub(_DAY, "{day}", field) for field in FIELD.findall(header))
    rest, subject = FIELD.sub("", header), f"the header {excerpt(header)}"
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
    code, headers = values.get("code", path.stem).lower(), tuple(map(printable, values["headers"]))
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
