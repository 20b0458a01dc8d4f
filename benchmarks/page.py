"""The page in Chromium, from a paste to its verdict and a hint: python benchmarks/page.py DATA_FOLDER"""

import shutil
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import Page, sync_playwright
from timing import COMMAND

from harvest.files.inputs import read
from harvest.share import render
from reverse_wordle.lab.datasets import read_groups

DATA, RUNS = Path(sys.argv[1]), 6  # the first warms up
TWEETS = read(DATA / "day-315.txt").shares
CHAT = read_groups(str(DATA / "group-grids.tsv.gz"))["discord"]
# Each paste is new to the server, which remembers the last few.
PASTES = {
    "10 grids": ["\n".join(map(render, TWEETS[10 * run :][:10])) for run in range(RUNS)],
    "a chat of 300 shares": [
        "\n".join(f"{share.player}: {render(share)}" for share in CHAT[300 * run :][:300])
        for run in range(RUNS)
    ],
}


def seconds_until(page: Page, action: str, shown: str, text: str = "") -> float:
    start = time.perf_counter()
    page.evaluate(f"value => {{ {action} }}", text)
    page.wait_for_function(f"() => document.querySelector('{shown}')")
    return time.perf_counter() - start


def verdict_and_hint(page: Page, text: str) -> tuple[float, float]:
    page.evaluate("sessionStorage.clear()")
    page.reload()
    paste = """const clipboardData = new DataTransfer();
        clipboardData.setData("text", value);
        dispatchEvent(new ClipboardEvent("paste", { clipboardData }))"""
    verdict = seconds_until(page, paste, "#sureness:not([hidden])", text)
    return verdict, seconds_until(page, "hint.click()", "#hints:not(:empty)")


if __name__ == "__main__":
    with subprocess.Popen([*COMMAND, "serve", "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
        try:
            with sync_playwright() as playwright:
                page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
                page.goto(server.stdout.readline().split()[2])
                for label, texts in PASTES.items():
                    verdicts, hints = zip(*[verdict_and_hint(page, text) for text in texts][1:], strict=True)
                    print(f"{label}: the verdict {median(verdicts):.2f} s, a hint {median(hints):.2f} s")
        finally:
            server.terminate()
