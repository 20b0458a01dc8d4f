"""The table of a period: who needs fewer guesses than the others, and how much of it was luck."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import pairwise
from statistics import fmean, stdev
from typing import Any

from harvest.days import Day
from harvest.errors import InputError
from harvest.games import GameName
from harvest.share import MAX_ROWS
from harvest.tabular import counted
from reverse_wordle.engine.game.checks import several
from reverse_wordle.engine.learning.profiles import runs_of_wins
from reverse_wordle.groups.opening import OpenGroup, open_group
from reverse_wordle.groups.sources import Source
from reverse_wordle.people.games import Games, Period, RatedGame, days_of, rated_games, span_in_words
from reverse_wordle.report.display import Listed, Results, signed

PAR, MISSED = 4, 3  # in golf, a missed day costs as much as a lost game
_FEWEST_FOR_TREND = 3  # games, in each of the two stretches
_LEAST_SPREAD = 1.0  # of the difference of two players' scores; real ones are more, but few games may hide it


@dataclass(frozen=True, kw_only=True, repr=False)
class Standing(Listed):
    """A player's line in the standings. The attributes are the fields of `standings --json`."""

    rank: int = 0
    player: str
    games: int
    mean: float  # a lost game counts as 7
    wins: int  # games in which they found the word
    days_won: int  # days with others on which nobody did better
    streak: int
    best_streak: int
    against: float | None  # guesses more than the others took on the same days; None if nobody else played
    golf: int  # guesses over par, with the penalties for missed days
    luck: float | None  # the mean over the games that have a rating
    expected: float | None
    rated: int
    unsure: int  # of the rated games, those that rest on a word we are not sure of
    trend: float | None  # the change in their mean, since the period before or else within this one
    is_close: bool = False  # there are too few games to tell them from the next player

    def as_json(self) -> dict[str, Any]:
        return asdict(self) | {"cells": self.cells()}

    def cells(self) -> dict[str, str]:
        """Its figures as every table writes them, by heading."""
        return {
            "#": str(self.rank),
            "Player": self.player,
            "Vs rest": signed(self.against, 2),
            "Golf": f"{self.golf:+,}",
            "Games": f"{self.games:,}",
            "Mean": f"{self.mean:.2f}",
            "Won": f"{self.days_won:,}",
            "Streak": f"{self.streak:,}",
            "Best streak": f"{self.best_streak:,}",
            "Luck": signed(self.luck, 2),
            "Expected": "" if self.expected is None else f"{self.expected:.2f}",
            "Trend": signed(self.trend),
        }

    def phrases(self, *, with_luck: bool) -> list[str]:
        """The same for a chat, where no table fits. The mean comes first."""
        cells = self.cells()
        against = [f"{cells['Vs rest']} vs rest"] if cells["Vs rest"] else []
        luck = [f"luck {cells['Luck']}"] if cells["Luck"] and with_luck else []
        return [f"mean {cells['Mean']}", counted(self.games, "game"), *against, *luck]

    def _line(self) -> dict[str, object]:
        cells = self.cells()
        return {each: cells[each] for each in ("#", "Player", "Games", "Mean", "Vs rest", "Luck", "Expected")}


def standings(
    source: Source | None = None,
    *,
    period: Period = "all",
    day: Day | None = None,
    golf: bool = False,
    versus: Sequence[str] | None = None,
    group: str | None = None,
    game: GameName | None = None,
) -> Results[Standing]:
    """A line for each player, the best first: by guesses against the others on the days that they played.

    Args:
        period: "week", "month" or "year" up to `day`, "all", "FIRST..LAST" or a pair of days.
        golf: Rank by the total over a par of 4, where a missed day costs 3.
        versus: Two players' names, for a table of only the days on which both played.

    The other arguments are those of `guess`.
    """
    with open_group(source, group, day=day, game=game) as opened:
        games, learnt = rated_games(opened, days := days_of(period, opened))
        if versus is not None:
            games = _head_to_head(games, several(versus, "versus", '["Mum", "Dad"]'), days, opened)
    played = opened.reading.game
    today = played.calendar.today() if played.calendar.day_zero else None  # which nobody has missed yet
    lines = ranked(games, days, golf=golf, open_day=today)
    duel = [] if versus is None else [_duel(games, days, *(line.player for line in lines))]
    title = f"{played.title}, {span_in_words(days, played)}"
    title = f"{title} (simulated)" if opened.reading.is_simulated else title
    return Results(lines, "player", duel + _remarks(lines) + opened.notes + learnt.notes, title)


