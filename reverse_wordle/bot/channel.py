"""A channel as a group, kept in step with its messages."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from typing import Any
from zoneinfo import available_timezones

from harvest.errors import InputError, excerpt, printable
from harvest.games import Game
from harvest.names import plain_name
from harvest.pictures.avatars import is_avatar, with_known_avatars
from harvest.pictures.reader import avatar_name
from harvest.repeats import without_copies, without_repeats
from harvest.share import MAX_PLAYERS, WIN, Share
from reverse_wordle.archive.changes import forget_player
from reverse_wordle.archive.channels import ChannelState, StoredChannel
from reverse_wordle.archive.store import Archive, open_archive
from reverse_wordle.bot.messages import Member, Played
from reverse_wordle.groups.intake import MAX_SHARES_A_DAY, group_for, recognised
from reverse_wordle.groups.names import MAX_NAME, game_of
from reverse_wordle.system.paths import archive_file


class NotFollowedError(InputError):
    def __init__(self) -> None:
        super().__init__(
            "I don't follow this channel. Somebody who may manage it can switch me on with /follow."
        )


@dataclass(frozen=True)
class Channel:
    service: str
    id: int

    @property
    def group(self) -> str:
        return f"{self.service}-{self.id}"

    @contextmanager
    def opened(self, *, even_if_off: bool = False) -> Iterator[tuple[Archive, StoredChannel]]:
        """In one transaction."""
        with open_archive(archive_file(), writing=True) as archive, archive.transaction():
            yield archive, self._stored(archive, even_if_off)

    def state(self, *, even_if_off: bool = False) -> ChannelState:
        """Every message asks for it, so it takes no turn at writing."""
        with open_archive(archive_file()) as archive:
            return self._stored(archive, even_if_off).state

    def _stored(self, archive: Archive, even_if_off: bool) -> StoredChannel:
        group = archive.group(self.group)
        if group is None or not (even_if_off or StoredChannel(group).state.is_on):
            raise NotFollowedError
        return StoredChannel(group)

    def game(self) -> Game:
        return game_of(None, self.group)

    def follow(self, *, game: str | None = None, **choices: Any) -> ChannelState:
        """The choices are fields of ChannelState, and None leaves one as it was."""
        chosen = {name: value for name, value in choices.items() if value is not None}
        if "zone" in chosen:
            chosen["zone"] = _checked_zone(chosen["zone"])
        if "hour" in chosen:
            if chosen["hour"] not in range(25):
                raise InputError("The hour must be from 0 to 23, or 24 to wait for the regulars again.")
            chosen = {"posts_recaps": True} | chosen | ({"hour": None} if chosen["hour"] == 24 else {})
        with (
            open_archive(archive_file(), writing=True, game=game_of(game, self.group)) as archive,
            archive.transaction(),
        ):
            stored = StoredChannel(group_for(archive, self.group)[0])
            stored.set_state(stored.state._replace(is_on=True, **chosen))
            return stored.state

    def move_to(self, number: int) -> None:
        """The chat has got a new id."""
        with self.opened(even_if_off=True) as (archive, stored):
            if archive.group(name := Channel(self.service, number).group) is None:
                stored.move_to(name)
            else:  # it was followed anew meanwhile, and neither group's games may be lost
                stored.set_state(stored.state._replace(is_on=False))

    def unfollow(self, *, erase: bool) -> None:
        with self.opened(even_if_off=True) as (_, stored):
            stored.set_state(stored.state._replace(is_on=False))
            if erase:
                stored.group.delete()

    def messages_after(self, message: int) -> set[int]:
        """Those that held shares."""
        with self.opened() as (_, stored):
            return stored.messages_after(message)

    def update(self, games: Mapping[int, list[Played]], *, read_up_to: int = 0) -> bool:
        """Each message now holds these games: none if it was deleted. Returns whether anything changed."""
        with self.opened() as (archive, stored):
            stored.set_state(stored.state._replace(last_message=max(stored.state.last_message, read_up_to)))
            changes = [
                _replace(stored, message, _named(archive, stored, self.service, message, held))
                for message, held in games.items()
            ]
            return any(changes)


def channels_of(service: str, *, even_if_off: bool = False) -> list[Channel]:
    with open_archive(archive_file()) as archive:
        numbers = {
            group.name.removeprefix(f"{service}-"): group
            for group in archive.groups()
            if group.name.startswith(f"{service}-")
        }
        return [
            Channel(service, int(number))
            for number, group in numbers.items()
            if number.removeprefix("-").isdecimal() and (even_if_off or StoredChannel(group).state.is_on)
        ]


def channels_with(service: str, member: int) -> list[Channel]:
    """Those in which the member has shared a game, the liveliest first."""
    last_days = {}
    for channel in channels_of(service):
        with channel.opened() as (archive, stored):
            if archive.pseudonym(service, str(member)) in stored.members():
                last_days[channel] = stored.group.last_day
    return sorted(last_days, key=lambda channel: -last_days[channel])


def _checked_zone(written: str) -> str:
    zones = {name.lower(): name for name in available_timezones()}
    if (zone := zones.get(written.strip().lower().replace(" ", "_"))) is None:
        raise InputError(f"I don't know the time zone {excerpt(written)}. Write it like Europe/London.")
    return zone


def _named(
    archive: Archive, stored: StoredChannel, service: str, message: int, games: list[Played]
) -> list[Share]:
    """Under the group's names for their players, and without those who asked to be forgotten."""
    if not games:
        return []
    group, ignored, shares = stored.group, stored.ignored(), [game.share for game in games]
    is_ignored = [share.player in ignored for share in with_known_avatars(shares, ignored)]
    if any(share.player for share in shares):
        replaced = stored.shares_of_message(message)
        shares = recognised(
            shares, [each for each in group.shares() if each not in replaced], group.aliases()
        )
    named = []
    for share, (_, member), is_left_out in zip(shares, games, is_ignored, strict=True):
        key = member and archive.pseudonym(service, str(member.id))
        if is_left_out or key in ignored:
            continue
        player = group.aliases().get(share.player or "", share.player)
        if member and key:
            own = _player_of(stored, key, member)
            if own and player and is_avatar(player) and not _is_shared(player, shares):
                group.rename(player, own)
            player = own
        named.append(share._replace(player=player))
    return named


