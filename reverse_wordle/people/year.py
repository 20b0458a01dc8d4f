"""The year in review: its champions, its race, its moments and its players."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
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
from reverse_wordle.people.news import SIDES_OF_LUCK, Award, Telling
from reverse_wordle.people.periods import Span, short_date, short_month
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
        label = "Our guess at the words" if self.shows_guesses else "Words"
        return self.award._replace(text=f"{self.award.text}. {label}: {words}")


class GuessedWord(NamedTuple):
    """A day's word that the review names, although it is only our guess."""

    day: int
    date: str
    word: str


class Course(NamedTuple):
    """How the figure that decides a player's place went through the year."""

    by_day: list[float | None]  # with better as higher, and None before their first game
    final: str  # as the table writes it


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
    courses: dict[str, Course]
    is_golf: bool
    month_starts: dict[int, str]  # the months' names, by the number of the review's days before them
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
        return {
            "name": self.name,
            "months": [each.as_json() for each in self.months],
            "race": self.race,
            "moments": moments,
            "cards": [each._asdict() for each in self.cards],
            "guessed": [each._asdict() for each in self.guessed],
        }

    def notes(self) -> list[Note]:
        words = together([f"{each.word.upper()} on {each.date} (day {each.day:,})" for each in self.guessed])
        text = f"Check before you post, as we only guessed {words}."
        return [Note(text, "guessed words", day=self.guessed[0].day)] if self.guessed else []

    def awards(self) -> list[Award]:
        """All that can be told in a chat's text."""
        awards = [self.champion] if self.champion else []
        if winners := [name for month in self.months for name in month.players]:
            awards.append(Award("📅", "Months won", _tally(winners)))
        return [*awards, *self.highlights, *map(Moment.in_text, self.moments)]


def _tally(names: Iterable[str]) -> str:
    return ", ".join(f"{name} {count}" for name, count in Counter(names).most_common())


def year_of(
    league: League,
    span: Span,
    golf: Golf | None,
    lines: list[Standing],
    names: dict[str, str],
    telling: Telling,
) -> Year:
    """`names` has each player's real name, by the plain one under which `league` knows them."""
    played = league.scores_in(span.days)
    days = range(min(played), max(played) + 1)
    teller = _Teller(league, days, names, telling)
    placed = [line for line in lines if line.rank]
    race = {line.player: teller.race(line.player) for line in placed}
    carded = [line for line in lines[:MOST_CARDS] if line.rank or line.games >= _FEWEST_DUELS]
    champion = None
    if placed and league.has_contest(span):
        winners = together([line.player for line in placed if line.rank == 1])
        champion = Award("👑", "Champion" if league.is_final(span) else "Champion so far", winners)
    dates = enumerate(map(league.calendar.date_of, days))
    return Year(
        name=span.name(league.calendar),
        summary=f"{counted(sum(line.games for line in lines), 'game')} on {counted(len(played), 'day')}",
        champion=champion,
        months=champions(league, span._replace(kind="month"), golf, days.start)[::-1],
        race=race,
        courses={line.player: teller.course(line, golf) for line in placed},
        is_golf=golf is not None,
        month_starts={at: short_month(date) for at, date in dates if date and date.day == 1},
        highlights=[*teller.aces(), teller.hardest(), *teller.comeback(race), *teller.rivals(list(race))],
        moments=list(teller.moments([line.player for line in lines if not line.has_rare_luck])),
        cards=list(map(teller.card, carded)),
        without_cards=[line.player for line in lines if line not in carded],
        guessed=sorted(teller.guessed),
    )


