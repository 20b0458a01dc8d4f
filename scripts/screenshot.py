"""Draw the manual's pictures of simulated players: python scripts/screenshot.py docs"""

import io
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect, sync_playwright

import reverse_wordle
from harvest.share import SIMULATED, render

sys.path.append(str(Path(__file__).parents[1] / "tests" / "support"))
from browsing import go_to, paste_text, settled
from chats import LAST, messages, simulated_chat, simulated_year

WIDTH, HEIGHT, GAP = 390, 760, 24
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
        page = browser.new_page(viewport={"width": WIDTH, "height": HEIGHT}, reduced_motion="reduce")
        page.goto(server.stdout.readline().split()[2])
        sheet = Image.new("RGB", (3 * WIDTH + 2 * GAP, HEIGHT), "white")

        def add_screen(at: int, shown: str) -> None:
            expect(page.locator(shown).first).to_be_visible()
            settled(page)
            sheet.paste(Image.open(io.BytesIO(page.screenshot())), (at * (WIDTH + GAP), 0))

        page.click("#choose")
        page.click("#groups >> text=family")
        *_, first, second, third = simulated_chat()[0]
        paste_text(page, f"{first.player}: {render(first)}\n\n{render(second)}")
        add_screen(0, "#names .name")
        page.click(f"#names >> text={second.player}")
        paste_text(page, f"{third.player}: {render(third)}")
        settled(page)
        page.click("#dismiss")
        page.click("#reveal")
        add_screen(1, "#evidence")
        go_to(page, "League")
        expect(page.locator("#period-recap button").first).to_be_enabled()
        add_screen(2, "#standing-lines tr")
        sheet.save(Path(sys.argv[1], "page.png"))
        reverse_wordle.recap(simulated_year(), period="2023").picture(Path(sys.argv[1], "year.png"))
    finally:
        server.terminate()
