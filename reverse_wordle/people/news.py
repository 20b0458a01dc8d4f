"""The news of a day or a period, in a family's words. It is kind, and spoils no live day."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from statistics import fmean
from typing import NamedTuple

from harvest.share import MAX_ROWS, Rows
from harvest.tabular import counted
from reverse_wordle.engine.learning.profiles import runs_of_wins
from reverse_wordle.people.league import RARE_LUCK, RECENT_DAYS, League, Played, luck_odds, luck_spread
from reverse_wordle.people.periods import Span
from reverse_wordle.people.ranking import Golf, Standing, are_close, ranked
from reverse_wordle.people.standings import rare_luck_in_words
from reverse_wordle.report.display import by_hand, together
from reverse_wordle.report.phrases import LUCKY

_MOST_NAMED = 3  # of a list in order; those who tie with the last are named too
_SHORTEST_STREAK = 3
_REGULAR = 3  # a regular played on so many of the recent days
# A day is compared with its players' last days, if those hold enough games.
_USUAL_DAYS, _FEWEST_USUAL = 30, 10
# The emoji and title of each award for luck, the sign of that luck, and what it did to the guesses.
SIDES_OF_LUCK = [("🍀", "Luckiest", 1, "saved"), ("☔", "Unluckiest", -1, "cost")]


class Award(NamedTuple):
    emoji: str
    title: str
    text: str


class Telling(NamedTuple):
    """Which words a recap may name."""

    answers: bool  # of days that are over
    openers: bool  # and all that tells of a player's usual first and second word

    def names_word(self, league: League, day: int) -> bool:
        """The word of a hole in one is that player's opener."""
        return self.answers and (self.openers or 1 not in league.scores[day].values())


class Place(NamedTuple):
    """A player's line in a recap."""

    rank: int | None
    player: str
    score: str
    remark: str
    grid: Rows = ()

    @property
    def text(self) -> str:
        rank = f"{self.rank}." if self.rank else "No place for"
        return f"{rank} {self.player}: {self.score}, {self.remark}"


def regulars(days: Mapping[str, Collection[int]], day: int) -> list[str]:
    """Those whom we expect on a day, given the days that each player has played."""
    recent = range(day - RECENT_DAYS, day)
    return [name for name, played in days.items() if sum(each in played for each in recent) >= _REGULAR]


def _best(values: Mapping[str, float], decimals: int = 1) -> tuple[float, str]:
    """The greatest value as it is printed, and all who have it."""
    rounded = {name: float(by_hand(value, decimals)) for name, value in values.items()}
    most = max(rounded.values())
    return most, together([name for name in rounded if rounded[name] == most])


def _leaders(values: Mapping[str, int]) -> list[str]:
    """The first few, the greatest first, and all who tie with the last of those."""
    order = sorted(values, key=lambda name: -values[name])
    return [name for name in order if values[name] >= values[order[:_MOST_NAMED][-1]]]


def day_places(league: League, day: int) -> list[Place]:
    places = []
    for name, game in sorted(league.games_on(day).items(), key=lambda pair: pair[1].score):
        rank = 1 + sum(other < game.score for other in league.scores[day].values())
        score = f"in {game.score}" if game.score <= MAX_ROWS else "so close"
        places.append(Place(rank, name, score, _luck_in_words(game.luck), game.rows))
    return places


def _luck_in_words(luck: float | None) -> str:
    if luck is None:
        return ""
    if not _is_notable(luck):
        return "ordinary luck"
    return "lucky" if luck > 0 else "unlucky"


def _is_notable(luck: float) -> bool:
    return abs(round(luck, 1)) >= LUCKY


def day_awards(league: League, day: int, telling: Telling) -> Iterator[Award]:
    today = league.games_on(day)
    fewest = min(game.score for game in today.values())
    if fewest > MAX_ROWS:
        yield Award("🧩", "Winner", "the word, this time")
    else:
        winners = together([name for name, game in today.items() if game.score == fewest])
        yield Award("🏆", "Winner" if len(today) > 1 else "First in", f"{winners}, in {fewest}")
    fair = {name: game for name, game in today.items() if not _has_rare_luck(league.games[name], day)}
    lucks = {name: game.luck for name, game in fair.items() if game.luck is not None}
    # A hole in one shows no play.
    expected = {name: fair[name].score + luck for name, luck in lucks.items() if fair[name].score > 1}
    if len(expected) > 1:
        yield _best_played(expected)
    yield from _for_luck({name: luck for name, luck in lucks.items() if _is_notable(luck)}, "guesses")
    scores = {name: {at: game.score for at, game in league.games[name].items()} for name in today}
    runs = {name: runs_of_wins(scores[name])[day] for name in today}
    if streaks := _leaders({name: run for name, run in runs.items() if run >= _SHORTEST_STREAK}):
        yield Award("🔥", "Streaks", ", ".join(f"{name} ({runs[name]:,} days)" for name in streaks))
    posted = {name: own.keys() | league.late.get(name, {}) for name, own in league.games.items()}
    if absent := [name for name in regulars(posted, day) if day not in posted[name]]:
        yield Award("⏳", "We missed" if league.is_over(day) else "Yet to play", together(absent))
    yield from _comparison(league, day)
    if telling.names_word(league, day) and league.is_over(day):
        if word := league.answers.get(day):
            yield Award("🔤", "The word", word.upper())
        elif day in league.group.grids and (verdict := league.group.day(day).verdict).is_believed:
            yield Award("🔤", "The word, we think", verdict.candidates[0].word.upper())
    if any(each.is_unsure for each in today.values()):
        yield Award("🤔", "Mind you", "we are not sure of the word, so the luck is rough")


