"""Filling a group and looking into it, without the time that a verdict takes."""

import json

import reverse_wordle as rw
from harvest.sightings import Sighting
from reverse_wordle.groups.opening import open_group


def notes_on(source, name="g", day=None):
    with open_group(source, name, day=day, game="en") as opened:
        pass
    return [note.text for note in opened.notes]


def add(source, name="g", day=None):
    notes_on(source, name, day)
    return rw.find_group(name)


def stored(name="g"):
    return [share for shares in rw.find_group(name).grids.values() for share in shares]


def sent(share, account=None, time=None):
    """As a bot sees it."""
    return Sighting.of(share)._replace(account=account, time=time)


def telegram_export(*messages):
    """Of (account, name, text)."""
    listed = [{"from_id": f"user{number}", "from": name, "text": text} for number, name, text in messages]
    return json.dumps({"messages": listed}).encode()
