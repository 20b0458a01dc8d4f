"""A group's morning on the page, in real browsers."""

import re

import pytest
from browsing import (
    answer_dialog,
    assert_fits,
    give_clipboard,
    give_files,
    go_to,
    paste_text,
    press,
    resume,
    settled,
    stall,
    start_group,
)
from chats import FIRST, LAST, OPENERS, messages, simulated_chat
from drawing import board_png
from helpers import post
from playwright.sync_api import expect

from harvest.days import NYT
from harvest.share import render


@pytest.fixture(scope="module")
def site(serving, browser):
    """Each browser has a new one, which other machines could reach."""
    with serving("--host", "0.0.0.0") as site:
        site.link = site.output.readline().split()[-1]
        yield site


def start(page, site, name):
    page.evaluate("link => { location = link; }", site.link)
    page.wait_for_function("() => !location.hash.includes('token')")
    start_group(page, name)


def tap(button):
    """Where it is now, since Playwright's own click may scroll."""
    expect(button).to_be_enabled()
    box = button.bounding_box()
    button.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def come_back(page):
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    settled(page)


def test_a_morning(page, site):
    page.click("#choose")
    expect(page.locator("#chooser-error")).to_contain_text("Groups open only by the link")
    assert page.is_disabled("#group-name")
    page.click("#close-chooser")
    answers = simulated_chat()[1]
    give_files(page, {"chat.txt": messages(LAST - 15, LAST - 1).encode()})
    start(page, site, "<b>family")
    expect(page.locator("#notes")).to_contain_text("Added 45 shares")

    page.reload()
    expect(page.locator("#group")).to_have_text("<b>family")
    expect(page.locator("#remarks")).to_have_text("The group has no grids of today yet.")
    paste_text(page, messages(LAST, LAST))
    expect(page.locator("#title")).to_have_text(f"Wordle {LAST} · 3 grids")
    page.click("#record summary")
    page.select_option("#answer-day", str(LAST - 1))
    page.fill("#answer-word", answers[LAST - 1])
    page.click("#yesterday button")
    expect(page.locator("#totals")).to_contain_text("Right on 1 of 1 day")
    page.click("#all-days")
    expect(page.locator("#record-lines tr")).to_have_count(16)
    page.evaluate("() => { navigator.clipboard.writeText = async (text) => { window.copied = text; }; }")
    page.click("#extras summary")
    page.click("#share-card")
    assert re.search(f"{LAST}, from 3 grids.*🔒 \\w{{32}}", page.evaluate("copied"), re.S)
    go_to(page, "League")
    page.click("#openers summary")
    expect(page.locator("#opener-lines td:first-child")).to_have_text(list(OPENERS))
    assert not any(word in page.content() for word in [answers[LAST], *OPENERS.values()])
    go_to(page, "Today")
    page.click("#reveal")
    expect(page.locator("#answer")).to_have_text(answers[LAST])
    come_back(page)
    expect(page.locator("#answer")).to_have_text(answers[LAST])
    go_to(page, "League")
    expect(page.locator("#opener-lines td:nth-child(2)")).to_have_text(list(OPENERS.values()))

    go_to(page, "Group")
    press(page, "#cards", f"Day {LAST}", "Open the seal")
    expect(page.locator("#notes")).to_contain_text(f"held {answers[LAST].upper()}")
    press(page, "#answers", f"Day {LAST - 1}", "Remove")
    expect(page.locator("#dialog-text")).to_contain_text("counts for all groups")
    answer_dialog(page, "Remove it for all groups")
    expect(page.locator("#answers")).to_have_text("None yet.")
    assert "reverse-wordle " not in page.inner_text("main")


def test_nameless_shares_take_two_taps_each_and_no_scrolling(page, site):
    page.set_viewport_size({"width": 320, "height": 568})
    start(page, site, "taps")
    paste_text(page, messages(FIRST, LAST - 1))
    expect(page.locator("#title")).to_contain_text(str(LAST - 1))
    shares = simulated_chat()[0][:-4:-1]
    for left, share in zip([3, 2, 1], shares, strict=True):
        give_clipboard(page, render(share))
        page.wait_for_timeout(500)  # or it would be a double tap
        tap(page.locator("#paste"))
        expect(page.locator("#names .name:visible")).to_have_count(left)
        own = page.locator("#names .name", has_text=share.player)
        expect(own).to_be_in_viewport(ratio=1)
        assert_fits(page)
        tap(own)
        expect(page.locator("#naming")).to_be_hidden()
        assert page.evaluate("scrollY") == 0
    expect(page.locator("#shares figcaption")).to_have_text([share.player for share in shares])


