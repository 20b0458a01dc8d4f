"""The slash commands. Each is deferred at once, and its reply is seen by the asker alone."""

import asyncio
import inspect
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any, Protocol

import discord
from discord import Interaction, app_commands

from harvest.errors import InputError
from harvest.games import CODES, game_named
from reverse_wordle.bot.channel import Channel, Choices, NotFollowedError
from reverse_wordle.bot.commands import QUESTIONS, SWITCHES, Question
from reverse_wordle.bot.discord.follower import FAILURES, Follower, check_permissions, trouble
from reverse_wordle.bot.discord.reading import SERVICE, account_of, as_text
from reverse_wordle.bot.members import forget, remember
from reverse_wordle.bot.replies import Replies, following, in_messages, unfollow

_LONGEST = 2000  # characters in a message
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
    first, *more = in_messages(paragraphs, _LONGEST)
    await interaction.edit_original_response(content=first)
    for text in more:
        await interaction.followup.send(text, ephemeral=True)


def _managed(interaction: Interaction) -> Channel:
    """A server may open a command to everyone, so the permission is checked again."""
    if not interaction.permissions.manage_channels:
        raise InputError("This needs the Manage Channel permission.")
    return Channel(SERVICE, interaction.channel_id or 0)


def add_commands(tree: app_commands.CommandTree[discord.Client], bot: Followers) -> None:
    for name, question in QUESTIONS.items():
        tree.command(name=name, description=question.description)(_callback(question, bot))
    _add_switches(tree, bot)


def _callback(question: Question, bot: Followers) -> Any:
    async def answer(interaction: Interaction, **given: str | int | None) -> None:
        async with _replying(interaction) as paragraphs:
            if (follower := bot.follower_of(interaction.channel_id or 0)) is None:
                raise NotFollowedError
            if not await follower.settled():
                paragraphs.append("I have not read everything here yet, so this may still change.")
            replies = Replies(follower.channel, as_text)
            if question.at_once:
                early = await asyncio.to_thread(question.at_once, replies, **given)
                await interaction.edit_original_response(content=next(in_messages(early, _LONGEST)))
            async with follower.thinking:
                paragraphs += await asyncio.to_thread(question.answer, replies, **given)

    # discord.py reads a command's options from its function's signature.
    kind = inspect.Parameter.POSITIONAL_OR_KEYWORD
    options = [
        inspect.Parameter(
            each.name,
            kind,
            default=inspect.Parameter.empty if each.example else 1 if each.most else None,
            annotation=app_commands.Range[int, 1, each.most] if each.most else str,
        )
        for each in question.parameters
    ]
    vars(answer)["__signature__"] = inspect.Signature([inspect.Parameter("interaction", kind), *options])
    return app_commands.describe(**{each.name: each.help for each in question.parameters})(answer)


def _add_switches(tree: app_commands.CommandTree[discord.Client], bot: Followers) -> None:
    @tree.command(description=SWITCHES["follow"])
    @app_commands.describe(
        recaps="Post each day's recap, and the table when a week, a month or a year ends.",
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
            needed, has_recaps = [], recaps or hour is not None
            if cards or has_recaps:
                is_thread = isinstance(interaction.channel, discord.Thread)
                needed.append("send_messages_in_threads" if is_thread else "send_messages")
            if has_recaps:
                needed.append("attach_files")
            check_permissions(interaction.app_permissions, *needed)
            choices = Choices(
                game, recaps, cards, screenshots, hour, zone, interaction.guild_id, interaction.application_id
            )
            state = await asyncio.to_thread(channel.follow, choices)
            follower = bot.follower(channel.id)
            follower.expect_news()
            paragraphs += following(state, "/forget-me")
        if follower:
            await follower.attend()

    @tree.command(name="unfollow", description=SWITCHES["unfollow"])
    @app_commands.describe(erase="Also erase all that I keep of it.")
    @_FOR_MANAGERS
    async def stop_following(interaction: Interaction, erase: bool = False) -> None:
        async with _replying(interaction) as paragraphs:
            channel = _managed(interaction)
            paragraphs.append(await asyncio.to_thread(unfollow, channel, erase=erase))
            bot.followers.pop(channel.id, None)

    @tree.command(name="forget-me", description=SWITCHES["forget-me"])
    async def forget_me(interaction: Interaction) -> None:
        async with _replying(interaction) as paragraphs:
            avatar = None
            if interaction.user.avatar:  # a default one is other people's too
                with suppress(*FAILURES):
                    picture = interaction.user.avatar.with_format("png").with_size(128)
                    avatar = await asyncio.wait_for(picture.read(), bot.timeout)
            paragraphs.append(
                await asyncio.to_thread(forget, account_of(interaction.user), avatar, "/remember-me")
            )

    @tree.command(name="remember-me", description=SWITCHES["remember-me"])
    async def remember_me(interaction: Interaction) -> None:
        async with _replying(interaction) as paragraphs:
            paragraphs.append(
                await asyncio.to_thread(remember, account_of(interaction.user), interaction.created_at)
            )
