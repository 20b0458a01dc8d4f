"""Past days' answers, as the user or the NYT tells them. They are the same for every group."""

from collections import defaultdict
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
from reverse_wordle.groups.group import Group
from reverse_wordle.groups.knowledge import shown_answers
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
    given = read_answers(file_name(path, "path"), played)
    return _record_credible(given, played, "Recorded {} from a file", force=force)


def _record_credible(given: dict[int, str], game: Game, description: str, *, force: bool) -> dict[int, str]:
    """Returns those that were new. `description` has a blank for their count."""
    new, refused = {}, []
    with open_archive(archive_file(), game=game) as archive, archive.transaction():
        known = archive.answers()
        words = load_words(game=game)
        grids = defaultdict[int, list[Share]](list)
        for tables in groups_of_game(archive):
            for day, picked in tables.picks().items():
                grids[day or 0] += picked.shares
        for day, word in given.items():
            is_listed = word in words.index
            is_wrong = _rejects(words, word, grids[day]) if is_listed else game.is_complete
            if game.calendar.is_future(day) or (is_wrong and not force):
                refused.append(day)
            elif known.get(day) != word:
                new[day] = word
        edits = [_answer_edit(game, day, word) for day, word in new.items()]
        _change(archive, description.format(counted(len(new), "answer")), edits)
    if refused:
        why = "those days have not come, or the word list or their grids rule the words out"
        progress.announce(f"Left out the answers of day {listed(refused)}: {why}.")
    if replaced := [day for day in new if day in known]:
        progress.announce(f"That replaced the word which was entered for day {listed(replaced)}.")
    return new


def _answer_edit(game: Game, day: int, word: str | None) -> Edit:
    """It takes away the day's answer, and puts this word in its place."""
    place = {"game": game.code, "day": day}
    return Edit("answers", place, place | {"word": word} if word else None)


def _rejects(words: WordList, word: str, shares: list[Share]) -> bool:
    return len(contradicting(words, word, shares)) > min(len(shares) / 2, _FEW)


class EnteredAnswer(NamedTuple):
    replaced: str | None
    outcome: str
    strays: list[str]  # notes on grids that the word cannot give
    change: int | None  # for undo


def entered_answer(day: Day, word: str | None, force: bool, game: Game) -> EnteredAnswer:
    """What `record_answer` does. It is a change that any group of the game can take back."""
    number = game.calendar.parse_day(day)
    plain = None if word is None else checked_word(word, game)
    with open_archive(archive_file(), game=game) as archive:
        with archive.database.snapshot():
            strays = _strays(archive, number, plain) if plain and not force else []
        with archive.transaction():
            groups = groups_of_game(archive)
            earlier = next(filter(None, (each.answers().get(number) for each in [archive, *groups])), None)
            edits = [_answer_edit(game, number, plain)]
            action = "Recorded" if earlier in (None, plain) else "Corrected"
            if plain is None:
                action = "Forgot"
                for each in groups:
                    edits.append(Edit("group_answers", {"group_id": each.id, "day": number}, None))
            description = f"{action} the answer of day {number:,}"
            is_new = plain is None or archive.answers().get(number) != plain
            change = _change(archive, description, edits) if is_new else None
    outcome = f"{description}." if plain or earlier else f"Day {number:,} had no answer."
    return EnteredAnswer(earlier, outcome, strays, change)


def _change(archive: Archive, description: str, edits: list[Edit]) -> int | None:
    """Within the caller's transaction. Only a group can take it back, so without one nothing is logged."""
    done = write(archive.database, edits)
    return log(archive, description, done) if done and groups_of_game(archive) else None


def _strays(archive: Archive, day: int, word: str) -> list[str]:
    """A note on each place with grids that contradict the word. It is refused if every place rejects it."""
    words = load_words(game=archive.game)
    if word not in words.index and not archive.game.is_complete:
        return []
    if word not in words.index:
        raise InputError(f"{excerpt(word)} is not in the word list.", "force")
    groups = groups_of_game(archive)
    places = [(f"the group {excerpt(each.name)}", each.picked(day).shares) for each in groups]
    places.append(("the archive", [share._replace(player=None) for share in archive.reading(day).shares]))
    rejections = [_rejects(words, word, shares) for _, shares in places if shares]
    reasons = []
    for place, shares in places:
        for share, row in contradicting(words, word, shares)[:_FEW]:
            whose = excerpt(share.player) if share.player else "a grid"
            reasons.append(f"no guess gives the row {row} of {whose} in {place}")
    if rejections and all(rejections):
        raise InputError(f"{word.upper()} cannot be the answer of day {day:,}: {reasons[0]}.", "force")
    return [f"With that word, {reason}. It may be of another day or game." for reason in reasons]


def word_to_confirm(group: Group, day: int) -> str | None:
    """Our last word for a day whose answer we do not know."""
    with reading_group(group.name) as tables:
        verdicts = tables.verdicts(day)
    return verdicts[-1].word if verdicts and day not in shown_answers(group) else None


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
        known = archive.answers()
        gap = unknown_days(NYT.today() + 1, known)
        days = played_days(archive) | set(gap if len(gap) > MOST_UNKNOWN else ())
    wanted = sorted(days - set(known), reverse=True) if day is None else [NYT.parse_day(day)]
    if day is not None and not NYT.is_over(wanted[0], 0):
        progress.announce(f"Day {wanted[0]:,} is still being played somewhere, so we did not ask.")
    fetched = {}
    try:
        for each, word in published_answers(wanted):
            fetched[each] = word
    finally:  # what came before a failure is kept
        new = _record_credible(fetched, ENGLISH, "Fetched {} from the NYT", force=False)
    return {each: word for each, word in fetched.items() if each in new or known.get(each) == word}