def test_a_picture_gets_a_day_and_a_name_and_the_day_stays(page, site):
    start(page, site, "careful")
    paste_text(page, f"Grandma: {post(NYT.today())}")
    give_files(page, {"image.png": board_png(("bbbbb", "bybbg", "ggggg"))}, "paste")
    page.click("#names >> text=Another day…")
    answer_dialog(page, "Save", typed="tomorow")
    expect(page.locator("#dialog-error")).to_contain_text("Unknown day")
    answer_dialog(page, "Save", typed="yesterday")
    page.click("text=Someone else…")
    answer_dialog(page, "Save", typed="Grandmaa")
    answer_dialog(page, "Grandma")
    expect(page.locator("#notes")).to_contain_text("gave it to 'Grandma'")
    expect(page.locator("#title")).to_contain_text(f"{NYT.today() - 1:,}")
    page.click("#shares >> text=Correct")
    answer_dialog(page, "Save", name="Dad", to_day="600")
    expect(page.locator("#headline")).to_have_text("No grids on this day")
    page.click("#latest")
    expect(page.locator("#title")).to_contain_text(f"{NYT.today():,}")


def test_slips_are_offered_a_mend_and_can_be_undone(page, site):
    page.set_viewport_size({"width": 320, "height": 640})
    start(page, site, name := "w" * 100)
    page.reload()
    expect(page.locator("#headline")).to_have_text("No grids yet")
    expect(page.locator("#group")).to_have_text(name)
    paste_text(page, f"Mmu: {post(600)}")
    expect(page.locator("#notes")).to_contain_text("Added 1 share")
    assert_fits(page)
    paste_text(page, f"Mum: {post(600)}")
    page.click("#names >> text=They are one")
    expect(page.locator("#shares figcaption")).to_have_text(["Mmu"])
    paste_text(page, f"Mum: {post(600, 'bbbbb bybbg ggggg')}")
    page.click("#names >> text=Replace it")
    expect(page.locator("#shares .row")).to_have_count(3)
    press(page, "#notes", "replaced its grid", "Undo")
    expect(page.locator("#shares .row")).to_have_count(2)

    go_to(page, "Group")
    press(page, "#members", "Mmu", "Rename")
    answer_dialog(page, "Rename", to_player="Mother")
    members = page.locator("#members li > bdi")
    expect(members).to_have_text(["Mother · 1 game"])
    assert_fits(page)
    press(page, "#changes", "Renamed", "Undo")
    expect(members).to_have_text(["Mmu · 1 game"])
    press(page, "#changes", "Merged", "Undo")
    expect(members).to_have_text(["Mmu · 1 game", "Mum · 1 game"])
    press(page, "#members", "Mmu", "Forget")
    answer_dialog(page, "Forget for good")
    expect(members).to_have_text(["Mum · 1 game"])
    paste_text(page, f"Mmu: {post(601)}")
    press(page, "#notes", "was forgotten", "Ask them back")
    expect(page.locator("#title")).to_have_text("Wordle 601 · 1 grid")


def test_a_backup_goes_by_the_share_sheet_and_comes_back_by_import_or_paste(page, site):
    start(page, site, "pictures")
    paste_text(page, f"avatar 67a5dc997765: {post(600)}")
    expect(page.locator("#shares figcaption")).to_have_text(["Unnamed 1"])
    page.click("text=Type a name…")
    answer_dialog(page, "Save", typed="Dad")
    expect(page.locator("#shares figcaption")).to_have_text(["Dad"])
    go_to(page, "Group")
    page.evaluate(
        """() => {
            window.matchMedia = () => ({ matches: true });
            navigator.canShare = ({ files }) => files[0].type === "text/plain";
            navigator.share = async ({ files }) => { window.saved = files[0]; };
        }"""
    )
    page.click("#back-up")
    answer_dialog(page, "Save or send it")
    name, text = page.evaluate("async () => [saved.name, await saved.text()]")
    file = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
    for bring_back in (lambda: page.set_input_files("#import-file", file), lambda: paste_text(page, text)):
        page.click("#delete")
        answer_dialog(page, "Delete for good")
        expect(page.locator("#no-group")).to_be_visible()
        bring_back()
        expect(page.locator("#group")).to_have_text("pictures")
        expect(page.locator("#members li > bdi")).to_have_text(["Dad · 1 game"])


