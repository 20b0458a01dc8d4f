"""Signal: its own export, main.jsonl, and the text of sigtop."""

import re
from collections.abc import Iterator
from typing import Any

from harvest.files.content import Content, Format
from harvest.files.formats.tabular import json_records
from harvest.files.logs import log_format
from harvest.files.records import dig, text_at, unix_time
from harvest.share import Post

_NAMES = [("nickname.given", "nickname.family"), ("systemGivenName", "systemFamilyName")]
_NAMES += [("profileGivenName", "profileFamilyName"), ("username", ""), ("e164", "")]
_VERSION, _QUOTED = re.compile(r"^\| Version: .*\n", re.MULTILINE), re.compile(r"^>.*\n?", re.MULTILINE)


def _name_of(contact: Any) -> str:
    names = (" ".join(text_at(contact, *field.split(".")) for field in fields).strip() for fields in _NAMES)
    return next(filter(None, names), "")


def _posts(content: Content) -> Iterator[Post]:
    """People are listed before their messages. Quotes and earlier versions lie beside a message's text."""
    people, own_name = dict[str, str](), "Me"
    is_list = content.head.lstrip().startswith("[")
    for record in content.messages() if is_list else json_records(content):
        own_name = text_at(record, "account", "givenName") or own_name
        if person := dig(record, "recipient"):
            people[text_at(person, "id")] = (
                _name_of(dig(person, "contact")) if dig(person, "self") is None else own_name
            )
        elif text := text_at(record, "chatItem", "standardMessage", "text", "body"):
            author, sent = text_at(record, "chatItem", "authorId"), dig(record, "chatItem", "dateSent")
            name = people.get(author, "")
            # Each export numbers its people anew, so a number means the same person only with the same name.
            player = content.senders.name("signal", f"{author} {name}".strip(), name, is_lasting=False)
            yield Post(text, player, time=unix_time(sent, 1000))


def _parted(text: str) -> tuple[str, str]:
    """An edited message lists its versions behind bars, the newest first."""
    if len(versions := _VERSION.split(text, 2)) > 1:
        text = re.sub(r"(?m)^\| ?", "", versions[1])
    return _QUOTED.sub("", text), "".join(_QUOTED.findall(text))


JSON_LINES = Format(
    "signal-jsonl",
    lambda content: '"backupTimeMs"' in content.head[:500],
    _posts,
    r"main\.jsonl",
)
TEXT = log_format(
    "sigtop",
    r"^From: (?P<name>[^\n]{1,120}?)(?: \([^()\n]*\))? *\nType: \w[^\n]*$",
    sign="\nType: ",
    parted=_parted,
)
