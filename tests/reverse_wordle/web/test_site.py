"""The static site, as built, in Chromium. It is compared with the installed product."""

import base64
import io
import json
import re
import runpy
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import ANY

import pytest
from browsing import answer_dialog, give_files, go_to, paste_text, start_group
from chats import FIRST, LAST, messages, simulated_chat
from drawing import board_png
from helpers import zipped
from hosting import ask, hosted
from PIL import Image
from playwright.sync_api import expect

import reverse_wordle
from reverse_wordle.system.paths import archive_file
from reverse_wordle.web import routes, routing  # noqa: F401 (it adds the routes)

ROOT = Path(__file__).parents[3]
pytestmark = [pytest.mark.slow, pytest.mark.parametrize("browser", ["chromium"], indirect=True)]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    if not (shutil.which("npm") and find_spec("ziglang")):
        pytest.skip("building the site needs Node and the site extra")
    folder = tmp_path_factory.mktemp("host") / "some-path"
    subprocess.run([sys.executable, ROOT / "scripts" / "build_site.py", folder], check=True)
    return folder


@pytest.fixture
def phone(browser, built, tmp_path):
    """A new browser's tabs, on a copy of the site. None may have a script error or ask another host."""
    context, faults = (
        browser.new_context(viewport={"width": 360, "height": 640}, has_touch=True, is_mobile=True),
        [],
    )
    with hosted(folder := shutil.copytree(built, tmp_path / "site")) as url:
        context.on("weberror", lambda error: faults.append(error.error))
        context.on(
            "request", lambda request: request.url.startswith((url, "blob:")) or faults.append(request.url)
        )

        def tab(path=""):
            (page := context.new_page()).goto(url + path)
            return page

        yield SimpleNamespace(tab=tab, context=context, folder=folder)
        context.close()
    assert faults == []


def encoded(content):
    return base64.b64encode(content).decode()


def close_to(value):
    """The same JSON, with room for sampling: rounding may send a draw another way."""
    if isinstance(value, dict):
        return {name: close_to(each) for name, each in value.items()} | (
            {"cells": ANY} if "cells" in value else {}
        )
    return list(map(close_to, value)) if isinstance(value, list) else pytest.approx(value, abs=0.08)


def test_it_gives_the_native_results(phone):
    page, chat = phone.tab(), messages(LAST - 4)
    lines = (ROOT / "tests/harvest/files/export-forms.jsonl").read_bytes().splitlines()
    photo = io.BytesIO()
    Image.open(io.BytesIO(board_png(("bybbg", "bbgyb", "ggggg")))).convert("RGB").save(photo, "JPEG")
    files = [
        board_png(("bybbg", "ggggg")),
        b"\x89PNG\r\n\x1a\n broken",
        photo.getvalue(),
        zipped("chat.txt", chat),
    ]
    routing.closed_because.set(None)
    for route, body in [
        *(("grids", {"text": json.loads(line)["text"]}) for line in lines),
        ("grids", {"files": [{"file": encoded(each)} for each in files], "day": LAST}),
        ("guess", {"text": chat, "top": 1}),
        (
            "guess",
            {"text": reverse_wordle.simulate("perro", day=212, count=20, game="es"), "game": "es", "top": 1},
        ),
        ("standings", {"text": chat}),
        ("assist", {"played": ["crane=bybbg"], "top": 1}),
        ("review", {"words": ["fuzzy crane shire"]}),
        ("guess", {"text": "no grids"}),
    ]:
        status, native = routing.reply_to(f"/api/{route}", json.dumps(body))
        assert ask(page, route, status, **body) == close_to(json.loads(native))
    for day in range(FIRST, LAST):  # without habits, both draw the same games
        first = reverse_wordle.guess(messages(day, day)).candidates[0]
        there = ask(page, "guess", text=messages(day, day))["candidates"][0]
        assert (there["word"], there["probability"]) == (
            first.word,
            pytest.approx(first.probability, abs=0.001),
        )
    native = reverse_wordle.guess(chat).confidence
    assert ask(page, "guess", text=chat)["confidence"] == pytest.approx(native, abs=0.01)
    assert ask(page, "guess", 413, text=" " * routing.MAX_BODY)["error"]


def share(page, text):
    """As Android's share sheet does."""
    page.evaluate(
        """text => {
            const form = document.createElement("form");
            Object.assign(form, { method: "post", action: "share", enctype: "multipart/form-data" });
            const box = Object.assign(document.createElement("textarea"), { name: "text", value: text });
            if (text) form.append(box);
            document.body.appendChild(form).submit();
        }""",
        text,
    )


def test_the_file_of_answers_fills_in_the_record_and_is_kept(phone):
    answers = simulated_chat()[1]
    (phone.folder / "answers.csv").write_text(
        "".join(f"{day},{answers[day]}\n" for day in range(FIRST, LAST))
    )
    ask(page := phone.tab(), "guess", text=messages(LAST - 3), group="family")
    assert ask(page, "history", group="family")["totals"]["checked"] == 3
    page.close()
    (phone.folder / "answers.csv").write_text("<!doctype html><title>Not found</title>")
    assert ask(phone.tab(), "history", group="family")["totals"]["checked"] == 3


