"""LINE's chat history: with tabs from a phone, with spaces from a computer."""

import re

from harvest.files.content import Content, Format
from harvest.files.logs import TIME_OF_DAY, is_log, log_posts

_PHONE = rf'^{TIME_OF_DAY}\t(?:(?P<name>[^\t\n]{{1,80}})\t"?)?'
# Nothing parts a name from the text, so it is known only before a share.
_COMPUTER = rf"^{TIME_OF_DAY} (?:(?P<name>[^\n]{{1,40}}?) (?=Wordle \d))?"


def _start(content: Content) -> str:
    return _COMPUTER if re.match(r"\s*\d{4}\.\d\d\.\d\d \w+\n", content.plain_head) else _PHONE


TEXT = Format(
    "line",
    lambda content: is_log(content, _start(content)),
    lambda content: log_posts(content, _start(content)),
)
