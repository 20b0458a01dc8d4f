"""What the library returns, other than verdicts."""

from dataclasses import InitVar, asdict, dataclass, field, replace
from typing import TYPE_CHECKING, Any, Protocol

from harvest.errors import Note
from harvest.share import Rows, Share, squares
from harvest.tabular import Table, Tabular, counted
from reverse_wordle.report.crude import masked
from reverse_wordle.report.display import Listed, Noted, by_hand, percent, signed
from reverse_wordle.report.story import Candidate, masked_words
from reverse_wordle.report.verdict import Step, candidate_line


@dataclass(frozen=True)
class LikelyGame:
    """The words of a whole game, and the probability that these were typed."""

    words: tuple[str, ...]
    probability: float


@dataclass(frozen=True, kw_only=True, repr=False)
class Replay(Listed):
    """The words that a player likely typed. The attributes are the fields of `replay --json`."""

    day: int | None
    game: str = "en"
    header: str  # as the game writes it
    player: str | None
    name: str = ""  # of the grid: its player, or else its number in the day
    grid: Rows
    hard: bool
    answer: str
    answer_probability: float | None  # None if the answer was given
    rows: list[list[Candidate]]  # each row's likely words; none for a row that no word gives
    games: list[LikelyGame]
    moves: list[str]  # each row's likeliest kind of move; none if the model cannot play the grid
    words_left: list[int]  # about how many words fit the clues after each row; none likewise
    date: str | None = None
    luck: float | None = None  # guesses that the colours saved; None if we cannot explain the grid
    expected: float | None = None  # the score plus the luck
    luck_error: float | None = None  # the standard deviation of both, for not knowing the words
    is_typed: bool = False  # the words are those that the player told us

    @property
    def share(self) -> Share:
        return Share(self.day, self.grid, self.hard, self.player)

    def as_json(self, *, hidden: bool = False) -> dict[str, Any]:
        """With `hidden`, every word is null: even the wrong ones give the answer away."""
        fields = asdict(self)
        if hidden:
            fields["answer"] = None
            fields["rows"] = [[each | {"word": None} for each in row] for row in fields["rows"]]
            fields["games"] = [game | {"words": None} for game in fields["games"]]
        return fields

    def masked(self) -> "Replay":
        """With stars in crude words, other than the answer."""
        rows = [[each.masked(self.game, self.answer) for each in row] for row in self.rows]
        games = [
            replace(each, words=masked_words(each.words, self.game, self.answer) or ()) for each in self.games
        ]
        return replace(self, rows=rows, games=games)

    def _line(self) -> dict[str, object]:
        game = " → ".join(row[0].word if row else "?" for row in self.masked().rows)
        usual = None if self.expected is None else f"{self.expected:.1f}"
        whose = {"Day": self.day, "Player": self.name, "Our guess at the words": game}
        return {**whose, "Luck": signed(self.luck), "Expected": usual}

    def _record(self) -> dict[str, Any]:
        words = " ".join(row[0].word for row in self.rows) if self.games else None
        return super()._record() | {"score": self.share.score, "rows": " ".join(self.grid), "words": words}

    def table(self) -> Table:
        lines: list[dict[str, object]] = [
            {
                "Our guesses": ", ".join(f"{each.word} {percent(each.probability)}" for each in likely),
                "Row": squares(row),
            }
            for row, likely in zip(self.grid, self.masked().rows, strict=True)
        ]
        return Table(f"{self.name}: {self.header}, if the answer is {self.answer}", lines)


@dataclass(frozen=True, kw_only=True, repr=False)
class Profile(Listed):
    """A player's record and habits. The attributes are the fields of `players --json`."""

    player: str
    game: str = "en"
    opener: str | None
    opener_probability: float | None
    other_openers: list[str]  # that they come back to
    opens_with_yesterdays: bool
    second_word: str | None  # that they play whatever the first row
    own_words: list[str]  # that they type most in later turns
    skill: float  # how many times as often as most players they hit the answer, from the same clues
    games: int
    mean: float  # a lost game counts as 7
    distribution: dict[str, int]
    streak: int  # days in a row won, up to the last day or the one before
    best_streak: int

    def as_json(self, *, hidden: bool = False) -> dict[str, Any]:
        """With `hidden`, no word: with its row, it gives letters away."""
        without_words = replace(self, opener=None, other_openers=[], second_word=None, own_words=[])
        return asdict(without_words if hidden else self)

    def masked(self) -> "Profile":
        """With stars in crude words."""
        return replace(
            self,
            opener=self.opener and masked(self.opener, self.game),
            other_openers=[masked(word, self.game) for word in self.other_openers],
            second_word=self.second_word and masked(self.second_word, self.game),
            own_words=[masked(word, self.game) for word in self.own_words],
        )

    def openers(self, *, hidden: bool = False) -> str:
        words = ["·····" if hidden else word for word in [self.opener, *self.other_openers] if word]
        return ", ".join(["yesterday's answer", *words] if self.opens_with_yesterdays else words) or "unclear"

    def _line(self) -> dict[str, object]:
        shown = self.masked()
        record = {"Player": self.player, "Games": self.games, "Average": by_hand(self.mean, 2)}
        return record | {
            "Streak": self.streak,
            "Opens with": shown.openers(),
            "Then plays": shown.second_word,
        }


