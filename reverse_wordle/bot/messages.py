"""A chat's message, whatever the service, and the games in it."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from harvest.errors import InputError
from harvest.games import Game
from harvest.parse.posts import shares_in
from harvest.pictures.reader import picture_posts
from harvest.share import SIMULATED, Post, Share


class Member(NamedTuple):
    id: int
    name: str


class Message(NamedTuple):
    id: int  # grows with time
    text: str = ""
    author: Member | None = None  # whose games the text holds
    passed_on: Sequence[str] = ()
    pictures: Sequence[bytes] = ()
    by_score: Mapping[int, Member] = {}  # who alone took so many turns, of the players in the pictures


class Played(NamedTuple):
    share: Share  # its player is an avatar, or none
    member: Member | None


def games_in(message: Message, game: Game) -> list[Played]:
    own = [
        Played(share._replace(player=None), message.author if share.player else None)
        for share in _shares(Post(message.text, "own"), game)
    ]
    others = [Played(share, None) for text in message.passed_on for share in _shares(Post(text), game)]
    pictured = list(_pictured(message.pictures, game))
    scores = Counter(share.score for share in pictured)
    known = {score: member for score, member in message.by_score.items() if scores[score] == 1}
    return own + others + [Played(share, known.get(share.score)) for share in pictured]


def _shares(post: Post, game: Game) -> list[Share]:
    return [
        share
        for share in shares_in(post, Counter(), game=game)
        if share.day is not None and SIMULATED not in post.text
    ]


def _pictured(pictures: Sequence[bytes], game: Game) -> Iterator[Share]:
    for picture in pictures:
        with suppress(InputError):
            for post in picture_posts(picture, "A picture", Counter()):
                yield from _shares(post, game)
