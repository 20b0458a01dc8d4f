"""The environment variables that hold settings."""

import os

PREFIX = "REVERSE_WORDLE_"
# Other tools use these names too, so they also count without the prefix.
COMMON = ("x_bearer_token", "bluesky_handle", "bluesky_app_password", "mastodon_servers", "mastodon_token")


def variable(setting: str) -> str:
    return (setting if setting in COMMON else PREFIX + setting).upper()


def any_is_set() -> bool:
    """Lets a run with nothing set up go without the settings' library, which takes 0.2 s to import."""
    ours = {name for name in map(str.upper, os.environ) if name.startswith(PREFIX) or name.lower() in COMMON}
    return bool(ours - {f"{PREFIX}HOME"})
