"""Bytes to lines of text, however they were saved."""

import codecs
import gzip
import io
import math
import re
import sys
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import chain
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO

from charset_normalizer import from_bytes

from harvest.errors import InputError
from harvest.files.limits import MAX_LINE, check_size, unpacked

_CHUNK = 1 << 18
_IN_MEMORY = 1 << 25
STDIN = "-"
_DAMAGE = (gzip.BadGzipFile, zipfile.BadZipFile, EOFError, NotImplementedError, zlib.error)

# Ends on a whole character in every encoding that is read, wherever the sample was cut.
_WHOLE_CHARACTERS = re.compile(rb"(?s)(?:.{4})*..[\0-\x7f]{2}")
_NARROW = ["utf_8", "utf_16", "cp1252"]
_WIDE = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_BINARY = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF", b"%PDF", b"PK\3\4", b"\x7fELF", b"SQLite format")


def display_name(path: str) -> str:
    return "stdin" if path == STDIN else path


@contextmanager
def read_errors(name: str) -> Iterator[None]:
    """Turn any failure in reading or unpacking into an InputError."""
    try:
        yield
    except FileNotFoundError:
        raise InputError(f"{name}: no such file.") from None
    except _DAMAGE:
        raise InputError(f"{name} is a damaged or incomplete compressed file.") from None
    except InputError:
        raise
    except MemoryError:
        raise InputError(f"{name} is too large for this machine's memory. Split it.") from None
    except UnicodeDecodeError:
        raise InputError(f"{name} is not in the encoding that it was opened with. Open it as 'rb'.") from None
    except (OSError, ValueError) as error:  # the latter for a closed file, or a name that no file can have
        reason = str(getattr(error, "strerror", None) or error).rstrip(".")
        raise InputError(f"{name} cannot be read: {reason}.") from None


@contextmanager
def opened(path: str) -> Iterator[IO[bytes]]:
    """The bytes of a file or of stdin."""
    name = display_name(path)
    with read_errors(name), ExitStack() as stack:
        if path == STDIN:
            stream: IO[bytes] = sys.stdin.buffer if sys.stdin else io.BytesIO()
        else:
            stream = stack.enter_context(Path(path).open("rb"))
        yield stack.enter_context(rewindable(stream, name))


@contextmanager
def rewindable(stream: IO[bytes], name: str) -> Iterator[IO[bytes]]:
    """A seekable stream. Input is measured and recognised first, so a pipe is copied to a nameless file."""
    is_file = isinstance(stream, io.BufferedReader)
    if isinstance(stream, io.BytesIO) or (is_file and stream.seekable() and not stream.isatty()):
        yield stream
        return
    with SpooledTemporaryFile(_IN_MEMORY) as copy:
        while data := stream.read(_CHUNK):
            check_size(copy.tell() + len(data), name)
            copy.write(data)
            if is_file and stream.isatty() and len(data) < _CHUNK:  # a terminal gives its end only once
                break
        copy.seek(0)
        yield copy


def text_chunks(stream: IO[bytes], name: str) -> Iterator[str]:
    """The stream's text in pieces, unpacked if it is gzip, with every line end as a newline."""
    source = unpacked(stream)
    data = source.read(_CHUNK)
    characters = codecs.getincrementaldecoder(_encoding(data, name))("replace")
    decoder = io.IncrementalNewlineDecoder(characters, translate=True)
    size = 0
    while data:
        size += len(data)
        check_size(size, name)
        text = decoder.decode(data).replace("\0", "")
        yield text.removeprefix("\ufeff") if size == len(data) else text
        data = source.read(_CHUNK)
    yield decoder.decode(b"", final=True)


def _encoding(head: bytes, name: str) -> str:
    whole = _WHOLE_CHARACTERS.match(head) if len(head) >= _CHUNK else None
    is_wide = 0 in head
    sample = whole[0] if whole else head
    allowed = _WIDE if is_wide else _NARROW
    # No threshold: a grid is too odd a text to be judged by its look.
    matches = from_bytes(sample, cp_isolation=allowed, threshold=math.inf, preemptive_behaviour=False)
    if head.startswith(_BINARY) or (is_wide and not matches):
        raise InputError(f"{name} is a binary file, not text.")
    encodings = [match.encoding for match in matches]  # best first, but valid UTF-8 is no accident
    return encodings[0] if encodings and (is_wide or "utf_8" not in encodings) else "utf_8"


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
