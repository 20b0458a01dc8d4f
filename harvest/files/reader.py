"""Reading the posts of a file, which is recognised by its content, or of a zip or folder of files."""

import os
import posixpath
import re
import zipfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import IO, NamedTuple

from harvest.errors import EmptyInputError, InputError
from harvest.files import limits
from harvest.files.attachments import (
    PICTURE_NAME,
    Opener,
    is_picture,
    posts_in_picture,
    with_attachments,
)
from harvest.files.decoding import STDIN, chunks_of, display_name, opened, read_errors, text_chunks
from harvest.files.documents import parsed_document
from harvest.files.formats import FORMATS
from harvest.files.formats.base import Content, Format
from harvest.files.formats.communities import SLACK_ROSTER, X_ROSTER, slack_people, x_people
from harvest.parse.blocks import bare_rows
from harvest.reading import Reading
from harvest.share import WORD_LENGTH, Post

_EXPORT = re.compile(f"(?:^|/)(?:{'|'.join(each.member for each in FORMATS if each.member)})$")
_TEXT = re.compile(r"\.(?:txt|md|json|jsonl|csv|tsv|log|html?|xml|eml|mbox)(?:\.gz)?$", re.IGNORECASE)
_HIDDEN = re.compile(r"(?:^|/)(?:__MACOSX/|\.)")
_ROSTERS = {SLACK_ROSTER: slack_people, X_ROSTER: x_people}  # files that name an export's people
_SIGNATURE = 16  # bytes
# Files that hold shares in a form that is not read: the cause, and the way out.
_BY_SIGNATURE = {
    rb"(?:\xef\xbb\xbf)?\s*\{\\rtf": "is rich text (RTF). Save it as plain text in UTF-8, or paste its text.",
    rb"%PDF": "is a PDF. Paste its text, or give a screenshot.",
    rb"\xd0\xcf\x11\xe0": "is an older Office file. Save it as CSV UTF-8, or as plain text in UTF-8.",
    rb"(?s)....ftyp(?:hei|mif|avif)": "is a HEIC or AVIF picture. Save it as PNG or JPEG.",
    rb"GIF8[79]a|II\*\0|MM\0\*": "is a GIF or TIFF picture. Save it as PNG or JPEG.",
}
_ANY_GREEN = re.compile(f"[🟩🟧]|[+g]{{{WORD_LENGTH}}}", re.IGNORECASE)
_LOST_ROW = rf"[?\ufffd⬛⬜]{{{WORD_LENGTH},{2 * WORD_LENGTH}}}"
_LOST_SQUARES = re.compile(
    rf"(?:/6\*?|rows\W(?s:.{{0,200}}?))\s*+{_LOST_ROW}\s++{_LOST_ROW}|\b1/6\*?\s++{_LOST_ROW}"
)
# Office files are zips too, and each kind has a member that gives it away.
_BY_MEMBER = {
    "xl/workbook.xml": "is an Excel workbook (.xlsx). Save it as CSV UTF-8.",
    "word/document.xml": "is a Word document (.docx). Save it as plain text in UTF-8, or paste its text.",
    "META-INF/manifest.xml": "is an OpenDocument file. Save it as CSV UTF-8, or as plain text in UTF-8.",
    "Index/Document.iwa": "is a Numbers or Pages file. Export it as CSV, or as plain text.",
}


class BundledFile(NamedTuple):
    name: str
    size: int
    open: Callable[[], IO[bytes]]


@dataclass
class Bundle:
    """An export of several files: a zip, read in place, or the folder that it was unpacked to."""

    members: dict[str, BundledFile]
    texts: list[BundledFile]
    loose_pictures: list[BundledFile]  # none in an app's export, where they are avatars and the like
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


def _zip_bundle(stream: IO[bytes], name: str) -> Bundle:
    with _bad_headers():
        archive = zipfile.ZipFile(stream)
    for member, cause in _BY_MEMBER.items():
        if member in archive.namelist():
            raise InputError(f"{name} {cause}")
    if any(info.flag_bits & 1 for info in archive.infolist()):
        raise InputError(f"{name} is locked with a password. Unpack it first.")

    def unpack(info: zipfile.ZipInfo) -> IO[bytes]:
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise InputError(f"{name} is compressed in an unusual way. Unpack it first.")
        with _bad_headers():
            return archive.open(info)

    members = (BundledFile(each.filename, each.file_size, partial(unpack, each)) for each in archive.filelist)
    return _bundle(members, name, "zip")


def _files_below(folder: Path) -> Iterator[BundledFile]:
    for parent, folders, files in os.walk(folder):
        folders[:] = [each for each in folders if not each.startswith(".")]
        for path in filter(Path.is_file, map(Path(parent).joinpath, files)):
            name = path.relative_to(folder).as_posix()
            yield BundledFile(name, path.stat().st_size, partial(_open_file, path))


