"""What the client of every source provides."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from harvest.games import Game
from harvest.share import Post


class Page(NamedTuple):
    posts: list[Post]
    cursor: str | None  # where a later run resumes; None for the start
    dropped: int = 0  # reposts and bots


class Client:
    name: str  # for people, and to keep cursors apart
    platform: str  # posts of one platform are the same posts, whichever source found them
    is_stream = False  # an empty page means a quiet spell in a stream, but the end of a search

    def pages(self, day: int, cursor: str | None, deadline: float) -> Iterator[Page]:
        """Posts that may hold this day's shares. `deadline` is on the `time.monotonic` clock."""
        raise NotImplementedError

    def notice(self) -> str | None:
        """What the user must know before anything is fetched."""
        return None

    def receipt(self) -> str | None:
        """What the user must know afterwards."""
        return None


def stamp(time: datetime) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ")


def search_phrases(game: Game, day: int) -> list[str]:
    """What to search for, with each separator that players' locales put in the day's number."""
    phrases = (
        search.replace("{day:,}", f"{day:,}".replace(",", mark)).replace("{day}", str(day))
        for search in game.searches
        for mark in (",", "", ".", " ")
    )
    return list(dict.fromkeys(phrases))


def last_segment(uri: str) -> str:
    """A post's own id. The rest of its URI names the author, whom the archive must not store."""
    return uri.rstrip("/").rpartition("/")[2]
