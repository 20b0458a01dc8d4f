"""What we conclude about a day."""

from dataclasses import InitVar, asdict, dataclass, field, replace
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from harvest.errors import Note
from harvest.games import Game
from harvest.tabular import Table, counted
from reverse_wordle.report.display import Listed, Noted, by_hand, percent
from reverse_wordle.report.facts import Duel, Story
from reverse_wordle.report.reasons import Narrator
from reverse_wordle.report.story import Candidate, Chapter, Why

SURE, LIKELY = 0.99, 0.9
_EASY, _HARD = 3.7, 4.5  # around 4.1, the mean of shared games


class Step(NamedTuple):
    """One row's turn in the eliminator."""

    row: str
    grids: int
    score: int
    left: int
    set_aside: bool


class Crowd(NamedTuple):
    """Players of one word, on a day when not everyone had the same."""

    word: str
    share: float


class Witness(NamedTuple):
    """A grid, and how many times likelier it is under the first word than under the second."""

    rows: tuple[str, ...]
    ratio: float


class Analysis(Protocol):
    """What a verdict works out only on request."""

    steps: list[Step]

    @property
    def game(self) -> Game: ...
    def ranking(self) -> dict[str, float]: ...
    def witnesses(self) -> list[Witness]: ...
    def fakes(self) -> list[tuple[str, ...]]: ...
    def story(self) -> Story | None: ...
    def duel(self, word: str | None) -> Duel: ...
    def accepted(self, word: str) -> str: ...


