"""The messengers' exports, and messages copied from them."""

import re
from collections.abc import Iterator, Mapping
from typing import Any
from unicodedata import normalize

from harvest.files.formats.base import (
    BRACKETED,
    CLOCK,
    DATE,
    HALF_OF_DAY,
    TIME_OF_DAY,
    Content,
    Format,
    Part,
    has_key,
    is_log,
    log_format,
    log_posts,
    page_format,
)
from harvest.files.formats.generic import json_records
from harvest.files.records import dig, iso_date, list_at, text_at, unix_time, written_time
from harvest.names import plain_name
from harvest.share import Post

# WhatsApp: its export and copied messages, and any other log of `[stamp] Name: text`.
_WHATSAPP_STAMP = rf"{BRACKETED}:? *|{DATE}[^\d\n]{{1,12}}{CLOCK}(?:[^\d:\n]{{0,14}}? [-–]|{HALF_OF_DAY}:?) +"
_WHATSAPP_NAME = r"<?(?P<name>(?<=<)[^>\n]{1,40}(?=> )|(?<!<)[^:\n]{1,80}?(?=[:：]))[:：>](?: |$)"
# In Markdown, only a quote's first line is marked. It is in italics to its end.
_MARKDOWN_QUOTE = re.compile(r"\s*> ?_.*?_ *$", re.DOTALL | re.MULTILINE)


def _markdown_parted(text: str) -> tuple[str, str]:
    quote = _MARKDOWN_QUOTE.match(text)
    return (text[quote.end() :], quote[0]) if quote else (text, "")


WHATSAPP_MARKDOWN = log_format(
    "whatsapp-markdown",
    rf"^(?P<stamp>{BRACKETED}) (?:\*\*(?P<name>[^\n]{{1,80}}?)(?::\*\*|\*\*:) ?)?",
    sign="] **",
    parted=_markdown_parted,
)
# A stamped line without a name is the app speaking.
WHATSAPP = log_format(
    "whatsapp",
    rf"^[ \t]*(?P<stamp>{_WHATSAPP_STAMP})(?:{_WHATSAPP_NAME})?",
    member=r"_chat\.txt|[^/]*WhatsApp[^/]*\.txt",
)


# Signal: its own export, main.jsonl, and the text of sigtop.
_SIGNAL_NAMES = [("nickname.given", "nickname.family"), ("systemGivenName", "systemFamilyName")]
_SIGNAL_NAMES += [("profileGivenName", "profileFamilyName"), ("username", ""), ("e164", "")]
_SIGTOP_VERSION = re.compile(r"^\| Version: .*\n", re.MULTILINE)
_SIGTOP_QUOTE = re.compile(r"^>.*\n?", re.MULTILINE)


def _is_signal(content: Content) -> bool:
    return '"backupTimeMs"' in content.head[:500]


def _signal_name(contact: Any) -> str:
    for fields in _SIGNAL_NAMES:
        if name := " ".join(text_at(contact, *field.split(".")) for field in fields).strip():
            return name
    return ""


def _signal_posts(content: Content) -> Iterator[Post]:
    """People are listed before their messages. Quotes and earlier versions lie beside a message's text."""
    people: dict[str, str] = {}
    own_name = "Me"
    is_list = content.head.lstrip().startswith("[")
    for record in content.messages() if is_list else json_records(content):
        own_name = text_at(record, "account", "givenName") or own_name
        if person := dig(record, "recipient"):
            is_self = dig(person, "self") is not None
            people[text_at(person, "id")] = own_name if is_self else _signal_name(dig(person, "contact"))
        elif text := text_at(record, "chatItem", "standardMessage", "text", "body"):
            author = text_at(record, "chatItem", "authorId")
            name = people.get(author, "")
            # Each export numbers its people anew, so a number means the same person only with the same name.
            player = content.senders.name("signal", f"{author} {name}".strip(), name, is_lasting=False)
            yield Post(text, player, time=unix_time(dig(record, "chatItem", "dateSent"), 1000))


def _sigtop_parted(text: str) -> tuple[str, str]:
    """An edited message lists its versions behind bars, the newest first."""
    if len(versions := _SIGTOP_VERSION.split(text, 2)) > 1:
        text = re.sub(r"(?m)^\| ?", "", versions[1])
    return _SIGTOP_QUOTE.sub("", text), "".join(_SIGTOP_QUOTE.findall(text))


SIGNAL = Format("signal-jsonl", _is_signal, _signal_posts, r"main\.jsonl")
SIGTOP = log_format(
    "sigtop",
    r"^From: (?P<name>[^\n]{1,120}?)(?: \([^()\n]*\))? *\nType: \w[^\n]*$",
    sign="\nType: ",
    parted=_sigtop_parted,
)


# Telegram: its desktop app's JSON and HTML, and copied messages.
def _telegram_chats(content: Content) -> list[object]:
    """The chats in the export of a whole account."""
    return list_at(content.document, "chats", "list") + list_at(content.document, "left_chats", "list")


def _is_telegram(content: Content) -> bool:
    is_account = content.is_json and bool(_telegram_chats(content))
    return is_account or has_key("from_id", "date_unixtime", "from")(content)


