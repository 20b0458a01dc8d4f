"""From pasting 10 real grids to seeing the verdict, in Chromium: python benchmarks/page.py DATA_FOLDER"""

import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path

from playwright.sync_api import Page, sync_playwright
from timing import COMMAND

from harvest.files.inputs import read
from harvest.share import render

TEXT = "\n".join(map(render, read(Path(sys.argv[1]) / "day-315.txt").shares[:10]))


def seconds_to_verdict(page: Page) -> float:
    page.reload()
    start = time.perf_counter()
    page.fill("#text", TEXT)
    page.wait_for_function("() => !document.getElementById('sureness').hidden")
    seconds = time.perf_counter() - start
    page.wait_for_selector("#growth circle:nth-of-type(2)")  # or the curve's work would slow the next run
    return seconds


if __name__ == "__main__":
    with subprocess.Popen([*COMMAND, "serve", "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
        try:
            with sync_playwright() as playwright:
                page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
                page.goto(server.stdout.readline().split()[2])
                times = [seconds_to_verdict(page) for _ in range(10)]
                print(f"10 grids, pasted to shown: {statistics.median(times[1:]):.2f} s")
        finally:
            server.terminate()
