"""Noticing that two players may be one person, as when two phones have different names for them."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import combinations

from harvest.avatars import is_avatar
from harvest.errors import Note, excerpt
from harvest.share import MAX_PLAYERS, Rows
from harvest.sightings import Picked, PlayerGame
from harvest.tabular import counted
from reverse_wordle.groups.forgetting import are_others
from reverse_wordle.groups.identity import without_number
from reverse_wordle.groups.names import similar

Accounts = Mapping[str, Sequence[str]]  # pseudonyms, by player
_FEWEST_SAME = 2  # days; two friends have the same grid on one day in a hundred


class Comparison:
    """Players' games, side by side."""

    def __init__(self, picks: Mapping[int, Picked], accounts: Accounts) -> None:
        self._accounts = accounts
        self.games = defaultdict[str, dict[int, PlayerGame]](dict)
        self.same = Counter[tuple[str, ...]]()  # the days with equal grids, by pair
        for day, picked in picks.items():
            players = defaultdict[Rows, list[str]](list)
            for game in picked.games:
                if name := game.share.player:
                    self.games[name][day] = game
                    players[game.share.rows].append(name)
            for rows, names in players.items():
                self.same.update(combinations(sorted(names), 2) if rows and len(names) <= MAX_PLAYERS else ())

    def may_be_one(self, one: str, other: str) -> bool:
        """Not if they have two accounts on one service, or different games on some day."""
        if are_others(self._accounts.get(one, ()), self._accounts.get(other, ())):
            return False
        own, theirs = self.games[one], self.games[other]
        return all(own[day].agrees_with(theirs[day]) for day in own.keys() & theirs.keys())

    def about_doubles(self, days: range, group: str | None) -> list[Note]:
        """Of those who played on these days: the pairs with the same grids, and namesakes."""
        present = {name for name, own in self.games.items() if any(day in days for day in own)}
        pairs = [pair for pair, count in self.same.items() if count >= _FEWEST_SAME]
        pairs += [(without_number(name), name) for name in sorted(present) if without_number(name) != name]
        notes = []
        for into, other in dict.fromkeys(pairs):
            if {into, other} <= present and self.may_be_one(into, other):
                text = f"{excerpt(into)} and {excerpt(other)} count as two players, but may be one."
                if count := self.same[into, other]:
                    text += f" They have the same grid on {counted(count, 'day')}, and never different ones."
                notes.append(
                    Note(text, "merge", group=group, other=other, into=into) if group else Note(text)
                )
        return notes

    def about_newcomer(self, name: str, known: list[str], group: str) -> Note:
        possible = [each for each in known if self.may_be_one(each, name)]
        same = {each: self.same[min(each, name), max(each, name)] for each in possible}
        alike = sorted((each for each in possible if same[each]), key=lambda each: -same[each])
        if is_avatar(name):  # all avatars' names look alike
            text = "A player is known only by their picture."
        else:
            text = f"{excerpt(name)} is a new name."
            alike = alike or similar(name, possible)
        if not alike:
            return Note(text)
        return Note(f"{text} It may be {excerpt(alike[0])}.", "merge", group=group, other=name, into=alike[0])
