"""The page's first view, in real browsers."""

import re

from browsing import give_files, paste, paste_text, resume, stall, tab_to
from helpers import post, simulated, zipped
from playwright.sync_api import expect

import reverse_wordle
from harvest.days import NYT


def test_the_sample_is_hidden_then_hinted_then_revealed(page):
    page.evaluate(
        """() => {
            const json = Response.prototype.json;
            window.replies = [];
            Response.prototype.json = function () {
                return json.call(this).then((reply) => (replies.push(reply), reply));
            };
        }"""
    )
    page.click("#sample")
    expect(page.locator("#verdict")).to_contain_text(re.compile(">99.9% sure.*simulated", re.DOTALL))
    expect(page.locator("#growth circle")).to_have_count(10)
    replies = page.evaluate("JSON.stringify(replies)").lower()
    assert "confidence" in replies and "shire" not in replies
    page.click("#hint")
    expect(page.locator("#hints")).to_contain_text("fill 2 of its 5 places")
    page.click("#hint")
    expect(page.locator("#answer")).to_have_text("S????")
    assert "shire" not in page.content().lower()

    page.click("#reveal")
    expect(page.locator("#answer")).to_have_text("shire")
    expect(page.locator("#ranking li").first).to_have_text("shire>99.9%")
    expect(page.locator("#ranking li")).to_have_count(1)
    expect(page.locator("#funnel li")).to_have_count(6)
    expect(page.locator("#shares .row:last-child").first).to_have_text("shire")
    page.click("#reveal")
    expect(page.locator("#evidence")).to_be_hidden()
    assert "shire" not in page.content().lower()


def test_confidence_moves_and_new_grids_hide_the_word(page):
    posts = simulated("cabin", 15)
    paste(page, posts[:1])
    expect(page.locator("#detail")).to_have_text("More grids would help. These posts are simulated.")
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
    expect(page.locator("#reasons li")).to_have_text(["1 with a row that cannot occur"])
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
    give_files(page, {"<i>chat.zip": zipped("_chat.txt", chat)})
    expect(page.locator("#shares figcaption")).to_have_text(names)
    expect(page.locator("#files bdi")).to_have_text("<i>chat.zip")


def test_refused_files_and_the_sample_leave_the_paste(page):
    paste(page, [post(600)])
    page.set_input_files("#file", {"name": "big.txt", "mimeType": "text/plain", "buffer": b" " * 7_000_001})
    expect(page.locator("#error")).to_contain_text("limit of 7 MB")
    give_files(page, {"broken.zip": zipped("a.txt", post(600))[:40]})
    expect(page.locator("#notes")).to_contain_text("Left out: broken.zip")
    page.click("#sample")
    expect(page.locator("#detail")).to_contain_text("simulated")
    expect(page.locator("#text")).to_have_value(post(600))
    paste(page, [post(600), post(600, "bbbbb ggggg")])
    expect(page.locator("#detail")).not_to_contain_text("simulated")


def test_several_files_survive_a_keystroke_and_clear_is_undone(page):
    give_files(page, {"a.txt": post(600).encode(), "b.txt": post(600, "bbbbb ggggg").encode()})
    expect(page.locator("#title")).to_have_text("Wordle 600 · 2 grids")
    page.press("#text", "x")
    page.click("#clear")
    page.click("#clear")
    expect(page.locator("#headline")).to_have_text("Waiting for grids")
    page.click("#undo-clear")
    expect(page.locator("#title")).to_have_text("Wordle 600 · 2 grids")
    expect(page.locator("#text")).to_have_value("x")
    page.get_by_label("Remove a.txt").click()
    expect(page.locator("#title")).to_have_text("Wordle 600 · 1 grid")


def test_a_press_after_the_last_hint_does_nothing_and_a_word_is_checked(page):
    paste(page, simulated("cabin", 15))
    places = page.locator("#hint, #reveal").evaluate_all("all => all.map((each) => each.offsetLeft)")
    for label in ["4 left", "3 left", "2 left", "1 left", "No more"]:
        page.press("#hint", "Enter")
        expect(page.locator("#hint")).to_contain_text(label)
    page.keyboard.press("Enter")
    expect(page.locator("#hint")).to_be_focused()
    assert page.locator("#hint, #reveal").evaluate_all("all => all.map((each) => each.offsetLeft)") == places
    for word, reply in [("shire", "No, SHIRE"), ("xxxxx", "not in the word list"), ("Cabin", "Yes")]:
        page.fill("#own-word", word)
        page.press("#own-word", "Enter")
        expect(page.locator("#checked")).to_contain_text(reply)
    expect(page.locator("#answer")).to_have_text("CAB?N")


def test_no_old_verdict_shows_while_it_works_and_errors_can_be_retried(page):
    page.set_viewport_size({"width": 390, "height": 600})
    paste(page, [post(600)])
    stall(page, "grids")
    page.fill("#text", post(601))
    assert (page.text_content("#title"), page.text_content("#headline")) == ("The word", "Working…")
    assert page.is_hidden("#reveal")
    stall(page, "grids", "Promise.reject(new TypeError())")
    page.fill("#text", post(602))
    page.click("text=Assistant")
    expect(page.locator("#error")).to_be_in_viewport(ratio=1)
    resume(page)
    page.click("#retry")
    expect(page.locator("#title")).to_have_text("Wordle 602 · 1 grid")
    expect(page.locator("#error-bar")).to_be_hidden()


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
    page.fill("#text", reverse_wordle.simulate("regla", game="es", day=119, count=20, fakes=0, foreign=0))
    page.click("text=Read as La palabra del día")
    expect(page.locator("#title")).to_have_text("La palabra del día 119 · 20 grids")
    page.click("#reveal")
    expect(page.locator("#answer")).to_have_text("regla")
    page.reload()
    expect(page.locator("#game")).to_have_value("es")


