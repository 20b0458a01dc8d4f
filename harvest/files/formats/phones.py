"""A phone's own text messages."""

import base64
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress

from harvest.files.formats.base import CLOCK, HALF_OF_DAY, Content, Format, Part, log_format, page_format
from harvest.files.formats.generic import has_columns, table_records
from harvest.files.markup import End, Start, events
from harvest.files.records import iso_date, label, unix_time
from harvest.share import Post


# Apple's Messages: copied, or as imessage-exporter and iMazing write them.
def _is_imazing(content: Content) -> bool:
    return "sender" in content.head.lower() and has_columns(content, "sender_id", "message_date", "type")


def _imazing_posts(content: Content) -> Iterator[Post]:
    for record in table_records(content):
        own = "Me" if record.get("type", "").strip().lower() == "outgoing" else None
        player = own or label(record.get("sender_name")) or label(record.get("sender_id"))
        sent_on = iso_date(record.get("message_date", ""))
        yield Post(record.get("text", ""), player, pictures=(record.get("attachment", ""),), sent_on=sent_on)


IMAZING = Format("imazing-csv", _is_imazing, _imazing_posts)
# Replies are indented.
IMESSAGE_TEXT = log_format(
    "imessage-text",
    rf"^ *(?P<stamp>\w{{3,4}}\.? \d\d?, \d{{4}} +{CLOCK}{HALF_OF_DAY})(?: \([^\n]*\))? *"
    r"\n *(?P<name>[^\n]{1,80})$",
    sign=", 20",
)
IMESSAGE_HTML = page_format(
    "imessage-html",
    r"\.message_part\b|class=\"(?:message_part|sender)\"",
    {
        "message": Part.MESSAGE,
        "sender": Part.NAME,
        "bubble": Part.TEXT,
        "attachment": Part.ATTACHMENT,
        "tapbacks": Part.IGNORED,
    },
)
APPLE_COPY = log_format(
    "apple-copy", r"^(?:(?P<name>[^\t\n]{1,80}): *\n\t|(?P<same>\t)(?![🟩🟧⬛⬜🟨🟦\n]))", sign="\n\t"
)


# SMS Backup & Restore: its XML.
_SENT = "2"  # the box of one's own messages
_FROM = "137"  # the kind of address that is the sender's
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


def _sms_posts(content: Content) -> Iterator[Post]:
    contacts: dict[str, str] = {}
    message: Mapping[str, str] = {}
    inner: list[Mapping[str, str]] = []
    for event in events(_well_formed(content.chunks), content.name, is_html=False):
        if isinstance(event, Start) and event.tag in ("sms", "mms"):
            message = event.attributes
            inner = []
        elif isinstance(event, Start) and event.tag in ("part", "addr"):
            inner.append(event.attributes)
        elif isinstance(event, End) and event.tag in ("sms", "mms"):
            texts = (part.get("text", "") for part in inner if part.get("ct") == "text/plain")
            text = message.get("body") or "\n".join(texts)
            sender = _sms_sender(message, inner, contacts)
            time = unix_time(message.get("date"), 1000)
            yield Post(text, sender, time=time, pictures=tuple(_mms_pictures(inner)))


def _sms_sender(
    message: Mapping[str, str], inner: list[Mapping[str, str]], contacts: dict[str, str]
) -> str | None:
    numbers = message.get("address", "").split("~")
    named = message.get("contact_name", "")
    names = named.split(", ") if len(numbers) > 1 else [named]
    if len(names) == len(numbers):
        for number, name in zip(numbers, names, strict=True):
            if label(name) and name != "(Unknown)":
                contacts.setdefault(_number_key(number), name)
    if message.get("msg_box", message.get("type")) == _SENT:
        return "Me"
    alone = numbers[0] if len(numbers) == 1 else ""
    number = next((each.get("address", "") for each in inner if each.get("type") == _FROM), alone)
    return label(contacts.get(_number_key(number), number))


def _number_key(number: str) -> str:
    """A key for a phone number that is the same with or without the country's code."""
    return re.sub(r"\D", "", number)[-9:] or number


def _mms_pictures(parts: list[Mapping[str, str]]) -> Iterator[bytes]:
    for part in parts:
        if part.get("ct", "").startswith("image/"):
            with suppress(ValueError):
                yield base64.b64decode(part.get("data", ""))


def _is_sms(content: Content) -> bool:
    return content.head.lstrip().startswith("<") and "<smses" in content.head


SMS = Format("sms", _is_sms, _sms_posts, r"sms-[^/]*\.xml")


# Google Voice, from Takeout.
def _voice_dated(attributes: Mapping[str, str], post: Post) -> Post:
    is_date = attributes.get("class") == "dt"
    return post._replace(sent_on=iso_date(attributes.get("title", ""))) if is_date else post


_VOICE_PARTS = {"message": Part.MESSAGE, "sender": Part.NAME, "<q>": Part.TEXT, "participants": Part.IGNORED}
GOOGLE_VOICE = page_format("google-voice", r"\bhChatLog\b", _VOICE_PARTS, _voice_dated)
