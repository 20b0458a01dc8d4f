"""The year in review: its champions, its race, its moments and its players."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, combinations, islice
from math import ceil
from statistics import fmean, median
from typing import Any, NamedTuple

from harvest.errors import Note
from harvest.share import MAX_ROWS, WIN, Rows
from harvest.tabular import counted
from reverse_wordle.engine.learning.profiles import habits_of
from reverse_wordle.people.league import League
from reverse_wordle.people.news import Award, Telling
from reverse_wordle.people.periods import Span, short_date
from reverse_wordle.people.ranking import PAR, Golf, Standing, duel
from reverse_wordle.people.standings import Champion, champions
from reverse_wordle.report.crude import masked
from reverse_wordle.report.display import by_hand, together

MOST_CARDS = 20
_LEAST_COMEBACK = 3  # guesses
_FEWEST_DUELS = 10  # days, on which two rivals both played
_HABIT_ROWS = 2  # many players have a usual first and second word
_CLOSE = 0.2  # of those days, by which one of two close rivals may lead
_MOST_ACES = 6  # that are told one by one


class Moment(NamedTuple):
    """One game, with its words."""

    award: Award
    rows: Rows
    words: tuple[str, ...]  # one for each row, and empty for a row whose word is not told
    is_guess: bool  # the day's word is ours, and not a recorded answer
    is_typed: bool = False  # the player told us the words

    @property
    def shows_guesses(self) -> bool:
        has_own = any(word for word, row in zip(self.words, self.rows, strict=False) if row != WIN)
        return not self.is_typed and (has_own or (self.is_guess and any(self.words)))

    def in_text(self) -> Award:
        if not any(self.words[:-1]):
            return self.award
        words = ", ".join(word.upper() or "…" for word in self.words)
        return self.award._replace(
            text=f"{self.award.text}. {'Our guess at the words' if self.shows_guesses else 'Words'}: {words}"
        )


class GuessedWord(NamedTuple):
    """A day's word that the review names, although it is only our guess."""

    day: int
    date: str
    word: str


class PlayerCard(NamedTuple):
    player: str
    rank: int | None
    games: int
    mean: float
    counts: list[int]  # of each score, with lost games last
    openers: list[str]
    style: str


@dataclass(frozen=True)
class Year:
    name: str
    summary: str
    champion: Award | None
    months: list[Champion]  # in order
    race: dict[str, list[float]]  # each player's lead over the rest, in guesses, after each of its days
    # The figure that decides each place, after each of those days and with better as higher, and at the end.
    courses: dict[str, tuple[list[float | None], str]]
    is_golf: bool
    month_starts: dict[int, str]  # by their places in those lists
    highlights: list[Award]
    moments: list[Moment]
    cards: list[PlayerCard]
    without_cards: list[str]
    guessed: list[GuessedWord]

    def as_json(self) -> dict[str, Any]:
        moments = [
            {"title": award.title, "text": award.text, "rows": rows, "words": words}
            | {"is_guess": is_guess, "is_typed": is_typed}
            for award, rows, words, is_guess, is_typed in self.moments
        ]
        months, cards = [each.as_json() for each in self.months], [each._asdict() for each in self.cards]
        told = {"name": self.name, "months": months, "race": self.race, "moments": moments, "cards": cards}
        return told | {"guessed": [each._asdict() for each in self.guessed]}

    def notes(self) -> list[Note]:
        words = together([f"{each.word.upper()} on {each.date} (day {each.day:,})" for each in self.guessed])
        text = f"Check before you post, as we only guessed {words}."
        return [Note(text, "guessed words", day=self.guessed[0].day)] if self.guessed else []

    def awards(self) -> list[Award]:
        """All that can be told in a chat's text."""
        won = Counter(name for month in self.months for name in month.players)
        months = [
            Award("📅", "Months won", ", ".join(f"{name} {count}" for name, count in won.most_common()))
        ]
        moments = map(Moment.in_text, self.moments)
        return [*filter(None, [self.champion]), *(months if won else []), *self.highlights, *moments]


