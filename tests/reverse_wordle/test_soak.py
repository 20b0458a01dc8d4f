"""Sixty simulated days of the daily run and both bots, with outages, rate limits, lost replies and kills."""

import asyncio
import random
import re
from collections import Counter
from contextlib import AsyncExitStack, suppress
from dataclasses import replace
from datetime import UTC, date, datetime, time

import discord_server
import grouping
import numpy as np
import pytest
import telegram_server
from servers import DROP, http_server, mastodon_timeline, nyt_answers

import reverse_wordle
from harvest.days import NYT
from harvest.errors import InputError
from harvest.games import ENGLISH
from harvest.share import render
from reverse_wordle.archive.store import Archive
from reverse_wordle.bot.telegram import client
from reverse_wordle.daily.job import run_daily
from reverse_wordle.daily.plan import Plan
from reverse_wordle.engine.game.words import load_words
from reverse_wordle.engine.inference import likelihood
from reverse_wordle.engine.inference.shortlist import QUICK_EFFORT, shortlist_of
from reverse_wordle.engine.model.simulation import played_shares
from reverse_wordle.groups.sources import archived

DAYS = range(first := NYT.day_on(date(2025, 11, 20)), first + 60)  # over the ends of months and of a year
MEMBERS, STRANGERS = range(10, 16), 30


class Killed(BaseException):
    """No handler of ours may see it, as none would see the end of its process."""


class World:
    """The services, the clock, and what people have shared."""

    def __init__(self, seed, clock):
        self.chance, self.playing, self.clock = random.Random(seed), np.random.default_rng(seed), clock
        likely = [each.word for each in reverse_wordle.assist(top=1500, history=False).candidates]
        self.answers = dict(zip(DAYS, self.chance.sample(likely, len(DAYS)), strict=True))
        self.public, self.shared, self.seen = {}, [], Counter()
        self.hooked, self.bots = [], None

    def at(self, day, hour):
        self.clock.move_to(datetime.combine(NYT.date_of(day), time(hour), UTC))

    def games(self, day, count):
        return played_shares(words := load_words(), words.find(self.answers[day]), day, count, self.playing)

    def some(self, *faults):
        return self.chance.choices(faults, k=self.chance.choice([0, 0, 1, 2]))

    def live_words(self):
        return [word for day, word in self.answers.items() if NYT.window(day)[1] > datetime.now(UTC)][:3]

    def webhook(self, request):
        fault = self.chance.choice([None, None, None, 429, 503, 504, DROP])
        if fault not in (429, 503):
            self.hooked.append((request.path, request.body.get("content") or request.body["text"]))
        if fault:
            return DROP if fault == DROP else (fault, {"retry_after": 0.01}, {})
        return 200, "ok" if "slack" in request.path else {"id": "1"}, {}

    def daily_run(self, day, folder):
        """It may be killed just after any write to the archive."""
        self.source.faults = self.some((503, "", {}), (429, "", {"Retry-After": 0}), DROP)
        self.nyt.faults = self.some((403, "", {}), DROP)
        victim = self.chance.choice(["add", "add_verdict", "add_published_answer", "add_story", *[None] * 8])
        with pytest.MonkeyPatch.context() as patch, suppress(Killed, InputError):
            if victim:
                write = getattr(Archive, victim)

                def dying(*given, **named):
                    write(*given, **named)
                    self.seen["daily kills"] += 1
                    raise Killed

                patch.setattr(Archive, victim, dying)
            run_daily(day, Plan(["mastodon"], self.source.url), ENGLISH, announce_word=True, folder=folder)
            return True
        return False

    async def start_bots(self):
        self.discord.is_server_late, self.bots = self.chance.random() < 0.2, AsyncExitStack()
        self.on_discord = await self.bots.enter_async_context(self.discord.running_bot())
        self.on_telegram = await self.bots.enter_async_context(self.telegram.running_bot())
        if self.discord.is_server_late:
            await self.on_discord.on_round()
            await self.discord.describe_server()

    async def perhaps_kill_bots(self):
        if self.bots and self.chance.random() < 0.12:
            await asyncio.sleep(self.chance.random() * 0.1)
            await self.bots.aclose()
            self.bots = None
            self.seen["bot kills"] += 1

    async def share(self, member, game):
        place = self.chance.choice([discord_server.HERE, discord_server.THREAD])
        await self.discord.say(place, discord_server.user(member), render(game))
        self.telegram.say(telegram_server.user(member), render(game))
        self.shared.append(game._replace(player=f"p{member}"))
        await self.perhaps_kill_bots()

    async def let_bots_work(self):
        """With faults at first. Then nothing that they have posted may hold a live word."""
        self.discord.faults = self.some(403, 429, 503, 504)
        self.telegram.faults = [telegram_server.refusal(each) for each in self.some(400, 502, 504)]
        self.telegram.faults += [telegram_server.refusal(429, retry_after=99) for _ in self.some(429)]
        self.telegram.refusing = dict.fromkeys(self.some("getUpdates", "setMessageReaction"), 502)
        if not self.bots:
            await self.start_bots()
        for _ in range(3):
            await asyncio.gather(self.on_discord.on_round(), self.on_telegram._post())
            self.telegram.refusing = {}
            await self.telegram.confirmed()
            await self.on_discord.followers[discord_server.HERE].settled()
        for post in self.discord.posts:
            post["nonce"] = None  # Discord remembers one for some minutes only
        for service, texts in self.posts().items():
            for text in texts[self.seen[service] :]:
                assert not any(re.search(rf"\b{word.upper()}\b", text) for word in self.live_words()), text
            self.seen[service] = len(texts)

    def posts(self):
        return {
            "discord": [each["content"] for each in self.discord.posts],
            "telegram": [each["text"] for each in self.telegram.sent],
        }

    async def live(self, day, folder):
        self.at(day, 7)
        self.public[day] = self.games(day, STRANGERS)
        while not await asyncio.to_thread(self.daily_run, day, folder) or self.chance.random() < 0.3:
            self.seen["runs again"] += 1
        sealed, _, opened = (folder / "index.html").read_text(encoding="utf-8").partition("Our record")
        assert f"{day:,}" in sealed and 'class="g"' not in sealed
        assert day < DAYS[2] or f"#{day - 2:,} " in opened
        assert not any(f"#{each:,} " in opened or f"<code>{each}:" in opened for each in (day - 1, day))
        games = [
            each
            for each in zip(MEMBERS, self.games(day, len(MEMBERS)), strict=True)
            if self.chance.random() < 0.9
        ]
        for hour, some in [(10, games[1:]), (22, games[:1])]:
            self.at(day, hour)
            for member, game in some:
                await self.share(member, game)
            await self.let_bots_work()


