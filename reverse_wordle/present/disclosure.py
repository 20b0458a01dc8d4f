"""How much of a verdict somebody asked to see."""

from typing import Any, NamedTuple

from reverse_wordle.game.words import load_words
from reverse_wordle.present.spoilers import hints
from reverse_wordle.verdict import Verdict


class Disclosure(NamedTuple):
    explain: bool = False
    no_spoilers: bool = False
    hint: int | None = None
    check: str | None = None

    @property
    def hides(self) -> bool:
        return self.no_spoilers or self.hint is not None or self.check is not None

    def fields(self, verdict: Verdict, word_list: str) -> dict[str, Any]:
        fields = verdict.as_json(explain=self.explain, hidden=self.hides)
        ours = [each.word for each in verdict.crowds] or [each.word for each in verdict.candidates[:1]]
        if self.check is not None:
            words = load_words(word_list)
            fields["agrees"] = words.words[words.find(self.check)] in ours
        if self.hint:
            fields["hints"] = hints(ours[0])[: self.hint] if ours else []
        return fields
