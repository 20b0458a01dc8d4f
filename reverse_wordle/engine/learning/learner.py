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
from collections.abc import Collection, Container, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import count
from pathlib import Path
from typing import Protocol

import numpy as np

from harvest.share import SharesByDay
from reverse_wordle.engine.inference.estimator import Estimator
from reverse_wordle.engine.kernels.jit import THREADS
from reverse_wordle.engine.learning.beliefs import GroupBeliefs, Outcome, Told, is_small
from reverse_wordle.engine.learning.updates import learn, learn_quickly
from reverse_wordle.system import forking, progress
from reverse_wordle.system.cache import LOADING_ARRAYS, MEMORY

# On real groups, 30 to 60 earlier days give nearly all that habits can, and more than 100 add nothing.
BLOCK, LEAD_IN = 100, 50
_FEWEST = 30  # days with grids; after a pause, or in a group that seldom plays, we reach back for so many
_LAST_SAVED = 3  # days, since yesterday's word or a late grid is what most often changes the past
_WORTH_A_PROCESS = 20  # days
_MOST_PROCESSES = 4  # a year has so many blocks, and more would take too much memory

Checkpoint = tuple[str, int, bytes]  # its key, its day and what was learnt


def block_of(day: int) -> range:
    start = day - day % BLOCK
    return range(start, start + BLOCK)


class Checkpoints(Protocol):
    """Where a remembered group keeps them."""

    def load(self, keys: Collection[str]) -> dict[str, bytes]: ...
    def save(self, first_day: int, checkpoints: list[Checkpoint]) -> None: ...


@dataclass(frozen=True)
class Learner:
    days: SharesByDay
    estimator: Estimator
    told: Told
    checkpoints: Checkpoints | None = None

    def before(self, day: int) -> GroupBeliefs:
        """What a verdict on this day knows."""
        return _learnt([_Stretch(self, range(self._first_day(day), day))])[0]

    def through(self, days: Sequence[int]) -> list[GroupBeliefs]:
        """The same for each day, with the day itself. That has the luck of the day's block up to it."""
        # A group's mornings share the checkpoints of its latest block, and need every day's verdict.
        shared = block_of(max(self.days, default=0)) if self.checkpoints else range(0)
        spans = [range(self._first_day(day), day + 1) for day in days]
        return _learnt([_Stretch(self, span, is_for_table=span[-1] not in shared) for span in spans])

    def prepare(self, day: int) -> None:
        """Keep the next block's learning in step with this day, so that its first morning does not wait."""
        if (first := block_of(day).stop - LEAD_IN) < day:
            _learnt([_Stretch(self, range(first, day))])

    def _first_day(self, day: int) -> int:
        start = block_of(day).start
        earlier = [each for each in self.days if each < start]
        return min([start - LEAD_IN, *earlier[-_FEWEST:]])


