import asyncio
import hashlib
import inspect
import re
import threading
from datetime import datetime, time

import grouping
import pytest
from chats import LAST, messages
from discord.utils import time_snowflake
from discord_server import GUILD, HERE, MANAGER, THERE, THREAD, TOKEN, discord_server, until, user
from drawing import avatar, board_png, discord_png, encoded
from helpers import post, refusal, share, simulated

import reverse_wordle
from harvest.days import NYT
from harvest.errors import InputError
from reverse_wordle.bot import posts
from reverse_wordle.bot.channel import Channel, Choices
from reverse_wordle.bot.discord.client import DiscordBot, serve
from reverse_wordle.bot.discord.follower import WORDLE_APP
from reverse_wordle.bot.replies import QUESTIONS, Replies, Secrecy
from reverse_wordle.system.paths import archive_file

DAY, APP = NYT.today(), user(WORDLE_APP, "Wordle", bot=True)
SHORT, LONG = ("bybbg", "ggggg"), ("bbbbb", "gybbb", "ggggg")


def with_discord(test):
    def run(monkeypatch):
        async def scenario():
            async with discord_server(monkeypatch) as discord:
                await test(discord, *[monkeypatch][: len(inspect.signature(test).parameters) - 1])

        asyncio.run(scenario())

    return run


def stored(channel=HERE):
    return grouping.stored(f"discord-{channel}")


async def holds(*shares):
    await until(lambda: stored() == list(shares))


async def caught_up(bot):
    await bot.on_round()
    while not await bot.followers[HERE].settled():
        await asyncio.sleep(0.01)


async def morning(discord):
    for number, text in enumerate(simulated("cabin", 25, DAY), 1):
        await discord.say(HERE, user(number), text.replace("[simulated]", ""))


@with_discord
async def test_a_morning(discord, monkeypatch):
    for _ in range(120):
        await discord.say(HERE, user(1), "more than a page of talk")
    await discord.say(HERE, user(99, "**<@1>** @everyone"), post(DAY - 1))
    await discord.say(THERE, user(98, "Elsewhere"), post(DAY))
    async with discord.running_bot() as bot:
        assert "permissions=274878008384" in discord.lines[0]
        assert "/follow" in await discord.ask("word")
        assert "Manage Channel" in await discord.ask("follow")
        await discord.ask("follow", permissions=MANAGER)
        await discord.ask("follow", THERE, permissions=MANAGER)
        await holds(share(DAY - 1, player="**<@1>** @everyone"))
        await morning(discord)
        await until(lambda: len(stored()) == 26)
        assert not discord.posts
        await discord.ask("follow", permissions=MANAGER, cards=True)
        await until(lambda: discord.posts)
        for spoils_nothing in [
            await discord.ask("sure"),
            await discord.ask("hint", number=2),
            discord.posts[0]["content"],
        ]:
            assert "cabin" not in spoils_nothing.lower()
        assert "Yes" in await discord.ask("check", word="Cabin")
        assert "not in the word list" in await discord.ask("check", word="zzzzz")
        assert "CABIN" in await discord.ask("word") and "p1: Wordle" in await discord.ask("replay")
        players = await discord.ask("players")
        assert "\\*\\*<\u200b@\u200b1>" in players and "Elsewhere" not in players
        assert "from 1 grid" in await discord.ask("sure", THERE)
    monkeypatch.setattr("harvest.days.Calendar.is_over", lambda *_: True)
    for _ in range(2):
        async with discord.running_bot() as bot:
            await bot.on_round()
    card, opening = (each["content"] for each in discord.posts)
    word, proof = re.findall(r"\|\|(.*?)\|\|", opening)
    assert word == "CABIN" and hashlib.sha256(proof.encode()).hexdigest()[:32] in card
    assert len(stored()) == 26 and all(each["allowed_mentions"] == {"parse": []} for each in discord.posts)


@pytest.mark.slow
@with_discord
async def test_edits_and_deletions_seen_or_missed(discord):
    ann, ben = share(DAY, player="p1"), share(DAY, " ".join(LONG), player="p2")
    async with discord.running_bot():
        await discord.ask("follow", permissions=MANAGER)
        first, again = [await discord.say(HERE, user(1), post(DAY)) for _ in range(2)]
        second = await discord.say(HERE, user(2), "soon")
        await discord.delete(first)
        await discord.edit(second, content=post(DAY, " ".join(LONG)))
        await holds(ann, ben)
        await discord.delete(again)
        await holds(ben)
        await discord.lose_the_session()
        await discord.say(HERE, user(1, "renamed"), post(DAY))
        await holds(ben, ann)
    await discord.delete(second)
    async with discord.running_bot():
        await holds(ann)
        await discord.ask("unfollow", permissions=MANAGER, erase=True)
    assert not reverse_wordle.list_groups()


