"""Each player's record, and their likely opener."""

from collections import Counter, defaultdict
from statistics import fmean

from harvest.errors import InputError
from harvest.share import Reading, Share, turns_taken
from reverse_wordle.display import Results
from reverse_wordle.inference.group import HISTORY, MOST_PLAYERS, group_before
from reverse_wordle.inference.knowledge import knowledge_of
from reverse_wordle.inference.options import Options
from reverse_wordle.inference.selection import numbered_days
from reverse_wordle.results import Profile

SCORES = ("1", "2", "3", "4", "5", "6", "X")
_WORTH_NAMING = 0.15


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
    recent = {day for played in games.values() for day in list(played)[-HISTORY:]}
    knowledge, last_day = knowledge_of(reading, days, options, max(days) + 1), max(days)
    group = group_before(
        last_day + 1, {day: days[day] for day in sorted(recent)}, estimator, knowledge, len(recent)
    )
    found = []
    for name, played in sorted(games.items(), key=lambda item: (-len(item[1]), item[0])):
        holds = group.player(name, last_day).opener.holds()
        opener = knowledge.openers.get(name, int(holds.argmax()))
        sureness = 1.0 if name in knowledge.openers else round(float(holds[opener]), 3)
        turns = {day: turns_taken(share) for day, share in played.items()}
        runs = _runs_of_wins(turns)
        counts = Counter(SCORES[count - 1] for count in turns.values())
        found.append(
            Profile(
                player=name,
                opener=estimator.words.words[opener] if sureness >= _WORTH_NAMING else None,
                opener_probability=sureness if sureness >= _WORTH_NAMING else None,
                games=len(played),
                mean=round(fmean(turns.values()), 3),
                distribution={score: counts[score] for score in SCORES},
                streak=runs.get(last_day, runs.get(last_day - 1, 0)),
                best_streak=max(runs.values()),
            )
        )
    return Results(found, "player", knowledge.notes)


def _runs_of_wins(turns: dict[int, int]) -> dict[int, int]:
    runs: dict[int, int] = {}
    for day, count in turns.items():
        runs[day] = runs.get(day - 1, 0) + 1 if count < len(SCORES) else 0
    return runs
