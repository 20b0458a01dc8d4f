"""Remembered groups: python benchmarks/groups.py DATA_FOLDER FOLDS_FOLDER [PART...]"""

import os
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from timing import COMMAND, IMPORT_NUMBA, process_cost

import reverse_wordle
from data import CORPUS, FOLDS, GROUPS, REDDIT, report, run, scored
from harvest.names import Account
from harvest.reading import Reading
from harvest.share import Share, render
from harvest.sightings import Sighting, by_day
from reverse_wordle.bot.channel import Channel, Choices
from reverse_wordle.groups.opening import open_group
from reverse_wordle.lab.evaluation.runs import group_under
from reverse_wordle.lab.folds import folds_for


def mornings() -> None:
    """Mornings 100 to 350 with three or more grids, with their players' names and without."""
    for name, days in GROUPS.items():
        reading, trials = Reading(name, [share for each in days.values() for share in each]), ([], [])
        for fold in folds_for(FOLDS, name):
            remembered = group_under(reading, fold)
            for day, shares in list(days.items())[100:350]:
                if fold.may_score(day) and len(shares) >= 3:
                    nameless = [each._replace(player=None) for each in shares]
                    for found, given in zip(trials, (shares, nameless), strict=True):
                        seen = by_day(Sighting.of(each, number) for number, each in enumerate(given))
                        group = replace(remembered, sightings={**remembered.sightings, **seen})
                        found.append(scored(group.day(day).known))
        report(f"{name}, named", trials[0])
        report(f"{name}, nameless", trials[1])


def _seconds(*arguments: object) -> float:
    return process_cost([*COMMAND, *map(str, arguments)])[0]


def _text(shares: list[Share]) -> str:
    return "\n".join(f"{each.player}: {render(each)}" for each in shares)


def speed() -> None:
    days, numbers = list(GROUPS["discord"].values()), list(GROUPS["discord"])
    with tempfile.TemporaryDirectory() as folder:
        os.environ["REVERSE_WORDLE_HOME"], paste = folder, Path(folder) / "paste.txt"
        _seconds("replay", "--day", 212)  # compiles
        for known in (100, 1000):
            paste.write_text(_text([share for day in days[:known] for share in day]), encoding="utf-8")
            print(f"{known:,} days: the first verdict {_seconds('guess', paste, '-g', known):.1f} s")
            ratios, peak = [], 0.0
            for shares in days[known : known + 9]:
                paste.write_text(_text(shares), encoding="utf-8")
                seconds, megabytes = process_cost([*COMMAND, "guess", str(paste), "--group", str(known)])
                ratios, peak = [*ratios, seconds / process_cost(IMPORT_NUMBA)[0]], max(peak, megabytes)
            print(f"a morning: {seconds:.1f} s, {sorted(ratios)[4]:.1f} x import numba, {peak:.0f} MB")
        reverse_wordle.find_group("1000").rename_player(days[0][0].player, "renamed")
        print(f"after a rename: {_seconds('guess', '-g', 1000):.1f} s")
        for day in (numbers[998], numbers[908]):
            reverse_wordle.record_answer(day, CORPUS.answers[day], force=True)
            print(f"an answer {1008 - numbers.index(day)} days back: {_seconds('guess', '-g', 1000):.1f} s")


def size() -> None:
    """Each day's real Reddit games stand in for those of 28 regulars."""
    days = [shares[:28] for shares in REDDIT.values() if len(shares) >= 28][:100]
    with tempfile.TemporaryDirectory() as folder:
        os.environ["REVERSE_WORDLE_HOME"] = folder
        named = [[share._replace(player=f"p{at}") for at, share in enumerate(shares)] for shares in days]
        for shares in [[share for day in named[:95] for share in day], *named[95:]]:
            reverse_wordle.guess(shares, group="large")
        print(f"28 players, {len(days)} days: {Path(folder, 'archive.sqlite').stat().st_size / 1e6:.1f} MB")


def intake() -> None:
    """A bot's first read, a message at a time, and a paste of new names into a large group."""
    rows = [share.rows for shares in REDDIT.values() for share in shares]
    with tempfile.TemporaryDirectory() as folder:
        os.environ["REVERSE_WORDLE_HOME"] = folder
        for count in (400, 1600):
            (channel := Channel("discord", count)).follow(Choices())
            began = time.perf_counter()
            for at in range(count):
                sender = Account("discord", str(at % 5), f"p{at % 5}")
                seen = Sighting.of(Share(600 + at // 5, rows[at]))._replace(account=sender)
                channel.update({at + 1: [seen]})
            print(f"a bot reads {count:,} shares: {time.perf_counter() - began:.1f} s")
        old = [Share(600 + at // 12, rows[at], False, f"p{at % 12}") for at in range(12_000)]
        known = [Share(1600, rows[at], False, f"p{at}") for at in range(12)]
        new = [Share(1601, rows[at], False, f"new{at}") for at in range(30)]
        for label, shares in [("12,000 shares", old), ("12 known names", known), ("30 new names", new)]:
            began = time.perf_counter()
            with open_group(shares, "large"):
                pass
            print(f"taking in {label}: {time.perf_counter() - began:.2f} s")


if __name__ == "__main__":
    run([mornings, speed, size, intake])
