"""The bot on Telegram, through the real client."""

import asyncio
import logging
from datetime import datetime, time

import grouping
import pytest
from discord_server import until
from drawing import board_png
from helpers import post, share, simulated
from telegram_server import BOT, CHAT, chat, refusal, telegram_server, user

import reverse_wordle
from harvest.days import NYT
from harvest.errors import InputError
from reverse_wordle.bot import posts
from reverse_wordle.bot.channel import Channel
from reverse_wordle.bot.telegram import client

DAY, LONG = NYT.today(), "bbbbb gybbb ggggg"


def with_telegram(test):
    def run(monkeypatch, caplog):
        async def scenario():
            async with telegram_server() as telegram:
                await test(telegram, monkeypatch)
                assert "secret" not in f"{telegram.lines} {telegram.sent} {caplog.text}"

        caplog.set_level(logging.DEBUG)
        monkeypatch.setattr(client, "_PAUSE_SECONDS", 0.01)
        asyncio.run(scenario())

    return run


def stored(number=CHAT):
    return grouping.stored(f"telegram-{number}")


@with_telegram
async def test_spoilers_go_only_to_whoever_asked(telegram, _):
    telegram.reads_all = False
    async with telegram.running_bot():
        assert "Only an admin" in (await telegram.ask("/follow", by=2))["text"]
        assert "Europe/London" in (await telegram.ask("/follow recaps Mars/Base"))["text"]
        assert "privacy mode" in (await telegram.ask("/follow@our_bot"))["text"]
        for number, text in enumerate(simulated("cabin", 12, DAY), 10):
            telegram.say(user(number, f"<b>@p{number}"), text.replace("[simulated]", ""))
        telegram.say(user(10), "/word@another_bot")
        assert "press Start" in (await telegram.ask("/word", by=10))["text"]
        assert "own name" in (await telegram.ask("/word", sender_chat=chat(CHAT)))["text"]
        table = await telegram.ask("/standings week", is_topic_message=True, message_thread_id=5)
        assert "&lt;b&gt;@\u200bp10" in table["text"] and table["message_thread_id"] == "5"
        await until(lambda: "edited" in table)
        assert ", luck " in table["edited"] and ", luck " not in table["text"]
        assert "message_thread_id" not in await telegram.ask("/recap", message_thread_id=9)
        assert "Yes" in (await telegram.ask("/check cabin", by=10, where=10))["text"]
        assert "2/6" in (await telegram.ask("/review crane cabin", by=10, where=10))["text"]
        private = await telegram.ask("/word", by=10)
        assert private["chat_id"] == 10 and "CABIN" in private["text"]
        telegram.left.add(10)
        for outsider in (10, 99):
            assert "Share a game" in (await telegram.ask("/word", by=outsider, where=outsider))["text"]
    assert not any("cabin" in each["text"].lower() for each in telegram.sent if each["chat_id"] == CHAT)


@with_telegram
async def test_only_an_admin_unfollows_and_games_stay_unless_erased(telegram, _):
    async with telegram.running_bot():
        await telegram.ask("/follow")
        telegram.say(user(2), post(DAY))
        assert "Only an admin" in (await telegram.ask("/unfollow erase", by=2))["text"]
        assert (await telegram.ask("/unfollow"))["text"] == "I no longer follow this chat."
        telegram.say(user(3), post(DAY))
        await telegram.confirmed()
        assert stored() == [share(DAY, player="p2")]
        assert "erased" in (await telegram.ask("/unfollow Erase"))["text"]
    assert reverse_wordle.list_groups() == []


@with_telegram
async def test_edits_forwards_screenshots_the_move_and_removal(telegram, _):
    telegram.files["board"] = board_png(("bybbg", "bbgyb", "ggggg"))
    photo = [{"file_id": "board", "file_unique_id": "b", "width": 1, "height": 1}]
    async with telegram.running_bot():
        await telegram.ask("/follow screenshots", by=1087968824, sender_chat=chat(CHAT))
        first = telegram.say(user(2), post(DAY))
        telegram.event("edited_message", first | {"text": post(DAY, LONG), "edit_date": 1})
        telegram.say(
            user(3), post(DAY - 1), forward_origin={"type": "user", "date": 1, "sender_user": user(4)}
        )
        telegram.say(user(1087968824), post(DAY - 2), sender_chat=chat(CHAT))
        telegram.say(user(5), None, photo=photo)
        telegram.say(user(1), None, migrate_to_chat_id=-1001)
        telegram.say(user(1), None, -1001, migrate_from_chat_id=CHAT)
        telegram.say(user(6), post(DAY), -1001, message_id=first["message_id"])
        await telegram.confirmed()
        assert stored(-1001) == [
            *(share(DAY - 2), share(DAY - 1), share(DAY, LONG, player="p2")),
            *(share(DAY, "bybbg bbgyb ggggg", player="p5"), share(DAY, player="p6")),
        ]
        before, after = ({"status": status, "user": user(BOT)} for status in ("member", "left"))
        change = {"chat": chat(-1001), "from": user(1), "date": 1, "old_chat_member": before}
        telegram.event("my_chat_member", change | {"new_chat_member": after})
        await telegram.confirmed()
    assert "30 days" in telegram.lines[-1] and len(stored(-1001)) == 5


@with_telegram
async def test_an_update_is_confirmed_only_once_it_is_stored(telegram, monkeypatch):
    def held(*_):
        raise InputError("The archive is held.")

    async with telegram.running_bot():
        await telegram.ask("/follow")
        with monkeypatch.context() as patch:
            patch.setattr(Channel, "update", held)
            telegram.say(user(2), post(DAY))
            await until(lambda: "held" in telegram.lines[-1])
            await asyncio.sleep(0.1)
            assert len(telegram.updates) == 1
        await telegram.confirmed()
    assert stored() == [share(DAY, player="p2")]
    with pytest.raises(InputError, match="BotFather"):
        await telegram.bot("7:wrong-secret").serve()


