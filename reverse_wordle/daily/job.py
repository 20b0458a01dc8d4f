"""The scheduled job: gather a day's shares, store its verdict, and tell Discord or Slack once."""

import asyncio
from functools import partial
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qsl

import requests

from harvest.errors import InputError, ServiceError
from harvest.files.records import json_or_none, text_at
from harvest.games import ENGLISH, Game
from harvest.reading import Reading
from harvest.repeats import without_repeats
from harvest.sources.http import Refused, Unanswered, checked_url, new_session
from reverse_wordle.archive.store import open_archive
from reverse_wordle.daily.harvesting import harvest_day
from reverse_wordle.daily.plan import Plan
from reverse_wordle.daily.public_record import public_record, write_record
from reverse_wordle.groups.opening import open_group, verdict_of
from reverse_wordle.groups.published import keep_up
from reverse_wordle.groups.sources import archived
from reverse_wordle.groups.storage import existing_group, reading_group
from reverse_wordle.report.phrases import hidden_summary
from reverse_wordle.report.verdict import Verdict
from reverse_wordle.system import progress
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
    settings = user_settings()
    problems = []
    for service, url in [("Discord", settings.discord_webhook), ("Slack", settings.slack_webhook)]:
        if not url:
            continue
        text = hidden_summary(verdict)
        kind = final_kind = service if group is None else f"{service}, group {group}"
        if service == "Discord":  # Slack has no markup for spoilers, so its one post never has the word
            if with_word and verdict.is_believed:
                text += f" ||{verdict.candidates[0].word.upper()}||"
            else:
                kind += ", without the word"
        send = partial(asyncio.to_thread, _post, service, url, text, settings.timeout)
        try:
            asyncio.run(post_once(_Announcement(game, day, kind, final_kind), send, _never_arrived))
        except Unanswered as error:
            cause = str(error).partition(" Try again")[0]
            problems.append(f"{cause} The post may have arrived, so it is not sent again.")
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


def run_daily(
    day: int,
    plan: Plan,
    game: Game,
    *,
    announce_word: bool,
    group: str | None = None,
    folder: Path | None = None,
) -> tuple[Verdict, list[str]]:
    """The verdict, and what went wrong with webhooks. Safe to repeat.

    The public record is written into `folder` even on a day without a verdict, since older seals fall due.
    """
    number = None
    if group is not None:
        with reading_group(group) as stored:
            number = stored.id
    if folder:
        folder.mkdir(parents=True, exist_ok=True)
    for note in keep_up() if game == ENGLISH else ():
        progress.announce(note)
    try:
        verdict = _verdict(day, plan, game, group)
        return verdict, announce(verdict, game, day, with_word=announce_word, group=number)
    finally:
        if folder:
            write_record(folder / "index.html", public_record(group, game=game))


def _verdict(day: int, plan: Plan, game: Game, group: str | None) -> Verdict:
    strangers = Reading("", game=game)
    if group is None or plan.sources:
        harvest_day(day, plan, game)
        strangers = archived(day, game)
    with open_group(strangers if group is None else None, group, day=day, game=game) as opened:
        if group is not None:
            nameless = [each._replace(player=None) for each in without_repeats(strangers.shares)]
            opened.strangers = {day: nameless}
        if day not in opened.grids:
            raise InputError(f"No verdict: {opened.reading.source} holds no shares of day {day:,}.")
        verdict = verdict_of(opened)
    with open_archive(archive_file(), game=game) as archive, archive.transaction():
        table = archive if group is None else existing_group(archive, group)
        opened.day(day).add_to(table)
        if day in table.answers():
            is_counted = [each.in_totals for each in table.verdicts() if each.day == day][-1]
            outcome = "is not stored: the one from before stays" if is_counted else "counts in no total"
            progress.announce(f"The answer of day {day:,} was entered already, so this verdict {outcome}.")
    if not verdict.candidates:
        raise InputError(f"No verdict: the shares of day {day:,} fit no word.")
    return verdict
