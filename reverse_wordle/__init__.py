"""Name the day's Wordle answer from the coloured squares that people share.

Start with `guess`. docs/python.md has an example of every function.
"""

from harvest.errors import InputError
from harvest.share import Share
from reverse_wordle.api import assist, eliminate, guess, guess_all, players, read, replay, score, simulate
from reverse_wordle.results import Advice, Profile, Reading, Replay
from reverse_wordle.verdict import Candidate, Verdict

__all__ = [
    "Advice",
    "Candidate",
    "InputError",
    "Profile",
    "Reading",
    "Replay",
    "Share",
    "Verdict",
    "assist",
    "eliminate",
    "guess",
    "guess_all",
    "players",
    "read",
    "replay",
    "score",
    "simulate",
]