@with_discord
async def test_summaries_are_dated_by_their_streak_and_name_members_in_plain_text(discord):
    wren = user(1, "wren_of_oz")

    async def summary(streak, sent, hour, mention):
        when = datetime.combine(NYT.date_of(DAY - sent), time(hour)).astimezone()
        text = f"Your group is on a {streak} day streak! Here are yesterday's results:\n{streak}/6: {mention}"
        await discord.say(HERE, APP, text, id=str(time_snowflake(when)), mentions=[wren] * (streak == 2))

    def scores():
        games = reverse_wordle.find_group(f"discord-{HERE}").games
        return [(DAY - day, each.share.player, each.score) for day in games for each in games[day]]

    async with discord.running_bot():
        await discord.ask("follow", permissions=MANAGER)
        await summary(2, 3, 7, "<@1>")
        await summary(3, 2, 7, "@wren\\_of\\_oz")
        await summary(4, 2, 23, "@wren\\_of\\_oz")
        await until(lambda: scores() == [(4, "wren_of_oz", 2), (3, "wren_of_oz", 3), (2, "wren_of_oz", 4)])
    async with discord.running_bot() as bot:
        await caught_up(bot)
        assert [day for day, _, _ in scores()] == [4, 3, 2]


@with_discord
async def test_the_apps_pictures_and_components_and_erasure(discord):
    ann = user(1, "Annabel", avatar="a")
    discord.files["avatars/1/a.png"] = encoded(avatar(1))
    async with discord.running_bot():
        await discord.ask("follow", permissions=MANAGER)
        progress = await discord.say(
            HERE, APP, "", attachments=discord.attached(discord_png(DAY - 1, [(1, SHORT[:1])]))
        )
        await discord.edit(progress, attachments=discord.attached(discord_png(DAY - 1, [(1, SHORT)])))
        await until(stored)
        assert stored()[0].player.startswith("avatar ")
        summary = discord.attached(discord_png(DAY - 1, [(1, SHORT), (2, LONG)]))
        await discord.say(
            HERE, APP, "yesterday's results\n👑 2/6: <@1>\n3/6: @Ben", attachments=summary, mentions=[ann]
        )
        components = [{"type": 17, "components": [{"type": 10, "content": post(DAY)}]}]
        sharing = {"id": "1", "type": 2, "user": ann, "authorizing_integration_owners": {}}
        await discord.say(HERE, APP, "", components=components, interaction_metadata=sharing)
        await until(lambda: len(stored()) == 3)
        assert [each.player.split()[0] for each in stored()] == ["Annabel", "avatar", "Annabel"]
        assert "and 2 games" in await discord.ask("forget-me", by=ann)
    async with discord.running_bot() as bot:
        await caught_up(bot)
        assert [each.rows for each in stored()] == [LONG] and b"Annabel" not in archive_file().read_bytes()
        await asyncio.sleep(1)  # a message's time is kept to the second
        await discord.ask("remember-me", by=ann)
        await discord.say(HERE, ann, post(DAY))
        await until(lambda: len(stored()) == 2)
    async with discord.running_bot() as bot:
        await caught_up(bot)
        assert sorted(each.day for each in stored()) == [DAY - 1, DAY]


@with_discord
async def test_a_member_who_returns_gets_no_erased_game_back(discord):
    async with discord.running_bot():
        await discord.ask("follow", permissions=MANAGER)
        await discord.say(HERE, user(1), post(DAY - 1))
        await until(stored)
        await discord.ask("forget-me")
        await discord.ask("remember-me")
    await discord.say(HERE, user(1), post(DAY))
    async with discord.running_bot() as bot:
        await caught_up(bot)
        assert [each.day for each in stored()] == [DAY]


@with_discord
async def test_what_we_could_not_read_is_not_taken_for_deleted(discord):
    (file,) = picture = discord.attached(discord_png(DAY - 1, [(1, SHORT)]))
    async with discord.running_bot():
        await discord.ask("follow", permissions=MANAGER)
        await discord.say(HERE, APP, "", attachments=picture)
        await discord.say(THREAD, user(1), post(DAY))
        await discord.say(HERE, user(2), post(DAY))
        await until(lambda: len(stored()) == 3)
    discord.is_server_late, discord.files[file["filename"]] = True, b""
    await discord.say(THREAD, user(3), post(DAY))
    async with discord.running_bot() as bot:
        await bot.on_round()
        assert len(stored()) == 3
        await discord.describe_server()
        await until(lambda: len(stored()) == 4)
        await caught_up(bot)
        assert len(stored()) == 4 and not discord.reactions


