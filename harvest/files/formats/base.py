"""What a format is given and what it provides, and the two kinds that many apps share: logs and pages."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property, lru_cache, partial
from typing import Any, NamedTuple

from harvest.errors import printable
from harvest.files.attachments import PICTURE_ENDING, PICTURE_NAME
from harvest.files.dates import Stamps
from harvest.files.decoding import lines_of, whole_lines
from harvest.files.documents import DOCUMENT_START, parsed_document
from harvest.files.limits import MAX_LINE
from harvest.files.markup import UNSEEN, End, Start, events, shown
from harvest.files.records import dig, list_at
from harvest.games import Game
from harvest.names import Senders, plain_name
from harvest.parse.headers import PLAIN_HEADER, scored_headers
from harvest.parse.spellings import normalised
from harvest.reading import Reading
from harvest.share import Post

_HEAD = 1 << 16  # characters, by which a format is recognised
SAMPLED_MESSAGES = 50


@dataclass
class Content:
    """One file's text. `chunks` can be gone through once, and starts with `first`."""

    name: str
    first: str
    chunks: Iterator[str]
    reading: Reading  # shared by all the files that are read together
    people: Mapping[str, str]  # names by id, from the export's other files
    line_count: int

    @property
    def game(self) -> Game:
        return self.reading.game

    @property
    def senders(self) -> Senders:
        return self.reading.senders

    @cached_property
    def head(self) -> str:
        return self.first[:_HEAD]

    @cached_property
    def plain_head(self) -> str:
        return normalised(self.head)

    @cached_property
    def header_count(self) -> int:
        """How many shares the head has, going by their headers."""
        return len(scored_headers(self.plain_head, self.game))

    @cached_property
    def is_json(self) -> bool:
        return bool(DOCUMENT_START.match(self.head))

    @cached_property
    def document(self) -> Any:
        return parsed_document(self.chunks, self.name)

    def messages(self) -> list[Any]:
        """Most apps' JSON is an object with a list of messages, and some people save only the list."""
        return self.document if isinstance(self.document, list) else list_at(self.document, "messages")

    def has_message(self, test: Callable[[Any], object], *, bare: bool = False) -> bool:
        """Whether an early message passes the test. With `bare`, the messages must be a plain list."""
        if not self.is_json or isinstance(self.document, list) != bare:
            return False
        return any(map(test, self.messages()[:SAMPLED_MESSAGES]))

    def lines(self) -> Iterator[str]:
        return lines_of(self.chunks, self.name)


class Format(NamedTuple):
    name: str  # for --format
    recognises: Callable[[Content], object]
    posts: Callable[[Content], Iterable[Post]]
    member: str | None = None  # a pattern for its files' names in a zip or folder
    is_chat: bool = True


def has_key(*keys: str, bare: bool = False) -> Callable[[Content], bool]:
    """Recognises an app's JSON by an early message that has one of these keys."""
    return lambda content: content.has_message(lambda each: any(dig(each, key) for key in keys), bare=bare)


# Chats as text.
DATE = r"\d{1,4}[./-] ?\d{1,2}[./-] ?\d{1,4}"
CLOCK = r"\d{1,2}[:.h]\d\d(?:[:.]\d\d)?"
HALF_OF_DAY = r"(?: ?[AaPp]\.? ?[Mm]\.?)?"
TIME_OF_DAY = rf"(?:[^\W\d]{{2}} ?)?{CLOCK}{HALF_OF_DAY}"  # the half of the day comes first in East Asia
BRACKETED = r"\[(?=[^\]\n]*\d[:./h-] ?\d)[^\]\n]{4,50}\]"

