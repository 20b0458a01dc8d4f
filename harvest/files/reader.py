"""Recognising what a file holds, by its content, and reading its posts."""

import io
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path

from harvest.errors import EmptyInputError, InputError
from harvest.files.bundles import Bundle, folder_bundle, zip_bundle
from harvest.files.decoding import (
    STDIN,
    chunks_of,
    display_name,
    lines_of,
    opened,
    read_errors,
    text_chunks,
    whole_lines,
)
from harvest.files.documents import DOCUMENT_START, document_posts, parsed_document
from harvest.files.logs import log_posts, message_start
from harvest.files.records import TEXT_FIELDS, json_line_posts, json_or_none, post_of
from harvest.files.tables import Layout, layout_of, records_of
from harvest.parse.blocks import bare_rows
from harvest.share import WORD_LENGTH, Post, Reading

_HEAD = 1 << 16
_ANY_GREEN = re.compile(f"[🟩🟧]|[+]{{{WORD_LENGTH}}}")
_LOST_SQUARES = re.compile(rf"Wordle \d[^\n]*+\s*?(?:\n\?{{{WORD_LENGTH},{2 * WORD_LENGTH}}}){{2}}(?!.)")
_LAST_HEADER_LINE = re.compile(r"(?s:.*)\n(?=[^\n🟩🟨⬛⬜🟧🟦]{0,200}Wordle \d[\d,. ]{0,6} [1-6X]/6)")


def path_posts(path: str, reading: Reading) -> Iterator[Post]:
    """The posts of a file, a folder or "-". What is learnt of the input on the way is noted in `reading`."""
    name = display_name(path)
    if path != STDIN and os.path.isdir(path):  # noqa: PTH112 (Path raises on a name that is too long)
        with read_errors(name):
            yield from _bundle_posts(folder_bundle(Path(path)), name, reading)
        return
    with opened(path) as stream:
        yield from stream_posts(stream, name, reading)


def stream_posts(stream: io.BufferedReader, name: str, reading: Reading) -> Iterator[Post]:
    if stream.peek(4).startswith(b"PK\3\4"):
        return _bundle_posts(zip_bundle(stream, name), name, reading)
    return _posts(text_chunks(stream, name), name, reading, {})


def text_posts(text: str, name: str, reading: Reading) -> Iterator[Post]:
    return _posts(chunks_of(text), name, reading, {})


def _bundle_posts(bundle: Bundle, name: str, reading: Reading) -> Iterator[Post]:
    for member in bundle.members:
        inner = f"{name}: {member.name}"
        with member.open() as stream, suppress(EmptyInputError):
            yield from _posts(text_chunks(stream, inner), inner, reading, bundle.people)


def _posts(chunks: Iterator[str], name: str, reading: Reading, people: dict[str, str]) -> Iterator[Post]:
    first = next((chunk for chunk in chunks if chunk.strip()), None)
    if first is None:
        raise EmptyInputError(f"{name} is empty.")
    head = first[:_HEAD]
    chunks = chain([first], chunks)
    reading.patterns += bare_rows(first)
    opening_lines = first.strip().split("\n", 2)
    is_list = opening_lines[0].endswith("[")
    if (
        len(opening_lines) > 1
        and not is_list
        and any(isinstance(json_or_none(line), dict) for line in opening_lines[:2])
    ):
        return json_line_posts(lines_of(chunks, name), reading.skipped)
    if DOCUMENT_START.match(head):
        return document_posts(parsed_document(chunks, name), reading, people)
    if (layout := layout_of(head, TEXT_FIELDS)) and _is_table(head, layout):
        reading.is_chat |= "authorid" in layout.columns  # DiscordChatExporter
        return map(post_of, records_of(lines_of(chunks, name), layout, name))
    if not _ANY_GREEN.search(head) and _LOST_SQUARES.search(head):
        raise InputError(
            f"{name} was saved in an encoding that turned its squares into '?'. Save it as UTF-8."
        )
    if start := message_start(head):
        reading.is_chat = True
        return log_posts(lines_of(chunks, name), start)
    return _passages(whole_lines(chunks, name))


def _is_table(head: str, layout: Layout) -> bool:
    """Tell a header from a line of talk such as 'post' or 'ok, text'."""
    lines = head.split("\n", layout.header_line + 1)
    if any("/6" in line for line in lines[: layout.header_line + 1]):
        return False
    below = lines[-1].lstrip()
    if len(layout.columns) == 1:
        return below.startswith('"') or layout.columns == ["rows"]
    return layout.delimiter in below.partition("\n")[0] or below.startswith('"')


def _passages(pieces: Iterable[str]) -> Iterator[Post]:
    """Running text, cut only where no share is parted from its header."""
    pending = ""
    for piece in pieces:
        if pending:
            cut = match.end() if (match := _LAST_HEADER_LINE.match(pending)) else _last_gap(pending)
            yield Post(pending[:cut])
            pending = pending[cut:]
        pending += piece
    yield Post(pending)


def _last_gap(text: str) -> int:
    """After the last win, or else far enough from the end to leave any share that is under way."""
    wins = [at + WORD_LENGTH for green in "🟩🟧g+" if (at := text.rfind(green * WORD_LENGTH)) >= 0]
    return max(wins, default=text.rfind("\n", 0, -4000) + 1)
