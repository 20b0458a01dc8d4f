"""Recognising what a file holds, by its content, and reading its posts."""

import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path
from typing import IO

from harvest.errors import EmptyInputError, InputError
from harvest.files.attachments import Opener, is_picture, stream_picture_posts, with_attachments
from harvest.files.bundles import Bundle, folder_bundle, open_below, zip_bundle
from harvest.files.content import Content, Format
from harvest.files.decoding import STDIN, chunks_of, display_name, opened, read_errors, text_chunks
from harvest.files.formats import FORMATS
from harvest.files.limits import measured_lines
from harvest.files.refusals import check_signature, check_squares
from harvest.parse.blocks import bare_rows
from harvest.reading import Reading
from harvest.share import Post

_SIGNATURE = 16


@dataclass
class Reader:
    reading: Reading  # what is learnt of the input on the way is noted here
    format: Format | None = None  # of every text, in place of recognising it

    def path_posts(self, path: str) -> Iterator[Post]:
        """The posts of a file, a folder or "-"."""
        name = display_name(path)
        if path != STDIN and os.path.isdir(path):  # noqa: PTH112 (Path raises on a name that is too long)
            yield from self._bundle_posts(folder_bundle(Path(path)), name)
            return
        with opened(path) as stream:
            beside = None if path == STDIN else partial(open_below, Path(path).parent)
            yield from self.stream_posts(stream, name, beside)

    def stream_posts(self, stream: IO[bytes], name: str, open_beside: Opener | None = None) -> Iterator[Post]:
        if _head(stream).startswith(b"PK\3\4"):
            return self._bundle_posts(zip_bundle(stream, name), name)
        return self._file_posts(stream, name, open_beside, {})

    def text_posts(self, text: str, name: str) -> Iterator[Post]:
        check_signature(text[:_SIGNATURE].encode(errors="replace") if text.startswith("{") else b"", name)
        return self._posts(chunks_of(text), name, None, {}, text.count("\n"))

    def _file_posts(
        self, stream: IO[bytes], name: str, open_beside: Opener | None, people: Mapping[str, str]
    ) -> Iterator[Post]:
        head = _head(stream)
        if is_picture(head):
            return iter(stream_picture_posts(stream, name, self.reading))
        check_signature(head, name)
        lines = measured_lines([stream], name)
        return self._posts(text_chunks(stream, name), name, open_beside, people, lines)

    def _bundle_posts(self, bundle: Bundle, name: str) -> Iterator[Post]:
        loose = (each for each in bundle.loose_pictures if each.name not in bundle.attached)
        errors, any_read = [], False
        for member in chain(bundle.texts, loose):
            inner, beside = f"{name}: {member.name}", partial(bundle.open_beside, member)
            try:
                with read_errors(inner), member.open() as stream, suppress(EmptyInputError):
                    yield from self._file_posts(stream, inner, beside, bundle.people)
                any_read = True
            except InputError as error:
                errors.append(error)
        if not any_read:
            raise errors[0]
        for each in errors:
            self.reading.leave_out(each)

    def _posts(
        self,
        chunks: Iterator[str],
        name: str,
        open_beside: Opener | None,
        people: Mapping[str, str],
        lines: int,
    ) -> Iterator[Post]:
        first = next((chunk for chunk in chunks if chunk.strip()), None)
        if first is None:
            raise EmptyInputError(f"{name} is empty.")
        chunks = chain([first], chunks)
        reading = self.reading
        content = Content(
            name, first, chunks, reading.skipped, reading.game, reading.senders, reading.note, people, lines
        )
        check_squares(content.head, name)
        self.reading.patterns += bare_rows(first)
        found = self.format or next(each for each in FORMATS if each.recognises(content))
        self.reading.is_chat |= found.is_chat
        posts = iter(found.posts(content))
        return with_attachments(posts, name, self.reading, open_beside) if found.is_chat else posts


def _head(stream: IO[bytes]) -> bytes:
    start, head = stream.tell(), stream.read(_SIGNATURE)
    stream.seek(start)
    return head