def _open_file(path: Path) -> IO[bytes]:
    return path.open("rb")


def _open_below(folder: Path, path: str) -> IO[bytes] | None:
    """Open a file if it lies below the folder, as the pictures around an export's one file do."""
    file = folder / path
    is_there = os.path.isfile(file)  # noqa: PTH113 (Path raises on a name that is too long)
    return file.open("rb") if is_there and file.resolve().is_relative_to(folder.resolve()) else None


def _bundle(found: Iterator[BundledFile], name: str, kind: str) -> Bundle:
    listed = list(islice(found, limits.MAX_FILES + 1))
    if len(listed) > limits.MAX_FILES:
        raise limits.past_limit(name, limits.MAX_FILES, "files")
    members = sorted((each for each in listed if not _HIDDEN.search(each.name)), key=_natural_order)
    texts = [each for each in members if _EXPORT.search(each.name)]
    pictures = []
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


@dataclass
class Reader:
    reading: Reading  # what is learnt of the input on the way is noted here
    format: Format | None = None  # of every text, in place of recognising it

    def path_posts(self, path: str) -> Iterator[Post]:
        """The posts of a file, a folder or "-"."""
        name = display_name(path)
        if path != STDIN and os.path.isdir(path):  # noqa: PTH112 (Path raises on a name that is too long)
            yield from self._bundle_posts(_bundle(_files_below(Path(path)), str(Path(path)), "folder"), name)
            return
        with opened(path) as stream:
            beside = None if path == STDIN else partial(_open_below, Path(path).parent)
            yield from self.stream_posts(stream, name, beside)

    def stream_posts(self, stream: IO[bytes], name: str, open_beside: Opener | None = None) -> Iterator[Post]:
        if _head(stream).startswith(b"PK\3\4"):
            return self._bundle_posts(_zip_bundle(stream, name), name)
        return self._file_posts(stream, name, open_beside, {})

    def text_posts(self, text: str, name: str) -> Iterator[Post]:
        if text.startswith("{"):  # of all that is refused, only rich text can be pasted
            _check_signature(text[:_SIGNATURE].encode(errors="replace"), name)
        return self._posts(chunks_of(text), name, text.count("\n"), None, {})

    def _file_posts(
        self, stream: IO[bytes], name: str, open_beside: Opener | None, people: Mapping[str, str]
    ) -> Iterator[Post]:
        head = _head(stream)
        if is_picture(head):
            return iter(posts_in_picture(stream, name, self.reading))
        _check_signature(head, name)
        lines = limits.measured_lines([stream], name)
        return self._posts(text_chunks(stream, name), name, lines, open_beside, people)

    def _bundle_posts(self, bundle: Bundle, name: str) -> Iterator[Post]:
        loose = (each for each in bundle.loose_pictures if each.name not in bundle.attached)
        errors = []
        any_read = False
        for member in chain(bundle.texts, loose):
            inner = f"{name}: {member.name}"
            beside = partial(bundle.open_beside, member)
            try:
                with read_errors(inner), member.open() as stream, suppress(EmptyInputError):
                    yield from self._file_posts(stream, inner, beside, bundle.people)
                any_read = True
            except InputError as error:
                errors.append(error)
        if not any_read:
            raise errors[0]
        for each in errors:
            self.reading.leave_out(each)

    def _posts(
        self, chunks: Iterator[str], name: str, lines: int, beside: Opener | None, people: Mapping[str, str]
    ) -> Iterator[Post]:
        first = next((chunk for chunk in chunks if chunk.strip()), None)
        if first is None:
            raise EmptyInputError(f"{name} is empty.")
        reading = self.reading
        content = Content(name, first, chain([first], chunks), reading, people, lines)
        _check_squares(content.head, name)
        reading.patterns += bare_rows(first)
        found = self.format or next(each for each in FORMATS if each.recognises(content))
        reading.is_chat |= found.is_chat
        posts = iter(found.posts(content))
        return with_attachments(posts, name, reading, beside) if found.is_chat else posts


def _head(stream: IO[bytes]) -> bytes:
    start = stream.tell()
    head = stream.read(_SIGNATURE)
    stream.seek(start)
    return head


def _check_signature(head: bytes, name: str) -> None:
    for signature, cause in _BY_SIGNATURE.items():
        if re.match(signature, head):
            raise InputError(f"{name} {cause}")


def _check_squares(head: str, name: str) -> None:
    if ("??" in head or "\ufffd" in head) and not _ANY_GREEN.search(head) and _LOST_SQUARES.search(head):
        raise InputError(
            f"{name} was saved in an encoding that turned its squares into '?'. Save it as UTF-8 "
            "from the original (in a spreadsheet, CSV UTF-8)."
        )
