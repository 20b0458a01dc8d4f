"""Draw the manual's pictures: python scripts/screenshot.py docs

It follows the guide with a simulated family, and finds each button by the label that the guide gives it.
"""

import io
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, expect, sync_playwright

import reverse_wordle
from harvest.days import NYT
from harvest.share import SIMULATED, Share, render

sys.path.append(str(Path(__file__).parents[1] / "tests" / "support"))
from browsing import give_clipboard, go_to, settled
from chats import simulated_chat, simulated_year

PHONE = {"width": 390, "height": 720}
OPENERS = ("Mum", "crane"), ("Dad", "adieu"), ("Gran", "house"), ("Auntie", "slate")
EARLIER_DAYS = 34  # this also picks the words, so look at the pictures after a change


def save(picture: bytes, path: Path) -> None:
    """With a palette, which makes the file a third of the size."""
    image = Image.open(io.BytesIO(picture)).convert("RGB")
    image.quantize(256, Image.Quantize.MEDIANCUT, dither=Image.Dither.NONE).save(path, optimize=True)


def messages(shares: list[Share]) -> str:
    return "\n".join([*(f"{share.player}: {render(share)}" for share in shares), SIMULATED])


def follow_the_guide(page: Page, folder: Path) -> None:
    def tap(label: str) -> None:
        page.get_by_role("button", name=label, exact=True).first.click()
        settled(page)

    def paste(text: str) -> None:
        give_clipboard(page, text)
        tap("Paste")

    def shoot(name: str, once_shown: str) -> None:
        expect(page.locator(once_shown).first).to_be_visible()
        settled(page)
        page.mouse.move(0, 0)
        save(page.screenshot(), folder / f"{name}.png")

    today = NYT.today()
    *earlier, mum, dad, gran, _ = simulated_chat(today - EARLIER_DAYS, today, OPENERS)[0]

    page.click("#choose")
    page.fill("#group-name", "family")
    shoot("start", "#chooser")
    tap("Start a group")
    export = {"name": "chat.txt", "mimeType": "text/plain", "buffer": messages(earlier).encode()}
    page.set_input_files("#file", export)
    expect(page.locator("#title")).to_contain_text("grids")

    paste(messages([mum, dad]))
    paste(render(gran))
    page.evaluate("scrollTo(0, 0)")
    shoot("whose", "#names .name")
    tap("Gran")
    tap("Dismiss")
    tap("Reveal")
    shoot("word", "#evidence")

    tap("Correct")
    shoot("correct", "#dialog")
    page.keyboard.press("Escape")
    go_to(page, "Group")
    shoot("changes", "#changes li")

    go_to(page, "League")
    page.select_option("#period", label="30 days")
    expect(page.locator("#period-recap button").first).to_be_enabled()
    shoot("league", "#standing-lines tr")


def main(folder: Path) -> None:
    expect.set_options(timeout=120_000)
    command = [sys.executable, "-m", "reverse_wordle", "serve", "--port", "0"]
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server,
        sync_playwright() as playwright,
    ):
        try:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            page = browser.new_page(viewport=PHONE, reduced_motion="reduce")
            page.goto(server.stdout.readline().split()[2])
            follow_the_guide(page, folder)
        finally:
            server.terminate()
    save(reverse_wordle.recap(simulated_year(), period="2023").picture(), folder / "year.png")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["REVERSE_WORDLE_HOME"] = home
        main(Path(sys.argv[1]))
