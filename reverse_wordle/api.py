"""The public functions that need the engine. Each opens a group or a file, and asks one question of it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from itertools import islice
from typing import Unpack

from harvest.days import Day
from harvest.errors import InputError, Note
from harvest.games import GameName
from harvest.reading import Reading
from harvest.tabular import counted
from reverse_wordle.engine import options as takes
from reverse_wordle.engine.game import scoring
from reverse_wordle.engine.game.checks import checked_word, whole_number
from reverse_wordle.engine.game.words import load_words
from reverse_wordle.engine.inference.answers import contradicting
from reverse_wordle.engine.inference.boards import likely_openers
from reverse_wordle.engine.inference.eliminator import survivors_of
from reverse_wordle.engine.learning.beliefs import GroupBeliefs
from reverse_wordle.engine.learning.learner import block_of
from reverse_wordle.engine.learning.profiles import profile
from reverse_wordle.engine.model.simulation import simulated_posts
from reverse_wordle.engine.options import FileName, Options, Turns, spelt_out
from reverse_wordle.groups.day import Day as GroupDay
from reverse_wordle.groups.day import every_day
from reverse_wordle.groups.knowledge import about_answers, answers_of, given_answers, learner_of
from reverse_wordle.groups.opening import open_group, verdict_of
from reverse_wordle.groups.sources import Source
from reverse_wordle.groups.storage import game_of
from reverse_wordle.people.league import League
from reverse_wordle.people.periods import Span
from reverse_wordle.play.assistant import Assistant, Constraints, constrained, start
from reverse_wordle.play.strategies import strategy_named
from reverse_wordle.report.display import Results, distinct
from reverse_wordle.report.results import Advice, Opener, Profile, Replay, Survivors
from reverse_wordle.report.verdict import LIKELY, Verdict


@spelt_out
def guess(
    source: Source | None = None,
    *,
    day: Day | None = None,
    game: GameName | None = None,
    group: str | None = None,
    **options: Unpack[takes.GuessOptions],
) -> Verdict:
    """The verdict on one day.

    Args:
        source: See `read`. Without one, the day's shares come from the archive or the bundled sample.
        day: A number, a date or "today". By default today if the source has it; else a chat's latest
            day, or the day with the most shares.
        method: "likelihood", or "eliminate", which the two thresholds steer.
        top: How many candidates to list. By default ten, or all that the eliminator leaves.
        words: "nyt", "original" or the path of a word list. By default the game's own.
        game: "en", "es", "fr", "de", "pt", "it" or the path of a description. By default the group's.
        group: The name of a group, which takes in the source's shares and gives all that it has shown.
        history: Whether to take into account which words were answers before the day.
        model: The path of a model that you fitted.
        prior: "fitted", or "uniform" to use no list of answers.
        openers: Players' openers, by name.
        answers: Earlier days' answers by day, or the path of a table of them.
        played: Your own guesses, such as `[("crane", "bybbg")]`.
    """
    with open_group(source, group, day=day, game=game, options=Options(**options)) as opened:
        return verdict_of(opened)


@spelt_out
def guess_all(
    source: Source | None = None,
    *,
    game: GameName | None = None,
    group: str | None = None,
    each: Callable[[Verdict], object] | None = None,
    **options: Unpack[takes.GuessAllOptions],
) -> Results[Verdict]:
    """A verdict for every day, oldest first. `each` is called with every one as soon as it is known.

    The other arguments are those of `guess`.
    """
    results = Results[Verdict](noun="verdict")
    with open_group(source, group, game=game, options=Options(**options)) as opened:
        if opened.reading.patterns and not opened.reading.shares:
            results.add([verdict_of(opened)], each)
            return results
        for day in every_day(opened):
            results.add([day.verdict], each)
        results.typed_notes = _notes_on_all(day)
    return results


def _notes_on_all(last: GroupDay) -> list[Note]:
    group = last.group
    on_days = group.notes_on(range((last.number or 0) + 1))
    return distinct([*group.notes, *on_days, *about_answers(group, last.known)])


@spelt_out
def replay(
    source: Source | None = None,
    *,
    answer: str | None = None,
    day: Day | None = None,
    all_days: bool = False,
    game: GameName | None = None,
    group: str | None = None,
    limit: int | None = None,
    each: Callable[[Replay], object] | None = None,
    **options: Unpack[takes.ReplayOptions],
) -> Results[Replay]:
    """The words behind each share of a day, or of the first `limit`.

    They are those for `answer`, or else for the day's recorded answer, or else for the inferred one.
    `top` is how many words to list for a row, by default five. The rest is as for `guess` and `guess_all`.
    """
    if all_days and (answer is not None or day is not None):
        raise InputError("all_days goes with neither answer nor day.")
    limit = None if limit is None else whole_number(limit, "limit", 1)
    asked = Options(with_word=answer, **options)
    results = Results[Replay](noun="replay")
    with open_group(source, group, day=day, game=game, options=asked) as opened:
        recorded = answers_of(opened)
        doubts = []
        for one in every_day(opened) if all_days else [opened.current_day()]:
            given, doubt = _answer_of(one, answer, recorded)
            doubts += doubt
            if given is not None or len(one.known.posterior.words):
                boards = map(one.with_table_luck, one.boards(given)) if answer is None else one.boards(given)
                results.add(islice(boards, None if limit is None else limit - len(results)), each)
            elif not all_days:
                raise InputError("These grids fit no word, so we need to be told the answer.", "no answer")
            if len(results) == limit:
                break
        notes = _notes_on_all(one) if all_days else opened.notes + one.notes
        results.typed_notes = distinct(notes + doubts)
    return results


def _answer_of(
    day: GroupDay, answer: str | None, recorded: Mapping[int, str]
) -> tuple[int | None, list[Note]]:
    """The answer that was given, or else the recorded one, with a note if the grids speak against it."""
    words = day.options.words
    written = "" if day.number is None else recorded.get(day.number, "")
    given = words.index.get(written) if answer is None else words.find(answer)
    if given is not None and contradicting(words, words.words[given], day.shares):
        return given, [Note("No guess gives some of these rows against that answer. Is it the right one?")]
    return given, []


@spelt_out
def players(
    source: Source | None = None,
    *,
    day: Day | None = None,
    game: GameName | None = None,
    group: str | None = None,
    **options: Unpack[takes.PlayersOptions],
) -> Results[Profile]:
    """Each player's record and habits up to `day`, those who played most first. See `guess` too."""
    with open_group(source, group, day=day, game=game, options=Options(**options)) as opened:
        league = League.of(opened)
        last_day = league.played_days[-1] if opened.asked_day is None else opened.asked_day
        days = league.checked(Span(range(last_day + 1))).days
        games = {
            name: {day: own[day].score for day in own if day in days} for name, own in league.games.items()
        }
        learner = learner_of(opened, days.stop)
        profiles = []
        beliefs: dict[int, GroupBeliefs] = {}
        for name in sorted(filter(games.get, games), key=lambda name: (-len(games[name]), name)):
            # Somebody who has left is judged by the block of days in which they last played.
            end = min(block_of(max(games[name]))[-1], last_day)
            beliefs[end] = beliefs.get(end) or learner.through([end])[0]
            profiles.append(profile(name, games[name], beliefs[end], last_day))
    return Results(profiles, "player", league.notes(days) + given_answers(opened, days.stop)[1])


