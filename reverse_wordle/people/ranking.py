"""The rules of the table: who needs fewer guesses than the others, and who has played enough for a place."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, replace
from itertools import pairwise
from statistics import fmean, stdev
from typing import Any, NamedTuple

from harvest.share import MAX_ROWS, written_score
from harvest.tabular import counted
from reverse_wordle.engine.game.checks import one_of
from reverse_wordle.engine.learning.profiles import runs_of_wins
from reverse_wordle.people.league import RARE_LUCK, League, luck_odds
from reverse_wordle.people.periods import Span
from reverse_wordle.report.display import Listed, better_or_worse, by_hand, signed

PAR, MISSED = 4, "·"
_DECIMALS = 6  # so many that a figure is really rounded only where it is shown
_FEWEST_FOR_TREND = 3  # games, in each of the two stretches
_LEAST_SPREAD = 1.0  # of the difference of two players' scores; real ones are more, but few games may hide it


class Golf(NamedTuple):
    """What a lost game and a missed day count, in guesses."""

    lost: float
    missed: float
    is_total: bool  # it is written as the sum of the guesses, and not against par

    def strokes(self, score: int) -> float:
        return score if score <= MAX_ROWS else self.lost


SCORINGS = {"par": Golf(7, 7, False), "nyt": Golf(6.5, 7, True)}  # the NYT's is from press reports


@dataclass(frozen=True, kw_only=True, repr=False)
class Standing(Listed):
    """A player's line in the standings. The attributes are the fields of `standings --json`."""

    rank: int | None = None  # None for too few games
    player: str
    games: int
    missed: int  # days on which others played, since their first game
    late: int  # games that are not counted
    mean: float  # a lost game counts as 7
    wins: int  # games in which they found the word
    days_won: int  # days with others on which nobody did better
    streak: int
    best_streak: int
    against: float | None  # guesses more than the others took on the same days; None if nobody else played
    golf: float  # guesses over par, with the penalties for missed days
    total: float | None  # in the NYT's scoring, the same as a sum of guesses
    luck: float | None  # the mean over the games that have a rating
    expected: float | None  # the mean plus the luck
    luck_odds: float | None
    rated: int
    unsure: int  # of the rated games, those that rest on a word we are not sure of
    trend: float | None  # the change in their mean, since the period before or else within this one
    is_close: bool = False  # there are too few games to tell them from the next player
    scorecard: dict[int, str]  # by day: the score, in brackets if it was late, or a dot if it was missed

    @property
    def has_rare_luck(self) -> bool:
        return self.luck_odds is not None and self.luck_odds < RARE_LUCK

    def as_json(self) -> dict[str, Any]:
        return asdict(self) | {"cells": self.cells()}

    def cells(self) -> dict[str, str]:
        """Its figures as every table writes them, by heading."""
        against_par = f"{abs(self.golf):,g} {'over' if self.golf > 0 else 'under'}" if self.golf else "E"
        return {
            "#": str(self.rank or "–"),
            "Player": self.player,
            "Vs others": better_or_worse(self.against, 2),
            "Golf": against_par if self.total is None else f"{self.total:,g}",
            "Mean": str(by_hand(self.mean, 2)),
            "Games": f"{self.games:,}",
            "Missed": f"{self.missed:,}",
            "Luck": signed(self.luck, 2),
            "Expected": "" if self.luck is None else str(by_hand(self.mean, 2) + by_hand(self.luck, 2)),
            "Won": f"{self.days_won:,}",
            "Streak": f"{self.streak:,}",
            "Best streak": f"{self.best_streak:,}",
            "Trend": better_or_worse(self.trend, 1).replace(" better", "↑").replace(" worse", "↓"),
        }

    def phrases(self, *, is_golf: bool = False) -> list[str]:
        """The same for a chat, where no table fits. What decides the rank comes first."""
        cells = self.cells()
        phrases = []
        if is_golf and self.total is not None:
            phrases.append(f"{cells['Golf']} guesses")
        elif is_golf:
            phrases.append(f"{cells['Golf']} par" if self.golf else "level par")
        elif gap := cells["Vs others"]:
            phrases.append(f"{gap} {'with' if gap == 'level' else 'than'} the others")
        phrases += [f"mean {cells['Mean']}", counted(self.games, "game")]
        return [*phrases, f"{self.missed:,} missed"] if self.missed else phrases

    def _line(self) -> dict[str, object]:
        cells = self.cells()
        return {each: cells[each] for each in ("#", "Player", "Vs others", "Mean", "Games", "Missed", "Luck")}


def scoring_of(span: Span, golf: bool, scoring: str) -> Golf | None:
    """None for the usual table. A round is always golf, and so is a total."""
    rules = SCORINGS[one_of(scoring, "scoring", list(SCORINGS))]
    return rules if golf or rules.is_total or span.is_round else None


