"""Lines of `Name: text`, as people type them and as some phones copy them."""

import re

from harvest.files.content import Content, Format
from harvest.files.logs import log_posts
from harvest.parse.blocks import blocks_in
from harvest.parse.headers import scored_headers

_NAME = r"[ \t]*(?!RT @|[Ww]ordle\b|>)(?P<name>[^:\n/]{1,80}?)[:：](?: |$)"
# A remark with a colon, between a header and its grid, starts no message.
_START = rf"^(?:(?<!/6\n)(?<!/6\*\n)(?<!/6\n\n)(?<!/6\*\n\n)|(?=[^\n]*/6)){_NAME}"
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


TEXT = Format("named", _names_most_shares, lambda content: log_posts(content, _START))
