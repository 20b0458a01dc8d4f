"""What a format is given to recognise and to read, and what it registers."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from harvest.files.decoding import lines_of
from harvest.files.documents import DOCUMENT_START, parsed_document
from harvest.files.records import list_at
from harvest.games import Game
from harvest.names import Senders
from harvest.parse.headers import scored_headers
from harvest.parse.spellings import normalised
from harvest.share import Post

_HEAD, _SAMPLE = 1 << 16, 50


@dataclass
class Content:
    """One file's text. `chunks` can be gone through once, and starts with `first`."""

    name: str
    first: str
    chunks: Iterator[str]
    skipped: Counter[str]
    game: Game
    senders: Senders  # shared by all the files that are read together
    note: Callable[[str], None]  # tells the user of something that was left out
    people: Mapping[str, str] = field(default_factory=dict)  # names by id, from the export's other files
    line_count: int = 0  # where it was measured

    @cached_property
    def head(self) -> str:
        return self.first[:_HEAD]

    @cached_property
    def plain_head(self) -> str:
        return normalised(self.head)

    @cached_property
    def header_count(self) -> int:
        """How many shares the head has, going by their headers."""
        return len(scored_headers(self.plain_head, self.game))

    @cached_property
    def is_json(self) -> bool:
        return bool(DOCUMENT_START.match(self.head))

    @cached_property
    def document(self) -> Any:
        return parsed_document(self.chunks, self.name)

    def messages(self) -> list[Any]:
        """Most apps' JSON is an object with a list of messages, and some people save only the list."""
        return self.document if isinstance(self.document, list) else list_at(self.document, "messages")

    def has_message(self, test: Callable[[Any], object], *, bare: bool = False) -> bool:
        """Whether an early message passes the test. A plain list counts only if `bare`, else as records."""
        if not self.is_json or isinstance(self.document, list) != bare:
            return False
        return any(map(test, self.messages()[:_SAMPLE]))

    def lines(self) -> Iterator[str]:
        return lines_of(self.chunks, self.name)


class Format(NamedTuple):
    name: str  # for --format
    recognises: Callable[[Content], object]
    posts: Callable[[Content], Iterable[Post]]
    member: str | None = None  # a pattern for its files' names in a zip or folder
    is_chat: bool = True