def _has_rare_luck(games: Mapping[int, Played], day: int) -> bool:
    """Over the last week, fortnight or month, so that a run is not thinned out by the days before it."""
    stretches = ([game for at, game in games.items() if 0 <= day - at < length] for length in (7, 14, 30))
    return any(luck_odds(each) < RARE_LUCK for each in stretches)


def _best_played(expected: Mapping[str, float]) -> Award:
    value, names = _best({name: -guesses for name, guesses in expected.items()})
    return Award("🎯", "Best played", f"{names}, who would have needed {-value:.1f} with average luck")


def _for_luck(lucks: Mapping[str, float], unit: str) -> Iterator[Award]:
    for emoji, title, sign, verb in SIDES_OF_LUCK:
        if theirs := {name: sign * luck for name, luck in lucks.items() if sign * luck > 0}:
            most, names = _best(theirs)
            yield Award(emoji, title, f"{names}. Luck {verb} them {most:.1f} {unit}")


def _for_play(league: League, lines: list[Standing], days: range) -> Iterator[Award]:
    """Of a period. Chance explains a gap of under two standard errors, and so that earns no award."""
    expected = {line.player: line.expected for line in lines if line.expected is not None}
    by_day = defaultdict[int, dict[str, float]](dict)
    for name in expected:
        for day, game in league.games_of(name, days).items():
            if game.expected is not None:
                by_day[day][name] = game.expected
    order = sorted(expected, key=expected.__getitem__)
    if order[1:] and not any(are_close(by_day.values(), order[0], other) for other in order[1:]):
        yield _best_played({order[0]: expected[order[0]]})
    lucks = {line.player: line.luck for line in lines if line.luck}
    notable = {line.player for line in lines if line.luck and abs(line.luck) >= 2 * luck_spread(line.rated)}
    # One with few games may have had more luck, and then nobody else can be called the luckiest.
    ends = {pick(lucks, key=lucks.__getitem__) for pick in (min, max) if lucks}
    yield from _for_luck({name: lucks[name] for name in lucks if name in ends & notable}, "a game")


def _comparison(league: League, day: int) -> Iterator[Award]:
    """The day's mean beside the recent mean of the same players."""
    scores = league.scores[day]
    recent = range(day - _USUAL_DAYS, day)
    usual = [game.score for name in scores for game in league.games_of(name, recent).values()]
    if len(usual) >= _FEWEST_USUAL and len(scores) > 1:
        mean, usual_mean = by_hand(fmean(scores.values())), by_hand(fmean(usual))
        gap = f"{abs(mean - usual_mean)} {'more' if mean > usual_mean else 'fewer'} than"
        compared = "the same as" if mean == usual_mean else gap
        yield Award("📊", "We took", f"{mean} guesses, {compared} our usual {usual_mean}")


def period_places(lines: Iterable[Standing], *, is_golf: bool) -> list[Place]:
    places = []
    for line in lines:
        lead, *rest = line.phrases(is_golf=is_golf)
        places.append(Place(line.rank, line.player, lead, ", ".join(rest)))
    return places


def period_awards(league: League, lines: list[Standing], span: Span, golf: Golf | None) -> Iterator[Award]:
    """They go only to those with a place, and so not to somebody's one good day."""
    if not (placed := {line.player: line for line in lines if line.rank}):
        return
    before = span.previous(league.calendar)
    if before and league.has_contest(before) and league.has_contest(span):
        yield from _movers(ranked(league, before.days, golf), lines)
    yield from _for_play(league, [line for line in placed.values() if not line.has_rare_luck], span.days)
    won, names = _best({name: line.days_won for name, line in placed.items()})
    if won:
        yield Award("🏆", "Most days won", f"{names}, with {won:,.0f}")
    streak, names = _best({name: line.best_streak for name, line in placed.items()})
    if streak >= _SHORTEST_STREAK:
        yield Award("🔥", "Longest streak", f"{names}, with {streak:,.0f} days")
    if rare := [line.player for line in lines if line.has_rare_luck]:
        yield Award("🌈", "Amazing", rare_luck_in_words(rare))


def _movers(before: list[Standing], now: list[Standing]) -> Iterator[Award]:
    ranks = {line.player: line.rank for line in before if line.rank}
    climbs = {line.player: ranks.get(line.player, 0) - line.rank for line in now if line.rank}
    if movers := _leaders({name: places for name, places in climbs.items() if places > 0}):
        told = (f"{name} up {counted(climbs[name], 'place')}" for name in movers)
        yield Award("📈", "Movers", ", ".join(told))
