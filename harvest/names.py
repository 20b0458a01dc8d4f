"""People's names as exports write them, and the accounts behind them."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize

from harvest.errors import printable

# Soft hyphens, spaces and joiners of no width, and the marks that choose an emoji's style.
_INVISIBLE = re.compile("[\u00ad\u034f\u180e\u200b-\u200d\u2060-\u2064\ufe00-\ufe0f\ufeff]")


def plain_name(name: str) -> str:
    """The name in one spelling, however its accents and spaces were saved."""
    return normalize("NFC", " ".join(name.split()))


@lru_cache(maxsize=4096)
def visible(name: str) -> str:
    """What a reader sees of a name, and so can type. Names are compared in this form."""
    return plain_name(_INVISIBLE.sub("", printable(name)))


def spellings(names: Iterable[str], preferred: Iterable[str] = ()) -> dict[str, str]:
    """For each name that differs from another only by invisible marks, the spelling that stands for both."""
    every = dict.fromkeys(names)
    marked = {name: seen for name in every if not name.isascii() and (seen := visible(name)) != name}
    if not marked:
        return {}
    chosen = {marked.get(name, name): name for name in [*reversed(every), *preferred]}
    return {name: one for name in every if (one := chosen[marked.get(name, name)]) != name}


class Account(NamedTuple):
    """Somebody on a service. Their id stays when they change their name, and no namesake has it."""

    service: str
    id: str
    name: str


class Senders:
    """Gives each sender in some exports a name of their own: the first they had, numbered if it is taken."""

    def __init__(self) -> None:
        self.accounts: dict[str, Account] = {}  # by the names that we gave
        self._names: dict[tuple[str, str], str] = {}
        self._taken: dict[str, int] = {}

    def name(self, service: str, identity: str, name: str, *, is_lasting: bool = True) -> str | None:
        """An id that is not lasting tells senders apart in one export, but may change in the next."""
        if not identity:
            return plain_name(name) or None
        if (service, identity) not in self._names:
            given = plain = plain_name(name) or identity
            while visible(given) in self._taken:
                self._taken[visible(plain)] += 1
                given = f"{plain} ({self._taken[visible(plain)]})"
            self._names[service, identity], self._taken[visible(given)] = given, 1
            if is_lasting:
                self.accounts[given] = Account(service, identity, plain)
        return self._names[service, identity]
