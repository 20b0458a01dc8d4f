"""The exports of servers, workplaces and social networks, and messages copied from them."""

import html
import re
from collections.abc import Iterator, Mapping
from datetime import UTC
from itertools import chain
from typing import Any

from harvest.files.formats.base import (
    BRACKETED,
    CLOCK,
    DATE,
    HALF_OF_DAY,
    SAMPLED_MESSAGES,
    Content,
    Format,
    Part,
    has_key,
    is_log,
    log_format,
    log_posts,
    page_format,
)
from harvest.files.formats.generic import has_columns, table_records
from harvest.files.markup import page_text
from harvest.files.records import (
    dig,
    iso_date,
    json_or_none,
    label,
    list_at,
    moment,
    post_of,
    text_at,
    unix_time,
    written_time,
)
from harvest.names import folded
from harvest.parse.headers import scored_headers
from harvest.parse.summaries import is_summary
from harvest.share import Post

# Discord: DiscordChatExporter's JSON, CSV, text and HTML, and copied messages.
_FIRST_MILLISECOND = 1_420_070_400_000  # an id counts the time from then
_TIME_SHIFT = 22  # bits of an id, below its time


def _is_discord_json(content: Content) -> bool:
    return content.has_message(lambda each: None not in (dig(each, "author"), dig(each, "content")))


def _discord_json_posts(content: Content) -> Iterator[Post]:
    mentions: dict[str, str] = {}  # of the whole export, as the app names some players in plain text

    def player_of(user: object, shown_by: str) -> str | None:
        name = text_at(user, shown_by) or text_at(user, "name")
        if player := content.senders.name("discord", text_at(user, "id"), name):
            mentions.update({folded(text_at(user, each)): player for each in ("id", "name", "nickname")})
        return player

    for message in content.messages():
        player = player_of(dig(message, "author"), "name")
        if is_summary(text_at(message, "content")):
            for user in list_at(message, "mentions"):
                player_of(user, "nickname")
        embeds = list_at(message, "embeds")
        time = moment(dig(message, "timestamp"))
        post = Post(text_at(message, "content"), id=text_at(message, "id") or None, time=time)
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


def _is_discord_csv(content: Content) -> bool:
    return "authorid" in content.head.lower() and has_columns(content, "authorid")


def _discord_csv_posts(content: Content) -> Iterator[Post]:
    for record in table_records(content):
        pictures = tuple(record.get("attachments", "").split(","))
        player = content.senders.name("discord", record.get("authorid", "").strip(), record.get("author", ""))
        sent_on = iso_date(record.get("date", ""))
        yield post_of(record)._replace(player=player, pictures=pictures, sent_on=sent_on)


def _is_discord_text(content: Content) -> bool:
    """Whether most stamped lines hold only a name. Other logs have such lines, but mostly go on after it."""
    rests = re.findall(rf"^{BRACKETED} (.*)", content.plain_head, re.MULTILINE)
    mostly_names = 2 * sum(not re.search("[:：<]", rest) for rest in rests) > len(rests)
    has_header = any(scored_headers(rest, content.game) for rest in rests)
    return mostly_names and not has_header and is_log(content, _DISCORD_START)


def _discord_dated(attributes: Mapping[str, str], post: Post) -> Post:
    number = attributes.get("data-message-id", "")
    if not (number.isdecimal() and len(number) < 21):
        return post
    return post._replace(id=number, time=unix_time((int(number) >> _TIME_SHIFT) + _FIRST_MILLISECOND, 1000))


