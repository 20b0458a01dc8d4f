"""What the user has set up, from a TOML file and the environment."""

import os
import re
import tomllib
from pathlib import Path
from typing import Annotated, Any

from pydantic import AliasChoices, AliasGenerator, BeforeValidator, Field, ValidationError
from pydantic_settings import BaseSettings, NoDecode, PydanticBaseSettingsSource, SettingsConfigDict

from harvest.errors import InputError, excerpt
from harvest.files.decoding import file_lines
from harvest.variables import PREFIX, variable


def _distinct(names: Any) -> Any:
    parts = re.split(r"[,;\s]+", names) if isinstance(names, str) else names
    is_text = isinstance(parts, list) and all(isinstance(part, str) for part in parts)
    return tuple(filter(None, dict.fromkeys(map(str.strip, parts)))) if is_text else parts


def _variables(setting: str) -> AliasChoices:
    return AliasChoices(PREFIX + setting.upper(), variable(setting))


# A description says what a value must be. Text may be a secret, so it stays out of the repr.
Text = Annotated[str, Field(pattern="^[ -~]*$", repr=False, description="plain ASCII text on one line")]
Names = Annotated[tuple[str, ...], NoDecode, BeforeValidator(_distinct), Field(description="a list of names")]


class Settings(BaseSettings):
    """`x_daily_cap` is `daily_cap` under `[x]` in the file, and REVERSE_WORDLE_X_DAILY_CAP."""

    model_config = SettingsConfigDict(
        env_ignore_empty=True,
        alias_generator=AliasGenerator(validation_alias=_variables),
        str_strip_whitespace=True,
        hide_input_in_errors=True,
        frozen=True,
    )

    group: Annotated[str, Field(description="a name in quotes")] = ""
    sources: Names = ()
    timeout: Annotated[float, Field(gt=0, le=3600, description="seconds")] = 15.0
    x_bearer_token: Text = ""
    x_daily_cap: Annotated[int, Field(ge=0, le=1_000_000, description="a whole number, 0 or more")] = 100
    x_base_url: Text = ""
    bluesky_handle: Text = ""
    bluesky_app_password: Text = ""
    bluesky_base_url: Text = ""
    jetstream_base_url: Text = ""
    mastodon_servers: Names = ()
    mastodon_token: Text = ""
    mastodon_base_url: Text = ""
    discord_token: Text = ""
    discord_webhook: Text = ""
    telegram_token: Text = ""
    telegram_base_url: Text = ""
    slack_webhook: Text = ""
    nyt_fetch: Annotated[bool, Field(description="true or false")] = True
    nyt_base_url: Text = ""

    @classmethod
    def settings_customise_sources(  # type: ignore[override]
        cls, *_: Any, **sources: PydanticBaseSettingsSource
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return sources["env_settings"], sources["init_settings"]


def load_settings(path: Path) -> Settings:
    """The settings from the file and from the environment, which wins."""
    values = _file_values(path)
    if unknown := [name for name in values if name not in Settings.model_fields]:
        raise InputError(f"{path}: unknown setting {excerpt(unknown[0])}.")
    try:
        return Settings(**{PREFIX + name.upper(): value for name, value in values.items()})
    except ValidationError as error:
        name = str(error.errors()[0]["loc"][0]).upper().removeprefix(PREFIX).lower()
        where = next(filter(os.environ.get, [PREFIX + name.upper(), variable(name)]), f"{path}: {name}")
        raise InputError(f"{where} must be {Settings.model_fields[name].description}.") from None


def _file_values(path: Path) -> dict[str, Any]:
    if not path.exists():
        return {}
    try:
        document = tomllib.loads("".join(file_lines(str(path))))
    except tomllib.TOMLDecodeError as error:
        # The library's message can quote a character of a secret.
        line = re.search(r"line \d+", str(error))
        place = line[0] if line else "at the end"
        raise InputError(f'{path}, {place}: not valid TOML. Text needs "quotes".') from None
    values: dict[str, Any] = {}
    for section, content in document.items():
        named = {section: content}
        if isinstance(content, dict):
            named = {f"{section}_{key}": value for key, value in content.items()}
        values |= {name.lower().replace("-", "_"): value for name, value in named.items()}
    return values
