"""Formats of no app: records, running text and pages, and lines that start with a name."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from harvest.errors import InputError
from harvest.files.decoding import whole_lines
from harvest.files.formats.base import Content, Format, log_posts
from harvest.files.limits import MAX_RECORDS, past_limit
from harvest.files.markup import page_text
from harvest.files.records import TEXT_FIELDS, from_cell, json_or_none, post_of
from harvest.files.tables import Layout, layout_of, records_of
from harvest.parse.blocks import blocks_in
from harvest.parse.headers import scored_headers
from harvest.share import WORD_LENGTH, Post


# Records under any field names: tables, JSON Lines and JSON lists.
def _is_json_lines(content: Content) -> bool:
    lines = content.first.strip().split("\n", 2)
    is_list = lines[0].endswith("[")
    return len(lines) > 1 and not is_list and any(isinstance(json_or_none(line), dict) for line in lines[:2])


def json_records(content: Content) -> Iterator[dict[str, Any]]:
    if content.line_count > MAX_RECORDS:
        raise past_limit(content.name, MAX_RECORDS, "records")
    for line in content.lines():
        record = json_or_none(line.strip("\ufeff\x1a\x1e, \t\n"))
        if isinstance(record, dict):
            yield record
        elif line.strip("\ufeff\x1a[] \t\n") and not line.startswith(("```", "#", "//")):
            content.reading.skipped["unreadable line"] += 1


def _json_posts(content: Content) -> Iterator[Post]:
    items = content.document
    if isinstance(items, dict):
        lists = (value for value in items.values() if isinstance(value, list))
        items = next((each for each in lists if each and isinstance(each[0], dict)), [items])
    if not isinstance(items, list):
        items = [items]
    if len(items) > MAX_RECORDS:
        raise past_limit(content.name, MAX_RECORDS, "records")
    usable = (item for item in items if isinstance(item, dict | str))
    return (post_of(item) if isinstance(item, dict) else Post(item) for item in usable)


def table_layout(content: Content) -> Layout | None:
    """The table's layout, or None if its header is only a line of talk such as 'post' or 'ok, text'."""
    if (layout := layout_of(content.head, TEXT_FIELDS)) is None:
        return None
    lines = content.head.split("\n", layout.header_line + 1)
    if any("/6" in line for line in lines[: layout.header_line + 1]):
        return None
    below = lines[-1].lstrip()
    if len(layout.columns) == 1:
        return layout if below.startswith('"') or layout.columns == ["rows"] else None
    return layout if layout.delimiter in below.partition("\n")[0] or below.startswith('"') else None


def has_columns(content: Content, *columns: str) -> bool:
    layout = table_layout(content)
    return layout is not None and set(columns) <= set(layout.columns)


def table_records(content: Content) -> Iterator[dict[str, str]]:
    if (layout := layout_of(content.head, TEXT_FIELDS)) is None:
        raise InputError(f"{content.name} has no column of posts, such as text, message or rows.")
    if content.line_count > MAX_RECORDS and '"' not in content.first:  # so each line is a record
        raise past_limit(content.name, MAX_RECORDS, "records")
    return records_of(content.lines(), layout, content.name)


def _table_posts(content: Content) -> Iterator[Post]:
    for post in map(post_of, table_records(content)):
        yield post._replace(player=from_cell(post.player)) if post.player and post.player[0] == "'" else post


JSON_LINES = Format("jsonl", _is_json_lines, lambda each: map(post_of, json_records(each)), is_chat=False)
JSON = Format("json", lambda content: content.is_json, _json_posts, is_chat=False)
TABLE = Format("csv", table_layout, _table_posts, is_chat=False)


# Shares in running text or on any page, without players.
_HTML_START = re.compile(
    r"\s*(?:<\?xml[^>]*>\s*|<!--.*?-->\s*)*+<(?:!doctype html|html|head|body|meta)\b", re.I | re.S
)
_LAST_HEADER_LINE = re.compile(r"(?s:.*)\n(?=[^\n🟩🟨⬛⬜🟧🟦]{0,200}Wordle \d[\d,. ]{0,6} [1-6X]/6)")
_SHORT = 4000  # characters, which hold any share


def _passages(chunks: Iterable[str], name: str) -> Iterator[Post]:
    """Running text, cut only where no share is parted from its header."""
    pending = ""
    for piece in whole_lines(chunks, name):
        if len(pending) > _SHORT and "\n" in piece:  # a last line belongs with what is before it
            last_header = _LAST_HEADER_LINE.match(pending)
            cut = last_header.end() if last_header else _last_gap(pending)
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


HTML = Format("html", lambda content: _HTML_START.match(content.head), _page_posts, is_chat=False)
TEXT = Format("text", lambda _: True, lambda content: _passages(content.chunks, content.name), is_chat=False)


# Lines of `Name: text`, as people type them and as some phones copy them.
_NAME = r"[ \t]*(?!RT @|[Ww]ordle\b|>)(?P<name>[^:\n/]{1,80}?)[:：](?: |$)"
# A remark with a colon, between a header and its grid, starts no message.
_NAMED_START = rf"^(?:(?<!/6\n)(?<!/6\*\n)(?<!/6\n\n)(?<!/6\*\n\n)|(?=[^\n]*/6)){_NAME}"
_NAME_BEFORE = re.compile(rf"^{_NAME}[^\n]*\n?\Z", re.MULTILINE)
_REACH = 200


def _names_most_shares(content: Content) -> bool:
    head = content.plain_head
    if ":" not in head and "：" not in head:
        return False
    starts = [each.start() for each in scored_headers(head, content.game)]
    starts = starts or [each.start for each in blocks_in(head)]
    return 2 * sum(_is_named(head[max(0, start - _REACH) : start]) for start in starts) > len(starts)


def _is_named(before: str) -> bool:
    """Whether `Name:` stands earlier on the line, or alone on the line above."""
    match = _NAME_BEFORE.search(before)
    return match is not None and (not before.endswith("\n") or before.rstrip().endswith((":", "：")))


NAMED = Format("named", _names_most_shares, lambda content: log_posts(content, _NAMED_START))
