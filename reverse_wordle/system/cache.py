"""A cache that may be damaged, read-only or shared by several runs without changing any result."""

import os
import tempfile
import zlib
from contextlib import suppress
from pathlib import Path

from reverse_wordle.system.paths import cache_folder


def _checksum(name: str, payload: bytes | memoryview) -> bytes:
    return zlib.crc32(payload, zlib.crc32(name.encode())).to_bytes(8)


def load(name: str) -> memoryview | None:
    """What was stored under this name, or None if it is missing or not whole."""
    try:
        stored = memoryview((cache_folder() / name).read_bytes())
    except OSError:
        return None
    return stored[8:] if stored[:8] == _checksum(name, stored[8:]) else None


def store(name: str, payload: bytes) -> None:
    """Keep the payload if the disk allows. A reader sees all of it or none."""
    folder = cache_folder()
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        descriptor, draft = tempfile.mkstemp(dir=folder, suffix=".part")
        try:
            with os.fdopen(descriptor, "wb") as file:
                file.write(_checksum(name, payload))
                file.write(payload)
            Path(draft).replace(folder / name)
        finally:
            Path(draft).unlink(missing_ok=True)
