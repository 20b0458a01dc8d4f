"""Players who are known only by their avatars.

A name such as "avatar 9a7c58698877" holds a fingerprint, whose hexadecimal digits are coarse measures of the
picture. Copies of an avatar have near fingerprints. Further players with the same one add "(2)" and so on.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import chain, count

from harvest.share import Rows, Share

Fingerprint = tuple[int, ...]

DIGITS = 12
_NAME = re.compile(rf"avatar ([0-9a-f]{{{DIGITS}}})(?: \(([2-9]|[1-9][0-9]{{1,3}})\))?")
_NEAR = 3.0  # copies of an avatar round a few digits the other way; strangers differ by about 10


class _Index:
    """Fingerprints by their first two digits, since near ones differ little in any digit."""

    def __init__(self, fingerprints: Iterable[Fingerprint] = ()) -> None:
        self._bins: defaultdict[Fingerprint, list[Fingerprint]] = defaultdict(list)
        for fingerprint in dict.fromkeys(fingerprints):
            self._bins[fingerprint[:2]].append(fingerprint)

    def match(self, new: Fingerprint) -> Fingerprint:
        """The nearest known fingerprint, if it is near enough. Otherwise the new one, which is remembered."""
        bins = (self._bins[new[0] + one, new[1] + other] for one in (0, -1, 1) for other in (0, -1, 1))
        nearest = min(chain.from_iterable(bins), key=lambda old: math.dist(old, new), default=None)
        if nearest is not None and math.dist(nearest, new) <= _NEAR:
            return nearest
        self._bins[new[:2]].append(new)
        return new


def is_avatar(player: str | None) -> bool:
    return player is not None and _NAME.fullmatch(player) is not None


def names_in_picture(fingerprints: list[Fingerprint]) -> list[str]:
    """A distinct name for each fingerprint, since everyone in one picture is a different player."""
    seen = Counter[Fingerprint]()
    names = []
    for fingerprint in map(_Index().match, fingerprints):
        seen[fingerprint] += 1
        names.append(_name(fingerprint, seen[fingerprint]))
    return names


def with_known_avatars(shares: list[Share], known: Iterable[str] = ()) -> list[Share]:
    """Give near fingerprints one name: a known one, or the first seen. Two games a day stay two players."""
    avatars = {player: _parts(player) for player in dict.fromkeys(share.player for share in shares)}
    if not any(avatars.values()):
        return shares
    index = _Index(parts[0] for parts in map(_parts, known) if parts)
    matches = {player: (index.match(parts[0]), parts[1]) for player, parts in avatars.items() if parts}
    seats: defaultdict[tuple[int, Fingerprint], dict[int, Rows]] = defaultdict(dict)
    named = []
    for share in shares:
        if share.player in matches:
            fingerprint, seat = matches[share.player]
            if share.day is not None:
                seat = _take_seat(seats[share.day, fingerprint], seat, share.rows)
            share = share._replace(player=_name(fingerprint, seat))
        named.append(share)
    return named


def _take_seat(seats: dict[int, Rows], wanted: int, rows: Rows) -> int:
    """The number of this game's player, among those with one avatar on one day."""
    if seats.setdefault(wanted, rows) == rows:
        return wanted
    same_game = (seat for seat, game in seats.items() if game == rows)
    seat = next(same_game, None) or next(seat for seat in count(1) if seat not in seats)
    seats[seat] = rows
    return seat


def _name(fingerprint: Fingerprint, seat: int) -> str:
    digits = "".join(f"{digit:x}" for digit in fingerprint)
    return f"avatar {digits} ({seat})" if seat > 1 else f"avatar {digits}"


def _parts(player: str | None) -> tuple[Fingerprint, int] | None:
    match = _NAME.fullmatch(player or "")
    return (tuple(int(digit, 16) for digit in match[1]), int(match[2] or 1)) if match else None
