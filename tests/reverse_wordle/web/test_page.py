"""The page, in real Chromium."""

import os
import re
import shutil

import pytest
from helpers import post, simulated, zipped
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=120_000)  # the first request may compile
_NAMES = ("chromium", "chromium-browser", "google-chrome")
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, _NAMES)), None)
    if path is None:
        (pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip)("Chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=_QUIET)


@pytest.fixture
def page(browser, site):
    """A page that must end without a script error, a dialog or a request to another site."""
    page, faults = browser.new_page(), []
    page.on("pageerror", faults.append)
    page.on("dialog", faults.append)
    page.on("request", lambda request: request.url.startswith(site.url) or faults.append(request.url))
    page.goto(site.url)
    yield page
    page.close()
    assert faults == []


def paste(page, posts):
    page.fill("#text", "\n\n".join(posts))
    expect(page.locator("#title")).to_contain_text(f" {len(posts)} grid")


def test_the_sample_is_hidden_then_hinted_then_revealed(page):
    replies = []
    page.on("response", lambda response: "/api/" in response.url and replies.append(response))
    page.click("#sample")
    expect(page.locator("#verdict")).to_contain_text(re.compile(">99.9% sure.*simulated", re.DOTALL))
    expect(page.locator("#growth circle")).to_have_count(10)
    assert not any("shire" in reply.text().lower() for reply in replies)
    page.click("#hint")
    expect(page.locator("#hints")).to_contain_text("It has 2 of")
    page.click("#hint")
    expect(page.locator("#answer")).to_have_text("S????")
    assert "shire" not in page.content().lower()

    page.click("#reveal")
    expect(page.locator("#answer")).to_have_text("shire")
    expect(page.locator("#ranking li").first).to_have_text("shire>99.9%")
    expect(page.locator("#funnel li")).to_have_count(6)
    expect(page.locator("#shares .row:last-child").first).to_have_text("shire")
    page.click("#reveal")
    assert "shire" not in page.content().lower()


def test_confidence_moves_and_new_grids_hide_the_word(page):
    posts = simulated("cabin", 15)
    paste(page, posts[:1])
    expect(page.locator("#detail")).to_contain_text("More grids would help")
    page.click("#reveal")
    expect(page.locator("#evidence")).to_be_visible()
    paste(page, posts)
    expect(page.locator("#headline")).to_have_text(re.compile(r"^>?9\d"))
    expect(page.locator("#evidence")).to_be_hidden()
    page.click("#clear")
    expect(page.locator("#headline")).to_have_text("Waiting for grids")
    expect(page.locator("#understood")).to_be_hidden()


def test_days_and_skipped_grids(page):
    page.fill("#text", "\n".join([post(599), post(600), post(600), post(600, "ggggy ggggg")]))
    expect(page.locator("#title")).to_have_text("Wordle 600 · 2 grids")
    expect(page.locator("#reasons li")).to_have_text(["1 with a row that cannot occur", "1 from another day"])
    expect(page.locator("#reasons .row")).to_have_count(2)
    page.select_option("#day", "599")
    expect(page.locator("#title")).to_have_text("Wordle 599 · 1 grid")
    page.fill("#text", post(601))
    expect(page.locator("#title")).to_have_text("Wordle 601 · 1 grid")
    page.fill("#text", "no grids here")
    expect(page.locator("#error")).to_contain_text("holds no Wordle grids")
    expect(page.locator("#sureness")).to_be_hidden()


def test_a_dropped_export_shows_names_as_text(page):
    names = ["<img src=x onerror=alert(1)>", "<b>two</b>"]
    chat = "\n".join(f"09/02/2023, 08:0{at} - {name}: {post(600)}" for at, name in enumerate(names))
    files = page.evaluate_handle(
        """bytes => {
            const files = new DataTransfer();
            files.items.add(new File([new Uint8Array(bytes)], "<i>chat.zip"));
            return files;
        }""",
        list(zipped("_chat.txt", chat)),
    )
    page.dispatch_event("body", "drop", {"dataTransfer": files})
    expect(page.locator("#shares figcaption")).to_have_text(names)
    expect(page.locator("#file-name")).to_have_text("<i>chat.zip")


def test_a_file_that_is_too_large(page):
    page.set_input_files("#file", {"name": "big.txt", "mimeType": "text/plain", "buffer": b" " * 7_000_001})
    expect(page.locator("#error")).to_contain_text("limit of 7 MB")


def tab_to(page, element):
    for _ in range(30):
        page.keyboard.press("Tab")
        if page.locator(element).evaluate("element => element === document.activeElement"):
            return
    pytest.fail(f"Tab never reaches {element}")


def test_both_views_by_keyboard_alone(page):
    tab_to(page, "#sample")
    page.keyboard.press("Enter")
    expect(page.locator("#reveal")).to_be_visible()
    tab_to(page, "#reveal")
    page.keyboard.press("Enter")
    expect(page.locator("#answer")).to_have_text("shire")

    tab_to(page, "nav a:last-child")
    page.keyboard.press("Enter")
    expect(page.locator("#left")).to_have_text("14,855 words left")
    tab_to(page, "#word")
    page.keyboard.type("SHARE\n")
    for presses in (2, 2, 0, 2, 2):
        page.keyboard.type(" " * presses)
        page.keyboard.press("Tab")
    expect(page.locator("#possible b").first).to_have_text(re.compile("sh[io]re"))


def test_the_assistant_names_a_contradiction_and_undoes_it(page):
    page.click("text=Assistant")
    for word in ("crane", "crate"):
        page.fill("#word", word)
        page.click("text=Add")
    page.get_by_label("crate, letter 1").click()
    expect(page.locator("#assistant-error")).to_contain_text("row 2 (crate=ybbbb)")
    page.click("#undo")
    expect(page.locator("#left")).to_contain_text("words left")
    suggested = page.text_content("#suggestion")
    page.click("#use")
    expect(page.locator("#turns .row")).to_have_text(["crane", suggested])


def test_phone_width_and_colours(page):
    page.set_viewport_size({"width": 320, "height": 640})
    page.emulate_media(color_scheme="dark")
    page.reload()
    paste(page, [f"{'w' * 30}{at}: {text}" for at, text in enumerate(simulated("cabin", 8))])
    page.click("#reveal")
    expect(page.locator("#shares .chance").first).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    expect(page.locator("body")).to_have_css("background-color", "rgb(17, 19, 22)")
    page.check("#contrast")
    expect(page.locator("#shares .tile.g").first).to_have_css("background-color", "rgb(245, 121, 58)")
    page.reload()
    expect(page.locator("#contrast")).to_be_checked()
