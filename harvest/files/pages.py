"""Chats as HTML, read by the classes or tags that an app gives to the parts of a message."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from harvest.files.attachments import PICTURE_NAME
from harvest.files.content import Content, Format
from harvest.files.markup import UNSEEN, End, Start, events, shown
from harvest.share import Post

HTML_START = re.compile(
    r"\s*(?:<\?xml[^>]*>\s*|<!--.*?-->\s*)*+<(?:!doctype html|html|head|body|meta)\b", re.I | re.S
)


class Part(Enum):
    MESSAGE = auto()
    NAME = auto()  # a message without one is the last speaker's
    BOT = auto()  # marks the last speaker as a bot
    TEXT = auto()
    ATTACHMENT = auto()
    PASSED_ON = auto()
    IGNORED = auto()


Dated = Callable[[Mapping[str, str], Post], Post]  # adds what an element's attributes say of the time


@dataclass
class _Message:
    post: Post = field(default_factory=lambda: Post(""))
    texts: dict[Part, list[str]] = field(default_factory=lambda: {part: [] for part in Part})
    pictures: list[str] = field(default_factory=list)

    def posts(self, speaker: str | None) -> Iterator[Post]:
        own, passed_on = ("".join(self.texts[part]) for part in (Part.TEXT, Part.PASSED_ON))
        yield self.post._replace(text=own, player=speaker, pictures=tuple(dict.fromkeys(self.pictures)))
        if passed_on:
            yield self.post._replace(text=passed_on)


def page_format(
    name: str, sign: str, parts: Mapping[str, Part], dated: Dated | None = None, member: str | None = None
) -> Format:
    """The format of an app's HTML export. `sign` is a pattern that such a page has near its top."""
    return Format(
        name,
        lambda content: content.head.lstrip().startswith("<") and re.search(sign, content.first),
        lambda content: _posts(content, parts, dated),
        member,
    )


def _posts(content: Content, parts: Mapping[str, Part], dated: Dated | None) -> Iterator[Post]:
    message, within = _Message(), [Part.MESSAGE]
    speaker, identity = None, ""
    for event in events(content.chunks, content.name, is_html=True):
        if isinstance(event, Start):
            own = _part(event, parts, within[-1])
            within.append(own or within[-1])
            if own is Part.MESSAGE:
                yield from message.posts(speaker)
                message = _Message()
            elif own is Part.NAME:
                if message.texts[Part.TEXT]:  # older layouts have the name before the message's element
                    yield from message.posts(speaker)
                    message = _Message()
                identity = event.attributes.get("data-user-id", "")  # only Discord's pages have it
            elif own is Part.BOT:
                speaker = None
            if dated and within[-1] is not Part.PASSED_ON:
                message.post = dated(event.attributes, message.post)
            link = event.attributes.get("href") or event.attributes.get("src", "")
            if within[-1] is Part.ATTACHMENT and PICTURE_NAME.search(link):
                message.pictures.append(link)
        part = within.pop() if isinstance(event, End) and len(within) > 1 else within[-1]
        if part in (Part.NAME, Part.TEXT, Part.PASSED_ON):
            message.texts[part].append(shown(event))
        if part is Part.NAME and within[-1] is not Part.NAME:
            speaker = content.senders.name("discord", identity, "".join(message.texts[part]))
            message.texts[part].clear()
    yield from message.posts(speaker)


def _part(element: Start, parts: Mapping[str, Part], outer: Part) -> Part | None:
    if outer in (Part.IGNORED, Part.PASSED_ON):
        return None
    if element.tag in UNSEEN:
        return Part.IGNORED
    if element.tag == "blockquote" and outer is Part.TEXT:
        return Part.PASSED_ON
    names = [*element.attributes.get("class", "").split(), f"<{element.tag}>"]
    return next((parts[each] for each in names if each in parts), None)
