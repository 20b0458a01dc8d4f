"""Something to post: a day's or a period's news about the players. It is kind, and spoils no live day."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from os import PathLike
from statistics import fmean
from typing import Any, NamedTuple

from harvest.days import Day
from harvest.errors import printable
from harvest.games import GameName
from harvest.pictures.avatars import is_avatar
from harvest.share import MAX_ROWS, Rows
from harvest.tabular import Table, Tabular, counted
from reverse_wordle.engine.learning.profiles import runs_of_wins
from reverse_wordle.groups.opening import OpenGroup, open_group
from reverse_wordle.groups.selection import days_in
from reverse_wordle.groups.sources import Source
from reverse_wordle.people.games import (
    Games,
    Period,
    RatedGame,
    days_of,
    rated_games,
    span_in_words,
)
from reverse_wordle.people.standings import Standing, ranked
from reverse_wordle.report.phrases import LUCKY

_MOST_NAMED, _MOST_LISTED, _LONGEST_NAME = 3, 12, 30
_SHORTEST_STREAK = 3
_LEAST_LUCK = 0.1  # guesses a game; most of a family's month lies within it
RECENT_DAYS, _REGULAR = 7, 3  # a regular played on so many of the last days
# A day is compared with its players' last days, if those hold enough games.
_USUAL_DAYS, _FEWEST_USUAL = 30, 10
_NOTABLE = 0.4  # guesses from the usual, about one standard error for a family's day


class Award(NamedTuple):
    emoji: str
    title: str
    text: str


class Place(NamedTuple):
    """A player's line in a recap."""

    rank: int
    player: str
    score: str
    remark: str
    grid: Rows = ()


@dataclass(frozen=True, repr=False)
class Recap(Tabular):
    """`text` is for the chat, and `picture` draws it. The attributes are the fields of `recap --json`."""

    title: str
    subtitle: str
    places: list[Place]
    awards: list[Award]
    notes: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        """It has no squares and no scores such as 3/6, or it would come back in the next export as games."""
        table = [
            f"{each.rank}. {each.player}: {each.score}, {each.remark}"
            for each in self.places
            if not each.grid
        ]
        news = [f"{emoji} {title}: {text}" for emoji, title, text in self.awards]
        return "\n".join([f"{self.title}, {self.subtitle}", *table, *news])

    def __str__(self) -> str:
        return self.text

    def picture(self, path: str | PathLike[str] | None = None, *, high_contrast: bool = False) -> bytes:
        """The recap as a PNG, which is also written to `path` if that is given."""
        from reverse_wordle.people.picture import png_of  # it loads Pillow

        return png_of(self.title, self.subtitle, self.places, self.awards, path, high_contrast)

    def as_json(self) -> dict[str, Any]:
        places, awards = ([each._asdict() for each in listed] for listed in (self.places, self.awards))
        return vars(self) | {"places": places, "awards": awards, "text": self.text}

    def records(self) -> list[dict[str, Any]]:
        return [each._asdict() | {"grid": " ".join(each.grid)} for each in self.places]

    def table(self) -> Table:
        title, *lines = self.text.splitlines()
        return Table(title, [], lines)


def recap(
    source: Source | None = None,
    *,
    day: Day | None = None,
    period: Period | None = None,
    no_spoilers: bool = False,
    group: str | None = None,
    game: GameName | None = None,
) -> Recap:
    """The news of a day, by default today or the latest, or of a `period` as for `standings`.

    A day's word is named only once the day is over in every time zone, and never with `no_spoilers`.
    """
    with open_group(source, group, day=day, game=game) as opened:
        opened.reading.require_shares()
        made = _of_day(opened, no_spoilers) if period is None else _of_period(opened, period)
    subtitle = f"{made.subtitle}, simulated" if opened.reading.is_simulated else made.subtitle
    return Recap(made.title, subtitle, made.places[:_MOST_LISTED], made.awards, opened.notes + made.notes)


