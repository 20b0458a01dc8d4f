"""Reviewing a screenshot on the page, in real browsers."""

from browsing import assert_fits, give_files, go_to
from drawing import encoded, lettered, with_toast
from playwright.sync_api import expect


def test_a_dropped_board_is_reviewed_and_a_covered_word_is_asked_for(page):
    board = lettered(["great", "moist", "daddy"], ["bbbyb", "bbbbb", "ggggg"])
    page.set_viewport_size({"width": 390, "height": 844})
    go_to(page, "Review")
    give_files(page, {"board.png": encoded(board)})
    expect(page.locator("#review-turns li")).to_have_count(3)

    covered = {"name": "won.png", "mimeType": "image/png", "buffer": encoded(with_toast(board))}
    page.set_input_files("#review-file", covered)
    expect(page.locator("#review-note")).to_contain_text("the word in row 1")
    expect(page.locator("#review-words")).to_be_focused()
    assert_fits(page)
    page.fill("#review-words", "great")
    page.press("#review-words", "Enter")
    expect(page.locator("#review-summary")).to_be_visible()
    expect(page.locator("#review-summary")).to_contain_text("3/6")

    give_files(page, {"cat.png": encoded(board.crop((0, 0, 50, 50)))}, "paste")
    expect(page.locator("#review-note")).to_contain_text("cat.png shows no board")
    expect(page.locator("#review-remove")).to_be_hidden()
