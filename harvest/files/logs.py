"""Chats saved as text: WhatsApp, DiscordChatExporter, `[stamp] Name: text` and `Name: text`."""

import re
from collections.abc import Iterable, Iterator

from harvest.errors import printable
from harvest.files.records import plain_name
from harvest.parse.headers import SCORED_HEADER
from harvest.parse.spellings import normalised
from harvest.share import Post

_DATE = r"\d{1,4}[./-] ?\d{1,2}[./-] ?\d{1,4}"
_CLOCK = r"\d{1,2}[:.h]\d\d(?:[:.]\d\d)?"
_BRACKETED = r"\[(?=[^\]\n]*\d[:./h-] ?\d)[^\]\n]{4,50}\]"
_STAMP_END = r"(?:[^\d:\n]{0,14}? [-–]|(?: ?[AaPp]\.? ?[Mm]\.?)?:?)"
_STAMP = f"(?:{_BRACKETED}:?|{_DATE}[^\\d\\n]{{1,12}}{_CLOCK}{_STAMP_END})"
_NAME = r"(?P<name>[^:\n]{1,80}?)"

# Each matches the start of a message. A stamped line without a name is the app speaking.
_STAMPED = re.compile(f"\\s*{_STAMP} +(?:{_NAME}[:：](?: |$)|<(?P<nick>[^>\\n]{{1,40}})> )?")
_NAME_ON_OWN_LINE = re.compile(f"{_BRACKETED} {_NAME}(?: \\(pinned\\))?$")
_NAMED = re.compile(r"\s*(?!RT @|[Ww]ordle\b|>)(?P<name>[^:\n/]{1,40}?)[:：](?: |$)")

_MAX_MESSAGE_LINES = 10_000


def message_start(head: str) -> re.Pattern[str] | None:
    """How messages start in this text, if it is a chat log."""
    lines = normalised(head).split("\n")
    headers = [line for line in lines if SCORED_HEADER.search(line)]
    filled = [line for line in lines if line.strip()]
    stamped = [match for line in filled if (match := _STAMPED.match(line))]
    if stamped and len(stamped) * 2 >= len(headers) and len(stamped) * 40 >= len(filled):
        with_text = sum(bool(match["name"] or match["nick"]) for match in stamped)
        alone = sum(bool(_NAME_ON_OWN_LINE.match(match.string)) for match in stamped)
        if with_text or alone:
            return _STAMPED if with_text >= alone or _has_header(stamped) else _NAME_ON_OWN_LINE
    named = sum(
        _names_its_share(lines, number) for number, line in enumerate(lines) if SCORED_HEADER.search(line)
    )
    return _NAMED if named * 2 > len(headers) else None


def _has_header(matches: list[re.Match[str]]) -> bool:
    return any(SCORED_HEADER.search(match.string) for match in matches)


def _names_its_share(lines: list[str], number: int) -> bool:
    """Whether `Name:` stands before the header, on its line or alone on the line above."""
    match = _NAMED.match(lines[number])
    if match and SCORED_HEADER.search(lines[number], match.end()):
        return True
    return number > 0 and bool(_NAMED.fullmatch(lines[number - 1].rstrip()))


def log_posts(lines: Iterable[str], start: re.Pattern[str]) -> Iterator[Post]:
    player: str | None = None
    message: list[str] = []
    for raw in lines:
        line = normalised(raw)
        match = start.match(line)
        if match and start is _NAMED and _awaits_grid(message) and not SCORED_HEADER.search(line):
            match = None  # a remark with a colon, between a header and its grid
        if match or len(message) >= _MAX_MESSAGE_LINES:
            yield Post("".join(message), player)
            message = []
        if match:
            name = match["name"] or match.groupdict().get("nick") or ""
            player = plain_name(printable(name)).strip("~ ") or None
            line = line[match.end() :]
        elif line.startswith(("{Embed}", "{Forwarded Message}")):
            yield Post("".join(message), player)
            player, message = None, []
        message.append(line)
    yield Post("".join(message), player)


def _awaits_grid(message: list[str]) -> bool:
    return (
        0 < len(message) < 3
        and bool(SCORED_HEADER.search(message[0]))
        and not re.search("[🟩🟧]", "".join(message))
    )
