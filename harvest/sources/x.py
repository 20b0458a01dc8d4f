"""X's search, through tweepy. Every post returned costs money."""

import html
import json
import logging
import time
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Any

import requests
import tweepy

from harvest.errors import ServiceError, printable
from harvest.files.records import dig, json_or_none, list_at, moment, text_at
from harvest.games import Game
from harvest.purchases import Purchases
from harvest.settings import Settings
from harvest.share import Post
from harvest.sources import http
from harvest.sources.base import Client, Page, search_phrases, stamp
from harvest.sources.http import Failed, Refused, Unanswered
from harvest.variables import variable

PRICE = 0.005  # dollars a post, by X's price list of August 2026
_PAGE, _SMALLEST_PAGE = 20, 10
_RECENT = timedelta(days=7, hours=-1)
_FULL_ARCHIVE_PAUSE = 1.05  # it allows one request a second
_ADVICE = {
    401: f"X rejected the token (HTTP 401). Check {variable('x_bearer_token')}.",
    402: "X says that the account has no credit left (HTTP 402). Buy more, or use a free source.",
    403: "X denied access (HTTP 403). Check that the app may use search.",
    429: "X says that the account's usage cap is reached (HTTP 429). Raise it, or use a free source.",
}


class X(Client):
    name = platform = "x"

    def __init__(self, settings: Settings, game: Game, base_url: str, purchases: Purchases) -> None:
        self._settings, self._game, self._base_url, self._purchases = settings, game, base_url, purchases
        self._bought = self._in_doubt = 0  # posts
        self._capped = False

    def notice(self) -> str:
        cap = self._settings.x_daily_cap
        used = self._purchases.bought_today()
        return f"X costs ${PRICE} a post. Cap: {cap:,} posts a day (${cap * PRICE:.2f}), {used:,} used."

    def receipt(self) -> str:
        text = f"Spent ${self._bought * PRICE:.2f} on {self._bought:,} posts."
        if self._in_doubt:
            text += f" Lost replies may have cost ${self._in_doubt * PRICE:.2f} more."
        if self._capped:
            text += " Today's cap is reached. daily_cap under [x] in the settings raises it."
        return text

    def pages(self, day: int, cursor: str | None, deadline: float) -> Iterator[Page]:
        client = self._client()
        now = datetime.now(UTC)
        latest = now - timedelta(seconds=30)  # X refuses a time that is too recent
        opens, closes = self._game.calendar.window(day)
        state = json_or_none(cursor or "") or {}
        start = moment(state.get("start")) or opens
        token = state.get("token")
        newest = moment(state.get("newest"))
        if start >= min(closes, latest):
            return
        recent = start > now - _RECENT
        search = client.search_recent_tweets if recent else client.search_all_tweets
        phrases = dict.fromkeys(phrase.replace('"', "") for phrase in search_phrases(self._game, day))
        query = {
            "query": "(" + " OR ".join(f'"{phrase}"' for phrase in phrases) + ") -is:retweet",
            "start_time": stamp(start),
            "end_time": stamp(closes) if closes < latest else None,
            "tweet_fields": ["created_at", "author_id", "note_tweet", "referenced_tweets"],
        }
        seen = {token}
        while (body := self._buy(search, query, token)) is not None:
            tweets = list_at(body, "data")
            posts = [_post(tweet) for tweet in tweets if not _is_repost(tweet)]
            newest = max(filter(None, [newest, *(post.time for post in posts)]), default=None)
            token = text_at(body, "meta", "next_token")
            if token and token not in seen:
                state = {"start": stamp(start), "token": token, "newest": newest and stamp(newest)}
            else:  # a later run buys only what is newer
                state = {"start": stamp(max(start, newest + timedelta(seconds=1)) if newest else start)}
            yield Page(posts, json.dumps(state), len(tweets) - len(posts))
            if "token" not in state:
                return
            seen.add(token)
            time.sleep(0 if recent else _FULL_ARCHIVE_PAUSE)

    def _client(self) -> Any:
        if not self._settings.x_bearer_token:
            raise ServiceError(f"X needs a token. Set {variable('x_bearer_token')}.")
        logging.getLogger("tweepy.client").disabled = True  # its debug log prints the token
        client = tweepy.Client(self._settings.x_bearer_token, return_type=requests.Response)
        base_url = http.checked_url(self._base_url or "api.x.com", "X", secret=True)
        adapter = http.BoundedAdapter("X", self._settings.timeout, base_url, repeatable=False)
        http.harden(client.session, adapter)
        return client

    def _buy(self, search: Any, query: dict[str, Any], token: str | None) -> Any:
        """One page, or None once the cap is reached. A retry is a purchase like any other."""
        for retry in range(http.RETRIES):
            with suppress(Unanswered):
                return self._buy_once(search, query, token)
            time.sleep(http.first_pause(self._settings.timeout) * 2**retry)
        return self._buy_once(search, query, token)

    def _buy_once(self, search: Any, query: dict[str, Any], token: str | None) -> Any:
        """One request. Its posts are counted against the cap before they are asked for."""
        purchase = self._purchases.reserve(_PAGE, _SMALLEST_PAGE, self._settings.x_daily_cap)
        if purchase is None:
            self._capped = True
            return None
        try:
            body = http.json_of(search(**query, max_results=purchase.posts, next_token=token), "X", dict)
        except ServiceError as error:
            # A request without a reply may have been charged for, so it stays counted.
            if isinstance(error, Unanswered) and not isinstance(error, Failed):
                self._in_doubt += purchase.posts
            else:
                self._purchases.settle(purchase, 0)
            if isinstance(error, Refused) and error.status in _ADVICE:
                raise ServiceError(_ADVICE[error.status]) from None
            if isinstance(error, Refused):
                error.args = (f"{error}{self._reason(error.body)}",)
            raise
        count = len(list_at(body, "data"))
        self._bought += count
        self._purchases.settle(purchase, count)
        if list_at(body, "errors") and not count and "meta" not in body:
            raise ServiceError(f"X sent an error in place of posts.{self._reason(body)}")
        return body

    def _reason(self, body: Any) -> str:
        first = next(iter(list_at(body, "errors")), None)
        said = text_at(first, "message") or text_at(first, "detail") or text_at(first, "title")
        return said and f" It says: {printable(said.replace(self._settings.x_bearer_token, '…'))[:200]}"


def _is_repost(tweet: Any) -> bool:
    return any(dig(each, "type") == "retweeted" for each in list_at(tweet, "referenced_tweets"))


def _post(tweet: Any) -> Post:
    long_text = text_at(tweet, "note_tweet", "text") or text_at(tweet, "note_post", "text")
    text = html.unescape(long_text or text_at(tweet, "text"))
    author = text_at(tweet, "author_id") or None
    return Post(text, author, text_at(tweet, "id"), moment(dig(tweet, "created_at")))
