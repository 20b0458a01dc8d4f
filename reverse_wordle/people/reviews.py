"""Reviewing a game from its typed words or its screenshot, and keeping those words for a group."""

import os
import re
from collections.abc import Iterable
from dataclasses import replace
from typing import IO, Any

from harvest.days import Day
from harvest.errors import InputError, Note, excerpt
from harvest.files.attachments import is_picture, picture_in
from harvest.files.decoding import display_name, opened, read_errors
from harvest.files.inputs import is_file
from harvest.games import Game, GameName
from harvest.pictures.reader import LetteredBoard, board_in
from harvest.share import MAX_ROWS, UNREAD, WIN, Share
from harvest.sightings import Sighting
from harvest.tabular import counted
from reverse_wordle.engine.game.checks import several
from reverse_wordle.engine.game.notation import parse_words
from reverse_wordle.engine.game.scoring import score
from reverse_wordle.engine.game.words import WordList, load_words
from reverse_wordle.engine.inference.options import checked_options
from reverse_wordle.engine.options import Options
from reverse_wordle.groups.corrections import Which, chosen_game, member_named, saved
from reverse_wordle.groups.group import find_group
from reverse_wordle.groups.intake import Intake
from reverse_wordle.groups.knowledge import about_boards
from reverse_wordle.groups.storage import changing_group, game_of
from reverse_wordle.groups.tables import Edit, GroupTables
from reverse_wordle.play.review import Review, review_of
from reverse_wordle.report.display import listed

Picture = os.PathLike[str] | bytes | IO[bytes]
Played = Iterable[str | Picture] | str | Picture


def review(
    words: Played,
    *,
    answer: str | None = None,
    day: Day | None = None,
    hard: bool = False,
    obscure: bool = False,
    group: str | None = None,
    player: str | None = None,
    game: GameName | None = None,
) -> Review:
    """Go through the words that somebody typed. Without an `answer`, the last word is taken for it.

    A board's screenshot will do in their place. If we cannot read a word, give it too: `[path, "crane"]`.

    With a `group` and a `player`, the words are checked against that player's grid of the `day`, by default
    their latest, and kept. They then stand in for our guesses, and teach us the player's habits.
    """
    if (group is None) != (player is None):
        raise InputError("To keep the words, name both the group and the player.", "whose words")
    played = game_of(game, group)
    word_list = load_words(game=played)
    board, typed = _board_and_words(words, word_list)
    answer = None if answer is None else word_list.accepted(answer)
    number = played.day(day)
    notes: list[Note] = []
    if group is None or player is None:
        if board:
            typed, notes = words_of(board, typed, answer, word_list)
        elif answer is None and len(typed) == MAX_ROWS:
            assumed = f"We took {typed[-1].upper()} for the answer. If you lost, we need the real one."
            notes = [Note(assumed, "no answer")]
        found = _reviewed(typed, answer or typed[-1], number, hard, obscure, played)
        return replace(found, typed_notes=[*found.typed_notes, *notes])
    with changing_group(group) as tables:
        name = member_named(tables, player).name
        number = _latest_day(tables, name, board) if number is None else number
        known = tables.answers().get(number)
        # A word that was only read off a board is not entered, so it stays out of the track record.
        is_entered = known is None and (answer is not None or board is None)
        if board:
            answer = answer if WIN in board.rows else answer or known
            typed, notes = words_of(board, typed, answer, word_list)
            rows = tuple(score(word, answer or typed[-1]) for word in typed)
            _add_if_absent(tables, Share(number, rows, bool(hard), name))
        own = chosen_game(tables, Which(number, name))
        answer = _checked_answer(own.share, typed, answer, known)
        found = _reviewed(typed, answer, number, hard or own.share.hard, obscure, played)
        for claim in (tables.claims[each] for each in own.ids if tables.claims[each].rows):
            tables.put(claim._replace(words=" ".join(typed)))
        if is_entered:
            row = {"group_id": tables.id, "day": number, "word": answer}
            tables.other_edits.append(Edit("group_answers", None, row))
        if is_entered or any(tables.edits()):
            saved(tables, f"Kept the words of {excerpt(name)} on day {number:,}", [name])
    notes.append(Note(f"These are now the words of {name} on day {number:,}."))
    notes += about_boards(find_group(group), number)
    return replace(found, typed_notes=[*found.typed_notes, *notes])


def _board_and_words(given: Played, words: WordList) -> tuple[LetteredBoard | None, list[str]]:
    is_single = isinstance(given, str) or is_file(given)
    items = [given] if is_single else several(given, "words", '["crane", "shire"]')
    pictures: list[Any] = [each for each in items if is_file(each)]
    if len(pictures) > 1:
        raise InputError("We review one game at a time. Give one screenshot.")
    typed = [words.accepted(word) for word in parse_words(str(each) for each in items if not is_file(each))]
    if not (typed or pictures):
        raise InputError("Give the words that you played, in order, or a screenshot of your board.")
    return board_of(pictures[0]) if pictures else None, typed


def _latest_day(tables: GroupTables, name: str, board: LetteredBoard | None) -> int:
    """Of the player's grids, or of those with the board's colours."""
    shares = (share for picked in tables.picks().values() for share in picked.shares if share.player == name)
    days = [each.day or 0 for each in shares if board is None or board.shows(each.rows)]
    if board and not days:
        raise InputError(f"{excerpt(name)} has no grid like this board. Which day is it of?", "no day")
    return max(days, default=0)


def _add_if_absent(tables: GroupTables, share: Share) -> None:
    if WIN not in share.rows and len(share.rows) < MAX_ROWS:
        raise InputError("This game is not over, so a group cannot keep it.")
    if all(each.player != share.player for each in tables.picked(share.day or 0).shares):
        Intake(tables).add([Sighting.of(share)], is_chat=True)


def _reviewed(
    typed: list[str], answer: str, day: int | None, hard: bool, obscure: bool, game: Game
) -> Review:
    estimator = checked_options(Options(with_word=answer), game).estimator
    return review_of(estimator, typed, answer, day, hard=bool(hard), obscure=bool(obscure))


def _checked_answer(share: Share, typed: list[str], given: str | None, known: str | None) -> str:
    """The answer under which the words give the player's grid."""
    whose = f"The grid of {excerpt(share.player or '')} on day {share.day:,}"
    if len(typed) != len(share.rows):
        raise InputError(
            f"{whose} has {counted(len(share.rows), 'row')}, but you gave {counted(len(typed), 'word')}."
        )
    answer = given or (typed[-1] if share.rows[-1] == WIN else known)
    if answer is None:
        raise InputError("This game was lost, so we need to be told its answer.", "no answer")
    for number, (word, row) in enumerate(zip(typed, share.rows, strict=True), 1):
        if score(word, answer) != row:
            raise InputError(f"{whose} does not fit: {word.upper()} would not give its row {number}.")
    if known not in (None, answer):
        raise InputError(
            f"Another word was entered for day {share.day:,}. If that was a slip, remove it first."
        )
    return answer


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
    if answer is not None and not is_won and not told:
        # If a word that we read clearly does not fit, the answer is wrong.
        _check_rows(board, [each if each in words.index else "" for each in board.letters], answer)
    last = _only(choices[-1]) if is_won else answer
    if last:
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
    if letters.count(UNREAD) > (1 if words.game.is_complete else 0):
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
