"""The XML of SMS Backup & Restore."""

import base64
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress

from harvest.files.content import Content, Format
from harvest.files.markup import End, Start, events
from harvest.files.records import label, unix_time
from harvest.share import Post

_SENT, _FROM = "2", "137"  # the box of one's own messages, and the kind of address that is the sender's
_NUMBERED = re.compile(r"&#(5[56]\d{3});&#(5[67]\d{3});|&#(?:5[5-7]\d{3}|[0-8]|1[124-9]|2\d|3[01]);")
_CUT_OFF = re.compile(r"(?:&#5[56]\d{3};)?(?:&[#\d]{0,6})?\Z")


def _well_formed(chunks: Iterable[str]) -> Iterator[str]:
    """The app writes an emoji as its two UTF-16 halves, and controls too, all of which XML forbids."""
    pending = ""
    for chunk in chunks:
        text = pending + chunk
        cut = next(_CUT_OFF.finditer(text, max(0, len(text) - 16))).start()
        yield _NUMBERED.sub(_character, text[:cut])
        pending = text[cut:]
    yield pending


def _character(match: re.Match[str]) -> str:
    halves = "".join(chr(int(half)) for half in match.groups() if half)
    return halves.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _posts(content: Content) -> Iterator[Post]:
    contacts: dict[str, str] = {}
    message: Mapping[str, str] = {}
    inner: list[Mapping[str, str]] = []
    for event in events(_well_formed(content.chunks), content.name, is_html=False):
        if isinstance(event, Start) and event.tag in ("sms", "mms"):
            message, inner = event.attributes, []
        elif isinstance(event, Start) and event.tag in ("part", "addr"):
            inner.append(event.attributes)
        elif isinstance(event, End) and event.tag in ("sms", "mms"):
            texts = (part.get("text", "") for part in inner if part.get("ct") == "text/plain")
            text = message.get("body") or "\n".join(texts)
            sender, time = _sender(message, inner, contacts), unix_time(message.get("date"), 1000)
            yield Post(text, sender, time=time, pictures=tuple(_pictures(inner)))


def _sender(
    message: Mapping[str, str], inner: list[Mapping[str, str]], contacts: dict[str, str]
) -> str | None:
    numbers, named = message.get("address", "").split("~"), message.get("contact_name", "")
    names = named.split(", ") if len(numbers) > 1 else [named]
    if len(names) == len(numbers):
        for number, name in zip(numbers, names, strict=True):
            if label(name) and name != "(Unknown)":
                contacts.setdefault(_key(number), name)
    if message.get("msg_box", message.get("type")) == _SENT:
        return "Me"
    alone = numbers[0] if len(numbers) == 1 else ""
    number = next((each.get("address", "") for each in inner if each.get("type") == _FROM), alone)
    return label(contacts.get(_key(number), number))


def _key(number: str) -> str:
    """A key for a phone number that is the same with or without the country's code."""
    return re.sub(r"\D", "", number)[-9:] or number


def _pictures(parts: list[Mapping[str, str]]) -> Iterator[bytes]:
    for part in parts:
        if part.get("ct", "").startswith("image/"):
            with suppress(ValueError):
                yield base64.b64decode(part.get("data", ""))


def _is_xml(content: Content) -> bool:
    return content.head.lstrip().startswith("<") and "<smses" in content.head


XML = Format("sms", _is_xml, _posts, r"sms-[^/]*\.xml")
