"""Apple's Messages: copied, or as imessage-exporter writes them."""

from harvest.files.logs import CLOCK, HALF_OF_DAY, log_format
from harvest.files.pages import Part, page_format

# Replies are indented.
TEXT = log_format(
    "imessage-text",
    rf"^ *(?P<stamp>\w{{3,4}}\.? \d\d?, \d{{4}} +{CLOCK}{HALF_OF_DAY})(?: \([^\n]*\))? *"
    r"\n *(?P<name>[^\n]{1,80})$",
    sign=", 20",
)
HTML = page_format(
    "imessage-html",
    r"\.message_part\b|class=\"(?:message_part|sender)\"",
    {
        "message": Part.MESSAGE,
        "sender": Part.NAME,
        "bubble": Part.TEXT,
        "attachment": Part.ATTACHMENT,
        "tapbacks": Part.IGNORED,
    },
)
COPY = log_format(
    "apple-copy", r"^(?:(?P<name>[^\t\n]{1,80}): *\n\t|(?P<same>\t)(?![🟩🟧⬛⬜🟨🟦\n]))", sign="\n\t"
)
