"""Telling a Discord or Slack channel the day's result: once, and the word only if we believe it."""

from urllib.parse import parse_qsl

import requests

from harvest.errors import ServiceError
from harvest.files.records import json_or_none, text_at
from harvest.settings import Settings
from harvest.sources.http import Refused, Unanswered, checked_url, new_session
from reverse_wordle.archive.store import Archive
from reverse_wordle.report.phrases import hidden_summary
from reverse_wordle.report.verdict import Verdict

# Discord asks for this form, with the address and version of the library that makes the request.
_USER_AGENT = f"DiscordBot (https://requests.readthedocs.io, {requests.__version__})"
_NEEDS_THREAD = 220001


def announce(
    archive: Archive, settings: Settings, verdict: Verdict, *, with_word: bool, group: int | None
) -> list[str]:
    """Post what each webhook has not had of this day. Returns what went wrong."""
    day, problems = verdict.day or 0, []
    for service, url in [("Discord", settings.discord_webhook), ("Slack", settings.slack_webhook)]:
        # Slack has no markup for spoilers, so its one post never has the word.
        has_word = service == "Discord" and with_word and verdict.is_believed
        last = service if group is None else f"{service}, group {group}"
        kind = last if has_word or service == "Slack" else f"{last}, without the word"
        if not url or archive.is_announced(day, last) or not archive.claim_announcement(day, kind):
            continue
        text = hidden_summary(verdict) + f" ||{verdict.candidates[0].word.upper()}||" * has_word
        try:
            _post(service, checked_url(url, service, secret=True), text, settings.timeout)
        except Unanswered as error:
            problems.append(
                f"{str(error).partition(' Try again')[0]} The post may have arrived, so it is not sent again."
            )
        except ServiceError as error:
            archive.release_announcement(day, kind)
            problems.append(str(error) + _advice(error))
    return problems


def _post(service: str, url: str, text: str, timeout: float) -> None:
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
    return " It may have been deleted: check its address." * (error.status in (401, 403, 404, 410))
