"""WhatsApp's export and copied messages, and any other log of `[stamp] Name: text`."""

import re

from harvest.files.logs import BRACKETED, CLOCK, DATE, HALF_OF_DAY, log_format

_STAMP = rf"{BRACKETED}:? *|{DATE}[^\d\n]{{1,12}}{CLOCK}(?:[^\d:\n]{{0,14}}? [-–]|{HALF_OF_DAY}:?) +"
_NAME = r"<?(?P<name>(?<=<)[^>\n]{1,40}(?=> )|(?<!<)[^:\n]{1,80}?(?=[:：]))[:：>](?: |$)"
# In Markdown, only a quote's first line is marked. It is in italics to its end.
_QUOTE = re.compile(r"\s*> ?_.*?_ *$", re.DOTALL | re.MULTILINE)


def _parted(text: str) -> tuple[str, str]:
    quote = _QUOTE.match(text)
    return (text[quote.end() :], quote[0]) if quote else (text, "")


MARKDOWN = log_format(
    "whatsapp-markdown",
    rf"^(?P<stamp>{BRACKETED}) (?:\*\*(?P<name>[^\n]{{1,80}}?)(?::\*\*|\*\*:) ?)?",
    sign="] **",
    parted=_parted,
)
# A stamped line without a name is the app speaking.
TEXT = log_format(
    "whatsapp", rf"^[ \t]*(?P<stamp>{_STAMP})(?:{_NAME})?", member=r"_chat\.txt|[^/]*WhatsApp[^/]*\.txt"
)
