"""The Today screen one step off the happy path, in real browsers at a phone's width."""

import threading
from datetime import datetime, time, timedelta
from types import SimpleNamespace

import pytest
import uvicorn
from browsing import (
    answer_dialog,
    assert_fits,
    give_files,
    go_to,
    paste_text,
    press,
    resume,
    settled,
    stall,
    start_group,
)
from chats import LAST, messages
from drawing import board_png
from helpers import post, share, zipped
from playwright.sync_api import expect

import reverse_wordle as rw
from harvest.days import NYT
from reverse_wordle.web.app import create_app, listening

OTHER, THIRD, FOURTH = "bbbbb gybbb ggggg", "ybbbb bbgbb ggggg", "bbbby bbgbb ggggg"


@pytest.fixture
def site():
    """In this process, so that a test can set its clock and look into its archive."""
    server = uvicorn.Server(
        uvicorn.Config(create_app("127.0.0.1"), log_level="warning", lifespan="off", ws="none")
    )
    with listening("127.0.0.1", 0) as listener:
        (thread := threading.Thread(target=server.run, args=[[listener]])).start()
        yield SimpleNamespace(url=f"http://127.0.0.1:{listener.getsockname()[1]}/")
        server.should_exit = server.force_exit = True
        thread.join(60)


@pytest.fixture
def phone(page):
    page.set_viewport_size({"width": 390, "height": 700})
    return page


def choose(page, label):
    page.locator("#names").get_by_role("button", name=label, exact=True).click()


def asks(page, text, rows):
    expect(page.locator("#question-text")).to_contain_text(text)
    expect(page.locator("#naming-board .row")).to_have_count(rows)
    settled(page)
    for part in [*page.locator("#naming-board .row").all(), page.locator("#names button").first]:
        expect(part).to_be_in_viewport(ratio=1)
    assert_fits(page)


def come_back(page):
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    settled(page)


def second_tab(page):
    (other := page.context.new_page()).goto(page.url)
    expect(other.locator("#shares figure").first).to_be_visible()
    return other


def test_the_queue_asks_one_thing_at_a_time_in_every_tab_and_after_a_reload(phone):
    start_group(phone, "g")
    paste_text(phone, f"Ann: {post(599)}\nBob: {post(599, OTHER)}\nAnn: {post(600)}")
    paste_text(phone, f"{post(600)}\n\n{post(600, THIRD)}")
    asks(phone, "Whose", 3)
    phone.reload()
    asks(phone, "Whose", 3)
    other = second_tab(phone)
    choose(phone, "Bob")
    expect(phone.locator("#notes")).to_contain_text("Named a grid")
    asks(phone, "Did somebody else tie?", 2)
    other.click("#names >> text=Someone else…")
    answer_dialog(other, "Save", typed="Zoe")
    expect(other.locator("#dialog-error")).to_contain_text("changed meanwhile")
    answer_dialog(other, "Cancel")
    expect(other.locator("#question-text")).to_contain_text("tie")
    choose(phone, "No, it is the same game")
    expect(phone.locator("#naming")).to_be_hidden()
    come_back(other)
    expect(other.locator("#naming")).to_be_hidden()
    assert rw.find_group("g").players == {"Ann": 2, "Bob": 2}


def test_two_merges_and_two_replacements_are_each_asked(phone):
    start_group(phone, "g")
    paste_text(phone, f"Mum: {post(600)}\nDad: {post(600, OTHER)}")
    paste_text(phone, f"Susan: {post(600)}\nPeter: {post(600, OTHER)}")
    for name in ("Susan", "Peter"):
        asks(phone, name, 0)
        choose(phone, "They are one")
    paste_text(phone, f"Mum: {post(600, THIRD)}\nDad: {post(600, FOURTH)}")
    asks(phone, "'Mum' has another grid", 5)
    choose(phone, "Replace it")
    asks(phone, "'Dad' has another grid", 6)
    choose(phone, "Keep the first")
    expect(phone.locator("#naming")).to_be_hidden()
    assert rw.find_group("g").shares_of(600) == [
        share(600, THIRD, player="Mum"),
        share(600, OTHER, player="Dad"),
    ]


