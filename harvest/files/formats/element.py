"""Element's JSON and text exports of a Matrix room."""

from collections.abc import Iterator

from harvest.files.content import Content, Format
from harvest.files.logs import CLOCK, HALF_OF_DAY, log_format
from harvest.files.records import dig, label, text_at, unix_time
from harvest.share import Post


def _posts(content: Content) -> Iterator[Post]:
    for event in content.messages():
        said = dig(event, "content", "m.new_content") or dig(event, "content")  # as edited
        kind, body = text_at(said, "msgtype"), text_at(said, "body")
        yield Post(
            body,
            None if kind == "m.notice" else label(text_at(event, "sender")),  # bots send notices
            text_at(event, "event_id") or None,
            unix_time(dig(event, "origin_server_ts"), 1000),
            pictures=(text_at(said, "filename") or body,) * (kind == "m.image"),
        )


JSON = Format(
    "element-json", lambda content: content.has_message(lambda each: dig(each, "origin_server_ts")), _posts
)
TEXT = log_format(
    "element-text",
    rf"^(?P<stamp>[\w .,]{{5,30}}\d{{4}},? (?:at )?{CLOCK}{HALF_OF_DAY}) - (?:(?P<name>[^\n]{{1,80}}?): )?",
    sign=" - ",
)
