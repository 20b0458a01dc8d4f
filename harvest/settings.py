"""What the user has set up, from a TOML file and the environment."""

import os
import re
import tomllib
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from harvest.errors import InputError, excerpt
from harvest.files.decoding import file_lines

_PREFIX = "REVERSE_WORDLE_"
# Other tools use these names too, so they also count without the prefix.
_COMMON = ("x_bearer_token", "bluesky_handle", "bluesky_app_password", "mastodon_servers", "mastodon_token")


@dataclass(frozen=True, repr=False)  # no repr: it would hold the secrets
class Settings:
    """`x_daily_cap` is `daily_cap` under `[x]` in the file, and REVERSE_WORDLE_X_DAILY_CAP."""

    sources: tuple[str, ...] = ()
    timeout: float = 15.0
    x_bearer_token: str = ""
    x_daily_cap: int = 100
    x_base_url: str = ""
    bluesky_handle: str = ""
    bluesky_app_password: str = ""
    bluesky_base_url: str = ""
    jetstream_base_url: str = ""
    mastodon_servers: tuple[str, ...] = ()
    mastodon_token: str = ""
    mastodon_base_url: str = ""
    discord_webhook: str = ""
    slack_webhook: str = ""
    nyt_base_url: str = ""


def variable(name: str) -> str:
    return (name if name in _COMMON else _PREFIX + name).upper()


def load_settings(path: Path) -> Settings:
    """The environment wins over the file."""
    defaults = {field.name: field.default for field in fields(Settings)}
    values = {}
    for name, value in _file_values(path).items():
        if name not in defaults:
            raise InputError(f"{path}: unknown setting {excerpt(name)}.")
        values[name] = _converted(value, defaults[name], f"{path}: {name}")
    for name, default in defaults.items():
        for key in (variable(name), _PREFIX + name.upper()):
            if os.environ.get(key, "").strip():
                values[name] = _converted(os.environ[key], default, key)
    return Settings(**values)


def _file_values(path: Path) -> dict[str, Any]:
    if not path.exists():
        return {}
    try:
        document = tomllib.loads("".join(file_lines(str(path))))
    except tomllib.TOMLDecodeError as error:
        # The library's message can quote a character of a secret.
        place = re.search(r"line \d+", str(error))
        raise InputError(
            f'{path}, {place[0] if place else "at the end"}: not valid TOML. Text needs "quotes".'
        ) from None
    values: dict[str, Any] = {}
    for section, content in document.items():
        named = (
            {f"{section}_{key}": value for key, value in content.items()}
            if isinstance(content, dict)
            else {section: content}
        )
        values |= {name.lower().replace("-", "_"): value for name, value in named.items()}
    return values


def _converted(value: Any, default: Any, where: str) -> Any:
    if isinstance(default, tuple):
        parts = re.split(r"[,;\s]+", value) if isinstance(value, str) else value
        if isinstance(parts, list) and all(isinstance(part, str) for part in parts):
            return tuple(dict.fromkeys(part.strip() for part in parts if part.strip()))
        raise InputError(f"{where} must be a list of names.")
    if isinstance(default, str):
        if isinstance(value, str) and value.strip().isprintable() and value.strip().isascii():
            return value.strip()
        raise InputError(f"{where} must be plain ASCII text on one line.")
    try:
        number = type(default)(str(value))
    except ValueError:
        number = -1
    if not (0 <= number <= 1_000_000 if isinstance(default, int) else 0 < number <= 3600):
        raise InputError(
            f"{where} must be {'a whole number, 0 or more' if isinstance(default, int) else 'seconds'}."
        )
    return number
