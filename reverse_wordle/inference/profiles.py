"""Each player's record, and their habits."""

from collections import Counter, defaultdict
from statistics import fmean
from typing import Any

from harvest.errors import InputError
from harvest.share import Reading, Share, turns_taken
from reverse_wordle.display import Results
from reverse_wordle.game.words import WordList
from reverse_wordle.inference.knowledge import knowledge_of
from reverse_wordle.inference.options import Options
from reverse_wordle.inference.selection import numbered_days
from reverse_wordle.inference.studies import study_before
from reverse_wordle.inference.study import DAYS_STUDIED, MOST_PLAYERS
from reverse_wordle.kernels.arrays import Floats
from reverse_wordle.model.favourites import likeliest
from reverse_wordle.model.habits import Habits
from reverse_wordle.results import Profile

SCORES = ("1", "2", "3", "4", "5", "6", "X")
_WORTH_NAMING, _TYPED_OFTEN, _WORDS_NAMED = 0.15, 2, 5


def profiles(reading: Reading, options: Options) -> Results[Profile]:
    """Those who played most come first."""
    reading.require_shares()
    days, estimator = numbered_days(reading), options.estimator
    games: defaultdict[str, dict[int, Share]] = defaultdict(dict)
    for day, shares in days.items():
        for share in shares:
            if share.player:
                games[share.player][day] = share
    if not games:
        raise InputError(f"{reading.source} names no players with numbered days. Give a chat export.")
    if len(games) > MOST_PLAYERS:
        raise InputError(f"{reading.source} has {len(games):,} players, past the limit of {MOST_PLAYERS}.")
    # Someone who has left is judged by their own last days.
    recent = {day for played in games.values() for day in list(played)[-DAYS_STUDIED:]}
    knowledge, last_day = knowledge_of(reading, days, options, max(days) + 1), max(days)
    if options.recall:
        study = options.recall(last_day + 1, days, knowledge)
    else:
        study = study_before(
            last_day + 1, {day: days[day] for day in sorted(recent)}, estimator, knowledge, len(recent)
        )
    found = []
    for name, played in sorted(games.items(), key=lambda item: (-len(item[1]), item[0])):
        habits = study.habits(name, last_day)
        turns = {day: turns_taken(share) for day, share in played.items()}
        runs = _runs_of_wins(turns)
        counts = Counter(SCORES[count - 1] for count in turns.values())
        found.append(
            Profile(
                player=name,
                game=reading.game.code,
                **_openers(habits, estimator.words),
                second_word=next(iter(_named(habits.second.holds(), estimator.words, 0.5, 1)), None),
                own_words=_named(habits.typed, estimator.words, _TYPED_OFTEN, _WORDS_NAMED),
                skill=round(habits.skill(), 2),
                games=len(played),
                mean=round(fmean(turns.values()), 3),
                distribution={score: counts[score] for score in SCORES},
                streak=runs.get(last_day, runs.get(last_day - 1, 0)),
                best_streak=max(runs.values()),
            )
        )
    return Results(found, "player", knowledge.notes)


def _openers(habits: Habits, words: WordList) -> dict[str, Any]:
    holds = habits.opener.holds()
    choice, sureness = int(holds.argmax()), round(float(holds.max()), 3)
    if habits.told_opener is not None:
        choice, sureness = habits.told_opener, 1.0
    opener = words.words[choice] if choice < len(words) and sureness >= _WORTH_NAMING else None
    rotation = [word for word in _named(habits.rotation.holds(), words, 0.5, _WORDS_NAMED) if word != opener]
    return {
        "opener": opener,
        "opener_probability": sureness if opener else None,
        "other_openers": rotation,
        "opens_with_yesterdays": choice == len(words) and sureness > 0.5,
    }


def _named(values: Floats, words: WordList, least: float, most: int) -> list[str]:
    return [words.words[at] for at in likeliest(values, most) if values[at] > least]


def _runs_of_wins(turns: dict[int, int]) -> dict[int, int]:
    runs: dict[int, int] = {}
    for day, count in turns.items():
        runs[day] = runs.get(day - 1, 0) + 1 if count < len(SCORES) else 0
    return runs
