"""Long jobs side by side, in forked copies of this process. Threads would take turns at Python's lock."""

import signal
import sys
import threading
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from reverse_wordle.system import progress

T = TypeVar("T")

POOL_THREAD = "reverse-wordle-kernel"  # these hold no lock while they wait for work
_jobs: Sequence[Callable[[], Any]] = ()  # a copy finds its job here, so that none needs pickling


def is_safe() -> bool:
    """Another thread may hold a lock that the copy could never take, and macOS's libraries forbid it."""
    others = (each for each in threading.enumerate() if each is not threading.current_thread())
    return sys.platform == "linux" and all(each.name.startswith(POOL_THREAD) for each in others)


def results_of(jobs: Sequence[Callable[[], T]], processes: int, description: str) -> list[T]:
    """Empty if the system gives us no processes, or ends one."""
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
    from multiprocessing import get_context

    global _jobs
    _jobs = jobs
    try:
        # With the default handler, Ctrl+C ends each copy without a traceback.
        with ProcessPoolExecutor(
            processes, get_context("fork"), signal.signal, (signal.SIGINT, signal.SIG_DFL)
        ) as pool:
            running = [pool.submit(_run, number) for number in range(len(jobs))]
            return [each.result() for each in progress.track(running, description)]
    except (OSError, NotImplementedError, BrokenExecutor):
        return []
    finally:
        _jobs = ()


def _run(number: int) -> Any:
    return _jobs[number]()