@dataclass(frozen=True, kw_only=True, repr=False)
class Verdict(Noted, Listed):
    """What a day's grids say of its answer. The attributes are the fields of `guess --json`."""

    day: int | None
    game: str = "en"
    title: str = ""  # the game, the day and its date, for people
    date: str | None = None
    method: str
    source: str
    group: str | None = None  # whose grids they are
    simulated: bool = False
    grids: int
    skipped: dict[str, int]
    candidates: list[Candidate]  # best first; empty if the grids fit no word
    remaining: int
    mean_score: float | None  # a lost game counts as 7; None if the input was patterns alone
    crowds: list[Crowd] = field(default_factory=list)  # two if people played different words, or else none
    doubt: float = 0.0  # the probability that the answer is no word that we know
    history: bool = False  # past answers were taken into account
    suspect: bool = False  # the eliminator has probably ruled out the answer
    typed_notes: list[Note] = field(default_factory=list)
    if TYPE_CHECKING:
        analysis: Analysis
    else:  # it is no field, so that `asdict` and `==` see plain values only
        analysis: InitVar = None

        def __post_init__(self, analysis: Analysis) -> None:
            object.__setattr__(self, "analysis", analysis)

    @property
    def word(self) -> str | None:
        """The likeliest word, or None if the grids fit none."""
        return self.candidates[0].word if self.candidates else None

    @property
    def confidence(self) -> float | None:
        """The probability of the first word."""
        return self.candidates[0].probability if self.candidates else None

    @property
    def status(self) -> str:
        """`sure` (99%), `likely` (90%), `unsure`, `two words` or `no fit`."""
        if self.candidates and self.confidence is None:  # the eliminator is sure of a lone survivor
            return "sure" if self.remaining == 1 and not self.suspect else "unsure"
        return status_of(self.confidence, len(self.crowds))

    @property
    def is_believed(self) -> bool:
        """Whether the word is sure or likely, and so fit to announce."""
        return self.status in ("sure", "likely")

    @property
    def difficulty(self) -> str | None:
        """`easy`, `average` or `hard`, by the mean score."""
        return None if self.mean_score is None else difficulty_of(self.mean_score)

    @property
    def steps(self) -> list[Step]:
        """What each pattern did in the eliminator."""
        return self.analysis.steps

    @property
    def witnesses(self) -> list[Witness]:
        """The grids that most separate the first word from the second."""
        return self.analysis.witnesses()

    @property
    def fakes(self) -> list[tuple[str, ...]]:
        """The rows of every grid that is judged fake, or of another word."""
        return self.analysis.fakes()

    @property
    def chapters(self) -> list[Chapter]:
        """`before`, and then `story`."""
        story = self.analysis.story()
        return list(Narrator(self.analysis.game).chapters(story)) if story else []

    @property
    def before(self) -> Chapter | None:
        """What was known before any grid. None from the eliminator, or if no word fits."""
        return next(iter(self.chapters), None)

    @property
    def story(self) -> list[Chapter]:
        """What each grid settled. Of a crowd's, the few that did most, and then the rest together."""
        return self.chapters[1:]

    @property
    def decided(self) -> list[str]:
        """The two or three facts of the story that did most."""
        story = self.analysis.story()
        return Narrator(self.analysis.game).decided(story) if story else []

    def why(self, word: str | None = None) -> Why:
        """Why it is our word and not this one, by default the runner-up."""
        return Narrator(self.analysis.game).why(self.analysis.duel(word))

    def probabilities(self) -> dict[str, float]:
        """Every accepted word with its probability, best first. They sum to at most 1.

        The eliminator does not weigh words, so its survivors get equal shares.
        """
        return self.analysis.ranking()

    def masked(self) -> "Verdict":
        """With stars in crude words, other than the one or two that we name."""
        named = len(self.crowds) or 1
        others = [each.masked(self.game) for each in self.candidates[named:]]
        return replace(self, candidates=self.candidates[:named] + others)

    def agrees(self, word: str) -> bool:
        """Whether this is our word, or one of our two."""
        ours = [crowd.word for crowd in self.crowds] or [each.word for each in self.candidates[:1]]
        return self.analysis.accepted(word) in ours

    def as_json(self, *, explain: bool = False, hidden: bool = False) -> dict[str, Any]:
        """The object of `guess --json`. With `hidden`, nothing that names a word."""
        derived = {"status": self.status, "confidence": self.confidence, "difficulty": self.difficulty}
        fields = self._with_notes(asdict(self)) | derived
        fields["crowds"] = [crowd._asdict() for crowd in self.crowds]
        if hidden:
            return fields | {"candidates": [], "crowds": []}
        if explain:
            fields["steps"] = [step._asdict() for step in self.steps]
            fields["witnesses"] = [witness._asdict() for witness in self.witnesses]
            fields["fakes"] = self.fakes
            fields["before"] = self.before and self.before.as_json()
            fields["story"] = [chapter.as_json() for chapter in self.story]
            fields["decided"] = self.decided
        return fields

    def _line(self) -> dict[str, object]:
        outcome = {"Word": self.word, "Probability": percent(self.confidence), "Status": self.status}
        return {"Day": self.day, "Grids": self.grids, **outcome}

    def _record(self) -> dict[str, Any]:
        names = "day", "date", "word", "confidence", "status", "grids", "mean_score"
        return {name: getattr(self, name) for name in names}

    def records(self) -> list[dict[str, Any]]:
        return list(map(asdict, self.candidates))

    def table(self) -> Table:
        title = f"{self.title}: {self.status}, from {counted(self.grids, 'grid')}"
        return Table(title, map(candidate_line, self.masked().candidates), self.notes)


def difficulty_of(mean_score: float) -> str:
    """By the mean as it is printed, so that one figure never has two labels."""
    shown = float(by_hand(mean_score))
    if shown < _EASY:
        return "easy"
    return "average" if shown < _HARD else "hard"


def status_of(confidence: float | None, crowds: int = 0) -> str:
    if crowds:
        return "two words"
    if confidence is None:
        return "no fit"
    if confidence >= SURE:
        return "sure"
    return "likely" if confidence >= LIKELY else "unsure"


def candidate_line(candidate: Candidate) -> dict[str, object]:
    return {"Word": candidate.word, "Probability": percent(candidate.probability)}