def test_a_morning_offline_and_a_backup(phone, tmp_path):
    page = phone.tab()
    give_files(page, {"chat.zip": zipped("chat.txt", messages(LAST - 5, LAST - 1))})
    expect(page.locator("#work")).to_contain_text("You can paste meanwhile")
    expect(page.locator("#title")).to_have_text(f"Wordle {LAST - 1} · 3 grids")
    start_group(page, "family")
    expect(page.locator("#notes")).to_contain_text("Added 15 shares")
    page.evaluate("navigator.serviceWorker.ready")

    page.close()
    shutil.rmtree(phone.folder)
    phone.context.set_offline(True)
    share(page := phone.tab(), "")
    expect(page.locator("#notes")).to_contain_text("That share arrived empty")
    share(page, messages(LAST))
    expect(page.locator("#notes")).to_contain_text("Added 3 shares")
    page.click("#reveal")
    expect(page.locator("#answer")).to_have_text(simulated_chat()[1][LAST])
    page.click("#day-recap >> text=Make a picture")
    expect(page.locator("#day-recap img")).to_have_js_property("naturalWidth", 1080)
    go_to(page, "Group")
    with page.expect_download() as download:
        page.click("#back-up")
    download.value.save_as(tmp_path / "family.json")
    group = reverse_wordle.import_group(tmp_path / "family.json")
    assert group.shares == 18
    assert ask(page, "group/import", file=encoded(group.export().encode()), group="copy")["name"] == "copy"


def test_a_second_visit_shows_the_last_morning_without_the_engine_or_the_word(phone):
    start_group(page := phone.tab(), "family")
    paste_text(page, messages(LAST))
    page.click("#reveal")
    expect(page.locator("#answer")).to_have_text(re.compile("[a-z]{5}"))
    word, headline = page.inner_text("#answer").replace("\n", "").lower(), page.locator("#headline")
    assert word not in page.evaluate("JSON.stringify(localStorage)").lower()
    page.add_init_script("window.Worker = class { postMessage() {} }")  # an engine that never starts
    page.reload()
    expect(page.locator("#title")).to_have_text(f"Wordle {LAST} · 3 grids")
    expect(page.locator("#shares .board")).to_have_count(3)
    expect(headline).not_to_have_text("Working…")
    expect(page.locator("#answer")).to_have_text("?????")
    paste_text(page, messages(LAST - 1, LAST - 1))
    expect(page.locator("#notes")).to_contain_text("Got it")
    page.close()
    expect((page := phone.tab()).locator("#notes")).to_contain_text("Added 3 shares")
    assert "Wordle" not in page.evaluate(
        "localStorage[Object.keys(localStorage).find((key) => key.endsWith('waiting'))]"
    )


def test_a_group_moves_to_the_home_screen_whose_storage_is_empty(phone, browser):
    phone.context.grant_permissions(["clipboard-read", "clipboard-write"])
    phone.context.add_init_script("navigator.standalone = false")
    safari = phone.tab()
    safari.tap("#choose")
    expect(safari.locator("#installing")).to_contain_text("First add us to the Home Screen")
    safari.tap("#close-chooser")
    paste_text(safari, messages(LAST - 2))
    start_group(safari, "family")
    go_to(safari, "Group")
    safari.tap("#keeping >> text=Move family to the Home Screen")
    answer_dialog(safari, "Copy family")
    expect(safari.locator("#dialog-text")).to_contain_text("Add to Home Screen")

    app = browser.new_context(permissions=["clipboard-read", "clipboard-write"]).new_page()
    app.add_init_script("navigator.standalone = true")
    app.goto(safari.url.partition("#")[0])
    expect(app.locator("#arrival")).to_contain_text("Had a group in Safari?")
    app.evaluate(
        "text => navigator.clipboard.writeText(text)", safari.evaluate("navigator.clipboard.readText()")
    )
    app.click("#paste")
    expect(app.locator("#notes")).to_contain_text("Added 9 of 9 shares")
    expect(app.locator("#group")).to_have_text("family")
    app.context.close()


def test_a_paste_while_it_loads_goes_into_the_last_group_and_the_recap_to_the_share_sheet(phone):
    phone.context.grant_permissions(["clipboard-read", "clipboard-write"])
    phone.context.add_init_script(  # desktop Chromium has no share sheet
        """window.shared = [];
        navigator.canShare = () => true;
        navigator.share = async ({ text, files }) => shared.push(text ?? files[0].type);"""
    )
    start_group(page := phone.tab(), "family")
    page.evaluate("text => navigator.clipboard.writeText(text)", messages(LAST))
    page.reload()
    page.tap("#paste")
    expect(page.locator("#work")).to_contain_text("You can paste meanwhile")
    expect(page.locator("#notes")).to_contain_text("Added 3 shares")
    page.tap("#dismiss")
    for label in ("Copy for the chat", "Make a picture", "Share or save the picture"):
        page.tap(f"#day-recap >> text={label}")
    page.wait_for_function("() => shared.length === 2")
    text, picture = page.evaluate("shared")
    assert "Winner" in text and picture == "image/png"


