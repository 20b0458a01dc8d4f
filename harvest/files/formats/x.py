"""The archive of an account on X."""

import html
from collections.abc import Iterator
from typing import Any

from harvest.files.content import Content, Format
from harvest.files.records import dig, list_at, text_at, written_time
from harvest.share import Post

ROSTER = r"account\.js"


def people(accounts: Any) -> dict[str, str]:
    first = accounts[0] if isinstance(accounts, list) and accounts else None
    return {"": text_at(first, "account", "username") or "me"}


def _is_tweet(item: object) -> bool:
    return bool(dig(item, "tweet", "id_str") or (dig(item, "id_str") and not dig(item, "user")))


def _posts(content: Content) -> Iterator[Post]:
    for item in content.messages():
        tweet = dig(item, "tweet") or item
        text = html.unescape(text_at(tweet, "full_text") or text_at(tweet, "text"))
        number, media = text_at(tweet, "id_str"), list_at(tweet, "entities", "media")
        files = (text_at(each, "media_url").rpartition("/")[2] for each in media)
        yield Post(
            text,
            None if text.startswith("RT @") else content.people.get("", "me"),
            number or None,
            written_time(text_at(tweet, "created_at"), "%a %b %d %H:%M:%S %z %Y"),
            pictures=tuple(f"tweets_media/{number}-{file}" for file in files),
        )


ARCHIVE = Format(
    "x", lambda content: content.has_message(_is_tweet, bare=True), _posts, r"tweets?(?:-part\d+)?\.js"
)
