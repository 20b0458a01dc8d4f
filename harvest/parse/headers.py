"""What the text before a grid says of it: which game, which day, what score."""

import re
from functools import lru_cache
from typing import NamedTuple

from harvest.days import DAY_NUMBER, day_number
from harvest.games import CODES, Game, game_named


class Header(NamedTuple):
    day: int | None = None
    score: str | None = None  # "1" to "6", or "X" for a lost game
    hard: bool = False


_SCORE = r"(?<![\d/])(?P<score>[\dx💀]) ?[/／⁄] ?6(?![\d/])(?P<stars>(?:\\?\*)*)"
_GAME = r"(?:wordle(?: \(en\)| classic| nyt)?|scoredle(?:\]\([^)\s]{1,60}\))?)"
_NAME = _GAME + r"[ \t:,#*_–—-]{0,6}(?:(?:no\.?|day|puzzle) #?)?"
_FILLER = r"(?:[^\w/]|_|:\w{1,20}:|in\b|x(?= \d)){0,12}?"
_SCORED_HEADER = re.compile(f"{_NAME}(?P<day>{DAY_NUMBER}){_FILLER}{_SCORE}", re.IGNORECASE)
_UNSCORED_HEADER = re.compile(f"{_NAME}(?P<day>{DAY_NUMBER})(?![/\\w])", re.IGNORECASE)
_DAYLESS_HEADER = re.compile(
    f"(?:{_GAME}[:*]{{0,3}} |^[^\\w\\n]*){_SCORE}(?![^\\n]*\\d/)", re.IGNORECASE | re.MULTILINE
)
# Most shares are untouched, and reading these by a short cut halves the time for large files.
PLAIN_HEADER = r"Wordle (\d,?\d{3}|\d{1,3}) ([1-6X])/6(\*?)\n\n?"
_PLAIN_HEADER = re.compile(rf"^{PLAIN_HEADER}\Z", re.MULTILINE)

# A name ending in -dle with a number, a numbered score, or a Wordle with a word before its score.
_RIVAL_HEADER = re.compile(
    r"(?<!\bwor)(?<!score)dle\b[ :#(]{1,4}\d"
    r"|\d[ (\[-]{1,3}[\dX💀]{1,2}/\d\d?(?![\d/])"
    r"|wordle[^\n]{0,40}?(?<![\d/])[\dX]/\d\d?(?![\d/])",
    re.IGNORECASE,
)
_GAME_SIGN = re.compile(
    r"(?<![\d/])[\dX💀]{1,2}/\d\d?(?![\d/])|#\d|wordle ?\(|\Bwordle|(?<!wor)dle\W{1,3}\d"
    r"|(?-i:Wordle (?!I\b|NYT)[A-Z])|wordle (?:unlimited|app)",
    re.IGNORECASE,
)
# Their scores and their address stand between the name and the boards.
_MANY_BOARDS = re.compile(
    r"(?:quo|\bdo|octo|sedeco)rdle(?:[^\n]*\n){1,8}\Z|(?:\d\u20e3|🟥){2}\s*\Z", re.IGNORECASE
)
_ONLY_MENTIONS = re.compile(r"\s*+(?:@\w++\s*+)*+")
_WORD_BEFORE = re.compile(r"(?<![@#\w])([^\W\d_][\w'’-]{0,30}) $")
_SPIN_OFF = re.compile(
    "not|evil|anti|reverse|custom|fake|crazy|marvel|star|wars|swift|taylor|potter|wizarding|disney|pok[eé]mon"
    "|bts|txt|k-?pop|nba|nfl|lewd|bible|maths?|music|movie|latin|spanish|french|german|dutch|italian"
    "|portuguese|swedish|finnish|norwegian|danish|polish|russian|turkish|greek|irish|welsh|hebrew|arabic"
    "|hindi|korean|japanese|chinese|canadian"
)
# The game got its share button in December 2021. A lower number after a name is that game's own count.
_FIRST_SHARED_DAY = 180


def scored_headers(text: str, game: Game) -> list[re.Match[str]]:
    """The headers in the text that have a day and a score. Each match has the group `day`."""
    if game.is_loose:
        return list(_SCORED_HEADER.finditer(text))
    return [match for match in game.headers_in(text) if match["day"]]


def header_before(preamble: str, game: Game) -> Header | None:
    """The header of the grid that follows this text; None if the grid is from another game."""
    if game.is_loose:
        return _loose_header(preamble)
    matches = game.headers_in(preamble)
    if not matches:
        other = _loose_header(preamble)
        return other if other and other.day is None and "dle" not in preamble[-40:].lower() else None
    match = matches[-1]
    if _RIVAL_HEADER.search(preamble[match.end() :].partition("\n")[2]):
        return None
    is_hard = bool(match["early_star"] or (match["star"] and not preamble.endswith("*", 0, match.start())))
    return Header(day_number(match["day"]) if match["day"] else None, _score(match), is_hard)


def bundled_game_of(preamble: str) -> str | None:
    """The code of the bundled game whose numbered header is in this text, if any."""
    headers = ((code, header_before(preamble, game_named(code))) for code in CODES)
    return next((code for code, header in headers if header and header.day), None)


def _score(match: re.Match[str]) -> str:
    return str(int(match["score"])) if match["score"].isdecimal() else "X"


@lru_cache(maxsize=1024)
def _loose_header(preamble: str) -> Header | None:
    """Read the English game's header, which people retype in every way and many spin-offs imitate."""
    if plain := _PLAIN_HEADER.search(preamble, max(0, len(preamble) - 22)):
        return Header(int(plain[1].replace(",", "")), plain[2], bool(plain[3]))
    nearby = "\n".join([line for line in preamble.split("\n") if not _ONLY_MENTIONS.fullmatch(line)][-3:])
    match = _last(_SCORED_HEADER, preamble) or _last(_DAYLESS_HEADER, nearby)
    match = match or _last(_UNSCORED_HEADER, nearby)
    if match is None:
        return None if _GAME_SIGN.search(nearby) or _MANY_BOARDS.search(preamble) else Header()
    before = match.string[: match.start()]
    after = match.string[match.end() :]
    fields = match.groupdict()
    day = day_number(fields["day"]) if "day" in fields else None
    if _names_spin_off(before, day) or _RIVAL_HEADER.search(after.partition("\n")[2]):
        return None
    if "score" not in fields:
        return None if _RIVAL_HEADER.search(nearby) else Header(day)
    if day is None:
        numbered = _last(_UNSCORED_HEADER, nearby)
        if numbered:
            day = day_number(numbered["day"])
        elif "dle" not in match[0].lower() and _GAME_SIGN.search(before):
            return None
    # Stars that close bold or italic markup are not the hard-mode star.
    opening_stars = len(before) - len(before.rstrip("*"))
    return Header(day, _score(match), fields["stars"].count("*") > opening_stars)


def _last(pattern: re.Pattern[str], text: str) -> re.Match[str] | None:
    matches = list(pattern.finditer(text))
    return matches[-1] if matches else None


def _names_spin_off(before: str, day: int | None) -> bool:
    """Whether the text just before 'Wordle' is part of a game's name rather than a remark."""
    early = day is None or day < _FIRST_SHARED_DAY
    if before[-1:].isalpha():
        return before[-1].isascii() or early
    word = _WORD_BEFORE.search(before[-40:])
    if word is None:
        return False
    name = word[1]
    if _SPIN_OFF.fullmatch(name.lower()) and (name[0].isupper() or early):
        return True
    return name.endswith("themed") or (early and name[0].isupper() and not name.lower().startswith("today"))
