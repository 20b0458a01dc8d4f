"""The sources of posts: which exist, which are set up, and opening them."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from harvest.errors import InputError, excerpt
from harvest.variables import variable

if TYPE_CHECKING:
    from harvest.games import Game
    from harvest.purchases import Purchases
    from harvest.settings import Settings
    from harvest.sources.base import Client

NAMES = ("bluesky", "jetstream", "mastodon", "x")
WITHOUT_ACCOUNT = ("mastodon", "jetstream")
DEFAULT_MASTODON = "mastodon.social"


class Status(NamedTuple):
    source: str
    set_up: bool
    lacks: list[str]
    note: str


def statuses(settings: "Settings") -> list[Status]:
    def status(source: str, needs: list[str], note: str, *, by_name: bool = False) -> Status:
        lacks = [variable(name) for name in needs if not getattr(settings, name)]
        is_named = source in settings.sources
        set_up = (is_named and not lacks) if by_name else (is_named or not lacks)
        return Status(source, set_up, lacks, note)

    mastodon = f"#wordle. Free, no account; {DEFAULT_MASTODON} by default."
    x = f"Paid, so used only by name. At most {settings.x_daily_cap} posts a day."
    return [
        status("bluesky", ["bluesky_handle", "bluesky_app_password"], "Search. Free, with an app password."),
        status("jetstream", [], "Bluesky's feed of the last 36 hours. Free, no account.", by_name=True),
        status("mastodon", ["mastodon_servers"], mastodon),
        status("x", ["x_bearer_token"], x, by_name=True),
    ]


def checked_names(names: Sequence[str]) -> list[str]:
    wanted = list(dict.fromkeys(part.strip().lower() for name in names for part in name.split(",")))
    for name in wanted:
        if name not in NAMES:
            raise InputError(f"Unknown source {excerpt(name)}. Choose from {', '.join(NAMES)}.")
    return wanted


def set_up_names(settings: "Settings") -> list[str]:
    """The sources that the user listed, or else the free ones whose details they gave."""
    return checked_names(settings.sources) or [each.source for each in statuses(settings) if each.set_up]


def open_clients(
    name: str,
    settings: "Settings",
    game: "Game",
    purchases: "Purchases",
    base_url: str | None = None,
    login_file: Path | None = None,
) -> list["Client"]:
    base = base_url or getattr(settings, f"{name}_base_url")
    if name == "x":
        from harvest.sources.x import X

        return [X(settings, game, base, purchases)]
    if name == "bluesky":
        from harvest.sources.bluesky import Bluesky

        return [Bluesky(settings, game, base, login_file)]
    if name == "jetstream":
        from harvest.sources.jetstream import Jetstream

        return [Jetstream(settings, game, base)]
    from harvest.sources.mastodon import Mastodon

    servers = [base] if base else settings.mastodon_servers or [DEFAULT_MASTODON]
    # A token is good for one server, and no other may see it.
    home = (settings.mastodon_servers or servers)[0]
    tokens = {home: settings.mastodon_token}
    return [Mastodon(settings, game, server, tokens.get(server, "")) for server in servers]
