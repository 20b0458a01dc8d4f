"""Exports of several files: a zip, read in place, or the folder that it was unpacked to."""

import os
import posixpath
import re
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO, NamedTuple

from harvest.errors import InputError
from harvest.files import limits
from harvest.files.attachments import PICTURE_NAME
from harvest.files.decoding import text_chunks
from harvest.files.documents import parsed_document
from harvest.files.formats import FORMATS, slack, x
from harvest.files.refusals import check_members

_EXPORT = re.compile(f"(?:^|/)(?:{'|'.join(each.member for each in FORMATS if each.member)})$")
_TEXT = re.compile(r"\.(?:txt|md|json|jsonl|csv|tsv|log|html?|xml|eml|mbox)(?:\.gz)?$", re.IGNORECASE)
_HIDDEN = re.compile(r"(?:^|/)(?:__MACOSX/|\.)")
_ROSTERS = {slack.ROSTER: slack.people, x.ROSTER: x.people}


class BundledFile(NamedTuple):
    name: str
    size: int
    open: Callable[[], IO[bytes]]


@dataclass
class Bundle:
    members: dict[str, BundledFile]
    texts: list[BundledFile]
    loose_pictures: list[
        BundledFile
    ]  # none in an app's export, where those not attached are avatars and the like
    people: dict[str, str]  # names by id
    attached: set[str] = field(default_factory=set)

    def open_beside(self, text: BundledFile, path: str) -> IO[bytes] | None:
        beside = posixpath.join(posixpath.dirname(text.name), path)
        member = self.members.get(beside) or self.members.get(path)
        if member is None:
            return None
        self.attached.add(member.name)
        return member.open()


@contextmanager
def _bad_headers() -> Iterator[None]:
    """Raise BadZipFile for a garbled name or offset, which zipfile lets out as some other error."""
    try:
        yield
    except (ValueError, OverflowError) as error:
        raise zipfile.BadZipFile from error


def zip_bundle(stream: IO[bytes], name: str) -> Bundle:
    with _bad_headers():
        archive = zipfile.ZipFile(stream)
    check_members(archive.namelist(), name)
    if any(info.flag_bits & 1 for info in archive.infolist()):
        raise InputError(f"{name} is locked with a password. Unpack it first.")

    def unpack(info: zipfile.ZipInfo) -> IO[bytes]:
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise InputError(f"{name} is compressed in an unusual way. Unpack it first.")
        with _bad_headers():
            return archive.open(info)

    members = (
        BundledFile(info.filename, info.file_size, partial(unpack, info)) for info in archive.infolist()
    )
    return _bundle(members, name, "zip")


def folder_bundle(folder: Path) -> Bundle:
    return _bundle(_files_below(folder), str(folder), "folder")


def _files_below(folder: Path) -> Iterator[BundledFile]:
    for parent, folders, files in os.walk(folder):
        folders[:] = [each for each in folders if not each.startswith(".")]
        for path in filter(Path.is_file, map(Path(parent).joinpath, files)):
            yield BundledFile(
                path.relative_to(folder).as_posix(), path.stat().st_size, partial(_open_file, path)
            )


def _open_file(path: Path) -> IO[bytes]:
    return path.open("rb")


def open_below(folder: Path, path: str) -> IO[bytes] | None:
    """Open a file if it lies below the folder, as the pictures around an export's one file do."""
    file = folder / path
    is_there = os.path.isfile(file)  # noqa: PTH113 (Path raises on a name that is too long)
    return _open_file(file) if is_there and file.resolve().is_relative_to(folder.resolve()) else None


def _bundle(found: Iterator[BundledFile], name: str, kind: str) -> Bundle:
    listed = list(islice(found, limits.MAX_FILES + 1))
    if len(listed) > limits.MAX_FILES:
        raise limits.past_limit(name, limits.MAX_FILES, "files")
    members = sorted((each for each in listed if not _HIDDEN.search(each.name)), key=_natural_order)
    texts, pictures = [each for each in members if _EXPORT.search(each.name)], []
    if not texts:
        texts = [each for each in members if _TEXT.search(each.name)]
        pictures = [each for each in members if PICTURE_NAME.search(each.name)]
    if not texts and not pictures:
        raise InputError(f"{name} is a {kind} without any chat, text file or picture in it.")
    rosters = [
        (each, people_in)
        for pattern, people_in in _ROSTERS.items()
        for each in members
        if re.fullmatch(pattern, posixpath.basename(each.name))
    ]
    counted = list(dict.fromkeys(texts + [roster for roster, _ in rosters]))
    if sum(each.size for each in counted) > limits.MAX_INPUT_BYTES:
        raise InputError(f"{name} unpacks to more than the limit of {limits.MAX_INPUT_BYTES >> 30} GiB.")
    limits.measured_lines(_streams(counted), name)
    people: dict[str, str] = {}
    for roster, people_in in rosters:
        with roster.open() as stream:
            people |= people_in(parsed_document(text_chunks(stream, name), f"{name}: {roster.name}"))
    return Bundle({each.name: each for each in members}, texts, pictures, people)


def _natural_order(member: BundledFile) -> str:
    """A sort key under which messages2.html comes before messages10.html."""
    return re.sub(r"\d+", lambda number: number[0].zfill(20), member.name)


def _streams(members: list[BundledFile]) -> Iterator[IO[bytes]]:
    for member in members:
        with member.open() as stream:
            yield stream