def _telegram_posts(content: Content) -> Iterator[Post]:
    of_account = [message for chat in _telegram_chats(content) for message in list_at(chat, "messages")]
    for message in of_account or content.messages():
        parts = list_at(message, "text") or [text_at(message, "text")]
        sender = text_at(message, "from_id").removeprefix("user")  # a bot is told the number alone
        player = content.senders.name("telegram", sender, text_at(message, "from"))
        yield Post(
            "".join(part if isinstance(part, str) else text_at(part, "text") for part in parts),
            None if isinstance(message, dict) and "forwarded_from" in message else player,
            text_at(message, "id") or None,
            unix_time(dig(message, "date_unixtime")),
            pictures=(text_at(message, "photo") or text_at(message, "file"),),
            sent_on=iso_date(text_at(message, "date")),
        )


def _telegram_dated(attributes: Mapping[str, str], post: Post) -> Post:
    title = attributes.get("title", "")
    day = written_time(title[:10], "%d.%m.%Y") if title else None
    return post._replace(sent_on=written_time(title[:19], "%d.%m.%Y %H:%M:%S") or day.date()) if day else post


_TELEGRAM_PARTS = {
    "message": Part.MESSAGE,
    "from_name": Part.NAME,
    "text": Part.TEXT,
    "media_wrap": Part.ATTACHMENT,
    "photo": Part.IGNORED,  # the thumbnail
    "forwarded": Part.PASSED_ON,
    **dict.fromkeys(["details", "reactions", "page_header"], Part.IGNORED),
}

TELEGRAM_JSON = Format("telegram-json", _is_telegram, _telegram_posts, r"result\.json")
TELEGRAM_HTML = page_format(
    "telegram-html", r'class="(?:from_name|history)"', _TELEGRAM_PARTS, _telegram_dated, r"messages\d*\.html"
)
TELEGRAM_COPY = log_format(
    "telegram-copy", rf"^(?:> )?(?P<name>[^\n]{{1,80}}), (?P<stamp>{BRACKETED}):? *$", sign=", ["
)


# Messenger and Instagram: the download of one's information, and that of encrypted chats.
def _mended(text: str) -> str:
    """Undo the download's escaping of each byte of UTF-8 as if it were a character."""
    try:
        return normalize("NFC", text).encode("latin-1").decode()
    except UnicodeError:
        return text


def _messenger_posts(content: Content) -> Iterator[Post]:
    for message in content.messages():
        files = list_at(message, "photos") + list_at(message, "media")
        yield Post(
            _mended(text_at(message, "content")) or text_at(message, "text"),
            plain_name(_mended(text_at(message, "sender_name")) or text_at(message, "senderName")) or None,
            time=unix_time(dig(message, "timestamp_ms") or dig(message, "timestamp"), 1000),
            pictures=tuple(text_at(file, "uri") for file in files),
        )


MESSENGER_JSON = Format(
    "messenger-json", has_key("sender_name", "senderName"), _messenger_posts, r"message_\d+\.json"
)
MESSENGER_HTML = page_format(
    "messenger-html",
    r"\b_a6-[gh]\b",
    {"_a6-g": Part.MESSAGE, "_a6-h": Part.NAME, "_a6-p": Part.TEXT, "_a6-q": Part.IGNORED},
    member=r"message_\d+\.html",
)


# LINE: its chat history, with tabs from a phone, or with spaces from a computer.
_LINE_PHONE = rf'^{TIME_OF_DAY}\t(?:(?P<name>[^\t\n]{{1,80}})\t"?)?'
# Nothing parts a name from the text, so it is known only before a share.
_LINE_COMPUTER = rf"^{TIME_OF_DAY} (?:(?P<name>[^\n]{{1,40}}?) (?=Wordle \d))?"


def _line_start(content: Content) -> str:
    starts_with_date = re.match(r"\s*\d{4}\.\d\d\.\d\d \w+\n", content.plain_head)
    return _LINE_COMPUTER if starts_with_date else _LINE_PHONE


LINE = Format(
    "line",
    lambda content: is_log(content, _line_start(content)),
    lambda content: log_posts(content, _line_start(content)),
)


# KakaoTalk: its text, from a computer or a phone.
_KAKAO_DATE = r"\d{4}[년年./-] ?\d\d?[월月./-] ?\d\d?[일日.]?|\w{3,9} \d\d?, \d{4}|\d\d? \w{3,9} \d{4}"
KAKAO_COMPUTER = log_format("kakaotalk", rf"^\[(?P<name>[^\n]{{1,80}}?)\] \[{TIME_OF_DAY}\] ?", sign="] [")
_KAKAO_STAMP = rf"(?:{_KAKAO_DATE}),? (?:at )?{TIME_OF_DAY}"
KAKAO_PHONE = log_format(
    "kakaotalk-phone",
    rf"^(?P<stamp>{_KAKAO_STAMP})(?:[,:] (?:(?P<name>[^\n]{{1,80}}?) :(?: |$))?| *$)",
    sign=" : ",
)


# GroupMe: messages copied from its site, where each avatar leaves its label.
GROUPME_COPY = log_format("groupme-copy", r"^Avatar *\n\n?(?P<name>[^\n]{1,80})$", sign="Avatar")
