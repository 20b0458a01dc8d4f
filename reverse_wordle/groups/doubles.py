"""Noticing that two players may be one person, as when two phones have different names for them."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import combinations

from harvest.avatars import is_avatar
from harvest.errors import Note, excerpt
from harvest.share import MAX_PLAYERS, Rows
from harvest.sightings import Picked, PlayerGame
from harvest.tabular import counted
from reverse_wordle.groups.forgetting import are_others
from reverse_wordle.groups.identity import without_number
from reverse_wordle.groups.names import question_id, similar

Accounts = Mapping[str, Sequence[str]]  # pseudonyms, by player
_FEWEST_SAME = 2  # days; two friends have the same grid on one day in a hundred


class Comparison:
    """Players' games, side by side."""

    def __init__(
        self, picks: Mapping[int, Picked], accounts: Accounts, dismissed: Collection[str] = ()
    ) -> None:
        self._accounts, self._dismissed = accounts, dismissed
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
        """Not if the user said so, or they have two accounts on a service or different games on a day."""
        if question_id("merge", *sorted([one, other])) in self._dismissed:
            return False
        if are_others(self._accounts.get(one, ()), self._accounts.get(other, ())):
            return False
        own, theirs = self.games[one], self.games[other]
        return all(own[day].agrees_with(theirs[day]) for day in own.keys() & theirs.keys())

    def about_doubles(self, days: Collection[int], group: str | None) -> list[Note]:
        return [
            Note(text, "merge", group=group, other=other, into=into) if group else Note(text)
            for into, other, text in self._doubles(days)
        ]

    def about_newcomer(self, name: str, known: list[str], group: str) -> Note:
        alike = self._resembling(name, known)
        text = (
            "A player is known only by their picture."
            if is_avatar(name)
            else f"{excerpt(name)} is a new name."
        )
        if not alike:
            return Note(text)
        return Note(f"{text} It may be {excerpt(alike[0])}.", "merge", group=group, other=name, into=alike[0])

    def possible_merges(self, days: Collection[int]) -> list[tuple[str, str, str]]:
        """The doubles, and the names that are new on these days, each with whom it may be and a sentence."""
        found = {frozenset(each[:2]): each for each in self._doubles(days)}
        names = [name for name in sorted(self.games, key=self._arrival) if not is_avatar(name)]
        for place, name in enumerate(names):
            for into in self._resembling(name, names[:place])[:1] if min(self.games[name]) in days else ():
                text = f"{excerpt(name)} is a new name. It may be {excerpt(into)}."
                found.setdefault(frozenset([into, name]), (into, name, text))
        return list(found.values())

    def _doubles(self, days: Collection[int]) -> Iterator[tuple[str, str, str]]:
        """Of those who played on these days: the pairs with the same grids, and namesakes."""
        present = {name for name, own in self.games.items() if any(day in days for day in own)}
        pairs = [pair for pair, count in self.same.items() if count >= _FEWEST_SAME]
        pairs += [(without_number(name), name) for name in sorted(present) if without_number(name) != name]
        for one, another in dict.fromkeys(pairs):
            if {one, another} <= present and self.may_be_one(one, another):
                text = f"{excerpt(one)} and {excerpt(another)} count as two players, but may be one."
                if count := self.same[one, another]:
                    text += f" They have the same grid on {counted(count, 'day')}, and never different ones."
                into, other = sorted([one, another], key=self._arrival)
                yield into, other, text

    def _resembling(self, name: str, known: list[str]) -> list[str]:
        """By their grids, or else by their names. All avatars' names look alike."""
        possible = [each for each in known if self.may_be_one(each, name)]
        same = {each: self.same[min(each, name), max(each, name)] for each in possible}
        alike = sorted((each for each in possible if same[each]), key=lambda each: -same[each])
        return alike or ([] if is_avatar(name) else similar(name, possible))

    def _arrival(self, name: str) -> int:
        return min(game.id for game in self.games[name].values())
