"""Counting the posts that were paid for, so that a daily cap holds across runs."""

from typing import NamedTuple, Protocol


class Purchase(NamedTuple):
    id: int
    posts: int


class Purchases(Protocol):
    def bought_today(self) -> int: ...
    def reserve(self, most: int, least: int, cap: int) -> Purchase | None: ...
    def settle(self, purchase: Purchase, posts: int) -> None: ...