def _of_day(group: OpenGroup, no_spoilers: bool) -> Recap:
    game, every, day = group.reading.game, days_in(group.reading.shares), group.last_day
    rated, learnt = rated_games(group, range(day, day + 1))
    games = _under_plain_names(rated)
    today = dict(
        sorted(((name, of[day]) for name, of in games.items() if day in of), key=lambda each: each[1].score)
    )
    is_over, awards = game.calendar.is_over(day, max(every)), list(_day_awards(today))
    runs = {
        name: runs_of_wins({each: played.score for each, played in games[name].items()})[day]
        for name in today
    }
    if streaks := sorted(
        (name for name in runs if runs[name] >= _SHORTEST_STREAK), key=lambda name: -runs[name]
    ):
        awards.append(
            Award(
                "🔥", "Streaks", ", ".join(f"{name} ({runs[name]:,} days)" for name in streaks[:_MOST_NAMED])
            )
        )
    if absent := [name for name in regulars(games, day) if day not in games[name]]:
        awards.append(Award("⏳", "We missed" if is_over else "Yet to play", _together(absent)))
    awards += _comparison(games, today, day)
    answer = learnt.beliefs.answer_on(day)
    if is_over and answer is not None and not no_spoilers:
        title = "The word" if day in group.days.answers else "The word, we think"
        awards.append(Award("🔤", title, group.options.words.words[answer].upper()))
    if any(each.is_unsure for each in today.values()):
        awards.append(Award("🤔", "Mind you", "we are not sure of the word, so the luck is rough"))
    places = [
        Place(
            1 + sum(other.score < each.score for other in today.values()),
            name,
            *_in_words(each),
            each.share.rows,
        )
        for name, each in today.items()
    ]
    date = game.calendar.date_of(day)
    return Recap(
        f"{game.title} {day:,}",
        f"{date:%A} {date.day} {date:%B %Y}" if date else "the day's news",
        places,
        awards,
        learnt.notes,
    )


def regulars(days: Mapping[str, Collection[int]], day: int) -> list[str]:
    """Those whom we expect on a day, given the days that each player has played."""
    recent = range(day - RECENT_DAYS, day)
    return [name for name, played in days.items() if sum(each in played for each in recent) >= _REGULAR]


def _in_words(game: RatedGame) -> tuple[str, str]:
    score = f"in {game.score}" if game.score <= MAX_ROWS else "so close"
    if game.luck is None:
        return score, ""
    luck = "" if abs(round(game.luck, 1)) < LUCKY else ", so lucky" if game.luck > 0 else ", so unlucky"
    return score, f"expected {game.expected:.1f}{luck}"


def _day_awards(today: dict[str, RatedGame]) -> Iterator[Award]:
    best = min(game.score for game in today.values())
    winners = _together([name for name, game in today.items() if game.score == best])
    if best > MAX_ROWS:
        yield Award("🧩", "Winner", "the word, this time")
    else:
        yield Award("🏆", "Winner" if len(today) > 1 else "First in", f"{winners}, in {best}")
    lucks = {name: game.luck for name, game in today.items() if game.luck is not None}
    if len(lucks) > 1:
        usual, names = _best(lucks, lambda name: today[name].score + lucks[name])
        yield Award("🎯", "Best played", f"{names}, whose choices usually take {usual:.1f}")
    if lucks and (most := _best(lucks, lambda name: -lucks[name]))[0] <= -LUCKY:
        yield Award("🍀", "Luckiest", f"{most[1]}, whom the colours saved {-most[0]:.1f} guesses")
    if lucks and (least := _best(lucks, lucks.__getitem__))[0] <= -LUCKY:
        yield Award("☔", "Unluckiest", f"{least[1]}, whom the colours cost {-least[0]:.1f} guesses")


