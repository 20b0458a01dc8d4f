"""The page without a group, in real browsers."""

import re

from browsing import (
    answer_dialog,
    assert_fits,
    give_clipboard,
    give_files,
    go_to,
    paste,
    paste_text,
    press,
    resume,
    settled,
    stall,
    tab_to,
)
from chats import LAST, messages, simulated_chat
from drawing import board_png
from helpers import post, simulated, zipped
from playwright.sync_api import expect

import reverse_wordle
from harvest.days import NYT

PHONE = {"width": 320, "height": 568}


def test_a_newcomer_sees_it_work_with_one_tap(page):
    page.set_viewport_size(PHONE)
    for shown in ("#welcome h2", "#example", "#paste"):
        expect(page.locator(shown)).to_be_in_viewport(ratio=1)
    page.click("#example")
    expect(page.locator("#shares .row").first).to_have_text("")
    expect(page.locator("#answer")).to_have_text("?????")
    page.click("#reveal")
    expect(page.locator("#answer")).to_have_text("shire")
    expect(page.locator("#detail")).to_contain_text("simulated")
    expect(page.locator("#shares .row:last-child").first).to_have_text("shire")
    page.click("#close-example")
    expect(page.locator("#welcome")).to_be_visible()


def test_the_word_is_hidden_then_hinted_then_revealed(page):
    page.evaluate(
        """() => {
            const json = Response.prototype.json;
            window.replies = [];
            Response.prototype.json = function () {
                return json.call(this).then((reply) => (replies.push(reply), reply));
            };
        }"""
    )
    paste(page, simulated("shire", 30))
    *_, reply = replies = page.evaluate("replies")
    assert reply["verdict"]["confidence"] > 0.9 and "shire" not in str(replies).lower()
    page.click("#hint")
    expect(page.locator("#hints")).to_contain_text("fill 2 of its 5 places")
    page.click("#hint")
    expect(page.locator("#answer")).to_have_text("S????")
    assert "shire" not in page.content().lower()

    page.click("#reveal")
    expect(page.locator("#answer")).to_have_text("shire")
    expect(page.locator("#scene-board .row").last).to_have_text("shire")
    page.click("#reveal")
    expect(page.locator("#evidence")).to_be_hidden()
    assert "shire" not in page.content().lower()


def test_the_story_is_stepped_through_and_a_word_is_asked_about(page):
    page.set_viewport_size(PHONE)
    paste_text(page, messages(LAST))
    page.click("#reveal")
    leaders = page.locator("#ranking li:not([inert])")
    expect(page.locator("#scene-board figcaption")).to_have_text("p1")
    page.click("#earlier")
    expect(page.locator("#sentence")).to_contain_text("Before any grid")
    page.click("#later")
    expect(page.locator("#scene-board .row").last).to_have_text(page.text_content("#answer"))
    expect(leaders).to_have_count(5)
    page.locator("#facts summary").first.click()
    expect(page.locator("#facts details p").first).to_be_visible()
    expect(page.locator("#sentence .squares .tile").first).to_be_visible()
    leaders.last.get_by_role("button").click()
    expect(page.locator("#reasons-why h2")).to_contain_text("Why ")
    expect(page.locator("#scene-board figcaption")).to_have_text("p1")
    assert_fits(page)
    page.fill("#rival-word", "fuzzy")
    page.press("#rival-word", "Enter")
    expect(page.locator("#reasons-why")).to_contain_text("no guess gives against FUZZY")
    answer = page.text_content("#answer")
    page.click("#reveal")
    expect(page.locator("#evidence")).to_be_hidden()
    assert answer not in page.content().lower()


def test_a_link_carries_the_grids_and_names_only_if_asked(page):
    paste_text(page, messages(LAST).replace("p1", "Zoë_&-x"))
    page.evaluate("() => { navigator.clipboard.writeText = async (text) => { window.copied = text; }; }")
    page.click("#reveal")
    page.click("#extras summary")
    for name in ("Grid 1", "Zoë_&-x"):
        page.set_checked("#with-names", name != "Grid 1")
        page.click("#share-link")
        settled(page)
        if page.locator("#dialog-text").is_visible():  # a chat's players are no strangers to us
            page.get_by_role("button", name="Send it anyway").click()
        page.wait_for_function("() => window.copied")
        (other := page.context.new_page()).goto(page.evaluate("[copied, (copied = null)][0]"))
        expect(other.locator("#title")).to_have_text(f"Wordle {LAST} · 3 grids")
        expect(other.locator("#shares figcaption").first).to_have_text(name)
        expect(other.locator("#answer")).to_have_text("?????")
        other.close()


