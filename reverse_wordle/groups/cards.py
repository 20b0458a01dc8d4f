"""A card to post: how sure we are, and a seal that holds the word without showing it."""

import hashlib
import re
import secrets
from dataclasses import astuple, dataclass
from os import PathLike

from harvest.days import Day
from harvest.errors import InputError
from harvest.games import GameName, game_named
from harvest.tabular import counted
from reverse_wordle.groups.storage import changing_group
from reverse_wordle.report.display import percent
from reverse_wordle.report.verdict import Verdict

_KEY_BYTES = _SEAL_BYTES = 16  # too many keys to try, and too many seals to find two words with the same
_BAR = 10


@dataclass(frozen=True)
class Card:
    """`text` is for the chat. The `key` opens the `seal`, so it stays with you until then."""

    text: str
    seal: str
    key: str


@dataclass(frozen=True)
class OpenedSeal:
    """The `seal` is the start of the SHA-256 of `proof`."""

    day: int
    word: str
    key: str

    @property
    def proof(self) -> str:
        return f"{self.day}:{self.word}:{self.key}"

    @property
    def seal(self) -> str:
        return hashlib.sha256(self.proof.encode()).digest()[:_SEAL_BYTES].hex()


def card(verdict: Verdict, *, group: str | None = None) -> Card:
    """A few lines that spoil nothing. With a `group`, the key is kept there."""
    made = card_on(verdict)
    return made if group is None else card_on(verdict, kept_key(group, _opened(verdict, made.key)))


def kept_key(group: str, opened: OpenedSeal) -> str:
    """Keep a seal in the group. Returns its key, or that of an earlier seal on the same word."""
    with changing_group(group) as tables:
        tables.run("INSERT OR IGNORE INTO group_seals VALUES (?, ?, ?, ?)", *astuple(opened))
        return next(key for day, word, key in tables.seals() if (day, word) == (opened.day, opened.word))


def _opened(verdict: Verdict, key: str) -> OpenedSeal:
    if not isinstance(verdict, Verdict) or verdict.day is None or verdict.confidence is None:
        raise InputError("A card needs a day, and a word with its probability.", "no card")
    return OpenedSeal(verdict.day, verdict.candidates[0].word, key)


def card_on(verdict: Verdict, key: str | None = None) -> Card:
    """By default with a new key. Nothing is stored."""
    opened = _opened(verdict, key or secrets.token_hex(_KEY_BYTES))
    # No squares and no score, or the card would come back in the next export as a game.
    bar = ("▰" * round((verdict.confidence or 0.0) * _BAR)).ljust(_BAR, "▱")
    grids = counted(verdict.grids, "simulated grid" if verdict.simulated else "grid")
    lines = [
        f"🔮 The word of {verdict.title.partition(' (')[0]}, from {grids} alone",
        f"{bar} {percent(verdict.confidence)} sure",
        f"🔒 {opened.seal}",
        "That seal holds the word, and proves later that we had it now.",
    ]
    return Card("\n".join(lines), opened.seal, opened.key)


def open_seal(
    seal: str, key: str, day: Day, *, words: str | PathLike[str] | None = None, game: GameName = "en"
) -> OpenedSeal:
    """The word in a card's seal. Raises InputError if the key and the day do not open it."""
    from reverse_wordle.engine.game.words import load_words  # it loads NumPy

    played = game_named(game)
    number = played.calendar.parse_day(day)
    seal, key = (re.sub(r"\W", "", str(each)).lower() for each in (seal, key))
    for word in load_words(words, played).words:
        opened = OpenedSeal(number, word, key)
        if opened.seal == seal:
            return opened
    raise InputError(f"This key does not open this seal on day {number:,}.")
