"""Chats as text: cutting them into messages where an app's pattern says that one starts.

A pattern's groups are `name`, `stamp`, `same` for more from the last speaker, and `bot`.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial

from harvest.errors import printable
from harvest.files.attachments import PICTURE_ENDING
from harvest.files.content import Content, Format
from harvest.files.dates import Stamps
from harvest.files.decoding import whole_lines
from harvest.files.limits import MAX_LINE
from harvest.games import Game
from harvest.names import plain_name
from harvest.parse.headers import PLAIN_HEADER, scored_headers
from harvest.parse.spellings import normalised
from harvest.share import Post

DATE = r"\d{1,4}[./-] ?\d{1,2}[./-] ?\d{1,4}"
CLOCK = r"\d{1,2}[:.h]\d\d(?:[:.]\d\d)?"
HALF_OF_DAY = r"(?: ?[AaPp]\.? ?[Mm]\.?)?"
TIME_OF_DAY = rf"(?:[^\W\d]{{2}} ?)?{CLOCK}{HALF_OF_DAY}"  # the half of the day comes first in East Asia
BRACKETED = r"\[(?=[^\]\n]*\d[:./h-] ?\d)[^\]\n]{4,50}\]"

_LINES_A_MESSAGE = 40  # at most, on average; stamps that are rarer belong to some talk
_FORWARDED = "Forwarded|Weitergeleitet|Reenviado|Transféré|Encaminhad[ao]|Inoltrato|Doorgestuurd"
_PASSED_ON = re.compile(
    rf"^(?:\{{Embed\}}|\{{Forwarded Message\}}|\[Forwarded from |[*_]*\[(?:{_FORWARDED})[^\]\n]{{0,20}}\])",
    re.MULTILINE,
)
# An app's own line, such as on a renamed group, may quote a text with a colon. What precedes that is no name.
_OPEN_QUOTE = re.compile(r'\s["“„«「][^"“”»」]*\Z')
_FULL_DATE = re.compile(DATE)
_PLAIN_HEADER = re.compile(PLAIN_HEADER)
_PICTURE = re.compile(rf"(?<![^\s<:])[^\s<>:]{{1,300}}{PICTURE_ENDING}\b", re.IGNORECASE)
_ENDING = re.compile(rf"{PICTURE_ENDING}\b", re.IGNORECASE)

Parted = Callable[[str], tuple[str, str]]  # parts a message into its own words and what it quotes


def log_format(
    name: str, start: str, *, sign: str = "", member: str | None = None, parted: Parted | None = None
) -> Format:
    """The format of a text log. Every such log has `sign` near its top, which is a quick first test."""
    return Format(
        name,
        lambda content: sign in content.plain_head and is_log(content, start),
        lambda content: log_posts(content, start, parted),
        member,
    )


def is_log(content: Content, start: str) -> bool:
    head = content.plain_head.strip("\n")
    starts = list(re.finditer(start, head, re.MULTILINE))
    if not any(match["name"] for match in starts):
        return False
    lines = sum(bool(line.strip()) for line in head.split("\n"))
    is_dense = len(starts) * 2 >= content.header_count and len(starts) * _LINES_A_MESSAGE >= lines
    return is_dense or (starts[0].start() == 0 and bool(starts[0]["name"]))


def log_posts(content: Content, start: str, parted: Parted | None = None) -> Iterator[Post]:
    """The log's posts. Those with pictures come last: only the whole log tells how its dates are written."""
    speaker: str | None = None
    last_days: dict[str, str] = {}
    stamps, with_pictures = Stamps(content.game), []
    for fields, text in _messages(whole_lines(content.chunks, content.name), re.compile(start, re.MULTILINE)):
        if fields.get("same") is None:
            speaker = None if fields.get("bot") else _player(fields.get("name"))
        if parted:
            text, quoted = parted(text)
            yield Post(quoted)
        stamp = fields.get("stamp") or ""
        stamps.note(stamp, text)
        if "." in text and _ENDING.search(text):
            with_pictures.append((stamp, Post("", speaker, pictures=tuple(_PICTURE.findall(text)))))
        # Only copied messages have shares pasted under them. In an export, each message is read on its own.
        earlier = {} if _FULL_DATE.search(stamp) else last_days
        cut = _own_part(text, speaker, earlier, content.game) if speaker else len(text)
        yield Post(text[:cut], speaker, stamped=partial(stamps.time_of, stamp) if stamp else None)
        if cut < len(text):
            yield Post(text[cut:])
    for stamp, post in with_pictures:
        yield post._replace(sent_on=stamps.time_of(stamp))


@lru_cache(maxsize=1024)
def _player(name: str | None) -> str | None:
    if _OPEN_QUOTE.search(name or ""):
        return None
    return plain_name(printable(name or "")).strip("~ ") or None


def _messages(pieces: Iterable[str], start: re.Pattern[str]) -> Iterator[tuple[dict[str, str | None], str]]:
    fields: dict[str, str | None] = {}
    pending = ""
    for piece in pieces:
        text, end = pending + normalised(piece, keeps_letters=True), 0
        for match in start.finditer(text):
            if match.start() == 0 and fields:  # the start of the pending message's text, not of a line
                continue
            yield fields, text[end : match.start()]
            fields, end = match.groupdict(), match.end()
        pending = text[end:]
        if len(pending) > MAX_LINE:  # nobody's message is that long
            cut = max(pending.rfind("\nWordle "), len(pending) - MAX_LINE // 2)
            yield fields, pending[:cut]
            fields, pending = {}, pending[cut:]
    yield fields, pending


def _own_part(text: str, speaker: str, last_days: dict[str, str], game: Game) -> int:
    """Where the speaker's own words end: at what they passed on, or at shares pasted under the message."""
    passed_on = _PASSED_ON.search(text) if "{" in text or "[" in text else None
    end = passed_on.start() if passed_on else len(text)
    if "/6" not in text:
        return end
    if text.count("/6") == 1 and game.is_loose and (only := _PLAIN_HEADER.match(text)):
        last_days[speaker] = only[1]
        return end
    headers = scored_headers(text[:end], game)
    last_place = {header["day"]: place for place, header in enumerate(headers)}
    for place, header in enumerate(headers):
        line = text.rfind("\n", 0, header.start()) + 1
        # A player has one game a day.
        is_another = last_days.get(speaker) == header["day"] or 0 < place < last_place[header["day"]]
        if is_another and text[:line].strip():
            return line
        last_days[speaker] = header["day"]
    return end
