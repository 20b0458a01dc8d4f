"""Discord's messages as the bot's own, its own text as Discord's, and the Wordle app's summaries."""

import re
from collections.abc import Iterable, Iterator
from zoneinfo import ZoneInfo

import discord

from harvest.files.limits import MAX_PICTURE_BYTES
from harvest.names import Account, folded
from harvest.parse.summaries import Summary, days_of, is_summary, mentioned_scores
from harvest.sightings import Sighting
from reverse_wordle.bot.messages import Message

SERVICE = "discord"
WORDLE_APP = 1211781489931452447


def as_text(text: str) -> str:
    """Mentions, links and emoji codes too, which `escape_markdown` leaves."""
    return re.sub(
        r"<|@|:(?=\S)",
        lambda mark: f"{mark[0]}\u200b",
        discord.utils.escape_markdown(text, ignore_links=False),
    )


def as_spoiler(text: str) -> str:
    return f"||{text}||"


def picture_links(message: discord.Message, *, with_screenshots: bool) -> list[str]:
    """Only what Discord itself holds."""
    files = [each for each in message.attachments if each.size <= MAX_PICTURE_BYTES]
    if not is_by_the_app(message):
        is_wanted = with_screenshots and not message.author.bot
        return [each.url for each in files if is_wanted and (each.content_type or "").startswith("image/")]
    galleries = (part for part in _parts(message) if isinstance(part, discord.MediaGalleryComponent))
    links = [
        *(each.url for each in files),
        *(item.media.proxy_url for gallery in galleries for item in gallery.items),
        *(each.image.proxy_url for each in message.embeds),
    ]
    return list(dict.fromkeys(filter(None, links)))


def read(message: discord.Message, pictures: list[bytes], scores: list[Sighting]) -> Message:
    text = text_of(message)
    passed_on = [
        *map(text_of, message.message_snapshots),
        *(each.description or "" for each in message.embeds),
    ]
    if not is_by_the_app(message):
        author = None if message.author.bot else account_of(message.author)
        return Message(message.id, text, author, passed_on, screenshots=pictures, time=message.created_at)
    sharer = account_of(message.interaction_metadata.user) if message.interaction_metadata else None
    return Message(message.id, text, sharer, passed_on, pictures, scores, time=message.created_at)


def is_by_the_app(message: discord.Message) -> bool:
    return WORDLE_APP in (message.author.id, message.application_id)


def text_of(message: discord.Message | discord.MessageSnapshot) -> str:
    shown = (part.content for part in _parts(message) if isinstance(part, discord.TextDisplay))
    return "\n".join([message.content, *shown])


def _parts(message: discord.Message | discord.MessageSnapshot) -> Iterator[object]:
    return _flattened(getattr(message, "components", ()))  # unset if Discord left them out


def account_of(user: discord.User | discord.Member) -> Account:
    return Account(SERVICE, str(user.id), user.display_name)


def _flattened(components: Iterable[object]) -> Iterator[object]:
    for component in components:
        yield component
        yield from _flattened(getattr(component, "children", ()))


_MOST_REDATED = 14  # the latest summaries; by then a streak's dates agree


class Summaries:
    def __init__(self) -> None:
        self._seen: dict[int, Summary] = {}  # by message
        self._latest: dict[int, discord.Message] = {}
        self._days: dict[int, int | None] = {}
        self._members: dict[str, Account] = {}  # by their folded ids and names

    def __contains__(self, message: discord.Message) -> bool:
        return message.id in self._seen

    def note(self, message: discord.Message, zone: str | None) -> None:
        for user in (each for each in (message.author, *message.mentions) if not each.bot):
            names = str(user.id), user.name, user.global_name or user.name, user.display_name
            self._members |= dict.fromkeys(map(folded, names), account_of(user))
        if is_by_the_app(message) and is_summary(text := text_of(message)):
            sent = message.created_at.astimezone(ZoneInfo(zone) if zone else None)
            self._seen[message.id], self._latest[message.id] = Summary.of(text, sent.date()), message
            self._latest = dict(sorted(self._latest.items())[-_MOST_REDATED:])

    def drop(self, message: int) -> None:
        """It was deleted, and so must not be read again."""
        self._latest.pop(message, None)

    def redated(self) -> list[discord.Message]:
        """Date all that were noted. Returns those that now have another day than before."""
        before, self._days = self._days, dict(zip(self._seen, days_of([*self._seen.values()]), strict=True))
        return [each for at, each in self._latest.items() if before.get(at) not in (None, self._days[at])]

    def scores_in(self, message: discord.Message) -> list[Sighting]:
        """In the app's order. A name in plain text is that member's, if we have seen them."""
        day, scores = self._days.get(message.id), []
        for score, hard, mention in mentioned_scores(text_of(message)) if is_by_the_app(message) else ():
            member = self._members.get(folded(mention))
            name = None if member or mention.isdecimal() else mention
            scores.append(Sighting(day, (), hard, name, score, account=member))
        return scores
