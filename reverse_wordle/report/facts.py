"""What the engine finds out about a verdict's reasons. reasons.py puts it into sentences."""

from collections import Counter
from typing import Literal, NamedTuple

from harvest.share import Share
from reverse_wordle.report.story import Candidate, Fact, Testimony, Words

WORTH_SAYING = 1.5  # to 1
LITTLE = 0.05  # of probability
# Why a row is harder to get under the rival: the player's usual opener does not give it, no word does,
# too few do for a row that repeats, only rarer words do, far fewer do, or those that do are typed less.
Cause = Literal["opener", "no word", "used up", "rarer", "fewer", "less typed"]


class Contrast(NamedTuple):
    """A fact, with all that it takes to give it its sentence."""

    fact: Fact
    grid_name: str
    repeats: int  # how often the row came earlier in its grid
    odds: float  # the fact's strength, before rounding
    cause: Cause
    examples: tuple[str, ...]  # that give the row under our word alone
    rival_row: str  # what the first of the fact's words gives under the rival


class Outset(NamedTuple):
    """How many words were in question before any grid."""

    possible: int
    likely: int  # nine times in ten, the answer is one of these
    used: int  # were answers before
    leaders: list[Candidate]


class Stage(NamedTuple):
    """One grid, and how things stand after it."""

    share: Share
    name: str
    word: str  # the verdict's; on a day of two words, the grid's own
    words: Words
    chances: tuple[float, ...]  # of each of the words
    contrast: Contrast | None
    leaders: list[Candidate]
    probability: float  # of `word`
    gain: float  # what that rose by
    gainer: str | None  # the word that gained most, if ours lost


class Story(NamedTuple):
    outset: Outset
    stages: list[Stage]
    untold: int  # the other grids of a crowd
    leaders: list[Candidate]  # at the end
    deciding: list[Contrast]


class IgnoredClue(NamedTuple):
    """A guess that tries a grey letter again, or leaves a yellow one where it was."""

    word: str
    row: str
    letter: str
    is_grey: bool


class Grounds(NamedTuple):
    """Why one grid speaks for a word."""

    word: str
    rival: str
    odds: float | None  # None if the rest cannot account for them
    contrasts: list[Contrast]
    lacks_game: bool  # we find none under the rival
    ignored_clue: IgnoredClue | None  # in the likeliest game under the rival


class Weighing(NamedTuple):
    """What the player model makes of our word and a rival."""

    confidence: float  # in our word
    probability: float  # of the rival
    prior_ratio: float | None  # for our word; None if the user's own guesses rule the rival out
    are_both_played: bool
    used_before: set[str]  # those of the two that were answers before
    settling: tuple[str, str] | None  # a row that only one of the two can show, and that one


class Duel(NamedTuple):
    """Our word against a rival."""

    ours: str
    rival: str
    grids: list[tuple[Testimony, Grounds | None]]
    impossible: Counter[str]  # in how many grids each row is that only our word can show
    first_with: dict[str, tuple[str, bool]]  # for each such row, a grid's name, and whether it is a player's
    weighing: Weighing | None  # None from the eliminator
    is_survivor: bool = False  # the eliminator left the rival too
    is_about_ours: bool = False
