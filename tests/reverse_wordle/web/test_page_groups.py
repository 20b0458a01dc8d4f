"""A group's morning on the page, in real browsers."""

import re

import pytest
from browsing import give_files, paste_text
from chats import LAST, OPENERS, messages, simulated_chat
from drawing import board_png
from helpers import post
from playwright.sync_api import expect

from harvest.days import NYT


@pytest.fixture(scope="module")
def site(serving, browser):
    """Each browser has a new one, which other machines could reach."""
    with serving("--host", "0.0.0.0") as site:
        site.link = site.output.readline().split()[-1]
        yield site


def start(page, site, name):
    page.evaluate("link => { location = link; }", site.link)
    page.click("#start")
    page.fill("#group-name", name)
    page.press("#group-name", "Enter")
    expect(page.locator("#group")).to_have_value(name)


def answer_dialog(page, label, **values):
    for name, value in values.items():
        page.locator(f"#dialog [name={name}]").clear()
        page.locator(f"#dialog [name={name}]").press_sequentially(value)
    page.locator("#dialog").get_by_role("button", name=label, exact=True).click()


def press(page, within, text, label):
    page.locator(f"{within} li", has_text=text).get_by_role("button", name=label).first.click()


def test_a_morning(page, site):
    expect(page.locator("#storage")).to_contain_text("Groups open only by the link")
    assert page.is_disabled("#group")
    start(page, site, "<b>family")
    assert "token" not in page.url
    answers = simulated_chat()[1]
    give_files(page, {"chat.txt": messages(LAST - 15, LAST - 1).encode()})
    expect(page.locator("#title")).to_have_text(f"Wordle {LAST - 1} · 3 grids")

    page.reload()
    expect(page.locator("#group")).to_have_value("<b>family")
    expect(page.locator("#remarks")).to_have_text("The group has no grids of today yet.")
    page.fill("#text", messages(LAST, LAST))
    expect(page.locator("#title")).to_have_text(f"Wordle {LAST} · 3 grids")
    expect(page.locator("#player-lines td:first-child")).to_have_text(list(OPENERS))
    page.fill("#answer-word", answers[LAST - 1])
    page.click("#yesterday button")
    expect(page.locator("#totals")).to_contain_text("Right on 1 of 1 day")
    page.click("#all-days")
    expect(page.locator("#record-lines tr")).to_have_count(16)
    page.click("#copy-card")
    expect(page.locator("#card-text")).to_have_value(
        re.compile(f"Day {LAST}, from 3 grids.*🔒 \\w{{32}}", re.S)
    )
    assert not any(word in page.content() for word in [answers[LAST], *OPENERS.values()])
    page.click("#reveal")
    expect(page.locator("#answer")).to_have_text(answers[LAST])
    expect(page.locator("#player-lines td:nth-child(2)")).to_have_text(list(OPENERS.values()))

    page.click("nav >> text=Group")
    press(page, "#cards", f"Day {LAST}", "Open the seal")
    expect(page.locator("#notes")).to_contain_text(f"held {answers[LAST].upper()}")
    press(page, "#answers", f"Day {LAST - 1}", "Remove")
    expect(page.locator("#answers")).to_have_text("None yet.")
    assert "reverse-wordle " not in page.inner_text("main")


def test_only_what_is_meant_for_a_group_goes_in(page, site):
    page.fill("#text", f"a: {post(600)}")
    start(page, site, "careful")
    expect(page.locator("#text")).to_have_value("")
    page.click("#undo-clear")
    expect(page.locator("#store-note")).to_have_text("Add these grids to the group?")
    page.click("#sample")
    expect(page.locator("#detail")).to_contain_text("simulated")
    page.click("#clear")
    page.click("#clear")
    give_files(page, {"image.png": board_png(("bbbbb", "bybbg", "ggggg"))}, "paste")
    expect(page.locator("#store-note")).to_contain_text("These grids name no day. Are they of today")
    page.fill("#store-day", "tomorow")
    page.click("#store button")
    expect(page.locator("#store-note")).to_contain_text("Unknown day")
    page.fill("#store-day", "today")
    page.click("#store button")
    expect(page.locator("#notes")).to_contain_text("Added 1 share")
    expect(page.locator("#day option")).to_have_text(
        [re.compile("Automatic"), re.compile(f"{NYT.today():,}")]
    )
    page.click("text=Whose is it?")
    answer_dialog(page, "Save", to_player="Mum", to_day="soon")
    expect(page.locator("#dialog-error")).to_contain_text("Unknown day")
    answer_dialog(page, "Save", to_day="yesterday")
    expect(page.locator("#shares figcaption")).to_have_text(["Mum"])
    expect(page.locator("#title")).to_contain_text(f"{NYT.today() - 1:,}")


