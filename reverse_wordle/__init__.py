"""Name the day's Wordle answer from the coloured squares that people share.

Start with `guess`. docs/python.md has an example of every function.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from harvest.errors import InputError
from harvest.share import Share

if TYPE_CHECKING:
    from harvest.reading import Reading
    from reverse_wordle.api import (
        assist,
        eliminate,
        guess,
        guess_all,
        openers,
        players,
        replay,
        score,
        simulate,
    )
    from reverse_wordle.daily.public_record import public_record
    from reverse_wordle.groups.answers import fetch_answers, record_answer, record_answers
    from reverse_wordle.groups.cards import Card, OpenedSeal, card, open_seal
    from reverse_wordle.groups.changes import Change
    from reverse_wordle.groups.group import Group, find_group, import_group, list_groups
    from reverse_wordle.groups.sources import read
    from reverse_wordle.groups.track_record import TrackRecord, history
    from reverse_wordle.people.month import Month, my_month
    from reverse_wordle.people.ranking import Standing
    from reverse_wordle.people.recap import Recap, recap
    from reverse_wordle.people.reviews import review
    from reverse_wordle.people.standings import Champion, Standings, standings
    from reverse_wordle.play.review import Review
    from reverse_wordle.report.results import Advice, Opener, Profile, Replay
    from reverse_wordle.report.story import Candidate, Chapter, Why
    from reverse_wordle.report.verdict import Verdict

__all__ = [
    "Advice",
    "Candidate",
    "Card",
    "Champion",
    "Change",
    "Chapter",
    "Group",
    "InputError",
    "Month",
    "OpenedSeal",
    "Opener",
    "Profile",
    "Reading",
    "Recap",
    "Replay",
    "Review",
    "Share",
    "Standing",
    "Standings",
    "TrackRecord",
    "Verdict",
    "Why",
    "assist",
    "card",
    "eliminate",
    "fetch_answers",
    "find_group",
    "guess",
    "guess_all",
    "history",
    "import_group",
    "list_groups",
    "my_month",
    "open_seal",
    "openers",
    "players",
    "public_record",
    "read",
    "recap",
    "record_answer",
    "record_answers",
    "replay",
    "review",
    "score",
    "simulate",
    "standings",
]
# The engine takes half a second to import, so names are looked up on first use, in light modules first.
_MODULES = (
    "report.verdict report.results groups.sources groups.cards groups.group groups.track_record api "
    "groups.answers people.standings people.recap people.reviews people.month daily.public_record"
)

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for module in _MODULES.split() if name in __all__ else ():
            if found := getattr(import_module(f"{__name__}.{module}"), name, None):
                return found
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
