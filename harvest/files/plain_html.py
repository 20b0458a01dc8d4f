"""HTML in a browser, which has no lxml. Python's own parser is slower, and leaves closing tags to us."""

from html.parser import HTMLParser
from typing import Any

_EMPTY = frozenset(
    ["area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr"]
)
_ENDED_BY_THE_NEXT = frozenset(["p", "li", "td", "th", "tr", "dd", "dt", "option"])


class PlainHtmlParser(HTMLParser):
    """It tells its target what lxml's parser would."""

    def __init__(self, target: Any) -> None:
        super().__init__()
        self._target, self._open = target, list[str]()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _ENDED_BY_THE_NEXT and self._open[-1:] == [tag]:
            self.handle_endtag(tag)
        if tag == "body":
            self.handle_endtag("head")
        self._open.append(tag)
        self._target.start(tag, {name: value or "" for name, value in attrs})
        if tag in _EMPTY:
            self.handle_endtag(tag)

    def handle_endtag(self, tag: str) -> None:
        while tag in self._open:
            self._target.end(last := self._open.pop())
            if last == tag:
                break

    def handle_data(self, data: str) -> None:
        self._target.data(data)

    def close(self) -> None:
        super().close()
        while self._open:
            self.handle_endtag(self._open[-1])
