"""Bytes to lines of text, however they were saved, within stated limits."""

import codecs
import gzip
import io
import sys
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import IO

from harvest.errors import InputError

MAX_INPUT_BYTES = 1 << 30
MAX_LINE = 1 << 20
_CHUNK = 1 << 18
STDIN = "-"
_DAMAGE = (gzip.BadGzipFile, zipfile.BadZipFile, EOFError, NotImplementedError, zlib.error)

_BYTE_ORDER_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
]


def display_name(path: str) -> str:
    return "stdin" if path == STDIN else path


@contextmanager
def read_errors(name: str) -> Iterator[None]:
    """What goes wrong in reading or unpacking becomes an InputError."""
    try:
        yield
    except FileNotFoundError:
        raise InputError(f"{name}: no such file.") from None
    except _DAMAGE:
        raise InputError(f"{name} is a damaged or incomplete compressed file.") from None
    except OSError as error:
        raise InputError(f"{name} cannot be read: {error.strerror or error}.") from None


@contextmanager
def opened(path: str) -> Iterator[IO[bytes]]:
    """The bytes of a file or of stdin."""
    with read_errors(display_name(path)):
        if path == STDIN:
            yield sys.stdin.buffer if sys.stdin else io.BytesIO()
            return
        check_size(Path(path).stat().st_size, path)
        with Path(path).open("rb") as stream:
            yield stream


def check_size(size: int, name: str) -> None:
    if size > MAX_INPUT_BYTES:
        raise InputError(f"{name} is larger than the limit of {MAX_INPUT_BYTES >> 30} GiB. Split it.")


class _Resumed(io.RawIOBase):
    """A stream with the bytes that were already taken from it put back, since pipes cannot seek."""

    def __init__(self, head: bytes, rest: IO[bytes]) -> None:
        self._head, self._rest = io.BytesIO(head), rest

    def read(self, size: int = -1) -> bytes:
        return self._head.read(size) or self._rest.read(size)


def text_chunks(stream: IO[bytes], name: str) -> Iterator[str]:
    """The stream's text in pieces, unpacked if it is gzip, with every line end as a newline."""
    data = stream.read(_CHUNK)
    source: IO[bytes] | gzip.GzipFile = stream
    if data.startswith(b"\x1f\x8b"):
        source = gzip.GzipFile(fileobj=_Resumed(data, stream))
        data = source.read(_CHUNK)
    characters = codecs.getincrementaldecoder(_encoding(data, name))("replace")
    decoder = io.IncrementalNewlineDecoder(characters, translate=True)
    size = 0
    while data:
        size += len(data)
        check_size(size, name)
        yield decoder.decode(data).replace("\0", "")
        data = source.read(_CHUNK)
    yield decoder.decode(b"", final=True)


def _encoding(head: bytes, name: str) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if head.startswith(mark):
            return encoding
    sample = head[:8192]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    encoding = "utf-8"
    if max(even, odd) > len(sample) / 40 and min(even, odd) * 4 < max(even, odd):
        encoding = "utf-16-be" if even > odd else "utf-16-le"
    text = sample.decode(encoding, "replace")
    controls = sum(character < "\t" or "\x0e" <= character < "\x1b" for character in text)
    if controls > max(3, len(text) / 25) or head.startswith(
        (b"\x89PNG", b"\xff\xd8\xff", b"%PDF", b"PK\3\4")
    ):
        raise InputError(f"{name} is a binary file, not text.")
    # Legacy text has stray high bytes and no valid multi-byte character.
    damaged = text[:-1].count("\ufffd")
    if encoding == "utf-8" and damaged and text.replace("\ufffd", "").isascii():
        return "cp1252"
    return encoding


def whole_lines(chunks: Iterable[str], name: str) -> Iterator[str]:
    """The same text in pieces that end at a line end."""
    pending = ""
    for chunk in chunks:
        first_end = chunk.find("\n")
        if len(pending) + (len(chunk) if first_end < 0 else first_end) > MAX_LINE:
            raise InputError(f"{name} has a line longer than the limit of {MAX_LINE:,} characters.")
        if first_end < 0:
            pending += chunk
            continue
        cut = chunk.rfind("\n") + 1
        yield pending + chunk[:cut]
        pending = chunk[cut:]
    if pending:
        yield pending + "\n"


def lines_of(chunks: Iterable[str], name: str) -> Iterator[str]:
    return chain.from_iterable(map(io.StringIO, whole_lines(chunks, name)))


def chunks_of(text: str) -> Iterator[str]:
    """Text that is already in memory, in the form of `text_chunks`."""
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    return (text[start : start + _CHUNK] for start in range(0, len(text), _CHUNK))


def file_lines(path: str) -> Iterator[str]:
    with opened(path) as stream:
        yield from lines_of(text_chunks(stream, display_name(path)), display_name(path))