async def soak(world, monkeypatch, folder):
    async with (
        discord_server.discord_server(monkeypatch) as world.discord,
        telegram_server.telegram_server() as world.telegram,
    ):
        world.at(DAYS[0], 6)
        world.telegram.poll_seconds = 2
        await world.start_bots()
        await world.discord.ask(
            "follow", permissions=discord_server.MANAGER, recaps=True, cards=True, zone="UTC"
        )
        await world.telegram.ask("/follow recaps cards UTC")
        for day in DAYS:
            await world.live(day, folder)
        await world.bots.aclose()


@pytest.mark.slow
def test_no_game_is_lost_or_doubled_no_post_goes_twice_and_no_word_is_out_early(
    time_machine, monkeypatch, tmp_path
):
    world = World(0, time_machine)

    def timeline(request):
        return mastodon_timeline(day := max(world.public), list(map(render, world.public[day])))(request)

    with (
        http_server(timeline) as world.source,
        http_server(nyt_answers(world.answers)) as world.nyt,
        http_server(world.webhook) as hook,
    ):
        # A hasty search is good enough here, where the words matter less than what becomes of them.
        monkeypatch.setattr(
            likelihood,
            "shortlist_of",
            lambda first, *rest: shortlist_of(replace(first, effort=QUICK_EFFORT), *rest),
        )
        monkeypatch.setattr(client, "_PAUSE_SECONDS", 0.01)
        monkeypatch.setenv("REVERSE_WORDLE_NYT_BASE_URL", world.nyt.url)
        monkeypatch.setenv("REVERSE_WORDLE_NYT_FETCH", "true")
        for service in ("discord", "slack"):
            monkeypatch.setenv(f"REVERSE_WORDLE_{service.upper()}_WEBHOOK", f"{hook.url}/{service}")
        asyncio.run(soak(world, monkeypatch, tmp_path / "record"))

    assert min(world.seen[each] for each in ("bot kills", "daily kills", "runs again")) >= 10
    for group in (f"discord-{discord_server.HERE}", f"telegram-{telegram_server.CHAT}"):
        assert Counter(grouping.stored(group)) == Counter(world.shared)
    for day, games in world.public.items():
        assert Counter(each.rows for each in archived(day, ENGLISH).shares) == Counter(
            each.rows for each in games
        )
    for texts in world.posts().values():
        assert max(Counter(text.partition("\n")[0] for text in texts).values()) == 1
        for start, fewest in [("Wordle", 45), ("🔮", 15), ("🔓", 12), ("Our week", 6), ("Our month", 1)]:
            assert sum(text.startswith(start) for text in texts) >= fewest
    assert (
        max(Counter((hook, text.partition(":")[0], "||" in text) for hook, text in world.hooked).values())
        == 1
    )
    assert len(world.hooked) > 100
    assert not any(re.search("[A-Z]{5}", re.sub(r"\|\|\w+\|\|", "", text)) for _, text in world.hooked)
    record = reverse_wordle.history()
    assert len(record.days) == 60 and record.right >= record.checked - 3 >= 52
