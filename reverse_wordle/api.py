"""The public functions that need the engine. Each gathers what is known, and then asks one question of it."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import date
from itertools import islice
from os import PathLike
from typing import Any

from harvest.days import Day
from harvest.errors import InputError
from harvest.games import GameName
from harvest.reading import Reading
from harvest.tabular import counted
from reverse_wordle.engine.game import scoring
from reverse_wordle.engine.game.checks import whole_number
from reverse_wordle.engine.game.patterns import DEFAULT_SCORE_THRESHOLD
from reverse_wordle.engine.game.spelling import checked_word
from reverse_wordle.engine.game.words import load_words
from reverse_wordle.engine.inference.answers import contradicting
from reverse_wordle.engine.inference.day import KnownDay
from reverse_wordle.engine.inference.eliminator import survivors_of
from reverse_wordle.engine.inference.openers import Opener, likely_openers
from reverse_wordle.engine.inference.replay import TOP, replays
from reverse_wordle.engine.inference.verdicts import verdict_on
from reverse_wordle.engine.learning.profiles import games_by_player, profile
from reverse_wordle.engine.model.simulation import simulated_posts
from reverse_wordle.gathering.context import Context, gather
from reverse_wordle.gathering.selection import DayShares
from reverse_wordle.gathering.sources import Source, game_in
from reverse_wordle.gathering.storing import judge, store
from reverse_wordle.groups.names import game_of
from reverse_wordle.play.assistant import Assistant, constrained, start
from reverse_wordle.play.constraints import Constraints
from reverse_wordle.play.strategies import strategy_named
from reverse_wordle.report.display import Result, Results
from reverse_wordle.report.results import Advice, Profile, Replay, Survivors
from reverse_wordle.report.verdict import LIKELY, Verdict
from reverse_wordle.system import progress

File = str | PathLike[str]
Answers = Mapping[int, str] | Mapping[date, str] | File
Played = Iterable[tuple[str, str]]


def guess(
    source: Source | None = None,
    *,
    day: Day | None = None,
    method: str = "likelihood",
    top: int | None = None,
    words: File | None = None,
    game: GameName | None = None,
    group: str | None = None,
    history: bool = True,
    model: File | None = None,
    prior: str = "fitted",
    openers: Mapping[str, str] | None = None,
    answers: Answers | None = None,
    played: Played = (),
    frequency_threshold: int | None = None,
    score_threshold: int = DEFAULT_SCORE_THRESHOLD,
    text: Source | None = None,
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
        text: Another name for `source`.
    """
    if source is not None and text is not None:
        raise InputError("Give either source or text.")
    context = gather(text if source is None else source, **_passed_on(locals(), "text"))
    return judge(context)


def guess_all(
    source: Source | None = None,
    *,
    method: str = "likelihood",
    top: int | None = None,
    words: File | None = None,
    game: GameName | None = None,
    group: str | None = None,
    history: bool = True,
    model: File | None = None,
    prior: str = "fitted",
    openers: Mapping[str, str] | None = None,
    answers: Answers | None = None,
    frequency_threshold: int | None = None,
    score_threshold: int = DEFAULT_SCORE_THRESHOLD,
    each: Callable[[Verdict], object] | None = None,
) -> Results[Verdict]:
    """A verdict for every day, oldest first. `each` is called with every one as soon as it is known.

    The other arguments are those of `guess`.
    """
    context = gather(source, **_passed_on(locals(), "each"))
    reading, options = context.reading, context.options
    found = (verdict_on(known, reading, options) for known in context.known_days())
    return _results(context, found if reading.shares else [judge(context)], "verdict", each)


def replay(
    source: Source | None = None,
    *,
    answer: str | None = None,
    day: Day | None = None,
    all_days: bool = False,
    top: int | None = None,
    words: File | None = None,
    game: GameName | None = None,
    group: str | None = None,
    history: bool = True,
    model: File | None = None,
    openers: Mapping[str, str] | None = None,
    answers: Answers | None = None,
    limit: int | None = None,
    each: Callable[[Replay], object] | None = None,
) -> Results[Replay]:
    """The words behind each share of a day, or of the first `limit`.

    They are those for `answer`, or else for the day's recorded answer, or else for the inferred one.
    `top` is how many words to list for a row, by default five. The rest is as for `guess` and `guess_all`.
    """
    if all_days and (answer is not None or day is not None):
        raise InputError("all_days goes with neither answer nor day.")
    limit = None if limit is None else whole_number(limit, "limit", 1)
    context = gather(source, **_passed_on(locals(), "all_days", "limit", "each"))
    found = islice(_replays(context, answer, all_days), limit)
    return _results(context, found, "replay", each)


def _replays(context: Context, answer: str | None, all_days: bool) -> Iterator[Replay]:
    for known in context.known_days() if all_days else [context.known_day()]:
        given = _answer_of(context, known, answer)
        if given is not None or len(known.posterior.words):
            yield from replays(known, given, context.options.top or TOP, context.typed)
        elif not all_days:
            raise InputError("These grids fit no word, so we need to be told the answer.", "no answer")


def _answer_of(context: Context, known: KnownDay, answer: str | None) -> int | None:
    """The answer that was given, or else the day's recorded one."""
    words, recorded = context.options.words, context.recorded.get(-1 if known.day is None else known.day, "")
    given = words.index.get(recorded) if answer is None else words.find(answer)
    if given is not None and contradicting(words, words.words[given], known.shares):
        context.notes.append("No guess gives some of these rows against that answer. Is it the right one?")
    return given


