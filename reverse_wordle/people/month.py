"""A player's month: where their guesses go, beside their friends, and the habit most worth changing."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple

import numpy as np

from harvest.days import Day
from harvest.errors import InputError, Note, excerpt
from harvest.games import GameName
from harvest.share import Share, squares
from harvest.tabular import Table, Tabular, counted
from reverse_wordle.engine.inference.boards import Boards, rating_of
from reverse_wordle.engine.kernels.arrays import Floats
from reverse_wordle.engine.learning.profiles import habits_of
from reverse_wordle.engine.model.luck import puzzles_of
from reverse_wordle.groups.knowledge import options_of
from reverse_wordle.groups.opening import open_group
from reverse_wordle.groups.sources import Source
from reverse_wordle.people.league import League
from reverse_wordle.people.periods import Period
from reverse_wordle.play.coach import MONTH, Judgement, opening
from reverse_wordle.report.crude import masked
from reverse_wordle.report.display import Noted

PARTS = ("Opener", "Second guess", "Endgame")
PARTICLES = 128
_FEWEST = 10  # games, on which we would advise anything
_LEAST = 1 / MONTH  # guesses a game; a habit that costs less is not worth changing
_SURE_HABIT = 0.8
_SHOWN = 3  # games behind the advice


class Rated(NamedTuple):
    """A game, by its place among a day's boards."""

    boards: Boards
    place: int
    answer: int
    costs: Floats  # of each part


@dataclass(frozen=True)
class Example:
    """A game in which the part that we advise on cost most."""

    day: int
    rows: tuple[str, ...]
    words: tuple[str, ...] | None  # only on request
    is_guess: bool  # the words are ours, and were not typed
    cost: float
    caption: str


@dataclass(frozen=True)
class Loss:
    """The guesses that one part of the game loses against good play, in a month of 30 games."""

    part: str
    cost: float
    friends: float | None  # None if nobody else played


@dataclass(frozen=True, repr=False)
class Month(Noted, Tabular):
    """The attributes are the fields of `review --player NAME --json`."""

    player: str
    title: str
    games: int  # that we could rate
    typed: int  # of those, the ones whose words we were told
    parts: list[Loss]
    advice: str
    examples: list[Example]
    typed_notes: list[Note] = field(default_factory=list)

    def as_json(self) -> dict[str, Any]:
        return self._with_notes(asdict(self))

    def records(self) -> list[dict[str, Any]]:
        return list(map(asdict, self.parts))

    def table(self) -> Table:
        own = f"{self.player} "  # the space keeps any name apart from the other headings
        lines: list[dict[str, object]] = [
            {"Guesses lost a month": each.part, own: f"{each.cost:.1f}", "The others": each.friends}
            for each in self.parts
        ]
        return Table(self.title, lines, [self.advice, *self._example_lines(), *self.typed_notes])

    def _example_lines(self) -> Iterator[str]:
        for each in self.examples:
            yield each.caption
            for turn, row in enumerate(each.rows):
                yield f"{squares(row)} {each.words[turn].upper()}" if each.words else squares(row)


def my_month(
    player: str,
    source: Source | None = None,
    *,
    period: Period = "30d",
    day: Day | None = None,
    reveal: bool = False,
    no_spoilers: bool = False,
    group: str | None = None,
    game: GameName | None = None,
) -> Month:
    """From typed words where we have them, or else from the squares. The arguments are as for `standings`.

    With today's grid, the player's usual words would give letters away. So only `reveal` names them.
    """
    with open_group(source, group, day=day, game=game) as opened:
        league = League.of(opened, counts_late=True)
        span = league.span(period)
        name = opened.player_named(player, league.games)
        league = league.rated(span.days)
        estimator = options_of(opened).estimator
        first = opening(estimator.words, estimator.parameters, span.days[-1])
        rated = _rated_games(league, span.days, first)
        beliefs = league.beliefs_about(name)
        if not beliefs or name not in rated:
            raise InputError(
                f"We could rate no game of {excerpt(name)} in that period. That takes grids, and a sure word."
            )
    games = rated.pop(name)
    own = np.array([game.costs for game in games])
    others = np.array([game.costs for theirs in rated.values() for game in theirs])
    names_words = reveal and not no_spoilers
    habits = habits_of(beliefs, name, span.days[-1]) if names_words else {}
    part, advice = _advice(own, others, habits, first.suggestion, league.game.code)
    typed = sum((each, name) in opened.typed for each in span.days)
    how = f"{typed} with typed words" if typed else "by the squares alone"
    basis = f"From {counted(len(own), 'game')}, {how}."
    if unrated := len(league.games_of(name, span.days)) - len(own):
        basis += f" For {unrated:,} more we lack the grid, or are not sure of the word."
    return Month(
        player=name,
        title=f"{name}, {league.dates_of(span)}",
        games=len(own),
        typed=typed,
        parts=list(_losses(own, others)),
        advice=advice,
        examples=[] if part is None else _examples(league, games, part, names_words=names_words),
        typed_notes=[Note(basis), *opened.notes],
    )


