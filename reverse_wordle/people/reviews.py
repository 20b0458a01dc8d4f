"""Reviewing a game from its typed words, and keeping those words for a group."""

from collections.abc import Iterable
from dataclasses import replace

from harvest.days import Day
from harvest.errors import InputError, Note, excerpt
from harvest.games import Game, GameName
from harvest.share import MAX_ROWS, WIN, Share
from harvest.tabular import counted
from reverse_wordle.engine.game.checks import several
from reverse_wordle.engine.game.notation import parse_words
from reverse_wordle.engine.game.scoring import score
from reverse_wordle.engine.game.words import load_words
from reverse_wordle.engine.inference.options import checked_options
from reverse_wordle.engine.options import Options
from reverse_wordle.groups.corrections import Which, chosen_game, member_named, saved
from reverse_wordle.groups.storage import changing_group, game_of
from reverse_wordle.groups.tables import Edit
from reverse_wordle.play.review import Review, review_of


def review(
    words: Iterable[str] | str,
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

    With a `group` and a `player`, the words are checked against that player's grid of the `day`, by default
    their latest, and kept. They then stand in for our guesses, and teach us the player's habits.
    """
    if (group is None) != (player is None):
        raise InputError("To keep the words, name both the group and the player.", "whose words")
    played = game_of(game, group)
    listed = load_words(game=played)
    given = [words] if isinstance(words, str) else several(words, "words", '["crane", "shire"]')
    typed = [listed.accepted(word) for word in parse_words(map(str, given))]
    answer, number = None if answer is None else listed.accepted(answer), played.day(day)
    if not typed:
        raise InputError("Give the words that you played, in order.")
    if group is None or player is None:
        found = _reviewed(typed, answer or typed[-1], number, hard, obscure, played)
        if answer is None and len(typed) == MAX_ROWS:
            found.typed_notes.append(
                Note(
                    f"We took {typed[-1].upper()} for the answer. If you lost, we need the real one.",
                    "no answer",
                )
            )
        return found
    with changing_group(group) as tables:
        member = member_named(tables, player)
        if number is None:
            shares = (share for picked in tables.picks().values() for share in picked.shares)
            number = max((each.day or 0 for each in shares if each.player == member.name), default=0)
        own, known = chosen_game(tables, Which(number, member.name)), tables.answers().get(number)
        answer = _checked_answer(own.share, typed, answer, known)
        found = _reviewed(typed, answer, number, hard or own.share.hard, obscure, played)
        for claim in (tables.claims[each] for each in own.ids if tables.claims[each].rows):
            tables.put(claim._replace(words=" ".join(typed)))
        if known is None:
            tables.other_edits.append(
                Edit("group_answers", None, {"group_id": tables.id, "day": number, "word": answer})
            )
        if known is None or any(tables.edits()):
            saved(tables, f"Kept the words of {excerpt(member.name)} on day {number:,}", [member.name])
    kept = Note(f"These are now the words of {member.name} on day {number:,}.")
    return replace(found, typed_notes=[*found.typed_notes, kept])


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
