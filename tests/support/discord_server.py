"""A loopback stand-in for Discord's API and gateway, with the real bot connected to it."""

import asyncio
import json
from contextlib import asynccontextmanager
from datetime import UTC, datetime

import discord
import yarl
from aiohttp import WSMsgType, web

from reverse_wordle.bot.discord.client import PERMISSIONS, DiscordBot, serve

TOKEN, GUILD, BOT, HERE, THERE, THREAD = "bot-secret", 1000, 1001, 20, 21, 22
MANAGER = discord.Permissions(manage_channels=True).value
_HANDLERS = ("CommandTree-invoker", "discord.py: ")  # its names for the tasks of commands and of events


def user(number, name=None, **more):
    return {"id": str(number), "username": name or f"p{number}", "discriminator": "0", "avatar": None, **more}


def reply(body, status=200):
    return web.Response(
        body=json.dumps(body).encode(), status=status, headers={"Content-Type": "application/json"}
    )


async def until(condition):
    async with asyncio.timeout(100):
        while not condition():
            await asyncio.sleep(0.01)


async def _end_handlers():
    """As the end of the bot's process does. Otherwise they would run on beside the next bot."""
    handlers = [task for task in asyncio.all_tasks() if task.get_name().startswith(_HANDLERS)]
    for task in handlers:
        task.cancel()
    await asyncio.gather(*handlers, return_exceptions=True)


