"""The messages whose pictures are still to be fetched. They wait apart, so that they hold up nothing else."""

import discord

_TRIES = 5  # a round apart


class Backlog:
    def __init__(self) -> None:
        self._waiting: dict[int, tuple[discord.Message, int]] = {}

    def __len__(self) -> int:
        return len(self._waiting)

    def add(self, message: discord.Message) -> None:
        self._waiting[message.id] = message, 0

    def drop(self, number: int) -> None:
        self._waiting.pop(number, None)

    def newest_first(self) -> list[int]:
        """Questions are mostly about today."""
        return sorted(self._waiting, reverse=True)

    def message(self, number: int) -> discord.Message | None:
        return self._waiting[number][0] if number in self._waiting else None

    def give_up_on(self, number: int) -> bool:
        """Count a failure. Returns whether it was the last."""
        message, failures = self._waiting.pop(number)
        if failures + 1 < _TRIES:
            self._waiting[number] = message, failures + 1
        return number not in self._waiting
