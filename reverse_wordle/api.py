"""The public functions. Each loads the engine only when it is called, so importing the package is quick."""

import io
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from datetime import date
from itertools import islice
from os import PathLike
from typing import TYPE_CHECKING

import harvest.share
from harvest.days import Day
from harvest.errors import InputError
from harvest.games import Game, game_named
from reverse_wordle.display import Result, Results
from reverse_wordle.game.patterns import DEFAULT_SCORE_THRESHOLD
from reverse_wordle.groups.games import game_of
from reverse_wordle.results import Advice, Profile, Reading, Replay, Survivors
from reverse_wordle.system import progress
from reverse_wordle.verdict import Verdict

if TYPE_CHECKING:
    from reverse_wordle.inference.options import Options

Source = harvest.share.Source | harvest.share.Reading
File = str | PathLike[str]
Answers = Mapping[int, str] | Mapping[date, str] | File
Played = Iterable[tuple[str, str]]

_FILE_NAME = re.compile(r"[\w ./\\:~-]{1,200}\.[a-z]{2,5}")


def read(
    source: Source, *, name: str | None = None, format: str | None = None, game: File | Game | None = None
) -> Reading:
    """The shares in a source. `name` is what verdicts and messages call it; `format` overrides recognition.

    A source is text (a `str` is never a file's name), a `Path`, `bytes`, an open file, or a list of these,
    of records (dicts with the field names of a table) or of shares. A reading is a source too.
    """
    from harvest.files import inputs

    played = _game(game, None, source)
    return Reading(
        **vars(
            source if isinstance(source, harvest.share.Reading) else inputs.read(source, name, format, played)
        )
    )


