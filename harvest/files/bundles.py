"""Exports of several files: a zip, read in place, or the folder that it was unpacked to."""

import io
import re
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO, NamedTuple

from harvest.errors import InputError
from harvest.files.decoding import MAX_INPUT_BYTES, text_chunks
from harvest.files.documents import parsed_document
from harvest.files.exports import slack_people
from harvest.files.records import text_at

MAX_FILES = 200_000
_MAX_PIPED_ZIP = 200_000_000
_SLACK_DAY = re.compile(r"(?:^|/)\d{4}-\d\d-\d\d\.json$")
_TWEETS = re.compile(r"(?:^|/)tweets?(?:-part\d+)?\.js$")
_CHAT = re.compile(r"(?:^|/)(?:result\.json|_chat\.txt|[^/]*WhatsApp[^/]*\.txt)$")
_TEXT = re.compile(r"\.(?:txt|json|jsonl|csv|tsv|log)$", re.IGNORECASE)
_HIDDEN = re.compile(r"(?:^|/)(?:__MACOSX/|\.)")


class Member(NamedTuple):
    name: str
    size: int
    open: Callable[[], IO[bytes]]


class Bundle(NamedTuple):
    members: list[Member]  # those that hold posts
    people: dict[str, str]  # names by id


@contextmanager
def _bad_headers() -> Iterator[None]:
    """zipfile lets a garbled name or offset out as some other error."""
    try:
        yield
    except (ValueError, OverflowError) as error:
        raise zipfile.BadZipFile from error


def zip_bundle(stream: IO[bytes], name: str) -> Bundle:
    if not stream.seekable():
        stream = io.BytesIO(stream.read(_MAX_PIPED_ZIP + 1))
        if len(stream.getvalue()) > _MAX_PIPED_ZIP:
            raise InputError(
                f"A zip on a pipe has a limit of {_MAX_PIPED_ZIP // 10**6} MB. Name the file instead."
            )
    with _bad_headers():
        archive = zipfile.ZipFile(stream)
    if any(info.flag_bits & 1 for info in archive.infolist()):
        raise InputError(f"{name} is locked with a password. Unpack it first.")

    def unpack(info: zipfile.ZipInfo) -> IO[bytes]:
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise InputError(f"{name} is compressed in an unusual way. Unpack it first.")
        with _bad_headers():
            return archive.open(info)

    members = (Member(info.filename, info.file_size, partial(unpack, info)) for info in archive.infolist())
    return _bundle(
        members, name, [_SLACK_DAY, _TWEETS, _CHAT, _TEXT], "is a zip without any chat or text file in it."
    )


def _open_file(path: Path) -> IO[bytes]:
    return path.open("rb")


def folder_bundle(folder: Path) -> Bundle:
    paths = (path for pattern in ("*", "*/*") for path in folder.glob(pattern) if path.is_file())
    members = (
        Member(path.relative_to(folder).as_posix(), path.stat().st_size, partial(_open_file, path))
        for path in paths
    )
    return _bundle(
        members,
        str(folder),
        [_SLACK_DAY, _TWEETS, _CHAT],
        "is a folder, and no export. Name the files in it.",
    )


def _bundle(found: Iterator[Member], name: str, kinds: list[re.Pattern[str]], otherwise: str) -> Bundle:
    listed = list(islice(found, MAX_FILES + 1))
    if len(listed) > MAX_FILES:
        raise InputError(f"{name} holds more than the limit of {MAX_FILES:,} files.")
    members = sorted(
        (member for member in listed if not _HIDDEN.search(member.name)), key=lambda member: member.name
    )
    wanted = next(
        filter(None, ([member for member in members if kind.search(member.name)] for kind in kinds)), None
    )
    if wanted is None:
        raise InputError(f"{name} {otherwise}")
    rosters = [
        member
        for member in members
        if re.search(r"(?:^|/)(?:(?:org_)?users\.json|account\.js)$", member.name)
    ]
    if sum(member.size for member in wanted + rosters) > MAX_INPUT_BYTES:
        raise InputError(f"{name} unpacks to more than the limit of {MAX_INPUT_BYTES >> 30} GiB.")
    people: dict[str, str] = {}
    for roster in rosters:
        with roster.open() as stream:
            document = parsed_document(text_chunks(stream, name), f"{name}: {roster.name}")
        if roster.name.endswith(".json"):
            people |= slack_people(document)
        elif isinstance(document, list) and document:
            people[""] = text_at(document[0], "account", "username") or "me"
    return Bundle(wanted, people)
