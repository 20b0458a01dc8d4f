"""A cache in memory, of bounded size."""

import threading
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar
from weakref import WeakValueDictionary

T = TypeVar("T")


class Memory(Generic[T]):
    """Keeps the values that were used last, as long as their sizes sum to no more than the capacity."""

    def __init__(self, capacity: int, size: Callable[[T], int]) -> None:
        self._capacity, self._size = capacity, size
        self._values: dict[Hashable, T] = {}  # the oldest first
        self._makers: WeakValueDictionary[Hashable, threading.Lock] = WeakValueDictionary()
        self._lock = threading.Lock()

    def get(self, key: Hashable, make: Callable[[], T]) -> T:
        """Threads that want the same value wait for the first to make it."""
        with self._lock:
            maker = self._makers.setdefault(key, threading.Lock())
        with maker:
            with self._lock:
                if key in self._values:
                    return self._values.setdefault(key, self._values.pop(key))
            self._keep(key, value := make())
            return value

    def peek(self, key: Hashable) -> T | None:
        return self._values.get(key)

    def _keep(self, key: Hashable, value: T) -> None:
        if self._size(value) > self._capacity:
            return
        with self._lock:
            self._values[key] = value
            while sum(map(self._size, self._values.values())) > self._capacity:
                del self._values[next(iter(self._values))]
