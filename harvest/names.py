"""People's names as exports write them, and the accounts behind them."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize

from harvest.errors import printable

# Soft hyphens, spaces and joiners of no width, and the marks that choose an emoji's style.
_INVISIBLE = re.compile("[\u00ad\u034f\u180e\u200b-\u200d\u2060-\u2064\ufe00-\ufe0f\ufeff]")
_CROWD = 10_000  # names; among so many, one player under two spellings changes nothing


def plain_name(name: str) -> str:
    """The name in one spelling, however its accents and spaces were saved."""
    return normalize("NFC", " ".join(name.split()))


@lru_cache(maxsize=4096)
def visible(name: str) -> str:
    """What a reader sees of a name, and so can type. Names are compared in this form."""
    return plain_name(_INVISIBLE.sub("", printable(name)))


def folded(name: str) -> str:
    """The same for all spellings of one name, whatever their case and their invisible marks."""
    return visible(name).casefold()


def best_spelling(names: Iterable[str]) -> str:
    """The best of one name's spellings, whatever their order: Priya rather than priya or PRIYA."""
    return min(names, key=lambda name: (name.islower() or name.isupper(), len(name), name))


def spellings(names: Collection[str], preferred: Collection[str] = ()) -> dict[str, str]:
    """For each name that is another spelling of one, the spelling that stands for both."""
    if len(names) > _CROWD:
        return {}
    alike = defaultdict[str, list[str]](list)
    for name in names:
        alike[folded(name)].append(name)
    chosen: dict[str, str] = {}
    for written in alike.values():
        best = best_spelling([name for name in written if name in preferred] or written)
        chosen |= {name: best for name in written if name != best}
    return chosen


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
            while folded(given) in self._taken:
                self._taken[folded(plain)] += 1
                given = f"{plain} ({self._taken[folded(plain)]})"
            self._names[service, identity] = given
            self._taken[folded(given)] = 1
            if is_lasting:
                self.accounts[given] = Account(service, identity, plain)
        return self._names[service, identity]
