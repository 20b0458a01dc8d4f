"""Draw the manual's pictures of a simulated group's morning: python scripts/screenshot.py docs"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

import reverse_wordle
from harvest.share import SIMULATED

sys.path.append(str(Path(__file__).parents[1] / "tests" / "support"))
from chats import LAST, messages, simulated_chat

expect.set_options(timeout=120_000)
os.environ["REVERSE_WORDLE_HOME"] = (home := tempfile.TemporaryDirectory()).name
reverse_wordle.guess(f"{messages(last=LAST - 4)}\n{SIMULATED}", group="family")
for day in range(LAST - 4, LAST):
    reverse_wordle.guess(messages(day, day), group="family")
    reverse_wordle.record_answer(day, simulated_chat()[1][day])
reverse_wordle.find_group("family").forget_day(LAST - 6)  # its random word is none for a family's manual

command = [sys.executable, "-m", "reverse_wordle", "serve", "--port", "0"]
with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server, sync_playwright() as playwright:
    try:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1120, "height": 600}, reduced_motion="reduce")
        page.goto(server.stdout.readline().split()[2])
        page.select_option("#group", "family")
        page.fill("#text", messages(LAST, LAST))
        page.click("#hint")
        page.eval_on_selector("#text", "box => box.scrollTop = 0")
        for shown in (
            "#hints",
            "#news li",
            "#standing-lines tr",
            "#record-lines tr",
            "#growth circle:nth-of-type(2)",
        ):
            expect(page.locator(shown).first).to_be_visible()
        page.screenshot(path=Path(sys.argv[1], "page.png"), full_page=True)
        reverse_wordle.recap(group="family", no_spoilers=True).picture(Path(sys.argv[1], "recap.png"))
    finally:
        server.terminate()
