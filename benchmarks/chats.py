"""Replays and the speed of chats: python benchmarks/chats.py DATA_FOLDER FOLDS_FOLDER"""

import sys
import tempfile
import time
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np
from timing import COMMAND, process_cost

from harvest.share import WIN, Share, render
from reverse_wordle.engine.game.patterns import PATTERN
from reverse_wordle.engine.game.scoring import pattern_table
from reverse_wordle.engine.inference.boards import Boards, replay_of
from reverse_wordle.engine.inference.options import checked_options
from reverse_wordle.engine.learning.beliefs import GroupBeliefs, Told
from reverse_wordle.engine.learning.updates import learn
from reverse_wordle.lab.datasets import read_games, read_groups
from reverse_wordle.lab.folds import load_folds


def replays(data: Path, folds: Path) -> None:
    """Every third game, by a fit that left its day out. Habits come from earlier days and their answers."""
    estimator, fits = checked_options().estimator, load_folds(folds)
    words, games = estimator.words, read_games(str(data / "games.tsv"))
    beliefs = GroupBeliefs(estimator, Told(answers={game.day: words.find(game.answer) for game in games}))
    hits: defaultdict[str, list[tuple[bool, bool]]] = defaultdict(list)
    slowest = 0.0
    for game in games:
        shares, answer = [Share(game.day, game.rows, player="one")], words.find(game.answer)
        known = beliefs.known_day(game.day, shares)
        fold = next((fold for fold in fits if fold.may_score(game.day)), None)
        if fold and game.day % 3 == 0:
            patterns = pattern_table(words.letters, words.letters[:, [answer]])[0]
            by_commonness = np.argsort(-words.commonness, kind="stable")
            ranked = {
                "commonest word": [
                    [words.words[w] for w in by_commonness[patterns[by_commonness] == PATTERN[row]][:5]]
                    for row in game.rows
                ]
            }
            for name, grids in [("grid alone", None), ("with habits", known.grids)]:
                start = time.perf_counter()
                replay = replay_of(
                    Boards(replace(known, grids=grids).changed(parameters=fold.parameters)), 0, answer
                )
                slowest = max(slowest, (time.perf_counter() - start) * bool(hits))
                ranked[name] = [[each.word for each in row] for row in replay.rows]
            for name, rows in ranked.items():
                turns = zip(game.words, game.rows, rows, strict=True)
                hits[name] += [
                    (typed in likely[:1], typed in likely) for typed, row, likely in turns if row != WIN
                ]
        learn(beliefs, known, None)
    for name, found in hits.items():
        first, top_five = np.mean(found, axis=0)
        print(f"{name}: first {first:.1%}, top five {top_five:.1%}, {len(found)} rows")
    print(f"slowest replay: {slowest:.3f} s")


def speed(data: Path, path: Path) -> None:
    shares = read_groups(str(data / "group-grids.tsv.gz"))["discord"]
    path.write_text("\n".join(f"{share.player}: {render(share)}" for share in shares), encoding="utf-8")
    print(f"the latest day: {process_cost([*COMMAND, 'guess', str(path)], 3)[0]:.1f} s")
    last = sorted({share.day for share in shares})[69]
    first_days = [share for share in shares if share.day <= last]
    short = path.with_name("short.txt")
    short.write_text("\n".join(f"{share.player}: {render(share)}" for share in first_days), encoding="utf-8")
    print(f"all of its first 70 days: {process_cost([*COMMAND, 'guess', str(short), '--all-days'])[0]:.1f} s")
    seconds, megabytes = process_cost([*COMMAND, "guess", str(path), "--all-days", "--json"])
    print(f"all {len({share.day for share in shares}):,} days: {seconds:.0f} s, {megabytes:.0f} MB")


if __name__ == "__main__":
    replays(Path(sys.argv[1]), Path(sys.argv[2]))
    with tempfile.TemporaryDirectory() as folder:
        speed(Path(sys.argv[1]), Path(folder) / "chat.txt")
