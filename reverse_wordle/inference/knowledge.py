"""What the user told us of players and of earlier days, as far as the grids bear it out."""

from collections.abc import Sequence

import numpy as np

from harvest.errors import InputError, excerpt
from harvest.files.records import plain_name
from harvest.share import Reading, Share, SharesByDay
from reverse_wordle.game.patterns import PATTERN, PATTERNS
from reverse_wordle.game.scoring import pattern_table
from reverse_wordle.game.words import WordList
from reverse_wordle.inference.options import Options
from reverse_wordle.inference.study import Knowledge

_FAKE_SHARE = 0.05  # of a day's grids may be impossible under the true answer; tweets have under 1%
_UNLISTED_SHARE = 0.1  # generous: those that hold a word which an incomplete list lacks
_DAYS_NAMED = 5


def knowledge_of(reading: Reading, days: SharesByDay, options: Options, before: int | None) -> Knowledge:
    """Answers of the day `before` and later are not even checked, or a note could give them away."""
    words = options.words
    earlier = {day: word for day, word in options.answers.items() if before is not None and day < before}
    answers = {day: words.index[word] for day, word in earlier.items() if word in words.index}
    wrong = [day for day, word in answers.items() if is_impossible(words, word, days.get(day, []))]
    recorded = {
        day: words.index[word]
        for day, word in options.recorded.items()
        if before is not None and day < before and word in words.index
    }
    notes = [
        *_ignored([day for day in earlier if day not in answers and day in days], "the word list lacks"),
        *_ignored(wrong, "that day's grids make impossible"),
    ]
    return Knowledge(
        {_player_named(name, reading): words.index[word] for name, word in options.openers.items()},
        recorded | {day: word for day, word in answers.items() if day not in wrong},
        notes,
    )


def is_impossible(words: WordList, answer: int, shares: Sequence[Share]) -> bool:
    """Whether more grids than fakes explain have a row that no guess gives against this answer."""
    unlisted = 0 if words.game.is_complete else max(_UNLISTED_SHARE * len(shares), 2)
    return len(impossible_rows(words, answer, shares)) > _FAKE_SHARE * len(shares) + unlisted


def impossible_rows(words: WordList, answer: int, shares: Sequence[Share]) -> list[tuple[Share, str]]:
    """The first of each share that has any."""
    if not shares:
        return []
    occurs = np.bincount(pattern_table(words.letters, words.letters[:, [answer]])[0], minlength=PATTERNS)
    rows = ((share, next((row for row in share.rows if not occurs[PATTERN[row]]), "")) for share in shares)
    return [(share, row) for share, row in rows if row]


def _ignored(days: list[int], reason: str) -> list[str]:
    named = ", ".join(map(str, sorted(days)[:_DAYS_NAMED]))
    more = f" and {len(days) - _DAYS_NAMED:,} more" * (len(days) > _DAYS_NAMED)
    return (
        [f"Ignored the answer given for day {named}{more}, which {reason}. Check --answers."] if days else []
    )


def _player_named(name: str, reading: Reading) -> str:
    name, names = (
        plain_name(name),
        list(dict.fromkeys(share.player for share in reading.shares if share.player)),
    )
    matches = [name] if name in names else [each for each in names if each.casefold() == name.casefold()]
    if len(matches) != 1:
        known = f"Its players are {', '.join(map(excerpt, names[:8]))}." if names else "It names no players."
        raise InputError(f"{reading.source} has no player {excerpt(name)}. {known}")
    return matches[0]
