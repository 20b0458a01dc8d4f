"""Slack's export, and copied messages."""

import html
from collections.abc import Iterator
from typing import Any

from harvest.files.content import Content, Format
from harvest.files.logs import CLOCK, HALF_OF_DAY, log_format
from harvest.files.records import dig, text_at, unix_time
from harvest.share import Post

ROSTER = r"(?:org_)?users\.json"


def people(users: Any) -> dict[str, str]:
    found = {}
    for user in users if isinstance(users, list) else []:
        name = text_at(user, "profile", "display_name") or text_at(user, "real_name") or text_at(user, "name")
        found[text_at(user, "id")] = name
    return found


def _posts(content: Content) -> Iterator[Post]:
    for message in content.messages():
        user, stamp = text_at(message, "user"), text_at(message, "ts")
        player = (
            None
            if dig(message, "bot_id")
            else content.senders.name("slack", user, content.people.get(user, ""))
        )
        yield Post(html.unescape(text_at(message, "text")), player, stamp or None, unix_time(stamp))


JSON = Format(
    "slack-json",
    lambda content: content.has_message(lambda each: dig(each, "ts"), bare=True),
    _posts,
    r"\d{4}-\d\d-\d\d\.json",
)
_WHEN = rf"(?:[^\n:]{{3,20}} (?:at|um|à|a las) )?{CLOCK}{HALF_OF_DAY}(?: Uhr)?"
# The time stands after two spaces or in brackets, beside the name or under it and a status emoji.
COPY = log_format(
    "slack-copy",
    rf"^(?:(?P<name>[^\s🟩🟧⬛⬜🟨🟦:][^\n]{{0,60}}?)(?:\n? ?:[\w+-]{{1,40}}:)?(?:\n? ?(?P<bot>APP))?"
    rf"(?:\n?  +\[?| \[){_WHEN}\]?(?: *$| (?=Wordle))|(?P<same>\[?{CLOCK}{HALF_OF_DAY}\]?)$)",
)