def guess(
    source: Source | None = None,
    *,
    day: Day | None = None,
    method: str = "likelihood",
    top: int | None = None,
    words: File | None = None,
    game: File | Game | None = None,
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
        day: A number, a date or "today". By default a chat's latest day, or the day with the most shares.
        method: "likelihood", or "eliminate", which the two thresholds steer.
        top: How many candidates to list. By default ten, or all that the eliminator leaves.
        words: "nyt", "original" or the path of a word list. By default the game's own.
        game: "en", "es", "fr", "de", "pt", "it" or the path of a description. By default the group's.
        group: The name of a group, which takes in the source's shares and gives all that it has shown.
        history: Whether to take into account which words were answers before the day.
        model: The path of a model that `reverse-wordle fit` wrote.
        prior: "fitted", or "uniform" to use no list of answers.
        openers: Players' openers, by name.
        answers: Earlier days' answers by day, or the path of a table of them.
        played: Your own guesses, such as `[("crane", "bybbg")]`.
        text: Another name for `source`.
    """
    from reverse_wordle.inference.options import options_of
    from reverse_wordle.inference.verdicts import verdicts

    if source is not None and text is not None:
        raise InputError("Give either source or text.")
    source, thresholds = text if source is None else source, (frequency_threshold, score_threshold)
    options = options_of(
        words,
        game=_game(game, group, source),
        history=history,
        model=model,
        method=method,
        top=top,
        prior=prior,
        openers=openers,
        answers=answers,
        played=played,
        thresholds=thresholds,
    )
    reading, wanted, options, notes = _gathered(source, day, group, options)
    verdict = next(verdicts(reading, options, day=wanted))
    # The record is of what the grids alone gave.
    if group is not None and verdict.method == "likelihood" and not options.played:
        from reverse_wordle.groups.recall import record

        record(group, verdict)
    return replace(verdict, notes=notes + verdict.notes)


def guess_all(
    source: Source | None = None,
    *,
    method: str = "likelihood",
    top: int | None = None,
    words: File | None = None,
    game: File | Game | None = None,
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
    from reverse_wordle.inference.options import options_of
    from reverse_wordle.inference.verdicts import verdicts

    thresholds = frequency_threshold, score_threshold
    options = options_of(
        words,
        game=_game(game, group, source),
        history=history,
        model=model,
        method=method,
        top=top,
        prior=prior,
        openers=openers,
        answers=answers,
        thresholds=thresholds,
    )
    reading, _, options, notes = _gathered(source, None, group, options)
    return Results(_passed_on(verdicts(reading, options, all_days=True), each), "verdict", notes)


def replay(
    source: Source | None = None,
    *,
    answer: str | None = None,
    day: Day | None = None,
    all_days: bool = False,
    top: int | None = None,
    words: File | None = None,
    game: File | Game | None = None,
    group: str | None = None,
    history: bool = True,
    model: File | None = None,
    openers: Mapping[str, str] | None = None,
    answers: Answers | None = None,
    limit: int | None = None,
    each: Callable[[Replay], object] | None = None,
) -> Results[Replay]:
    """The words behind each share of a day, or of the first `limit`, given `answer` or the inferred one.

    `top` is how many words to list for a row, by default five. The rest is as for `guess` and `guess_all`.
    """
    from reverse_wordle.game.checks import whole_number
    from reverse_wordle.inference.options import options_of
    from reverse_wordle.inference.replay import replays

    if all_days and (answer is not None or day is not None):
        raise InputError("all_days goes with neither answer nor day.")
    options = options_of(
        words,
        game=_game(game, group, source),
        history=history,
        model=model,
        top=top,
        openers=openers,
        answers=answers,
        answer=answer,
    )
    reading, wanted, options, notes = _gathered(source, day, group, options)
    found = replays(reading, options, notes, day=wanted, all_days=all_days, answer=answer)
    most = None if limit is None else whole_number(limit, "limit", 1)
    return Results(_passed_on(islice(found, most), each), "replay", notes)


def players(
    source: Source | None = None,
    *,
    words: File | None = None,
    game: File | Game | None = None,
    group: str | None = None,
    history: bool = True,
    model: File | None = None,
    openers: Mapping[str, str] | None = None,
    answers: Answers | None = None,
) -> Results[Profile]:
    """Each player's record and habits, those who played most first. Arguments are as for `guess`."""
    from reverse_wordle.inference.options import options_of
    from reverse_wordle.inference.profiles import profiles

    options = options_of(
        words, game=_game(game, group, source), history=history, model=model, openers=openers, answers=answers
    )
    reading, _, options, notes = _gathered(source, None, group, options)
    found = profiles(reading, options)
    found.notes[:0] = notes
    return found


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
    game: File | Game | None = None,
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

    With a `source` or a `group`, it starts from what friends' grids imply. `strategy` is as `--strategy`.
    Clues may also be stated: `at_least={"e": 2}`, `wrong_places={"r": [2, 4]}`, with places from 1.
    """
    from reverse_wordle.inference.options import options_of
    from reverse_wordle.play import assistant
    from reverse_wordle.play.constraints import Constraints
    from reverse_wordle.play.strategies import strategy_named

    options = options_of(
        words, game=_game(game, group, source), history=history, model=model, top=top, openers=openers
    )
    choose = strategy_named(strategy, weights)
    friends, wanted = None, options.words.game.day(day)
    if source is not None or group is not None:
        friends, wanted, options, notes = _gathered(source, day, group, options)
        for note in notes:
            progress.announce(note)
    start = assistant.start(options, friends, wanted, hard=bool(hard))
    constraints = Constraints(wrong_words, at_least, at_most, wrong_places, right_places)
    return assistant.advise(assistant.constrained(start, constraints), played, choose, options.top)


def score(guess: str, answer: str, *, game: File | Game | None = None) -> str:
    """The colours of a guess: `score("geese", "those")` is "bbbgg". Any five letters will do."""
    from reverse_wordle.game import scoring
    from reverse_wordle.game.spelling import checked_word

    return scoring.score(checked_word(guess, _game(game)), checked_word(answer, _game(game)))


def eliminate(
    patterns: Iterable[str],
    *,
    words: File | None = None,
    game: File | Game | None = None,
    frequency_threshold: int = 1,
    score_threshold: int | None = None,
) -> Survivors:
    """The answers for which some accepted guess gives each of these patterns, such as "gbggg".

    A pattern counts if it is given `frequency_threshold` times and scores `score_threshold`:
    -2 a grey, +2 a yellow and +3 a green.
    """
    from reverse_wordle.game.words import load_words
    from reverse_wordle.inference.eliminator import survivors_of

    return survivors_of(load_words(words, _game(game)), patterns, frequency_threshold, score_threshold)


def simulate(
    answer: str,
    *,
    day: Day | None = None,
    count: int = 1000,
    fakes: float = 0.02,
    foreign: float = 0.05,
    seed: int = 0,
    words: File | None = None,
    game: File | Game | None = None,
) -> str:
    """Simulated posts as one text, of which a share are `fakes` and a share are of `foreign` games."""
    from reverse_wordle.game.words import load_words
    from reverse_wordle.model.simulation import simulated_posts

    text, listed = io.StringIO(), load_words(words, _game(game)).including(answer)
    calendar = listed.game.calendar
    number = calendar.parse_day(day if day is not None else "today" if calendar.day_zero else 1)
    for post in simulated_posts(listed, answer, number, count, fakes, foreign, seed):
        text.write(f"{post}\n\n")
    return text.getvalue()


def _gathered(
    source: Source | None, day: Day | None, group: str | None, options: "Options"
) -> tuple[harvest.share.Reading, int | None, "Options", list[str]]:
    """The reading, the day, the options with what a group remembers, and notes on what was stored."""
    game = options.words.game
    if group is None:
        reading = _reading(source, game, game.day(day))
        return reading, game.day(day), options, list(reading.problems)
    from reverse_wordle.groups.recall import recall

    given = None if source is None else _reading(source, game)
    reading, wanted, options, notes = recall(group, given, game.day(day), options)
    return reading, wanted, options, (given.problems if given else []) + notes


def _game(game: object, group: str | None = None, source: Source | None = None) -> Game:
    if isinstance(source, harvest.share.Reading):
        if game is not None and game_named(game).code != source.game.code:
            raise InputError(
                f"{source.source} was read as the game {source.game.code}. Give game= to read too."
            )
        game = source.game
    return game_of(game, group)


def _reading(source: Source | None, game: Game, day: int | None = None) -> harvest.share.Reading:
    if source is None:
        from reverse_wordle.daily.stored import stored_reading

        if day is None:
            raise InputError("No input. Give some grids, or a day that the archive holds.")
        return stored_reading(day, game)
    reading = read(source, game=game)
    if not reading.shares and isinstance(source, str) and _FILE_NAME.fullmatch(source):
        raise InputError(f"The text holds no Wordle grids. To read a file, give Path({source!r}).")
    return reading


def _passed_on(results: Iterable[Result], each: Callable[[Result], object] | None) -> Iterable[Result]:
    for result in results:
        if each:
            each(result)
        yield result
