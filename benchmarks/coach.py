"""The coach on real answers, and a month's parts against typed words: python benchmarks/coach.py DATA"""

import sys
from collections import Counter, defaultdict
from functools import partial
from pathlib import Path
from statistics import fmean

import numpy as np
from timing import median_seconds

import reverse_wordle
from harvest.share import MAX_ROWS
from reverse_wordle.engine.inference.options import checked_options
from reverse_wordle.engine.inference.replay import rating_of
from reverse_wordle.engine.learning.beliefs import GroupBeliefs, Told
from reverse_wordle.engine.learning.updates import learn
from reverse_wordle.engine.model.luck import answer_weights, puzzles_of
from reverse_wordle.lab.fitting.corpus import read_corpus
from reverse_wordle.people.month import PARTICLES, PARTS

CORPUS, ESTIMATOR = read_corpus(Path(sys.argv[1])), checked_options().estimator
WORDS, TYPED = ESTIMATOR.words, Counter(word for game in CORPUS.forum for word in game.words)


def is_odd(word: str) -> bool:
    return word in WORDS.index and not WORDS.is_original_answer[WORDS.index[word]] and TYPED[word] < 5


def games() -> None:
    scores, suggested, grades = [], [], Counter()
    for day in range(1800, 1950):
        advice = reverse_wordle.assist(day=day)
        while word := advice.suggestion:
            suggested += [word] if advice.played else []
            grades.update([advice.rate(word)["grade"]] if len(advice.played) < MAX_ROWS else [])
            advice = advice.after(word, reverse_wordle.score(word, CORPUS.answers[day]))
        scores.append(len(advice.played))
    odd = list(filter(is_odd, suggested))
    print(f"mean {fmean(scores):.3f}, worst {max(scores)}; its own grades: {dict(grades)}")
    print(f"{len(odd)} of {len(suggested)} later suggestions are odd: {odd}")
    real = [game for game in CORPUS.forum[::150] if all(word in WORDS.index for word in game.words)]
    reviews = (reverse_wordle.review(game.words, answer=game.answer, day=game.day) for game in real)
    better = [turn.better for review in reviews for turn in review.turns[1:] if turn.better]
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
    for part in (games, speed, months):
        if part.__name__ in sys.argv[2:] or not sys.argv[2:]:
            part()
