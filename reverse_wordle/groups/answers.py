"""Past days' answers, as the user or the NYT tells them. They are the same for every group."""

from collections.abc import Iterator

from harvest.days import NYT, Day
from harvest.errors import InputError, excerpt
from harvest.games import ENGLISH, Game, GameName, game_named
from harvest.share import Share
from reverse_wordle.archive.store import Archive, open_archive
from reverse_wordle.engine.game.spelling import checked_word
from reverse_wordle.engine.game.words import load_words
from reverse_wordle.engine.inference.answers import contradicting
from reverse_wordle.engine.model.history import MOST_UNKNOWN, unknown_days
from reverse_wordle.groups.names import existing_group
from reverse_wordle.groups.published import published_answers
from reverse_wordle.system import progress
from reverse_wordle.system.paths import archive_file

_FEW = 5  # stray grids; more than that in one place, or over half of its grids, speak against the word


def record_answer(day: Day, word: str | None, *, force: bool = False, game: GameName = "en") -> str | None:
    """Record a day's answer, or with None forget it. Returns the one that it replaces.

    It helps later days' verdicts and never its own. Unless forced, a word that is not in the list, or that
    the day's stored grids make impossible, raises InputError. A few stray grids are only named.
    """
    earlier, notes = entered_answer(day, word, force, game_named(game))
    for note in notes:
        progress.announce(note)
    return earlier


def entered_answer(day: Day, word: str | None, force: bool, game: Game) -> tuple[str | None, list[str]]:
    """What `record_answer` does. Returns the word that was replaced, and notes on stray grids."""
    number, plain = game.calendar.parse_day(day), None if word is None else checked_word(word, game)
    with open_archive(archive_file(), writing=True, game=game) as archive:
        notes = _strays(archive, number, plain) if plain and not force else []
        groups = [group for group in archive.groups() if group.game_code == game.code]
        earlier = [archive.answers(group).get(number) for group in [None, *groups]]
        archive.set_answer(number, plain)
    return next(filter(None, earlier), None), notes


def _strays(archive: Archive, day: int, word: str) -> list[str]:
    """A note on each place with grids that contradict the word. It is refused if every place rejects it."""
    words = load_words(game=archive.game)
    if word not in words.index and not archive.game.is_complete:
        return []
    if word not in words.index:
        raise InputError(f"{excerpt(word)} is not in the word list.", "force")
    reasons, rejections = [], []
    for place, shares in _stored_shares(archive, day):
        found = contradicting(words, word, shares)
        rejections += [len(found) > min(len(shares) / 2, _FEW)] if shares else []
        for share, row in found[:_FEW]:
            whose = excerpt(share.player) if share.player else "a grid"
            reasons.append(f"no guess gives the row {row} of {whose} in {place}")
    if rejections and all(rejections):
        raise InputError(f"{word.upper()} cannot be the answer of day {day:,}: {reasons[0]}.", "force")
    return [f"With that word, {reason}. It may be of another day or game." for reason in reasons]


def _stored_shares(archive: Archive, day: int) -> Iterator[tuple[str, list[Share]]]:
    for group in archive.groups():
        if group.game_code == archive.game.code:
            yield f"the group {excerpt(group.name)}", [share for share in group.shares() if share.day == day]
    yield "the archive", [share._replace(player=None) for share in archive.reading(day).shares]


def answered_days(group: str) -> list[int]:
    """The days whose answer the group knows, the last that was entered first."""
    with open_archive(archive_file()) as archive:
        stored = existing_group(archive, group)
        return list(archive.of(stored.game).answers(stored))[::-1]


def fetch_answers(day: Day | None = None) -> dict[int, str]:
    """Record the NYT's answer of a day, or of every day of a group or a verdict that lacks one.

    Once over 100 days have passed since the bundled answers end, those days are fetched too. Only days that
    are over in every time zone are asked for. Returns what was recorded.
    """
    with open_archive(archive_file(), writing=True) as archive:
        groups = (group for group in archive.groups() if group.game_code == ENGLISH.code)
        days = {share.day or 0 for group in groups for share in group.shares()}
        known, fetched = archive.answers(), {}
        gap = unknown_days(NYT.today() + 1, known)
        days |= {verdict.day for verdict in archive.verdicts()} | set(gap if len(gap) > MOST_UNKNOWN else ())
        wanted = sorted(days - set(known), reverse=True) if day is None else [NYT.parse_day(day)]
        for each, word in published_answers(wanted):
            archive.set_answer(each, word)
            fetched[each] = word
    return fetched
