"""HTML and XML as a stream of events, with entities and outside references off."""

import sys
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from harvest.errors import InputError
from harvest.files.documents import nested_too_deeply
from harvest.files.limits import MAX_NESTING

HAS_LXML = sys.platform != "emscripten"
_BLOCKS = {"p", "div", "li", "tr", "blockquote", "pre", "h1", "h2", "h3", "h4", "section", "article"}
UNSEEN = frozenset(["head", "script", "style"])


class Start(NamedTuple):
    tag: str
    attributes: Mapping[str, str]


class End(NamedTuple):
    tag: str


Event = Start | End | str


class _Collector:
    """A target for lxml's parsers, which then build no tree."""

    def __init__(self, name: str, is_html: bool) -> None:
        self.events: list[Event] = []
        self._name, self._is_html, self._depth = name, is_html, 0

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self._depth += 1
        if self._depth > MAX_NESTING:
            raise nested_too_deeply(self._name)
        self.events.append(Start(tag, dict(attributes)))

    def end(self, tag: str) -> None:
        self._depth -= 1
        self.events.append(End(tag))

    def data(self, text: str) -> None:
        self.events.append(text)

    def doctype(self, *_: object) -> None:
        if not self._is_html:
            raise InputError(f"{self._name} declares entities of its own, which no export does.")

    def close(self) -> None:
        """lxml requires it."""


def _parser(target: _Collector, is_html: bool) -> Any:
    if not HAS_LXML:
        from xml.etree.ElementTree import XMLParser

        from harvest.files.plain_html import PlainHtmlParser

        return PlainHtmlParser(target) if is_html else XMLParser(target=target)
    from lxml import etree

    options = {"target": target, "encoding": "utf-8", "no_network": True, "huge_tree": True}
    return etree.HTMLParser(**options) if is_html else etree.XMLParser(resolve_entities=False, **options)


def events(chunks: Iterable[str], name: str, *, is_html: bool) -> Iterator[Event]:
    collector = _Collector(name, is_html)
    parser = _parser(collector, is_html)
    try:
        for chunk in chunks:
            content = chunk.encode(errors="replace")
            parser.feed(content if HAS_LXML else content.decode())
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
    if isinstance(event, End):
        return "\n" if event.tag in _BLOCKS or event.tag == "br" else " " * (event.tag == "td")
    return event.attributes.get("alt", "") if event.tag in ("img", "emoji") else ""


def page_text(chunks: Iterable[str], name: str, quote_mark: str = "") -> Iterator[str]:
    """The text of a page in pieces, with `quote_mark` before each quotation."""
    unseen = 0
    for event in events(chunks, name, is_html=True):
        if not isinstance(event, str) and event.tag in UNSEEN:
            unseen += 1 if isinstance(event, Start) else -1
        elif not unseen:
            yield quote_mark if isinstance(event, Start) and event.tag == "blockquote" else shown(event)
