"""One look at a day: its boards, its verdict and who has yet to play, all from the same grids."""

from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from harvest.days import Day
from harvest.games import GameName
from harvest.pictures.avatars import is_avatar
from harvest.reading import Reading
from harvest.share import Share
from reverse_wordle.engine.inference.replay import replays
from reverse_wordle.groups.cards import Card, card_on
from reverse_wordle.groups.days import GroupDay
from reverse_wordle.groups.opening import OpenGroup, open_group
from reverse_wordle.groups.selection import days_in
from reverse_wordle.report.results import Replay
from reverse_wordle.report.verdict import Verdict


@dataclass(frozen=True)
class Morning:
    group: OpenGroup
    shares: dict[int, Share]  # by their ids, which outside a remembered group are their places from 1
    day: GroupDay | None  # None without grids
    verdict: Verdict | None
    card: Card | None  # its key is not stored until the card is posted

    @cached_property
    def absent(self) -> list[str]:
        """The players without a game on this day, those who played last first."""
        reading = self.group.reading
        every = sorted((each.day or 0, each.player or "") for each in reading.games)
        latest = {name: day for day, name in every}
        present = {name for day, name in every if day == self.group.current}
        names = (name for name in latest if name and name not in present and not is_avatar(name))
        return sorted(names, key=lambda name: -latest[name])

    def likely_players(self, share: Share) -> list[str]:
        """The absent players, ordered by the chance that this share is theirs."""
        if not (self.day and self.day.beliefs):
            return self.absent
        return self.day.beliefs.likely_players(self.day.known, share, self.absent)

    def replays(self, most: int) -> dict[Share, Replay]:
        """The likely words of the first shares, under the verdict's word."""
        if not (self.day and self.verdict and self.verdict.candidates):
            return {}
        found = replays(self.day.known, None, told=self.group.days.typed)
        return {each.share: each for each in islice(found, most)}


def morning_of(source: Reading | None, group: str | None, day: Day | None, game: GameName | None) -> Morning:
    """It never starts a group, so that a tab which was left open cannot bring back a deleted one."""
    looked_at, verdict, card = None, None, None
    with open_group(source, group, day=day, game=game, may_start=False) as opened:
        if opened.current in days_in(opened.reading.shares) or (
            source and source.shares and opened.reading.shares
        ):
            verdict = opened.verdict(looked_at := opened.day(opened.current))
        elif source and not source.scores:
            verdict = opened.verdict()  # of bare patterns, or else it says what the input lacks
        if verdict and verdict.confidence and verdict.day is not None:
            card = card_on(verdict, opened.seal_key(verdict.day, verdict.word))
    shares = opened.games_on(opened.current) or dict(
        enumerate(looked_at.known.shares if looked_at else [], 1)
    )
    return Morning(opened, shares, looked_at, verdict, card)