def openers(
    source: Source | None = None,
    *,
    day: Day | None = None,
    answer: str | None = None,
    top: int = 10,
    game: GameName | None = None,
) -> Results[Opener]:
    """The words that a day's crowd likely opened with. The answer is found as for `replay`."""
    with open_group(source, day=day, game=game, options=Options(top=top, with_word=answer)) as opened:
        one = opened.current_day()
    known = one.known
    word, notes = _answer_of(one, answer, answers_of(opened))
    if word is None:
        if not len(known.posterior.words) or known.posterior.probabilities[0] < LIKELY:
            raise InputError("We are not sure of the word, so we need to be told the answer.", "no answer")
        word = int(known.posterior.words[0])
    whose = counted(len(known.shares), "player")
    title = f"{opened.reading.game.day_title(known.day)}: likely openers of {whose}"
    notes = distinct(opened.notes + one.notes + notes)
    return Results(likely_openers(known, word, top), "opener", notes, title)


@spelt_out
def assist(
    played: Turns = (),
    *,
    source: Source | None = None,
    day: Day | None = None,
    hard: bool = False,
    strategy: str = "coach",
    obscure: bool = False,
    weights: FileName | None = None,
    game: GameName | None = None,
    group: str | None = None,
    wrong_words: Iterable[str] = (),
    at_least: Mapping[str, int] | None = None,
    at_most: Mapping[str, int] | None = None,
    wrong_places: Mapping[str, Iterable[int]] | None = None,
    right_places: Mapping[str, Iterable[int]] | None = None,
    **options: Unpack[takes.AssistOptions],
) -> Advice:
    """The next guess after those `played`, such as `[("crane", "bybbg")]`.

    It plays `day`, by default today. With a `source` or a `group`, it starts from what friends' grids imply.
    The coach suggests familiar words, unless `obscure`.
    Clues may also be stated: `at_least={"e": 2}`, `wrong_places={"r": [2, 4]}`, with places from 1.
    """
    choose = None if strategy == "coach" else strategy_named(strategy, weights)
    is_unaided = source is None and group is None
    given = Reading("A game without grids", game=game_of(game)) if is_unaided else source
    with open_group(given, group, day=day, game=game, options=Options(**options)) as opened:
        calendar = opened.reading.game.calendar
        today = calendar.today() if calendar.day_zero else None
        # A group's latest day may be long past, so only a source or the caller chooses another than today.
        wanted = today if source is None and day is None and today is not None else opened.current
        has_grids = wanted in opened.grids
        is_alone = is_unaided or (source is None and not has_grids and wanted == today)
        if not is_alone:
            opened.current_day()  # it says what the input lacks
        one = opened.day(wanted)
        known, notes = one.known, one.notes
        if is_alone and group is not None:
            notes.insert(0, Note("The group has no grids of today yet."))
        constraints = Constraints(wrong_words, at_least, at_most, wrong_places, right_places)
        state = constrained(start(known, hard=bool(hard)), constraints)
        advice = Assistant(state, choose, known, one.options.top, bool(obscure)).advice(played)
    return replace(advice, typed_notes=distinct(opened.notes + notes))


