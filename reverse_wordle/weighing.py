"""Weighing the days of a reading, with what the user knows and what a chat shows of its players."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from harvest.errors import InputError, excerpt
from harvest.repeats import without_repeats
from harvest.share import Reading
from reverse_wordle import progress
from reverse_wordle.chat import Days, Knowledge, group_before, is_small, weigh_all
from reverse_wordle.clues import fitting_words, parse_turns
from reverse_wordle.datasets import read_answers
from reverse_wordle.kernels.sequences import Grids
from reverse_wordle.likelihood import Judge, Weighing, weigh
from reverse_wordle.model.parameters import load_parameters
from reverse_wordle.patterns import DEFAULT_SCORE_THRESHOLD
from reverse_wordle.selection import DayShares, shares_by_day
from reverse_wordle.words import WordList, load_words

METHODS = ("likelihood", "eliminate")


@dataclass(frozen=True, kw_only=True)
class Options:
    method: str = "likelihood"
    prior: str = "fitted"
    model: Path | None = None
    words: str = "nyt"
    top: int | None = None
    frequency_threshold: int | None = None
    score_threshold: int = DEFAULT_SCORE_THRESHOLD
    openers: tuple[str, ...] = ()  # NAME=WORD
    answers: str | None = None  # a file
    played: tuple[str, ...] = ()  # WORD=COLOURS

    def __post_init__(self) -> None:
        if self.method not in METHODS:
            raise InputError(f"Unknown method {excerpt(str(self.method))}. Choose {' or '.join(METHODS)}.")


class WeighedDay(NamedTuple):
    chosen: DayShares
    weighing: Weighing
    grids: Grids | None  # the chosen shares with their players' habits, if these are known


def judge_for(options: Options) -> Judge:
    words = load_words(options.words)
    allowed = fitting_words(words, parse_turns(options.played, words)) if options.played else None
    return Judge(words, load_parameters(options.model), options.prior == "uniform", allowed=allowed)


def knowledge_of(reading: Reading, options: Options, words: WordList) -> Knowledge:
    openers = {}
    for told in options.openers:
        name, _, word = told.rpartition("=")
        if not name.strip():
            raise InputError(f"{excerpt(told)} is not a player with an opener, such as NAME=crane.")
        openers[_player_named(name.strip(), reading)] = words.find(word)
    answers = read_answers(options.answers) if options.answers else {}
    return Knowledge(
        openers, {day: words.index[word] for day, word in answers.items() if word in words.index}
    )


def _player_named(name: str, reading: Reading) -> str:
    names = list(dict.fromkeys(share.player for share in reading.shares if share.player))
    matches = [name] if name in names else [each for each in names if each.casefold() == name.casefold()]
    if len(matches) != 1:
        known = f"Its players are {', '.join(map(excerpt, names[:8]))}." if names else "It names no players."
        raise InputError(f"{reading.source} has no player {excerpt(name)}. {known}")
    return matches[0]


def numbered_days(reading: Reading) -> Days:
    return {day: without_repeats(shares) for day, shares in shares_by_day(reading).items() if day is not None}


def _is_group(reading: Reading) -> bool:
    """A chat, or any input in which players come back on other days."""
    if reading.is_chat:
        return True
    first_days: dict[str, int | None] = {}
    return any(
        share.player and first_days.setdefault(share.player, share.day) != share.day
        for share in reading.shares
    )


def habit_grids(reading: Reading, chosen: DayShares, options: Options, judge: Judge) -> Grids | None:
    """The day's shares with what earlier days show of their players; None if these are strangers."""
    knowledge = knowledge_of(reading, options, judge.words)
    if not is_small(chosen.shares) or not (knowledge.openers or _is_group(reading)):
        return None
    return group_before(chosen.day, numbered_days(reading), judge, knowledge).grids(chosen.shares, chosen.day)


def weighed_days(
    reading: Reading, days: list[DayShares], options: Options, judge: Judge
) -> Iterator[WeighedDay]:
    if len(days) > 1 and _is_group(reading):
        by_day = {chosen.day or 0: chosen.shares for chosen in days}
        outcomes = weigh_all(by_day, lambda _: judge, knowledge_of(reading, options, judge.words))
        for (_, weighing, grids), chosen in zip(outcomes, days, strict=True):
            yield WeighedDay(chosen, weighing, grids)
        return
    for chosen in progress.track(days, "Days"):
        grids = habit_grids(reading, chosen, options, judge)
        yield WeighedDay(chosen, weigh(judge, chosen.shares, chosen.day, grids), grids)
