"""A period's table, its scorecard, and the champions of the periods before."""

import csv
import io
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from statistics import NormalDist, fmean
from typing import Any

from harvest.days import Day
from harvest.errors import InputError, Note
from harvest.files.records import as_cell
from harvest.games import GameName
from harvest.tabular import counted
from reverse_wordle.engine.game.checks import several
from reverse_wordle.groups.opening import open_group
from reverse_wordle.groups.sources import Source
from reverse_wordle.people.league import RARE_LUCK, League, luck_spread
from reverse_wordle.people.periods import Period, Span, spans_before
from reverse_wordle.people.ranking import Golf, Standing, are_close, duel, ranked, scoring_of
from reverse_wordle.report.display import Listed, Results, by_hand, together

RANK_RULE = "A place needs games on half of the days that the group played"


@dataclass(frozen=True, repr=False)
class Champion(Listed):
    """Who won a period that has ended. The attributes are the fields of `standings --champions --json`."""

    period: str
    first_day: int
    last_day: int
    players: list[str]
    choice: str  # the `period` that gives its table

    def as_json(self) -> dict[str, Any]:
        return asdict(self)

    def _line(self) -> dict[str, object]:
        return {"Period": self.period, "Champion": together(self.players)}

    def _record(self) -> dict[str, Any]:
        return asdict(self) | {"players": together(self.players)}


class Standings(Results[Standing]):
    """A list of `Standing`, with a `title` and `notes`."""

    is_golf: bool
    champions: Results[Champion]  # of the periods of its kind, or else of the months; the latest first
    periods: dict[str, str]  # the names of those with games, by their `period`: years, months, and its kind
    dates: dict[int, str]  # of the days on which anybody played; empty in a game without a calendar

    def scorecard(self) -> list[list[str]]:
        """A line of headings, and one for each player."""
        lines = ([line.player, *(line.scorecard.get(day, "") for day in self.dates)] for line in self)
        return [["player", *(date or str(day) for day, date in self.dates.items())], *lines]

    def csv(self, *, scorecard: bool = False) -> str:
        """For a spreadsheet, in which no name runs as a formula."""
        text = io.StringIO()
        writer = csv.writer(text, lineterminator="\n")
        if scorecard:
            headings, *lines = self.scorecard()
            writer.writerow(headings)
            for player, *scores in lines:
                # A spreadsheet would read a late game's (2) as minus two.
                cells = (f"late {each[1:-1]}" if each.startswith("(") else each for each in scores)
                writer.writerow([as_cell(player), *cells])
        else:
            records = [each | {"player": as_cell(each["player"])} for each in self.records()]
            writer.writerow(records[0].keys() if records else ["player"])
            writer.writerows(each.values() for each in records)
        return text.getvalue()


def standings(
    source: Source | None = None,
    *,
    period: Period = "all",
    day: Day | None = None,
    golf: bool = False,
    scoring: str = "par",
    versus: Sequence[str] | None = None,
    late: bool = False,
    luck: bool = True,
    group: str | None = None,
    game: GameName | None = None,
) -> Standings:
    """A line for each player, the best first: by guesses against the others on the days that they played.

    Args:
        period: The calendar's "week", "month" or "year" up to `day`, "last-month", "2026", "2026-12",
            "december", "30d", "round9", "round18", "week@1990", "all", "FIRST..LAST" or a pair of days.
        golf: Rank by the total over a par of 4, where a missed day costs 3. A round always is.
        scoring: Of golf. With "nyt", a lost game counts 6.5, and the guesses are summed.
        versus: Two players' names, for a table of only the days on which both played.
        late: Count the games that were posted two or more days after their date.
        luck: False leaves it out, which spares all inference.

    The other arguments are those of `guess`.
    """
    with open_group(source, group, day=day, game=game) as opened:
        league = League.of(opened, counts_late=late)
        span = league.span(period, may_be_empty=versus is None)
        chosen = scoring_of(span, golf, scoring)
        league = league.rated(span.days) if luck else league
        if versus is not None:
            league = _head_to_head(league, several(versus, "versus", '["Mum", "Dad"]'), span.days)
    lines = ranked(league, span.days, chosen)
    title = f"{league.game.title}, {league.dates_of(span)}"
    if opened.reading.is_simulated:
        title += " (simulated)"
    notes = [*_remarks_on(lines, league.games_needed(span.days)), *league.notes(span.days)]
    if versus is not None:
        pair = [line.player for line in lines]
        notes.insert(0, Note(_duel_in_words(league, span.days, *pair)))
        if luck:
            notes.append(Note(_with_equal_luck(league, span.days, *pair)))
    table = Standings(lines, "player", notes, title)
    table.is_golf = chosen is not None
    days = sorted({day for line in lines for day in line.scorecard})
    table.dates = {each: league.game.date_text(each) or "" for each in days}
    table.champions = Results(champions(league, span, chosen), "champion", title="Past champions")
    table.periods = {
        each.choice(league.calendar): each.name(league.calendar)
        for kind in dict.fromkeys(["year", "month", _recurring(span)])
        for each in spans_before(kind, league.played_days.stop, league.played_days.start, league.calendar)
        if league.scores_in(each.days)
    }
    return table


