"""Google Voice, from Takeout."""

from collections.abc import Mapping

from harvest.files.pages import Part, page_format
from harvest.files.records import iso_date
from harvest.share import Post


def _dated(attributes: Mapping[str, str], post: Post) -> Post:
    return (
        post._replace(sent_on=iso_date(attributes.get("title", "")))
        if attributes.get("class") == "dt"
        else post
    )


_PARTS = {"message": Part.MESSAGE, "sender": Part.NAME, "<q>": Part.TEXT, "participants": Part.IGNORED}
HTML = page_format("google-voice", r"\bhChatLog\b", _PARTS, _dated)
