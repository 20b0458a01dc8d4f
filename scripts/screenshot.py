"""Draw the README's picture of the page, on simulated posts: python scripts/screenshot.py docs/page.png"""

import shutil
import subprocess
import sys

from playwright.sync_api import sync_playwright

from reverse_wordle.game.words import load_words
from reverse_wordle.model.simulation import simulated_posts

posts = simulated_posts(load_words(), "shire", 212, 120, 0, 0, 3)
command = [sys.executable, "-m", "reverse_wordle", "serve", "--port", "0"]
with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server, sync_playwright() as playwright:
    try:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1120, "height": 600}, reduced_motion="reduce")
        page.goto(server.stdout.readline().split()[2])
        page.fill("#text", "\n\n".join(posts))
        page.click("#reveal")
        page.eval_on_selector("#text", "box => box.scrollTop = 0")
        page.wait_for_selector("#shares .chance")
        page.wait_for_selector("#growth circle:nth-of-type(2)")
        page.screenshot(path=sys.argv[1], full_page=True)
    finally:
        server.terminate()
