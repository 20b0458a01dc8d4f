"""The slash commands. Each is deferred at once, and its reply is seen by the asker alone."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import Protocol

import discord
from discord import Interaction, app_commands

from harvest.errors import InputError
from harvest.games import CODES, game_named
from reverse_wordle.bot.channel import Channel, NotFollowedError
from reverse_wordle.bot.discord.follower import FAILURES, SERVICE, Follower, check_permissions, trouble
from reverse_wordle.bot.discord.reading import as_text
from reverse_wordle.bot.replies import Replies, following, forget, in_messages, remember, unfollow
from reverse_wordle.report.spoilers import HINTS

_LONGEST = 2000  # characters in a message
_DAY = "A number, a date or yesterday. By default today, or the latest before."
_FOR_MANAGERS = app_commands.default_permissions(manage_channels=True)


class Followers(Protocol):
    followers: dict[int, Follower]
    timeout: float

    def follower(self, number: int) -> Follower: ...
    def follower_of(self, number: int) -> Follower | None: ...


@asynccontextmanager
async def _replying(interaction: Interaction) -> AsyncIterator[list[str]]:
    await interaction.response.defer(ephemeral=True, thinking=True)
    paragraphs: list[str] = []
    try:
        yield paragraphs
    except FAILURES as error:
        paragraphs.append(as_text(trouble(error)))
    for text in in_messages(paragraphs, _LONGEST):
        await interaction.followup.send(text, ephemeral=True)


def _managed(interaction: Interaction) -> Channel:
    """A server may open a command to everyone, so the permission is checked again."""
    if not interaction.permissions.manage_channels:
        raise InputError("This needs the Manage Channel permission.")
    return Channel(SERVICE, interaction.channel_id or 0)


def add_commands(tree: app_commands.CommandTree[discord.Client], bot: Followers) -> None:
    _add_questions(tree, bot)
    _add_switches(tree, bot)


def _add_questions(tree: app_commands.CommandTree[discord.Client], bot: Followers) -> None:
    async def answer(interaction: Interaction, reply: Callable[[Replies], list[str]]) -> None:
        async with _replying(interaction) as paragraphs:
            if (follower := bot.follower_of(interaction.channel_id or 0)) is None:
                raise NotFollowedError
            if not await follower.settled():
                paragraphs.append("I have not read everything here yet, so this may still change.")
            async with follower.thinking:
                paragraphs += await asyncio.to_thread(reply, Replies(follower.channel, as_text))

    @tree.command(description="Who won, who played best and who was lucky. Spoils nothing.")
    @app_commands.describe(when="A day, or week, month or year. By default today.")
    async def recap(interaction: Interaction, when: str | None = None) -> None:
        await answer(interaction, lambda replies: replies.recap(when))

    @tree.command(description="The table, with everybody's luck.")
    @app_commands.describe(period="week, month, year or all. By default month.")
    async def standings(interaction: Interaction, period: str | None = None) -> None:
        await answer(interaction, lambda replies: replies.standings(period))

    @tree.command(description="Your own game, turn by turn, for your eyes alone.")
    @app_commands.describe(words="Your guesses, in order.", missed="The word, if you did not find it.")
    async def review(interaction: Interaction, words: str, missed: str | None = None) -> None:
        await answer(interaction, lambda replies: replies.review(words, missed))

    @tree.command(description="How sure I am of the word. Spoils nothing.")
    @app_commands.describe(day=_DAY)
    async def sure(interaction: Interaction, day: str | None = None) -> None:
        await answer(interaction, lambda replies: replies.sure(day))

    @tree.command(description="Hints, for your eyes alone.")
    @app_commands.describe(number=f"How many. Hint {HINTS} is the word.", day=_DAY)
    async def hint(
        interaction: Interaction, number: app_commands.Range[int, 1, HINTS] = 1, day: str | None = None
    ) -> None:
        await answer(interaction, lambda replies: replies.hint(day, number))

    @tree.command(description="Whether I agree with your word, for your eyes alone.")
    @app_commands.describe(day=_DAY)
    async def check(interaction: Interaction, word: str, day: str | None = None) -> None:
        await answer(interaction, lambda replies: replies.check(day, word))

    @tree.command(description="The word, for your eyes alone.")
    @app_commands.describe(day=_DAY)
    async def word(interaction: Interaction, day: str | None = None) -> None:
        await answer(interaction, lambda replies: replies.word(day))

    @tree.command(description="The words that each player likely typed. Shows the answer, to you alone.")
    @app_commands.describe(day=_DAY)
    async def replay(interaction: Interaction, day: str | None = None) -> None:
        await answer(interaction, lambda replies: replies.replay(day))

    @tree.command(description="Each player's record and opener, for your eyes alone.")
    async def players(interaction: Interaction) -> None:
        await answer(interaction, Replies.players)


def _add_switches(tree: app_commands.CommandTree[discord.Client], bot: Followers) -> None:
    @tree.command(description="Read this channel's Wordle shares, past and future.")
    @app_commands.describe(
        recaps="Post each day's recap, and the week's table on Mondays.",
        hour="The recap's hour. With 24, as by default, it comes when all regulars have played.",
        zone="Your time zone, such as Europe/London.",
        screenshots="Also read members' screenshots of their boards.",
        cards="Post each day's sealed card, and open it when the day is over.",
        game="Which game is played here. By default the English one.",
    )
    @app_commands.choices(
        game=[app_commands.Choice(name=game_named(code).title, value=code) for code in CODES]
    )
    @_FOR_MANAGERS
    async def follow(
        interaction: Interaction,
        recaps: bool | None = None,
        hour: app_commands.Range[int, 0, 24] | None = None,
        zone: str | None = None,
        screenshots: bool | None = None,
        cards: bool | None = None,
        game: str | None = None,
    ) -> None:
        follower = None
        async with _replying(interaction) as paragraphs:
            channel = _managed(interaction)
            has_recaps, is_thread = (
                bool(recaps or hour is not None),
                isinstance(interaction.channel, discord.Thread),
            )
            sending = ["send_messages_in_threads" if is_thread else "send_messages"] * bool(
                cards or has_recaps
            )
            check_permissions(interaction.app_permissions, *sending, *["attach_files"] * has_recaps)
            choices = {"posts_cards": cards, "posts_recaps": recaps, "reads_screenshots": screenshots}
            state = await asyncio.to_thread(
                lambda: channel.follow(
                    game=game,
                    hour=hour,
                    zone=zone,
                    server=interaction.guild_id,
                    bot=interaction.application_id,
                    **choices,
                )
            )
            follower = bot.follower(channel.id)
            follower.expect_news()
            paragraphs += following(state, "/forget-me")
        if follower:
            await follower.attend()

    @tree.command(name="unfollow", description="Stop reading this channel.")
    @app_commands.describe(erase="Also erase all that I keep of it.")
    @_FOR_MANAGERS
    async def stop_following(interaction: Interaction, erase: bool = False) -> None:
        async with _replying(interaction) as paragraphs:
            channel = _managed(interaction)
            paragraphs.append(await asyncio.to_thread(unfollow, channel, erase=erase))
            bot.followers.pop(channel.id, None)

    @tree.command(
        name="forget-me", description="Erase your games and name, and ignore your shares from now on."
    )
    async def forget_me(interaction: Interaction) -> None:
        async with _replying(interaction) as paragraphs:
            avatar = None
            if interaction.user.avatar:  # a default one is other people's too
                with suppress(*FAILURES):
                    picture = interaction.user.avatar.with_format("png").with_size(128)
                    avatar = await asyncio.wait_for(picture.read(), bot.timeout)
            paragraphs.append(
                await asyncio.to_thread(forget, SERVICE, interaction.user.id, avatar, "/remember-me")
            )

    @tree.command(name="remember-me", description="Read your new shares again.")
    async def remember_me(interaction: Interaction) -> None:
        async with _replying(interaction) as paragraphs:
            paragraphs.append(await asyncio.to_thread(remember, SERVICE, interaction.user.id))
