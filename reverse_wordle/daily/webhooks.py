"""Telling a Discord or Slack channel the day's result, once, without spoiling it."""

from typing import Any

from harvest.archive.store import Archive
from harvest.errors import ServiceError
from harvest.settings import Settings
from harvest.sources.http import Unanswered, checked_url, new_session
from reverse_wordle.present.phrases import hidden_summary
from reverse_wordle.verdict import Verdict


def _message(service: str, verdict: Verdict, with_word: bool) -> dict[str, Any]:
    text = hidden_summary(verdict)
    if service == "Slack":  # it has no markup for spoilers
        return {"text": text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")}
    covered = f" ||{verdict.candidates[0].word.upper()}||" * with_word
    return {"content": text + covered, "allowed_mentions": {"parse": []}}


def announce(
    archive: Archive, settings: Settings, day: int, verdict: Verdict, *, with_word: bool
) -> list[str]:
    """Post to each webhook that has not had this day. Returns what went wrong."""
    problems = []
    for service, url in [("Discord", settings.discord_webhook), ("Slack", settings.slack_webhook)]:
        if not url or not archive.claim_announcement(day, service):
            continue
        name = f"The {service} webhook"
        try:
            with new_session(name, settings.timeout, repeatable=False) as session:
                session.post(
                    checked_url(url, service, secret=True), json=_message(service, verdict, with_word)
                )
        except ServiceError as error:
            problems.append(str(error))
            if not isinstance(error, Unanswered):  # that one may have arrived
                archive.release_announcement(day, service)
    return problems
