"""HTML and XML as a stream of events, in linear time, with entities and outside references off."""

import re
from collections.abc import Iterable, Iterator, Mapping
from html.parser import HTMLParser
from typing import NamedTuple

from harvest.errors import InputError
from harvest.files.limits import MAX_NESTING, nested_too_deeply

UNSEEN = {"head", "title", "script", "style"}
_BLOCKS = {"p", "div", "li", "tr", "blockquote", "pre", "h1", "h2", "h3", "h4", "section", "article"}
_EMPTY = {
    "area",
    "base",
    "br",
    "col",
    "embed",
    "hr",
    "img",
    "input",
    "link",
    "meta",
    "source",
    "track",
    "wbr",
}
_IN_HEAD = {"base", "link", "meta", "noscript", "script", "style", "template", "title"}
_IN_TABLE = {"tr", "td", "th"}
# Pages may leave out the end tags of these elements. Each then ends where one of the others starts.
_ENDED_BY = {
    "p": {*_BLOCKS, *_IN_TABLE, "dd", "dl", "dt", "hr", "ol", "table", "ul"},
    "li": {"li"},
    "option": {"option"},
    "tr": {"tr"},
    "a": {"a", *_IN_TABLE},
    **{tag: {"dd", "dt"} for tag in ("dd", "dt")},
    **{tag: {"p", *_IN_TABLE} for tag in ("b", "i", "u")},
    **dict.fromkeys(["td", "th", "font", "span"], _IN_TABLE),
}
# Python's parser takes some hundred bytes for each word of a tag.
_ENDLESS_TAG = re.compile(r"""<[a-zA-Z](?:[^\s/"']*+[\s/"']){1000000}+""")


class Start(NamedTuple):
    tag: str
    attributes: Mapping[str, str]


class End(NamedTuple):
    tag: str


Event = Start | End | str


class _Collector:
    """Takes down what a parser finds. ElementTree calls these methods, and then builds no tree."""

    def __init__(self, name: str) -> None:
        self.events: list[Event] = []
        self.open_tags: list[str] = []
        self._name = name

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if len(self.open_tags) == MAX_NESTING:
            raise nested_too_deeply(self._name)
        self.open_tags.append(tag)
        self.events.append(Start(tag, attributes))

    def end(self, tag: str) -> None:
        """End the element, if it is open, and all that was left open within it."""
        while tag in self.open_tags:
            innermost = self.open_tags.pop()
            self.events.append(End(innermost))
            if innermost == tag:
                break

    def data(self, text: str) -> None:
        self.events.append(text)

    def doctype(self, *_: object) -> None:
        raise InputError(f"{self._name} declares entities of its own, which no export does.")


class _PageParser(HTMLParser):
    """Python's parser, which only finds tags, with the end tags that pages leave out."""

    def __init__(self, collector: _Collector) -> None:
        super().__init__()
        self._collector = collector

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        open_tags = self._collector.open_tags
        if tag == "body" or (open_tags[-1:] == ["head"] and tag not in _IN_HEAD):
            self._collector.end("head")
        while open_tags and tag in _ENDED_BY.get(open_tags[-1], ()):
            self._collector.end(open_tags[-1])
        self._collector.start(tag, {name: value or "" for name, value in attrs})
        if tag in _EMPTY:
            self._collector.end(tag)

    def handle_endtag(self, tag: str) -> None:
        self._collector.end(tag)

    def handle_data(self, data: str) -> None:
        self._collector.data(data)

    def parse_marked_section(self, i: int, report: bool = True) -> int:
        """Skip `<![…>` as browsers do. Python would raise on most."""
        return self.parse_bogus_comment(i)

    def feed(self, data: str) -> None:
        # Newer Pythons put off a short piece after a long unfinished one, so both are fed as one.
        unfinished = self.rawdata
        self.rawdata = ""
        if _ENDLESS_TAG.match(unfinished):
            raise SyntaxError
        super().feed(unfinished + data)

    def close(self) -> None:
        """Drop an unfinished tag, as browsers do. Older Pythons take quadratic time to mend it."""
        self.feed("<")  # which ends the last text
        while open_tags := self._collector.open_tags:
            self._collector.end(open_tags[-1])


def events(chunks: Iterable[str], name: str, *, is_html: bool) -> Iterator[Event]:
    from xml.etree.ElementTree import XMLParser

    collector = _Collector(name)
    parser = _PageParser(collector) if is_html else XMLParser(target=collector)
    pieces = iter(chunks)
    stalled = 0  # characters since the last event
    try:
        for text in pieces:
            # Both parsers read an unfinished tag again with each piece, so the pieces grow with the tag.
            while len(text) < stalled // 4 and (more := next(pieces, "")):
                text += more
            parser.feed(text.encode(errors="replace").decode())  # without lone surrogates
            stalled = 0 if collector.events else stalled + len(text)
            yield from collector.events
            collector.events.clear()
        parser.close()
    except SyntaxError:
        language = "HTML" if is_html else "XML"
        raise InputError(f"{name} starts as {language} but is damaged or cut off.") from None
    yield from collector.events


def shown(event: Event) -> str:
    """What an event of HTML adds to the visible text. Emoji are often pictures that name themselves."""
    if isinstance(event, str):
        return event
    if isinstance(event, Start):
        return event.attributes.get("alt", "") if event.tag in ("img", "emoji") else ""
    if event.tag in _BLOCKS or event.tag == "br":
        return "\n"
    return " " if event.tag == "td" else ""


def page_text(chunks: Iterable[str], name: str, quote_mark: str = "") -> Iterator[str]:
    """The text of a page in pieces, with `quote_mark` before each quotation."""
    unseen = 0
    for event in events(chunks, name, is_html=True):
        if not isinstance(event, str) and event.tag in UNSEEN:
            unseen += 1 if isinstance(event, Start) else -1
        elif not unseen:
            yield quote_mark if isinstance(event, Start) and event.tag == "blockquote" else shown(event)
