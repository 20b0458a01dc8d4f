"""Saving what was learnt, so that no day is learnt twice.

A checkpoint is filed under a hash of all that it depends on: the code, the model, the options, and every
share and answer up to its day. After a change to any of those it is not found, and is computed again.
"""

import hashlib
import io
import json
from contextlib import suppress
from functools import cache
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from harvest.archive.groups import StoredGroup
from harvest.share import SharesByDay
from reverse_wordle.inference.estimator import Estimator
from reverse_wordle.inference.evidence import canonical_order
from reverse_wordle.learning.beliefs import GroupBeliefs, Outcome, Told
from reverse_wordle.learning.updates import learn_quickly
from reverse_wordle.system import progress
from reverse_wordle.system.memory import Memory

_IN_MEMORY: Memory[bytes] = Memory(100_000_000, len)  # room for the largest group's
_DAYS_SAVED = 3  # a group's last ones, since late shares and answers mostly change those


def beliefs_after(
    days: SharesByDay, estimator: Estimator, told: Told, group: StoredGroup | None = None, later_days: int = 0
) -> GroupBeliefs:
    """What these days show, from the latest checkpoint on. A group keeps checkpoints between runs."""
    order, keys = list(days), _keys(days, estimator, told)
    # A look at an old day must not push out of the archive what the next morning needs.
    keeper = group if later_days <= _DAYS_SAVED else None

    def learnt() -> bytes:
        beliefs, done = _latest(keys, estimator, told, group)
        for place in progress.track(range(done, len(order)), "Learning habits"):
            learn_quickly(beliefs, order[place], days[order[place]])
            if keeper and place >= len(order) - _DAYS_SAVED:
                keeper.add_checkpoint(keys[place], _saved(beliefs))
        return _saved(beliefs)

    if not keys:
        return GroupBeliefs(estimator, told)
    return _restored(learnt() if keeper else _IN_MEMORY.get(keys[-1], learnt), estimator, told)


def _latest(
    keys: list[str], estimator: Estimator, told: Told, group: StoredGroup | None
) -> tuple[GroupBeliefs, int]:
    """The latest checkpoint that is whole, and the number of days that it has learnt from."""
    stored = group.checkpoint_keys() if group else set()
    for place, key in reversed(list(enumerate(keys))):
        if saved := (group.checkpoint(key) if key in stored else None) if group else _IN_MEMORY.peek(key):
            with suppress(ValueError, EOFError, StopIteration, BadZipFile):
                return _restored(saved, estimator, told), place + 1
    return GroupBeliefs(estimator, told), 0


def _saved(beliefs: GroupBeliefs) -> bytes:
    last = beliefs.last_day and [beliefs.last_day[0], *(each.tolist() for each in beliefs.last_day[1:])]
    tables = [list(table.items()) for table in (beliefs.outcomes, beliefs.pairs)]
    facts = json.dumps([list(beliefs.players), beliefs.met_early, beliefs.presence, *tables, last])
    arrays = [array for habits in beliefs.players.values() for array in habits.state()]
    np.savez(content := io.BytesIO(), np.frombuffer(facts.encode(), np.uint8), *arrays)
    return content.getvalue()


def _restored(saved: bytes, estimator: Estimator, told: Told) -> GroupBeliefs:
    with np.load(io.BytesIO(saved)) as stored:
        arrays = iter([stored[name] for name in stored.files])
    beliefs = GroupBeliefs(estimator, told)
    names, beliefs.met_early, beliefs.presence, outcomes, pairs, last = json.loads(next(arrays).tobytes())
    beliefs.outcomes = {day: Outcome(*outcome) for day, outcome in outcomes}
    beliefs.pairs.update({tuple(pair): counts for pair, counts in pairs})
    beliefs.last_day = last and (last[0], np.array(last[1]), np.array(last[2]))
    for name in names:
        beliefs.habits(name, None).restore(arrays)
    return beliefs


def _keys(days: SharesByDay, estimator: Estimator, told: Told) -> list[str]:
    """For each day, the hash of all that a checkpoint after it depends on."""
    running, words, history = hashlib.sha256(_code_hash()), estimator.words, estimator.history
    of_words = [
        words.letters,
        words.commonness,
        words.is_original_answer,
        *([history.blocks] if history else []),
    ]
    for array in [*vars(estimator.parameters).values(), *of_words]:
        running.update(array.tobytes())
    running.update(repr((estimator.uniform_prior, sorted(told.openers.items()))).encode())
    answers, keys = sorted(told.answers.items(), reverse=True), []
    for day, shares in days.items():
        while answers and answers[-1][0] <= day:
            running.update(repr(answers.pop()).encode())
        running.update(ascii([tuple(shares[at]) for at in canonical_order(shares)]).encode())
        keys.append(running.hexdigest())
    return keys


@cache
def _code_hash() -> bytes:
    package, parts = Path(__file__).parents[1], ("game", "kernels", "model", "inference", "learning")
    sources = [path for part in parts for path in sorted((package / part).glob("*.py"))]
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).digest()