def test_a_page_that_is_open_overnight_knows_the_new_day(phone, time_machine):
    evening = datetime.combine(NYT.date_of(today := NYT.today()), time(23, 58)).astimezone()
    time_machine.move_to(evening)
    phone.clock.install(time=evening)
    phone.reload()
    start_group(phone, "g")
    paste_text(phone, f"Ann: {post(today)}")
    expect(phone.locator("#title")).to_contain_text("1 grid")
    settled(phone)
    expect(phone.locator("#confirm")).to_be_hidden()
    time_machine.shift(timedelta(minutes=5))
    phone.clock.fast_forward("05:00")
    word = rw.history("g", reveal=True).days[0]["word"]
    expect(phone.locator("#confirm-text")).to_have_text(f"Was yesterday's word {word.upper()}?")
    give_files(phone, {"board.png": board_png(OTHER.split())})
    asks(phone, f"Are they of today, day {today + 1:,}?", 3)
    phone.reload()
    choose(phone, "Today")
    expect(phone.locator("#title")).to_have_text(f"Wordle {today + 1:,} · 1 grid")
    phone.click("#confirm-yes")
    expect(phone.locator("#confirm")).to_be_hidden()
    assert rw.record_answer(today, None) == word


def test_a_correct_form_overwrites_nothing_and_closes_with_its_day(phone):
    start_group(phone, "g")
    paste_text(phone, f"Ann: {post(599)}\nAnn: {post(600)}")
    expect(phone.locator("#title")).to_contain_text("600")
    phone.select_option("#day", "599")
    expect(phone.locator("#title")).to_contain_text("599")
    expect(phone.locator("#notes li")).to_have_count(0)
    phone.click("#shares >> text=Correct")
    rw.find_group("g").correct_share(599, to_player="Bob")
    answer_dialog(phone, "Save", to_day="598")
    expect(phone.locator("#dialog-error")).to_contain_text("the share of 'Bob' on day 599")
    phone.evaluate("history.back()")
    expect(phone.locator("#dialog")).to_be_hidden()
    assert rw.find_group("g").shares_of(599) == [share(599, player="Bob")]


def test_two_grids_are_swapped_and_a_name_is_taken_off(phone):
    start_group(phone, "g")
    paste_text(phone, f"Ann: {post(600)}\nBob: {post(600, OTHER)}")
    phone.locator("#shares >> text=Correct").first.click()
    answer_dialog(phone, "Save", name="Bob")
    answer_dialog(phone, "Swap the two")
    expect(phone.locator("#shares figcaption")).to_have_text(["Bob", "Ann"])
    phone.locator("#shares >> text=Correct").first.click()
    answer_dialog(phone, "Save", name="")
    asks(phone, "Whose", 2)


def test_a_reply_says_first_what_became_of_the_input_and_keeps_no_junk(phone):
    paste_text(phone, f"{post(599)}\n{post(600)}\n{post(600, OTHER)}")
    first = phone.locator("#notes li").first
    paste_text(phone, "Wordle 600 4/6\n🟨⬛⬛⬛⬛")
    expect(first).to_have_text("Nothing was added. Left out: 1 cut off before the end.")
    phone.set_input_files(
        "#file", {"name": "big.txt", "mimeType": "text/plain", "buffer": b"talk\n" * 1_200_000}
    )
    expect(first).to_have_text("Nothing was added. We found no grid in big.txt.")
    give_files(phone, {"broken.zip": zipped("a.txt", post(600))[:40]})
    expect(first).to_contain_text("broken.zip")
    give_files(phone, {"one.png": board_png(THIRD.split())})
    phone.locator("#names").get_by_role("button", name="Day 600").click()
    expect(phone.locator("#title")).to_have_text("Wordle 600 · 3 grids")
    give_files(phone, {"two.png": board_png(FOURTH.split())})
    expect(phone.locator("#question-text")).to_contain_text("name no day")
    paste_text(phone, post(599, OTHER))
    expect(phone.locator("#notes li")).to_have_text(["Added 1 grid of day 599.Undo"])
    phone.reload()
    expect(phone.locator("#title")).to_have_text("Wordle 600 · 3 grids")


def test_a_file_too_large_to_keep_costs_no_paste(phone):
    paste_text(phone, post(600))
    large = f"{post(600, OTHER)}\n".encode() + b"talk\n" * 1_200_000
    phone.set_input_files("#file", {"name": "big.txt", "mimeType": "text/plain", "buffer": large})
    expect(phone.locator("#notes")).to_contain_text("big.txt is too large to outlast a reload")
    phone.reload()
    expect(phone.locator("#title")).to_have_text("Wordle 600 · 1 grid")