_DISCORD_PARTS = {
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
_DISCORD_START = rf"^(?P<stamp>{BRACKETED}) (?P<name>[^:：<\n]{{1,80}}?)(?: \(pinned\))? *$"
_DISCORD_WHEN = rf"[^\n]{{0,30}}?{CLOCK}[^\d\n]{{0,8}}|{DATE}"
_BADGE = r"(?:\n? ?(?P<bot>APP|BOT)|\n?Role icon, [^\n—]{1,40}?| ?\nOP)?"

DISCORD_JSON = Format("discord-json", _is_discord_json, _discord_json_posts)
DISCORD_CSV = Format("discord-csv", _is_discord_csv, _discord_csv_posts)
DISCORD_HTML = page_format("discord-html", r"chatlog__", _DISCORD_PARTS, _discord_dated)
DISCORD_TEXT = Format("discord-text", _is_discord_text, lambda content: log_posts(content, _DISCORD_START))
DISCORD_COPY = log_format(
    "discord-copy",
    rf"^(?=(?:[^\n]*\n){{0,2}}[^\n]* — )"
    rf"(?P<name>[^\n🟩🟧⬛⬜🟨🟦]{{1,40}}?){_BADGE} ?\n? — \n?(?P<stamp>{_DISCORD_WHEN}) *$",
    sign=" — ",
)


# Slack: its export, and copied messages.
SLACK_ROSTER = r"(?:org_)?users\.json"


def slack_people(users: Any) -> dict[str, str]:
    found = {}
    for user in users if isinstance(users, list) else []:
        name = text_at(user, "profile", "display_name") or text_at(user, "real_name") or text_at(user, "name")
        found[text_at(user, "id")] = name
    return found


def _slack_posts(content: Content) -> Iterator[Post]:
    for message in content.messages():
        user, stamp = text_at(message, "user"), text_at(message, "ts")
        name = content.people.get(user, "")
        player = None if dig(message, "bot_id") else content.senders.name("slack", user, name)
        yield Post(html.unescape(text_at(message, "text")), player, stamp or None, unix_time(stamp))


SLACK_JSON = Format("slack-json", has_key("ts", bare=True), _slack_posts, r"\d{4}-\d\d-\d\d\.json")
_SLACK_WHEN = rf"(?:[^\n:]{{3,20}} (?:at|um|à|a las) )?{CLOCK}{HALF_OF_DAY}(?: Uhr)?"
# The time stands after two spaces or in brackets, beside the name or under it and a status emoji.
SLACK_COPY = log_format(
    "slack-copy",
    rf"^(?:(?P<name>[^\s🟩🟧⬛⬜🟨🟦:][^\n]{{0,60}}?)(?:\n? ?:[\w+-]{{1,40}}:)?(?:\n? ?(?P<bot>APP))?"
    rf"(?:\n?  +\[?| \[){_SLACK_WHEN}\]?(?: *$| (?=Wordle))|(?P<same>\[?{CLOCK}{HALF_OF_DAY}\]?)$)",
)


# Microsoft Teams, as Graph's JSON.
_BLOCKQUOTE = re.compile(r"(<blockquote\b(?:(?!</?blockquote).)*+</blockquote>)", re.DOTALL)


def _teams_messages(content: Content) -> list[Any]:
    return list_at(content.document, "value") or content.messages()


def _is_teams(content: Content) -> bool:
    messages = _teams_messages(content) if content.is_json else []
    return any(dig(each, "body", "contentType") for each in messages[:SAMPLED_MESSAGES])


def _teams_posts(content: Content) -> Iterator[Post]:
    def text_of(markup: str) -> str:
        return "".join(page_text([markup], content.name)) if "</" in markup else markup

    threads = ([first, *list_at(first, "replies")] for first in _teams_messages(content))
    for message in chain.from_iterable(threads):
        if dig(message, "deletedDateTime"):
            continue
        user = dig(message, "from", "user")
        player = content.senders.name("teams", text_at(user, "id"), text_at(user, "displayName"))
        post = Post("", None, text_at(message, "id") or None, moment(dig(message, "createdDateTime")))
        parts = _BLOCKQUOTE.split(text_at(message, "body", "content"))  # own words and quotes, in turn
        yield post._replace(text=text_of("".join(parts[::2])), player=player)
        attached = (json_or_none(text_at(each, "content")) for each in list_at(message, "attachments"))
        passed_on = [*parts[1::2], *(text_at(each, "originalMessageContent") for each in attached)]
        yield from (post._replace(text=text_of(markup)) for markup in passed_on if markup)


TEAMS = Format("teams-json", _is_teams, _teams_posts)


# Google Chat, from Takeout.
_GOOGLE_TIMES = (
    "%A, %B %d, %Y at %I:%M:%S %p UTC",
    "%A, %d %B %Y at %H:%M:%S UTC",
    "%A %d %B %Y at %H:%M:%S UTC",
)


def _google_posts(content: Content) -> Iterator[Post]:
    for message in content.messages():
        creator = dig(message, "creator")
        player = content.senders.name("google", text_at(creator, "email"), text_at(creator, "name"))
        written = text_at(message, "created_date")
        time = next(filter(None, (written_time(written, layout) for layout in _GOOGLE_TIMES)), None)
        yield Post(
            text_at(message, "text"),
            None if text_at(creator, "user_type") == "Bot" else player,
            text_at(message, "message_id") or None,
            time and time.replace(tzinfo=UTC),
            pictures=tuple(text_at(file, "export_name") for file in list_at(message, "attached_files")),
        )


GOOGLE_CHAT = Format("google-chat", has_key("creator"), _google_posts, r"messages\.json")


# Element: its JSON and text exports of a Matrix room.
def _element_posts(content: Content) -> Iterator[Post]:
    for event in content.messages():
        said = dig(event, "content", "m.new_content") or dig(event, "content")  # as edited
        kind = text_at(said, "msgtype")
        body = text_at(said, "body")
        yield Post(
            body,
            None if kind == "m.notice" else label(text_at(event, "sender")),  # bots send notices
            text_at(event, "event_id") or None,
            unix_time(dig(event, "origin_server_ts"), 1000),
            pictures=(text_at(said, "filename") or body,) if kind == "m.image" else (),
        )


ELEMENT_JSON = Format("element-json", has_key("origin_server_ts"), _element_posts)
ELEMENT_TEXT = log_format(
    "element-text",
    rf"^(?P<stamp>[\w .,]{{5,30}}\d{{4}},? (?:at )?{CLOCK}{HALF_OF_DAY}) - (?:(?P<name>[^\n]{{1,80}}?): )?",
    sign=" - ",
)


# X: the archive of an account.
X_ROSTER = r"account\.js"


def x_people(accounts: Any) -> dict[str, str]:
    first = accounts[0] if isinstance(accounts, list) and accounts else None
    return {"": text_at(first, "account", "username") or "me"}


def _is_tweet(item: object) -> bool:
    return bool(dig(item, "tweet", "id_str") or (dig(item, "id_str") and not dig(item, "user")))


def _x_posts(content: Content) -> Iterator[Post]:
    for item in content.messages():
        tweet = dig(item, "tweet") or item
        text = html.unescape(text_at(tweet, "full_text") or text_at(tweet, "text"))
        number = text_at(tweet, "id_str")
        urls = (text_at(each, "media_url") for each in list_at(tweet, "entities", "media"))
        yield Post(
            text,
            None if text.startswith("RT @") else content.people.get("", "me"),
            number or None,
            written_time(text_at(tweet, "created_at"), "%a %b %d %H:%M:%S %z %Y"),
            pictures=tuple(f"tweets_media/{number}-{url.rpartition('/')[2]}" for url in urls),
        )


X_ARCHIVE = Format(
    "x", lambda content: content.has_message(_is_tweet, bare=True), _x_posts, r"tweets?(?:-part\d+)?\.js"
)
