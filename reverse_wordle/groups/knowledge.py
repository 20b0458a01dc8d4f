"""What a group knows besides its grids: the days' answers, and what the learner may be told of them."""

from harvest.days import sure_latest
from harvest.errors import Note
from harvest.share import WIN, Share
from reverse_wordle.engine.inference.answers import credible_answers, suits
from reverse_wordle.engine.inference.day import KnownDay
from reverse_wordle.engine.inference.options import CheckedOptions, checked_options
from reverse_wordle.engine.learning.beliefs import Told
from reverse_wordle.engine.learning.learner import Learner
from reverse_wordle.engine.model.prior import MOST_UNKNOWN, unknown_days
from reverse_wordle.groups.group import Group
from reverse_wordle.report.display import together


def options_of(group: Group) -> CheckedOptions:
    return group.asked_options or checked_options(game=group.reading.game)


def answers_of(group: Group) -> dict[int, str]:
    """Those that the user entered, and else those that the NYT or a won game tells, if the grids agree."""
    if group.known_answers is None:
        won = {day: word for day in group.games if (word := _won_with(group, day))}
        group.known_answers = _answers(group, won)
    return group.known_answers


def shown_answers(group: Group) -> dict[int, str]:
    """The track record goes without won games: nobody has asked to be shown their last words."""
    return _answers(group, won={})


def _answers(group: Group, won: dict[int, str]) -> dict[int, str]:
    options = options_of(group)
    if not options.has_real_answers:
        return {}
    published = {} if group.reading.is_simulated else dict(group.published)
    credible, _ = credible_answers(options.words, won | published, group.grids)
    return credible | dict(group.recorded)


def _last_words(group: Group, day: int) -> dict[Share, str]:
    """Of the won games whose words we were told."""
    typed = (game for game in group.games_on(day) if game.words)
    return {game.share: game.words[-1] for game in typed if game.share.rows[-1] == WIN}


def _won_with(group: Group, day: int) -> str | None:
    """The one last word that the day's other grids bear out. A board may be under the wrong day."""
    last_words = _last_words(group, day)
    borne_out = []
    for word in set(last_words.values()):
        estimator = options_of(group).estimator
        others = tuple(share for share in group.grids_on(day) if last_words.get(share) != word)
        if suits(estimator.words, estimator.parameters, word, day, others):
            borne_out.append(word)
    return borne_out[0] if len(borne_out) == 1 else None


def given_answers(group: Group, stop: int) -> tuple[dict[int, str], list[Note]]:
    """The caller's. Those from the day `stop` on are not even checked, or a note could give them away."""
    options = options_of(group)
    given = {day: word for day, word in options.answers.items() if day < stop}
    return credible_answers(options.words, given, group.grids)


def uses_habits(group: Group) -> bool:
    """In a chat, or in any input whose players come back on other days."""
    options = options_of(group)
    has_regulars = group.reading.is_chat or any(games > 1 for games in group.players.values())
    return options.method == "likelihood" and (has_regulars or bool(options.openers))


def learner_of(group: Group, stop: int) -> Learner:
    """It is told only of the days before `stop`."""
    options = options_of(group)
    index = options.words.index
    latest = sure_latest(group.games)
    # Habits are shown unasked, and the opener of today's hole in one is today's word.
    secret = {day for day, _ in group.typed if not group.calendar.is_past(day, latest)}
    secret -= group.recorded.keys()
    typed = {(day, player): words for (day, player), words in group.typed.items() if day not in secret}
    answers = {day: word for day, word in answers_of(group).items() if day not in secret}
    answers |= given_answers(group, stop)[0]
    openers = {group.player_named(name): index[word] for name, word in options.openers.items()}
    told = Told(openers, {day: index[word] for day, word in answers.items() if word in index}, typed)
    return Learner(group.grids, options.estimator, told.before(stop), group.checkpoints)


def about_answers(group: Group, known: KnownDay) -> list[Note]:
    """Notes on those that the caller gave and we cannot use, and on those that we lack."""
    _, notes = given_answers(group, known.day or 0)
    history = known.estimator.history
    unknown = len(unknown_days(known.day, history.answers)) if history and known.day else 0
    if unknown > MOST_UNKNOWN:
        lack = f"We lack the answers of {unknown:,} earlier days, which would sharpen our guesses."
        notes.append(Note(lack, "unknown answers"))
    return notes


def about_boards(group: Group, day: int) -> list[Note]:
    """A note on those that seem to be of another day. It names no word."""
    last_words = _last_words(group, day)
    answer = group.recorded.get(day) or group.published.get(day) or _won_with(group, day)
    odd = [share.player for share, word in last_words.items() if word != answer]
    if not odd:
        return []
    whose = together([f"{player}'s" if player else "a nameless" for player in odd])
    doubt = f"The last word of {whose} board does not go with the rest of day {day:,}"
    advice = "If a board is of another day, move it there."
    return [Note(f"{doubt}, so we do not take it for the answer. {advice}")]