def test_the_answer_to_why_not_is_in_sight(phone):
    paste_text(phone, messages(LAST))
    phone.click("#reveal")
    phone.fill("#rival-word", "fuzzy")
    phone.press("#rival-word", "Enter")
    told = phone.locator("#reasons-why > p").first
    expect(told).to_contain_text("FUZZY")
    box = told.bounding_box()
    assert box["y"] + box["height"] <= phone.locator("#dock").bounding_box()["y"] + 1


def test_another_family_is_kept_apart_and_a_merge_presets_nobody(phone):
    rw.guess([share(600, OTHER, player="Mum"), share(600, THIRD, player="Zoe")], group="g")
    backup = rw.find_group("g").export()
    rw.find_group("g").delete()
    start_group(phone, "g")
    paste_text(phone, f"Mum: {post(600)}\nDad: {post(600, FOURTH)}\nGran: {post(599)}")
    paste_text(phone, backup)
    answer_dialog(phone, "Keep them apart")
    expect(phone.locator("#group")).to_have_text("g 2")
    assert list(rw.find_group("g").players) == ["Dad", "Gran", "Mum"]
    phone.click("#choose")
    phone.locator("#groups button").first.click()
    go_to(phone, "Group")
    press(phone, "#members", "Dad", "Merge")
    expect(phone.locator("#dialog option")).to_have_text(
        ["Choose…", "Gran", "Mum (seems to be somebody else)"]
    )
    expect(phone.locator("#dialog select")).to_have_value("")


def test_coming_back_keeps_pictures_and_a_head_to_head(phone):
    start_group(phone, "g")
    paste_text(phone, messages(LAST - 3))
    go_to(phone, "League")
    phone.click("#period-recap >> text=Make a picture")
    picture = phone.locator("#period-recap img")
    picture.evaluate("image => { image.dataset.kept = 'yes'; }")
    come_back(phone)
    rw.record_answer(5, "cigar")  # a change that the recap does not show
    come_back(phone)
    expect(phone.locator("#period-recap button").first).to_be_enabled()
    expect(picture).to_have_attribute("data-kept", "yes")
    phone.locator("#standing-lines button", has_text="p1").click()
    phone.select_option("#rival", "p2")
    expect(phone.locator("#duel")).to_contain_text("they drew")
    before = phone.text_content("#duel")
    rw.find_group("g").remove_share(LAST, "p2")
    come_back(phone)
    expect(phone.locator("#duel")).not_to_have_text(before)
    expect(phone.locator("#duel")).to_contain_text("they drew")
    expect(phone.locator("#rival")).to_have_value("p2")


def test_leaving_out_a_grid_without_a_day_keeps_what_came_with_it(phone):
    start_group(phone, "rest")
    give_files(phone, {"chat.txt": f"Ann: {post(600)}".encode(), "one.png": board_png(THIRD.split())})
    phone.locator("#names").get_by_role("button", name="Add only the others").click()
    expect(phone.locator("#title")).to_have_text("Wordle 600 · 1 grid")


def test_the_grid_that_was_just_pasted_is_asked_about_first(phone):
    start_group(phone, "latest")
    paste_text(phone, post(600))
    expect(phone.locator("#naming-board .row")).to_have_count(2)
    paste_text(phone, post(600, THIRD))
    expect(phone.locator("#naming-board .row")).to_have_count(3)


def test_the_table_comes_first_and_a_past_month_opens_with_its_scoring(phone):
    go_to(phone, "League")
    stall(phone, "morning")
    phone.set_input_files(
        "#file", {"name": "chat.txt", "mimeType": "text/plain", "buffer": messages().encode()}
    )
    expect(phone.locator("#standing-lines tr")).to_have_count(3)
    expect(phone.locator("#no-league")).to_be_hidden()
    resume(phone)
    phone.click("#champions summary")
    phone.click("#champion-lines >> text=December 2023")
    expect(phone.locator("#standings-title")).to_have_text("Wordle, 6 Dec to 31 Dec 2023")
    phone.click("#standings summary")
    phone.select_option("#scoring", "par")
    phone.reload()
    expect(phone.locator("#lead")).to_have_text("Golf")
    expect(phone.locator("#period")).to_have_value("2023-12")
    expect(phone.locator("#period-recap .preview")).to_contain_text("Our month of Wordle golf")
    assert_fits(phone)
