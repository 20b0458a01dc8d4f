"""Records under any field names: tables, JSON Lines and JSON lists."""

from collections.abc import Iterator
from typing import Any

from harvest.errors import InputError
from harvest.files.content import Content, Format
from harvest.files.limits import MAX_RECORDS, past_limit
from harvest.files.records import TEXT_FIELDS, from_cell, json_or_none, post_of
from harvest.files.tables import Layout, layout_of, records_of
from harvest.share import Post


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
            content.skipped["unreadable line"] += 1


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


def table_records(content: Content) -> Iterator[dict[str, str]]:
    if (layout := layout_of(content.head, TEXT_FIELDS)) is None:
        raise InputError(f"{content.name} has no column of posts, such as text, message or rows.")
    if content.line_count > MAX_RECORDS and '"' not in content.first:  # so each line is a record
        raise past_limit(content.name, MAX_RECORDS, "records")
    return records_of(content.lines(), layout, content.name)


def _table_posts(content: Content) -> Iterator[Post]:
    for post in map(post_of, table_records(content)):
        yield post._replace(player=from_cell(post.player)) if post.player and post.player[0] == "'" else post


JSON_LINES = Format(
    "jsonl", _is_json_lines, lambda content: map(post_of, json_records(content)), is_chat=False
)
JSON = Format("json", lambda content: content.is_json, _json_posts, is_chat=False)
TABLE = Format("csv", table_layout, _table_posts, is_chat=False)
