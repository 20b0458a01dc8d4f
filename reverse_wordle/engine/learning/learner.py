"""Which earlier days a verdict learns from, and saving what was learnt so that no day is learnt twice.

Days fall into blocks of 100 by their numbers. A day learns from its block's earlier days and the 50 before
those. So its verdict is the same in any file or group that has those days, and tomorrow adds just one day.

A checkpoint is filed under a hash of all that it depends on: the code, the model, the options, the shares
and typed words of its days, and all answers so far. After a change to any of those it is not found, and is
computed again. Players are numbered in it, so it holds no names and a rename changes nothing.
"""

import hashlib
import io
import json
import math
import zlib
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import count
from pathlib import Path
from typing import Protocol

import numpy as np

from harvest.share import SharesByDay
from reverse_wordle.engine.inference.estimator import Estimator
from reverse_wordle.engine.learning.beliefs import GroupBeliefs, Outcome, Told, is_small
from reverse_wordle.engine.learning.updates import learn_quickly
from reverse_wordle.system import progress
from reverse_wordle.system.locks import LOADING_ARRAYS
from reverse_wordle.system.memory import Memory

# On real groups, 30 to 60 earlier days give nearly all that habits can, and more than 100 add nothing.
BLOCK, LEAD_IN = 100, 50
_FEWEST = 30  # days with grids; after a pause, or in a group that seldom plays, we reach back for so many
_LAST_SAVED = 3  # days, since yesterday's word or a late grid is what most often changes the past
_IN_MEMORY: Memory[bytes] = Memory(20_000_000, len)


def block_of(day: int) -> range:
    start = day - day % BLOCK
    return range(start, start + BLOCK)


class Checkpoints(Protocol):
    """Where a remembered group keeps them."""

    def load(self, keys: Collection[str]) -> dict[str, bytes]: ...
    def save(self, first_day: int, checkpoints: list[tuple[str, int, bytes]]) -> None: ...


@dataclass(frozen=True)
class Learner:
    days: SharesByDay
    estimator: Estimator
    told: Told
    checkpoints: Checkpoints | None = None

    def before(self, day: int) -> GroupBeliefs:
        """What a verdict on this day knows."""
        return self._learn(self._first_day(day), day)

    def through(self, day: int) -> GroupBeliefs:
        """The same, and the day itself. It has the luck of every game of the day's block up to it."""
        return self._learn(self._first_day(day), day + 1)

    def prepare(self, day: int) -> None:
        """Keep the next block's learning in step with this day, so that its first morning does not wait."""
        if (first := block_of(day).stop - LEAD_IN) < day:
            self._learn(first, day)

    def _first_day(self, day: int) -> int:
        start = block_of(day).start
        earlier = [each for each in self.days if each < start]
        return min([start - LEAD_IN, *earlier[-_FEWEST:]])

    def _learn(self, first: int, stop: int) -> GroupBeliefs:
        """From the latest checkpoint on."""
        days = {day: shares for day, shares in self.days.items() if first <= day < stop and is_small(shares)}
        numbers = _numbered(days)
        days = {
            day: [share._replace(player=numbers.get(share.player or "")) for share in shares]
            for day, shares in days.items()
        }
        told = Told(
            {numbers[name]: word for name, word in self.told.openers.items() if name in numbers},
            self.told.before(stop).answers,
            {(day, numbers.get(name, "")): words for (day, name), words in self.told.typed.items()},
        )
        keys = dict(zip(days, _keys(days, self.estimator, told), strict=True))
        beliefs, learnt = self._resumed(keys, told)
        remaining, new = [day for day in days if day > learnt], []
        for day in progress.track(remaining, "Learning habits"):
            learn_quickly(beliefs, day, days[day])
            if day in remaining[-_LAST_SAVED:]:
                new.append((keys[day], day, _IN_MEMORY.get(keys[day], lambda: _saved(beliefs))))
        if self.checkpoints and new:
            self.checkpoints.save(min(days), new)
        return beliefs.renamed({number: name for name, number in numbers.items()}, self.told.before(stop))

    def _resumed(self, keys: dict[int, str], told: Told) -> tuple[GroupBeliefs, int]:
        """The latest checkpoint, and its day. One that only memory has is stored, for the next run."""
        stored = self.checkpoints.load(keys.values()) if self.checkpoints and keys else {}
        for day, key in reversed(keys.items()):
            if saved := stored.get(key) or _IN_MEMORY.peek(key):
                with suppress(ValueError, EOFError, zlib.error):  # a damaged one is only made again
                    beliefs = _restored(saved, self.estimator, told)
                    if self.checkpoints and key not in stored:
                        self.checkpoints.save(min(keys), [(key, day, saved)])
                    return beliefs, day
        return GroupBeliefs(self.estimator, told), -1