@with_discord
async def test_with_recaps_a_share_that_counts_gets_a_reaction(discord):
    async with discord.running_bot() as bot:
        await discord.ask("follow", permissions=MANAGER, recaps=True)
        shares = [(1, post(DAY)), (1, post(DAY, "bbbbb ggggg")), (1, "talk"), (2, post(DAY, "ybbbb ggggg"))]
        first, *_, last = [await discord.say(HERE, user(who), text) for who, text in shares]
        await until(lambda: last["id"] in discord.reactions)
        await caught_up(bot)
    assert sorted(discord.reactions) == [first["id"], last["id"]]


@with_discord
async def test_a_refused_card_is_retried_and_one_that_may_have_arrived_is_not_repeated(discord):
    await morning(discord)
    discord.faults = [403, 504]
    async with discord.running_bot() as bot:
        await discord.ask("follow", permissions=MANAGER, cards=True)
        await until(lambda: "Send Messages" in discord.lines[-1])
        assert not discord.posts
        await bot.on_round()
        await bot.on_round()
    assert len(discord.posts) == 1


@with_discord
async def test_a_slow_verdict_holds_up_no_other_interaction(discord, monkeypatch):
    started, may_end = threading.Event(), threading.Event()

    def slow(**_):
        started.set()
        may_end.wait(60)
        raise InputError("Done.")

    monkeypatch.setattr(reverse_wordle, "guess", slow)
    await discord.say(HERE, user(1), post(DAY))
    async with discord.running_bot():
        await discord.ask("follow", permissions=MANAGER)
        asking = asyncio.create_task(discord.ask("word"))
        await until(started.is_set)
        assert "/follow" in await discord.ask("word", THERE) and not asking.done()
        may_end.set()
        assert await asking == "Done."


@with_discord
async def test_each_fault_of_setting_up_says_what_to_do(discord):
    with pytest.raises(InputError, match="Reset Token"):
        await serve(DiscordBot(15, print), "wrong")
    discord.closing_code = 4014
    with pytest.raises(InputError, match="Message Content Intent"):
        await serve(DiscordBot(15, print), TOKEN)
    discord.closing_code = None
    async with discord.running_bot():
        await discord.ask("follow", permissions=MANAGER)
    discord.granted = 1024
    async with discord.running_bot():
        assert "Read Message History" in await discord.ask("follow", permissions=MANAGER)
        await until(lambda: "Read Message History" in discord.lines[-1])


def test_the_command_asks_for_a_token(run):
    assert "[discord]" in refusal(run("bot"))


@with_discord
async def test_whose_picture_it_is(discord):
    ann, ben, cy = user(1), user(2), user(3)
    async with discord.running_bot():
        await discord.ask("follow", permissions=MANAGER)
        await discord.say(HERE, cy, "", attachments=discord.attached(board_png(LONG)))
        sharing = {"id": "1", "type": 2, "user": ann, "authorizing_integration_owners": {}}
        alone = discord.attached(discord_png(DAY - 2, [(1, SHORT)]))
        await discord.say(HERE, APP, "", attachments=alone, interaction_metadata=sharing)
        tied = discord.attached(discord_png(DAY - 1, [(3, SHORT), (2, ("ybbbg", "ggggg"))]))
        await discord.say(HERE, APP, "👑 2/6: <@3> <@2>", attachments=tied, mentions=[ben, cy])
        named = (
            share(DAY - 2, player="p1"),
            share(DAY - 1, player="p3"),
            share(DAY - 1, "ybbbg ggggg", player="p2"),
        )
        await holds(*named)
        await discord.ask("follow", permissions=MANAGER, screenshots=True)
        await discord.say(HERE, ben, "", attachments=discord.attached(board_png(LONG)))
        await holds(*named, share(DAY, " ".join(LONG), player="p2"))


