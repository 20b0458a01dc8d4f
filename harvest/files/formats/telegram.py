"""Telegram Desktop's JSON and HTML, and copied messages."""

from collections.abc import Iterator, Mapping

from harvest.files.content import Content, Format
from harvest.files.logs import BRACKETED, log_format
from harvest.files.pages import Part, page_format
from harvest.files.records import dig, iso_date, list_at, text_at, unix_time, written_time
from harvest.share import Post


def _chats(content: Content) -> list[object]:
    """The chats in the export of a whole account."""
    return list_at(content.document, "chats", "list") + list_at(content.document, "left_chats", "list")


def _is_json(content: Content) -> bool:
    def has_known_key(message: object) -> bool:
        return any(dig(message, key) for key in ("from_id", "date_unixtime", "from"))

    return content.is_json and (bool(_chats(content)) or content.has_message(has_known_key))


def _json_posts(content: Content) -> Iterator[Post]:
    of_account = [message for chat in _chats(content) for message in list_at(chat, "messages")]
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


def _dated(attributes: Mapping[str, str], post: Post) -> Post:
    title = attributes.get("title", "")
    day = written_time(title[:10], "%d.%m.%Y")
    return post._replace(sent_on=written_time(title[:19], "%d.%m.%Y %H:%M:%S") or day.date()) if day else post


_PARTS = {
    "message": Part.MESSAGE,
    "from_name": Part.NAME,
    "text": Part.TEXT,
    "media_wrap": Part.ATTACHMENT,
    "photo": Part.IGNORED,  # the thumbnail
    "forwarded": Part.PASSED_ON,
    **dict.fromkeys(["details", "reactions", "page_header"], Part.IGNORED),
}

JSON = Format("telegram-json", _is_json, _json_posts, r"result\.json")
HTML = page_format("telegram-html", r'class="(?:from_name|history)"', _PARTS, _dated, r"messages\d*\.html")
COPY = log_format(
    "telegram-copy", rf"^(?:> )?(?P<name>[^\n]{{1,80}}), (?P<stamp>{BRACKETED}):? *$", sign=", ["
)
