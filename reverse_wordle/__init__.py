"""Name the day's Wordle answer from the coloured squares that people share."""

from harvest.errors import InputError
from reverse_wordle.api import guess
from reverse_wordle.verdict import Candidate, Verdict

__all__ = ["Candidate", "InputError", "Verdict", "guess"]
