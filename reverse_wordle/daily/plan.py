"""How far a harvest may go."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Plan:
    sources: Sequence[str] = ()  # by default those that are set up, or else those that need no account
    base_url: str | None = None  # of the one source
    until: float = 0.999
    max_posts: int = 2000  # from each source
    max_seconds: float = 120.0  # for each source
    x_cap: int | None = None  # by default as in the settings