@with_telegram
async def test_the_recap_and_the_week_go_out_once(telegram, monkeypatch):
    monday, clock = DAY - 7 - NYT.date_of(DAY).weekday(), [0, 8]
    monkeypatch.setattr(
        posts, "now_in", lambda _: datetime.combine(NYT.date_of(monday + clock[0]), time(clock[1]))
    )
    messages = [(number, f"p{number}", post(monday - ago)) for ago in (1, 2, 3) for number in (2, 3)]
    grouping.add(grouping.telegram_export(*messages), f"telegram-{CHAT}")
    async with telegram.running_bot():
        await telegram.ask("/follow recaps europe/london", is_topic_message=True, message_thread_id=5)
        telegram.say(user(2), post(monday))
        await telegram.confirmed()
        assert not list(posts.due_posts(Channel("telegram", CHAT), str, str, has_news=True))
        telegram.faults = [refusal(400), refusal(400), refusal(429, retry_after=1), refusal(504)]
        telegram.say(user(3), post(monday, LONG))
        await until(lambda: len(telegram.sent) == 2)
    clock[1] = 9
    async with telegram.running_bot():
        await until(lambda: len(telegram.sent) == 3)
        await telegram.ask("/follow 20")
        clock[:] = 1, 19
        for number in (2, 3):
            telegram.say(user(number), post(monday + 1))
        await telegram.confirmed()
        assert not list(posts.due_posts(Channel("telegram", CHAT), str, str, has_news=True))
        clock[1] = 20
        await until(lambda: len(telegram.sent) == 5)
    _, day, week, _, next_day = telegram.sent
    assert (
        "Winner: p2, in 2" in day["text"]
        and "The word" not in day["text"]
        and day["message_thread_id"] == "5"
    )
    assert week["text"].startswith("Our week") and week["photo"].startswith(b"\x89PNG")
    assert next_day["text"].startswith(f"Wordle {monday + 1:,}")


@with_telegram
async def test_a_closed_topic_gives_way_to_general_and_names_stay_text(telegram, _):
    async with telegram.running_bot():
        await telegram.ask("/follow recaps 0", is_topic_message=True, message_thread_id=5)
        telegram.closed_topics.add("5")
        first = telegram.say(user(2, "/forget_me a.test #tag"), post(DAY))
        await until(lambda: any("closed or gone" in each["text"] for each in telegram.sent))
        telegram.say(user(2), post(DAY, LONG))  # which does not count
        for question in ("/standings", "/recap x /forget_me"):
            assert "/\u200bforget_me" in (await telegram.ask(question))["text"]
    posted = [each for each in telegram.sent[1:] if "message_thread_id" not in each]
    assert any("/\u200bforget_me a.\u200btest #\u200btag, in 2" in each["text"] for each in posted)
    assert not any("/forget_me" in each["text"] for each in posted)
    assert Channel("telegram", CHAT).state().topic is None and telegram.reactions == [first["message_id"]]


@with_telegram
async def test_a_reaction_that_comes_as_an_edit_changes_nothing(telegram, _):
    telegram.files["board"] = board_png(("bybbg", "ggggg"))
    photo = [{"file_id": "board", "file_unique_id": "b", "width": 1, "height": 1}]
    async with telegram.running_bot():
        await telegram.ask("/follow screenshots")
        command, message = telegram.say(user(2), "/remember_me"), telegram.say(user(2), None, photo=photo)
        for each in (command, message):
            telegram.event("edited_message", each)
        await telegram.confirmed()
        await until(lambda: len(telegram.sent) == 2)
        assert telegram.fetched == ["board"]
    telegram.refusing["getFile"] = 400
    async with telegram.running_bot():
        telegram.event("edited_message", message | {"edit_date": 1})
        await telegram.confirmed()
    assert stored() == [share(DAY, player="p2")] and len(telegram.sent) == 2 and not telegram.reactions


@with_telegram
async def test_refusals_are_answered_and_a_403_means_that_we_were_removed(telegram, _):
    async with telegram.running_bot():
        await telegram.ask("/follow")
        telegram.say(user(2), post(DAY))
        for status, reply in [(400, "Make me an admin"), (500, "not be reached"), (403, "no longer in")]:
            telegram.refusing["getChatMember"] = status
            assert reply in (await telegram.ask("/word", by=2, where=2))["text"]
        assert "30 days" in telegram.lines[-1]
        telegram.say(user(3), post(DAY))
        await telegram.confirmed()
        assert "is back" in telegram.lines[-1] and len(stored()) == 2
        telegram.refusing = {"sendMessage": 403, "sendPhoto": 403}
        telegram.say(user(1), "/follow 0")
        await until(lambda: Channel("telegram", CHAT).state(even_if_off=True).removed_on)


@with_telegram
async def test_an_update_that_cannot_be_parsed_is_left_out_alone(telegram, _):
    telegram.say(user(1), "/follow")
    telegram.say(user(2), post(DAY))
    telegram.event("message", {"text": "without a chat or a date"})
    telegram.say(user(3), post(DAY), photo=[{"width": 1}])
    telegram.say(user(4), post(DAY))
    async with telegram.running_bot():
        await telegram.confirmed()
    assert [each.player for each in stored()] == ["p2", "p4"]
    assert sum("Left out an update" in line for line in telegram.lines) == 2
