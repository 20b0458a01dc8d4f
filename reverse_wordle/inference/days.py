"""Posterior the days of a reading, with what the user knows and what a chat shows of its players."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from harvest.errors import InputError, excerpt
from harvest.repeats import without_repeats
from harvest.share import Reading, SharesByDay
from reverse_wordle.game.clues import fitting_words, parse_turns
from reverse_wordle.game.patterns import DEFAULT_SCORE_THRESHOLD
from reverse_wordle.game.words import WordList, load_words
from reverse_wordle.inference.group import Knowledge, group_before, infer_all, is_small
from reverse_wordle.inference.likelihood import Estimator, Posterior, infer
from reverse_wordle.inference.selection import DayShares, shares_by_day
from reverse_wordle.kernels.particles import Grids
from reverse_wordle.lab.datasets import read_answers
from reverse_wordle.model.parameters import load_parameters
from reverse_wordle.system import progress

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


class InferredDay(NamedTuple):
    chosen: DayShares
    posterior: Posterior
    grids: Grids | None  # the chosen shares with their players' habits, if these are known


def estimator_for(options: Options) -> Estimator:
    words = load_words(options.words)
    allowed = fitting_words(words, parse_turns(options.played, words)) if options.played else None
    return Estimator(words, load_parameters(options.model), options.prior == "uniform", allowed=allowed)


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


def numbered_days(reading: Reading) -> SharesByDay:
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


def habit_grids(reading: Reading, chosen: DayShares, options: Options, estimator: Estimator) -> Grids | None:
    """The day's shares with what earlier days show of their players; None if these are strangers."""
    knowledge = knowledge_of(reading, options, estimator.words)
    if not is_small(chosen.shares) or not (knowledge.openers or _is_group(reading)):
        return None
    return group_before(chosen.day, numbered_days(reading), estimator, knowledge).grids(
        chosen.shares, chosen.day
    )


def inferred_days(
    reading: Reading, days: list[DayShares], options: Options, estimator: Estimator
) -> Iterator[InferredDay]:
    if len(days) > 1 and _is_group(reading):
        by_day = {chosen.day or 0: chosen.shares for chosen in days}
        outcomes = infer_all(by_day, lambda _: estimator, knowledge_of(reading, options, estimator.words))
        for (_, posterior, grids), chosen in zip(outcomes, days, strict=True):
            yield InferredDay(chosen, posterior, grids)
        return
    for chosen in progress.track(days, "Days"):
        grids = habit_grids(reading, chosen, options, estimator)
        yield InferredDay(chosen, infer(estimator, chosen.shares, chosen.day, grids), grids)
