"""Jetstream: every new Bluesky post, over a WebSocket, with no account."""

import time
from collections import deque
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

from websockets.exceptions import ConnectionClosedOK, WebSocketException
from websockets.sync.client import connect

from harvest.errors import ServiceError
from harvest.files.records import dig, json_or_none, text_at
from harvest.games import Game
from harvest.settings import Settings
from harvest.share import Post
from harvest.sources.base import Client, Page
from harvest.sources.http import checked_url, is_local, retry_policy

_COLLECTION = "app.bsky.feed.post"
_PAGE = 20  # posts
_PAGE_SECONDS = 2.0
# Posts are far smaller than what we ask for. A server may send more all the same.
_LARGEST_WANTED, _LARGEST_FRAME = 1_000_000, 1 << 25
_HOSTS = [
    f"{name}.bsky.network"
    for name in ("jetstream2.us-east", "jetstream1.us-west", "jetstream.us-east", "jetstream.us-west")
]
_LOOK_BACK = timedelta(hours=1)  # at a time
_REPLAY_REACH = timedelta(hours=36)
_LAST_BUSY_HOURS = timedelta(hours=14)  # in this last stretch of a day's window, few people still play it


def _microseconds(moment: datetime) -> int:
    return int(moment.timestamp() * 1e6)


class Jetstream(Client):
    name, platform = "jetstream", "bluesky"
    is_stream = True

    def __init__(self, settings: Settings, game: Game, base_url: str) -> None:
        self._game = game
        self._timeout = settings.timeout
        addresses = base_url.replace("http://", "ws://").replace("https://", "wss://").split(",")
        self._hosts = deque(map(str.strip, addresses) if base_url else _HOSTS)  # the one in use first
        self._position = self._found = 0
        self._since = self._until = 0  # the stretch that this run and earlier ones have read without a gap
        self._first: int | None = None  # the time of this run's earliest event
        self._window = (0, 0)

    def receipt(self) -> str | None:
        """The part of the day that this run covered, since replay is capped at 5,000 events a second."""
        opens, closes = self._window
        if self._first is None or self._first > closes:
            return None
        start = max(self._first, opens)
        end = min(max(self._until, opens), closes)
        so_far = max(min(closes, _microseconds(datetime.now(UTC))), end) - opens
        times = (f"{datetime.fromtimestamp(each / 1e6, UTC):%b %d %H:%M}" for each in (start, end))
        return (
            f"Covered {' to '.join(times)} UTC: {(end - start) / max(so_far, 1):.0%} "
            f"of the day's {so_far / 3.6e9:.0f} hours so far."
        )

    def pages(self, day: int, cursor: str | None, deadline: float) -> Iterator[Page]:
        """Up to the present, then back through the day an hour at a time, and then live."""
        opens, closes = self._game.calendar.window(day)
        now = datetime.now(UTC)
        self._window = _microseconds(opens), _microseconds(closes)
        start = max(opens, min(now - _LOOK_BACK, closes - _LAST_BUSY_HOURS))
        ends = list(map(int, cursor.split())) if cursor else [_microseconds(start)]
        self._since = ends[0]
        self._until = ends[-1]
        yield from self._stretch(self._until, _microseconds(min(now, closes)), deadline)
        earliest = _microseconds(max(opens, now - _REPLAY_REACH))
        while self._since > earliest and time.monotonic() < deadline:
            back = max(self._since - _LOOK_BACK // timedelta(microseconds=1), earliest)
            yield from self._stretch(back, self._since, deadline)
            if time.monotonic() < deadline:
                self._since = back
                yield self._page([])
        if self._until <= _microseconds(closes) and now < closes:
            yield from self._stretch(self._until, _microseconds(closes), deadline)
        if not self._found and closes < now - _REPLAY_REACH:
            advice = "For older days, use bluesky or mastodon."
            raise ServiceError(f"Jetstream reaches back only 36 hours. {advice}")

    def _page(self, posts: list[Post]) -> Page:
        self._found += len(posts)
        return Page(posts, f"{self._since} {self._until}")

    def _stretch(self, start: int, stop: int, deadline: float) -> Iterator[Page]:
        """Cursors are times, so any host can go on where another failed."""
        policy = retry_policy("Jetstream", self._timeout)
        self._position = start
        retry = policy
        failures = 0
        while time.monotonic() < deadline:
            before = self._position
            url = checked_url(self._hosts[0], "Jetstream", secret=False, schemes=("wss", "ws"))
            try:
                yield from self._listen(url.removesuffix("/subscribe"), stop, deadline)
                return
            except (OSError, WebSocketException) as error:
                if self._position > before:  # it did deliver, so earlier failures are forgiven
                    retry = policy
                    failures = 0
                failures += 1
                self._hosts.rotate(-1)
                if failures < len(self._hosts):
                    continue
                if not retry.total:
                    if self._found and isinstance(error, ConnectionClosedOK):
                        return
                    is_silent = isinstance(error, TimeoutError)
                    problem = "went silent" if is_silent else "could not be reached, or dropped the stream"
                    raise ServiceError(f"Jetstream {problem}. Try again later.") from None
                retry = retry.increment()
                retry.sleep()

    def _listen(self, url: str, until: int, deadline: float) -> Iterator[Page]:
        address = f"{url}/subscribe?wantedCollections={_COLLECTION}&cursor={self._position}"
        address += f"&maxMessageSizeBytes={_LARGEST_WANTED}"
        posts: list[Post] = []
        page_deadline = time.monotonic() + _PAGE_SECONDS
        try:
            with connect(
                address,
                open_timeout=self._timeout,
                close_timeout=1,
                max_size=_LARGEST_FRAME,
                proxy=None if is_local(url) else True,
            ) as stream:
                while self._position <= until and (left := deadline - time.monotonic()) > 0:
                    frame = stream.recv(min(self._timeout, left))
                    text = frame if isinstance(frame, str) else frame.decode(errors="replace")
                    posts += self._posts_in(text)
                    if len(posts) >= _PAGE or time.monotonic() > page_deadline:
                        yield self._page(posts)
                        posts = []
                        page_deadline = time.monotonic() + _PAGE_SECONDS
        except (OSError, WebSocketException) as error:
            yield self._page(posts)
            if not (isinstance(error, TimeoutError) and time.monotonic() >= deadline):
                raise
        else:
            yield self._page(posts)

    def _posts_in(self, frame: str) -> list[Post]:
        event = json_or_none(frame)
        micros = dig(event, "time_us")
        if not isinstance(micros, int) or not 0 < micros < 1e17:
            return []
        self._first = min(self._first or micros, micros)
        self._position = max(self._position, micros)
        self._until = max(self._until, micros)
        commit = dig(event, "commit")
        if dig(commit, "operation") != "create" or dig(commit, "collection") != _COLLECTION:
            return []
        text = text_at(commit, "record", "text")
        if not (any(tag in text.lower() for tag in self._game.hashtags) or self._game.headers_in(text)):
            return []
        posted = datetime.fromtimestamp(micros / 1e6, UTC)
        return [Post(text, text_at(event, "did") or None, text_at(commit, "rkey"), posted)]