def ranked(league: League, days: range, golf: Golf | None = None) -> list[Standing]:
    """Those with a place, the best first, and then the others."""
    scores = league.scores_in(days)
    needed = league.games_needed(days)
    names = dict.fromkeys(name for of_day in scores.values() for name in of_day)

    def key(line: Standing) -> tuple[bool, float]:
        if golf:
            return False, line.golf
        return line.against is None, float(by_hand(line.mean if line.against is None else line.against, 2))

    lines = [_standing(league, name, days, scores, golf or SCORINGS["par"]) for name in names]
    lines.sort(key=lambda line: (key(line), -line.games, line.player))
    placed = [line for line in lines if line.games >= needed]
    unplaced = sorted((line for line in lines if line.games < needed), key=lambda line: -line.games)
    close = {a.player for a, b in pairwise(placed) if are_close(scores.values(), a.player, b.player)}
    return [
        replace(line, rank=1 + sum(key(other) < key(line) for other in placed), is_close=line.player in close)
        for line in placed
    ] + unplaced


def _standing(
    league: League, name: str, days: range, scores: dict[int, dict[str, int]], golf: Golf
) -> Standing:
    own = league.games_of(name, days)
    joined = min(league.games[name])
    late = {day: game for day, game in league.late.get(name, {}).items() if day in days}
    missed = [day for day in scores if joined < day < league.open_from and day not in own]
    others = {day: [score for who, score in scores[day].items() if who != name] for day in own}
    shared = [(own[day].score, theirs) for day, theirs in others.items() if theirs]
    rated = [game for game in own.values() if game.luck is not None]
    runs = runs_of_wins({day: game.score for day, game in own.items()})
    mean = round(fmean(game.score for game in own.values()), _DECIMALS)
    luck = _mean(game.luck for game in rated)
    if luck is not None:  # nobody can be expected to do worse than lose every game
        luck = min(luck, round(MAX_ROWS + 1 - mean, _DECIMALS))
    strokes = sum(golf.strokes(game.score) for game in own.values()) + golf.missed * len(missed)
    over_par = strokes - PAR * (len(own) + len(missed))
    total = over_par + PAR * len(scores)  # a day that is not theirs counts as par
    card = dict.fromkeys(missed, MISSED) | {day: written_score(game.score) for day, game in own.items()}
    card |= {day: f"({written_score(game.score)})" for day, game in late.items()}
    return Standing(
        player=name,
        games=len(own),
        missed=len(missed),
        late=len(late),
        mean=mean,
        wins=sum(game.score <= MAX_ROWS for game in own.values()),
        days_won=sum(score <= min(*theirs, MAX_ROWS) for score, theirs in shared),
        streak=runs.get(days[-1], runs.get(days[-1] - 1, 0)),
        best_streak=max(runs.values()),
        against=_mean(score - fmean(theirs) for score, theirs in shared),
        golf=over_par,
        total=total if golf.is_total else None,
        luck=luck,
        expected=None if luck is None else round(mean + luck, _DECIMALS),
        luck_odds=float(f"{luck_odds(own.values()):.2g}") if league.is_rated else None,
        rated=len(rated),
        unsure=sum(game.is_unsure for game in rated),
        trend=_trend(league, name, days),
        scorecard=dict(sorted(card.items())),
    )


def _mean(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return round(fmean(known), _DECIMALS) + 0.0 if known else None


def _trend(league: League, name: str, days: range) -> float | None:
    earlier = range(days.start - len(days), days.start)
    before = [game.score for game in league.games_of(name, earlier).values()]
    now = [game.score for game in league.games_of(name, days).values()]
    if len(before) < _FEWEST_FOR_TREND:
        before = now[: len(now) // 2]
        now = now[len(now) // 2 :]
    has_enough = min(len(now), len(before)) >= _FEWEST_FOR_TREND
    return round(fmean(now) - fmean(before), _DECIMALS) if has_enough else None


def are_close(days: Iterable[Mapping[str, float]], one: str, other: str) -> bool:
    """Whether their mean difference, on the days that both played, is within two standard errors of none."""
    differences = [scores[one] - scores[other] for scores in days if one in scores and other in scores]
    if len(differences) < _FEWEST_FOR_TREND:
        return True
    error = max(stdev(differences), _LEAST_SPREAD) / len(differences) ** 0.5
    return bool(abs(fmean(differences)) < 2 * error)


def duel(league: League, days: range, one: str, other: str) -> tuple[int, int, int]:
    """The days that the first won, that the second won, and that they drew."""
    scores = league.scores_in(days).values()
    leads = [each[other] - each[one] for each in scores if one in each and other in each]
    return sum(lead > 0 for lead in leads), sum(lead < 0 for lead in leads), leads.count(0)