def ranked(games: Games, days: range, *, golf: bool = False, open_day: int | None = None) -> list[Standing]:
    scores: defaultdict[int, dict[str, int]] = defaultdict(dict)
    for name, played in games.items():
        for day in played.keys() & days:
            scores[day][name] = played[day].score
    names = [name for name, played in games.items() if played.keys() & days]

    def key(line: Standing) -> tuple[bool, float]:
        return (
            (False, line.golf)
            if golf
            else (line.against is None, line.mean if line.against is None else line.against)
        )

    lines = [_standing(name, games[name], days, scores, open_day) for name in names]
    lines.sort(key=lambda line: (key(line), -line.games, line.player))
    close = [_is_close(scores.values(), one.player, other.player) for one, other in pairwise(lines)]
    return [
        replace(line, rank=1 + sum(key(other) < key(line) for other in lines), is_close=is_close)
        for line, is_close in zip(lines, [*close, False], strict=False)
    ]


def _standing(
    name: str,
    played: dict[int, RatedGame],
    days: range,
    scores: dict[int, dict[str, int]],
    open_day: int | None,
) -> Standing:
    own = {day: game for day, game in played.items() if day in days}
    others = {day: [score for who, score in scores[day].items() if who != name] for day in own}
    shared = [(own[day].score, theirs) for day, theirs in others.items() if theirs]
    rated = [game for game in own.values() if game.luck is not None]
    runs = runs_of_wins({day: game.score for day, game in played.items()})
    missed = scores.keys() - own.keys() - {open_day}
    return Standing(
        player=name,
        games=len(own),
        mean=round(fmean(game.score for game in own.values()), 3),
        wins=sum(game.score <= MAX_ROWS for game in own.values()),
        days_won=sum(score <= min(*theirs, MAX_ROWS) for score, theirs in shared),
        streak=runs.get(days[-1], runs.get(days[-1] - 1, 0)),
        best_streak=max(runs[day] for day in own),
        against=_mean(score - fmean(theirs) for score, theirs in shared),
        golf=sum(game.score - PAR for game in own.values()) + MISSED * len(missed),
        luck=_mean(game.luck for game in rated),
        expected=_mean(game.expected for game in rated),
        rated=len(rated),
        unsure=sum(game.is_unsure for game in rated),
        trend=_trend(played, days),
    )


def _mean(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return round(fmean(known), 3) + 0.0 if known else None


def _trend(played: dict[int, RatedGame], days: range) -> float | None:
    now = [game.score for day, game in played.items() if day in days]
    before = [game.score for day, game in played.items() if days.start - len(days) <= day < days.start]
    if len(before) < _FEWEST_FOR_TREND:
        before, now = now[: len(now) // 2], now[len(now) // 2 :]
    return round(fmean(now) - fmean(before), 3) if min(len(now), len(before)) >= _FEWEST_FOR_TREND else None


def _is_close(days: Iterable[dict[str, int]], one: str, other: str) -> bool:
    """Whether their mean difference, on the days that both played, is within two standard errors of none."""
    differences = [scores[one] - scores[other] for scores in days if one in scores and other in scores]
    if len(differences) < _FEWEST_FOR_TREND:
        return True
    return bool(
        abs(fmean(differences)) < 2 * max(stdev(differences), _LEAST_SPREAD) / len(differences) ** 0.5
    )


def _head_to_head(games: Games, names: list[str], days: range, group: OpenGroup) -> Games:
    pair = {group.days.player_named(name, list(games)) for name in names}
    if len(pair) != 2:
        raise InputError("A head-to-head needs two different players.")
    both = set.intersection(*(set(games[name]) for name in pair))
    if both.isdisjoint(days):
        raise InputError("These two never played on the same day in this period.")
    return {name: {day: game for day, game in games[name].items() if day in both} for name in pair}


def _duel(games: Games, days: range, first: str, second: str) -> str:
    leads = [games[second][day].score - game.score for day, game in games[first].items() if day in days]
    won, lost = sum(lead > 0 for lead in leads), sum(lead < 0 for lead in leads)
    return f"{first} won {counted(won, 'day')}, {second} won {lost:,}, and they drew {leads.count(0):,}."


def _remarks(lines: list[Standing]) -> list[str]:
    notes = []
    if close := [f"{one.player} from {other.player}" for one, other in pairwise(lines) if one.is_close]:
        pairs = ", or ".join(close) if len(close) <= 2 else "most neighbours apart"
        notes.append(f"There are too few games to tell {pairs}.")
    games, rated, unsure = (
        sum(getattr(line, name) for line in lines) for name in ("games", "rated", "unsure")
    )
    if rated < games or unsure:
        doubt = f", of which {unsure:,} rest on a word that we are not sure of" if unsure else ""
        notes.append(f"Luck is from {rated:,} of {counted(games, 'game')}{doubt}.")
    return notes
