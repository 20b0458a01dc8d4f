"""DiscordChatExporter's JSON, CSV, text and HTML, and copied messages."""

import re
from collections.abc import Iterator, Mapping

from harvest.files.content import Content, Format
from harvest.files.formats.tabular import table_layout, table_records
from harvest.files.logs import BRACKETED, CLOCK, DATE, is_log, log_format, log_posts
from harvest.files.pages import Part, page_format
from harvest.files.records import dig, iso_date, list_at, moment, post_of, text_at, unix_time
from harvest.names import folded
from harvest.parse.headers import scored_headers
from harvest.parse.summaries import is_summary
from harvest.share import Post

_FIRST_MILLISECOND, _TIME_SHIFT = 1_420_070_400_000, 22  # how an id holds its time


def _is_json(content: Content) -> bool:
    return content.has_message(
        lambda each: dig(each, "author") is not None and dig(each, "content") is not None
    )


def _json_posts(content: Content) -> Iterator[Post]:
    mentions: dict[str, str] = {}  # of the whole export, as the app names some players in plain text

    def player_of(user: object, shown_by: str) -> str | None:
        name = text_at(user, shown_by) or text_at(user, "name")
        if player := content.senders.name("discord", text_at(user, "id"), name):
            mentions.update({folded(text_at(user, each)): player for each in ("id", "name", "nickname")})
        return player

    for message in content.messages():
        player = player_of(dig(message, "author"), "name")
        for user in list_at(message, "mentions") if is_summary(text_at(message, "content")) else ():
            player_of(user, "nickname")
        embeds = list_at(message, "embeds")
        post_id, time = text_at(message, "id") or None, moment(dig(message, "timestamp"))
        post = Post(text_at(message, "content"), None, post_id, time)
        files = [*list_at(message, "attachments"), *(dig(embed, "image") for embed in embeds)]
        # What a bot writes, or anyone passes on, was played by somebody else.
        yield post._replace(
            player=None if dig(message, "author", "isBot") else player,
            pictures=tuple(text_at(file, "url") for file in files),
            sent_on=iso_date(text_at(message, "timestamp")),
            mentions=mentions if is_summary(post.text) else None,
        )
        descriptions = (text_at(embed, "description") for embed in embeds)
        for text in filter(None, [text_at(message, "forwardedMessage", "content"), *descriptions]):
            if not is_summary(text):  # its "yesterday" is not this message's
                yield post._replace(text=text)


def _is_csv(content: Content) -> bool:
    layout = table_layout(content) if "authorid" in content.head.lower() else None
    return layout is not None and "authorid" in layout.columns


def _csv_posts(content: Content) -> Iterator[Post]:
    for record in table_records(content):
        pictures = tuple(record.get("attachments", "").split(","))
        player = content.senders.name("discord", record.get("authorid", "").strip(), record.get("author", ""))
        yield post_of(record)._replace(
            player=player, pictures=pictures, sent_on=iso_date(record.get("date", ""))
        )


def _is_text(content: Content) -> bool:
    """Whether most stamped lines hold only a name. Other logs have such lines, but mostly go on after it."""
    rests = re.findall(rf"^{BRACKETED} (.*)", content.plain_head, re.MULTILINE)
    mostly_names = 2 * sum(not re.search("[:：<]", rest) for rest in rests) > len(rests)
    has_header = any(scored_headers(rest, content.game) for rest in rests)
    return mostly_names and not has_header and is_log(content, _TEXT_START)


def _dated(attributes: Mapping[str, str], post: Post) -> Post:
    number = attributes.get("data-message-id", "")
    if not (number.isdecimal() and len(number) < 21):
        return post
    return post._replace(id=number, time=unix_time((int(number) >> _TIME_SHIFT) + _FIRST_MILLISECOND, 1000))


_PARTS = {
    f"chatlog__{name}": part
    for part, names in {
        Part.MESSAGE: "message-container message-group",
        Part.NAME: "author author-name",
        Part.BOT: "author-tag bot-tag bot-label",
        Part.TEXT: "content",
        Part.ATTACHMENT: "attachment",
        Part.PASSED_ON: "embed forwarded markdown-quote",
        Part.IGNORED: "reply reference reactions edited-timestamp",
    }.items()
    for name in names.split()
}
_TEXT_START = rf"^(?P<stamp>{BRACKETED}) (?P<name>[^:：<\n]{{1,80}}?)(?: \(pinned\))? *$"
_WHEN = rf"[^\n]{{0,30}}?{CLOCK}[^\d\n]{{0,8}}|{DATE}"
_BADGE = r"(?:\n? ?(?P<bot>APP|BOT)|\n?Role icon, [^\n—]{1,40}?| ?\nOP)?"

JSON = Format("discord-json", _is_json, _json_posts)
CSV = Format("discord-csv", _is_csv, _csv_posts)
HTML = page_format("discord-html", r"chatlog__", _PARTS, _dated)
TEXT = Format("discord-text", _is_text, lambda content: log_posts(content, _TEXT_START))
COPY = log_format(
    "discord-copy",
    rf"^(?=(?:[^\n]*\n){{0,2}}[^\n]* — )"
    rf"(?P<name>[^\n🟩🟧⬛⬜🟨🟦]{{1,40}}?){_BADGE} ?\n? — \n?(?P<stamp>{_WHEN}) *$",
    sign=" — ",
)
