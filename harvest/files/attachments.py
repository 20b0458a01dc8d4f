"""Pictures, alone or attached to an export's messages."""

import re
from collections.abc import Callable, Iterable, Iterator
from io import BytesIO
from typing import IO
from urllib.parse import unquote

from harvest.avatars import is_avatar
from harvest.errors import InputError
from harvest.files.decoding import read_errors
from harvest.files.limits import MAX_PICTURE_BYTES
from harvest.games import ENGLISH
from harvest.reading import Reading
from harvest.share import ANY_GAME, Post

PICTURE_ENDING = r"\.(?:png|jpe?g|webp|bmp)"
PICTURE_NAME = re.compile(f"{PICTURE_ENDING}$", re.IGNORECASE)
_SIGNATURE = re.compile(rb"\x89PNG|\xff\xd8\xff|RIFF....WEBP|BM....\0\0\0\0", re.DOTALL)
_DISCORDS_APP = re.compile(r"Wordle(?:#\d+)?")
_DAYLESS = re.compile(r"^Wordle (?=./6)")
_DEEPEST = 8

Opener = Callable[[str], IO[bytes] | None]  # opens a path below the export's own file, if it is there


def is_picture(head: bytes) -> bool:
    return bool(_SIGNATURE.match(head))


def picture_in(stream: IO[bytes], name: str) -> bytes:
    content = stream.read(MAX_PICTURE_BYTES + 1)
    if len(content) > MAX_PICTURE_BYTES:
        raise InputError(f"{name} is a picture past the limit of {MAX_PICTURE_BYTES // 10**6} MB.")
    return content


def posts_in_picture(stream: IO[bytes], name: str, reading: Reading) -> list[Post]:
    from harvest.pictures.reader import picture_posts

    posts = picture_posts(picture_in(stream, name), name, reading.skipped)
    reading.is_chat |= any(is_avatar(post.player) for post in posts)
    # Only Discord's app shows a day that we read, and it is the English game.
    return [post._replace(game=ANY_GAME if _DAYLESS.match(post.text) else ENGLISH.code) for post in posts]


def with_attachments(
    posts: Iterable[Post], name: str, reading: Reading, open_beside: Opener | None
) -> Iterator[Post]:
    """Each post, and one more for every grid in its pictures. A bad picture costs the export nothing else."""
    for post in posts:
        yield post
        for picture in post.pictures:
            inner = f"{name}: {picture if isinstance(picture, str) else 'an attachment'}"
            try:
                with read_errors(inner):
                    content = picture if isinstance(picture, bytes) else _attached(picture, open_beside)
                found = posts_in_picture(BytesIO(content), inner, reading) if is_picture(content) else []
            except InputError as error:
                reading.leave_out(error)
            else:
                for each in found:
                    yield _as_sent(each, post, is_alone=len(found) == 1)


def _attached(link: str, open_beside: Opener | None) -> bytes:
    """A linked picture's bytes, never fetched. A path may start anywhere, so every tail of it is tried."""
    if open_beside is None or not PICTURE_NAME.search(link) or re.match(r"https?:|//", link):
        return b""
    for spelling in dict.fromkeys([link, unquote(link)]):
        parts = [part for part in re.split(r"[/\\]", spelling.strip()) if part.strip(".")][-_DEEPEST:]
        for start in range(len(parts)):
            if stream := open_beside("/".join(parts[start:])):
                with stream:
                    head = stream.read(16)
                    return head + stream.read(MAX_PICTURE_BYTES) if is_picture(head) else b""
    return b""


def _as_sent(found: Post, message: Post, *, is_alone: bool) -> Post:
    """A picture's post with its message's sender and date, though a title's day wins over the date."""
    # Several grids in one picture are not all the sender's.
    is_senders = is_alone and message.player and not _DISCORDS_APP.fullmatch(message.player)
    sent_on = message.sent_on or (message.time and message.time.astimezone().date())
    dated = found._replace(sent_on=sent_on) if _DAYLESS.match(found.text) else found
    player = message.player if is_senders else found.player
    return dated._replace(player=player, id=message.id, time=message.time)
