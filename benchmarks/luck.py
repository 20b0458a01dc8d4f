"""Luck and the standings: python benchmarks/luck.py DATA_FOLDER FOLDS_FOLDER [PART...]"""

import os
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
from timing import COMMAND, process_cost

import reverse_wordle
from data import CORPUS, FOLDS, REDDIT, report, run, scored
from harvest.share import MAX_ROWS, Share, render
from reverse_wordle.engine.game.scoring import score
from reverse_wordle.engine.inference.options import checked_options
from reverse_wordle.engine.learning.beliefs import GroupBeliefs, Told
from reverse_wordle.engine.learning.updates import learn, learn_quickly
from reverse_wordle.engine.model.luck import OVERRATED, answer_weights, puzzles_of, rating_of_words
from reverse_wordle.engine.options import Options
from reverse_wordle.play.state import Bot, start_state
from reverse_wordle.play.strategies import strategy_named

FOLD = FOLDS[0]
ESTIMATOR = checked_options(Options(model=FOLD.parameters)).estimator
WORDS, SEASONED = ESTIMATOR.words, 38


def regulars(count: int) -> Iterator[tuple[dict, dict[int, int]]]:
    """Groups of 24 Reddit players with 60 games or more: their games by day and player, and the answers."""
    counts = Counter(game.player for game in CORPUS.forum if game.player)
    names = [name for name, games in counts.most_common() if games >= 60]
    for start in range(count):
        members, days = set(names[start::6][:24]), defaultdict(dict)
        for game in CORPUS.forum:
            if game.player in members and all(word in WORDS.index for word in (*game.words, game.answer)):
                days[game.day].setdefault(game.player, game)
        yield dict(sorted(days.items())), {day: WORDS.find(CORPUS.answers[day]) for day in days}


def squares() -> None:
    """The ratings that the standings use, with the answers recorded, against those from the typed words."""
    lines = []
    for days, answers in regulars(6):
        beliefs, seen = GroupBeliefs(ESTIMATOR, Told(answers=answers)), Counter()
        for day, games in days.items():
            learn_quickly(beliefs, day, [game.share for game in games.values()])
            (puzzle,) = puzzles_of(WORDS, ESTIMATOR.knowing(answers).luck_weights(day), [answers[day]])
            for name, game in games.items():
                if seen[name] >= SEASONED:
                    lucks = beliefs.lucks[name].get(day, np.nan), rating_of_words(puzzle, game.words).luck
                    lines.append([FOLD.may_score(day), game.share.score, *lucks])
            seen.update(list(games))
    table = np.array(lines)
    print(f"{np.isnan(table[:, 2]).mean():.1%} of the games have no rating")
    table = table[~np.isnan(table[:, 2])]
    _, scores, ours, typed = table[table[:, 0] == 0].T
    rows = np.clip(scores, 2, MAX_ROWS) - 2
    print(f"OVERRATED, on the fit's days: {OVERRATED + rows @ (ours - typed) / (rows @ rows):.3f}")
    _, scores, ours, typed = table[table[:, 0] == 1].T
    print(f"{len(ours):,} games on other days: bias {np.mean(ours - typed):+.3f}")
    for name, luck, expected in [("squares", ours, scores + ours), ("the score alone", -scores, scores)]:
        with_luck, with_expected = np.corrcoef(luck, typed)[0, 1], np.corrcoef(expected, scores + typed)[0, 1]
        print(f"{name}: luck {with_luck:.3f}, expected {with_expected:.3f}")


def known_words() -> None:
    """First place from three regulars' grids, whose earlier answers we know, without their words and with."""
    for is_told in (False, True):
        trials = []
        for days, answers in regulars(2):
            typed = {(day, name): game.words for day, games in days.items() for name, game in games.items()}
            beliefs = GroupBeliefs(ESTIMATOR, Told(answers=answers, typed=typed if is_told else {}))
            for day, games in days.items():
                shares = [game.share for game in games.values()]
                known = [share for share in shares if share.player in beliefs.players][:3]
                if FOLD.may_score(day) and len(known) == 3:
                    trials.append(scored(beliefs.known_day(day, known)))
                learn(beliefs, beliefs.known_day(day, shares), None)
        report("with their words" if is_told else "from squares", trials)


def self_play() -> None:
    """On 2,000 answers drawn from the prior."""
    prior = answer_weights(WORDS, FOLD.parameters, 1500)
    answers = np.random.default_rng(0).choice(len(prior), 2000, p=prior / prior.sum())
    for name, opener in [("entropy", "slate"), ("letters", "slate"), ("letters", "fuzzy")]:
        bot, lines = Bot(strategy_named(name), start_state(WORDS, chances=prior), opener), []
        for answer in answers:
            typed = [turn.word for turn in bot.play(partial(score, answer=WORDS.words[answer]), 30)]
            luck = rating_of_words(puzzles_of(WORDS, prior, [answer])[0], typed[:MAX_ROWS]).luck
            lines.append([min(len(typed), MAX_ROWS + 1), luck])
        scores, lucks = np.array(lines).T
        error = lucks.std() / len(lucks) ** 0.5
        print(f"{name}, {opener}: mean {scores.mean():.3f}, luck {lucks.mean():+.3f} ± {error:.3f}")


def speed() -> None:
    """Real Reddit games, taken twice, stand in for a year of eight regulars. Only the time is of interest."""
    days = ([shares[:8] for shares in REDDIT.values() if len(shares) >= 8] * 2)[:365]
    year = [
        [Share(day, share.rows, player=f"p{at}") for at, share in enumerate(shares)]
        for day, shares in enumerate(days, 1000)
    ]
    with tempfile.TemporaryDirectory() as folder:
        os.environ["REVERSE_WORDLE_HOME"], paste = folder, Path(folder) / "paste.txt"
        reverse_wordle.guess([share for day in year[:-5] for share in day], group="year")
        table = [*COMMAND, "standings", "--group", "year", "--period", "year"]
        print(f"rating them: {process_cost(table)[0]:.0f} s")
        for shares in year[-5:]:
            paste.write_text("\n".join(f"{each.player}: {render(each)}" for each in shares), encoding="utf-8")
            morning = process_cost([*COMMAND, "guess", str(paste), "--group", "year"])[0]
            print(f"a morning {morning:.2f} s, the year's standings {process_cost(table)[0]:.2f} s")


if __name__ == "__main__":
    run([squares, known_words, self_play, speed])
