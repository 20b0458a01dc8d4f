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
    """The games in its text and pictures, with the time of the message in the chat's `zone`."""
    own = []
    for share in _shares(Post(message.text, "own"), game):
        author = message.author if share.player else None
        words = spelt_words(message.text, share.rows) or ()
        own.append(Sighting.of(share._replace(player=None))._replace(account=author, words=words))
    others = [Sighting.of(share) for text in message.passed_on for share in _shares(Post(text), game)]
    sent = message.time and message.time.astimezone(ZoneInfo(zone) if zone else None)
    every = (own or _in_screenshot(message, game, sent)) + others + _in_pictures(message, game)
    every += _without_grids(message, every, game)
    # A service's clock is right, so a number that is days ahead of it is a slip.
    timely = (each for each in dict.fromkeys(every) if game.calendar.lag(each.day or 0, sent) > -OUT_OF_STEP)
    return [each._replace(time=sent, id=number) for number, each in enumerate(timely)]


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
    """The grids that the Wordle app drew. Its summary tells whose each is, by order or else by score."""
    pictured, is_all = _pictured(message.pictures, game)
    found = [each for each in pictured if each.day is not None]
    scores = [each.score for each in found]
    told = [each.score for each in message.summary]
    if len(found) == 1 and is_all and not told:
        owners = [message.author]
    elif scores == told:
        owners = [each.account for each in message.summary]
    else:
        accounts = {each.score: each.account for each in message.summary}
        owners = [accounts[each] if told.count(each) == scores.count(each) == 1 else None for each in scores]
    return [each._replace(account=owner) for each, owner in zip(found, owners, strict=True)]


def _in_screenshot(message: Message, game: Game, sent: date | None) -> list[Sighting]:
    """One board is taken for the author's game of that day. Several are other people's, or other days'."""
    found, is_all = _pictured(message.screenshots, game)
    if not (len(found) == 1 and is_all and sent and game.calendar.day_zero):
        return []
    day = found[0].day or game.calendar.day_on(sent)
    return [found[0]._replace(day=day, player=None, account=message.author)]


def _shares(post: Post, game: Game) -> list[Share]:
    if SIMULATED in post.text:
        return []
    return [share for share in shares_in(post, Counter(), game=game) if share.day is not None]


def _pictured(pictures: Sequence[bytes], game: Game) -> tuple[list[Sighting], bool]:
    """The finished grids, and whether there were no others."""
    skipped = Counter[str]()
    found = []
    for picture in pictures:
        with suppress(InputError):
            for post in picture_posts(picture, "A picture", skipped):
                shares = shares_in(post, skipped, game=game)
                found += [Sighting.of(share)._replace(words=post.words) for share in shares]
    return found, not skipped.total()
