"""Microsoft Teams, as Graph's JSON."""

import re
from collections.abc import Iterator
from typing import Any

from harvest.files.content import Content, Format
from harvest.files.markup import page_text
from harvest.files.records import dig, json_or_none, list_at, moment, text_at
from harvest.share import Post

_QUOTE = re.compile(r"(<blockquote\b(?:(?!</?blockquote).)*+</blockquote>)", re.DOTALL)


def _messages(content: Content) -> list[Any]:
    return list_at(content.document, "value") or content.messages()


def _posts(content: Content) -> Iterator[Post]:
    for message in (each for first in _messages(content) for each in [first, *list_at(first, "replies")]):
        if dig(message, "deletedDateTime"):
            continue
        user, parts = dig(message, "from", "user"), _QUOTE.split(text_at(message, "body", "content"))
        attached = (json_or_none(text_at(each, "content")) for each in list_at(message, "attachments"))
        passed_on = [*parts[1::2], *(text_at(each, "originalMessageContent") for each in attached)]
        post = Post("", None, text_at(message, "id") or None, moment(dig(message, "createdDateTime")))
        player = content.senders.name("teams", text_at(user, "id"), text_at(user, "displayName"))
        for markup, whose in [("".join(parts[::2]), player), *((each, None) for each in passed_on if each)]:
            text = "".join(page_text([markup], content.name)) if "</" in markup else markup
            yield post._replace(text=text, player=whose)


JSON = Format(
    "teams-json",
    lambda content: (
        content.is_json and any(dig(each, "body", "contentType") for each in _messages(content)[:50])
    ),
    _posts,
)
