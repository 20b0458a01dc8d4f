"""Shares in running text or on any page, without players."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from harvest.files.content import Content, Format
from harvest.files.decoding import whole_lines
from harvest.files.markup import page_text
from harvest.files.pages import HTML_START
from harvest.share import WORD_LENGTH, Post

_LAST_HEADER_LINE = re.compile(r"(?s:.*)\n(?=[^\n🟩🟨⬛⬜🟧🟦]{0,200}Wordle \d[\d,. ]{0,6} [1-6X]/6)")
_SHORT = 4000  # characters, which hold any share


def _passages(chunks: Iterable[str], name: str) -> Iterator[Post]:
    """Running text, cut only where no share is parted from its header."""
    pending = ""
    for piece in whole_lines(chunks, name):
        if len(pending) > _SHORT and "\n" in piece:  # a last line belongs with what is before it
            cut = match.end() if (match := _LAST_HEADER_LINE.match(pending)) else _last_gap(pending)
            yield Post(pending[:cut])
            pending = pending[cut:]
        pending += piece
    yield Post(pending)


def _last_gap(text: str) -> int:
    """Where to cut: after the last win, or else far enough from the end to spare a share under way."""
    wins = [at + WORD_LENGTH for green in "🟩🟧g+" if (at := text.rfind(green * WORD_LENGTH)) >= 0]
    return max(wins, default=text.rfind("\n", 0, -_SHORT) + 1)


def _page_posts(content: Content) -> Iterator[Post]:
    pieces = filter(None, page_text(content.chunks, content.name))
    return _passages(iter(lambda: "".join(islice(pieces, 5000)), ""), content.name)


HTML = Format("html", lambda content: HTML_START.match(content.head), _page_posts, is_chat=False)
TEXT = Format("text", lambda _: True, lambda content: _passages(content.chunks, content.name), is_chat=False)
