"""How a word follows from the squares: the story of a verdict, and why it is not another word."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from functools import partial
from typing import Any

from harvest.share import WIN, Rows, squares
from harvest.tabular import Table, Tabular
from reverse_wordle.report.crude import masked
from reverse_wordle.report.display import percent

Words = tuple[str, ...] | None  # a likeliest game; None if we find none
_SIDE_BY_SIDE = 3  # grids
_FEW = 3  # words


@dataclass(frozen=True)
class Candidate:
    """A word, and the probability that it is the one."""

    word: str
    probability: float | None  # None from the eliminator, which does not weigh words

    def masked(self, game: str, answer: str | None = None) -> "Candidate":
        """With stars in a crude word, unless that is the answer."""
        return self if self.word == answer else replace(self, word=masked(self.word, game))


@dataclass(frozen=True)
class Fact:
    """A row that speaks for a word and against its rival."""

    row: str
    word: str
    rival: str
    strength: float  # to 1, by how often people type the words that give the row under each
    count: int  # of the words that give it under `word`
    rival_count: int
    all_words: tuple[str, ...]  # the first 60 of those, the likeliest first
    all_rival_words: tuple[str, ...]
    sentence: str = ""

    @property
    def words(self) -> tuple[str, ...]:
        return self.all_words[:_FEW]

    @property
    def rival_words(self) -> tuple[str, ...]:
        return self.all_rival_words[:_FEW]

    def as_json(self) -> dict[str, Any]:
        return asdict(self) | {"words": self.words, "rival_words": self.rival_words}

    def masked(self, game: str) -> "Fact":
        ours = tuple(masked(word, game) for word in self.all_words)
        theirs = tuple(masked(word, game) for word in self.all_rival_words)
        return replace(self, rival=masked(self.rival, game), all_words=ours, all_rival_words=theirs)


@dataclass(frozen=True)
class Chapter:
    """One grid's part in the story. Without rows, it is of what was known before, or of a crowd's rest."""

    sentence: str
    leaders: list[Candidate]  # after it, best first
    player: str | None = None
    rows: Rows = ()
    words: Words = ()  # under the verdict's word
    grids: int = 1
    name: str = ""  # of the grid: its player, or else its number in the day
    chances: tuple[float, ...] = ()  # of each of the words
    fact: Fact | None = None

    def as_json(self) -> dict[str, Any]:
        first = self.leaders[0] if self.leaders else None
        leader = {"leader": first and first.word, "probability": first and first.probability}
        return asdict(self) | leader | {"fact": self.fact and self.fact.as_json()}

    def masked(self, game: str, answer: str | None) -> "Chapter":
        leaders = [each.masked(game, answer) for each in self.leaders]
        fact = self.fact and self.fact.masked(game)
        return replace(self, leaders=leaders, words=masked_words(self.words, game, answer), fact=fact)

    def lines(self, number: int) -> Iterator[str]:
        if self.rows:
            yield f"{number}. {self.name}{', with our guess at each word' if self.words else ''}:"
            for at, row in enumerate(self.rows):
                chance = f"{min(self.chances[at], 0.99):.0%}" if self.chances and row != WIN else ""
                yield f"   {squares(row)} {_word(self.words, at)} {chance}".rstrip()
        indent = "   " if self.rows else ""
        yield indent + self.sentence
        if self.grids:
            leaders = (f"{each.word.upper()} {percent(each.probability)}" for each in self.leaders[:3])
            yield f"{indent}Leading: {', '.join(leaders)}"


@dataclass(frozen=True)
class Testimony:
    """What one grid says between our word and its rival."""

    player: str | None
    rows: Rows
    ratio: float  # for our word, after calibration; 1 for a grid that the verdict does not rest on
    words: Words
    rival_words: Words
    impossible: str | None  # a row that no guess gives against the rival
    name: str  # as in the story
    reason: str = ""  # what makes the less likely game unlikely


@dataclass(frozen=True, repr=False)
class Why(Tabular):
    """Our word against another. The attributes are the fields of `why` in `guess --why WORD --json`."""

    word: str
    ours: str
    probability: float | None  # None from the eliminator
    prior_ratio: float | None  # for our word; None if the other could not be the answer
    sentences: list[str]  # the plainest first
    grids: list[Testimony]
    is_about_ours: bool = False  # our own word was asked about, and so we set it against the runner-up

    def heading(self, game: str) -> str:
        rival = masked(self.word, game).upper()
        return f"Why {self.ours.upper()}, and not {rival}?" if self.is_about_ours else f"Why not {rival}?"

    @property
    def telling(self) -> list[Testimony]:
        """The grids worth showing side by side. None are needed once a row rules the rival out."""
        if any(each.impossible for each in self.grids):
            return []
        order = sorted(self.grids, key=lambda each: -max(each.ratio, 1 / each.ratio))
        return [each for each in order if each.reason][:_SIDE_BY_SIDE]

    def as_json(self) -> dict[str, Any]:
        return asdict(self) | {"telling": [self.grids.index(each) for each in self.telling]}

    def masked(self, game: str) -> "Why":
        mask = partial(masked_words, game=game, answer=self.ours)
        grids = [
            replace(each, words=mask(each.words), rival_words=mask(each.rival_words)) for each in self.grids
        ]
        return replace(self, grids=grids, word=masked(self.word, game))

    def lines(self, game: str) -> Iterator[str]:
        yield from self.sentences
        for each in self.masked(game).telling:
            yield ""
            both = f"if it is {self.ours.upper()} and if it is {masked(self.word, game).upper()}"
            yield f"{each.name}, with our guesses at the words {both}:"
            for at, row in enumerate(each.rows):
                words = (f"{_word(side, at) or '?':5}" for side in (each.words, each.rival_words))
                yield f"   {squares(row)} {'  '.join(words)}".rstrip()
            yield f"   {each.reason}"

    def records(self) -> list[dict[str, Any]]:
        return [
            {"player": each.player, "rows": " ".join(each.rows), "ratio": each.ratio} for each in self.grids
        ]

    def table(self) -> Table:
        lines: list[dict[str, object]] = [
            {"Player": each.name, "Grid": " ".join(map(squares, each.rows)), "Reason": each.reason}
            for each in self.telling
        ]
        return Table(" ".join(self.sentences), lines)


def _word(words: Words, at: int) -> str:
    return words[at].upper() if words else ""


def masked_words(words: Words, game: str, answer: str | None) -> Words:
    return words and tuple(word if word == answer else masked(word, game) for word in words)
