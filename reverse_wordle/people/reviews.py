"""Reviewing a game from its typed words, and keeping those words for a group."""

from collections.abc import Iterable
from dataclasses import replace

from harvest.days import Day
from harvest.errors import InputError, excerpt
from harvest.games import Game, GameName
from harvest.share import WIN, Share
from harvest.tabular import counted
from reverse_wordle.archive.changes import Draft, undoable
from reverse_wordle.archive.store import open_archive
from reverse_wordle.engine.game.checks import several
from reverse_wordle.engine.game.notation import parse_words
from reverse_wordle.engine.game.scoring import score
from reverse_wordle.engine.game.words import load_words
from reverse_wordle.engine.model.luck import answer_weights
from reverse_wordle.engine.model.parameters import load_parameters
from reverse_wordle.groups.corrections import chosen_share
from reverse_wordle.groups.names import existing_group, game_of, member_named
from reverse_wordle.play.review import Review, review_of
from reverse_wordle.play.state import start_state
from reverse_wordle.system.paths import archive_file


def review(
    words: Iterable[str] | str,
    *,
    answer: str | None = None,
    day: Day | None = None,
    hard: bool = False,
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
        return _reviewed(typed, answer or typed[-1], number, hard, played)
    with (
        open_archive(archive_file(), writing=archive_file().exists(), game=played) as archive,
        archive.transaction(),
    ):
        stored = existing_group(archive, group)
        name = member_named(stored, player)
        if number is None:
            number = max(share.day or 0 for share in stored.shares() if share.player == name)
        share, known = chosen_share(stored, number, name, None), archive.answers(stored).get(number)
        answer = _checked_answer(share, typed, answer, known)
        found = _reviewed(typed, answer, number, hard or share.hard, played)
        with undoable(stored, Draft(f"Kept the words of {excerpt(name)} on day {number:,}")):
            stored.set_words(share, typed)
            if known is None:
                stored.add_answer(number, answer)
    return replace(found, notes=[f"These are now the words of {name} on day {number:,}."])


def _reviewed(typed: list[str], answer: str, day: int | None, hard: bool, game: Game) -> Review:
    words = load_words(game=game).including(answer)
    start = start_state(words, hard=bool(hard), chances=answer_weights(words, load_parameters(), day))
    return review_of(start, typed, answer, day)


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