def _is_shared(avatar: str, shares: list[Share]) -> bool:
    """Several members may have the same default avatar."""
    return sum((share.player or "").split()[:2] == avatar.split()[:2] for share in shares) > 1


def _player_of(stored: StoredChannel, key: str, member: Member) -> str | None:
    """A member keeps the name that they had at first. Past the group's limit, newcomers have none."""
    members = stored.members()
    if key in members or len(members) >= MAX_PLAYERS:
        return members.get(key)
    name = plain_name(printable(member.name))[: MAX_NAME - 10] or "Somebody"
    taken = {each.casefold() for each in [*members.values(), *stored.group.aliases()]}
    names = (name if number == 1 else f"{name} ({number})" for number in count(1))
    player = next(each for each in names if each.casefold() not in taken and not is_avatar(each))
    stored.add_member(key, player)
    return player


def _replace(stored: StoredChannel, message: int, shares: list[Share]) -> bool:
    earlier = stored.shares_of_message(message)
    if earlier == shares:
        return False
    days = {share.day for share in earlier + shares}
    before = _games_of(stored, days)
    stored.set_shares(message, shares)
    after = _games_of(stored, days)
    for share in before:
        if share not in after:
            stored.group.erase_share(share)
    stored.group.add(after)
    return True


def _games_of(stored: StoredChannel, days: Iterable[int | None]) -> list[Share]:
    """One game is often in several messages: a share, a progress picture and the next day's summary."""
    games = (without_repeats(without_copies(stored.shares_of_day(day))) for day in days)
    return [share for of_day in games for share in of_day[:MAX_SHARES_A_DAY]]


def forget_member(service: str, member: int, avatar: bytes | None) -> int:
    """In every channel, and from now on. Returns how many games went."""
    seen, erased = [], 0
    with suppress(InputError):
        seen = [Share(None, (WIN,), player=avatar_name(avatar))] if avatar else []
    for channel in channels_of(service, even_if_off=True):
        with channel.opened(even_if_off=True) as (archive, stored):
            key, group = archive.pseudonym(service, str(member)), stored.group
            player = stored.members().get(key)
            pictured = [
                each.player or ""
                for each in with_known_avatars(seen, (share.player or "" for share in group.shares()))
            ]
            aliases = [
                alias for alias, name in group.aliases().items() if name == player and is_avatar(alias)
            ]
            stored.ignore(key, pictured + aliases)
            erased += sum(
                forget_player(group, name, keeps_away=False) for name in [player, *pictured] if name
            )
    return erased


def remember_member(service: str, member: int) -> None:
    for channel in channels_of(service, even_if_off=True):
        with channel.opened(even_if_off=True) as (archive, stored):
            stored.heed(archive.pseudonym(service, str(member)))