def test_a_link_outlasts_a_reload_and_takes_a_grid_of_ones_own(page):
    page.goto(f"{page.url.partition('#')[0]}#grids?game=en&day=600&g=bybbg.ggggg")
    expect(page.locator("#title")).to_have_text("Wordle 600 · 1 grid")
    paste_text(page, post(600, "bbbbb gybbb ggggg"))
    expect(page.locator("#title")).to_have_text("Wordle 600 · 2 grids")
    for _ in range(2):
        page.reload()
        expect(page.locator("#title")).to_have_text("Wordle 600 · 2 grids")
        go_to(page, "League")
        go_to(page, "Today")


def test_the_sender_is_told_if_a_link_would_show_something_else(page):
    paste_text(page, messages(LAST - 8))
    page.click("#extras summary")
    page.click("#share-link")
    expect(page.locator("#dialog-text")).to_contain_text("does not carry what we know of your players")
    assert simulated_chat()[1][LAST] not in page.content().lower()


def test_new_grids_hide_the_word_and_clear_is_undone(page):
    posts = simulated("cabin", 15)
    paste(page, posts[:1])
    expect(page.locator("#detail")).to_have_text("More grids would help. These posts are simulated.")
    page.click("#reveal")
    expect(page.locator("#evidence")).to_be_visible()
    paste_text(page, "\n".join(posts[1:]))
    expect(page.locator("#headline")).to_have_text(re.compile(r"^>?9\d"))
    expect(page.locator("#evidence")).to_be_hidden()
    page.click("#clear")
    expect(page.locator("#welcome")).to_be_visible()
    press(page, "#notes", "Cleared", "Undo")
    expect(page.locator("#title")).to_have_text("Wordle 600 · 15 grids")


def test_days_skipped_grids_back_and_reload(page):
    paste_text(page, "\n".join([post(599), post(600), post(600), post(600, "ggggy ggggg")]))
    expect(page.locator("#title")).to_have_text("Wordle 600 · 2 grids")
    expect(page.locator("#reasons li")).to_have_text(["1 with a row that cannot occur"])
    page.select_option("#day", "599")
    expect(page.locator("#title")).to_have_text("Wordle 599 · 1 grid")
    page.reload()
    expect(page.locator("#title")).to_have_text("Wordle 599 · 1 grid")
    page.evaluate("history.back()")
    expect(page.locator("#title")).to_have_text("Wordle 600 · 2 grids")
    paste_text(page, "no grids here")
    expect(page.locator("#notes")).to_contain_text("We found no grid in that.")


def test_one_grid_of_a_later_day_does_not_take_over_a_crowd(page):
    paste(page, simulated("cabin", 10))
    paste_text(page, post(601))
    expect(page.locator("#day option")).to_have_count(2)
    expect(page.locator("#title")).to_have_text("Wordle 600 · 10 grids")


def test_a_double_tap_on_paste_counts_once(page):
    give_clipboard(page, post(600))
    page.dblclick("#paste")
    expect(page.locator("#notes")).to_contain_text("from 1 grid.")
    paste_text(page, post(600))
    expect(page.locator("#notes")).to_contain_text("it counts once")
    expect(page.locator("#title")).to_have_text("Wordle 600 · 1 grid")
    press(page, "#notes", "counts once", "Another player")
    expect(page.locator("#title")).to_have_text("Wordle 600 · 2 grids")


def test_a_skipped_picture_counts_for_no_day_until_it_is_given_one(page):
    chat = "\n".join([post(599), post(600), post(600)]).encode()
    give_files(page, {"chat.txt": chat, "board.png": board_png(("bbbbb", "bybbg", "ggggg"))})
    expect(page.locator("#reasons")).to_contain_text("1 without a day")
    page.select_option("#day", "599")
    expect(page.locator("#title")).to_have_text("Wordle 599 · 1 grid")
    page.click("text=They are of day 599")
    expect(page.locator("#title")).to_have_text("Wordle 599 · 2 grids")
    page.select_option("#day", "600")
    expect(page.locator("#title")).to_have_text("Wordle 600 · 2 grids")