def year_of(
    league: League,
    span: Span,
    golf: Golf | None,
    lines: list[Standing],
    names: dict[str, str],
    telling: Telling,
) -> Year:
    """`names` are the players' own, by those that the league shows."""
    calendar, days = league.group.reading.game.calendar, span.days
    placed = [line for line in lines if line.rank]
    days = range(league.played_in(days)[0], league.played_in(days)[-1] + 1)
    teller = _Teller(league, days, names, telling)
    race = {line.player: teller.race(line.player) for line in placed}
    lead = "Golf" if golf else "Vs others"
    carded = [line for line in lines[:MOST_CARDS] if line.rank or line.games >= _FEWEST_DUELS]
    games = sum(line.games for line in lines)
    winners = together([line.player for line in placed if line.rank == 1 and league.has_contest(span)])
    dates = ((at, calendar.date_of(day)) for at, day in enumerate(days))
    return Year(
        name=span.name(calendar),
        summary=f"{counted(games, 'game')} on {counted(len(teller.scores), 'day')}",
        champion=Award("👑", "Champion" if league.is_final(span) else "Champion so far", winners)
        if winners
        else None,
        months=champions(league, span._replace(kind="month"), calendar, golf, days.start)[::-1],
        race=race,
        courses={line.player: (teller.course(line.player, golf), line.cells()[lead]) for line in placed},
        is_golf=golf is not None,
        month_starts={at: short_date(date)[2:] for at, date in dates if date and date.day == 1},
        highlights=[*teller.aces(), *teller.hardest(), *teller.comeback(race), *teller.rivals(list(race))],
        moments=list(teller.moments([line.player for line in lines if not line.has_rare_luck])),
        cards=list(map(teller.card, carded)),
        without_cards=[line.player for line in lines if line not in carded],
        guessed=sorted(teller.guessed),
    )