class Discord:
    def __init__(self):
        self.messages, self.files, self.posts, self.replies, self.lines = {}, {}, [], {}, []
        self.faults, self.closing_code, self.granted = [], None, PERMISSIONS.value
        self.nicknames, self.is_gateway_down, self.is_server_late, self.reactions = {}, False, False, []
        self._socket, self._sequence, self._last = None, 0, 0

    def app(self):
        app = web.Application()
        app.router.add_get("/gateway/", self._gateway)
        app.router.add_get("/files/{name:.*}", self._file)
        app.router.add_route("*", "/api/{path:.*}", self._api)
        return app

    async def _file(self, request):
        content = self.files.get(request.match_info["name"])
        return web.Response(body=content, status=200 if content else 404 if content == b"" else 500)

    async def _api(self, request):
        is_upload, path = request.content_type.startswith("multipart"), request.match_info["path"].split("/")
        body = json.loads(
            (await request.post())["payload_json"] if is_upload else await request.read() or "null"
        )
        if path[0] == "interactions":
            self.replies[path[2]] = [body]
            return reply({"interaction": {"id": path[1], "type": 2}})
        if path[0] == "webhooks":
            is_edit = request.method == "PATCH"  # of the deferral, whose flags stay
            self.replies[path[2]].append({"is_edit": is_edit, "flags": 64 * is_edit} | body)
            return reply(self._message(HERE, user(BOT), body["content"]))
        if request.headers["Authorization"] != f"Bot {TOKEN}":
            return reply({"message": "401: Unauthorized", "code": 0}, 401)
        if path[0] == "users":
            return reply(user(BOT, bot=True))
        if path[0] == "oauth2":
            details = {"description": "", "icon": None, "bot_public": True, "bot_require_code_grant": False}
            return reply({"id": str(BOT), "name": "b", "owner": user(1), "verify_key": "", **details})
        if path[0] == "applications":
            self.commands = {command["name"]: command for command in body}
            return reply([])
        if path[0] == "guilds":
            nickname = self.nicknames.get(int(path[-1]))
            member = {"user": user(path[-1]), "nick": nickname, "roles": [], "flags": 0}
            return reply(member) if nickname else reply({"message": "Unknown Member", "code": 10007}, 404)
        if "reactions" in path:
            self.reactions.append(path[3])
            return web.Response(status=204)
        if "archived" in path:
            return reply({"threads": [], "members": [], "has_more": False})
        if request.method == "GET":
            after = int(request.query["after"])
            found = [
                each
                for key, each in sorted(self.messages.items())
                if key > after and each["channel_id"] == path[1]
            ]
            return reply(found[: int(request.query["limit"])][::-1])
        fault = self.faults.pop(0) if self.faults else None
        if fault in (429, 503):
            (refused := reply({"retry_after": 0.01}, fault)).headers["Via"] = "1.1 google"
            return refused
        if fault == 403:
            return reply({"message": "Missing Permissions", "code": 50013}, 403)
        if not (body["enforce_nonce"] and body["nonce"] in [post["nonce"] for post in self.posts]):
            self.posts.append(body)
        return (
            reply({}, fault)
            if fault
            else reply(await self.say(int(path[1]), user(BOT, bot=True), body["content"]))
        )

    async def _gateway(self, request):
        if self.is_gateway_down:
            return web.Response(status=503)
        await (socket := web.WebSocketResponse()).prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 45_000}})
        async for frame in socket:
            operation = frame.json()["op"] if frame.type == WSMsgType.TEXT else None
            if operation == 1:
                await socket.send_json({"op": 11})
            elif operation == 2 and self.closing_code:
                await socket.close(code=self.closing_code)
            elif operation == 2:
                self._socket, guilds = socket, [{"id": str(GUILD), "unavailable": True}]
                ready = {
                    "user": user(BOT),
                    "guilds": guilds,
                    "session_id": "s",
                    "application": {"id": str(BOT), "flags": 0},
                }
                await self.event("READY", ready | {"resume_gateway_url": f"{self.url}/gateway/"})
                if not self.is_server_late:
                    await self.describe_server()
        return socket

    async def describe_server(self):
        await self.event("GUILD_CREATE", self._guild() | {"unavailable": False})

    def _guild(self):
        metadata = {
            "archived": False,
            "auto_archive_duration": 60,
            "archive_timestamp": "2024-01-01T00:00:00Z",
        }
        return {
            "id": str(GUILD),
            "name": "g",
            "member_count": 1,
            "roles": [{"id": str(GUILD), "name": "@everyone", "permissions": str(self.granted)}],
            "members": [{"user": user(BOT), "roles": [], "flags": 0}],
            "channels": [self._channel(number) for number in (HERE, THERE)],
            "threads": [
                {"id": str(THREAD), "type": 11, "name": "t", "parent_id": str(HERE), "owner_id": "1"}
                | {"message_count": 0, "member_count": 0, "thread_metadata": metadata}
            ],
        }

    def _channel(self, number):
        return {"id": str(number), "type": 0, "name": "c", "position": 0, "permission_overwrites": []}

    async def event(self, name, data):
        if self._socket is not None and not self._socket.closed:
            self._sequence += 1
            await self._socket.send_json({"op": 0, "t": name, "s": self._sequence, "d": data})

    def _id(self):
        self._last = max(self._last + 1, discord.utils.time_snowflake(datetime.now(UTC)))
        return self._last

    def _message(self, channel, author, content, **more):
        plain = {"type": 0, "attachments": [], "embeds": [], "mentions": [], "edited_timestamp": None}
        place = {"id": str(self._id()), "channel_id": str(channel), "guild_id": str(GUILD)}
        return place | plain | {"author": author, "content": content} | more

    def attached(self, picture):
        self.files[name := f"{self._id()}.png"] = picture
        link = f"{self.url}/files/{name}"
        return [
            {
                "id": name[:-4],
                "filename": name,
                "size": len(picture),
                "url": link,
                "proxy_url": link,
                "content_type": "image/png",
            }
        ]

    async def say(self, channel, author, content, **more):
        message = self._message(channel, author, content, **more)
        self.messages[int(message["id"])] = message
        await self.event("MESSAGE_CREATE", message)
        return message

    async def edit(self, message, **changes):
        message.update(changes)
        await self.event("MESSAGE_UPDATE", message)

    async def delete(self, message):
        del self.messages[int(message["id"])]
        await self.event("MESSAGE_DELETE", {key: message[key] for key in ("id", "channel_id", "guild_id")})

    async def lose_the_session(self):
        socket, self._socket = self._socket, None
        await socket.send_json({"op": 9, "d": False})

    async def ask(self, name, channel=HERE, by=None, permissions=0, **options):
        """The text of the reply, which must have been deferred, ephemeral and without pings."""
        token, kinds = f"token{self._id()}", {str: 3, int: 4, bool: 5}
        given = [{"name": key, "type": kinds[type(value)], "value": value} for key, value in options.items()]
        member = {"user": by or user(1), "roles": [], "flags": 0, "permissions": str(permissions)}
        await self.event(
            "INTERACTION_CREATE",
            {"id": str(self._id()), "application_id": str(BOT), "type": 2, "token": token, "version": 1}
            | {"guild_id": str(GUILD), "channel": self._channel(channel), "member": member}
            | {"app_permissions": str(self.granted), "attachment_size_limit": 1}
            | {"data": {"id": "1", "name": name, "type": 1, "options": given}},
        )
        await until(lambda: len(self.replies.get(token, ())) > 1 + (name == "standings"))
        deferral, *answers = self.replies[token]
        assert (deferral["type"], deferral["data"]["flags"]) == (5, 64)
        assert all(each["flags"] == 64 and each["allowed_mentions"] == {"parse": []} for each in answers)
        self.shown = [each["content"] for each in answers if each["is_edit"]] or [answers[0]["content"]]
        return self.shown[-1]

    @asynccontextmanager
    async def running_bot(self):
        bot = DiscordBot(15, self.lines.append)
        task = asyncio.create_task(serve(bot, TOKEN))
        await until(lambda: bot.is_ready() or task.done())
        await asyncio.sleep(0)  # on_ready's turn
        try:
            yield bot
        finally:
            await bot.close()
            await task
            await _end_handlers()
            self._socket = None


@asynccontextmanager
async def discord_server(monkeypatch):
    stand_in = Discord()
    await (runner := web.AppRunner(stand_in.app(), shutdown_timeout=0.1)).setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    stand_in.url = f"http://127.0.0.1:{runner.addresses[0][1]}"
    monkeypatch.setattr(discord.http.Route, "BASE", f"{stand_in.url}/api")
    monkeypatch.setattr(discord.Asset, "BASE", f"{stand_in.url}/files")
    monkeypatch.setattr(
        discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(f"{stand_in.url}/gateway/")
    )
    try:
        yield stand_in
    finally:
        print(*stand_in.lines, sep="\n")  # shown if the test fails
        await runner.cleanup()