@dataclass(frozen=True, repr=False)
class Opener(Listed):
    """A word, and the fraction of the day's players who likely opened with it."""

    word: str
    fraction: float
    game: str = "en"

    def as_json(self) -> dict[str, object]:
        return asdict(self)

    def _line(self) -> dict[str, object]:
        return {"Opener": masked(self.word, self.game), "Players": percent(self.fraction)}


class Adviser(Protocol):
    def after(self, word: str, row: str) -> "Advice": ...
    def probabilities(self) -> dict[str, float]: ...
    def accepted(self, word: str) -> str: ...
    def rate(self, word: str) -> dict[str, Any]: ...
    def listing(self, most: int) -> "Advice": ...
    def warning(self) -> str | None: ...


@dataclass(frozen=True)
class Alternative:
    word: str
    cost: float  # the guesses that it takes on average, more than the best


@dataclass(frozen=True, kw_only=True, repr=False)
class Advice(Noted, Tabular):
    """What to play next. The attributes are the fields of `assist --json`."""

    suggestion: str | None  # None once the game is won
    probe: bool = False  # the suggestion tests letters, and is not among the likely answers
    remaining: int
    candidates: list[Candidate]
    played: list[tuple[str, str]]
    day: int | None = None  # whose game it is; None in a game without a calendar
    basis: str = ""  # that day, and whose grids were used, for people
    used_before: list[str] = field(default_factory=list)  # the listed words that were answers on earlier days
    trap: str | None = None  # a warning that trying the words in turn could lose, and the way out
    alternatives: list[Alternative] = field(default_factory=list)  # the next best guesses
    typed_notes: list[Note] = field(default_factory=list)  # on the input; only the first advice has them
    if TYPE_CHECKING:
        adviser: Adviser
    else:  # it is no field, so that `asdict` and `==` see plain values only
        adviser: InitVar = None

        def __post_init__(self, adviser: Adviser) -> None:
            object.__setattr__(self, "adviser", adviser)

    @property
    def solved(self) -> bool:
        return self.suggestion is None

    @property
    def confidence(self) -> float | None:
        """The probability of the likeliest word."""
        return self.candidates[0].probability

    @property
    def other_guesses(self) -> str | None:
        if not self.alternatives:
            return None
        costs = ", ".join(f"{each.word.upper()} +{each.cost:.2f}" for each in self.alternatives)
        return f"Other guesses, and how many more guesses each takes on average: {costs}"

    def after(self, word: str, row: str) -> "Advice":
        """The advice after one more guess, such as `after("crane", "bybbg")`."""
        return self.adviser.after(word, row)

    def probabilities(self) -> dict[str, float]:
        """Every word that is left, with its probability, best first."""
        return self.adviser.probabilities()

    def rate(self, word: str) -> dict[str, Any]:
        """How good a next guess would be: its `cost` in guesses, its `grade` and a `text`."""
        return self.adviser.rate(word)

    def records(self) -> list[dict[str, Any]]:
        return list(map(asdict, self.candidates))

    def masked(self, game: str = "en") -> "Advice":
        """With stars in crude words, other than the suggestion and the likeliest word."""
        first, *others = self.candidates
        hidden = {each.word: masked(each.word, game) for each in others if each.word != self.suggestion}
        others = [replace(each, word=hidden.get(each.word, each.word)) for each in others]
        used = [hidden.get(word, word) for word in self.used_before]
        return replace(self, candidates=[first, *others], used_before=used)

    def accepted(self, word: str) -> str:
        """The word as the list spells it. Raises InputError if the list lacks it."""
        return self.adviser.accepted(word)

    def as_json(self, *, hidden: bool = False) -> dict[str, Any]:
        """With `hidden`, nothing that names a word."""
        fields = self._with_notes(asdict(self)) | {"solved": self.solved, "confidence": self.confidence}
        fields["other_guesses"] = None if hidden else self.other_guesses
        del fields["played"]
        if not hidden:
            return fields
        lists: dict[str, list[str]] = {"candidates": [], "used_before": [], "alternatives": []}
        return fields | lists | {"suggestion": None, "trap": self.adviser.warning()}

    def table(self) -> Table:
        title = f"Try {self.suggestion}: {counted(self.remaining, 'word')} left"
        marks = dict.fromkeys(self.used_before, "an answer before")
        lines = (candidate_line(each) | {"": marks.get(each.word)} for each in self.candidates)
        notes = filter(None, [self.trap, self.other_guesses, self.basis, *self.notes])
        return Table("Solved" if self.solved else title, lines, notes)


class Survivors(Tabular, list[str]):
    """Words, likeliest first, and the `steps` that left them."""

    steps: list[Step]

    def records(self) -> list[dict[str, Any]]:
        return [{"word": word} for word in self]

    def table(self) -> Table:
        return Table(f"{counted(len(self), 'word')} left", ({"Word": word} for word in self))
