"""A group's morning on the page, in real browsers."""

import re

import pytest
from browsing import give_files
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
    expect(page.locator("#notes")).to_have_text("The group has no grids of today yet.")
    page.fill("#text", messages(LAST, LAST))
    expect(page.locator("#title")).to_have_text(f"Wordle {LAST} · 3 grids")
    expect(page.locator("#player-lines td:first-child")).to_have_text(list(OPENERS))
    page.fill("#answer-word", answers[LAST - 1])
    page.click("text=Save")
    expect(page.locator("#totals")).to_contain_text("Right on 1 of 1 day")
    page.click("#copy-card")
    expect(page.locator("#card-text")).to_have_value(
        re.compile(f"Day {LAST}, from 3 grids.*🔒 \\w{{32}}", re.S)
    )
    assert not any(word in page.content() for word in [answers[LAST], *OPENERS.values()])
    page.click("#reveal")
    expect(page.locator("#answer")).to_have_text(answers[LAST])
    expect(page.locator("#player-lines td:nth-child(2)")).to_have_text(list(OPENERS.values()))


def test_only_what_is_meant_for_a_group_goes_in(page, site):
    page.fill("#text", f"a: {post(600)}")
    start(page, site, "careful")
    expect(page.locator("#store-note")).to_have_text("Add these grids to the group?")
    page.click("#sample")
    expect(page.locator("#detail")).to_contain_text("simulated")
    page.click("#clear")
    page.click("#clear")
    give_files(page, {"image.png": board_png(("bbbbb", "bybbg", "ggggg"))}, "paste")
    expect(page.locator("#store-note")).to_have_text("These grids name no day.")
    page.click("#store button")
    expect(page.locator("#notes")).to_contain_text("Added 1 share")
    expect(page.locator("#day option")).to_have_text(
        [re.compile("Automatic"), re.compile(f"{NYT.today():,}")]
    )
