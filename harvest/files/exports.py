"""The messages of chat apps' JSON exports, as posts."""

import html
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from typing import Any

from harvest.files.records import dig, list_at, moment, plain_name, text_at
from harvest.share import Post


class Names:
    """People by id, under names that tell two of one name apart."""

    def __init__(self) -> None:
        self._by_id: dict[str, str] = {}
        self._taken: dict[str, int] = {}

    def of(self, identity: str, name: str) -> str | None:
        identity, name = identity or name, plain_name(name) or identity
        if identity and identity not in self._by_id:
            count = self._taken[name] = self._taken.get(name, 0) + 1
            self._by_id[identity] = name if count == 1 else f"{name} ({count})"
        return self._by_id.get(identity)


def _unix_time(written: str) -> datetime | None:
    try:
        return datetime.fromtimestamp(float(written), UTC)
    except (ValueError, OverflowError, OSError):
        return None


def export_posts(document: Any, people: Mapping[str, str]) -> Iterator[Post] | None:
    """None if this is no app's export. `people` are the names that came with it, by id."""
    messages = list_at(document, "messages")
    if chats := list_at(document, "chats", "list") + list_at(document, "left_chats", "list"):
        return _telegram(chats)
    if any(
        dig(message, "author") is not None and dig(message, "content") is not None
        for message in messages[:50]
    ):
        return _discord(messages)
    if any(
        dig(message, "from_id") or dig(message, "date_unixtime") or dig(message, "from")
        for message in messages[:50]
    ):
        return _telegram([document])
    items = document if isinstance(document, list) else []
    if any(dig(item, "ts") for item in items[:50]):
        return _slack(items, people)
    if any(
        dig(item, "tweet", "id_str") or (dig(item, "id_str") and not dig(item, "user")) for item in items[:50]
    ):
        return _x_archive(items, people.get("", "me"))
    return None


def _telegram(chats: list[Any]) -> Iterator[Post]:
    names = Names()
    for message in (message for chat in chats for message in list_at(chat, "messages")):
        parts = list_at(message, "text") or [text_at(message, "text")]
        text = "".join(part if isinstance(part, str) else text_at(part, "text") for part in parts)
        player = names.of(text_at(message, "from_id"), text_at(message, "from"))
        if isinstance(message, dict) and "forwarded_from" in message:
            player = None
        yield Post(
            text, player, text_at(message, "id") or None, _unix_time(text_at(message, "date_unixtime"))
        )


def _discord(messages: list[Any]) -> Iterator[Post]:
    names = Names()
    for message in messages:
        player = names.of(text_at(message, "author", "id"), text_at(message, "author", "name"))
        own = Post(
            text_at(message, "content"),
            player,
            text_at(message, "id") or None,
            moment(dig(message, "timestamp")),
        )
        # What a bot writes, or anyone passes on, was played by somebody else.
        yield own._replace(player=None) if dig(message, "author", "isBot") else own
        embeds = (text_at(embed, "description") for embed in list_at(message, "embeds"))
        for text in filter(None, [text_at(message, "forwardedMessage", "content"), *embeds]):
            yield own._replace(text=text, player=None)


def slack_people(users: Any) -> dict[str, str]:
    names, people = Names(), {}
    for user in users if isinstance(users, list) else []:
        name = text_at(user, "profile", "display_name") or text_at(user, "real_name") or text_at(user, "name")
        people[text_at(user, "id")] = names.of(text_at(user, "id"), name) or ""
    return people


def _slack(messages: list[Any], people: Mapping[str, str]) -> Iterator[Post]:
    for message in messages:
        user, stamp = text_at(message, "user"), text_at(message, "ts")
        player = None if dig(message, "bot_id") else people.get(user) or user or None
        yield Post(html.unescape(text_at(message, "text")), player, stamp or None, _unix_time(stamp))


def _x_archive(items: list[Any], owner: str) -> Iterator[Post]:
    for item in items:
        tweet = dig(item, "tweet") or item
        text = html.unescape(text_at(tweet, "full_text") or text_at(tweet, "text"))
        try:
            time = datetime.strptime(text_at(tweet, "created_at"), "%a %b %d %H:%M:%S %z %Y")
        except ValueError:
            time = None
        yield Post(text, None if text.startswith("RT @") else owner, text_at(tweet, "id_str") or None, time)
