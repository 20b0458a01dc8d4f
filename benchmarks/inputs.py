"""Time and memory for a million simulated posts in each form, and for input past a limit. Linux only."""

import gzip
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from itertools import cycle, islice, repeat
from pathlib import Path

from harvest.share import SIMULATED
from reverse_wordle import simulate

CAP = 2 * 10**9
POSTS = [each for each in simulate("shire", day=600, count=20_000).split(SIMULATED) if "/6" in each]
READ = (
    "import sys, pathlib, reverse_wordle as rw\ntry: print(len(rw.read(pathlib.Path(sys.argv[1])).shares))\n"
)
READ += "except rw.InputError as error: print(str(error).partition(' ')[2])"


def million(form: Callable[[int, str], str], head: str = "") -> Iterable[str]:
    yield head
    yield from (form(number, post.strip()) for number, post in enumerate(islice(cycle(POSTS), 10**6)))


def many(head: str, piece: str, millions: int) -> Iterable[str]:
    yield head
    yield from repeat(piece * 10**6, millions)


CASES = {
    "a million posts as text": million(lambda _, post: f"{post}\n\n"),
    "as CSV": million(lambda number, post: f'p{number},"{post}"\n', "user,text\n"),
    "as JSON Lines": million(lambda _, post: json.dumps({"text": post}) + "\n"),
    "as a chat": million(lambda number, post: f"1/2/24, 08:00 - p{number % 5000}: {post}\n"),
    "60 million {} in a list": many('{"messages": [', "{},", 60),
    "5 million {} in a list": (*many('{"messages": [', "{},", 5), "{}]}"),
    "60 million {} on lines": many("", "{}\n", 60),
    "25 million rows": many("id,text\n", "1,a\n", 25),
    "60 million tags": many("<html><body>", "<br>", 60),
    "1.1 GB of talk": many("", "a few words of talk, " * 5 + "and more\n", 10),
    "a string of 190 million characters": (*many('{"text": "🟩', "a", 190), '"}'),
}


def capped() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (CAP, CAP))


with tempfile.TemporaryDirectory() as folder:
    for label, pieces in CASES.items():
        path = Path(folder) / "input.gz"
        with gzip.open(path, "wt", 1, "utf-8") as file:
            file.writelines(pieces)
        started = time.perf_counter()
        run = subprocess.Popen([sys.executable, "-c", READ, path], stdout=subprocess.PIPE, preexec_fn=capped)
        usage = os.wait4(run.pid, 0)[2]
        seconds, said = time.perf_counter() - started, run.communicate()[0].decode().strip()
        print(f"{label}: {seconds:.1f} s, {usage.ru_maxrss / 1000:.0f} MB: {said}", flush=True)
