"""What the benchmarks share."""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

COMMAND = [str(Path(sys.executable).with_name("reverse-wordle"))]
IMPORT_NUMBA = [sys.executable, "-c", "import numba"]
# A child's peak memory starts from its parent's, so a small process stands between.
_LAUNCHER = """import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdin=subprocess.DEVNULL, capture_output=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)"""


def median_seconds(work: Callable[[], object], repeats: int = 7) -> float:
    """The median time, after one run to warm up."""
    times = []
    for _ in range(repeats + 1):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times[1:])


def process_cost(command: list[str], repeats: int = 1) -> tuple[float, float]:
    """The median seconds and the peak megabytes of a whole process."""
    runs = [
        subprocess.check_output([sys.executable, "-c", _LAUNCHER, *command]).split() for _ in range(repeats)
    ]
    return statistics.median(float(run[0]) for run in runs), max(float(run[1]) for run in runs)


def report_command(label: str, arguments: list[str]) -> None:
    """In turns with the baseline, since a machine's speed drifts."""
    runs = [(*process_cost(COMMAND + arguments), process_cost(IMPORT_NUMBA)[0]) for _ in range(15)]
    seconds, megabytes, baseline = map(statistics.median, zip(*runs, strict=True))
    print(f"{label}: {seconds:.2f} s, {seconds / baseline:.1f} x import numba, {megabytes:.0f} MB")
