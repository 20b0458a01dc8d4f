"""The page's Assistant, in real browsers."""

import pytest
from browsing import choose_game, paste, paste_text, stall
from helpers import simulated
from playwright.sync_api import expect

from harvest.days import NYT
from harvest.games import game_named
from reverse_wordle.engine.game.words import load_words


@pytest.fixture(autouse=True)
def _open(page):
    page.click("nav >> text=Assistant")


def type_word(page, word):
    page.fill("#word", word)
    page.press("#word", "Enter")


def marks(page):
    return page.locator("#turns .row").last.evaluate(
        "row => [...row.children].map((tile) => tile.classList[1])"
    )


def play(page, *turns):
    rows = page.locator("#turns .row")
    for word, row in (turn.split("=") for turn in turns):
        count = rows.count()
        type_word(page, word)
        expect(rows).to_have_count(count + 1)
        for tile, now, wanted in zip(rows.last.locator("button").all(), marks(page), row, strict=True):
            for _ in range(("byg".index(wanted) - "byg".index(now)) % 3):
                tile.click()


@pytest.mark.parametrize("change", ["paste", "day"])
def test_a_change_hides_the_word_again(page, change):
    page.click("nav >> text=Today")
    paste_text(page, "\n".join(simulated("cabin", 15) + simulated("shire", 14, 599)))
    expect(page.locator("#title")).to_contain_text("600")
    page.click("nav >> text=Assistant")
    page.check("#informed")
    expect(page.locator("#suggestion")).to_have_text("cabin")
    page.click("nav >> text=Today")
    if change == "day":
        page.select_option("#day", "599")
    else:
        page.click("#clear")
        paste(page, simulated("shire", 14, 599))
    expect(page.locator("#title")).to_contain_text("599")
    page.click("nav >> text=Assistant")
    expect(page.locator("#left")).to_have_text("14,855 words left")
    expect(page.locator("#informed")).not_to_be_checked()
    assert page.text_content("#suggestion") not in ("cabin", "shire")


def test_wrong_rows_are_marked(page):
    play(page, "tarse=bbbbb", "colin=bbbby", "among=bbbbb")
    expect(page.locator("#left")).to_have_text("No word fits these colours")
    page.click("#take-back")
    play(page, "among=ybygy")
    expect(page.locator("#turns .suspect")).to_have_text(["tarse", "colin"])
    expect(page.locator("#left")).to_have_text("No word fits these colours")
    assert "=" not in page.inner_text("body")
    page.get_by_label("tarse, letter 2").click()
    page.get_by_label("colin, letter 2").click()
    expect(page.locator("#suggestion")).to_have_text("guano")
    expect(page.locator(".suspect")).to_have_count(0)


def test_a_suggestion_is_played_once_and_never_an_outdated_one(page):
    expect(page.locator("#use")).to_be_enabled()
    expect(page.locator("#basis")).to_contain_text(f"Playing Wordle {NYT.today():,}")
    suggested = page.text_content("#suggestion")
    # Both taps are made at once, and the second arrives only when the next suggestion is there.
    page.evaluate("() => { window.taps = [new MouseEvent('click'), new MouseEvent('click')]; }")
    page.evaluate("use.dispatchEvent(taps[0])")
    expect(page.locator("#turns .row")).to_have_text([suggested])
    expect(page.locator("#use")).to_be_enabled()
    asked = page.evaluate(
        """() => {
            const [real, urls] = [fetch, []];
            window.fetch = (url) => urls.push(url);
            use.dispatchEvent(taps[1]);
            use.dispatchEvent(new MouseEvent("click", { detail: 2 }));
            window.fetch = real;
            return urls;
        }"""
    )
    assert asked == []
    stall(page, "assist")
    page.locator("#turns button").first.click()
    assert page.is_disabled("#use")


def test_words_are_checked_greens_filled_in_and_a_reload_loses_nothing(page):
    page.check("#hard")
    play(page, "crane=bybbg")
    page.reload()
    expect(page.locator("#hard")).to_be_checked()
    for word, fault in [
        ("XXXXX", "not in the word list"),
        ("12345", "five letters"),
        ("moist", "letter 5 must be E"),
        ("those", "must contain R"),
    ]:
        type_word(page, word)
        expect(page.locator("#word-note")).to_contain_text(fault)
    type_word(page, "shire")
    expect(page.locator("#turns .row")).to_have_text(["crane", "shire"])
    assert marks(page) == list("bbbbg")


def test_the_game_ends_and_a_phone_keeps_the_suggestion_in_sight(page):
    page.set_viewport_size({"width": 390, "height": 664})
    play(page, *(f"{letter}ills=bgggg" for letter in "bfghk"))
    expect(page.locator("#suggestion")).to_be_in_viewport(ratio=1)
    play(page, "mills=bgggg")
    expect(page.locator("#left")).to_have_text("Out of turns")  # though the row needed no tap
    page.get_by_label("mills, letter 1").click()
    page.get_by_label("mills, letter 1").click()
    expect(page.locator("#left")).to_have_text("Solved in 6")
    assert page.is_disabled("#word") and page.is_disabled("#use")
    page.get_by_label("mills, letter 1").click()
    expect(page.locator("#left")).to_have_text("Out of turns")
    assert page.is_disabled("#word") and page.is_disabled("#use")


def test_a_contradiction_shows_though_the_new_row_needs_no_taps(page):
    play(page, "tarse=ybbbb", "count=bbbbb")  # against WHIFF, the T is grey
    expect(page.locator("#left")).to_have_text("No word fits these colours")
    expect(page.locator("#turns .suspect").first).to_have_text("tarse")


def test_a_win_with_a_word_that_our_list_lacks(page):
    choose_game(page, "es")
    assert "zuzoq" not in load_words(game=game_named("es")).index
    play(page, "zuzoq=ggggg")
    expect(page.locator("#left")).to_have_text("Solved in 1")


def test_slips_of_the_fingers(page):
    page.set_viewport_size({"width": 320, "height": 640})
    expect(page.locator("#informed-note")).to_be_visible()
    type_word(page, "crane")
    expect(page.locator("#turns .row")).to_be_focused()
    page.keyboard.press("Enter")
    assert marks(page) == list("bbbbb")
    expect(page.locator("#use")).to_be_enabled()
    tile, use = page.locator("#suggestion .tile").last.bounding_box(), page.locator("#use").bounding_box()
    assert tile["x"] + tile["width"] <= use["x"]
    page.click("#restart")
    expect(page.locator("#turns .row")).to_have_count(0)
    page.click("#take-back")
    expect(page.locator("#turns .row")).to_have_text(["crane"])