def _recurring(span: Span) -> str:
    return "month" if span.kind in ("", "all") else span.kind


def champions(league: League, span: Span, golf: Golf | None, first: int = 0) -> list[Champion]:
    """Of the periods that are final, up to this one, and from the day `first` on."""
    calendar = league.calendar
    first = max(first, league.played_days.start)
    found = []
    for whole in spans_before(_recurring(span), span.days.stop, first, calendar):
        each = whole.until(span.days[-1])  # so that no later game decides it
        if not (league.has_contest(each) and league.is_final(each)):
            continue
        days = whole.days
        if winners := [line.player for line in ranked(league, days, golf) if line.rank == 1]:
            found.append(Champion(whole.name(calendar), days[0], days[-1], winners, each.choice(calendar)))
    return found


def _remarks_on(lines: list[Standing], needed: int) -> list[Note]:
    if not lines:
        return [Note("No game counts here yet.")]
    notes = [Note(f"{RANK_RULE}, here {needed:,}.")] if any(line.rank is None for line in lines) else []
    if names := [line.player for line in lines if line.has_rare_luck]:
        notes.append(Note(rare_luck_in_words(names)))
    return notes


def rare_luck_in_words(names: list[str]) -> str:
    return (
        f"What a run for {together(names)}: luck like that is rarer than 1 in {1 / RARE_LUCK:,.0f}. "
        "It is off our scale, so Best played and Luckiest go to others."
    )


def _head_to_head(league: League, names: list[str], days: range) -> League:
    pair = {league.group.player_named(name, league.games) for name in names}
    if len(pair) != 2:
        raise InputError("A head-to-head needs two different players.")
    both = set.intersection(*(set(league.games[name]) for name in pair))
    if both.isdisjoint(days):
        raise InputError("These two never played on the same day in this period.")
    games = {name: {day: game for day, game in league.games[name].items() if day in both} for name in pair}
    return replace(league, games=games, late={name: league.late.get(name, {}) for name in pair})


def _duel_in_words(league: League, days: range, first: str, second: str) -> str:
    won, lost, drawn = duel(league, days, first, second)
    return f"{first} won {counted(won, 'day')}, {second} won {lost:,}, and they drew {drawn:,}."


def _with_equal_luck(league: League, days: range, first: str, second: str) -> str:
    """Who would win, and how often the luckier one's luck comes. It goes by the days that both have rated."""
    pairs = ((league.games[first][day], league.games[second][day]) for day in league.scores_in(days))
    rated = [(one, other) for one, other in pairs if one.luck is not None and other.luck is not None]
    if not rated:
        return "To tell luck from skill, we need both players' grids of a day whose word we know."
    expected = [{first: one.expected or 0, second: other.expected or 0} for one, other in rated]
    lead = fmean(each[second] - each[first] for each in expected)
    luck = fmean((one.luck or 0) - (other.luck or 0) for one, other in rated)
    better = first if lead > 0 else second
    luckier = first if luck > 0 else second
    outcome = f"{better} would win by {by_hand(abs(lead), 2)} guesses a game"
    if not by_hand(lead, 2):
        outcome = "they would draw"
    elif are_close(expected, first, second):
        outcome += ", which is too close to call"
    if not by_hand(luck, 2):
        return f"Their luck was equal, and so {outcome}."
    # The difference of two players' luck varies by the root of two times as much as one's.
    times = 1 / max(NormalDist(0, 2**0.5 * luck_spread(len(rated))).cdf(-abs(luck)), RARE_LUCK)
    often = f"{'at most' if times >= 1 / RARE_LUCK else 'about'} 1 time in {float(f'{times:.2g}'):,.0f}"
    edge = f"{luckier} was luckier by {by_hand(abs(luck), 2)} a game, which happens {often}"
    return f"With equal luck {outcome}; {edge}."


def games_of(
    source: Source | None,
    player: str,
    period: Period,
    day: Day | None,
    group: str | None,
    game: GameName | None,
    *,
    late: bool,
) -> tuple[list[dict[str, Any]], list[Note]]:
    """One player's games in a period, for plots, and notes."""
    with open_group(source, group, day=day, game=game) as opened:
        league = League.of(opened, counts_late=late)
        days = league.span(period).days
        own = league.rated(days).games_of(opened.player_named(player, league.games), days)
    records = [
        {"day": day, "date": league.game.date_text(day), "score": each.score}
        | {"luck": each.luck, "expected": each.expected}
        for day, each in own.items()
    ]
    return records, league.notes(days)
