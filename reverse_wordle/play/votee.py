"""Playing against the Votee API, which scores repeated letters in its own way and has words of its own."""

import random
from collections.abc import Callable, Iterator
from dataclasses import replace
from urllib.parse import quote

import numpy as np

from harvest.errors import InputError, ServiceError, excerpt
from harvest.files.records import dig, text_at
from harvest.share import WORD_LENGTH
from harvest.sources.http import checked_url, json_of, new_session
from reverse_wordle.engine.game.clues import Turn
from reverse_wordle.engine.kernels.arrays import Letters, Patterns
from reverse_wordle.play.position import Strategy
from reverse_wordle.play.self_play import MOST_TURNS
from reverse_wordle.play.state import Bot, State, is_won
from reverse_wordle.system import progress

_BASE_URL = "https://wordle.votee.dev:8000"
_MARKS = {"absent": "b", "present": "y", "correct": "g"}
_BY_FREQUENCY = "eaoirstlnudcymphbgkfwvzjxq"


def votee_rule(guesses: Letters, answers: Letters) -> Patterns:
    """Each place stands alone: a letter is yellow wherever the answer has it, however often it is guessed."""
    each = np.arange(answers.shape[1])
    has = np.zeros((len(each), int(max(guesses.max(initial=0), answers.max(initial=0))) + 1), np.uint8)
    has[each, answers] = 1
    table = np.zeros((len(each), guesses.shape[1]), np.uint8)
    for place in range(WORD_LENGTH):
        marks = has.copy()
        marks[each, answers[place]] = 2
        table = table * np.uint8(3) + marks.take(guesses[place], axis=1)
    return table


class Votee:
    def __init__(self, base_url: str | None, timeout: float) -> None:
        self._base_url = checked_url(base_url or _BASE_URL, "Votee", secret=False)
        self._session = new_session("Votee", timeout)

    def puzzle(self, *, word: str | None = None, seed: int | None = None) -> Callable[[str], str]:
        """A function that colours guesses against a set word, a seeded random one, or else the daily one."""
        path = f"word/{quote(word, safe='')}" if word else "daily" if seed is None else "random"

        def colours(guess: str) -> str:
            query = {"guess": guess} if word else {"guess": guess, "size": WORD_LENGTH, "seed": seed}
            slots = json_of(self._session.get(f"{self._base_url}/{path}", params=query), "Votee", list)
            marks = {text_at(slot, "slot"): _MARKS.get(str(dig(slot, "result")), "") for slot in slots}
            row = "".join(marks.get(str(place), "") for place in range(WORD_LENGTH))
            if len(row) != WORD_LENGTH:
                raise ServiceError("Votee sent something other than five colours. Check its address.")
            return row

        return colours


def votee_games(
    votee: Votee, bot: Bot, count: int, *, word: str | None, daily: bool, seed: int | None
) -> Iterator[tuple[Turn, ...]]:
    if word and not (len(word) == WORD_LENGTH and word.isascii() and word.isalpha()):
        raise InputError(f"{excerpt(word)} is not five letters from a to z.")
    first = random.randrange(1_000_000) if seed is None else seed
    for number in progress.track(range(count), "Playing"):
        puzzle = votee.puzzle(word=word and word.lower(), seed=None if daily else first + number)
        yield play_votee(bot, puzzle)


def votee_bot(strategy: Strategy, start: State, opener: str | None) -> Bot:
    return Bot(strategy, replace(start, rule=votee_rule), opener)


def play_votee(bot: Bot, colours: Callable[[str], str]) -> tuple[Turn, ...]:
    """When no listed word fits, the answer is spelt out letter by letter: Votee takes any five."""
    turns = bot.play(colours, MOST_TURNS)
    while not is_won(turns) and len(turns) < MOST_TURNS:
        guess = _probe(turns)
        turns = (*turns, Turn(guess, colours(guess)))
    return turns


def _probe(turns: tuple[Turn, ...]) -> str:
    seen = [(place, turn.word[place], turn.row[place]) for turn in turns for place in range(WORD_LENGTH)]
    greens = {place: letter for place, letter, mark in seen if mark == "g"}
    tried = {(place, letter) for place, letter, _ in seen}
    # A letter that has no place yet is likelier to fill one than a second copy of a green.
    revealed = {letter for _, letter, mark in seen if mark != "b"}
    present = sorted(revealed, key=lambda letter: (letter in greens.values(), letter))
    untried = [letter for letter in _BY_FREQUENCY if all(letter not in turn.word for turn in turns)]
    if len(greens) == WORD_LENGTH:
        return "".join(greens[place] for place in range(WORD_LENGTH))
    guess = ""
    for place in range(WORD_LENGTH):
        possible = [letter for letter in present if (place, letter) not in tried and place not in greens]
        if possible:
            guess += possible[0]
        else:
            guess += untried.pop(0) if untried else greens.get(place, "e")
    return guess