_LINES_A_MESSAGE = 40  # at most, on average; stamps that are rarer belong to some talk
_FORWARDED = "Forwarded|Weitergeleitet|Reenviado|Transféré|Encaminhad[ao]|Inoltrato|Doorgestuurd"
_FORWARD_MARK = rf"[*_]*\[(?:{_FORWARDED})[^\]\n]{{0,20}}\]"
_PASSED_ON = re.compile(rf"(?m)^(?:\{{Embed\}}|\{{Forwarded Message\}}|\[Forwarded from |{_FORWARD_MARK})")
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
    """The format of a text log, which is cut into messages where the pattern `start` matches.

    Its groups are `name`, `stamp`, `same` for more from the last speaker, and `bot`. Every such log has
    `sign` near its top, which is a quick first test.
    """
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
    stamps = Stamps(content.game)
    with_pictures = []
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
        text = pending + normalised(piece, keeps_letters=True)
        end = 0
        for match in start.finditer(text):
            if match.start() == 0 and fields:  # the start of the pending message's text, not of a line
                continue
            yield fields, text[end : match.start()]
            fields = match.groupdict()
            end = match.end()
        pending = text[end:]
        if len(pending) > MAX_LINE:  # nobody's message is that long
            cut = max(pending.rfind("\nWordle "), len(pending) - MAX_LINE // 2)
            yield fields, pending[:cut]
            fields = {}
            pending = pending[cut:]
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


# Chats as HTML, read by the classes or tags that an app gives to the parts of a message.
class Part(Enum):
    MESSAGE = auto()
    NAME = auto()  # a message without one is the last speaker's
    BOT = auto()  # marks the last speaker as a bot
    TEXT = auto()
    ATTACHMENT = auto()
    PASSED_ON = auto()
    IGNORED = auto()


Dated = Callable[[Mapping[str, str], Post], Post]  # adds what an element's attributes say of the time


class _Message:
    def __init__(self) -> None:
        self.post = Post("")
        self.texts = defaultdict[Part, list[str]](list)
        self.pictures: list[str] = []

    def posts(self, speaker: str | None) -> Iterator[Post]:
        pictures = tuple(dict.fromkeys(self.pictures))
        yield self.post._replace(text="".join(self.texts[Part.TEXT]), player=speaker, pictures=pictures)
        if passed_on := "".join(self.texts[Part.PASSED_ON]):
            yield self.post._replace(text=passed_on)


def page_format(
    name: str, sign: str, parts: Mapping[str, Part], dated: Dated | None = None, member: str | None = None
) -> Format:
    """The format of an app's HTML export. `sign` is a pattern that such a page has near its top."""
    return Format(
        name,
        lambda content: content.head.lstrip().startswith("<") and re.search(sign, content.first),
        lambda content: _page_posts(content, parts, dated),
        member,
    )


def _page_posts(content: Content, parts: Mapping[str, Part], dated: Dated | None) -> Iterator[Post]:
    message = _Message()
    within = [Part.MESSAGE]  # the part that each open element belongs to
    speaker, identity = None, ""
    for event in events(content.chunks, content.name, is_html=True):
        if isinstance(event, Start):
            own = _part(event, parts, within[-1])
            within.append(own or within[-1])
            # Older layouts have the name before the message's element.
            if own is Part.MESSAGE or (own is Part.NAME and message.texts[Part.TEXT]):
                yield from message.posts(speaker)
                message = _Message()
            if own is Part.NAME:
                identity = event.attributes.get("data-user-id", "")  # only Discord's pages have it
            elif own is Part.BOT:
                speaker = None
            if dated and within[-1] is not Part.PASSED_ON:
                message.post = dated(event.attributes, message.post)
            link = event.attributes.get("href") or event.attributes.get("src", "")
            if within[-1] is Part.ATTACHMENT and PICTURE_NAME.search(link):
                message.pictures.append(link)
        part = within.pop() if isinstance(event, End) else within[-1]
        if part in (Part.NAME, Part.TEXT, Part.PASSED_ON):
            message.texts[part].append(shown(event))
        if part is Part.NAME and within[-1] is not Part.NAME:
            speaker = content.senders.name("discord", identity, "".join(message.texts[part]))
            message.texts[part].clear()
    yield from message.posts(speaker)


def _part(element: Start, parts: Mapping[str, Part], outer: Part) -> Part | None:
    if outer in (Part.IGNORED, Part.PASSED_ON):
        return None
    if element.tag in UNSEEN:
        return Part.IGNORED
    if element.tag == "blockquote" and outer is Part.TEXT:
        return Part.PASSED_ON
    names = [*element.attributes.get("class", "").split(), f"<{element.tag}>"]
    return next((parts[each] for each in names if each in parts), None)