@with_discord
async def test_a_failing_picture_holds_up_nothing_and_is_tried_again(discord):
    (file,) = broken = discord.attached(discord_png(DAY - 1, [(1, SHORT)]))
    picture = discord.files.pop(file["filename"])
    await discord.say(HERE, APP, "", attachments=broken)
    await discord.say(HERE, user(2), post(DAY))
    async with discord.running_bot() as bot:
        await discord.ask("follow", permissions=MANAGER)
        await holds(share(DAY, player="p2"))
        news = await discord.ask("recap")
        assert "not read everything" in news and "p2, in 2" in news
        discord.files[file["filename"]] = picture
        await bot.on_round()
        assert len(stored()) == 2 and "1. p2" in await discord.ask("standings", period="week")
        assert ["1. p2" in each for each in discord.shown] == [True, True]  # at once, and with luck
        assert "3/6, and lucky" in await discord.ask("review", words="crane moist shire")


@with_discord
async def test_threads_forwards_nicknames_and_removal(discord):
    discord.nicknames[1] = "Gran"
    await discord.say(THREAD, user(1), post(DAY - 2))
    async with discord.running_bot():
        assert "Public Bot" in discord.lines[1]
        await discord.ask("follow", permissions=MANAGER)
        await holds(share(DAY - 2, player="Gran"))
        forward = {"type": 0, "content": "", "embeds": [], "attachments": [], "edited_timestamp": None}
        forward |= {
            "timestamp": "2024-01-01T00:00:00+00:00",
            "components": [{"type": 10, "content": post(DAY - 1)}],
        }
        origin = {"type": 1, "channel_id": "5", "message_id": "6"}
        await discord.say(
            THREAD, user(2), "", message_snapshots=[{"message": forward}], message_reference=origin
        )
        await holds(share(DAY - 2, player="Gran"), share(DAY - 1))
        await discord.event("GUILD_DELETE", {"id": str(GUILD), "unavailable": True})
        assert "Gran" in await discord.ask("standings")
        await discord.event("GUILD_DELETE", {"id": str(GUILD)})
        await until(lambda: "30 days" in discord.lines[-1])
        assert len(stored()) == 2


@with_discord
async def test_a_recap_and_a_week_are_posted_once(discord, monkeypatch):
    monday = DAY - 7 - NYT.date_of(DAY).weekday()
    monkeypatch.setattr(posts, "now_in", lambda _: datetime.combine(NYT.date_of(monday), time(20)))
    for day in (monday - 1, monday):
        await discord.say(HERE, user(1, "@everyone"), post(day))
    for _ in range(2):
        async with discord.running_bot() as bot:
            await discord.ask("follow", permissions=MANAGER, hour=20, zone="Asia/Tokyo")
            await until(lambda: len(discord.posts) == 2)
            await bot.on_round()
    week, day = discord.posts
    assert week["attachments"] and "First in: @\u200beveryone" in day["content"]


def test_why_tells_the_story_or_of_one_word():
    (channel := Channel("discord", 5)).follow(Choices())
    reverse_wordle.guess(messages(LAST - 1), group=channel.group)
    replies = Replies(channel, str)
    assert replies.why()[0].startswith("Before any grid") and replies.why(str(LAST)) == replies.why()
    assert "against FUZZY" in replies.why("fuzzy")[0] and QUESTIONS["why"].secrecy == Secrecy.QUESTION


def test_the_week_the_month_and_the_year_are_due_when_they_end(monkeypatch):
    monkeypatch.setattr(posts, "now_in", lambda _: datetime(2024, 1, 1, 9))
    (channel := Channel("discord", 5)).follow(Choices(posts_recaps=True))
    reverse_wordle.standings("a: Wordle 920 3/6\nb: Wordle 920 4/6", group=channel.group)
    due = list(posts.due_posts(channel, str, str, has_news=False))
    assert [each.text.split(" of ")[0] for each in due[:4]] == ["Our week", "Our month", "Our year", "2"]
    assert all(each.picture and each.claim() for each in due)
    assert not list(posts.due_posts(channel, str, str, has_news=False))


def test_a_bot_that_was_down_on_new_years_day_posts_the_year_once(monkeypatch):
    monkeypatch.setattr(posts, "now_in", lambda _: datetime(2024, 1, 12, 9))
    (channel := Channel("discord", 5)).follow(Choices(posts_recaps=True))
    reverse_wordle.standings("a: Wordle 920 3/6\nb: Wordle 920 4/6", group=channel.group)
    due = list(posts.due_posts(channel, str, str, has_news=False))
    assert due[0].text.startswith("Our year") and all(each.claim() for each in due)
    assert not list(posts.due_posts(channel, str, str, has_news=False))


@with_discord
async def test_a_gateway_that_fails_at_once(discord):
    discord.is_gateway_down = True
    with pytest.raises(InputError, match="gateway could not be reached"):
        await serve(DiscordBot(15, print), TOKEN)
