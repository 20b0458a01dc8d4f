"""The words after a command, as its arguments."""

from typing import Any

from harvest.errors import InputError, excerpt
from harvest.games import CODES
from reverse_wordle.bot.channel import Choices
from reverse_wordle.bot.commands import Question

_SWITCHES = {"cards": "posts_cards", "recaps": "posts_recaps", "screenshots": "reads_screenshots"}
_FOLLOW = (
    "Try /follow recaps 20 Europe/London. It takes recaps, cards or screenshots (or no-recaps and so on), "
    "an hour, a time zone and a game such as es."
)


def arguments(name: str, question: Question, words: list[str]) -> dict[str, str | int]:
    found = dict[str, str | int]()
    for parameter in question.parameters:
        text, words = " ".join(words[: parameter.words]), words[parameter.words or len(words) :]
        if parameter.example and not text:
            raise InputError(f"Give your {parameter.name}, as in {parameter.example}.")
        if text and parameter.most and text not in map(str, range(1, parameter.most + 1)):
            raise InputError(f"Give a number from 1 to {parameter.most}, as in /{name} 2.")
        if text:
            found[parameter.name] = int(text) if parameter.most else text
    return found


def follow_choices(words: list[str]) -> Choices:
    """From words in any order."""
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
    return Choices(**choices)
