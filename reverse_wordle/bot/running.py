"""Running the bot on every service that has a token."""

import asyncio
import time
from contextlib import suppress
from importlib import import_module
from threading import Thread

from harvest.errors import InputError
from harvest.settings import Settings
from reverse_wordle.bot.channel import Report
from reverse_wordle.groups.published import keep_up
from reverse_wordle.system.paths import config_file

_HOUR = 3600


def services(settings: Settings) -> list[str]:
    """Each has an extra of its name, and a package here whose `client` has `run`."""
    found = [name for name in ("discord", "telegram") if getattr(settings, f"{name}_token")]
    if not found:
        raise InputError(f"Set the bot's token under [discord] or [telegram] in {config_file()}.")
    return found


def _fetch_answers(report: Report) -> None:
    """For as long as the bot runs. An hour on which no day has ended asks for nothing."""
    while True:
        for note in keep_up():
            report(str(note))
        time.sleep(_HOUR)


def run(settings: Settings, report: Report) -> None:
    """Until it is interrupted, or a service fails for good."""
    clients = [import_module(f"{__package__}.{name}.client") for name in services(settings)]

    async def run_all() -> None:
        Thread(target=_fetch_answers, args=(report,), daemon=True).start()
        await asyncio.gather(*(client.run(settings, report) for client in clients))

    with suppress(KeyboardInterrupt):
        asyncio.run(run_all())
