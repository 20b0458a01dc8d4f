"""The words of a board's screenshot. Each must be in the list, and give its row against the answer."""

import os
import re
from typing import IO

from harvest.errors import InputError, Note
from harvest.files.attachments import is_picture, picture_in
from harvest.files.decoding import display_name, opened, read_errors
from harvest.pictures.reader import LetteredBoard, board_in
from harvest.share import MAX_ROWS, UNREAD, WIN
from harvest.tabular import counted
from reverse_wordle.engine.game.scoring import score
from reverse_wordle.engine.game.words import WordList
from reverse_wordle.report.display import listed

Picture = os.PathLike[str] | bytes | IO[bytes]


def board_of(picture: Picture) -> LetteredBoard:
    if isinstance(picture, os.PathLike):
        name = display_name(os.fspath(picture))
        with opened(os.fspath(picture)) as stream:
            content = picture_in(stream, name)
    else:
        name = str(getattr(picture, "name", "That"))
        with read_errors(name):
            content = picture if isinstance(picture, bytes) else picture_in(picture, name)
    if not (isinstance(content, bytes) and is_picture(content)):
        raise InputError(f"{name} is no PNG, JPEG, WebP or BMP picture. Give a screenshot, or your words.")
    return board_in(content, name)


def words_of(
    board: LetteredBoard, told: list[str], answer: str | None, words: WordList
) -> tuple[list[str], list[Note]]:
    """The game's words, and notes on them. `told` has all of them, or those that we could not read."""
    is_won = board.rows[-1] == WIN
    choices = [_spelt_like(letters, words) for letters in board.letters]
    strange = sum(UNREAD not in each and each not in words.index for each in board.letters)
    if not told and 2 * strange > len(board.rows):
        message = f"These words are not in the list of {words.game.title}. Is the board of another language?"
        raise InputError(message, "language")
    if answer is None and not is_won:
        state = "was lost" if len(board.rows) == MAX_ROWS else "is not over"
        raise InputError(f"This game {state}, so we need to be told its answer.", "no answer")
    if answer is not None and not is_won:  # if a word that we read clearly does not fit, the answer is wrong
        _check_rows(
            board, [each if each in words.index and not told else "" for each in board.letters], answer
        )
    if last := _only(choices[-1]) if is_won else answer:
        choices = [
            [word for word in some if score(word, last) == row]
            for some, row in zip(choices, board.rows, strict=True)
        ]
    read = [""] * len(choices) if len(told) == len(choices) else list(map(_only, choices))
    if len(told) != read.count(""):
        raise _question(read, told)
    given = iter(told)
    typed = [word or next(given) for word in read]
    _check_rows(board, typed, answer or typed[-1])
    return typed, [
        Note(f"One letter of row {number} is hidden or unclear, but only {word.upper()} fits.")
        for number, (word, letters) in enumerate(zip(read, board.letters, strict=True), 1)
        if word and UNREAD in letters
    ]


def _spelt_like(letters: str, words: WordList) -> list[str]:
    """One unread letter may be filled in, but only from a list that has every word."""
    if letters.count(UNREAD) > int(words.game.is_complete):
        return []
    return list(filter(re.compile(letters.replace(UNREAD, ".")).fullmatch, words.words))


def _only(choices: list[str]) -> str:
    return choices[0] if len(choices) == 1 else ""


def _check_rows(board: LetteredBoard, typed: list[str], answer: str) -> None:
    for number, (word, row) in enumerate(zip(typed, board.rows, strict=True), 1):
        if word and row and score(word, answer) != row:
            raise InputError(
                f"{word.upper()} would not give row {number} its colours if the answer is {answer.upper()}."
            )


def _question(read: list[str], told: list[str]) -> InputError:
    rows = [number for number, word in enumerate(read, 1) if not word]
    if not rows:
        return InputError(f"We read every row, so give no words with the picture, or all {len(read)}.")
    asked = f"the word in row {rows[0]}. What was it?"
    if len(rows) > 1:
        asked = f"the words in rows {listed(rows)}. What were they?"
    gave = f"You gave {counted(len(told), 'word')}, but we" if told else "We"
    return InputError(f"{gave} cannot read {asked}", "unread words")
