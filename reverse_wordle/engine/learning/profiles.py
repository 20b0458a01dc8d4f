"""Each player's record, and their habits."""

from collections import Counter
from statistics import fmean
from typing import Any

from reverse_wordle.engine.game.words import WordList
from reverse_wordle.engine.kernels.arrays import Floats
from reverse_wordle.engine.learning.beliefs import GroupBeliefs
from reverse_wordle.engine.model.favourites import likeliest
from reverse_wordle.engine.model.habits import Habits
from reverse_wordle.report.results import Profile

SCORES = ("1", "2", "3", "4", "5", "6", "X")
_WORTH_NAMING, _TYPED_OFTEN, _WORDS_NAMED = 0.15, 2, 5


def profile(name: str, turns: dict[int, int], beliefs: GroupBeliefs, last_day: int) -> Profile:
    """`turns` are the player's scores, by day in order."""
    runs = runs_of_wins(turns)
    counts = Counter(SCORES[count - 1] for count in turns.values())
    return Profile(
        player=name,
        game=beliefs.estimator.words.game.code,
        **habits_of(beliefs, name, last_day),
        games=len(turns),
        mean=round(fmean(turns.values()), 6),
        distribution={score: counts[score] for score in SCORES},
        streak=runs.get(last_day, runs.get(last_day - 1, 0)),
        best_streak=max(runs.values()),
    )


def habits_of(beliefs: GroupBeliefs, name: str, day: int) -> dict[str, Any]:
    """The fields of a profile that tell of words."""
    habits = beliefs.habits(name, day)
    words = beliefs.estimator.words
    return _openers(habits, words) | {
        "second_word": next(iter(_named(habits.second.holds(), words, 0.5, 1)), None),
        "own_words": _named(habits.typed, words, _TYPED_OFTEN, _WORDS_NAMED),
        "skill": round(habits.skill(), 2),
    }


def _openers(habits: Habits, words: WordList) -> dict[str, Any]:
    holds = habits.opener.holds()
    choice = int(holds.argmax())
    sureness = round(float(holds.max()), 3)
    if habits.told_opener is not None:
        choice = habits.told_opener
        sureness = 1.0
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


def runs_of_wins(turns: dict[int, int]) -> dict[int, int]:
    """For each day that has a score, the days in a row up to it on which the word was found."""
    runs: dict[int, int] = {}
    for day, count in turns.items():
        runs[day] = runs.get(day - 1, 0) + 1 if count < len(SCORES) else 0
    return runs
