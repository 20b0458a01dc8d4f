"""The site against the installed product: taskset -c 0 python benchmarks/browser.py DATA SITE [visit]"""

import json
import os
import random
import shutil
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import Page, sync_playwright
from timing import IMPORT_NUMBA, process_cost
from year import chat_of

from harvest.reading import Reading
from harvest.share import Share, render
from reverse_wordle.lab.datasets import read_groups
from reverse_wordle.lab.evaluation.runs import by_day
from reverse_wordle.web import routes, routing  # noqa: F401 (it adds the routes)

sys.path.append(str(Path(__file__).parents[1] / "tests" / "support"))
from hosting import ask, hosted

DAYS = list(by_day(Reading("", read_groups(f"{sys.argv[1]}/group-grids.tsv.gz")["discord"])).values())


def text_of(shares: list[Share]) -> str:
    return "\n".join(f"{each.player}: {render(each)}" for each in shares)


def both(page: Page, **body: object) -> tuple[list[dict], list[dict], float]:
    """The candidates here and there, and how many times as long the site took."""
    began = time.perf_counter()
    native = json.loads(routing.reply_to("/api/guess", json.dumps(body)).text)
    between = time.perf_counter()
    site = ask(page, "guess", **body)
    return native["candidates"], site["candidates"], (time.perf_counter() - between) / (between - began)


def report_agreement(label: str, found: list[tuple[list[dict], list[dict], float]]) -> None:
    firsts = [(ours[0], theirs[0]) for ours, theirs, _ in found if ours or theirs]
    same = sum(ours["word"] == theirs["word"] for ours, theirs in firsts)
    gap = max(abs(ours["probability"] - theirs["probability"]) for ours, theirs in firsts)
    print(f"{label}: the same word on {same} of {len(firsts)}, and probabilities within {gap:.4f}")


def second_visit(page: Page) -> None:
    ask(page, "guess", text=text_of([share for day in DAYS[:30] for share in day]), group="family")
    page.click("#choose")
    page.click("#groups >> text=family")
    shown, answered = [], []
    page.wait_for_selector("#shares .board")
    for _ in range(5):
        baseline, began = process_cost(IMPORT_NUMBA)[0], time.perf_counter()
        page.reload()
        page.wait_for_selector("#shares .board")
        shown.append((time.perf_counter() - began) / baseline)
        ask(page, "games")
        answered.append((time.perf_counter() - began) / baseline)
    print(f"a second visit: {median(shown):.1f} and {median(answered):.1f} times import numba", flush=True)


def measure(page: Page) -> None:
    draw, sample = random.Random(0), ask(page, "sample")["text"].split("\n\nWordle 212")[1:]
    found = [both(page, text=text_of(shares)) for shares in draw.sample(DAYS, 180)]
    tens = [both(page, text="\n\nWordle 212".join(["", *draw.sample(sample, 10)])) for _ in range(20)]
    report_agreement("one day", found + tens)
    print(f"ten grids: {median(ratio for *_, ratio in tens):.1f} times the native call", flush=True)
    both(page, text=text_of([share for day in DAYS[:30] for share in day]), group="small")
    mornings = [both(page, text=text_of(day), group="small") for day in DAYS[30:70]]
    report_agreement("mornings of a remembered group", mornings)
    print(f"a morning: {median(ratio for *_, ratio in mornings):.1f} times the native call")
    began, year = time.perf_counter(), {"text": chat_of(365)}
    routing.reply_to("/api/standings", json.dumps(year))
    between = time.perf_counter()
    ask(page, "standings", **year)
    print(f"a year: {(time.perf_counter() - between) / (between - began):.1f} times the native call")
    page.evaluate("navigator.serviceWorker.ready")
    second_visit(page)
    ask(page, "guess", text=text_of([share for day in DAYS[:1000] for share in day]), group="large")
    ask(page, "standings", group="large")
    print(f"1,000 days: Python's memory is {page.workers[0].evaluate('heapSize()') / 1e6:.0f} MB")


if __name__ == "__main__":
    routing.closed_because.set(None)
    with tempfile.TemporaryDirectory() as home, hosted(Path(sys.argv[2])) as url, sync_playwright() as driver:
        os.environ["REVERSE_WORDLE_HOME"] = home
        tab = driver.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        tab.goto(url)
        if sys.argv[3:] == ["visit"]:
            ask(tab, "games")
            tab.evaluate("navigator.serviceWorker.ready")
            second_visit(tab)
        else:
            measure(tab)
