"""Every format of text that is read. To add one, write a `Format` in its family's module and list it."""

from harvest.errors import InputError, excerpt
from harvest.files.formats import communities, generic, mail, messengers, phones, sheet
from harvest.files.formats.base import Format

# The first that recognises a file reads it.
FORMATS = [
    *(messengers.SIGNAL, generic.JSON_LINES),
    *(messengers.TELEGRAM_JSON, communities.DISCORD_JSON, messengers.MESSENGER_JSON, communities.GOOGLE_CHAT),
    *(communities.ELEMENT_JSON, communities.SLACK_JSON, communities.X_ARCHIVE, communities.TEAMS),
    generic.JSON,
    *(phones.SMS, messengers.TELEGRAM_HTML, communities.DISCORD_HTML, messengers.MESSENGER_HTML),
    *(phones.GOOGLE_VOICE, phones.IMESSAGE_HTML, generic.HTML),
    *(messengers.SIGTOP, mail.MAIL),
    *(communities.DISCORD_CSV, phones.IMAZING, generic.TABLE),
    *(messengers.KAKAO_COMPUTER, messengers.KAKAO_PHONE, messengers.WHATSAPP_MARKDOWN, messengers.LINE),
    *(phones.IMESSAGE_TEXT, messengers.TELEGRAM_COPY, communities.DISCORD_COPY, communities.DISCORD_TEXT),
    *(messengers.WHATSAPP, communities.ELEMENT_TEXT, communities.SLACK_COPY, messengers.GROUPME_COPY),
    *(phones.APPLE_COPY, sheet.SHEET, generic.NAMED, generic.TEXT),
]


def format_named(name: object) -> Format:
    by_name = {each.name: each for each in FORMATS}
    if (found := by_name.get(str(name).strip().lower())) is None:
        raise InputError(f"Unknown format {excerpt(str(name))}. Choose from: {', '.join(sorted(by_name))}.")
    return found
