"""Google Chat, from Takeout."""

from collections.abc import Iterator
from datetime import UTC

from harvest.files.content import Content, Format
from harvest.files.records import dig, list_at, text_at, written_time
from harvest.share import Post

_TIMES = ("%A, %B %d, %Y at %I:%M:%S %p UTC", "%A, %d %B %Y at %H:%M:%S UTC", "%A %d %B %Y at %H:%M:%S UTC")


def _posts(content: Content) -> Iterator[Post]:
    for message in content.messages():
        player = content.senders.name(
            "google", text_at(message, "creator", "email"), text_at(message, "creator", "name")
        )
        written = text_at(message, "created_date")
        time = next(filter(None, (written_time(written, layout) for layout in _TIMES)), None)
        yield Post(
            text_at(message, "text"),
            None if text_at(message, "creator", "user_type") == "Bot" else player,
            text_at(message, "message_id") or None,
            time and time.replace(tzinfo=UTC),
            pictures=tuple(text_at(file, "export_name") for file in list_at(message, "attached_files")),
        )


JSON = Format(
    "google-chat",
    lambda content: content.has_message(lambda each: dig(each, "creator")),
    _posts,
    r"messages\.json",
)