def _comparison(games: Games, today: dict[str, RatedGame], day: int) -> Iterator[Award]:
    usual = [
        game.score for name in today for each, game in games[name].items() if 0 < day - each <= _USUAL_DAYS
    ]
    if len(usual) >= _FEWEST_USUAL and len(today) > 1:
        mean = fmean(game.score for game in today.values())
        gap = mean - fmean(usual)
        kind = "A hard day" if gap > _NOTABLE else "An easy day" if gap < -_NOTABLE else "A usual day"
        yield Award("📊", kind, f"{mean:.1f} guesses, against our usual {fmean(usual):.1f}")


def _of_period(group: OpenGroup, period: Period) -> Recap:
    days, game = days_of(period, group), group.reading.game
    rated, learnt = rated_games(group, days)
    games = _under_plain_names(rated)
    lines, before = ranked(games, days), ranked(games, range(days.start - len(days), days.start))
    places = [
        Place(each.rank, each.player, mean, ", ".join(rest))
        for each in lines
        for mean, *rest in [each.phrases(with_luck=False)]
    ]
    name = {"week": "Our week", "month": "Our month", "year": "Our year", "all": "All our days"}
    title = f"{name.get(str(period).strip().lower(), 'Our days')} of {game.title}"
    return Recap(title, span_in_words(days, game), places, list(_period_awards(lines, before)), learnt.notes)


def _period_awards(lines: list[Standing], before: list[Standing]) -> Iterator[Award]:
    # An award should not go to somebody's one good day.
    most = max(line.games for line in lines)
    regulars = {line.player: line for line in lines if 2 * line.games >= most}
    ranks = {line.player: line.rank for line in before}
    if climbs := [
        (ranks[name] - line.rank, name) for name, line in regulars.items() if ranks.get(name, 0) > line.rank
    ]:
        movers = (
            f"{name} up {counted(places, 'place')}"
            for places, name in sorted(climbs, reverse=True)[:_MOST_NAMED]
        )
        yield Award("📈", "Movers", ", ".join(movers))
    rated = {name: line for name, line in regulars.items() if line.rated}
    if len(rated) > 1:
        usual, names = _best(rated, lambda name: rated[name].expected or 0)
        yield Award("🎯", "Best played", f"{names}, whose choices usually take {usual:.1f}")
        for emoji, title, sign, verb in [("🍀", "Luckiest", -1, "saved"), ("☔", "Unluckiest", 1, "cost")]:
            value, names = _best(rated, lambda name, sign=sign: sign * (rated[name].luck or 0))  # type: ignore[misc]
            if value < -_LEAST_LUCK:
                yield Award(emoji, title, f"{names}, whom the colours {verb} {-value:.1f} a game")
    won, names = _best(regulars, lambda name: -regulars[name].days_won)
    if won:
        yield Award("🏆", "Most days won", f"{names}, with {-won:.0f}")
    streak, names = _best(regulars, lambda name: -regulars[name].best_streak)
    if -streak >= _SHORTEST_STREAK:
        yield Award("🔥", "Longest streak", f"{names}, with {-streak:.0f} days")
    if lines[0].is_close:
        yield Award("🤏", "Too close to call", f"{lines[0].player} and {lines[1].player}")


def _best(names: Sequence[str] | dict[str, Any], value: Callable[[str], float]) -> tuple[float, str]:
    """The least value to one decimal, and all who have it."""
    values = {name: round(value(name), 1) for name in names}
    least = min(values.values())
    return least, _together([name for name in values if values[name] == least])


def _together(names: list[str]) -> str:
    *first, last = (
        names if len(names) <= _MOST_NAMED + 1 else [*names[:_MOST_NAMED], f"{len(names) - _MOST_NAMED} more"]
    )
    return f"{', '.join(first)} and {last}" if first else last


def _under_plain_names(games: Games) -> Games:
    """Names on one line and of a modest length. A player who is known only by a picture gets a number."""
    plain: Games = {}
    for name, played in games.items():
        shown = "Unnamed" if is_avatar(name) else printable(name)
        shown = shown if len(shown) <= _LONGEST_NAME else f"{shown[: _LONGEST_NAME - 1]}…"
        plain[f"{shown} {len(plain) + 1}" if shown in plain or is_avatar(name) else shown] = played
    return plain