def _keys(days: SharesByDay, estimator: Estimator, told: Told) -> Iterator[str]:
    """For each day, the hash of all that goes into learning up to it."""
    running, words = hashlib.sha256(_code_hash()), estimator.words
    arrays = [*vars(estimator.parameters).values(), words.letters, words.commonness, words.is_original_answer]
    for array in arrays + ([estimator.history.blocks] if estimator.history else []):
        running.update(array.tobytes())
    running.update(repr((estimator.uniform_prior, sorted(told.openers.items()))).encode())
    answers = sorted(told.answers.items(), reverse=True)
    for day, shares in days.items():
        while answers and answers[-1][0] <= day:
            running.update(repr(answers.pop()).encode())
        games = [
            (*each[:3], each.player or "", told.typed.get((day, each.player or ""), ())) for each in shares
        ]
        running.update(repr(sorted(games)).encode())
        yield running.hexdigest()


def _numbered(days: SharesByDay) -> dict[str, str]:
    """A number for each player, from their games alone. Later days never change the order of earlier ones."""
    games: defaultdict[str, list[tuple[object, ...]]] = defaultdict(list)
    for share in (share for shares in days.values() for share in shares):
        if share.player:
            games[share.player].append(share[:3])
    order = sorted(games, key=lambda name: ([*games[name], (math.inf,)], name))
    return {name: f"{number:04}" for number, name in enumerate(order)}


def _saved(beliefs: GroupBeliefs) -> bytes:
    last = beliefs.last_day and [beliefs.last_day[0], *(each.tolist() for each in beliefs.last_day[1:])]
    tables = [list(table.items()) for table in (beliefs.outcomes, beliefs.pairs)]
    lucks = {name: [list(by_day), list(by_day.values())] for name, by_day in beliefs.lucks.items()}
    facts = json.dumps([list(beliefs.players), beliefs.met_early, beliefs.presence, *tables, last, lucks])
    (content := io.BytesIO()).write(f"{facts}\n".encode())
    for array in (array for habits in beliefs.players.values() for array in habits.state()):
        np.save(content, array)
    return zlib.compress(content.getvalue(), 1)


def _restored(saved: bytes, estimator: Estimator, told: Told) -> GroupBeliefs:
    stream = io.BytesIO(zlib.decompress(saved))
    beliefs = GroupBeliefs(estimator, told)
    names, beliefs.met_early, beliefs.presence, outcomes, pairs, last, lucks = json.loads(stream.readline())
    for day, outcome in outcomes:
        beliefs.note(day, Outcome(*outcome))
    beliefs.lucks = {name: dict(zip(*columns, strict=True)) for name, columns in lucks.items()}
    beliefs.pairs.update({tuple(pair): counts for pair, counts in pairs})
    beliefs.last_day = last and (last[0], np.array(last[1]), np.array(last[2]))
    arrays = (np.load(stream) for _ in count())
    for habits in [beliefs.habits(name, None) for name in names]:
        with LOADING_ARRAYS:
            habits.restore(arrays)
    return beliefs


@cache
def _code_hash() -> bytes:
    package, parts = Path(__file__).parents[1], ("game", "kernels", "model", "inference", "learning")
    sources = [path for part in parts for path in sorted((package / part).glob("*.py"))]
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).digest()
