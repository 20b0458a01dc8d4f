"""The user's settings. Their library takes 0.2 s to import, so it is loaded only if something is set."""

import os
from typing import TYPE_CHECKING

from harvest.variables import variable
from reverse_wordle.system.paths import config_file

if TYPE_CHECKING:
    from harvest.settings import Settings


def user_settings() -> "Settings":
    from harvest.settings import load_settings

    return load_settings(config_file())


def default_group() -> str | None:
    path = config_file()
    in_file = os.path.isfile(path) and b"group" in path.read_bytes().replace(b"\0", b"").lower()  # noqa: PTH113
    return (user_settings().group or None) if in_file or os.environ.get(variable("group")) else None