def test_the_league_is_never_outdated(page, site):
    page.set_viewport_size({"width": 320, "height": 640})
    start(page, site, "people")
    paste_text(page, messages(LAST - 5).replace("p2", "<i>p2").replace("p3", "Christopher"))
    expect(page.locator("#day-recap .preview")).to_contain_text("Winner: <i>p2")
    assert simulated_chat()[1][LAST] not in page.content().lower()
    go_to(page, "League")
    expect(page.locator("#standing-lines tr")).to_have_count(3)
    expect(page.locator("#standing-lines td:last-child").first).to_have_text(
        re.compile(r"\d")
    )  # luck fills in
    assert page.locator("#standing-lines bdi", has_text="Christopher").bounding_box()["height"] < 25
    copying = page.locator("#period-recap").get_by_role("button", name="Copy for the chat")
    expect(copying).to_be_enabled()
    stall(page, "recap")
    page.select_option("#period", "all")
    expect(copying).to_be_disabled()
    resume(page)
    page.select_option("#period", "week")
    expect(page.locator("#period-recap .preview")).to_contain_text("week")
    page.click("#period-recap >> text=Make a picture")
    expect(page.locator("#period-recap img")).to_have_js_property("naturalWidth", 1080)
    assert_fits(page)
    page.select_option("#period", "year")
    expect(page.locator("#period-recap img").nth(1)).to_be_visible()  # the review's come unasked
    expect(copying).to_be_enabled()
    assert_fits(page)
    preview = page.locator("#period-recap .preview")
    guessed = re.search(r"probably ([A-Z]{5})", preview.text_content())[1]
    page.locator("#period-recap .controls", has_text=guessed).get_by_role("button", name="Yes").click()
    expect(preview).not_to_contain_text(f"probably {guessed}")

    page.select_option("#period", "all")
    page.locator("#standing-lines button", has_text="<i>p2").click()
    expect(page.locator("#scores-title")).to_have_text("Scores in 6 games")
    paste_text(page, f"<i>p2: {post(LAST - 6)}")
    expect(page.locator("#scores-title")).to_have_text("Scores in 7 games")
    page.reload()
    expect(page.locator("#trend polyline")).to_have_count(2)
    paste_text(page, f"<i>p2: {post(LAST + 1)}")
    expect(page.locator("#scores-title")).to_have_text("Scores in 8 games")
    press(page, "#notes", "Added", "Undo")
    expect(page.locator("#scores-title")).to_have_text("Scores in 7 games")
    expect(page.locator("#month-lines tr")).to_have_count(3)
    page.select_option("#rival", "p1")
    expect(page.locator("#duel")).to_contain_text("they drew")

    go_to(page, "Review")
    page.fill("#review-words", "crane, moist shire")
    page.select_option("#review-player", "p1")
    page.press("#review-words", "Enter")
    expect(page.locator("#review-note")).to_contain_text("The grid of 'p1'")
    page.select_option("#review-player", "")
    page.press("#review-words", "Enter")
    expect(page.locator("#review-summary")).to_contain_text("3/6, and lucky")
    expect(page.locator("#review-turns li")).to_have_count(3)
    page.fill("#review-answer", "shire")
    page.press("#review-words", "Enter")
    expect(page.locator("#review-games figcaption")).to_have_text(["You", "The coach"])
    expect(page.locator("#review-answer")).to_have_value("shire")
    page.fill("#review-words", "another game")
    expect(page.locator("#review-answer")).to_have_value("")
    assert_fits(page)


def test_two_tabs_undo_and_remove_only_what_they_name(page, site):
    start(page, site, "tabs")
    other = page.context.new_page()
    other.goto(page.url)
    expect(other.locator("#headline")).to_have_text("No grids yet")
    paste_text(page, f"Mum: {post(600)}")
    expect(page.locator("#notes")).to_contain_text("Added 1 share")
    paste_text(other, f"Dad: {post(600, 'bbbbb ggggg')}\nSon: {post(600, 'ybbbb ggggg')}")
    expect(other.locator("#shares figcaption")).to_have_text(["Mum", "Dad", "Son"])
    other.locator("#shares figure button").first.click()
    press(page, "#notes", "Added 1 share", "Undo")
    expect(page.locator("#shares figcaption")).to_have_text(["Dad", "Son"])
    # The other tab still means Mum's grid, in whose place Dad's now stands.
    answer_dialog(other, "Remove the grid")
    expect(other.locator("#dialog-error")).to_contain_text("no longer among")
    answer_dialog(other, "Cancel")
    come_back(other)
    expect(other.locator("#shares figcaption")).to_have_text(["Dad", "Son"])


def test_a_tab_keeps_its_own_group_and_does_not_make_a_deleted_one_again(page, site):
    start(page, site, "doomed")
    other = page.context.new_page()
    other.goto(page.url)
    start_group(other, "another")
    page.reload()
    expect(page.locator("#group")).to_have_text("doomed")
    settled(page)
    other.click("#choose")
    other.click("#groups >> text=doomed")
    go_to(other, "Group")
    settled(other)
    other.click("#delete")
    answer_dialog(other, "Delete for good")
    expect(other.locator("#no-group")).to_be_visible()
    paste_text(page, f"Mum: {post(600)}")
    expect(page.locator("#title")).to_have_text("Wordle 600 · 1 grid")
    page.click("#choose")
    expect(page.locator("#groups")).to_contain_text("another")
    expect(page.locator("#groups")).not_to_contain_text("doomed")
