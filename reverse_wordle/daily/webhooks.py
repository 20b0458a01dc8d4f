"""Telling a Discord or Slack channel the day's result: once, and the word only if we believe it."""

import asyncio
from functools import partial
from typing import NamedTuple
from urllib.parse import parse_qsl

import requests

from harvest.errors import ServiceError
from harvest.files.records import json_or_none, text_at
from harvest.games import Game
from harvest.sources.http import Refused, Unanswered, checked_url, new_session
from reverse_wordle.archive.store import open_archive
from reverse_wordle.report.phrases import hidden_summary
from reverse_wordle.report.verdict import Verdict
from reverse_wordle.system.paths import archive_file
from reverse_wordle.system.posting import post_once
from reverse_wordle.system.settings import user_settings

# Discord asks for this form, with the address and version of the library that makes the request.
_USER_AGENT = f"DiscordBot (https://requests.readthedocs.io, {requests.__version__})"
_NEEDS_THREAD = 220001


class _Announcement(NamedTuple):
    game: Game
    day: int
    kind: str
    final_kind: str  # after which the day gets no other

    def claim(self) -> bool:
        with open_archive(archive_file(), game=self.game) as archive, archive.transaction():
            is_done = archive.is_announced(self.day, self.final_kind)
            return not is_done and archive.claim_announcement(self.day, self.kind)

    def release(self) -> None:
        with open_archive(archive_file(), game=self.game) as archive, archive.transaction():
            archive.release_announcement(self.day, self.kind)


def announce(verdict: Verdict, game: Game, day: int, *, with_word: bool, group: int | None) -> list[str]:
    """Post what each webhook has not had of this day. Returns what went wrong."""
    settings, problems = user_settings(), []
    for service, url in [("Discord", settings.discord_webhook), ("Slack", settings.slack_webhook)]:
        # Slack has no markup for spoilers, so its one post never has the word.
        has_word = service == "Discord" and with_word and verdict.is_believed
        last = service if group is None else f"{service}, group {group}"
        kind = last if has_word or service == "Slack" else f"{last}, without the word"
        text = hidden_summary(verdict) + (f" ||{verdict.candidates[0].word.upper()}||" if has_word else "")
        send = partial(asyncio.to_thread, _post, service, url, text, settings.timeout)
        try:
            if url:
                asyncio.run(post_once(_Announcement(game, day, kind, last), send, _never_arrived))
        except Unanswered as error:
            problems.append(
                f"{str(error).partition(' Try again')[0]} The post may have arrived, so it is not sent again."
            )
        except ServiceError as error:
            problems.append(str(error) + _advice(error))
    return problems


def _never_arrived(error: Exception) -> bool:
    return isinstance(error, ServiceError) and not isinstance(error, Unanswered)


def _post(service: str, url: str, text: str, timeout: float) -> None:
    url = checked_url(url, service, secret=True)
    with new_session(f"The {service} webhook", timeout, repeatable=False) as session:
        if service == "Slack":
            escaped = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
            is_posted = session.post(url, json={"text": escaped}).text.strip() == "ok"
        else:
            address, _, query = url.partition("?")
            reply = session.post(
                address,
                params=dict(parse_qsl(query)) | {"wait": "true"},  # or a post that was not saved looks sent
                headers={"User-Agent": _USER_AGENT},
                json={"content": text, "allowed_mentions": {"parse": []}},
            )
            is_posted = bool(text_at(json_or_none(reply.text), "id"))
    if not is_posted:
        raise ServiceError(f"The {service} webhook did not answer as {service} does. Check its address.")


def _advice(error: ServiceError) -> str:
    if not isinstance(error, Refused):
        return ""
    if error.body.get("code") == _NEEDS_THREAD:
        return " A forum channel needs ?thread_id=ID at the end of its address."
    return " It may have been deleted: check its address." if error.status in (401, 403, 404, 410) else ""