def _losses(own: Floats, others: Floats) -> Iterator[Loss]:
    for at, part in enumerate(PARTS):
        cost = round(MONTH * float(own.mean(axis=0)[at]), 1) + 0.0  # adding 0 takes the sign off a zero
        yield Loss(part, cost, round(MONTH * float(others.mean(axis=0)[at]), 1) if len(others) else None)


def _rated_games(league: League, days: range, first: Judgement) -> dict[str, list[Rated]]:
    """By player. Habits are those known at the period's end."""
    rated: dict[str, list[Rated]] = {}
    best = first.value(first.suggestion)
    typed = league.group.typed
    for day in league.scores_in(days):
        beliefs = league.beliefs_on(day)
        answer = league.answer_on(day)
        if not beliefs or answer is None:
            continue
        games = league.games_on(day)
        shares = [Share(day, each.rows, each.hard, name) for name, each in games.items() if each.rows]
        boards = Boards(beliefs.known_day(day, shares), typed)
        # Nobody is marked down for forgetting past answers, so these weights leave them out.
        (puzzle,) = puzzles_of(first.state.words, first.state.chances, [answer])
        for place, share in enumerate(boards.known.shares):
            name = share.player or ""
            if rating := rating_of(boards.known, place, puzzle, typed.get((day, name)), PARTICLES):
                costs = np.subtract(rating.costs(), [best, 0, 0])
                rated.setdefault(name, []).append(Rated(boards, place, answer, costs))
    return rated


def _examples(league: League, games: list[Rated], part: int, *, names_words: bool) -> list[Example]:
    game = league.game
    examples = []
    for boards, place, answer, costs in sorted(games, key=lambda each: -each.costs[part])[:_SHOWN]:
        share = boards.known.shares[place]
        day = share.day or 0
        board = boards.board(place, answer)
        cost = float(costs[part])
        # A board's last word is its day's answer.
        shown = board.words if names_words and league.is_over(day) else None
        caption = f"{game.date_text(day) or game.day_title(day)}: the {PARTS[part].lower()} "
        caption += f"{'cost' if board.is_typed else 'probably cost'} {cost:.1f} guesses."
        if shown and not board.is_typed:
            caption += " The words are our guesses."
        words = shown and tuple(masked(word, game.code) for word in shown)
        examples.append(Example(day, share.rows, words, not board.is_typed, round(cost, 2), caption))
    return examples


def _advice(
    own: Floats, others: Floats, habits: dict[str, Any], best: str, game: str
) -> tuple[int | None, str]:
    """The part most worth changing, if any, and what to say.

    A gap counts if it is two standard errors wide. The opener is set against the best, not against friends'.
    """
    if len(own) < _FEWEST:
        return None, f"It takes {_FEWEST} games to tell a habit from chance."
    gaps = own.mean(axis=0)
    variance = own.var(axis=0, ddof=1) / len(own)
    if len(others) >= _FEWEST:
        gaps[1:] -= others.mean(axis=0)[1:]
        variance[1:] += others.var(axis=0, ddof=1)[1:] / len(others)
    else:
        gaps[1:] = 0
    gaps[(gaps < 2 * np.sqrt(variance)) | (gaps < _LEAST)] = 0
    if not gaps.any():
        return None, "No habit stands out: the differences are small, or within chance."
    part = int(gaps.argmax())
    guesses = round(MONTH * gaps[part])
    price = f"about {guesses} {'guess' if guesses == 1 else 'guesses'} a month"
    if part == 0:
        usual = habits.get("opener") if (habits.get("opener_probability") or 0) >= _SURE_HABIT else None
        instead = f" in place of what seems to be {masked(usual, game).upper()}" if usual else ""
        return part, f"The easiest gain is the opener: {best.upper()}{instead} would save {price}."
    advice = f"Most worth changing is the {PARTS[part].lower()}, which costs {price} more than the others'."
    if part == 1 and (second := habits.get("second_word")):
        return part, f"{advice} It seems to be {masked(second, game).upper()}, whatever the first row shows."
    return part, advice