def test_both_views_by_keyboard_alone(page):
    tab_to(page, "#sample")
    page.keyboard.press("Enter")
    expect(page.locator("#reveal")).to_be_visible()
    tab_to(page, "#reveal")
    page.keyboard.press("Enter")
    expect(page.locator("#answer")).to_have_text("shire")

    # Backwards: Tab past the page's end would leave the focus with Firefox's own controls.
    tab_to(page, "nav a[href='#assistant']", "Shift+Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#left")).to_have_text("14,855 words left")
    tab_to(page, "#word")
    page.keyboard.type("SHARE")
    page.keyboard.press("Enter")
    expect(page.locator("#turns button").first).to_be_focused()
    for presses in (2, 2, 0, 2, 2):
        page.keyboard.type(" " * presses)
        page.keyboard.press("Tab")
    expect(page.locator("#possible b").first).to_have_text(re.compile("sh[io]re"))


def test_nothing_is_cut_or_tiny_on_a_phone(page):
    page.set_viewport_size({"width": 320, "height": 640})
    posts = simulated("cabin", 4, NYT.today())
    paste(page, [f"{'w' * 60}{at}: {text}" for at, text in enumerate(posts)])
    page.click("#reveal")
    expect(page.locator("#shares .chance").first).to_be_visible()
    page.click("#evidence summary")
    expect(page.locator("#funnel li").first).to_be_visible()
    expect(page.locator("figcaption").first).to_have_text(f"{'w' * 60}0")
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    assert page.locator("figcaption").evaluate_all(
        "all => all.every((each) => each.scrollWidth <= each.clientWidth)"
    )
    sizes = "all => all.map((each) => parseFloat(getComputedStyle(each).fontSize))"
    assert min(page.locator("#shares .tile, .chance").evaluate_all(sizes)) >= 12
    page.set_viewport_size({"width": 390, "height": 640})
    width = page.locator("#day").evaluate("day => day.offsetWidth")
    natural = "day => (Object.assign(day.style, { flex: 'none', width: 'max-content' }), day.offsetWidth)"
    assert page.locator("#day").evaluate(natural) <= width


def test_colours_agree_with_their_boxes_after_back(page, site):
    page.check("#contrast")
    page.check("#dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(17, 19, 22)")
    page.evaluate("localStorage.setItem('dark', false)")  # as another tab would
    page.goto(f"{site.url}icon.svg")
    page.evaluate("history.back()")
    expect(page.locator("#contrast")).to_be_checked()
    expect(page.locator("#dark")).not_to_be_checked()
    expect(page.locator("html")).to_have_class("contrast")


def test_colours_follow_the_system(page):
    page.add_init_script("window.matchMedia = (query) => ({ matches: /dark|more/.test(query) })")
    page.reload()
    paste(page, [post(600)])
    expect(page.locator("body")).to_have_css("background-color", "rgb(17, 19, 22)")
    expect(page.locator("#shares .tile.g").first).to_have_css("background-color", "rgb(245, 121, 58)")


def test_a_paste_is_a_new_message_and_the_latest_day_is_shown(page):
    paste_text(page, f"Mum: {post(600, 'bbbbb bybbg ggggg')}\nDad: {post(600)}")
    expect(page.locator("#title")).to_have_text("Wordle 600 · 2 grids")
    page.locator("#text").evaluate("box => { box.focus(); box.setSelectionRange(30, 30); }")
    paste_text(page, post(601), "#text")
    expect(page.locator("#title")).to_have_text("Wordle 601 · 1 grid")
    expect(page.locator("#shares figcaption")).to_have_text(["Grid 1"])
    expect(page.locator("#skipped")).to_be_hidden()
    paste_text(page, f"Dad: {post(600, 'bbbbb ggggg')}")
    page.select_option("#day", "600")
    expect(page.locator("#shares .row")).to_have_count(5)
    expect(page.locator("#remarks")).to_contain_text("'Dad' has two grids for this day")


def test_on_a_phone_the_verdict_is_in_sight_and_says_what_was_assumed(page):
    page.set_viewport_size({"width": 360, "height": 640})
    paste_text(page, post(None))
    expect(page.locator("#headline")).to_contain_text("sure")
    expect(page.locator("#headline")).to_be_in_viewport(ratio=1)
    expect(page.locator("#notes")).to_contain_text("We assumed the English Wordle")


def test_crude_runners_up_are_masked(page):
    page.click("text=Assistant")
    page.evaluate(
        "sessionStorage.setItem('turns-en', JSON.stringify([{ word: 'witch', marks: [...'bgggg'] }]))"
    )
    page.reload()
    expect(page.locator("#possible")).to_contain_text("b****")
    assert "bitch" not in page.content()
