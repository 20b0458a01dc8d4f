"""A loopback stand-in for Telegram's Bot API, with the real bot polling it."""

import asyncio
import json
import time
from contextlib import asynccontextmanager, suppress

from aiohttp import web
from discord_server import until

from harvest.settings import Settings
from reverse_wordle.bot.telegram.client import TelegramBot

TOKEN, BOT, CHAT, ADMIN = "7:bot-secret", 7, -42, 1


def user(number, name=None):
    return {"id": number, "is_bot": number == BOT, "first_name": name or f"p{number}"}


def chat(number):
    return {"id": number, "type": "private" if number > 0 else "supergroup"}


def refusal(status, **parameters):
    body = {"ok": False, "error_code": status, "description": f"No, {TOKEN}", "parameters": parameters}
    return web.json_response(body, status=status)


class Telegram:
    def __init__(self):
        self.updates, self.sent, self.lines, self.faults, self.files = [], [], [], [], {}
        self.started, self.left, self.reads_all, self._last = set(), set(), True, 0
        self.reactions, self.closed_topics, self.fetched = [], set(), []
        self.poll_seconds = 0.03
        self.refusing = {}  # the status for each method that is refused

    async def _call(self, request):
        if request.match_info["token"] != TOKEN:
            return refusal(401)
        method, asked, result = request.match_info["method"], await request.post(), True
        if status := self.refusing.get(method):
            return refusal(status)
        if method == "setMessageReaction":
            self.reactions.append(int(asked["message_id"]))
        elif method == "getMe":
            result = user(BOT) | {"username": "our_bot", "can_read_all_group_messages": self.reads_all}
        elif method == "getUpdates":
            self.updates = [each for each in self.updates if each["update_id"] >= int(asked.get("offset", 0))]
            with suppress(TimeoutError):
                await asyncio.wait_for(until(lambda: self.updates), self.poll_seconds)
            result = self.updates
        elif method == "getChatMember":
            number = int(asked["user_id"])
            status = "left" if number in self.left else "creator" if number == ADMIN else "member"
            result = {"status": status, "user": user(number), "is_anonymous": False}
        elif method == "getFile":
            self.fetched.append(asked["file_id"])
            result = {"file_id": "f", "file_unique_id": "f", "file_path": asked["file_id"]}
        elif method == "editMessageText":
            self.sent[int(asked["message_id"]) - 1]["edited"] = asked["text"]
        elif method.startswith("send"):
            if (to := int(asked["chat_id"])) > 0 and to not in self.started:
                return refusal(403)
            if asked.get("message_thread_id") in self.closed_topics:
                return refusal(400)
            fault = self.faults.pop(0) if self.faults else None
            if fault is None or fault.status == 504:
                photo = asked["photo"].file.read() if "photo" in asked else None
                self.sent.append({"text": asked.get("caption"), **asked, "chat_id": to, "photo": photo})
            if fault is not None:
                return fault
            result = {"message_id": len(self.sent), "date": 1, "chat": chat(to)}
        return web.Response(text=json.dumps({"ok": True, "result": result}), content_type="application/json")

    async def _file(self, request):
        return web.Response(body=self.files[request.match_info["name"]])

    def event(self, kind, content):
        self._last += 1
        self.updates.append({"update_id": self._last, kind: content})
        return content

    def say(self, author, text, where=CHAT, **more):
        self.started.add(where)
        facts = {"message_id": self._last + 1, "date": int(time.time()), "chat": chat(where), "from": author}
        return self.event("message", facts | {"text": text} | more)

    async def ask(self, text, by=ADMIN, where=CHAT, **more):
        """The next message that the bot sends."""
        before = len(self.sent)
        self.say(user(by), text, where, **more)
        await until(lambda: len(self.sent) > before)
        return self.sent[before]

    async def confirmed(self):
        await until(lambda: not self.updates)

    def bot(self, token=TOKEN):
        return TelegramBot(
            Settings.model_construct(telegram_token=token, telegram_base_url=self.url), self.lines.append
        )

    @asynccontextmanager
    async def running_bot(self):
        task = asyncio.create_task((bot := self.bot()).serve())
        try:
            yield bot
        finally:
            task.cancel()
            await asyncio.gather(task, return_exceptions=True)


@asynccontextmanager
async def telegram_server():
    stand_in, app = Telegram(), web.Application()
    app.router.add_post("/bot{token}/{method}", stand_in._call)
    app.router.add_get("/file/bot{token}/{name}", stand_in._file)
    await (runner := web.AppRunner(app, shutdown_timeout=0.1, access_log=None)).setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    stand_in.url = f"http://127.0.0.1:{runner.addresses[0][1]}"
    try:
        yield stand_in
    finally:
        print(*stand_in.lines, sep="\n")  # shown if the test fails
        await runner.cleanup()
