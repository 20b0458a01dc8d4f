"""The bot's commands, for every service. Each service only says how they are typed and answered there."""

from collections.abc import Callable
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

from harvest.share import MAX_ROWS
from reverse_wordle.bot.replies import Replies
from reverse_wordle.report.spoilers import HINTS


class Secrecy(Enum):
    NONE = auto()
    REPLY = auto()  # it may spoil the word, so only the asker sees it
    QUESTION = auto()  # the asker's own words would, too


class Parameter(NamedTuple):
    name: str
    help: str
    example: str | None = None  # of the whole command; only a parameter that must be given has one
    words: int | None = None  # how many it takes, where a command is one line of text; by default the rest
    most: int | None = None  # of a number, which starts at 1


class Question(NamedTuple):
    description: str
    secrecy: Secrecy
    answer: Callable[..., list[str]]  # a method of Replies, which takes the parameters by name
    parameters: tuple[Parameter, ...] = ()
    at_once: Callable[..., list[str]] | None = None  # needs no inference, and stands until the answer comes


_DAY = Parameter("day", "A number, a date or yesterday. By default today, or the latest before.")
_WHEN = Parameter("when", "A day, or a period such as week, last-month or year. By default today.")
_PERIOD = Parameter("period", "Such as week, last-month, 2026, 30d, round9 or all. By default month.")
_NUMBER = Parameter("number", f"How many. Hint {HINTS} is the word.", words=1, most=HINTS)
_WORD = Parameter("word", "Your word.", "/check crane", words=1)
_RIVAL = Parameter("word", "Another word. By default I tell the story, and the runner-up.", words=1)
_WORDS = Parameter("words", "Your guesses, in order.", "/review crane moist shire", words=MAX_ROWS)
_MISSED = Parameter("missed", "The word, if you did not find it.")

QUESTIONS = {
    "recap": Question(
        "Who won, who played best and who was lucky. Spoils nothing.", Secrecy.NONE, Replies.recap, (_WHEN,)
    ),
    "standings": Question(
        "The table, with everybody's luck.",
        Secrecy.NONE,
        Replies.standings,
        (_PERIOD,),
        partial(Replies.standings, luck=False),
    ),
    "sure": Question("How sure I am of the word. Spoils nothing.", Secrecy.NONE, Replies.sure, (_DAY,)),
    "hint": Question("Hints, for your eyes alone.", Secrecy.REPLY, Replies.hint, (_NUMBER, _DAY)),
    "word": Question("The word, for your eyes alone.", Secrecy.REPLY, Replies.word, (_DAY,)),
    "why": Question(
        "How the word follows from the grids, or why it is not yours, for your eyes alone.",
        Secrecy.QUESTION,
        Replies.why,
        (_RIVAL, _DAY),
    ),
    "replay": Question(
        "Everybody's likely words, and the answer, for your eyes alone.",
        Secrecy.REPLY,
        Replies.replay,
        (_DAY,),
    ),
    "players": Question(
        "Each player's record and opener, for your eyes alone.", Secrecy.REPLY, Replies.players
    ),
    "check": Question(
        "Whether I agree with your word, for your eyes alone.", Secrecy.QUESTION, Replies.check, (_WORD, _DAY)
    ),
    "review": Question(
        "Your own game, turn by turn. If you lost, add the answer.",
        Secrecy.QUESTION,
        Replies.review,
        (_WORDS, _MISSED),
    ),
}
# Telegram writes these with _ in place of -.
SWITCHES = {
    "follow": "For admins: read this chat's Wordle shares.",
    "unfollow": "For admins: stop reading this chat. With erase, also erase all that I keep of it.",
    "forget-me": "Erase your games and name, and ignore your shares from now on.",
    "remember-me": "Read your new shares again.",
}