def test_two_copies_keep_their_own_groups_and_an_older_versions_stay(phone, built):
    reverse_wordle.guess(messages(LAST), group="old")
    shutil.copytree(built, phone.folder / "other")
    phone.tab("icon.png").evaluate(  # what an older version left, which served only the first path
        """async (archive) => {
            await caches.open(`shared ${new URL(".", location)}`);
            localStorage.setItem("choice", JSON.stringify({ game: "en", group: "old" }));
            const request = indexedDB.open("reverse-wordle", 1);
            request.onupgradeneeded = () =>
                request.result.createObjectStore("files").put(new Uint8Array(archive), "archive");
            await new Promise((resolve) => (request.onsuccess = resolve));
            request.result.close();
        }""",
        list(archive_file().read_bytes()),
    )
    other = phone.tab("other/")
    ask(other, "grids", text=messages(LAST), group="new")
    first = phone.tab()
    expect(first.locator("#title")).to_have_text(f"Wordle {LAST} · 3 grids")
    assert [[each["name"] for each in ask(page, "groups")] for page in (first, other)] == [["old"], ["new"]]
    assert "reverse-wordle" not in [each["name"] for each in first.evaluate("indexedDB.databases()")]


def test_stock_nginx_can_serve_it_and_a_new_manifest_is_a_new_version(browser, built, tmp_path):
    assert not list(built.rglob("*.mjs"))
    publish = runpy.run_path(ROOT / "scripts" / "build_site.py")["publish"]
    site = shutil.copytree(ROOT / "site", tmp_path / "site")
    for name in ("one", "other"):
        (site / "manifest.json").write_text(json.dumps({"name": name}))
        publish(ROOT / "reverse_wordle" / "web" / "static", site, tmp_path / "out")
    assert len(list((tmp_path / "out").glob("v-*"))) == 2


def test_a_download_that_hangs_is_said_to(phone):
    phone.context.route("**/worker.js", lambda route: None)
    phone.context.clock.install()
    page = phone.tab()
    expect(page.locator("#work")).to_contain_text("Loading")
    page.clock.fast_forward(21_000)
    expect(page.locator("#work")).to_contain_text("The download has stalled")


def test_two_tabs_and_a_full_store_lose_nothing_silently(phone):
    one, other = phone.tab(), phone.tab()
    for day, page in enumerate([one, other, one], LAST - 3):
        ask(page, "grids", text=messages(day, day), group="family")
    assert ask(other, "groups")[0]["shares"] == 9
    (worker,) = one.workers
    worker.evaluate(
        """() => {
            const put = IDBObjectStore.prototype.put;
            IDBObjectStore.prototype.put = function (...given) {
                IDBObjectStore.prototype.put = put;
                queueMicrotask(() => this.transaction.abort());  // as a full quota does
                return put.apply(this, given);
            };
        }"""
    )
    assert "not saved" in ask(one, "grids", 507, text=messages(LAST), group="family")["error"]
    assert ask(one, "groups")[0]["shares"] == 9
    worker.evaluate("() => { indexedDB.open = () => { throw new Error(); }; }")
    assert (
        "Private mode" in ask(one, "groups", 403)["error"]
        and ask(one, "grids", text=messages(LAST))["grids"] == 3
    )


def test_a_failed_download_a_cancel_and_an_update(phone):
    (assets,) = phone.folder.glob("v-*")
    (assets / "packages.bin").rename(assets / "away")
    page = phone.tab()
    expect(page.locator("#error")).to_contain_text("could not be loaded")
    (assets / "away").rename(assets / "packages.bin")
    page.click("#retry")
    page.click("#cancel")
    expect(page.locator("#error")).to_have_text("Cancelled.")
    page.click("#choose")
    expect(page.locator("#game option")).to_have_count(6)
    ask(page, "grids", text=messages(LAST), group="family")
    page.evaluate("navigator.serviceWorker.ready")

    assets.rename(phone.folder / "v-next")
    for path in (phone.folder / "index.html", phone.folder / "service-worker.js"):
        path.write_text(
            path.read_text(encoding="utf-8").replace(assets.name, "v-next") + "\n", encoding="utf-8"
        )
    page.evaluate("async () => { window.ours = await navigator.serviceWorker.ready; await ours.update(); }")
    while not page.evaluate("Boolean(ours.waiting)"):
        page.wait_for_timeout(100)
    page.reload()
    assert assets.name in page.content() and ask(page, "groups")[0]["shares"] == 3
    for _ in range(50):
        page.close()
        phone.context.new_page().wait_for_timeout(200)
        if "v-next" in (page := phone.tab()).content():
            break
    assert "v-next" in page.content() and ask(page, "groups")[0]["shares"] == 3
