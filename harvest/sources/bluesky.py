"""Bluesky's search."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from harvest.errors import ServiceError
from harvest.files.records import dig, list_at, moment, text_at
from harvest.games import Game
from harvest.settings import Settings
from harvest.share import Post
from harvest.sources.base import Client, Page, last_segment, stamp, with_day
from harvest.sources.bluesky_account import Login
from harvest.sources.http import Refused
from harvest.variables import variable

_PAGE = 25
_LOGIN = f"{variable('bluesky_handle')} and {variable('bluesky_app_password')}"


class Bluesky(Client):
    name = platform = "bluesky"

    def __init__(self, settings: Settings, game: Game, base_url: str, login_file: Path | None) -> None:
        self._game = game
        self._logs_in = bool(settings.bluesky_handle and settings.bluesky_app_password)
        self._login = Login(settings, base_url, login_file)

    def pages(self, day: int, cursor: str | None, deadline: float) -> Iterator[Page]:
        """Its search has no OR, so each spelling of the day has a turn. Our cursor starts with its number."""
        spellings = (
            with_day(each, day, mark) for each in self._game.searches for mark in (",", "", ".", " ")
        )
        phrases, saved = list(dict.fromkeys(spellings)), re.fullmatch(r"(\d\d?) (.*)", cursor or "")
        first, cursor = (int(saved[1]), saved[2] or None) if saved else (0, cursor)
        for number, phrase in list(enumerate(phrases))[first:]:
            following = f"{number + 1} " if number + 1 < len(phrases) else None
            for page in self._pages_of(phrase, day, cursor if number == first else None):
                yield page._replace(cursor=f"{number} {page.cursor}" if page.cursor else following)

    def _pages_of(self, phrase: str, day: int, cursor: str | None) -> Iterator[Page]:
        opens, closes = self._game.calendar.window(day)
        query = {
            "q": phrase,
            "since": stamp(opens),
            "until": stamp(closes),
            "sort": "latest",
            "limit": _PAGE,
        }
        seen = {cursor}
        while True:
            try:
                body = self._login.get("app.bsky.feed.searchPosts", query | {"cursor": cursor})
            except Refused as error:
                if error.status not in (401, 403):
                    raise
                if self._logs_in:
                    raise ServiceError(f"{error} Check {_LOGIN}.") from None
                raise ServiceError(f"{error} Set {_LOGIN} to log in with an app password.") from None
            found = list_at(body, "posts")
            kept = [post for post in found if not _is_by_bot(post)]
            cursor = text_at(body, "cursor") or None
            cursor = None if cursor in seen else cursor
            yield Page(list(map(_post, kept)), cursor, len(found) - len(kept))
            if cursor is None:
                return
            seen.add(cursor)


def _is_by_bot(post: Any) -> bool:
    return any(dig(label, "val") == "bot" for label in list_at(post, "author", "labels"))


def _post(post: Any) -> Post:
    # The server's time, since createdAt is whatever the poster's app claimed.
    time = moment(dig(post, "indexedAt")) or moment(dig(post, "record", "createdAt"))
    author = text_at(post, "author", "did") or None
    return Post(text_at(post, "record", "text"), author, last_segment(text_at(post, "uri")), time)
