"""Apple's Messages: copied, or as imessage-exporter and iMazing write them."""

from collections.abc import Iterator

from harvest.files.content import Content, Format
from harvest.files.formats.tabular import table_layout, table_records
from harvest.files.logs import CLOCK, HALF_OF_DAY, log_format
from harvest.files.pages import Part, page_format
from harvest.files.records import iso_date, label
from harvest.share import Post


def _is_csv(content: Content) -> bool:
    layout = table_layout(content) if "sender" in content.head.lower() else None
    return layout is not None and {"sender_id", "message_date", "type"} <= set(layout.columns)


def _csv_posts(content: Content) -> Iterator[Post]:
    for record in table_records(content):
        own = "Me" if record.get("type", "").strip().lower() == "outgoing" else None
        player = own or label(record.get("sender_name")) or label(record.get("sender_id"))
        pictures, sent_on = (record.get("attachment", ""),), iso_date(record.get("message_date", ""))
        yield Post(record.get("text", ""), player, pictures=pictures, sent_on=sent_on)


CSV = Format("imazing-csv", _is_csv, _csv_posts)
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
