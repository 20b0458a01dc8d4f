"""A chat's message, whatever the service, and the sightings in it."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

from harvest.days import OUT_OF_STEP
from harvest.errors import InputError
from harvest.games import ENGLISH, Game
from harvest.names import Account
from harvest.parse.posts import scores_in, shares_in
from harvest.parse.spellings import spelt_words
from harvest.pictures.reader import picture_posts
from harvest.share import SIMULATED, Post, Share
from harvest.sightings import Sighting


class Message(NamedTuple):
    id: int  # grows with time
    text: str = ""
    author: Account | None = None  # whose games the text holds
    passed_on: Sequence[str] = ()
    pictures: Sequence[bytes] = ()
    summary: Sequence[Sighting] = ()  # the scores that the text gives for them
    screenshots: Sequence[bytes] = ()  # the author's own
    time: datetime | None = None


def sightings_in(message: Message, game: Game, zone: str | None = None) -> list[Sighting]:
    own = [
        _sighting(share._replace(player=None), message.author if share.player else None)._replace(
            words=spelt_words(message.text, share.rows) or ()
        )
        for share in _shares(Post(message.text, "own"), game)
    ]
    others = [_sighting(share, None) for text in message.passed_on for share in _shares(Post(text), game)]
    sent = message.time and message.time.astimezone(ZoneInfo(zone) if zone else None)
    every = (own or _in_screenshot(message, game, sent)) + others + _in_pictures(message, game)
    every += _without_grids(message, every, game)
    # A service's clock is right, so a number that is days ahead of it is a slip.
    timely = (each for each in dict.fromkeys(every) if game.calendar.lag(each.day or 0, sent) > -OUT_OF_STEP)
    return [each._replace(time=sent, id=number) for number, each in enumerate(timely)]


def _sighting(share: Share, member: Account | None) -> Sighting:
    return Sighting.of(share)._replace(account=member)


def _without_grids(message: Message, found: list[Sighting], game: Game) -> list[Sighting]:
    """The author's scores, or those in the app's summary if its picture cannot be read."""
    if message.summary and game == ENGLISH and not found:
        return [each for each in message.summary if each.day is not None and (each.account or each.player)]
    return [
        each._replace(player=None, account=message.author)
        for each in scores_in(message.text, "own", game)
        if message.author and not game.calendar.is_future(each.day or 0)
    ]


def _in_pictures(message: Message, game: Game) -> list[Sighting]:
    pictured, is_all = _pictured(message.pictures, game)
    found = [each for each in pictured if each.day is not None]
    scores, told = [each.score for each in found], [each.score for each in message.summary]
    if len(found) == 1 and is_all and not told:
        return [found[0]._replace(account=message.author)]
    if scores == told:  # the grids are in the text's order
        return [
            grid._replace(account=each.account) for grid, each in zip(found, message.summary, strict=True)
        ]
    alone = {
        each.score: each.account
        for each in message.summary
        if told.count(each.score) == scores.count(each.score) == 1
    }
    return [each._replace(account=alone.get(each.score)) for each in found]


def _in_screenshot(message: Message, game: Game, sent: date | None) -> list[Sighting]:
    """One board is taken for the author's game of that day. Several are other people's, or other days'."""
    found, is_all = _pictured(message.screenshots, game)
    if not (len(found) == 1 and is_all and sent and game.calendar.day_zero):
        return []
    day = found[0].day or game.calendar.day_on(sent)
    return [found[0]._replace(day=day, player=None, account=message.author)]


def _shares(post: Post, game: Game) -> list[Share]:
    return [
        share
        for share in shares_in(post, Counter(), game=game)
        if share.day is not None and SIMULATED not in post.text
    ]


def _pictured(pictures: Sequence[bytes], game: Game) -> tuple[list[Sighting], bool]:
    """The finished grids, and whether there were no others."""
    skipped, found = Counter[str](), list[Sighting]()
    for picture in pictures:
        with suppress(InputError):
            for post in picture_posts(picture, "A picture", skipped):
                shares = shares_in(post, skipped, game=game)
                found += [Sighting.of(share)._replace(words=post.words) for share in shares]
    return found, not skipped.total()