class _Teller:
    def __init__(self, league: League, days: range, names: dict[str, str], telling: Telling) -> None:
        self.league, self.days, self.names, self.telling = league, days, names, telling
        self.guessed: set[GuessedWord] = set()  # among those that it has named so far
        self.scores = {day: scores for day, scores in league.scores.items() if day in days}
        self.game = league.group.reading.game

    def when(self, day: int) -> str:
        date = self.game.calendar.date_of(day)
        return short_date(date) if date else f"day {day:,}"

    def word(self, day: int) -> str | None:
        return self.league.word_of(day) if self.telling.names_word(self.league, day) else None

    def on(self, day: int) -> str:
        if not (word := self.word(day)):
            return self.when(day)
        if day in self.league.answers:
            return f"{word.upper()} on {self.when(day)}"
        self.guessed.add(GuessedWord(day, self.when(day), word))
        return f"probably {word.upper()} on {self.when(day)}"

    def race(self, name: str) -> list[float]:
        def gain(scores: dict[str, int]) -> float:
            others = [score for who, score in scores.items() if who != name]
            return fmean(others) - scores[name] if others and name in scores else 0.0

        return [round(lead, 2) for lead in accumulate(gain(self.scores.get(day, {})) for day in self.days)]

    def course(self, name: str, golf: Golf | None) -> list[float | None]:
        """Under par so far, or else the guesses a game fewer than the others. None before the first game."""
        total, count, course = 0.0, 0, list[float | None]()
        joined = min(self.league.games[name])
        for day in self.days:
            scores = self.scores.get(day, {})
            others = [score for who, score in scores.items() if who != name]
            if golf and name in scores:
                total, count = total + PAR - (scores[name] if scores[name] <= MAX_ROWS else golf.lost), 1
            elif golf and others and joined < day < self.league.open_from:
                total, count = total + PAR - golf.missed, 1
            elif others and name in scores:
                total, count = total + fmean(others) - scores[name], count + 1
            course.append(total / count if count else None)
        return course

    def aces(self) -> Iterator[Award]:
        aces = [(name, day) for day, scores in self.scores.items() for name in scores if scores[name] == 1]
        counts = (f"{name} {count}" for name, count in Counter(name for name, _ in aces).most_common())
        told = (f"{name} ({self.on(day)})" for name, day in aces) if len(aces) <= _MOST_ACES else counts
        if aces:
            yield Award("⛳", "Holes in one", ", ".join(told))

    def hardest(self) -> Iterator[Award]:
        """Of the days on which the usual number played, since one player's bad day says little."""
        usual = median(map(len, self.scores.values()))
        means = {day: fmean(scores.values()) for day, scores in self.scores.items() if len(scores) >= usual}
        highest = by_hand(max(means.values()))
        tied = [day for day in means if by_hand(means[day]) == highest]
        tied.sort(key=lambda day: not self.word(day))
        has_word = self.word(tied[0])
        # A bare date after another day's word would read as a second day of that word.
        told = [
            f"the word of {self.when(day)}" if has_word and not self.word(day) else self.on(day)
            for day in tied[:3]
        ]
        named = together([*told, *([f"{len(tied) - 3} more"] if tied[3:] else [])])
        title = "Hardest word" if has_word else "Hardest day"
        text = f"{named}, with a mean of {highest} guesses"
        if any(by_hand(fmean(self.scores[day].values())) >= highest for day in self.scores.keys() - means):
            text += f". Days with fewer than {ceil(usual)} players don't count"
        yield Award("🧱", title, text)

    def comeback(self, race: dict[str, list[float]]) -> Iterator[Award]:
        """The greatest deficit in the race that was made up."""
        climbs = {}
        for name, leads in race.items():
            lows = accumulate(zip(leads, self.days, strict=True), min)
            ends = zip(leads, self.days, lows, strict=True)
            found = [(round(min(lead, 0) - low), start, end) for lead, end, (low, start) in ends if low < 0]
            climbs[name] = max(found, key=lambda climb: climb[0], default=(0, 0, 0))
        most = max((gain for gain, _, _ in climbs.values()), default=0)
        told = [
            f"{name} won back {gain:,} guesses from {self.when(start)} to {self.when(end)}"
            for name, (gain, start, end) in climbs.items()
            if gain == most >= _LEAST_COMEBACK
        ]
        if told:
            yield Award("🚀", "Best comeback", "; ".join(told))

    def rivals(self, names: list[str]) -> Iterator[Award]:
        duels = {pair: duel(self.league, self.days, *pair) for pair in combinations(names[:MOST_CARDS], 2)}
        gaps = {
            pair: abs(won - lost) / sum(duels[pair])
            for pair, (won, lost, _) in duels.items()
            if sum(duels[pair]) >= _FEWEST_DUELS and abs(won - lost) <= _CLOSE * sum(duels[pair])
        }
        told = [
            f"{one} won {counted(won, 'day')} and {other} {lost:,}, with {counted(drawn, 'draw')}"
            for (one, other), (won, lost, drawn) in duels.items()
            if gaps and gaps.get((one, other)) == min(gaps.values())
        ]
        if told:
            yield Award("🤝", "Closest rivals", "; ".join(told[:3]))

    def moments(self, names: list[str]) -> Iterator[Moment]:
        """A hole in one has its own award, and a game of an unknown word has no likely words."""
        lucks = {
            (name, day): game.luck
            for name in names
            for day, game in self.league.games[name].items()
            if day in self.days and game.luck is not None and game.score > 1 and self.league.word_of(day)
        }
        for emoji, title, sign, verb in [
            ("🍀", "Luckiest game", 1, "saved"),
            ("☔", "Unluckiest game", -1, "cost"),
        ]:
            signed = {game: sign * luck for game, luck in lucks.items() if sign * luck > 0}
            if signed:
                name, day = max(signed, key=signed.__getitem__)
                text = f"{name}, {self.on(day)}. Luck {verb} them {signed[name, day]:.1f} guesses"
                if sign > 0 and any(1 in scores.values() for scores in self.scores.values()):
                    text += ". Holes in one don't count here"
                yield self._moment(Award(emoji, title, text), name, day)

    def _moment(self, award: Award, name: str, day: int) -> Moment:
        beliefs, game = self.league.beliefs_on(day), self.league.games[name][day]
        if not self.word(day) or not beliefs or beliefs.answer_on(day) is None:
            return Moment(award, game.rows, (), day not in self.league.answers)
        of_day = self.league.group.day(day)
        place = [each.player for each in of_day.shares].index(self.names[name])
        replay = next(islice(of_day.boards(beliefs.answer_on(day)), place, None)).masked()
        words = [row[0].word for row in replay.rows] if replay.games else []
        for at, row in enumerate(game.rows[: min(_HABIT_ROWS, len(words))]):
            if row != WIN and not self.telling.openers:
                words[at] = ""
        return Moment(award, game.rows, tuple(words), day not in self.league.answers, replay.is_typed)

    def card(self, line: Standing) -> PlayerCard:
        games = [game for day, game in self.league.games[line.player].items() if day in self.days]
        counts, name = Counter(game.score for game in games), self.names[line.player]
        beliefs = self.league.beliefs_about(name)
        habits = habits_of(beliefs, name, self.days[-1]) if beliefs and self.telling.openers else {}
        openers = [word for word in [habits.get("opener"), *habits.get("other_openers", [])] if word]
        score = max(sorted(counts), key=counts.__getitem__)
        traits = [
            "They play in hard mode." if 2 * sum(game.hard for game in games) > len(games) else "",
            "They seem to open with yesterday's word." if habits.get("opens_with_yesterdays") else "",
            f"They seem to like {masked(word, self.game.code).upper()} second."
            if (word := habits.get("second_word"))
            else "",
            "They never lost a game." if line.wins == line.games else "",
            f"They most often take {score} {'guess' if score == 1 else 'guesses'}."
            if score <= MAX_ROWS
            else "",
            f"Their best streak is {counted(line.best_streak, 'day')}." if line.best_streak else "",
        ]
        return PlayerCard(
            line.player,
            line.rank,
            line.games,
            line.mean,
            [counts[score] for score in range(1, MAX_ROWS + 2)],
            [masked(word, self.game.code) for word in openers[:2]],
            " ".join([*filter(None, traits)][:3]),
        )