class _Stretch:
    """Days that are learnt in turn, from the latest checkpoint among them on."""

    def __init__(self, learner: Learner, span: range, *, is_for_table: bool = False) -> None:
        self._checkpoints = learner.checkpoints
        self._told = learner.told.before(span.stop)
        days = {day: shares for day, shares in learner.days.items() if day in span and is_small(shares)}
        self._numbers = numbers = _numbered(days)
        self._days = {
            day: [share._replace(player=numbers.get(share.player or "")) for share in shares]
            for day, shares in days.items()
        }
        told = Told(
            {numbers[name]: word for name, word in self._told.openers.items() if name in numbers},
            self._told.answers,
            {(day, numbers.get(name, "")): words for (day, name), words in self._told.typed.items()},
        )
        self._uninferred = told.answers if is_for_table else {}  # a table needs no verdict beside the answer
        keys = _keys(self._days, learner.estimator, told, self._uninferred)
        self._keys = dict(zip(days, keys, strict=True))
        self._beliefs, learnt = self._resumed(learner.estimator, told)
        self.remaining = [day for day in days if day > learnt]
        self._new: list[Checkpoint] = []

    def learn_next(self) -> None:
        day = self.remaining.pop(0)
        if day in self._uninferred:
            learn(self._beliefs, self._beliefs.known_day(day, self._days[day]), None)
        else:
            learn_quickly(self._beliefs, day, self._days[day])
        if len(self.remaining) < _LAST_SAVED:
            key = self._keys[day]
            self._new.append((key, day, _remembered(key, _saved(self._beliefs))))

    def learn_all(self) -> list[Checkpoint]:
        while self.remaining:
            self.learn_next()
        return self._new

    def adopt(self, checkpoints: list[Checkpoint]) -> None:
        """What `learn_all` gave in another process."""
        key, _, saved = checkpoints[-1]
        self._beliefs = _restored(_remembered(key, saved), self._beliefs.estimator, self._beliefs.told)
        self._new = checkpoints
        self.remaining = []

    def finished(self) -> GroupBeliefs:
        if self._checkpoints and self._new:
            self._checkpoints.save(min(self._days), self._new)
        return self._beliefs.renamed({number: name for name, number in self._numbers.items()}, self._told)

    def _resumed(self, estimator: Estimator, told: Told) -> tuple[GroupBeliefs, int]:
        """The latest checkpoint, and its day. One that only memory has is stored, for the next run."""
        keys, checkpoints = self._keys, self._checkpoints
        stored = checkpoints.load(keys.values()) if checkpoints and keys else {}
        for day, key in reversed(keys.items()):
            if saved := stored.get(key) or MEMORY.peek(("checkpoint", key)):
                with suppress(ValueError, EOFError, zlib.error):  # a damaged one is only made again
                    beliefs = _restored(saved, estimator, told)
                    if checkpoints and key not in stored:
                        checkpoints.save(min(keys), [(key, day, saved)])
                    return beliefs, day
        return GroupBeliefs(estimator, told), -1


def _learnt(stretches: list[_Stretch]) -> list[GroupBeliefs]:
    """No stretch depends on another, so long ones are learnt side by side."""
    long = [each for each in stretches if len(each.remaining) > _WORTH_A_PROCESS]
    if len(long) > 1 and THREADS > 1 and forking.is_safe():
        long[0].learn_next()  # which loads the model and the kernels once, for all the copies
        processes = min(len(long), _MOST_PROCESSES)
        learnt = forking.results_of([each.learn_all for each in long], processes, "Learning habits")
        for stretch, checkpoints in zip(long, learnt, strict=False):
            stretch.adopt(checkpoints)
    turns = [each for each in stretches for _ in each.remaining]
    for stretch in progress.track(turns, "Learning habits"):
        stretch.learn_next()
    return [each.finished() for each in stretches]


def _keys(days: SharesByDay, estimator: Estimator, told: Told, uninferred: Container[int]) -> Iterator[str]:
    """For each day, the hash of all that goes into learning up to it."""
    running = hashlib.sha256(_code_hash())
    words = estimator.words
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
        running.update(repr((sorted(games), day in uninferred)).encode())
        yield running.hexdigest()


def _numbered(days: SharesByDay) -> dict[str, str]:
    """A number for each player, from their games alone. Later days never change the order of earlier ones."""
    games: defaultdict[str, list[tuple[object, ...]]] = defaultdict(list)
    for share in (share for shares in days.values() for share in shares):
        if share.player:
            games[share.player].append(share[:3])
    order = sorted(games, key=lambda name: ([*games[name], (math.inf,)], name))
    return {name: f"{number:04}" for number, name in enumerate(order)}


def _remembered(key: str, saved: bytes) -> bytes:
    """Kept in memory, for a file that is asked about again."""
    return MEMORY.get(("checkpoint", key), lambda: saved, len)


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
    package = Path(__file__).parents[1]
    parts = ("game", "kernels", "model", "inference", "learning")
    sources = [path for part in parts for path in sorted((package / part).glob("*.py"))]
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).digest()
