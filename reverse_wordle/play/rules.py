"""Whether the game would take a word as the next guess."""

from collections import Counter
from collections.abc import Sequence

from harvest.errors import InputError
from harvest.share import MAX_ROWS, WIN
from reverse_wordle.engine.game.clues import Turn
from reverse_wordle.engine.game.spelling import checked_word
from reverse_wordle.engine.game.words import WordList


def next_turn(words: WordList, turns: Sequence[Turn], typed: str, *, hard: bool) -> Turn:
    """The word as the game spells it, in grey but for the greens that earlier turns have shown."""
    if len(turns) >= MAX_ROWS or any(turn.row == WIN for turn in turns):
        raise InputError("The game is over.")
    word = words.accepted(checked_word(typed, words.game))
    if hard and (fault := hard_mode_fault(turns, word)):
        raise InputError(fault)
    greens = {green for turn in turns for green in _greens(turn)}
    return Turn(word, "".join("g" if tile in greens else "b" for tile in enumerate(word)))


def hard_mode_fault(turns: Sequence[Turn], word: str) -> str | None:
    for turn in turns:
        for place, letter in _greens(turn):
            if word[place] != letter:
                return f"In hard mode, letter {place + 1} must be {letter.upper()}."
        revealed = Counter(letter for letter, mark in zip(*turn, strict=True) if mark != "b")
        for letter in revealed - Counter(word):
            times = f" {revealed[letter]} times" if revealed[letter] > 1 else ""
            return f"In hard mode, the word must contain {letter.upper()}{times}."
    return None


def _greens(turn: Turn) -> list[tuple[int, str]]:
    return [(place, letter) for place, letter in enumerate(turn.word) if turn.row[place] == "g"]
