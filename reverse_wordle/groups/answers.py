"""Past days' answers, as the user or the NYT tells them. They are the same for every group."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from harvest.days import NYT, Day
from harvest.errors import InputError, excerpt
from harvest.games import ENGLISH, Game, GameName, game_named
from harvest.share import Share
from harvest.tabular import counted
from reverse_wordle.archive.store import Archive, open_archive
from reverse_wordle.engine.game.answer_files import read_answers
from reverse_wordle.engine.game.checks import checked_word, file_name
from reverse_wordle.engine.game.words import WordList, load_words
from reverse_wordle.engine.inference.answers import contradicting
from reverse_wordle.engine.model.prior import MOST_UNKNOWN, unknown_days
from reverse_wordle.engine.options import FileName
from reverse_wordle.groups.changes import log
from reverse_wordle.groups.day import answers_of
from reverse_wordle.groups.group import Group
from reverse_wordle.groups.published import played_days, published_answers
from reverse_wordle.groups.storage import groups_of_game, reading_group
from reverse_wordle.groups.tables import Edit, write
from reverse_wordle.report.display import listed
from reverse_wordle.system import progress
from reverse_wordle.system.paths import archive_file

_FEW = 5  # stray grids; more than that in one place, or over half of its grids, speak against the word


def record_answer(day: Day, word: str | None, *, force: bool = False, game: GameName = "en") -> str | None:
    """Record a day's answer, or with None forget it. Returns the one that it replaces.

    It helps later days' verdicts and never its own. Unless forced, a word that is not in the list, or that
    the day's stored grids make impossible, raises InputError. A few stray grids are only named.
    """
    entered = entered_answer(day, word, force, game_named(game))
    for note in entered.strays:
        progress.announce(note)
    return entered.replaced


def record_answers(path: FileName, *, force: bool = False, game: GameName = "en") -> dict[int, str]:
    """Record a table of days and answers, as one change. Returns those that were new.

    Days that have not come, and unless forced the words that `record_answer` refuses, are left out and named.
    """
    played = game_named(game)
    return _record_credible(
        read_answers(file_name(path, "path"), played), played, "Recorded {} from a file", force=force
    )


def _record_credible(given: dict[int, str], game: Game, description: str, *, force: bool) -> dict[int, str]:
    """Returns those that were new. `description` has a blank for their count."""
    new, refused = {}, []
    with open_archive(archive_file(), game=game) as archive, archive.transaction():
        known, words = archive.answers(), load_words(game=game)
        grids = defaultdict[int, list[Share]](list)
        for day, picked in (each for tables in groups_of_game(archive) for each in tables.picks().items()):
            grids[day or 0] += picked.shares
        for day, word in given.items():
            is_listed = word in words.index
            is_wrong = _rejects(words, word, grids[day]) if is_listed else game.is_complete
            if game.calendar.is_future(day) or (is_wrong and not force):
                refused.append(day)
            elif known.get(day) != word:
                new[day] = word
        _record_all(archive, new, description.format(counted(len(new), "answer")))
    if refused:
        why = "those days have not come, or the word list or their grids rule the words out"
        progress.announce(f"Left out the answers of day {listed(refused)}: {why}.")
    if replaced := [day for day in new if day in known]:
        progress.announce(f"That replaced the word which was entered for day {listed(replaced)}.")
    return new


def _record_all(archive: Archive, answers: dict[int, str], description: str) -> None:
    days = [({"game": archive.game.code, "day": day}, word) for day, word in answers.items()]
    _change(archive, description, [Edit("answers", day, day | {"word": word}) for day, word in days])


def _rejects(words: WordList, word: str, shares: list[Share]) -> bool:
    return len(contradicting(words, word, shares)) > min(len(shares) / 2, _FEW)


class EnteredAnswer(NamedTuple):
    replaced: str | None
    outcome: str
    strays: list[str]  # notes on grids that the word cannot give
    change: int | None  # for undo


def entered_answer(day: Day, word: str | None, force: bool, game: Game) -> EnteredAnswer:
    """What `record_answer` does. It is a change that any group of the game can take back."""
    number, plain = game.calendar.parse_day(day), None if word is None else checked_word(word, game)
    with open_archive(archive_file(), game=game) as archive:
        with archive.database.snapshot():
            strays = _strays(archive, number, plain) if plain and not force else []
        with archive.transaction():
            groups = groups_of_game(archive)
            earlier = next(filter(None, (each.answers().get(number) for each in [archive, *groups])), None)
            action = "Forgot" if plain is None else "Recorded" if earlier in (None, plain) else "Corrected"
            description = f"{action} the answer of day {number:,}"
            edits = [Edit("answers", {"game": game.code, "day": number}, None)]
            if plain is None:
                edits += [
                    Edit("group_answers", {"group_id": each.id, "day": number}, None) for each in groups
                ]
            else:
                edits += [Edit("answers", None, {"game": game.code, "day": number, "word": plain})]
            is_new = plain is None or archive.answers().get(number) != plain
            change = _change(archive, description, edits) if is_new else None
    return EnteredAnswer(
        earlier, f"{description}." if plain or earlier else f"Day {number:,} had no answer.", strays, change
    )


def _change(archive: Archive, description: str, edits: list[Edit]) -> int | None:
    with archive.transaction():
        if (done := write(archive.database, edits)) and groups_of_game(archive):
            return log(archive, description, done)
    return None


def _strays(archive: Archive, day: int, word: str) -> list[str]:
    """A note on each place with grids that contradict the word. It is refused if every place rejects it."""
    words = load_words(game=archive.game)
    if word not in words.index and not archive.game.is_complete:
        return []
    if word not in words.index:
        raise InputError(f"{excerpt(word)} is not in the word list.", "force")
    reasons, rejections = [], []
    for place, shares in _stored_shares(archive, day):
        rejections += [_rejects(words, word, shares)] if shares else []
        for share, row in contradicting(words, word, shares)[:_FEW]:
            whose = excerpt(share.player) if share.player else "a grid"
            reasons.append(f"no guess gives the row {row} of {whose} in {place}")
    if rejections and all(rejections):
        raise InputError(f"{word.upper()} cannot be the answer of day {day:,}: {reasons[0]}.", "force")
    return [f"With that word, {reason}. It may be of another day or game." for reason in reasons]


def _stored_shares(archive: Archive, day: int) -> Iterator[tuple[str, list[Share]]]:
    for tables in groups_of_game(archive):
        yield f"the group {excerpt(tables.name)}", tables.picked(day).shares
    yield "the archive", [share._replace(player=None) for share in archive.reading(day).shares]


def word_to_confirm(group: Group, day: int) -> str | None:
    """Our last word for a day whose answer we do not know."""
    with reading_group(group.name) as tables:
        words = [each.word for each in tables.verdicts() if each.day == day]
    return words[-1] if words and day not in answers_of(group, with_won=False) else None


def answered_days(group: str) -> list[int]:
    """The days whose answer the group knows, the last that was entered first."""
    with reading_group(group) as tables:
        return list(tables.answers())[::-1]


def fetch_answers(day: Day | None = None) -> dict[int, str]:
    """Record the NYT's answer of a day, or of every day of a group or a verdict that lacks one.

    Once over 100 days have passed since the bundled answers end, those days are fetched too. Only days that
    are over in every time zone are asked for. Returns what was recorded.
    """
    with open_archive(archive_file(), writing=True) as archive:
        known, fetched = archive.answers(), {}
        gap = unknown_days(NYT.today() + 1, known)
        days = played_days(archive) | set(gap if len(gap) > MOST_UNKNOWN else ())
    wanted = sorted(days - set(known), reverse=True) if day is None else [NYT.parse_day(day)]
    if day is not None and not NYT.is_over(wanted[0], 0):
        progress.announce(f"Day {wanted[0]:,} is still being played somewhere, so we did not ask.")
    try:
        for each, word in published_answers(wanted):
            fetched[each] = word
    finally:  # what came before a failure is kept
        new = _record_credible(fetched, ENGLISH, "Fetched {} from the NYT", force=False)
    return {each: word for each, word in fetched.items() if each in new or known.get(each) == word}
