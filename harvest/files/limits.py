"""How much input is too much. Each limit lies above what people really bring."""

import gzip
from collections.abc import Iterable
from typing import IO

from harvest.errors import InputError

MAX_INPUT_BYTES = 1 << 30
MAX_LINE = 1 << 20
MAX_LINES = 30_000_000  # a tag counts as a line; the most shares that we take fill some 24 million
MAX_RECORDS = 4_000_000
MAX_SHARES = 3_000_000
MAX_FILES = 200_000
MAX_NESTING = 200
# Unlike lines, a JSON document is held whole: at most 4 bytes a character and some 70 a value.
MAX_DOCUMENT = 200_000_000
MAX_VALUES = 12_000_000
MAX_PICTURE_BYTES = 50_000_000
_GZIP = b"\x1f\x8b"


def past_limit(name: str, limit: int, unit: str) -> InputError:
    return InputError(f"{name} holds more than the limit of {limit:,} {unit}. Split it.")


def nested_too_deeply(name: str) -> InputError:
    return InputError(f"{name} is nested deeper than the limit, and than any export.")


def check_size(size: int, name: str) -> None:
    if size > MAX_INPUT_BYTES:
        raise InputError(f"{name} is larger than the limit of {MAX_INPUT_BYTES >> 30} GiB. Split it.")


def unpacked(stream: IO[bytes]) -> IO[bytes] | gzip.GzipFile:
    start = stream.tell()
    is_packed = stream.read(len(_GZIP)) == _GZIP
    stream.seek(start)
    return gzip.GzipFile(fileobj=stream, mode="rb") if is_packed else stream


def measured_lines(streams: Iterable[IO[bytes]], name: str) -> int:
    """Count the lines, and refuse too much input unparsed: counting is a hundred times as fast as parsing."""
    size = lines = tags = 0
    for stream in streams:
        start = stream.tell()
        source = unpacked(stream)
        while data := source.read(1 << 20):
            size += len(data)
            lines += data.count(b"\n")
            tags += data.count(b"<")
            check_size(size, name)
            if lines + tags > MAX_LINES:
                raise past_limit(name, MAX_LINES, "lines and tags")
        stream.seek(start)
    return lines