def score(guess: str, answer: str, *, game: GameName | None = None) -> str:
    """The colours of a guess: `score("geese", "those")` is "bbbgg". Any five letters will do."""
    return scoring.score(checked_word(guess, game_of(game)), checked_word(answer, game_of(game)))


def eliminate(
    patterns: Iterable[str],
    *,
    words: FileName | None = None,
    game: GameName | None = None,
    frequency_threshold: int = 1,
    score_threshold: int | None = None,
) -> Survivors:
    """The answers for which some accepted guess gives each of these patterns, such as "gbggg".

    A pattern counts if it is given `frequency_threshold` times and scores `score_threshold`:
    -2 a grey, +2 a yellow and +3 a green.
    """
    return survivors_of(load_words(words, game_of(game)), patterns, frequency_threshold, score_threshold)


def simulate(
    answer: str,
    *,
    day: Day | None = None,
    count: int = 1000,
    fakes: float = 0.02,
    foreign: float = 0.05,
    seed: int = 0,
    words: FileName | None = None,
    game: GameName | None = None,
) -> str:
    """Simulated posts as one text, with these fractions of `fakes` and of `foreign` games."""
    listed = load_words(words, game_of(game)).including(answer)
    calendar = listed.game.calendar
    if day is None:
        day = "today" if calendar.day_zero else 1
    posts = simulated_posts(listed, answer, calendar.parse_day(day), count, fakes, foreign, seed)
    return "".join(f"{post}\n\n" for post in posts)
