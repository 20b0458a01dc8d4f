"""Messenger and Instagram: the download of one's information, and that of encrypted chats."""

from collections.abc import Iterator
from unicodedata import normalize

from harvest.files.content import Content, Format
from harvest.files.pages import Part, page_format
from harvest.files.records import dig, list_at, text_at, unix_time
from harvest.names import plain_name
from harvest.share import Post


def _mended(text: str) -> str:
    """Undo the download's escaping of each byte of UTF-8 as if it were a character."""
    try:
        return normalize("NFC", text).encode("latin-1").decode()
    except UnicodeError:
        return text


def _posts(content: Content) -> Iterator[Post]:
    for message in content.messages():
        files = list_at(message, "photos") + list_at(message, "media")
        yield Post(
            _mended(text_at(message, "content")) or text_at(message, "text"),
            plain_name(_mended(text_at(message, "sender_name")) or text_at(message, "senderName")) or None,
            time=unix_time(dig(message, "timestamp_ms") or dig(message, "timestamp"), 1000),
            pictures=tuple(text_at(file, "uri") for file in files),
        )


JSON = Format(
    "messenger-json",
    lambda content: content.has_message(lambda each: dig(each, "sender_name") or dig(each, "senderName")),
    _posts,
    r"message_\d+\.json",
)
HTML = page_format(
    "messenger-html",
    r"\b_a6-[gh]\b",
    {"_a6-g": Part.MESSAGE, "_a6-h": Part.NAME, "_a6-p": Part.TEXT, "_a6-q": Part.IGNORED},
    member=r"message_\d+\.html",
)
