"""Hints that give a word away slowly, and how much of a verdict somebody asked to see."""

from typing import Any, NamedTuple
from unicodedata import normalize

from reverse_wordle.report.verdict import Verdict

HINTS = 6
_VOWELS = set("aeiou")
_SHOWN_PLACES = [(0,), (0, 4), (0, 2, 4), (0, 1, 2, 4)]


def hints(word: str) -> list[str]:
    """From a little to everything."""
    bare = normalize("NFD", word).encode("ascii", "ignore").decode()
    repeats = "a letter repeats" if len(set(word)) < len(word) else "no letter repeats"
    vowels = f"Vowels (a, e, i, o, u) fill {sum(letter in _VOWELS for letter in bare)} of its 5 places, and"
    first = f"{vowels if bare else 'In this word,'} {repeats}."
    shapes = (
        " ".join(letter.upper() if at in places else "_" for at, letter in enumerate(word))
        for places in _SHOWN_PLACES
    )
    return [first, *shapes, f"It is {word.upper()}."]


class Disclosure(NamedTuple):
    """Asking not to see wins over asking to see."""

    explain: bool = False
    no_spoilers: bool = False
    hint: int | None = None
    check: str | None = None
    reveal: bool = False
    why: str | None = None  # a word, or "" for the runner-up

    @property
    def hides(self) -> bool:
        return self.no_spoilers or (not self.reveal and (self.hint is not None or self.check is not None))

    def fields(self, verdict: Verdict) -> dict[str, Any]:
        fields = verdict.as_json(explain=self.explain, hidden=self.hides)
        if self.why is not None:
            is_told = verdict.candidates and not self.hides
            fields["why"] = verdict.why(self.why or None).as_json() if is_told else None
        return fields | self.asked(verdict)

    def asked(self, verdict: Verdict) -> dict[str, Any]:
        """The answers to `check` and `hint`."""
        asked: dict[str, Any] = {}
        if self.check is not None:
            asked["agrees"] = verdict.agrees(self.check)
        if self.hint:
            count = min(self.hint, HINTS - 1) if self.no_spoilers else self.hint  # the last hint is the word
            asked["hints"] = hints(verdict.candidates[0].word)[:count] if verdict.candidates else []
        return asked
