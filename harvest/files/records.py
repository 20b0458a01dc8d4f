"""Posts in the rows of a table or in JSON Lines, whatever the fields are called."""

import json
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import UTC, date, datetime
from functools import lru_cache
from numbers import Real
from typing import Any, NamedTuple
from unicodedata import normalize

from harvest.files.tables import column_name, whole_number
from harvest.games import CODES
from harvest.names import plain_name
from harvest.share import ANY_GAME, MAX_ROWS, WIN, WORD_LENGTH, Post

TEXT_FIELDS = ("tweet_text", "full_text", "text", "content", "message", "body", "post", "tweet", "rows")
# Of several such fields the first counts, so an id stands in only where there is no name.
_PLAYER_FIELDS = ["player", "tweet_username", "username", "author", "user", "from", "sender", "sender_name"]
_PLAYER_FIELDS += ["name", "author_id", "authorid"]
_ID_FIELDS = ("post_id", "tweet_id", "id_str", "id", "uri")
_TIME_FIELDS = ("time", "tweet_date", "created_at", "timestamp", "date")
_JSON = json.JSONDecoder(strict=False)
_TRAILING_COMMA = re.compile(r",(?=\s*+[]}])")
# How pandas, R, SQL and spreadsheets write an empty cell. Case matters: Nan is somebody's grandmother.
_MISSING = frozenset(["", "NaN", "NA", "N/A", "#N/A", "<NA>", "null", "NULL", "\\N"])
_ROW = re.compile(f"[gybxw]{{{WORD_LENGTH}}}")
_SCORES = tuple("1234567X")
YES = ("1", "1.0", "true", "yes", "y", "*", "hard", "wahr", "vrai")


class _Fields(NamedTuple):
    """What a record calls each of these."""

    text: str | None
    player: str | None
    id: str | None
    time: str | None
    day: str | None
    hard: str | None
    holds_rows: bool


@lru_cache(maxsize=64)
def _fields(keys: tuple[str, ...]) -> _Fields:
    by_name = {column_name(str(key)): key for key in keys}
    roles = (TEXT_FIELDS, _PLAYER_FIELDS, _ID_FIELDS, _TIME_FIELDS, ("day",), ("hard",))
    found = [next((by_name[name] for name in names if name in by_name), None) for names in roles]
    holds_rows = "rows" in by_name and found[0] == by_name["rows"]
    return _Fields._make([*found, holds_rows])


def post_of(record: Mapping[Any, Any]) -> Post:
    fields = _fields(tuple(record))
    text = record.get(fields.text)
    is_ours = fields.holds_rows and isinstance(text, list | tuple)  # a share, or our JSON of one
    if fields.text is None:
        # Under a name that we do not know, a share is still found in the record's strings.
        text = "\n\n".join(value for value in record.values() if isinstance(value, str))
    elif fields.holds_rows:
        text = _as_share(text, record.get(fields.day), record.get(fields.hard), record.get("score"))
    return Post(
        text if isinstance(text, str) else "",
        fields.player and label(record[fields.player], may_be_missing=not is_ours),
        fields.id and label(record[fields.id]),
        moment(record[fields.time]) if fields.time else None,
        label(record.get("source")) if "post_id" in record and "rows" in record else None,
        sent_on=_date_in(record.get(fields.day)) if fields.holds_rows else None,
        game=_game_of(record) if fields.holds_rows else None,
    )


def _date_in(day: object) -> date | None:
    written = normalize("NFKC", str(day)).strip().replace("/", "-")
    return iso_date(written) if "-" in written else None


def _game_of(record: Mapping[Any, Any]) -> str:
    """The record's game. In other people's tables, a column called `game` may hold anything."""
    code = record.get("game")
    return code if isinstance(code, str) and code and (code in CODES or "post_id" in record) else ANY_GAME


def _as_share(rows: object, day: object, hard: object, given_score: object) -> str:
    """A row of a grid table, or of our own JSON, written as a post for the one parser."""
    if isinstance(rows, Iterable) and not isinstance(rows, str):
        rows = " ".join(map(str, rows))
    marks = str(rows)
    number = whole_number(normalize("NFKC", label(day) or ""))
    is_number = re.search("[1-9]|^0", number) and not _date_in(day)  # and not nan, n/a or #DIV/0!
    title = f"Wordle {number}".rstrip() if is_number else "Wordle"
    star = "*" if str(hard).strip().lower() in YES else ""
    score = whole_number(str(given_score)) if label(marks) is None else ""
    if score in _SCORES:
        return f"{title} {score.replace('7', 'X')}/6{star}\n"
    typed = re.findall("[a-z]+", marks.lower())
    is_won = typed[-1:] == [WIN]
    # A header's score counts even without a grid, so rows that are no whole game must not get one.
    if not (all(map(_ROW.fullmatch, typed)) and (is_won or len(typed) == MAX_ROWS)):
        return f"{title}\n{marks}"
    return f"{title} {len(typed) if is_won else 'X'}/6{star}\n{marks}"


def dig(value: Any, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def text_at(value: Any, *keys: str) -> str:
    found = dig(value, *keys)
    return str(found) if isinstance(found, str | int) else ""


def list_at(value: Any, *keys: str) -> list[Any]:
    found = dig(value, *keys)
    return found if isinstance(found, list) else []


def label(value: object, *, may_be_missing: bool = True) -> str | None:
    """A name or an id as text; of an object, its name."""
    if isinstance(value, dict):
        value = next((value[key] for key in ("username", "handle", "name", "id") if value.get(key)), None)
    if not isinstance(value, (str, Real)) or value != value:  # only NaN differs from itself
        return None
    text = plain_name(str(value))
    return None if not text or (may_be_missing and text in _MISSING) else text


def as_cell(name: str) -> str:
    """The name, with an apostrophe if a spreadsheet would run it, or we would take it for an empty cell."""
    return f"'{name}" if _needs_apostrophe(name.lstrip("'")) else name


def from_cell(name: str) -> str:
    """The name before `as_cell`."""
    return name.removeprefix("'") if _needs_apostrophe(name.lstrip("'")) else name


def _needs_apostrophe(name: str) -> bool:
    return name.startswith(("=", "+", "-", "@")) or (bool(name) and name in _MISSING)


def moment(value: object) -> datetime | None:
    """An ISO 8601 time, taken as UTC if it names no zone."""
    if not isinstance(value, str):
        return None
    try:
        time = datetime.fromisoformat(value.strip())
        return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        return None


def unix_time(value: object, per_second: int = 1) -> datetime | None:
    try:
        return datetime.fromtimestamp(float(str(value)) / per_second, UTC)
    except (ValueError, OverflowError, OSError):
        return None


def written_time(text: str, layout: str) -> datetime | None:
    try:
        return datetime.strptime(" ".join(text.split()), layout)
    except ValueError:
        return None


def iso_date(text: str) -> date | None:
    """The date as it is written, whatever the zone, and with its clock if it has one."""
    if len(text) > len("2021-06-19"):
        with suppress(ValueError):
            return datetime.fromisoformat(text.strip())
    time = moment(text[:10])
    return time and time.date()


def lenient_json(text: str) -> Any:
    """The value, forgiving the trailing commas that editing by hand leaves."""
    try:
        return _JSON.decode(text)
    except ValueError:
        return _JSON.decode(_TRAILING_COMMA.sub("", text))


def json_or_none(text: str) -> Any:
    try:
        return lenient_json(text)
    except (ValueError, RecursionError):
        return None
