"""Studying a chat once. A study is kept under a digest of all that went into it, so is right or not found."""

import hashlib
from collections.abc import Callable
from functools import cache
from pathlib import Path

from harvest.share import SharesByDay
from reverse_wordle.inference.estimator import Estimator
from reverse_wordle.inference.evidence import canonical_order
from reverse_wordle.inference.study import DAYS_STUDIED, Knowledge, Study, is_small
from reverse_wordle.system import progress
from reverse_wordle.system.memory import Memory

_STUDIES: Memory[bytes] = Memory(100_000_000, len)  # room for the largest group's


def study_before(
    day: int | None,
    days: SharesByDay,
    estimator: Estimator,
    knowledge: Knowledge,
    studied: int = DAYS_STUDIED,
) -> Study:
    """The group as its days before this one show it."""
    earlier = [each for each in days if day is not None and each < day and is_small(days[each])][-studied:]

    def learnt() -> Study:
        study = Study(estimator, knowledge)
        for each in progress.track(earlier, "Learning habits"):
            study.take_in(estimator, days[each], each)
        return study

    return once(learnt, digests_of(earlier, days, estimator, knowledge), estimator, knowledge)


def once(
    learnt: Callable[[], Study], digests: list[str], estimator: Estimator, knowledge: Knowledge
) -> Study:
    """The study of the days with these digests, from memory if it was made lately."""
    study = Study(estimator, knowledge)
    if digests:
        study.restore(_STUDIES.get(digests[-1], lambda: learnt().saved()))
    return study


def digests_of(
    earlier: list[int], days: SharesByDay, estimator: Estimator, knowledge: Knowledge
) -> list[str]:
    """For each day, of everything that a study up to it depends on."""
    running = hashlib.sha256(_code_digest())
    words, history = estimator.words, estimator.history
    arrays = [
        *vars(estimator.parameters).values(),
        words.letters,
        words.commonness,
        words.is_original_answer,
        *([history.blocks] if history else []),
    ]
    for array in arrays:
        running.update(array.tobytes())
    running.update(repr((estimator.uniform_prior, sorted(knowledge.openers.items()))).encode())
    answers, digests = sorted(knowledge.answers.items(), reverse=True), []
    for day in earlier:
        while answers and answers[-1][0] <= day:
            running.update(repr(answers.pop()).encode())
        running.update(ascii([tuple(days[day][at]) for at in canonical_order(days[day])]).encode())
        digests.append(running.hexdigest())
    return digests


@cache
def _code_digest() -> bytes:
    package = Path(__file__).parents[1]
    sources = [
        path
        for part in ("game", "kernels", "model", "inference")
        for path in sorted((package / part).glob("*.py"))
    ]
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).digest()
