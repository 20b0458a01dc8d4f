"""What each command does. A reply in a group may not stay hidden, so spoilers go by private message."""

from collections.abc import Callable
from typing import Any

from harvest.errors import InputError, excerpt
from harvest.games import CODES
from harvest.share import MAX_ROWS
from reverse_wordle.bot.replies import Replies
from reverse_wordle.report.spoilers import HINTS

Answer = Callable[[Replies, list[str]], list[str]]
_SWITCHES = {"cards": "posts_cards", "recaps": "posts_recaps", "screenshots": "reads_screenshots"}
_FOLLOW = (
    "Try /follow recaps 20 Europe/London. It takes recaps, cards or screenshots (or no-recaps and so on), "
    "an hour, a time zone and a game such as es."
)


def _hint(replies: Replies, words: list[str]) -> list[str]:
    number, *day = words or ["1"]
    if number not in map(str, range(1, HINTS + 1)):
        raise InputError(f"Ask for 1 to {HINTS} hints, as in /hint 2.")
    return replies.hint(" ".join(day), int(number))


def _check(replies: Replies, words: list[str]) -> list[str]:
    if not words:
        raise InputError("Give your word, as in /check crane.")
    return replies.check(" ".join(words[1:]), words[0])


def _review(replies: Replies, words: list[str]) -> list[str]:
    return replies.review(" ".join(words[:MAX_ROWS]), " ".join(words[MAX_ROWS:]) or None)


PUBLIC: dict[str, tuple[str, Answer]] = {
    "recap": ("The day's news, or the week's", lambda replies, words: replies.recap(" ".join(words))),
    "standings": (
        "The table of the week, month, year or all",
        lambda replies, words: replies.standings(" ".join(words)),
    ),
    "sure": ("How sure I am of the word", lambda replies, words: replies.sure(" ".join(words))),
}
PRIVATE: dict[str, tuple[str, Answer]] = {
    "hint": ("Hints, by private message", _hint),
    "word": ("The word, by private message", lambda replies, words: replies.word(" ".join(words))),
    "replay": (
        "Everybody's likely words, by private message",
        lambda replies, words: replies.replay(" ".join(words)),
    ),
    "players": ("Records and openers, by private message", lambda replies, _: replies.players()),
}
# Typed in a group, these would show the asker's words to all, so only a private chat offers them.
WITH_WORDS: dict[str, tuple[str, Answer]] = {
    "check": ("Whether I agree with your word", _check),
    "review": ("Your words, turn by turn. If you lost, add the answer", _review),
}
QUESTIONS = PUBLIC | PRIVATE | WITH_WORDS
SWITCHES = {
    "follow": "For admins: read this chat's shares",
    "unfollow": "For admins: stop. Add erase to erase all",
    "forget_me": "Erase your games, and ignore your shares",
    "remember_me": "Read your new shares again",
}


def follow_choices(words: list[str]) -> dict[str, Any]:
    """The arguments of `Channel.follow`, from words in any order."""
    choices: dict[str, Any] = {}
    for word in (each.strip(",") for each in words):
        plain, hour = word.lower(), word.removesuffix(":00")
        if switch := _SWITCHES.get(f"{plain.removeprefix('no-').rstrip('s')}s"):
            choices[switch] = not plain.startswith("no-")
        elif plain in CODES:
            choices["game"] = plain
        elif hour.isdecimal() and len(hour) <= 2:
            choices["hour"] = int(hour)
        elif "/" in word or plain == "utc":
            choices["zone"] = word
        else:
            raise InputError(f"I don't know {excerpt(word)}. {_FOLLOW}")
    return choices
