"""One Mastodon server's timeline of a game's hashtags."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from typing import Any

from harvest.errors import ServiceError, printable
from harvest.files.markup import End, events
from harvest.files.records import dig, moment, text_at
from harvest.games import Game
from harvest.settings import Settings
from harvest.share import Post
from harvest.sources.base import Client, Page, last_segment
from harvest.sources.http import Refused, checked_url, json_of, new_session
from harvest.variables import variable


class Mastodon(Client):
    platform = "mastodon"

    def __init__(self, settings: Settings, game: Game, server: str, token: str) -> None:
        self._game = game
        self._server, self._token = server, token
        self.name = f"mastodon ({printable(_host(server))})"
        self._session = new_session("The server", settings.timeout)
        if token:
            self._session.headers["Authorization"] = f"Bearer {token}"

    def pages(self, day: int, cursor: str | None, deadline: float) -> Iterator[Page]:
        opens, closes = self._game.calendar.window(day)
        tag, *others = self._game.hashtags
        url = f"{checked_url(self._server, 'Mastodon', secret=bool(self._token))}/api/v1/timelines/tag/{tag}"
        query: dict[str, Any] = {"limit": "40", "any[]": others[:4]}
        seen = {cursor}
        while True:
            try:
                response = self._session.get(url, params=query | {"max_id": cursor})
            except Refused as error:
                if error.status == 404:
                    raise self._closed_feed() from None
                if error.status in (401, 403, 422):
                    advice = f"Set a valid {variable('mastodon_token')}, or name another server."
                    raise ServiceError(f"{error} {advice}") from None
                raise
            statuses = json_of(response, "The server", list)
            if not statuses and cursor is None:
                raise self._closed_feed()
            kept = [each for each in statuses if not dig(each, "reblog") and not dig(each, "account", "bot")]
            # Only the id is taken from the link, so that a server cannot send us elsewhere.
            older = re.search(r"[?&]max_id=([\w-]{1,64})", response.links.get("next", {}).get("url", ""))
            cursor = older[1] if older and statuses and older[1] not in seen else None
            times = [time for status in statuses if (time := moment(dig(status, "created_at")))]
            if times and max(times) < opens:
                cursor = None
            elif cursor and times and min(times) > closes:
                cursor = _skip_to(closes, cursor, min(times))
            yield Page(list(map(_post, kept)), cursor, len(statuses) - len(kept))
            if cursor is None:
                return
            seen.add(cursor)

    def _closed_feed(self) -> ServiceError:
        """The error for an empty timeline. It has no date filter, so even a quiet day shows older posts."""
        token = variable("mastodon_token")
        advice = f"Set {token} to a user's token"
        if self._token:
            advice = f"{token} must be a user's, not an application's"
        problem = f"The server shows no #{self._game.hashtags[0]} post at all: its feed is probably closed."
        return ServiceError(f"{problem} {advice}, or name another server.")


def _skip_to(wanted: datetime, cursor: str, time: datetime) -> str:
    """Where ids hold the time, as Mastodon's own do, jump to an old day instead of paging there."""
    holds_time = cursor.isdecimal() and abs((int(cursor) >> 16) / 1000 - time.timestamp()) < 3600
    return str(min(int(cursor), int(wanted.timestamp() * 1000) << 16)) if holds_time else cursor


def _host(url: str) -> str:
    return url.rpartition("://")[2].partition("/")[0].rpartition("@")[2]


def _plain_text(markup: str) -> str:
    pieces = []
    with suppress(ValueError):  # a post past our limits must not end the harvest
        for event in events([markup], "A post", is_html=True):
            if isinstance(event, End):
                pieces.append({"br": "\n", "p": "\n\n"}.get(event.tag, ""))
            elif isinstance(event, str):
                pieces.append(event)
    return "".join(pieces)


def _post(status: Any) -> Post:
    content = _plain_text(text_at(status, "content"))
    uri = text_at(status, "uri")
    # A server leaves its own name off its users, so the post's origin is added to match them across servers.
    user = text_at(status, "account", "acct").partition("@")[0]
    return Post(
        f"{text_at(status, 'spoiler_text')}\n{content}",
        f"{user}@{_host(uri)}" if user else None,
        last_segment(uri) or text_at(status, "id"),
        moment(dig(status, "created_at")),
    )