class _Teller:
    """Puts the year's days into words, and remembers which of the words that it named were only guessed."""

    def __init__(self, league: League, days: range, names: dict[str, str], telling: Telling) -> None:
        self.league, self.days, self.names, self.telling = league, days, names, telling
        self.guessed: set[GuessedWord] = set()
        self.scores = league.scores_in(days)

    def when(self, day: int) -> str:
        date = self.league.calendar.date_of(day)
        return short_date(date) if date else f"day {day:,}"

    def word(self, day: int) -> str | None:
        return self.league.word_of(day) if self.telling.names_word(self.league, day) else None

    def on(self, day: int) -> str:
        """Such as CRANE on 3 May, or only the date if we may not name its word."""
        if not (word := self.word(day)):
            return self.when(day)
        if day in self.league.answers:
            return f"{word.upper()} on {self.when(day)}"
        self.guessed.add(GuessedWord(day, self.when(day), word))
        return f"probably {word.upper()} on {self.when(day)}"

    def gains(self, name: str, golf: Golf | None = None) -> Iterator[float | None]:
        """The guesses that a player saved each day, against the others or par. None if it does not count."""
        joined = min(self.league.games[name])
        for day in self.days:
            scores = self.scores.get(day, {})
            others = [score for who, score in scores.items() if who != name]
            if golf and name in scores:
                yield PAR - golf.strokes(scores[name])
            elif golf and others and joined < day < self.league.open_from:
                yield PAR - golf.missed
            else:
                yield fmean(others) - scores[name] if others and name in scores else None

    def race(self, name: str) -> list[float]:
        return [round(lead, 2) for lead in accumulate(gain or 0.0 for gain in self.gains(name))]

    def course(self, line: Standing, golf: Golf | None) -> Course:
        """In golf the sum of their gains so far, and otherwise the mean."""
        so_far: list[float] = []
        by_day: list[float | None] = []
        figure: Callable[[list[float]], float] = sum if golf else fmean
        for gain in self.gains(line.player, golf):
            if gain is not None:
                so_far.append(gain)
            by_day.append(figure(so_far) if so_far else None)
        return Course(by_day, line.cells()["Golf" if golf else "Vs others"])

    def aces(self) -> Iterator[Award]:
        aces = [(name, day) for day, scores in self.scores.items() for name in scores if scores[name] == 1]
        if len(aces) > _MOST_ACES:
            yield Award("⛳", "Holes in one", _tally(name for name, _ in aces))
        elif aces:
            yield Award("⛳", "Holes in one", ", ".join(f"{name} ({self.on(day)})" for name, day in aces))

    def hardest(self) -> Award:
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
        if len(tied) > len(told):
            told.append(f"{len(tied) - len(told)} more")
        text = f"{together(told)}, with a mean of {highest} guesses"
        if any(by_hand(fmean(self.scores[day].values())) >= highest for day in self.scores.keys() - means):
            text += f". Days with fewer than {ceil(usual)} players don't count"
        return Award("🧱", "Hardest word" if has_word else "Hardest day", text)

    def comeback(self, race: dict[str, list[float]]) -> Iterator[Award]:
        """The greatest deficit in the race that was made up."""
        climbs = {}
        for name, leads in race.items():
            lows = accumulate(zip(leads, self.days, strict=True), min)  # the lowest lead so far, and its day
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
        told = defaultdict[float, list[str]](list)  # by the lead, as a fraction of the pair's days
        for one, other in combinations(names[:MOST_CARDS], 2):
            won, lost, drawn = duel(self.league, self.days, one, other)
            days = won + lost + drawn
            if days >= _FEWEST_DUELS and abs(won - lost) <= _CLOSE * days:
                text = f"{one} won {counted(won, 'day')} and {other} {lost:,}, with {counted(drawn, 'draw')}"
                told[abs(won - lost) / days].append(text)
        if told:
            yield Award("🤝", "Closest rivals", "; ".join(told[min(told)][:3]))

    def moments(self, names: list[str]) -> Iterator[Moment]:
        """A hole in one has its own award, and the luck of a day whose word we doubt is only a guess."""
        lucks = {
            (name, day): game.luck
            for name in names
            for day, game in self.league.games_of(name, self.days).items()
            if game.luck is not None and game.score > 1 and not game.is_unsure
        }
        for emoji, title, sign, verb in SIDES_OF_LUCK:
            signed = {game: sign * luck for game, luck in lucks.items() if sign * luck > 0}
            if signed:
                name, day = max(signed, key=signed.__getitem__)
                text = f"{name}, {self.on(day)}. Luck {verb} them {signed[name, day]:.1f} guesses"
                if sign > 0 and any(1 in scores.values() for scores in self.scores.values()):
                    text += ". Holes in one don't count here"
                yield self._moment(Award(emoji, f"{title} game", text), name, day)

    def _moment(self, award: Award, name: str, day: int) -> Moment:
        rows = self.league.games[name][day].rows
        answer = self.league.answer_on(day)
        is_guess = day not in self.league.answers
        if not self.word(day) or answer is None:
            return Moment(award, rows, (), is_guess)
        of_day = self.league.group.day(day)
        place = [each.player for each in of_day.shares].index(self.names[name])
        replay = next(islice(of_day.boards(answer), place, None)).masked()
        words = [row[0].word for row in replay.rows] if replay.games else []
        for at, row in enumerate(rows[: min(_HABIT_ROWS, len(words))]):
            if row != WIN and not self.telling.openers:
                words[at] = ""
        return Moment(award, rows, tuple(words), is_guess, replay.is_typed)

    def card(self, line: Standing) -> PlayerCard:
        games = self.league.games_of(line.player, self.days).values()
        scores = Counter(game.score for game in games)
        counts = [scores[score] for score in range(1, MAX_ROWS + 2)]
        usual = 1 + counts.index(max(counts))
        name = self.names[line.player]
        beliefs = self.league.beliefs_about(name)
        habits = habits_of(beliefs, name, self.days[-1]) if beliefs and self.telling.openers else {}
        code = self.league.game.code
        first_words = [habits.get("opener"), *habits.get("other_openers", [])]
        openers = [masked(word, code) for word in first_words if word]
        traits = []
        if 2 * sum(game.hard for game in games) > len(games):
            traits.append("They play in hard mode.")
        if habits.get("opens_with_yesterdays"):
            traits.append("They seem to open with yesterday's word.")
        if second := habits.get("second_word"):
            traits.append(f"They seem to like {masked(second, code).upper()} second.")
        if line.wins == line.games:
            traits.append("They never lost a game.")
        if usual <= MAX_ROWS:
            traits.append(f"They most often take {usual} {'guess' if usual == 1 else 'guesses'}.")
        if line.best_streak:
            traits.append(f"Their best streak is {counted(line.best_streak, 'day')}.")
        style = " ".join(traits[:3])
        return PlayerCard(line.player, line.rank, line.games, line.mean, counts, openers[:2], style)
