"""Filling a group and looking into it, without the time that a verdict takes."""

import json

import reverse_wordle as rw
from reverse_wordle.groups.ledger import Ledger
from reverse_wordle.groups.opening import open_group
from reverse_wordle.groups.storage import reading_group


def notes_on(source, name="g", day=None):
    with open_group(source, name, day=day, game="en") as opened:
        pass
    return opened.notes


def add(source, name="g", day=None):
    notes_on(source, name, day)
    return rw.find_group(name)


def stored(name="g"):
    with reading_group(name) as group:
        return list(Ledger.of(group).shares().values())


def telegram_export(*messages):
    """Of (account, name, text)."""
    listed = [{"from_id": f"user{number}", "from": name, "text": text} for number, name, text in messages]
    return json.dumps({"messages": listed}).encode()
