"""Saving what was learnt, so that no day is learnt twice.

A checkpoint is filed under a hash of all that it depends on: the code, the model, the options, and every
share, answer and typed word up to its day. After a change to any of those it is not found, and is computed
again. Players are numbered in it, so it holds no names and a rename changes nothing.
"""

import hashlib
import io
import json
import math
import zlib
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from itertools import count
from pathlib import Path
from typing import NamedTuple, Protocol

import numpy as np

from harvest.share import SharesByDay
from reverse_wordle.engine.inference.estimator import Estimator
from reverse_wordle.engine.learning.beliefs import GroupBeliefs, Outcome, Told
from reverse_wordle.engine.learning.updates import learn_quickly
from reverse_wordle.system import progress
from reverse_wordle.system.locks import LOADING_ARRAYS
from reverse_wordle.system.memory import Memory

DAYS_AT_ONCE = 400  # the most that a morning waits for: a year and more, in about five seconds
RECENT_DAYS = 3  # a look at one of a group's last days counts as a morning
OPTIONS_DIGITS = 16  # a checkpoint's key starts with a hash of the options
_SAVE_EVERY = 16  # days, which is the most that an interruption loses
_IN_MEMORY: Memory[bytes] = Memory(20_000_000, len)


class Checkpoint(NamedTuple):
    """What was learnt up to a day, and the keys of the earlier checkpoints that are still worth keeping."""

    key: str
    day: int
    saved: bytes
    kept: list[str]


class Checkpoints(Protocol):
    def stored_keys(self) -> set[str]: ...
    def load(self, key: str) -> bytes: ...


class Learner:
    """Goes through some days in order, from the latest checkpoint on: a group's, or one in memory."""

    def __init__(
        self,
        days: SharesByDay,
        estimator: Estimator,
        told: Told,
        group: Checkpoints | None,
        later_days: int = 0,
    ) -> None:
        self._estimator, self._numbers, self._total = estimator, _numbered(days), len(days) + later_days
        self._days = [
            (day, [share._replace(player=self._numbers.get(share.player or "")) for share in shares])
            for day, shares in days.items()
        ]
        self._told, self.later_days = told, later_days
        openers = {self._numbers.get(name, ""): word for name, word in told.openers.items()}
        typed = {(day, self._numbers.get(name, "")): words for (day, name), words in told.typed.items()}
        self._numbered_told = Told(openers, told.answers, typed)
        self._keys = self._hashes()
        self._beliefs, self._done = GroupBeliefs(estimator, self._numbered_told), 0
        stored = group.stored_keys() if group else set()
        for done, key in reversed(list(enumerate(self._keys, 1))):
            saved = group.load(key) if group and key in stored else None
            # What is only in memory must not keep a group's latest days from being saved in the archive.
            if saved := saved or (
                _IN_MEMORY.peek(key) if group is None or later_days > RECENT_DAYS else None
            ):
                with suppress(ValueError, EOFError, zlib.error):  # a damaged one is only made again
                    self._beliefs, self._done = self._restored(saved), done
                    break

    @property
    def backlog(self) -> int:
        return len(self._days) - self._done

    def learn(
        self, save: Callable[[Checkpoint], object] | None = None, most: int | None = None
    ) -> GroupBeliefs:
        """Learn the days that remain, or the first `most` of them, and `save` checkpoints on the way."""
        days = self._days[self._done :][:most]
        kept = [key for done, key in enumerate(self._keys, 1) if _is_kept(done, self._total)] if days else []
        for day, shares in progress.track(days, "Learning habits"):
            learn_quickly(self._beliefs, day, shares)
            self._done, key = self._done + 1, self._keys[self._done]
            if save and (key in kept or self._done % _SAVE_EVERY == 0 or day == days[-1][0]):
                save(Checkpoint(key, day, _saved(self._beliefs), kept))
        if days:
            _IN_MEMORY.get(self._keys[self._done - 1], lambda: _saved(self._beliefs))
        return self._beliefs.renamed({number: name for name, number in self._numbers.items()}, self._told)

    def _restored(self, saved: bytes) -> GroupBeliefs:
        stream, beliefs = (
            io.BytesIO(zlib.decompress(saved)),
            GroupBeliefs(self._estimator, self._numbered_told),
        )
        names, beliefs.met_early, beliefs.presence, outcomes, pairs, last, lucks = json.loads(
            stream.readline()
        )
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

    def _hashes(self) -> list[str]:
        """For each day, a key that starts with the hash of the options, and ends with that of the days."""
        estimator, running = self._estimator, hashlib.sha256(_code_hash())
        words, blocks = estimator.words, [estimator.history.blocks] if estimator.history else []
        for array in [
            *vars(estimator.parameters).values(),
            words.letters,
            words.commonness,
            words.is_original_answer,
            *blocks,
        ]:
            running.update(array.tobytes())
        running.update(repr((estimator.uniform_prior, sorted(self._numbered_told.openers.items()))).encode())
        options, answers, keys = (
            running.hexdigest()[:OPTIONS_DIGITS],
            sorted(self._told.answers.items(), reverse=True),
            [],
        )
        typed = self._numbered_told.typed
        for day, shares in self._days:
            while answers and answers[-1][0] <= day:
                running.update(repr(answers.pop()).encode())
            games = (
                (*share[:3], name, typed.get((day, name), ()))
                for share in shares
                for name in [share.player or ""]
            )
            running.update(repr(sorted(games)).encode())
            keys.append(options + running.hexdigest())
        return keys


def _is_kept(done: int, total: int) -> bool:
    """Checkpoints thin out with age, so that a change costs at most 1.5 times the days since."""
    return done % (1 << max((total - done).bit_length() - 2, 0)) == 0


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


@cache
def _code_hash() -> bytes:
    package, parts = Path(__file__).parents[1], ("game", "kernels", "model", "inference", "learning")
    sources = [path for part in parts for path in sorted((package / part).glob("*.py"))]
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).digest()