def test_slips_are_offered_a_mend_and_can_be_undone(page, site):
    page.set_viewport_size({"width": 320, "height": 640})
    start(page, site, name := "w" * 100)
    page.reload()
    expect(page.locator("#group")).to_have_value(name)  # though it is empty
    paste_text(page, f"Mmu: {post(600)}")
    expect(page.locator("#notes")).to_contain_text("Added 1 share")
    expect(page.locator("#text")).to_have_value("")
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    paste_text(page, f"Mum: {post(600)}")
    press(page, "#notes", "It may be 'Mmu'", "They are one")
    expect(page.locator("#shares figcaption")).to_have_text(["Mmu"])
    paste_text(page, f"Mum: {post(600, 'bbbbb bybbg ggggg')}")
    press(page, "#notes", "another grid", "Replace it")
    expect(page.locator("#shares .row")).to_have_count(3)
    press(page, "#notes", "replaced its grid", "Undo")
    expect(page.locator("#shares .row")).to_have_count(2)

    page.click("nav >> text=Group")
    press(page, "#members", "Mmu", "Rename")
    answer_dialog(page, "Rename", to_player="Mother")
    expect(page.locator("#members bdi")).to_have_text(["Mother · 1 game"])
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    press(page, "#changes", "Renamed", "Undo")
    expect(page.locator("#members bdi")).to_have_text(["Mmu · 1 game"])
    press(page, "#changes", "Merged", "Undo")
    expect(page.locator("#members bdi")).to_have_text(["Mmu · 1 game", "Mum · 1 game"])
    press(page, "#members", "Mmu", "Forget")
    answer_dialog(page, "Forget for good")
    expect(page.locator("#members bdi")).to_have_text(["Mum · 1 game"])
    paste_text(page, f"Mmu: {post(601)}")
    press(page, "#notes", "was forgotten", "Ask them back")
    expect(page.locator("#title")).to_have_text("Wordle 601 · 1 grid")


def test_a_picture_gets_a_name_and_a_group_is_exported_deleted_and_imported(page, site):
    start(page, site, "pictures")
    paste_text(page, f"avatar 67a5dc997765: {post(600)}")
    expect(page.locator("#shares figcaption")).to_have_text(["Unnamed 1"])
    page.click("text=Whose is it?")
    answer_dialog(page, "Save", to_player="Dad")
    expect(page.locator("#shares figcaption")).to_have_text(["Dad"])
    page.click("nav >> text=Group")
    page.evaluate(
        "() => { HTMLAnchorElement.prototype.click = Date; URL.createObjectURL = (b) => (window.saved = b); }"
    )
    page.click("#export")
    page.wait_for_function("() => window.saved")
    exported = page.evaluate("saved.text()")
    page.click("#delete")
    answer_dialog(page, "Delete for good")
    expect(page.locator("#no-group")).to_be_visible()
    page.set_input_files(
        "#import-file", {"name": "a.json", "mimeType": "text/json", "buffer": exported.encode()}
    )
    expect(page.locator("#members bdi")).to_have_text(["Dad · 1 game"])


def test_a_group_opens_on_its_people(page, site):
    page.set_viewport_size({"width": 320, "height": 640})
    start(page, site, "people")
    paste_text(page, messages(LAST - 5).replace("p2", "<i>p2"))
    expect(page.locator("#standing-lines tr")).to_have_count(3)
    page.reload()
    expect(page.locator("#news")).to_contain_text("Winner: <i>p2")
    expect(page.locator("#news")).to_be_in_viewport()
    page.click("#copy-recap")
    expect(page.locator("#recap-text")).to_have_value(re.compile(f"^Wordle {LAST}"))
    assert simulated_chat()[1][LAST] not in page.input_value("#recap-text").lower()
    page.select_option("#recap-period", "week")
    expect(page.locator("#recap-title")).to_have_text("Our week of Wordle")
    page.click("#draw-recap")
    expect(page.locator("#recap-picture img")).to_have_js_property("naturalWidth", 1080)
    assert page.evaluate("document.documentElement.scrollWidth") <= 320

    page.locator("#standing-lines button", has_text="<i>p2").click()
    expect(page.locator("#scores-title")).to_have_text("Scores in 6 games")
    expect(page.locator("#trend polyline")).to_have_count(2)
    page.select_option("#rival", "p1")
    expect(page.locator("#duel")).to_contain_text("they drew")

    page.click("nav >> text=Review")
    page.fill("#review-words", "crane, moist shire")
    page.select_option("#review-player", "p1")
    page.press("#review-words", "Enter")
    expect(page.locator("#review-note")).to_contain_text("The grid of 'p1'")
    page.select_option("#review-player", "")
    page.press("#review-words", "Enter")
    expect(page.locator("#review-summary")).to_contain_text("3/6, and lucky")
    expect(page.locator("#review-turns li")).to_have_count(3)


def test_two_tabs_undo_and_remove_only_what_they_name(page, site):
    start(page, site, "tabs")
    other = page.context.new_page()
    other.goto(page.url)
    paste_text(page, f"Mum: {post(600)}")
    expect(page.locator("#notes")).to_contain_text("Added 1 share")
    expect(other.locator("#group")).to_have_value("tabs")
    paste_text(other, f"Dad: {post(600, 'bbbbb ggggg')}\nSon: {post(600, 'ybbbb ggggg')}")
    expect(other.locator("#shares figcaption")).to_have_text(["Mum", "Dad", "Son"])
    press(page, "#notes", "Added 1 share", "Undo")
    expect(page.locator("#shares figcaption")).to_have_text(["Dad", "Son"])
    # The other tab still shows Mum first, where Dad now stands.
    other.locator("#shares figure button").first.click()
    answer_dialog(other, "Remove the grid")
    expect(other.locator("body")).to_contain_text("no longer among")
    page.reload()
    expect(page.locator("#shares figcaption")).to_have_text(["Dad", "Son"])
