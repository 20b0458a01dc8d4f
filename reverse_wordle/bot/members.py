"""A member's own say over their games, in every chat of a service."""

from contextlib import suppress
from datetime import datetime

from harvest.avatars import is_avatar, with_known_avatars
from harvest.errors import InputError
from harvest.names import Account
from harvest.pictures.reader import avatar_name
from harvest.share import WIN, Share
from harvest.tabular import counted
from reverse_wordle.bot.channel import Channel, channels_of
from reverse_wordle.groups.forgetting import ask_back, forget_players, salts_of
from reverse_wordle.groups.identity import Roster


def channels_with(member: Account) -> list[Channel]:
    """Those in which the member has shared a game, the liveliest first."""
    last_days = {}
    for channel in channels_of(member.service):
        with channel.looked_at() as stored:
            roster = Roster(stored.group)
            if roster.by_account(roster.sender(member)):
                last_days[channel] = max(stored.group.days(), default=0)
    return sorted(last_days, key=lambda channel: -last_days[channel])


def forget(member: Account, avatar: bytes | None, opt_in: str) -> str:
    """Erase what is surely theirs, and leave them out from now on. `opt_in` is the command that ends that."""
    seen = []
    erased = 0
    has_namesake = False
    with suppress(InputError):
        seen = [Share(None, (WIN,), player=avatar_name(avatar))] if avatar else []
    for channel in channels_of(member.service, even_if_off=True):
        with channel.opened(even_if_off=True) as stored:
            roster = Roster(stored.group)
            handles = (each.value for each in stored.group.handles.values())
            sender = roster.sender(member)
            pictured = [each.player for each in with_known_avatars(seen, handles) if each.player]
            players = {each for each in roster.by_name(*pictured) if is_avatar(each.name)}
            if own := roster.by_account(sender):
                players.add(own)
            # Anybody can take a name or a picture, so those that another player has are left to that player.
            names = [each for each in (sender.name, *pictured) if set(roster.by_name(each)) <= players]
            namesakes = set(roster.by_name(sender.name)) - players
            has_namesake |= any(not roster.accounts(each) for each in namesakes)
            erased += forget_players(stored.group, players, names, sender.pseudonyms)
    reply = f"Erased your name and {counted(erased, 'game')}. I ignore your shares until {opt_in}."
    if has_namesake:
        return f"{reply} Some imported games have your name. If they are yours, my owner can erase them."
    return reply


def remember(member: Account, now: datetime) -> str:
    """`now` is by the service's clock, as the times of its messages are."""
    for channel in channels_of(member.service, even_if_off=True):
        with channel.opened(even_if_off=True) as stored:
            roster = Roster(stored.group)
            sender = roster.sender(member)
            if roster.is_forgotten(sender):
                ask_back(stored.group, salts_of(stored.group, [sender.name], sender.pseudonyms), now)
    return "I read your new shares again."
