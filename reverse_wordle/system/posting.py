"""Posting at most once, for the webhooks and both bots."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Protocol


class Slot(Protocol):
    """The archive's place for one post."""

    def claim(self) -> bool:
        """Returns whether it was free."""

    def release(self) -> None: ...


async def post_once(
    slot: Slot, send: Callable[[], Awaitable[object]], never_arrived: Callable[[Exception], bool]
) -> None:
    """The slot is claimed first, so that neither a crash nor a second run repeats the post.

    It is freed for another try only after a failure that shows that the post did not arrive.
    """
    if await asyncio.to_thread(slot.claim):
        try:
            await send()
        except Exception as error:
            if never_arrived(error):
                await asyncio.to_thread(slot.release)
            raise