def test_a_dropped_export_shows_names_as_text(page):
    names = ["<img src=x onerror=alert(1)>", "<b>two</b>"]
    chat = "\n".join(f"09/02/2023, 08:0{at} - {name}: {post(600)}" for at, name in enumerate(names))
    give_files(page, {"<i>chat.zip": zipped("_chat.txt", chat)})
    expect(page.locator("#shares figcaption")).to_have_text(names)


def test_refused_input_leaves_the_paste_and_offers_no_retry(page):
    paste_text(page, "no grids here")
    expect(page.locator("#error")).to_contain_text("holds no Wordle grids")
    expect(page.locator("#retry")).to_be_hidden()
    paste(page, [post(600)])
    page.set_input_files("#file", {"name": "big.txt", "mimeType": "text/plain", "buffer": b" " * 7_000_001})
    expect(page.locator("#error")).to_contain_text("limit of 7 MB")
    give_files(page, {"broken.zip": zipped("a.txt", post(600))[:40]})
    expect(page.locator("#notes")).to_contain_text("Left out: broken.zip")
    expect(page.locator("#title")).to_have_text("Wordle 600 · 1 grid")


def test_without_a_clipboard_there_is_a_box_which_keeps_a_slip(page):
    page.evaluate("() => { navigator.clipboard.read = () => Promise.reject(new Error()); }")
    page.click("#paste")
    answer_dialog(page, "Add", text="bybb")
    expect(page.locator("#dialog-error")).to_contain_text("holds no Wordle grids")
    expect(page.locator("#dialog textarea")).to_have_value("bybb")
    answer_dialog(page, "Add", text="bybbg ggggg")
    expect(page.locator("#notes")).to_contain_text("We assumed the English Wordle")


def test_a_press_after_the_last_hint_does_nothing_and_a_word_is_checked(page):
    paste(page, simulated("cabin", 15))
    places = page.locator("#hint, #reveal").evaluate_all("all => all.map((each) => each.offsetLeft)")
    for label in ["4 left", "3 left", "2 left", "1 left", "No more"]:
        page.press("#hint", "Enter")
        expect(page.locator("#hint")).to_contain_text(label)
    page.keyboard.press("Enter")
    expect(page.locator("#hint")).to_be_focused()
    assert page.locator("#hint, #reveal").evaluate_all("all => all.map((each) => each.offsetLeft)") == places
    page.click("#extras summary")
    for word, reply in [("shire", "No, "), ("xxxxx", "not in the word list"), ("Cabin", "Yes")]:
        page.fill("#own-word", word)
        page.press("#own-word", "Enter")
        expect(page.locator("#checked")).to_contain_text(reply)
    expect(page.locator("#answer")).to_have_text("CAB?N")


def test_a_lost_request_is_retried_and_no_paste_is_lost(page):
    paste(page, [post(600)])
    stall(page, "morning", "new Promise((_, reject) => (window.fail = reject))")
    for rows in ("bbbbb ggggg", "ybbbb ggggg"):
        paste_text(page, post(600, rows))
    expect(page.locator("#headline")).to_have_text("Working…")
    page.evaluate("fail(new TypeError())")
    go_to(page, "Assistant")
    expect(page.locator("#error")).to_be_in_viewport(ratio=1)
    resume(page)
    page.click("#retry")
    expect(page.locator("#title")).to_have_text("Wordle 600 · 3 grids")
    expect(page.locator("#failure")).to_be_hidden()


def test_every_board_can_be_seen_with_its_own_word(page):
    paste(page, simulated("cabin", 22) + simulated("harry", 18))
    page.click("#reveal")
    expect(page.locator("#answer .row")).to_have_count(2)
    for count in (36, 40):
        page.click("#more")
        expect(page.locator("#shares .board")).to_have_count(count)
    expect(page.locator("#more")).to_be_hidden()
    expect(page.locator("#shares .board").first).to_contain_text("cabin")
    expect(page.locator("#shares .board").last).to_contain_text("harry")


def test_another_game_is_offered_and_remembered(page):
    paste_text(page, reverse_wordle.simulate("regla", game="es", day=119, count=20, fakes=0, foreign=0))
    page.click("text=Read them as La palabra del día")
    expect(page.locator("#title")).to_have_text("La palabra del día 119 · 20 grids")
    page.click("#reveal")
    expect(page.locator("#answer")).to_have_text("regla")
    page.reload()
    page.click("#choose")
    expect(page.locator("#game")).to_have_value("es")


