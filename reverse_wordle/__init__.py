"""Name the day's Wordle answer from the coloured squares that people share.

Start with `guess`. docs/python.md has an example of every function.
"""

from harvest.errors import InputError
from harvest.share import Share
from reverse_wordle.api import assist, eliminate, guess, guess_all, players, read, replay, score, simulate
from reverse_wordle.groups.answers import fetch_answers, record_answer
from reverse_wordle.groups.cards import Card, OpenedSeal, card, open_seal
from reverse_wordle.groups.group import Group, find_group, import_group, list_groups
from reverse_wordle.groups.track_record import TrackRecord, history
from reverse_wordle.results import Advice, Profile, Reading, Replay
from reverse_wordle.verdict import Candidate, Verdict

__all__ = [
    "Advice",
    "Candidate",
    "Card",
    "Group",
    "InputError",
    "OpenedSeal",
    "Profile",
    "Reading",
    "Replay",
    "Share",
    "TrackRecord",
    "Verdict",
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
    "open_seal",
    "players",
    "read",
    "record_answer",
    "replay",
    "score",
    "simulate",
]
