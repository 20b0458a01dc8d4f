"""The one reply that the page shows a day from."""

import base64
import json

import pytest
from chats import FIRST, LAST, messages, simulated_chat
from drawing import board_png
from helpers import post

import reverse_wordle
from harvest.share import render
from reverse_wordle.web import routes, routing  # noqa: F401 (it adds the routes)


def ask(route="morning", status=200, **body):
    routing.closed_because.set(None)
    reply = routing.reply_to(f"/api/{route}", json.dumps(body))
    assert reply.status == status, reply.text
    return json.loads(reply.text)


def test_each_board_has_its_own_words_beside_a_picture():
    picture = base64.b64encode(board_png(("bbbbb", "bbbbb", "bbbbb", "bbbbb", "ybbbb", "ggggg"))).decode()
    reply = ask(messages=[messages(LAST)], files=[{"file": picture}], of_day="", reveal=True)
    word = reply["verdict"]["candidates"][0]["word"]
    assert len(reply["shares"]) == 4
    for share in reply["shares"]:
        typed = [row[0]["word"] for row in share["words"]]
        assert [turn.row for turn in reverse_wordle.review(typed, answer=word).turns] == share["rows"]


@pytest.mark.slow
def test_the_likeliest_player_comes_first_more_often_than_by_chance():
    reverse_wordle.guess(messages(FIRST, LAST - 8), group="family")
    right = 0
    for day in range(LAST - 7, LAST + 1):
        shares = [each for each in simulated_chat()[0] if each.day == day]
        reply = ask(group="family", messages=[render(each) for each in shares])
        for share, board in zip(shares, reply["shares"], strict=False):
            assert sorted(board["likely_players"]) == ["p1", "p2", "p3"]
            right += board["likely_players"][0] == share.player
            ask("group/correct", group="family", day=day, id=board["id"], to_player=share.player)
    assert right >= 14  # of 24, where chance gives 8


def test_it_never_starts_a_group():
    assert ask(status=400, group="gone", text=post(600))["topic"] == "no group"
    assert not reverse_wordle.list_groups()


@pytest.mark.parametrize("is_file", [False, True])
def test_a_backup_is_not_taken_for_posts(is_file):
    reverse_wordle.guess(post(600), group="family")
    text = reverse_wordle.find_group("family").export()
    given = (
        {"files": [{"file": base64.b64encode(text.encode("utf-8-sig")).decode()}]}
        if is_file
        else {"text": text}
    )
    assert ask(status=400, **given)["topic"] == "backup"


def test_a_card_is_kept_only_once_it_is_posted():
    reverse_wordle.guess(messages(LAST), group="family")
    card = ask(group="family")["card"]
    assert ask("group", group="family")["cards"] == []
    assert ask("group/seal", group="family", day=LAST, seal=card["seal"], key=card["key"])["is_kept"]
    assert ask(group="family")["card"] == card and ask("group", group="family")["cards"] == [LAST]