def test_both_views_by_keyboard_alone(page):
    tab_to(page, "#example")
    page.keyboard.press("Enter")
    expect(page.locator("#shares .row").first).to_be_visible()
    page.focus("#reveal")
    # Backwards: Tab past the page's end would leave the focus with Firefox's own controls.
    tab_to(page, "nav a[href='#assistant']", "Shift+Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#left")).to_have_text("14,855 words left")
    tab_to(page, "#word")
    page.keyboard.type("SHARE")
    page.keyboard.press("Enter")
    expect(page.locator("#turns .row")).to_be_focused()
    for presses in (2, 2, 0, 2, 2):
        page.keyboard.press("Tab")
        page.keyboard.type(" " * presses)
    expect(page.locator("#possible b").first).to_have_text(re.compile("sh[io]re"))


def test_nothing_is_cut_or_tiny_on_a_phone(page):
    page.set_viewport_size(PHONE)
    posts = simulated("cabin", 4, NYT.today())
    paste(page, [f"{'w' * 60}{at}: {text}" for at, text in enumerate(posts)])
    expect(page.locator("#headline")).to_be_in_viewport(ratio=1)
    page.click("#reveal")
    expect(page.locator("#shares .chance").first).to_be_visible()
    page.click("#extras summary")
    expect(page.locator("#shares figcaption").first).to_have_text(f"{'w' * 60}0")
    assert_fits(page)
    sizes = "all => all.map((each) => parseFloat(getComputedStyle(each).fontSize))"
    assert min(page.locator("#shares .tile, .chance").evaluate_all(sizes)) >= 12
    go_to(page, "League")
    expect(page.locator("#standing-lines tr")).to_have_count(4)
    assert_fits(page)


def test_a_tap_that_has_expired_falls_back_to_copying(page):
    paste(page, [post(600)])
    page.evaluate(
        """() => {
            window.matchMedia = () => ({ matches: true });
            navigator.canShare = () => true;
            navigator.share = () => Promise.reject(new DOMException("", "NotAllowedError"));
            navigator.clipboard.writeText = async (text) => { window.copied = text; };
        }"""
    )
    stall(page, "card")  # it is ready before the tap
    page.click("#extras summary")
    page.click("#share-card")
    expect(page.locator("#notes")).to_contain_text(re.compile("Copied.*Keep this key"))
    page.evaluate("() => { navigator.clipboard.writeText = () => Promise.reject(new Error()); }")
    page.click("#share-card")
    expect(page.locator("#dialog textarea")).to_have_value(page.evaluate("[copied, (copied = null)][0]"))


def test_colours_agree_with_their_boxes_after_back(page, site):
    page.check("#contrast")
    page.check("#dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(17, 19, 22)")
    page.evaluate("localStorage.setItem('/dark', false)")  # as another tab would
    page.goto(f"{site.url}icon.svg")
    page.evaluate("history.back()")
    expect(page.locator("#contrast")).to_be_checked()
    expect(page.locator("#dark")).not_to_be_checked()
    expect(page.locator("html")).to_have_class("contrast")


def test_colours_follow_the_system(page):
    page.add_init_script("window.matchMedia = (query) => ({ matches: /dark|more/.test(query) })")
    page.reload()
    settled(page)
    paste(page, [post(600)])
    expect(page.locator("body")).to_have_css("background-color", "rgb(17, 19, 22)")
    expect(page.locator("#shares .tile.g").first).to_have_css("background-color", "rgb(245, 121, 58)")
    expect(page.locator("#shares .row").first).to_have_attribute(
        "aria-label", "grey, blue, grey, grey, orange"
    )


def test_a_second_grid_of_a_player_is_pointed_out(page):
    paste_text(page, f"Mum: {post(600, 'bbbbb bybbg ggggg')}\nDad: {post(600)}")
    paste_text(page, f"Dad: {post(600, 'bbbbb ggggg')}")
    expect(page.locator("#remarks")).to_contain_text("'Dad' has another grid for day 600")
    expect(page.locator("#shares .row")).to_have_count(5)


def test_crude_runners_up_are_masked(page):
    go_to(page, "Assistant")
    turns = "JSON.stringify([{ word: 'witch', marks: [...'bgggg'] }])"
    page.evaluate(
        f"sessionStorage.clear(), sessionStorage.setItem('turns-en', {turns})"
    )  # as older versions did
    page.reload()
    expect(page.locator("#possible")).to_contain_text("b****")
    assert "bitch" not in page.content()
