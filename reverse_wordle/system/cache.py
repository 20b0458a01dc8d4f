"""Caches on disk and in memory. One may be damaged, read-only or shared without changing any result."""

import os
import tempfile
import threading
import zlib
from collections.abc import Callable, Hashable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast
from weakref import WeakValueDictionary

from reverse_wordle.system.paths import cache_folder

T = TypeVar("T")

# Hold it around `numpy.load`. That calls `ast.parse`, which in Python 3.11 can fail if two threads are in it.
LOADING_ARRAYS = threading.Lock()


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


class Memory:
    """Keeps the values that were used last, as long as their sizes sum to no more than the capacity."""

    def __init__(self, capacity: int) -> None:
        self._capacity = capacity
        self._values: dict[Hashable, tuple[Any, int]] = {}  # with their sizes, the oldest first
        self._makers: WeakValueDictionary[Hashable, threading.Lock] = WeakValueDictionary()
        self._lock = threading.Lock()

    def get(self, key: Hashable, make: Callable[[], T], size: Callable[[T], int]) -> T:
        """Threads that want the same value wait for the first to make it."""
        with self._lock:
            maker = self._makers.setdefault(key, threading.Lock())
        with maker:
            with self._lock:
                if key in self._values:
                    self._values[key] = self._values.pop(key)  # which makes it the newest
                    return cast(T, self._values[key][0])
            value = make()
            self._keep(key, value, size(value))
            return value

    def peek(self, key: Hashable) -> Any:
        kept = self._values.get(key)
        return kept[0] if kept else None

    def _keep(self, key: Hashable, value: object, size: int) -> None:
        if size > self._capacity:
            return
        with self._lock:
            self._values[key] = value, size
            excess = sum(each for _, each in self._values.values()) - self._capacity
            while excess > 0:
                excess -= self._values.pop(next(iter(self._values)))[1]


# For the whole process. Sizes are in bytes, and may be rough. Begin a key with the kind of its value.
MEMORY = Memory(200_000_000)
