"""What a channel's messages tell about the Wordle app's summaries: their days, and whom they name."""

from zoneinfo import ZoneInfo

import discord

from harvest.names import Account, folded
from harvest.parse.summaries import Summary, days_of, is_summary, mentioned_scores
from harvest.sightings import Sighting
from reverse_wordle.bot.discord.reading import account_of, is_by_the_app, text_of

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