def players(
    source: Source | None = None,
    *,
    words: File | None = None,
    game: GameName | None = None,
    group: str | None = None,
    history: bool = True,
    model: File | None = None,
    openers: Mapping[str, str] | None = None,
    answers: Answers | None = None,
) -> Results[Profile]:
    """Each player's record and habits, those who played most first. Arguments are as for `guess`."""
    context = gather(source, **_passed_on(locals()))
    games, last_day = (
        games_by_player(context.reading),
        max(share.day or 0 for share in context.reading.shares),
    )
    beliefs = context.beliefs_before(last_day + 1, for_each_player=True)
    return _results(context, (profile(*each, beliefs, last_day) for each in games.items()), "player")


def openers(
    source: Source | None = None,
    *,
    day: Day | None = None,
    answer: str | None = None,
    top: int = 10,
    game: GameName | None = None,
) -> Results[Opener]:
    """The words that a day's crowd likely opened with. The answer is found as for `replay`."""
    context = gather(source, **_passed_on(locals()))
    known = context.known_day()
    if (word := _answer_of(context, known, answer)) is None:
        if not len(known.posterior.words) or known.posterior.probabilities[0] < LIKELY:
            raise InputError("We are not sure of the word, so we need to be told the answer.", "no answer")
        word = int(known.posterior.words[0])
    whose = counted(len(known.shares), "player")
    title = f"{context.reading.game.day_title(known.day)}: likely openers of {whose}"
    return Results(likely_openers(known, word, top), "opener", context.notes, title)


def assist(
    played: Played = (),
    *,
    source: Source | None = None,
    day: Day | None = None,
    openers: Mapping[str, str] | None = None,
    hard: bool = False,
    strategy: str = "entropy",
    weights: File | None = None,
    words: File | None = None,
    game: GameName | None = None,
    group: str | None = None,
    history: bool = True,
    model: File | None = None,
    top: int | None = None,
    wrong_words: Iterable[str] = (),
    at_least: Mapping[str, int] | None = None,
    at_most: Mapping[str, int] | None = None,
    wrong_places: Mapping[str, Iterable[int]] | None = None,
    right_places: Mapping[str, Iterable[int]] | None = None,
) -> Advice:
    """The next guess after those `played`, such as `[("crane", "bybbg")]`.

    It plays `day`, by default today. With a `source` or a `group`, it starts from what friends' grids imply.
    Clues may also be stated: `at_least={"e": 2}`, `wrong_places={"r": [2, 4]}`, with places from 1.
    """
    choose, calendar = strategy_named(strategy, weights), game_in(source, game, group).calendar
    today = calendar.today() if calendar.day_zero else None
    options = {"words": words, "history": history, "model": model, "top": top, "openers": openers}
    nobody = Reading("A game without grids", game=game_in(source, game, group))
    context = gather(
        nobody if source is None and group is None else source, day=day, group=group, game=game, **options
    )
    # A group's latest day may be long past, so only a source or the caller chooses another than today.
    wanted = today if source is None and day is None and today is not None else context.day
    has_grids = any(share.day == wanted for share in context.reading.shares)
    is_alone = source is None and not has_grids and (group is None or wanted == today)
    context.notes += ["The group has no grids of today yet."] * (is_alone and group is not None)
    context.day, context.is_day_asked = wanted, True
    known = context.known_day(DayShares(wanted, [], {}) if is_alone else None)
    constraints = Constraints(wrong_words, at_least, at_most, wrong_places, right_places)
    state = constrained(start(known, hard=bool(hard)), constraints)
    advice = Assistant(state, choose, known, context.options.top).advice(played)
    store(context)
    for note in context.notes:
        progress.announce(note)
    return advice


def score(guess: str, answer: str, *, game: GameName | None = None) -> str:
    """The colours of a guess: `score("geese", "those")` is "bbbgg". Any five letters will do."""
    return scoring.score(checked_word(guess, game_of(game)), checked_word(answer, game_of(game)))


def eliminate(
    patterns: Iterable[str],
    *,
    words: File | None = None,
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
    words: File | None = None,
    game: GameName | None = None,
) -> str:
    """Simulated posts as one text, with these fractions of `fakes` and of `foreign` games."""
    listed = load_words(words, game_of(game)).including(answer)
    calendar = listed.game.calendar
    number = calendar.parse_day(day if day is not None else "today" if calendar.day_zero else 1)
    return "".join(
        f"{post}\n\n" for post in simulated_posts(listed, answer, number, count, fakes, foreign, seed)
    )


def _passed_on(arguments: dict[str, Any], *own: str) -> dict[str, Any]:
    """A function's arguments as `gather` takes them: without its source, and those that are its own."""
    return {name: value for name, value in arguments.items() if name not in ("source", *own)}


def _results(
    context: Context, found: Iterable[Result], noun: str, each: Callable[[Result], object] | None = None
) -> Results[Result]:
    """Collect the results, and only then store the run."""
    results = Results[Result](noun=noun)
    for result in found:
        results.append(result)
        if each:
            each(result)
    store(context)
    results.notes = context.notes
    return results
