"""The coach on real answers, and months against typed words: python benchmarks/coach.py DATA FOLDS"""

import json
import sys
from collections import Counter, defaultdict
from functools import cache, partial
from pathlib import Path
from statistics import fmean

import numpy as np
from timing import median_seconds

import reverse_wordle
from harvest.share import MAX_ROWS
from reverse_wordle.engine.inference.boards import rating_of
from reverse_wordle.engine.inference.options import checked_options
from reverse_wordle.engine.learning.beliefs import GroupBeliefs, Told
from reverse_wordle.engine.learning.updates import learn
from reverse_wordle.engine.model.luck import answer_weights, puzzles_of
from reverse_wordle.engine.model.prior import ERAS, era_of
from reverse_wordle.lab.fitting.corpus import read_corpus
from reverse_wordle.lab.folds import INDEX
from reverse_wordle.people.month import PARTICLES, PARTS

CORPUS, ESTIMATOR = read_corpus(Path(sys.argv[1])), checked_options().estimator
WORDS, TYPED = ESTIMATOR.words, Counter(word for game in CORPUS.forum for word in game.words)


def is_odd(word: str) -> bool:
    return word in WORDS.index and not WORDS.is_original_answer[WORDS.index[word]] and TYPED[word] < 5


@cache
def opener_of(model: Path | None, day: int) -> str:
    """It is the same throughout an era, and slow to find."""
    return reverse_wordle.assist(day=day, model=model).suggestion


def followed(days: range, *, hard: bool) -> None:
    """Each day is played with a fit that left it out, or the bundled one for a day that no fit saw."""
    folder = Path(sys.argv[2])
    models = {
        day: folder / fold["file"]
        for fold in json.loads((folder / INDEX).read_text())
        for day in fold["days"]
    }
    scores, lost, suggested, grades = [], [], [], Counter()
    for day in days:
        answer, opener = CORPUS.answers[day], opener_of(models.get(day), ERAS[era_of(day)])
        played = [(opener, reverse_wordle.score(opener, answer))]
        advice = reverse_wordle.assist(played, day=day, hard=hard, model=models.get(day))
        while (word := advice.suggestion) and len(advice.played) < MAX_ROWS:
            suggested += [word]
            grades[advice.rate(word)["grade"]] += 1
            advice = advice.after(word, reverse_wordle.score(word, answer))
        scores.append(len(advice.played) + (not advice.solved))
        lost += [] if advice.solved else [answer]
    odd = list(filter(is_odd, suggested))
    print(f"days {days[0]} to {days[-1]}, {hard=}: mean {fmean(scores):.3f}, lost {lost}; {dict(grades)}")
    print(f"{len(odd)} of {len(suggested)} later suggestions are odd: {odd}", flush=True)


def games() -> None:
    for days in (range(1800, 1950), range(1000, 1800)):
        for hard in (False, True):
            followed(days, hard=hard)


def reviews() -> None:
    real = [game for game in CORPUS.forum[::150] if all(word in WORDS.index for word in game.words)]
    reviewed = (reverse_wordle.review(game.words, answer=game.answer, day=game.day) for game in real)
    better = [turn.better for review in reviewed for turn in review.turns[1:] if turn.better]
    print(f"{sum(map(is_odd, better))} of {len(better)} better words in real games are odd", flush=True)


def speed() -> None:
    for played in ([], [("fuzzy", "bbbbb")], [("crane", "bybbg")], [("slate", "bbbbb")]):
        print(f"a suggestion after {played}: {median_seconds(partial(reverse_wordle.assist, played)):.3f} s")


def months() -> None:
    """Each regular's games in runs of 30, rated by the habits known at the run's end, as a month is."""
    own, found = defaultdict(dict), []
    for game in CORPUS.forum:
        if game.player and all(word in WORDS.index for word in (*game.words, game.answer)):
            own[game.player].setdefault(game.day, game)
    for played in (sorted(days.items()) for days in own.values() if len(days) >= 60):
        beliefs = GroupBeliefs(
            ESTIMATOR, Told(answers={day: WORDS.index[game.answer] for day, game in played})
        )
        for month in (played[at : at + 30] for at in (0, 30)):
            for day, game in month:
                learn(beliefs, beliefs.known_day(day, [game.share]), None)
            pairs = [
                [rating_of(known, 0, puzzle, typed, PARTICLES) for typed in (None, game.words)]
                for day, game in month
                for known in [beliefs.known_day(day, [game.share])]
                for puzzle in puzzles_of(
                    WORDS, answer_weights(WORDS, ESTIMATOR.parameters, day), [WORDS.index[game.answer]]
                )
            ]
            found.append(np.mean([[each.costs() for each in pair] for pair in pairs if all(pair)], axis=0))
    for part, (ours, typed) in zip(PARTS, np.array(found).T, strict=True):
        correlation, bias = np.corrcoef(ours, typed)[0, 1], np.mean(ours - typed)
        print(f"{part}, {len(ours)} months: correlation {correlation:.2f}, bias {bias:+.3f}")


if __name__ == "__main__":
    for part in (games, reviews, speed, months):
        if part.__name__ in sys.argv[3:] or not sys.argv[3:]:
            part()
